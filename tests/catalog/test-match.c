/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-match.h"
#include "tps-search.h"
#include "tps-test.h"

static void
test_cards (void)
{
  static const char *const names[][2] = {
    { "rtx4090", "nvidia-geforce-rtx-4090" },
    { " GEFORCE  RTX™ 4090 ", "nvidia-geforce-rtx-4090" },
    { "NVIDIA RTX A2000 12GB", "nvidia-rtx-a2000-12gb" },
    { "RTX A2000", "nvidia-rtx-a2000" },
    { "RTX 3080 10GB", "nvidia-geforce-rtx-3080" },
    { "rtx 3060 12 gb", "nvidia-geforce-rtx-3060-12gb" },
    { "5060ti 16gb", "nvidia-geforce-rtx-5060-ti-16gb" },
    { "RX 7900 XTX 24G", "amd-radeon-rx-7900-xtx" },
    { "7900 XT", "amd-radeon-rx-7900-xt" },
    { "NVIDIA A10G", "nvidia-a10g" },
    { "AMD Radeon RX 7900 XTX (RADV NAVI31)", "amd-radeon-rx-7900-xtx" },
    { "NVIDIA Corporation AD102 [GeForce RTX 4090] (rev a1)", "nvidia-geforce-rtx-4090" },
    { "NVIDIA GeForce RTX 3090/PCIe/SSE2", "nvidia-geforce-rtx-3090" },
    { "Intel(R) Arc(TM) B580 Graphics", "intel-arc-b580" },
    { "Tesla V100-SXM2-16GB", "nvidia-tesla-v100-sxm2-16gb" },
    { "NVIDIA H100 80GB HBM3", "nvidia-h100-sxm5-80gb" },
    { "NVIDIA GeForce RTX 4060 Laptop GPU", "nvidia-geforce-rtx-4060-mobile" },
    { "GeForce RTX 2070 with Max-Q Design", "nvidia-geforce-rtx-2070-max-q" },
    { "Strix Halo 128GB", "amd-ryzen-ai-max-plus-395-radeon-8060s-128gb" },
    { "AD107M [GeForce RTX 4060 Max-Q / Mobile]", "nvidia-geforce-rtx-4060-mobile" },
    { "3060 12", "nvidia-geforce-rtx-3060-12gb" },
    { "MI250X", "amd-radeon-instinct-mi250x" },
    { "AMD Instinct MI325X VF", "amd-radeon-instinct-mi325x" },
    { "GA104 [GeForce RTX 3070 Lite Hash Rate]", "nvidia-geforce-rtx-3070" },
    { "01:00.0 VGA compatible controller [0300]: NVIDIA Corporation GA102 [GeForce RTX 3090] [10de:2204] (rev a1)",
      "nvidia-geforce-rtx-3090" },
    { "Advanced Micro Devices, Inc. [AMD/ATI] Navi 21 GL-XL [Radeon PRO W6800]",
      "amd-radeon-pro-w6800" },
    { "GPU 0: NVIDIA GeForce RTX 4090 (UUID: GPU-0a1b)", "nvidia-geforce-rtx-4090" },
    { "Radeon 860M 32GB", "amd-radeon-860m-ddr5-5600-32gb" },
    { "Mac Studio 192GB", "apple-m2-ultra-60-core-gpu-192gb" },
    { "MacBook Pro M3 Max 64GB", "apple-m3-max-40-core-gpu-64gb" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GError) error = NULL;
      TpsCard *card = tps_match_card (tps_test_catalog (), names[i][0], NULL, &error);

      g_assert_no_error (error);
      g_assert_cmpstr (tps_card_get_id (card), ==, names[i][1]);
    }
}

static void
test_laptop_part_is_a_choice (void)
{
  g_autoptr (GPtrArray) candidates = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_null (tps_match_card (tps_test_catalog (), "NVIDIA GeForce RTX 5070 Laptop GPU",
                                 &candidates, &error));
  g_assert_error (error, TPS_ERROR, TPS_ERROR_AMBIGUOUS_NAME);
  g_assert_cmpuint (candidates->len, ==, 2);
  for (guint i = 0; i < candidates->len; i++)
    g_assert_cmpfloat (tps_card_get_spec (candidates->pdata[i])->bandwidth_gbs, ==, 384);
}

static void
test_names_that_leave_a_choice (void)
{
  static const char *const names[][3] = {
    { "mac studio", "apple-m3-ultra-80-core-gpu-512gb", "apple-m4-10-core-gpu-16gb" },
    { "Navi 21 [Radeon RX 6800/6800 XT / 6900 XT]", "amd-radeon-rx-6900-xt",
      "amd-radeon-rx-6950-xt" },
    { "macbook", "apple-m4-max-40-core-gpu-128gb", "apple-m3-ultra-80-core-gpu-512gb" },
    { "mac mini 64gb", "apple-m4-pro-20-core-gpu-64gb", "apple-m4-max-40-core-gpu-64gb" },
    { "framework desktop", "amd-ryzen-ai-max-plus-395-radeon-8060s-128gb",
      "apple-m4-10-core-gpu-16gb" },
    { "Navi 31 [Radeon RX 7900 XT/7900 XTX]", "amd-radeon-rx-7900-xtx", "amd-radeon-rx-7900-gre" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GPtrArray) candidates = NULL;
      g_autoptr (GError) error = NULL;

      g_assert_null (tps_match_card (tps_test_catalog (), names[i][0], &candidates, &error));
      g_assert_error (error, TPS_ERROR, TPS_ERROR_AMBIGUOUS_NAME);
      for (guint j = 1; j <= 2; j++)
        g_assert_cmpint (g_ptr_array_find (candidates,
                                           tps_catalog_find_card (tps_test_catalog (), names[i][j]),
                                           NULL),
                         ==, j == 1);
    }
}

static gboolean
is_found (const char *typed, const char *id)
{
  g_autoptr (TpsSearch) search = tps_search_new (typed);

  return tps_search_matches (
      search, tps_card_get_search_words (tps_catalog_find_card (tps_test_catalog (), id)));
}

static void
test_search_by_product (void)
{
  g_assert_true (is_found ("mac studio", "apple-m4-max-40-core-gpu-128gb"));
  g_assert_true (is_found ("macbook pro 128", "apple-m4-max-40-core-gpu-128gb"));
  g_assert_true (is_found ("framework desktop", "amd-ryzen-ai-max-385-390-radeon-8050s-32gb"));
  g_assert_true (is_found ("dgx spark", "nvidia-dgx-spark-gb10-128gb"));
  g_assert_false (is_found ("m4 pro", "apple-m4-max-40-core-gpu-128gb"));
  g_assert_false (is_found ("macbook", "apple-m3-ultra-80-core-gpu-512gb"));
}

static void
test_unknown_cards (void)
{
  static const char *const names[][2] = {
    { "RTX 4095", "GeForce RTX 4090" },
    { "RTX 4090 16GB", "GeForce RTX 4090" },
    { "RTX 5080 Super", "GeForce RTX 5080" },
    { "Nvidia B100 GPU", "" },
    { "T40", "" },
    { "RX 9070 Laptop", "" },
    { "AMD RTX 4090", "GeForce RTX 4090" },
    { "", "" },
    { "\xff\xfe", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (tps_match_card (tps_test_catalog (), names[i][0], NULL, &error));
      g_assert_error (error, TPS_ERROR, TPS_ERROR_UNKNOWN_NAME);
      tps_assert_contains (error->message, "unknown");
      tps_assert_contains (error->message, names[i][1]);
    }
}

/* No alias may lead to a card with other figures, unless that is the other's very name or the
 * alias is a hidden card's. */
static void
test_aliases_never_mislead (void)
{
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());

  for (guint i = 0; i < cards->len; i++)
    {
      const TpsCardRecord *record = tps_card_get_record (cards->pdata[i]);
      g_auto (GStrv) aliases = g_strsplit (record->aliases != NULL ? record->aliases : "", ";", -1);

      g_assert_true (tps_match_card (tps_test_catalog (), record->name, NULL, NULL)
                     == cards->pdata[i]);
      for (char **alias = aliases;
           *alias != NULL && tps_card_get_standing (cards->pdata[i]) != TPS_STANDING_HIDDEN;
           alias++)
        {
          g_autoptr (GError) error = NULL;
          TpsCard *found = tps_match_card (tps_test_catalog (), *alias, NULL, &error);

          if (found == NULL)
            g_assert_error (error, TPS_ERROR, TPS_ERROR_AMBIGUOUS_NAME);
          else if (g_ascii_strcasecmp (tps_card_get_name (found), *alias) != 0)
            {
              g_assert_cmpfloat (tps_card_get_spec (found)->memory_gib, ==,
                                 record->spec.memory_gib);
              tps_assert_close (tps_card_get_spec (found)->bandwidth_gbs,
                                record->spec.bandwidth_gbs, 0.011);
            }
        }
    }
}

static void
test_models (void)
{
  static const char *const names[][2] = {
    { "llama 3.1 8b", "llama-3.1-8b" },
    { "llama3.1:8b", "llama-3.1-8b" },
    { "llama 3 8b", "llama-3-8b" },
    { "llama 3.3", "llama-3.3-70b" },
    { "LLAMA-3.3-70B", "llama-3.3-70b" },
    { "meta-llama/Llama-3.1-8B-Instruct", "llama-3.1-8b" },
    { "bartowski/Qwen3-8B-GGUF", "qwen3-8b" },
    { "https://huggingface.co/Qwen/Qwen3-8B", "qwen3-8b" },
    { "gemma3:27b-it", "gemma-3-27b" },
    { "gptoss120b", "gpt-oss-120b" },
    { "qwen3 30b", NULL },
    { "llama 70b", NULL },
    { "gpt-7", NULL },
    { "qwen3 3b", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      TpsModel *model = tps_match_model (tps_test_catalog (), names[i][0], NULL, NULL);

      g_assert_cmpstr (model != NULL ? tps_model_get_id (model) : NULL, ==, names[i][1]);
    }
}

static void
test_builds (void)
{
  static const char *const texts[][2] = {
    { "2x RTX 3090", "2x nvidia-geforce-rtx-3090" },
    { "2×3090", "2x nvidia-geforce-rtx-3090" },
    { "RTX 3090 + rtx3090", "2x nvidia-geforce-rtx-3090" },
    { "RTX 3090 + 3 x RTX 3060 12GB", "nvidia-geforce-rtx-3090 + 3x nvidia-geforce-rtx-3060-12gb" },
    { "7900xtx", "amd-radeon-rx-7900-xtx" },
    { "None", "none" },
    { "none @ 32gib 51.2GB/s", "none @ 32GiB 51.2GB/s" },
    { "2x 3090 @ EPYC-DDR4", "2x nvidia-geforce-rtx-3090 @ epyc-ddr4 256GiB" },
    { "3090 @ 96GB/s 128GiB am5-desktop", "nvidia-geforce-rtx-3090 @ am5-desktop 128GiB" },
    { "Ryzen AI Max+ 395 128GB", "amd-ryzen-ai-max-plus-395-radeon-8060s-128gb" },
  };
  TpsBuild build;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_assert_true (tps_build_parse (tps_test_catalog (), texts[i][0], &build, NULL));
      g_assert_cmpstr (tps_build_get_id (&build), ==, texts[i][1]);
      g_assert_true (tps_build_from_id (tps_test_catalog (), texts[i][1], &build));
    }
  g_assert_false (tps_build_parse (tps_test_catalog (), "65x RTX 3090", &build, NULL));
  g_assert_false (
      tps_build_parse (tps_test_catalog (), "99999999999999999999x RTX 3090", &build, NULL));
  g_assert_false (tps_build_parse (tps_test_catalog (), "3090 @ no-such-host", &build, NULL));
  g_assert_false (tps_build_parse (tps_test_catalog (), "3090 @ 0GiB", &build, NULL));
  g_assert_false (tps_build_from_id (tps_test_catalog (), "2x rtx-3090", &build));
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/match/cards", test_cards);
  g_test_add_func ("/match/laptop-part-is-a-choice", test_laptop_part_is_a_choice);
  g_test_add_func ("/match/names-that-leave-a-choice", test_names_that_leave_a_choice);
  g_test_add_func ("/match/search-by-product", test_search_by_product);
  g_test_add_func ("/match/unknown-cards", test_unknown_cards);
  g_test_add_func ("/match/aliases-never-mislead", test_aliases_never_mislead);
  g_test_add_func ("/match/models", test_models);
  g_test_add_func ("/match/builds", test_builds);
  return g_test_run ();
}
