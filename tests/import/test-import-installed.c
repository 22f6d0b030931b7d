/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-test-answers.h"
#include "tps-test-gguf.h"

#include <glib/gstdio.h>

#define CONFIG                                                                                     \
  "{\"model_type\": \"llama\", \"num_hidden_layers\": 4, \"hidden_size\": 256, "                   \
  "\"num_attention_heads\": 4, \"intermediate_size\": 512, \"vocab_size\": 1000}"
#define MANIFEST                                                                                   \
  "{\"layers\": [7, {\"mediaType\": \"application/vnd.ollama.image.template\", \"digest\": "       \
  "\"sha256:0f\"}, {\"mediaType\": \"application/vnd.ollama.image.model\", \"digest\": "           \
  "\"sha256:ab12\"}]}"
#define LIBRARY "ollama/manifests/registry.ollama.ai/library/"
#define CACHE ".cache/huggingface/hub/"

/* Moves the file, which it takes, to a path under the home. */
static void
install (char *source, const char *relative_path)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), relative_path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_cmpint (g_rename (source, path), ==, 0);
  g_free (source);
}

static void
install_text (const char *text, const char *relative_path)
{
  install (tps_test_write ("new", text), relative_path);
}

static void
use_scratch_folders (void)
{
  g_autofree char *ollama = g_build_filename (g_get_home_dir (), "ollama", NULL);
  g_autofree char *hub = g_build_filename (g_get_home_dir (), CACHE, NULL);

  g_setenv ("OLLAMA_MODELS", ollama, TRUE);
  g_setenv ("HF_HUB_CACHE", hub, TRUE);
  g_unsetenv ("LLAMA_CACHE");
}

static void
test_finds_each_once (void)
{
  g_autoptr (TpsTestGguf) seeing = tps_test_gguf_new_llama ("Sample", 2);
  g_autoptr (TpsTestGguf) other = tps_test_gguf_new_llama ("Other 1B", 3);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (JsonNode) found = NULL;
  g_autoptr (JsonNode) folder = NULL;
  g_autoptr (TpsRun) again = NULL;
  JsonArray *rows;

  use_scratch_folders ();
  tps_test_gguf_tensor (seeing, "v.blk.0.attn_q.weight", TPS_GGML_F32, 4096, 4096, 1);
  install (tps_test_gguf_write (seeing, "new"), "ollama/blobs/sha256-ab12");
  install_text (MANIFEST, LIBRARY "sample/latest");
  install_text (MANIFEST, LIBRARY "sample/1b");
  install_text ("{\"layers\": null}", LIBRARY "remote/cloud");
  install (tps_test_gguf_write (other, "new"), ".lmstudio/models/a/b/Other-1B-Q8_0.gguf");
  install_text ("", ".lmstudio/models/a/b/mmproj-F16.gguf");
  install_text ("half a download", ".lmstudio/models/a/c/Broken.gguf");
  install_text (CONFIG, CACHE "models--maker--Tiny-1/snapshots/01/config.json");
  install_text ("", CACHE "models--maker--Tiny-1/snapshots/01/model.safetensors");
  install_text (CONFIG, CACHE "models--maker--Tiny-1/snapshots/02/config.json");
  install_text ("", CACHE "models--maker--Tiny-1/snapshots/02/model.safetensors");
  install_text (CONFIG, CACHE "models--maker--Unfetched-2/snapshots/01/config.json");

  found = tps_test_cli_json ("import installed");
  rows = json_node_get_array (found);
  for (guint i = 0; i < json_array_get_length (rows); i++)
    g_string_append_printf (names, "%s;",
                            tps_test_text (json_array_get_element (rows, i), "model"));
  g_assert_cmpstr (names->str, ==, "Tiny-1;Other 1B Q8_0;sample:1b (Ollama);");
  /* The image encoder is no part of what each token reads. */
  tps_assert_close (tps_test_number (json_array_get_element (rows, 2), "tensor_bytes"),
                    TPS_TEST_GGUF_PARAMETERS (2) * 34 / 32, 0.001);

  folder = tps_test_cli_json ("import model %s", g_getenv ("OLLAMA_MODELS"));
  g_assert_cmpstr (tps_test_text (folder, "model"), ==, "sample:1b (Ollama)");
  again = tps_test_cli ("import installed");
  tps_assert_contains (again->err, "Broken.gguf");
  tps_assert_contains (again->err, "Added: 0. Updated: 0. Unchanged: 3.");
}

static void
test_finds_none (void)
{
  g_autoptr (TpsRun) run = NULL;

  use_scratch_folders ();
  run = tps_test_cli ("import installed");
  g_assert_cmpint (run->status, ==, 0);
  tps_assert_contains (run->err, "No models were found");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/installed/finds-each-once", test_finds_each_once);
  g_test_add_func ("/installed/finds-none", test_finds_none);
  return g_test_run ();
}
