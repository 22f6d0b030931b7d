/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fetches one config.json. The errors are told apart as the huggingface_hub library does: by the
 * X-Error-Code header first, since a missing repository answers 401 to hide private ones. */

#include "tps-config-json.h"
#include "tps-error.h"
#include "tps-hub-name.h"
#include "tps-import-private.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <libsoup/soup.h>
#include <string.h>

#define DEFAULT_ENDPOINT "https://huggingface.co"
#define DEFAULT_TIMEOUT_S 20
#define MAX_REDIRECTS 10

typedef struct
{
  const TpsHubName *name;
  GUri *home; /* the only place that gets the token */
  const char *token;
  SoupSession *session;
  GCancellable *cancellable;
  GAsyncQueue *done; /* tells the watchdog that the exchange is over */
  gboolean has_timed_out;
} Fetch;

static const char *
get_setting (const char *variable)
{
  const char *value = g_getenv (variable);

  return value != NULL && value[0] != '\0' ? value : NULL;
}

static gboolean
is_web_address (GUri *uri)
{
  return uri != NULL && g_uri_get_host (uri) != NULL && g_uri_get_host (uri)[0] != '\0'
         && tps_text_list_has ("http;https", g_uri_get_scheme (uri));
}

static gboolean
is_same_origin (GUri *a, GUri *b)
{
  return g_str_equal (g_uri_get_scheme (a), g_uri_get_scheme (b))
         && g_ascii_strcasecmp (g_uri_get_host (a), g_uri_get_host (b)) == 0
         && g_uri_get_port (a) == g_uri_get_port (b);
}

static GInputStream *
send_request (Fetch *fetch, SoupMessage *message, GError **error)
{
  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT);
  if (fetch->token != NULL && is_same_origin (soup_message_get_uri (message), fetch->home))
    {
      g_autofree char *bearer = g_strconcat ("Bearer ", fetch->token, NULL);

      soup_message_headers_replace (soup_message_get_request_headers (message), "Authorization",
                                    bearer);
    }
  return soup_session_send (fetch->session, message, fetch->cancellable, error);
}

static gboolean
refuse_rate (SoupMessageHeaders *headers, GError **error)
{
  const char *limit = soup_message_headers_get_one (headers, "RateLimit");
  const char *wait = soup_message_headers_get_one (headers, "Retry-After");
  guint64 seconds;

  if (wait == NULL && limit != NULL && strstr (limit, ";t=") != NULL)
    wait = strstr (limit, ";t=") + strlen (";t=");
  seconds = wait != NULL ? g_ascii_strtoull (wait, NULL, 10) : 0;
  if (seconds == 0 || seconds > G_MAXINT)
    return tps_fail (error, TPS_ERROR_FAILED,
                     _ ("Hugging Face’s rate limit was reached. Try again in a few minutes."));
  return tps_fail (error, TPS_ERROR_FAILED,
                   ngettext ("Hugging Face’s rate limit was reached. Try again in %u second.",
                             "Hugging Face’s rate limit was reached. Try again in %u seconds.",
                             seconds),
                   (guint) seconds);
}

static gboolean
check_status (Fetch *fetch, SoupMessage *message, GError **error)
{
  SoupMessageHeaders *headers = soup_message_get_response_headers (message);
  const char *code = soup_message_headers_get_one (headers, "X-Error-Code");
  const char *cause = soup_message_headers_get_one (headers, "X-Error-Message");
  guint status = soup_message_get_status (message);
  const char *text = NULL;

  if (status == SOUP_STATUS_OK)
    return TRUE;
  if (status == 429)
    return refuse_rate (headers, error);
  if (g_strcmp0 (code, "RevisionNotFound") == 0)
    return tps_fail (error, TPS_ERROR_FAILED, _ ("The revision “%s” was not found"),
                     fetch->name->revision);

  if (g_strcmp0 (code, "GatedRepo") == 0)
    text = fetch->token != NULL
               ? _ ("This model is gated, and the account of your HF_TOKEN has no access yet. "
                    "Accept its terms on its Hugging Face page.")
               : _ ("This model is gated. Accept its terms on its Hugging Face page and set "
                    "HF_TOKEN to your access token, or download its config.json and import that.");
  else if (g_strcmp0 (code, "EntryNotFound") == 0)
    text = _ ("No config.json was found in this repository. If it holds GGUF files, import one of "
              "those, or the model that they were made from.");
  else if (g_strcmp0 (cause, "Invalid credentials in Authorization header") == 0)
    text = _ ("Hugging Face did not accept the token in HF_TOKEN");
  else if (g_strcmp0 (cause, "Access to this resource is disabled.") == 0)
    text = _ ("This repository has been disabled");
  else if (status == SOUP_STATUS_UNAUTHORIZED || status == SOUP_STATUS_NOT_FOUND)
    text = _ ("This model was not found on Hugging Face. Check its name; a private one needs "
              "HF_TOKEN.");
  else if (status == SOUP_STATUS_FORBIDDEN)
    text = _ ("Access to this model was denied. Check what your HF_TOKEN may read.");
  else
    return tps_fail (error, TPS_ERROR_FAILED,
                     _ ("The server answered with the error %u. Try again later."), status);
  return tps_fail (error, TPS_ERROR_FAILED, "%s", text);
}

static GBytes *
read_body (Fetch *fetch, SoupMessage *message, GInputStream *stream, GError **error)
{
  g_autoptr (GByteArray) body = g_byte_array_new ();
  goffset promised =
      soup_message_headers_get_content_length (soup_message_get_response_headers (message));
  g_autofree char *limit = g_format_size (TPS_CONFIG_MAX_BYTES);
  guint8 block[16384];

  while (promised <= TPS_CONFIG_MAX_BYTES && body->len <= TPS_CONFIG_MAX_BYTES)
    {
      gssize n_read = g_input_stream_read (stream, block, sizeof block, fetch->cancellable, error);

      if (n_read <= 0)
        return n_read == 0 ? g_byte_array_free_to_bytes (g_steal_pointer (&body)) : NULL;
      g_byte_array_append (body, block, n_read);
    }
  g_set_error (error, TPS_ERROR, TPS_ERROR_TOO_LARGE, _ ("The file is larger than the limit of %s"),
               limit);
  return NULL;
}

static GUri *
follow (GUri *from, const char *location, GError **error)
{
  g_autoptr (GUri) to = g_uri_parse_relative (from, location, SOUP_HTTP_URI_FLAGS, NULL);

  if (is_web_address (to)
      && (g_str_equal (g_uri_get_scheme (to), "https")
          || g_str_equal (g_uri_get_scheme (from), "http")))
    return g_steal_pointer (&to);
  g_set_error_literal (error, TPS_ERROR, TPS_ERROR_FAILED,
                       _ ("The server redirected to an address that is not safe to follow"));
  return NULL;
}

/* Closing an unread body would otherwise wait for all of it. */
static void
abandon (GInputStream *stream)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  g_cancellable_cancel (cancelled);
  g_input_stream_close (stream, cancelled, NULL);
  g_object_unref (stream);
}

static GBytes *
get (Fetch *fetch, GUri *uri, guint n_redirects, GError **error)
{
  g_autoptr (SoupMessage) message = soup_message_new_from_uri (SOUP_METHOD_GET, uri);
  GInputStream *stream = send_request (fetch, message, error);
  const char *location =
      soup_message_headers_get_one (soup_message_get_response_headers (message), "Location");
  g_autoptr (GUri) next = NULL;
  GBytes *body = NULL;

  if (stream == NULL)
    return NULL;
  if (!SOUP_STATUS_IS_REDIRECTION (soup_message_get_status (message)) || location == NULL)
    body = check_status (fetch, message, error) ? read_body (fetch, message, stream, error) : NULL;
  else if (n_redirects < MAX_REDIRECTS)
    next = follow (uri, location, error);
  else
    g_set_error_literal (error, TPS_ERROR, TPS_ERROR_FAILED, _ ("There were too many redirects"));
  abandon (stream);
  return next != NULL ? get (fetch, next, n_redirects + 1, error) : body;
}

static void
pass_on_cancel (GCancellable *outer, gpointer inner)
{
  g_cancellable_cancel (inner);
}

static guint
get_timeout_s (void)
{
  const char *text = get_setting ("HF_HUB_DOWNLOAD_TIMEOUT");
  guint64 seconds = DEFAULT_TIMEOUT_S;

  if (text != NULL)
    g_ascii_string_to_unsigned (text, 10, 1, 3600, &seconds, NULL);
  return (guint) seconds;
}

static void
explain_failure (const Fetch *fetch, GError *cause, GError **error)
{
  const char *host = g_uri_get_host (fetch->home);

  if (fetch->has_timed_out)
    g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED,
                 ngettext ("The request to %s timed out after %u second",
                           "The request to %s timed out after %u seconds", get_timeout_s ()),
                 host, get_timeout_s ());
  else if (cause->domain == TPS_ERROR || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_error_copy (cause));
  else if (cause->domain == G_TLS_ERROR)
    g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED,
                 _ ("Could not make a secure connection to %s: %s"), host, cause->message);
  else
    g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED,
                 _ ("Could not reach %s. Are you offline? (%s)"), host, cause->message);
}

/* The session's own timeout is for each read, which a server that trickles never reaches. */
static gpointer
watch_the_time (gpointer data)
{
  Fetch *fetch = data;

  fetch->has_timed_out =
      g_async_queue_timeout_pop (fetch->done, (guint64) get_timeout_s () * G_USEC_PER_SEC) == NULL;
  if (fetch->has_timed_out)
    g_cancellable_cancel (fetch->cancellable);
  return NULL;
}

static GBytes *
download (Fetch *fetch, GCancellable *cancellable, GError **error)
{
  g_autoptr (SoupSession) session =
      soup_session_new_with_options ("user-agent", "TpsCalc", "timeout", 0, NULL);
  g_autoptr (GAsyncQueue) done = g_async_queue_new ();
  g_autoptr (GCancellable) inner = g_cancellable_new ();
  gulong handler =
      cancellable != NULL
          ? g_cancellable_connect (cancellable, G_CALLBACK (pass_on_cancel), inner, NULL)
          : 0;
  g_autoptr (GError) cause = NULL;
  GThread *watchdog;
  GBytes *body;

  fetch->session = session;
  fetch->cancellable = inner;
  fetch->done = done;
  watchdog = g_thread_new ("hub-watchdog", watch_the_time, fetch);
  body = get (fetch, fetch->home, 0, &cause);
  g_async_queue_push (done, fetch);
  g_thread_join (watchdog);
  g_cancellable_disconnect (cancellable, handler);
  if (body == NULL)
    explain_failure (fetch, cause, error);
  return body;
}

static char *
fetch_config (const char *endpoint, const TpsHubName *name, GCancellable *cancellable,
              GError **error)
{
  g_autofree char *address =
      g_strdup_printf ("%s/%s/resolve/%s/config.json", endpoint, name->repository, name->revision);
  g_autoptr (GUri) home = g_uri_parse (address, SOUP_HTTP_URI_FLAGS, NULL);
  g_autofree char *token = g_strdup (get_setting ("HF_TOKEN"));
  Fetch fetch = { .name = name, .home = home, .token = token != NULL ? g_strstrip (token) : NULL };
  g_autoptr (GBytes) body = NULL;

  if (!is_web_address (home))
    g_set_error_literal (error, TPS_ERROR, TPS_ERROR_FAILED,
                         _ ("HF_ENDPOINT must be an address that starts with https:// or http://"));
  else if (token != NULL && (strpbrk (token, "\r\n") != NULL || !g_str_is_ascii (token)))
    g_set_error_literal (error, TPS_ERROR, TPS_ERROR_FAILED,
                         _ ("HF_TOKEN has characters that no token has"));
  else
    body = download (&fetch, cancellable, error);
  return body != NULL ? tps_text_decode (body, error) : NULL;
}

static char *
dup_endpoint (void)
{
  char *endpoint = g_strdup (get_setting ("HF_ENDPOINT") != NULL ? get_setting ("HF_ENDPOINT")
                                                                 : DEFAULT_ENDPOINT);

  while (g_str_has_suffix (endpoint, "/"))
    endpoint[strlen (endpoint) - 1] = '\0';
  return endpoint;
}

static TpsModelRecord
describe (const TpsHubName *hub_name, const char *name)
{
  TpsModelRecord record = tps_model_entry_blank ().record;
  g_auto (GStrv) parts = g_strsplit (hub_name->repository, "/", 2);
  g_autofree char *link = g_strconcat (DEFAULT_ENDPOINT "/", hub_name->repository, NULL);

  record.name = tps_intern_label (name);
  if (record.name == NULL)
    record.name = g_intern_string (parts[parts[1] != NULL]);
  record.organisation = parts[1] != NULL ? g_intern_string (parts[0]) : NULL;
  record.link = g_intern_string (link);
  return record;
}

static gboolean
is_listed (TpsImport *import, const char *repository)
{
  GHashTableIter iterator;
  gpointer entry;

  for (g_hash_table_iter_init (&iterator, import->index->models.by_id);
       g_hash_table_iter_next (&iterator, NULL, &entry);)
    {
      const char *listed = ((TpsModelEntry *) entry)->record.hf_repo;

      if (listed != NULL && g_ascii_strcasecmp (listed, repository) == 0)
        return TRUE;
    }
  return FALSE;
}

gboolean
tps_import_hub (TpsImport *import, const char *repository, const char *name,
                GCancellable *cancellable, GError **error)
{
  g_autofree char *endpoint = dup_endpoint ();
  g_auto (TpsHubName) hub_name = { 0 };
  g_autofree char *text = NULL;
  TpsModelRecord record;
  TpsModelFile file;

  if (!tps_hub_name_parse (repository, endpoint, &hub_name, error))
    return FALSE;
  record = describe (&hub_name, name);
  /* A repository that finds a model as a name must go on finding that one. */
  if (strchr (hub_name.repository, '/') != NULL && !is_listed (import, hub_name.repository))
    record.hf_repo = g_intern_string (hub_name.repository);

  text = fetch_config (endpoint, &hub_name, cancellable, error);
  if (text != NULL && tps_config_parse (text, "config.json", &file, error)
      && _tps_import_put_file (import, &file, &record, error))
    return TRUE;
  tps_error_locate (error, hub_name.repository, 0);
  return FALSE;
}
