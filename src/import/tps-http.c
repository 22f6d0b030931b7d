/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-http-private.h"
#include "tps-text.h"

#include <glib/gi18n.h>

#define MAX_REDIRECTS 10

typedef struct
{
  const TpsHttpRequest *request;
  SoupSession *session;
  GCancellable *cancellable;
  GAsyncQueue *done; /* tells the watchdog that the exchange is over */
  gboolean has_timed_out;
} Fetch;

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
  if (fetch->request->token != NULL
      && is_same_origin (soup_message_get_uri (message), fetch->request->address))
    {
      g_autofree char *bearer = g_strconcat ("Bearer ", fetch->request->token, NULL);

      soup_message_headers_replace (soup_message_get_request_headers (message), "Authorization",
                                    bearer);
    }
  return soup_session_send (fetch->session, message, fetch->cancellable, error);
}

static gboolean
check_status (Fetch *fetch, SoupMessage *message, GError **error)
{
  guint status = soup_message_get_status (message);

  if (status == SOUP_STATUS_OK)
    return TRUE;
  if (fetch->request->explain_refusal != NULL)
    fetch->request->explain_refusal (message, fetch->request->data, error);
  if (*error == NULL)
    g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED,
                 _ ("The server answered with the error %u. Try again later."), status);
  return FALSE;
}

static GBytes *
read_body (Fetch *fetch, SoupMessage *message, GInputStream *stream, GError **error)
{
  g_autoptr (GByteArray) body = g_byte_array_new ();
  goffset promised =
      soup_message_headers_get_content_length (soup_message_get_response_headers (message));
  g_autofree char *limit = g_format_size (fetch->request->max_bytes);
  guint8 block[16384];

  while (promised <= (goffset) fetch->request->max_bytes && body->len <= fetch->request->max_bytes)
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

static void
explain_failure (const Fetch *fetch, GError *cause, GError **error)
{
  const char *host = g_uri_get_host (fetch->request->address);

  if (fetch->has_timed_out)
    g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED,
                 ngettext ("The request to %s timed out after %u second",
                           "The request to %s timed out after %u seconds",
                           fetch->request->timeout_s),
                 host, fetch->request->timeout_s);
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
      g_async_queue_timeout_pop (fetch->done, (guint64) fetch->request->timeout_s * G_USEC_PER_SEC)
      == NULL;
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
  watchdog = g_thread_new ("http-watchdog", watch_the_time, fetch);
  body = get (fetch, fetch->request->address, 0, &cause);
  g_async_queue_push (done, fetch);
  g_thread_join (watchdog);
  g_cancellable_disconnect (cancellable, handler);
  if (body == NULL)
    explain_failure (fetch, cause, error);
  return body;
}

GBytes *
_tps_http_get (const TpsHttpRequest *request, GCancellable *cancellable, GError **error)
{
  return download (&(Fetch){ request }, cancellable, error);
}

GUri *
_tps_http_parse_address (const char *text)
{
  g_autoptr (GUri) uri = g_uri_parse (text, SOUP_HTTP_URI_FLAGS, NULL);

  return is_web_address (uri) ? g_steal_pointer (&uri) : NULL;
}
