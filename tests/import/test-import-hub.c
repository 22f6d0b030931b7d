/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-hub-name.h"
#include "tps-store.h"
#include "tps-test-answers.h"
#include "tps-test-hub.h"

static void
assert_requests (const char *expected)
{
  g_autofree char *log = tps_test_hub_take_log ();

  g_assert_cmpstr (log, ==, expected);
}

static void
test_names (void)
{
  static const char *const cases[][3] = {
    { " Qwen/Qwen3-8B\n", "Qwen/Qwen3-8B", "main" },
    { "gpt2", "gpt2", "main" },
    { "hf.co/Qwen/Qwen3-8B?library=transformers", "Qwen/Qwen3-8B", "main" },
    { "https://huggingface.co/Qwen/Qwen3-8B/blob/v1.1/config.json", "Qwen/Qwen3-8B", "v1.1" },
    { "https://huggingface.co/gpt2/tree/main", "gpt2", "main" },
    { "https://mirror.example/Qwen/Qwen3-8B", "Qwen/Qwen3-8B", "main" },
    { "https://other.example/Qwen/Qwen3-8B" },
    { "https://huggingface.co/datasets/a/b" },
    { "Qwen/../secret" },
    { "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (TpsHubName) name = { 0 };

      g_assert_cmpint (tps_hub_name_parse (cases[i][0], "https://mirror.example", &name, NULL), ==,
                       cases[i][1] != NULL);
      g_assert_cmpstr (name.repository, ==, cases[i][1]);
      g_assert_cmpstr (name.revision, ==, cases[i][2]);
    }
}

static void
test_only_when_asked (void)
{
  g_autoptr (JsonNode) first = NULL;
  g_autoptr (JsonNode) second = NULL;

  g_free (tps_test_hub_take_log ());
  tps_test_cli_fails (2, "open/Sample", "cards --model open/Sample");
  tps_test_cli_fails (1, "typo.gguf", "import model open/typo.gguf");
  assert_requests ("");

  first = tps_test_cli_json ("import model open/Sample");
  second = tps_test_cli_json ("import model %sopen/Sample/tree/main", g_getenv ("HF_ENDPOINT"));
  json_node_unref (tps_test_cli_json ("estimate --model open/Sample --card 'rtx 3090'"));
  tps_assert_close (tps_test_number (first, "parameters"), 8.03e9, 0.001);
  g_assert_cmpstr (tps_test_text (second, "change"), ==, "unchanged");
  assert_requests (
      "home /open/Sample/resolve/main/config.json\nhome /open/Sample/resolve/main/config.json\n");
}

static void
test_token (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autofree char *stored = NULL;
  gsize size;

  g_free (tps_test_hub_take_log ());
  g_setenv ("HF_TOKEN", TPS_TEST_HUB_TOKEN, TRUE);
  json_node_unref (tps_test_cli_json ("import model gated/A"));
  assert_requests ("home /gated/A/resolve/main/config.json token\n");
  json_node_unref (tps_test_cli_json ("import model renamed/B"));
  assert_requests (
      "home /renamed/B/resolve/main/config.json token\nhome /open/Moved/resolve/main/config.json token\n");
  json_node_unref (tps_test_cli_json ("import model other-host/C"));
  assert_requests ("home /other-host/C/resolve/main/config.json token\naway /open/file\n");
  json_node_unref (tps_test_cli_json ("import model other-port/D"));
  assert_requests ("home /other-port/D/resolve/main/config.json token\naway /open/file\n");

  g_assert_true (g_file_get_contents (tps_store_get_path (store), &stored, &size, NULL));
  g_assert_nonnull (memmem (stored, size, "gated/A", strlen ("gated/A")));
  g_assert_null (memmem (stored, size, TPS_TEST_HUB_TOKEN, strlen (TPS_TEST_HUB_TOKEN)));

  g_setenv ("HF_TOKEN", "hf_other", TRUE);
  tps_test_cli_fails (1, "no access yet", "import model gated/A");
  g_unsetenv ("HF_TOKEN");
}

static void
test_token_file (void)
{
  g_autofree char *path = tps_test_write ("token", TPS_TEST_HUB_TOKEN "\n");
  g_autofree char *folder = g_path_get_dirname (path);

  g_free (tps_test_hub_take_log ());
  g_setenv ("HF_HOME", folder, TRUE);
  json_node_unref (tps_test_cli_json ("import model other-host/C"));
  assert_requests ("home /other-host/C/resolve/main/config.json token\naway /open/file\n");
  g_setenv ("HF_TOKEN", "hf_other", TRUE);
  tps_test_cli_fails (1, "no access yet", "import model gated/A");
  g_unsetenv ("HF_TOKEN");
  g_setenv ("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1", TRUE);
  tps_test_cli_fails (1, "hf auth login", "import model gated/A");
  g_unsetenv ("HF_HUB_DISABLE_IMPLICIT_TOKEN");
  g_unsetenv ("HF_HOME");
}

static void
test_failures (void)
{
  static const char *const cases[][2] = {
    { "gated", "is gated" },
    { "missing", "not found" },
    { "expired", "did not accept the token" },
    { "weights", "No config.json" },
    { "unborn", "revision “main”" },
    { "busy", "in 55 seconds" },
    { "down", "error 503" },
    { "portal", "JSON" },
    { "circular", "too many redirects" },
    { "unsafe", "not safe" },
    { "huge", "larger than the limit" },
    { "endless", "larger than the limit" },
  };
  g_autoptr (TpsStore) store = tps_store_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    tps_test_cli_fails (1, cases[i][1], "import model %s/Sample", cases[i][0]);
  g_setenv ("HF_HUB_DOWNLOAD_TIMEOUT", "1", TRUE);
  tps_test_cli_fails (1, "timed out", "import model silent/Sample");
  tps_test_cli_fails (1, "timed out", "import model stalled/Sample");
  g_unsetenv ("HF_HUB_DOWNLOAD_TIMEOUT");
  g_assert_false (tps_store_exists (store));
}

/* A port that this test holds without listening on it. */
static void
test_offline (void)
{
  g_autoptr (GSocket) held = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autofree char *usual = g_strdup (g_getenv ("HF_ENDPOINT"));
  g_autoptr (GSocketAddress) bound = NULL;
  g_autofree char *endpoint = NULL;

  g_assert_true (g_socket_bind (held, any_port, FALSE, NULL));
  bound = g_socket_get_local_address (held, NULL);
  endpoint = g_strdup_printf ("http://127.0.0.1:%u",
                              g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  g_setenv ("HF_ENDPOINT", endpoint, TRUE);
  tps_test_cli_fails (1, "Are you offline?", "import model open/Sample");
  g_setenv ("HF_ENDPOINT", usual, TRUE);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  tps_test_hub_start ();
  g_test_add_func ("/hub/names", test_names);
  g_test_add_func ("/hub/only-when-asked", test_only_when_asked);
  g_test_add_func ("/hub/token", test_token);
  g_test_add_func ("/hub/token-file", test_token_file);
  g_test_add_func ("/hub/failures", test_failures);
  g_test_add_func ("/hub/offline", test_offline);
  return g_test_run ();
}
