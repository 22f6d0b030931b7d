/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Buy, rent or call an API, against a market made up here, and the command against the real one. */

#include "tps-cost-words.h"
#include "tps-test-answers.h"

#define MODEL "llama-3.3-70b"
#define BUILD "2x RTX PRO 6000 Blackwell Max-Q"

static TpsMoney
dollars (double amount)
{
  return tps_money_of (llround (amount * TPS_MONEY_SCALE), "USD");
}

static TpsOffer
rental (const char *card, const char *provider, TpsTerms terms, double price, guint least)
{
  TpsBuild build = tps_test_estimate (MODEL, card, NULL).build;

  return (TpsOffer){ .thing = TPS_THING_RENTAL,
                     .thing_id = build.parts[0].card->id,
                     .supplier = provider,
                     .terms = terms,
                     .amount = dollars (price),
                     .quantity = least,
                     .date = "2026-11-28",
                     .source = provider };
}

static TpsOffer
api (double input, double output)
{
  return (TpsOffer){ .thing = TPS_THING_HOSTED_MODEL,
                     .thing_id = MODEL,
                     .supplier = "Host",
                     .amount = dollars (input),
                     .output_amount = dollars (output),
                     .date = "2026-12-11",
                     .source = "Host" };
}

/* The example of docs/costs.md. */
static TpsCostRequest
example (void)
{
  TpsResult result = tps_test_estimate (MODEL, BUILD, NULL);
  TpsScenario scenario = tps_scenario_default ();
  TpsCostRequest request = tps_cost_request_new (result.model, &scenario, &result.build);

  request.tokens_a_day = 50e6;
  request.busy_hours = 16;
  request.price = 24000;
  request.tariff = 0.2;
  request.power = (TpsWallPower){ 700, 100 };
  return request;
}

static TpsCost *
work_out (const TpsCostRequest *request, const TpsOffer *offers, guint n_offers)
{
  g_autoptr (TpsMarket) market = tps_market_new (offers, n_offers, NULL, 0);
  g_autoptr (TpsPriceBook) empty = tps_price_book_new (NULL, 0, NULL, 0);
  g_autoptr (TpsPriceBook) prices = tps_price_book_derive (empty, market, NULL, NULL);
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());

  return tps_cost_new (request, cards, tps_catalog_get_hosts (tps_test_catalog ()), prices, NULL);
}

static void
test_worked_example (void)
{
  const TpsOffer offers[] = { api (0.59, 0.79),
                              rental ("H200 SXM", "Cloud", TPS_TERMS_ON_DEMAND, 2.5, 1) };
  TpsCostRequest request = example ();
  g_autoptr (TpsCost) cost = work_out (&request, offers, G_N_ELEMENTS (offers));
  g_autofree char *headline = tps_cost_dup_headline (cost);
  g_autofree char *verdict = tps_cost_dup_verdict (cost);
  const TpsWay *ways = tps_cost_way_at (cost, 0);

  g_assert_cmpuint (cost->ways->len, ==, 3);
  g_assert_true (ways[0].kind == TPS_WAY_BUY && ways[1].kind == TPS_WAY_API);
  g_assert_cmpfloat (ways[0].n_builds, ==, 1);
  g_assert_cmpfloat_with_epsilon (ways[0].running, 73.00, 0.005);
  g_assert_cmpfloat_with_epsilon (ways[0].monthly_cost, 739.67, 0.005);
  g_assert_cmpfloat_with_epsilon (ways[1].monthly_cost, 973.33, 0.005);
  g_assert_cmpfloat_with_epsilon (ways[2].monthly_cost, 1216.67, 0.005);
  g_assert_cmpfloat_with_epsilon (ways[0].break_even_months, 26.7, 0.05);
  g_assert_cmpfloat_with_epsilon (cost->break_even_tokens_a_day, 38.0e6, 0.05e6);
  g_assert_cmpstr (headline, ==, "Buying is cheapest: $740 a month");
  tps_assert_contains (verdict, "in month 27");
}

static void
test_cheap_api_is_said_plainly (void)
{
  const TpsOffer offer = api (0.02, 0.04);
  TpsCostRequest request = example ();
  g_autoptr (TpsCost) cost = work_out (&request, &offer, 1);
  g_autofree char *headline = tps_cost_dup_headline (cost);
  g_autofree char *verdict = tps_cost_dup_verdict (cost);

  g_assert_cmpstr (headline, ==, "An API is cheapest: $38 a month");
  g_assert_true (isnan (tps_cost_find_way (cost, TPS_WAY_BUY)->break_even_months));
  g_assert_true (isnan (cost->break_even_tokens_a_day));
  tps_assert_contains (verdict, "never pays for itself");
}

static void
test_rentals (void)
{
  const TpsOffer offers[] = {
    rental ("H200 SXM", "Big", TPS_TERMS_ON_DEMAND, 2, 8),
    rental ("H200 SXM", "Big", TPS_TERMS_SPOT, 0.1, 0),
    rental ("RTX 3090", "Salad", TPS_TERMS_MARKETPLACE, 0.01, 0),
    rental ("RTX 3060 12GB", "Small", TPS_TERMS_MARKETPLACE, 0.001, 0),
  };
  TpsCostRequest request = example ();
  g_autoptr (TpsCost) cost = NULL;
  g_autofree char *verdict = NULL;

  /* Neither one RTX 3090 nor eight RTX 3060 hold it at 8 bits. */
  request.scenario.runtime = tps_runtime_find ("vllm");
  request.scenario.quant = tps_quant_find ("FP8");
  request.scenario.context_tokens = 65536;
  request.tokens_a_day = 1e6;
  cost = work_out (&request, offers, G_N_ELEMENTS (offers));
  verdict = tps_cost_dup_verdict (cost);
  g_assert_cmpuint (cost->ways->len, ==, 3);
  g_assert_cmpint (tps_cost_way_at (cost, 0)->offer.terms, ==, TPS_TERMS_SPOT);
  g_assert_cmpfloat (tps_cost_way_at (cost, 0)->n_cards_billed, ==, 8);
  tps_assert_close (tps_cost_way_at (cost, 2)->monthly_cost, 8 * 2 * 16 * 365.0 / 12, 1e-9);
  tps_assert_contains (verdict, "may be taken away");
  tps_assert_contains (verdict, "you can count on, it pays for itself in month 4");
}

static TpsCapacity
capacity_at (double batch, double input_share)
{
  TpsCostRequest request = example ();
  g_autoptr (TpsCost) cost = NULL;

  request.batch = batch;
  request.input_share = input_share;
  request.holds_runtime = TRUE;
  request.scenario.quant = tps_quant_find ("Q4_K_M");
  cost = work_out (&request, NULL, 0);
  return tps_cost_way_at (cost, 0)->capacity;
}

static void
test_capacity (void)
{
  TpsEstimate alone = tps_test_estimate (MODEL, BUILD, "quant", "Q4_K_M", NULL).estimate;
  TpsCapacity batched = capacity_at (NAN, 0.75);

  tps_assert_close (capacity_at (1, 0).tokens_per_s, alone.decode_tps, 1e-9);
  tps_assert_close (capacity_at (NAN, 1).tokens_per_s, alone.prefill_tps, 1e-9);
  tps_assert_close (capacity_at (1, 0.75).tokens_per_s,
                    1 / (0.75 / alone.prefill_tps + 0.25 / alone.decode_tps), 1e-9);
  g_assert_cmpfloat (batched.tokens_per_s, >, 2 * capacity_at (1, 0.75).tokens_per_s);
  g_assert_cmpfloat (batched.reply_tps, >=, TPS_READING_SPEED_TPS);
}

static void
test_more_never_costs_less (void)
{
  const TpsOffer offers[] = { api (0.59, 0.79),
                              rental ("L40S", "Cloud", TPS_TERMS_ON_DEMAND, 1, 0) };
  TpsCostRequest request = example ();
  double last[3] = { 0 };

  for (guint step = 0; step < 20; step++)
    {
      g_autoptr (TpsCost) cost = NULL;

      request.tokens_a_day = 1e5 * pow (1.8, step);
      cost = work_out (&request, offers, G_N_ELEMENTS (offers));
      for (TpsWayKind kind = TPS_WAY_BUY; kind <= TPS_WAY_API; kind++)
        {
          const TpsWay *way = tps_cost_find_way (cost, kind);

          g_assert_cmpfloat (way->monthly_cost, >=, last[kind]);
          g_assert_true (kind == TPS_WAY_API
                         || way->n_builds * tps_cost_get_tokens_a_build (cost, way)
                                >= request.tokens_a_day);
          last[kind] = way->monthly_cost;
        }
    }
}

#define COST "cost --model " MODEL " --card '" BUILD "' "

static void
test_command (void)
{
  g_autoptr (JsonNode) answer = tps_test_cli_json (COST "--tokens-a-day 50M --currency EUR");
  JsonArray *rows = json_node_get_array (answer);
  g_autoptr (GString) ways = g_string_new (NULL);
  double last = 0;

  for (guint i = 0; i < json_array_get_length (rows); i++)
    {
      JsonNode *row = json_array_get_element (rows, i);
      double monthly = tps_test_number (row, "monthly_cost");

      g_string_append (ways, tps_test_text (row, "way"));
      g_assert_cmpfloat (monthly, >=, last);
      g_assert_cmpstr (tps_test_text (row, "currency"), ==, "EUR");
      g_assert_nonnull (tps_test_text (row, "price_date"));
      tps_assert_close (tps_test_number (row, "cost_per_million_tokens"),
                        monthly / (50 * 365.0 / 12), 1e-4);
      last = monthly;
    }
  g_assert_true (strstr (ways->str, "buy") && strstr (ways->str, "rent")
                 && strstr (ways->str, "api"));
  tps_test_cli_fails (2, "--tokens-a-day", COST);
  tps_test_cli_fails (2, "50X", COST "--tokens-a-day 50X");
  tps_test_cli_fails (2, "nan", COST "--tokens-a-day nan");
  tps_test_cli_fails (2, "input-share", COST "--tokens-a-day 5k --input-share 80");
}

static void
test_build_that_does_not_run (void)
{
  g_autoptr (TpsRun) run =
      tps_test_cli ("cost --model " MODEL " --card 'RTX 3060 12GB' --tokens-a-day 1M");

  tps_assert_contains (run->out, "An API is cheapest");
  tps_assert_contains (run->out, "This build does not run the model");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/cost/worked-example", test_worked_example);
  g_test_add_func ("/cost/cheap-api-is-said-plainly", test_cheap_api_is_said_plainly);
  g_test_add_func ("/cost/rentals", test_rentals);
  g_test_add_func ("/cost/capacity", test_capacity);
  g_test_add_func ("/cost/more-never-costs-less", test_more_never_costs_less);
  g_test_add_func ("/cost/command", test_command);
  g_test_add_func ("/cost/build-that-does-not-run", test_build_that_does_not_run);
  return g_test_run ();
}
