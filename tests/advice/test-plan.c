/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-match.h"
#include "tps-plan-words.h"
#include "tps-power.h"
#include "tps-test.h"

#define ROW(rows, i) (&g_array_index ((rows), TpsPlanRow, (i)))

static TpsMoney
money (gint64 amount, const char *currency)
{
  return tps_money_of (amount * TPS_MONEY_SCALE, currency);
}

static TpsPlan *
plan_for (const char *model, const TpsScenario *scenario, const TpsPriceBook *prices,
          TpsPlanTarget target)
{
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());

  return tps_plan_new (cards, tps_match_model (tps_test_catalog (), model, NULL, NULL), scenario,
                       prices, &target, NULL);
}

static const TpsPlanRow *
find_row (GArray *rows, const char *card_id)
{
  for (guint i = 0; i < rows->len; i++)
    if (g_str_equal (tps_card_get_id (tps_result_get_card (&ROW (rows, i)->result)), card_id))
      return ROW (rows, i);
  return NULL;
}

/* The least count that meets the target, by trying each with the estimator; 0 if none does. */
static guint
least_count (TpsCard *card, TpsModel *model, const TpsScenario *scenario,
             const TpsPlanTarget *target)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);

  for (guint count = 1; count <= target->max_cards; count++)
    {
      TpsBuild build = tps_build_of_card (card, count);
      TpsResult result = tps_result_of (model, &build, scenario, NULL);
      gboolean assembles = count == 1 || g_strcmp0 (spec->form, "pcie") == 0
                           || (tps_card_is_server_module (spec) && (count & (count - 1)) == 0);

      if (assembles && result.estimate.decode_tps >= target->min_speed_tps
          && result.price.comparable <= tps_money_to_double (target->budget)
          && tps_build_power_w (&build) <= target->max_power_w)
        return count;
    }
  return 0;
}

static void
test_agrees_with_trying_everything (void)
{
  const char *const models[] = { "llama-3.1-8b", "qwen3-32b", "llama-3.3-70b", "gpt-oss-120b" };
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  guint n_matches = 0;

  for (guint round = 0; round < 12; round++)
    {
      TpsScenario scenario = tps_scenario_default ();
      TpsPlanTarget target = {
        .min_speed_tps = g_rand_int_range (random, 5, 40),
        .budget = money (g_rand_int_range (random, 1000, 40000), "USD"),
        .max_power_w = g_rand_int_range (random, 300, 3000),
        .max_cards = g_rand_int_range (random, 1, 9),
        .launch_prices = TRUE,
      };

      scenario.users = g_rand_int_range (random, 1, 5);
      scenario.runtime =
          round % 3 == 0 ? tps_runtime_find ("server") : tps_runtime_find ("llama.cpp");

      TpsModel *model = tps_match_model (tps_test_catalog (), models[round % 4], NULL, NULL);
      g_autoptr (TpsPlan) plan = plan_for (models[round % 4], &scenario, NULL, target);
      guint n_listed = 0;

      for (guint i = 0; i < cards->len; i++)
        {
          const TpsPlanRow *row = find_row (plan->matches, tps_card_get_id (cards->pdata[i]));
          gboolean listed = tps_card_get_standing (cards->pdata[i]) != TPS_STANDING_HIDDEN;

          n_listed += listed;
          g_assert_cmpuint (row != NULL ? tps_build_card_count (&row->result.build) : 0, ==,
                            listed ? least_count (cards->pdata[i], model, &scenario, &target) : 0);
        }
      for (guint i = 1; i < plan->matches->len; i++)
        g_assert_cmpint (ROW (plan->matches, i - 1)->result.price.amount.units, <=,
                         ROW (plan->matches, i)->result.price.amount.units);
      for (guint i = 0; i < plan->near_misses->len; i++)
        {
          g_autofree char *why = tps_plan_dup_why (plan, ROW (plan->near_misses, i));

          g_assert_nonnull (why);
          g_assert_null (strstr (why, "null"));
        }
      g_assert_cmpuint (plan->n_priced + plan->n_unpriced, ==, n_listed);
      n_matches += plan->matches->len;
    }
  g_assert_cmpuint (n_matches, >, 100);
}

static void
test_quotes_and_near_misses (void)
{
  const TpsOffer quotes[] = {
    { 1, "nvidia-geforce-rtx-3090", "", money (750, "EUR"), "Second Life" },
    { 2, "nvidia-geforce-rtx-5060-ti-16gb", "", money (450, "EUR") },
    { 3, "nvidia-geforce-rtx-5090", "", money (1100, "EUR") },
    { 4, "nvidia-geforce-rtx-4090", "", money (1, "GBP") },
  };
  g_autoptr (TpsPriceBook) prices = tps_price_book_new (quotes, G_N_ELEMENTS (quotes), NULL, 0);
  TpsScenario scenario = tps_scenario_default ();

  scenario.quant = tps_quant_find ("Q4_K_M");
  scenario.context_tokens = 65536;
  scenario.reserve_gib = 1;

  g_autoptr (TpsPlan) plan =
      plan_for ("qwen3-30b-a3b-instruct-2507", &scenario, prices,
                (TpsPlanTarget){ 20, money (1000, "EUR"), .quoted_only = TRUE });
  g_autofree char *short_of_memory = tps_plan_dup_why (plan, ROW (plan->near_misses, 0));
  g_autofree char *too_dear = tps_plan_dup_why (plan, ROW (plan->near_misses, 1));

  g_assert_cmpuint (plan->matches->len, ==, 1);
  g_assert_true (tps_money_equal (ROW (plan->matches, 0)->result.price.amount, money (900, "EUR")));
  g_assert_cmpuint (plan->near_misses->len, ==, 2);
  g_assert_cmpstr (ROW (plan->near_misses, 0)->supplier, ==, "Second Life");
  tps_assert_contains (short_of_memory, "short of memory · To fit: Store the cache as q8_0");
  g_assert_cmpstr (too_dear, ==, "€100 over the budget");
  g_assert_cmpuint (plan->n_priced, ==, 3);
  g_assert_cmpuint (plan->n_without_rate, ==, 1);
}

static void
test_low_end_and_smaller_quant (void)
{
  const TpsOffer quote = { 1, "nvidia-geforce-rtx-3090", "", money (750, "USD") };
  g_autoptr (TpsPriceBook) prices = tps_price_book_new (&quote, 1, NULL, 0);
  TpsScenario scenario = tps_scenario_default ();
  TpsEstimate alone = tps_test_estimate ("llama-3.1-8b", "rtx3090", NULL).estimate;
  const double targets[] = { alone.decode_low_tps, alone.decode_tps, alone.decode_tps * 1.3 };

  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      g_autoptr (TpsPlan) plan = plan_for ("llama-3.1-8b", &scenario, prices,
                                           (TpsPlanTarget){ targets[i], .quoted_only = TRUE });

      g_assert_cmpuint (plan->matches->len, ==, i < 2);
      if (i < 2)
        g_assert_cmpint (tps_plan_low_end_misses (plan, ROW (plan->matches, 0)), ==, i == 1);
      else
        {
          g_autofree char *why = tps_plan_dup_why (plan, ROW (plan->near_misses, 0));

          tps_assert_contains (why, "Too slow at Q8_0, but gives");
          g_assert_cmpfloat (ROW (plan->near_misses, 0)->faster_tps, >=, targets[i]);
        }
    }
}

static void
test_unknown_power_passes_no_limit (void)
{
  const TpsOffer quote = { 1, "nvidia-gh200-96gb", "", money (30000, "USD") };
  g_autoptr (TpsPriceBook) prices = tps_price_book_new (&quote, 1, NULL, 0);
  TpsScenario scenario = tps_scenario_default ();
  g_autoptr (TpsPlan) plan = plan_for ("llama-3.1-8b", &scenario, prices,
                                       (TpsPlanTarget){ .max_power_w = 5000, .quoted_only = TRUE });
  g_autofree char *why = tps_plan_dup_why (plan, ROW (plan->near_misses, 0));

  g_assert_cmpuint (plan->matches->len, ==, 0);
  g_assert_cmpstr (why, ==, "Its power is not on record");
}

static void
test_command (void)
{
  const char *call = "plan --model qwen3-32b --context 32k --min-speed 25 --budget 4000";
  g_autoptr (JsonNode) least = tps_test_cli_json ("%s", call);
  g_autoptr (JsonNode) all = tps_test_cli_json ("%s --all-counts", call);
  g_autoptr (JsonNode) missing = tps_test_cli_json ("%s --near-misses --limit 1", call);
  g_autoptr (JsonNode) at_launch = tps_test_cli_json ("%s --launch-prices", call);
  g_autoptr (JsonNode) in_euros = tps_test_cli_json ("%s --currency EUR", call);
  g_autoptr (TpsRun) table = tps_test_cli ("%s", call);
  g_autoptr (TpsRun) wrong = tps_test_cli ("%s --budget plenty", call);
  JsonArray *rows = json_node_get_array (least);

  g_assert_cmpuint (json_array_get_length (rows), >, 5);
  for (guint i = 0; i < json_array_get_length (rows); i++)
    {
      JsonObject *row = json_array_get_object_element (rows, i);

      g_assert_cmpfloat (json_object_get_double_member (row, "decode_tps"), >=, 25);
      g_assert_cmpfloat (json_object_get_double_member (row, "price"), <=, 4000);
      g_assert_cmpstr (json_object_get_string_member (row, "currency"), ==, "USD");
      g_assert_cmpstr (json_object_get_string_member (row, "price_kind"), ==, "market");
      g_assert_true (json_object_get_null_member (row, "misses"));
    }
  g_assert_cmpuint (json_array_get_length (json_node_get_array (at_launch)), >,
                    json_array_get_length (rows));
  g_assert_cmpuint (json_array_get_length (json_node_get_array (all)), >=,
                    json_array_get_length (rows));
  g_assert_false (json_object_get_null_member (
      json_array_get_object_element (json_node_get_array (missing), 1), "misses"));
  g_assert_cmpuint (json_array_get_length (json_node_get_array (in_euros)), >, 0);
  tps_assert_contains (table->out, " used");
  tps_assert_contains (table->err, "left out because they have no current price");
  g_assert_cmpint (wrong->status, ==, 2);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/plan/agrees-with-trying-everything", test_agrees_with_trying_everything);
  g_test_add_func ("/plan/quotes-and-near-misses", test_quotes_and_near_misses);
  g_test_add_func ("/plan/low-end-and-smaller-quant", test_low_end_and_smaller_quant);
  g_test_add_func ("/plan/unknown-power-passes-no-limit", test_unknown_power_passes_no_limit);
  g_test_add_func ("/plan/command", test_command);
  return g_test_run ();
}
