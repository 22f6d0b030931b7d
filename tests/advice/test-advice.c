/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-advice.h"
#include "tps-assembly.h"
#include "tps-match.h"
#include "tps-power.h"
#include "tps-setups.h"
#include "tps-test-answers.h"

#define ROW(rows, i) (&g_array_index ((rows), TpsAdviceRow, (i)))

/* Small enough to try everything. */
static const char *const few_models[] = { "qwen3.5-9b",   "qwen3.6-35b-a3b", "qwen3.6-27b",
                                          "gpt-oss-120b", "llama-3.3-70b",   NULL };
static const char *const few_cards[] = {
  "nvidia-geforce-rtx-3060-12gb",
  "nvidia-geforce-rtx-3090",
  "nvidia-geforce-rtx-5060-ti-16gb",
  "amd-radeon-rx-7900-xtx",
  "apple-m5-max-40-core-gpu-128gb",
  "apple-m6-12-core-gpu-24gb",
  "nvidia-tesla-p40",
  "nvidia-h100-sxm5-80gb",
  NULL,
};
static const char *const owners[] = { "3060 12GB @ 32GiB 51.2GB/s", "none @ 16GiB 96GB/s",
                                      "2x 3090 @ epyc-ddr4 128GiB" };

static TpsStock stock;

static TpsMoney
dollars (gint64 amount)
{
  return tps_money_of (amount * TPS_MONEY_SCALE, "USD");
}

static TpsWish
draw_wish (GRand *random)
{
  const GArray *tasks = tps_list_tasks ();
  TpsWish wish =
      tps_wish_for_task (&g_array_index (tasks, TpsTask, g_rand_int_range (random, 0, 4)));
  guint owner = g_rand_int_range (random, 0, 2 * G_N_ELEMENTS (owners));

  wish.limits.min_speed_tps = g_rand_int_range (random, 3, 50);
  wish.limits.budget = dollars (g_rand_int_range (random, 0, 6000));
  wish.scenario.users = g_rand_int_range (random, 0, 5) == 0 ? 4 : 1;
  wish.legacy = g_rand_boolean (random);
  wish.max_cards = 4;
  if (owner < G_N_ELEMENTS (owners))
    g_assert_true (tps_build_parse (tps_test_catalog (), owners[owner], &wish.owned, NULL));
  return wish;
}

/* Every setup on every computer, with nothing skipped. */
static GArray *
try_everything (const TpsSearchSpace *space, const TpsLimits *limits)
{
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (TpsChoice));

  for (guint i = 0; i < space->setups->len; i++)
    for (guint j = 0; j < space->computers->len; j++)
      {
        const TpsSetup *setup = &g_array_index (space->setups, TpsSetup, i);
        TpsCandidate candidate =
            tps_computer_to_candidate (&g_array_index (space->computers, TpsComputer, j));
        TpsAttempt attempt = {
          i, j, tps_result_of (setup->model, &candidate.build, &setup->scenario, NULL)
        };
        TpsChoice choice;

        tps_attempt_judge (&attempt, limits);
        if (tps_choice_settle (space, &attempt, limits, &choice))
          g_array_append_val (choices, choice);
      }
  return choices;
}

static gboolean
is_beaten (const TpsChoice *choice, GArray *others, gboolean or_equalled)
{
  for (guint i = 0; i < others->len; i++)
    {
      const TpsChoice *other = &g_array_index (others, TpsChoice, i);

      if (other->merit >= choice->merit && other->cost <= choice->cost
          && (or_equalled || other->merit > choice->merit || other->cost < choice->cost))
        return TRUE;
    }
  return FALSE;
}

static void
test_equals_exhaustive_search (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (12);
  guint n_kept = 0;

  for (guint round = 0; round < 10; round++)
    {
      TpsWish wish = draw_wish (random);

      wish.limits.budget = TPS_MONEY_UNKNOWN;

      g_autoptr (GArray) setups = tps_list_setups (&wish, stock.models);
      g_autoptr (GArray) computers = tps_list_computers (&wish, &stock);
      const TpsSearchSpace space = { &wish, stock.prices, setups, computers, TRUE };
      g_autoptr (GArray) all = try_everything (&space, &wish.limits);
      g_autoptr (GArray) frontier =
          tps_find_frontier (&space, &wish.limits, INFINITY, -INFINITY, NULL);

      for (guint i = 0; i < all->len; i++)
        g_assert_true (is_beaten (&g_array_index (all, TpsChoice, i), frontier, TRUE));
      for (guint i = 0; i < frontier->len; i++)
        {
          g_assert_true (is_beaten (&g_array_index (frontier, TpsChoice, i), all, TRUE));
          g_assert_false (is_beaten (&g_array_index (frontier, TpsChoice, i), all, FALSE));
        }
      n_kept += frontier->len;
    }
  g_assert_cmpuint (n_kept, >, 30);
}

typedef struct
{
  double best_merit;
  double best_cost;
  double best_tps;
} Outcome;

static Outcome
advise (const TpsWish *wish)
{
  g_autoptr (TpsAdvice) advice = tps_advise (wish, &stock, NULL);
  const TpsAdviceRow *best = tps_advice_get_best (advice);

  return best != NULL ? (Outcome){ best->choice.merit, best->choice.cost,
                                   best->choice.result.estimate.decode_tps }
                      : (Outcome){ -INFINITY, INFINITY };
}

/* With more room, an answer may give up what cannot be told, but only for money or speed. */
static void
assert_no_worse (Outcome after, Outcome before)
{
  g_assert_true (after.best_merit >= before.best_merit
                 || (after.best_merit >= before.best_merit - TPS_INDISTINCT_POINTS
                     && (after.best_cost < before.best_cost || after.best_tps > before.best_tps)));
}

static void
test_more_is_never_worse (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  guint n_better = 0;

  for (guint round = 0; round < 40; round++)
    {
      const TpsWish wish = draw_wish (random);
      TpsWish richer = wish, patient = wish, roomier = wish;
      Outcome before = advise (&wish), with_money;

      richer.limits.budget.units += dollars (g_rand_int_range (random, 1, 4000)).units;
      with_money = advise (&richer);
      g_assert_cmpfloat (with_money.best_merit, >=, before.best_merit);
      n_better += with_money.best_merit > before.best_merit;

      patient.limits.min_speed_tps /= 2;
      patient.limits.max_wait_s *= 2;
      assert_no_worse (advise (&patient), before);

      roomier.owned.host.ram_gib *= 2;
      assert_no_worse (advise (&roomier), before);
    }
  g_assert_cmpuint (n_better, >, 5);
}

static void
assert_is_sound (const TpsChoice *choice, const TpsWish *wish)
{
  const TpsBuild *build = &choice->result.build;
  const TpsEstimate *estimate = &choice->result.estimate;

  g_assert_cmpfloat (estimate->decode_low_tps, >=, wish->limits.min_speed_tps);
  g_assert_cmpfloat (choice->merit, >=, wish->least_quality / (choice->cost > 0 ? 1 : 2));
  g_assert_cmpfloat (estimate->first_token_s, <=, wish->limits.max_wait_s);
  g_assert_cmpint (choice->bill.total.amount.units, <=, wish->limits.budget.units);
  if (!build->cpu_only)
    g_assert_cmpfloat (estimate->usable_gib - estimate->needs_gib, >, TPS_SPARE_GIB / 2);
  for (guint i = 0; i < build->n_parts; i++)
    {
      g_assert_false (tps_card_is_server_module (build->parts[i].card));
      g_assert_true (wish->legacy
                     || tps_card_get_standing (tps_build_get_card (build, i))
                            == TPS_STANDING_CURRENT);
    }
  if (choice->deal == TPS_DEAL_NEW_COMPUTER && build->host.spec != NULL)
    {
      g_assert_cmpfloat (tps_build_card_count (build), <=, build->host.spec->gpu_slots);
      g_assert_false (build->n_parts > 0
                      && tps_build_supply_w (build) > build->host.spec->supply_w);
      g_assert_cmpfloat (build->host.ram_gib, >, estimate->host_gib);
      g_assert_cmpint (choice->bill.memory.amount.units, >, 0);
    }
}

static void
test_rows_are_sound (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  guint n_rows = 0;

  for (guint round = 0; round < 40; round++)
    {
      TpsWish wish = draw_wish (random);
      g_autoptr (TpsAdvice) advice = tps_advise (&wish, &stock, NULL);

      for (guint i = 0; i < advice->rows->len; i++, n_rows++)
        {
          const TpsChoice *choice = &ROW (advice->rows, i)->choice;
          TpsResult again =
              tps_result_of (choice->result.model, &choice->result.build, &choice->scenario, NULL);

          assert_is_sound (choice, &wish);
          g_assert_cmpfloat (again.estimate.decode_tps, ==, choice->result.estimate.decode_tps);
          g_assert_cmpfloat (again.estimate.needs_gib, ==, choice->result.estimate.needs_gib);
          tps_assert_close (tps_result_get_quality (&choice->result).mean, choice->merit, 1e-9);
        }
    }
  g_assert_cmpuint (n_rows, >, 50);
}

static void
test_is_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  TpsWish wish = tps_wish_for_task (tps_task_find ("chat", NULL));

  g_cancellable_cancel (cancellable);
  g_assert_null (tps_advise (&wish, &stock, cancellable));
}

static char *
spell_estimate (JsonObject *row)
{
  static const char *const options[][2] = {
    { "model", "model_id" },          { "card", "card_id" },    { "quant", "quant" },
    { "kv-type", "kv_type" },         { "runtime", "runtime" }, { "offload", "offload" },
    { "speculation", "speculation" }, { "images", "images" },   { "host", "host_id" },
    { "ram-gib", "ram_gib" },         { "ram-gbs", "ram_gbs" }, { "context", "context" },
    { "prompt", "prompt" },           { "users", "users" },
  };
  GString *line = g_string_new ("estimate");

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      JsonNode *value = json_object_get_member (row, options[i][1]);
      g_autofree char *text = json_to_string (value, FALSE);

      if (!JSON_NODE_HOLDS_NULL (value))
        g_string_append_printf (line, " --%s %s", options[i][0], text);
    }
  return g_string_free (line, FALSE);
}

static void
test_rows_are_what_estimate_says (void)
{
  static const char *const wishes[] = {
    "--task agents --budget 2500",
    "--task coding --have '3060 12GB' --ram-gib 64 --ram-gbs 51.2 --budget 500",
    "--model llama-3.3-70b --users 20 --context 8k",
  };

  for (guint i = 0; i < G_N_ELEMENTS (wishes); i++)
    {
      g_autoptr (JsonNode) answer = tps_test_cli_json ("advise %s --limit 5", wishes[i]);
      JsonArray *rows = json_node_get_array (answer);

      g_assert_cmpstr (tps_test_text (answer, "role"), ==, "best");
      for (guint j = 0; j < json_array_get_length (rows); j++)
        {
          JsonObject *row = json_array_get_object_element (rows, j);
          g_autofree char *line = spell_estimate (row);
          g_autoptr (JsonNode) estimate = tps_test_cli_json ("%s", line);

          g_assert_cmpfloat (tps_test_number (estimate, "decode_tps"), ==,
                             json_object_get_double_member (row, "decode_tps"));
          g_assert_cmpfloat (tps_test_number (estimate, "first_token_s"), ==,
                             json_object_get_double_member (row, "first_token_s"));
          g_assert_cmpstr (tps_test_text (estimate, "command"), ==,
                           json_object_get_string_member (row, "command"));
          tps_assert_close (json_object_get_double_member (row, "total_price"),
                            json_object_get_double_member (row, "cards_price")
                                + json_object_get_double_member (row, "host_price")
                                + json_object_get_double_member (row, "memory_price"),
                            1e-9);
        }
    }
}

static void
test_holds_what_is_given (void)
{
  g_autoptr (JsonNode) held = tps_test_cli_json (
      "advise --model qwen3-32b --quant Q6_K --kv-type f16 --offload none --context 4k --host am5-two-cards --condition new");
  g_autoptr (JsonNode) open = tps_test_cli_json ("advise --model gpt-oss-120b");

  g_assert_cmpstr (tps_test_text (held, "quant"), ==, "Q6_K");
  g_assert_cmpstr (tps_test_text (held, "kv_type"), ==, "f16");
  g_assert_cmpstr (tps_test_text (held, "host_id"), ==, "am5-two-cards");
  g_assert_cmpstr (tps_test_text (held, "condition"), ==, "new");
  g_assert_cmpfloat (tps_test_number (held, "context"), ==, 4096);
  /* One card with the experts in the computer's memory, and not a stack of cards. */
  g_assert_cmpfloat (tps_test_number (open, "card_count"), ==, 1);
}

static void
test_gives_up_no_speed_for_what_cannot_be_told (void)
{
  static const char *const wishes[] = { "--have rtx3090 --budget 0", "--have rtx4090 --budget 0",
                                        "--budget 12000" };

  for (guint i = 0; i < G_N_ELEMENTS (wishes); i++)
    {
      g_autoptr (JsonNode) answer = tps_test_cli_json ("advise --task coding %s", wishes[i]);
      JsonArray *rows = json_node_get_array (answer);

      g_assert_cmpuint (json_array_get_length (rows), >, 1);
      for (guint j = 1; j < json_array_get_length (rows); j++)
        {
          JsonObject *row = json_array_get_object_element (rows, j);

          g_assert_false (json_object_get_double_member (row, "total_price")
                              <= tps_test_number (answer, "total_price")
                          && json_object_get_double_member (row, "quality")
                                 > tps_test_number (answer, "quality") - 0.3
                          && json_object_get_double_member (row, "decode_tps")
                                 > 1.5 * tps_test_number (answer, "decode_tps"));
        }
    }
}

static void
test_an_old_price_does_not_win (void)
{
  g_autoptr (TpsRun) old = tps_test_cli ("price set 'RTX 5090' 200 USD --date 2022-03-01");
  g_autoptr (JsonNode) with_old = tps_test_cli_json ("advise --model qwen3-32b");
  g_autoptr (TpsRun) fresh = tps_test_cli ("price set 'RTX 5090' 200 USD");
  g_autoptr (JsonNode) with_fresh = tps_test_cli_json ("advise --model qwen3-32b");

  g_assert_cmpint (old->status + fresh->status, ==, 0);
  g_assert_cmpstr (tps_test_text (with_old, "price_kind"), ==, "market");
  g_assert_cmpstr (tps_test_text (with_fresh, "card_id"), ==, "nvidia-geforce-rtx-5090");
  g_assert_cmpfloat (tps_test_number (with_fresh, "cards_price"), ==, 200);
}

static void
test_says_what_is_in_the_way (void)
{
  g_autoptr (TpsRun) poor = tps_test_cli ("advise --budget 100 --format json");
  g_autoptr (JsonNode) least = tps_test_cli_json ("advise --budget 100 --near-misses");
  g_autoptr (JsonNode) just_enough =
      tps_test_cli_json ("advise --budget %.0f", ceil (tps_test_number (least, "total_price")));
  g_autoptr (TpsRun) blind = tps_test_cli ("advise --task vision --model llama-3.1-8b");
  g_autoptr (TpsRun) at_odds =
      tps_test_cli ("advise --model qwen3-8b --runtime mlx --vendor nvidia");
  g_autoptr (TpsRun) hasty = tps_test_cli ("advise --model llama-3.3-70b --min-speed 90000");

  g_assert_cmpint (poor->status, ==, 0);
  g_assert_cmpfloat (tps_test_number (just_enough, "total_price"), ==,
                     tps_test_number (least, "total_price"));
  g_assert_cmpstr (g_strstrip (poor->out), ==, "[]");
  tps_assert_contains (poor->err, "The cheapest that does costs $");
  tps_assert_contains (hasty->err, "whatever the budget");
  tps_assert_contains (blind->err, "not known to read images");
  tps_assert_contains (at_odds->err, "do not go together");
  tps_test_cli_fails (2, "does not fit", "advise --prompt 100k --context 8k");
  tps_test_cli_fails (2, "-5", "advise --budget -5");
  tps_test_cli_fails (2, "1e400", "advise --budget 1e400");
  tps_test_cli_fails (2, "nan", "advise --min-speed nan");
  tps_test_cli_fails (2, "max-wait", "advise --max-wait 0");
  tps_test_cli_fails (2, "coding", "advise --task cooking");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);

  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  g_autoptr (GPtrArray) cards = g_ptr_array_new ();
  g_autoptr (TpsPriceBook) prices = tps_price_book_new_from_catalog ();

  for (const char *const *id = few_models; *id != NULL; id++)
    g_ptr_array_add (models, tps_catalog_find_model (tps_test_catalog (), *id));
  for (const char *const *id = few_cards; *id != NULL; id++)
    g_ptr_array_add (cards, tps_catalog_find_card (tps_test_catalog (), *id));
  stock = (TpsStock){ models, cards, tps_catalog_get_hosts (tps_test_catalog ()), prices };

  g_test_add_func ("/advice/equals-exhaustive-search", test_equals_exhaustive_search);
  g_test_add_func ("/advice/more-is-never-worse", test_more_is_never_worse);
  g_test_add_func ("/advice/rows-are-sound", test_rows_are_sound);
  g_test_add_func ("/advice/is-cancelled", test_is_cancelled);
  g_test_add_func ("/advice/rows-are-what-estimate-says", test_rows_are_what_estimate_says);
  g_test_add_func ("/advice/holds-what-is-given", test_holds_what_is_given);
  g_test_add_func ("/advice/gives-up-no-speed-for-what-cannot-be-told",
                   test_gives_up_no_speed_for_what_cannot_be_told);
  g_test_add_func ("/advice/an-old-price-does-not-win", test_an_old_price_does_not_win);
  g_test_add_func ("/advice/says-what-is-in-the-way", test_says_what_is_in_the_way);
  return g_test_run ();
}
