/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Estimates that users of such tools have reported wrong, with the figures that they saw. */
#include "tps-test-answers.h"

static void
test_sizes (void)
{
  static const struct
  {
    const char *arguments, *key;
    double gib, share;
  } cases[] = {
    { "gpt-oss-120b --card 'H100 PCIe 80GB' --runtime server", "weights_gib", 65, 0.03 },
    { "qwen3-vl-8b --quant Q6_K --card 'RTX 4060' --images on", "needs_gib", 8.5, 0.035 },
    { "llama-3.1-8b --card 'RTX 3090' --quant Q5_K_S", "file_gib", 5.21, 0.03 },
    { "ling-3.0-flash --quant Q4_K_M --card H200 --context 64k", "kv_gib", 0.4922, 0.01 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (JsonNode) answer = tps_test_cli_json ("estimate --model %s", cases[i].arguments);

      tps_assert_close (tps_test_number (answer, cases[i].key), cases[i].gib, cases[i].share);
    }
}

static void
test_fits (void)
{
  static const struct
  {
    const char *arguments;
    gboolean fits;
  } cases[] = {
    { "gpt-oss-120b --card 'H100 PCIe 80GB' --runtime server --context 8k --users 30", FALSE },
    { "qwen3-vl-8b --quant Q6_K --card 'RTX 4060' --images on", FALSE },
    { "qwen3-32b --quant FP8 --card 'RTX 5090 + RTX 5060 Ti 16GB' --runtime server --split layer",
      TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (JsonNode) answer = tps_test_cli_json ("estimate --model %s", cases[i].arguments);

      g_assert_cmpint (!g_str_equal (tps_test_text (answer, "fit"), "no"), ==, cases[i].fits);
    }
}

static void
test_experts_on_rdna_2 (void)
{
  g_autoptr (JsonNode) answer = tps_test_cli_json (
      "estimate --model qwen3.6-35b-a3b --quant Q2_K --card 'RX 6900 XT' --context 4k --depth 256");

  g_assert_cmpfloat (tps_test_number (answer, "decode_low"), <, 78);
  g_assert_cmpfloat (tps_test_number (answer, "decode_high"), >, 78);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/reported-faults/sizes", test_sizes);
  g_test_add_func ("/reported-faults/fits", test_fits);
  g_test_add_func ("/reported-faults/experts-on-rdna-2", test_experts_on_rdna_2);
  return g_test_run ();
}
