/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-test-hub.h"

#include "tps-config-json.h"

#include <libsoup/soup.h>

#define CONFIG                                                                                     \
  "{\"model_type\": \"llama\", \"num_hidden_layers\": 32, \"hidden_size\": 4096,"                  \
  " \"num_attention_heads\": 32, \"num_key_value_heads\": 8, \"intermediate_size\": 14336,"        \
  " \"vocab_size\": 128256}"

static const struct
{
  const char *owner;
  guint status;
  const char *header, *value;
  const char *body;
} answers[] = {
  { "open", 200, .body = CONFIG },
  { "renamed", 307, "Location", "/open/Moved/resolve/main/config.json" },
  { "circular", 302, "Location", "config.json" },
  { "unsafe", 302, "Location", "data:application/json,{}" },
  { "gated", 401, "X-Error-Code", "GatedRepo" },
  { "missing", 401, "X-Error-Message", "Invalid username or password." },
  { "expired", 401, "X-Error-Message", "Invalid credentials in Authorization header" },
  { "weights", 404, "X-Error-Code", "EntryNotFound" },
  { "unborn", 404, "X-Error-Code", "RevisionNotFound" },
  { "busy", 429, "RateLimit", "\"resolvers\";r=0;t=55" },
  { "down", 503 },
  { "portal", 200, .body = "<html>Sign in to this network</html>" },
};

static GAsyncQueue *requests;
static char *other_host_address;
static char *other_port_address;

static void
send_spaces (SoupServerMessage *message, SoupEncoding encoding)
{
  soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
  soup_message_headers_set_encoding (soup_server_message_get_response_headers (message), encoding);
  soup_server_message_set_response (message, "application/json", SOUP_MEMORY_TAKE,
                                    g_strnfill (TPS_CONFIG_MAX_BYTES + 1, ' '),
                                    TPS_CONFIG_MAX_BYTES + 1);
  soup_message_body_complete (soup_server_message_get_response_body (message));
}

static void
serve (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
       gpointer place)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);
  const char *token = soup_message_headers_get_one (
      soup_server_message_get_request_headers (message), "Authorization");
  g_autofree char *owner = g_strndup (path + 1, strcspn (path + 1, "/"));

  g_async_queue_push (requests, g_strdup_printf ("%s %s%s\n", (const char *) place, path,
                                                 token != NULL ? " token" : ""));
  if (g_str_equal (owner, "gated") && g_strcmp0 (token, "Bearer " TPS_TEST_HUB_TOKEN) == 0)
    g_set_str (&owner, "open");

  if (g_str_equal (owner, "other-host") || g_str_equal (owner, "other-port"))
    soup_server_message_set_redirect (message, SOUP_STATUS_FOUND,
                                      g_str_equal (owner, "other-host") ? other_host_address
                                                                        : other_port_address);
  else if (g_str_equal (owner, "huge") || g_str_equal (owner, "endless"))
    send_spaces (message, g_str_equal (owner, "huge") ? SOUP_ENCODING_CONTENT_LENGTH
                                                      : SOUP_ENCODING_CHUNKED);
  else if (g_str_equal (owner, "silent"))
    soup_server_message_pause (message);
  else if (g_str_equal (owner, "stalled"))
    {
      soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
      soup_message_headers_set_encoding (headers, SOUP_ENCODING_CHUNKED);
    }

  for (guint i = 0; i < G_N_ELEMENTS (answers); i++)
    if (g_str_equal (owner, answers[i].owner))
      {
        soup_server_message_set_status (message, answers[i].status, NULL);
        if (answers[i].header != NULL)
          soup_message_headers_append (headers, answers[i].header, answers[i].value);
        if (answers[i].body != NULL)
          soup_server_message_set_response (message, "text/plain", SOUP_MEMORY_STATIC,
                                            answers[i].body, strlen (answers[i].body));
      }
}

static char *
listen_at (const char *host, const char *place, const char *path)
{
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string (host, 0);
  SoupServer *server = soup_server_new (NULL, NULL);
  g_autoslist (GUri) uris = NULL;

  soup_server_add_handler (server, NULL, serve, (gpointer) place, NULL);
  g_assert_true (soup_server_listen (server, address, 0, NULL));
  uris = soup_server_get_uris (server);
  return g_strdup_printf ("http://%s:%d%s", host, g_uri_get_port (uris->data), path);
}

static gpointer
run_servers (gpointer unused)
{
  GMainContext *context = g_main_context_new ();

  g_main_context_push_thread_default (context);
  other_host_address = listen_at ("127.0.0.2", "away", "/open/file");
  other_port_address = listen_at ("127.0.0.1", "away", "/open/file");
  g_async_queue_push (requests, listen_at ("127.0.0.1", "home", "/"));
  while (TRUE)
    g_main_context_iteration (context, TRUE);
  return NULL;
}

void
tps_test_hub_start (void)
{
  g_autofree char *endpoint = NULL;

  g_setenv ("GIO_USE_PROXY_RESOLVER", "dummy", TRUE);
  g_unsetenv ("HF_TOKEN");
  g_unsetenv ("HF_TOKEN_PATH");
  g_unsetenv ("HF_HOME");
  requests = g_async_queue_new ();
  g_thread_unref (g_thread_new ("hub", run_servers, NULL));
  endpoint = g_async_queue_pop (requests);
  g_setenv ("HF_ENDPOINT", endpoint, TRUE);
}

char *
tps_test_hub_take_log (void)
{
  GString *log = g_string_new (NULL);

  for (char *line; (line = g_async_queue_try_pop (requests)) != NULL; g_free (line))
    g_string_append (log, line);
  return g_string_free_and_steal (log);
}
