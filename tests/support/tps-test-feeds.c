/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-test-feeds.h"

#include <libsoup/soup.h>

static GMutex lock;
static char *folder;
static char *odd_name, *odd_body;
static guint odd_status;

char *
tps_test_feed_text (const char *name, const char *text, const char *replacement)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  GString *contents;
  char *read;

  g_assert_true (g_file_get_contents (path, &read, NULL, NULL));
  contents = g_string_new_take (read);
  if (text != NULL)
    g_assert_cmpuint (g_string_replace (contents, text, replacement, 0), >, 0);
  return g_string_free_and_steal (contents);
}

void
tps_test_feeds_answer (const char *name, guint status, char *body)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  g_set_str (&odd_name, name);
  g_free (odd_body);
  odd_body = body;
  odd_status = status;
}

static void
serve (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
       gpointer unused)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  gboolean is_odd = g_strcmp0 (path + 1, odd_name) == 0;
  char *body;

  if (is_odd && odd_status == 0)
    {
      soup_server_message_pause (message);
      return;
    }
  body = is_odd ? g_strdup (odd_body != NULL ? odd_body : "")
                : tps_test_feed_text (path + 1, NULL, NULL);
  soup_server_message_set_status (message, is_odd ? odd_status : SOUP_STATUS_OK, NULL);
  soup_server_message_set_response (message, "text/plain", SOUP_MEMORY_TAKE, body, strlen (body));
}

static gpointer
run_server (gpointer started)
{
  GMainContext *context = g_main_context_new ();
  SoupServer *server;
  GSList *uris;

  g_main_context_push_thread_default (context);
  server = soup_server_new (NULL, NULL);
  soup_server_add_handler (server, NULL, serve, NULL, NULL);
  g_assert_true (soup_server_listen_local (server, 0, SOUP_SERVER_LISTEN_IPV4_ONLY, NULL));
  uris = soup_server_get_uris (server);
  g_async_queue_push (started, g_uri_to_string (uris->data));
  g_slist_free_full (uris, (GDestroyNotify) g_uri_unref);
  while (TRUE)
    g_main_context_iteration (context, TRUE);
  return server;
}

void
tps_test_feeds_start (void)
{
  g_autoptr (GAsyncQueue) started = g_async_queue_new ();
  g_autofree char *address = NULL;

  folder = g_build_filename (g_getenv ("G_TEST_SRCDIR"), "fuzz", "inputs", "feeds", NULL);
  g_setenv ("GIO_USE_PROXY_RESOLVER", "dummy", TRUE);
  g_thread_unref (g_thread_new ("feeds", run_server, started));
  address = g_async_queue_pop (started);
  g_setenv ("TPSCALC_FEEDS", address, TRUE);
}
