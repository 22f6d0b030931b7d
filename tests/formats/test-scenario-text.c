/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-scenario-text.h"
#include "tps-test.h"

static void
test_tokens (void)
{
  static const struct
  {
    const char *text;
    int tokens;
  } cases[] = {
    { "8192", 8192 },    { "32k", 32768 },    { "32 K", 32768 },
    { "1.5k", 1536 },    { "1,5k", 1536 },    { "1M", 1048576 },
    { "32,768", 32768 }, { "32.768", 32768 }, { "32\u202f768", 32768 },
    { "", 0 },           { "k", 0 },          { "8.5", 0 },
    { "-1", 0 },         { "17M", 0 },        { "0x10", 0 },
    { "inf", 0 },        { "8kk", 0 },        { "\xff", 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      int tokens = 0;

      g_assert_cmpint (tps_parse_tokens (cases[i].text, 1, &tokens), ==, cases[i].tokens > 0);
      g_assert_cmpint (tokens, ==, cases[i].tokens);
    }
}

static void
test_round_trip (void)
{
  static const char *const pairs[][2] = {
    { "method", "bandwidth" },
    { "context", "5000" },
    { "min-quant", "Q2_K" },
    { "quant", "FP8" },
    { "depth", "0" },
    { "prompt", "7" },
    { "kv-type", "q4_0" },
    { "flash-attention", "off" },
    { "users", "20" },
    { "runtime", "server" },
    { "backend", "sycl" },
    { "split", "tensor" },
    { "offload", "n-cpu-moe=12" },
    { "ram-gib", "96" },
    { "ram-gbs", "51.2" },
    { "reserve-gib", "0" },
    { "images", "on" },
    { "speculation", "mtp" },
    { "draft-tokens", "4" },
    { "acceptance", "0.75" },
  };
  TpsScenario scenario = tps_scenario_default ();

  g_assert_null (tps_scenario_key (G_N_ELEMENTS (pairs)));
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *shouted = g_ascii_strup (pairs[i][1], -1);
      g_autofree char *default_value = tps_scenario_get (&scenario, pairs[i][0]);
      g_autofree char *value = NULL;

      g_assert_false (tps_scenario_set (&scenario, pairs[i][0], "nonsense", NULL));
      g_assert_true (tps_scenario_set (&scenario, pairs[i][0], default_value, NULL));
      g_assert_true (tps_scenario_is_default (&scenario, pairs[i][0]));
      g_assert_true (tps_scenario_set (&scenario, pairs[i][0], shouted, NULL));
      value = tps_scenario_get (&scenario, pairs[i][0]);
      g_assert_cmpstr (value, ==, pairs[i][1]);
    }
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/scenario-text/tokens", test_tokens);
  g_test_add_func ("/scenario-text/round-trip", test_round_trip);
  return g_test_run ();
}
