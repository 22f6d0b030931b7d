/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fetches one config.json. The errors are told apart as the huggingface_hub library does: by the
 * X-Error-Code header first, since a missing repository answers 401 to hide private ones. */

#include "tps-config-json.h"
#include "tps-error.h"
#include "tps-http-private.h"
#include "tps-hub-name.h"
#include "tps-import-private.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define DEFAULT_ENDPOINT "https://huggingface.co"
#define MAX_TOKEN_BYTES 4096
#define DEFAULT_TIMEOUT_S 20

typedef struct
{
  const TpsHubName *name;
  const char *token;
} Fetch;

static const char *
get_setting (const char *variable)
{
  const char *value = g_getenv (variable);

  return value != NULL && value[0] != '\0' ? value : NULL;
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

static void
explain_refusal (SoupMessage *message, gconstpointer data, GError **error)
{
  const Fetch *fetch = data;
  SoupMessageHeaders *headers = soup_message_get_response_headers (message);
  const char *code = soup_message_headers_get_one (headers, "X-Error-Code");
  const char *cause = soup_message_headers_get_one (headers, "X-Error-Message");
  guint status = soup_message_get_status (message);
  const char *text = NULL;

  if (status == 429)
    refuse_rate (headers, error);
  else if (g_strcmp0 (code, "RevisionNotFound") == 0)
    g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED, _ ("The revision “%s” was not found"),
                 fetch->name->revision);
  else if (g_strcmp0 (code, "GatedRepo") == 0)
    text =
        fetch->token != NULL
            ? _ ("This model is gated, and your account has no access yet. "
                 "Accept its terms on its Hugging Face page.")
            : _ ("This model is gated. Accept its terms on its Hugging Face page and run "
                 "“hf auth login” or set HF_TOKEN, or download its config.json and import that.");
  else if (g_strcmp0 (code, "EntryNotFound") == 0)
    text = _ ("No config.json was found in this repository. If it holds GGUF files, import one of "
              "those, or the model that they were made from.");
  else if (g_strcmp0 (cause, "Invalid credentials in Authorization header") == 0)
    text =
        _ ("Hugging Face did not accept the token. Run “hf auth login” again, or check HF_TOKEN.");
  else if (g_strcmp0 (cause, "Access to this resource is disabled.") == 0)
    text = _ ("This repository has been disabled");
  else if (status == SOUP_STATUS_UNAUTHORIZED || status == SOUP_STATUS_NOT_FOUND)
    text = _ ("This model was not found on Hugging Face. Check its name; a private one needs "
              "“hf auth login” or HF_TOKEN.");
  else if (status == SOUP_STATUS_FORBIDDEN)
    text = _ ("Access to this model was denied. Check what your token may read.");
  if (text != NULL)
    g_set_error_literal (error, TPS_ERROR, TPS_ERROR_FAILED, text);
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

/* In a Flatpak, XDG_CACHE_HOME is the sandbox's own, and the user's has another name. */
char *
_tps_hub_dup_home (void)
{
  const char *cache =
      get_setting (get_setting ("FLATPAK_ID") != NULL ? "HOST_XDG_CACHE_HOME" : "XDG_CACHE_HOME");

  if (get_setting ("HF_HOME") != NULL)
    return g_strdup (get_setting ("HF_HOME"));
  return cache != NULL ? g_build_filename (cache, "huggingface", NULL)
                       : g_build_filename (g_get_home_dir (), ".cache", "huggingface", NULL);
}

/* HF_TOKEN, or else what `hf auth login` has saved. */
static char *
dup_token (void)
{
  g_autofree char *home = _tps_hub_dup_home ();
  g_autofree char *usual_path = g_build_filename (home, "token", NULL);
  const char *path = get_setting ("HF_TOKEN_PATH");
  const char *is_off = get_setting ("HF_HUB_DISABLE_IMPLICIT_TOKEN");
  g_autofree char *token = g_strdup (get_setting ("HF_TOKEN"));

  if (token == NULL
      && (is_off == NULL
          || !g_regex_match_simple ("^(1|on|yes|true)$", is_off, G_REGEX_CASELESS | G_REGEX_RAW,
                                    0)))
    token = tps_text_read (path != NULL ? path : usual_path, MAX_TOKEN_BYTES, NULL);
  return token != NULL && *g_strstrip (token) != '\0' ? g_steal_pointer (&token) : NULL;
}

static char *
fetch_config (const char *endpoint, const TpsHubName *name, GCancellable *cancellable,
              GError **error)
{
  g_autofree char *address =
      g_strdup_printf ("%s/%s/resolve/%s/config.json", endpoint, name->repository, name->revision);
  g_autoptr (GUri) home = _tps_http_parse_address (address);
  g_autofree char *token = dup_token ();
  Fetch fetch = { .name = name, .token = token };
  g_autoptr (GBytes) body = NULL;

  if (home == NULL)
    g_set_error_literal (error, TPS_ERROR, TPS_ERROR_FAILED,
                         _ ("HF_ENDPOINT must be an address that starts with https:// or http://"));
  else if (token != NULL && (strpbrk (token, "\r\n") != NULL || !g_str_is_ascii (token)))
    g_set_error_literal (
        error, TPS_ERROR, TPS_ERROR_FAILED,
        _ ("Your Hugging Face token, in HF_TOKEN or its file, has characters that no token has"));
  else
    body = _tps_http_get (&(TpsHttpRequest){ home, fetch.token, TPS_CONFIG_MAX_BYTES,
                                             get_timeout_s (), explain_refusal, &fetch },
                          cancellable, error);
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
