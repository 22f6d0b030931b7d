/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-plan-words.h"
#include "tps-price-options.h"

#define MAX_SPEED_TPS 100000
#define MAX_POWER_W 1000000
#define MAX_LIMIT 100000
#define ROWS_FOR_PEOPLE 20

static const TpsOption options[] = {
  TPS_MODEL_OPTION,
  { "min-speed", "TOKENS/S", N_ ("The speed that each user must get") },
  { "budget", "AMOUNT", N_ ("The most that the cards may cost") },
  TPS_CURRENCY_OPTION,
  { "max-power", "WATTS", N_ ("The most that the cards may draw together") },
  { "max-cards", "N", N_ ("The most cards in one build (default: 8)") },
  { "quoted-only", NULL, N_ ("Use only your own prices, not the market’s") },
  { "launch-prices", NULL, N_ ("Also consider cards that have only a launch price") },
  { "skip-legacy", NULL, N_ ("Leave out cards that drivers are leaving behind") },
  { "all-counts", NULL, N_ ("Also show builds with more of a card than is needed") },
  { "near-misses", NULL, N_ ("Add the near misses to CSV and JSON, as the table has them") },
  { "limit", "N", N_ ("Show at most this many builds (default: 20 in a table, else all)") },
  { NULL },
};

static gboolean
read_target (TpsCall *call, TpsPlanTarget *target, GError **error)
{
  *target = (TpsPlanTarget){
    .quoted_only = tps_call_has (call, "quoted-only"),
    .launch_prices = tps_call_has (call, "launch-prices"),
    .skip_legacy = tps_call_has (call, "skip-legacy"),
    .all_counts = tps_call_has (call, "all-counts"),
  };
  return tps_call_get_budget (call, &target->currency, &target->budget, error)
         && tps_call_get_number (call, "min-speed", 0, MAX_SPEED_TPS, &target->min_speed_tps, error)
         && tps_call_get_number (call, "max-power", 1, MAX_POWER_W, &target->max_power_w, error)
         && tps_call_get_count (call, "max-cards", 1, TPS_BUILD_MAX_CARDS, &target->max_cards,
                                error);
}

static void
print_remarks (const TpsPlan *plan, guint n_matches)
{
  g_auto (GStrv) remarks = tps_plan_dup_remarks (plan);
  guint n_more = n_matches - plan->matches->len;

  if (n_matches == 0)
    tps_note ("%s", _ ("No priced build meets the target."));
  if (n_more > 0)
    tps_note (ngettext ("%u dearer build meets it too; --limit shows more.",
                        "%u dearer builds meet it too; --limit shows more.", n_more),
              n_more);
  for (char **remark = remarks; *remark != NULL; remark++)
    tps_note ("%s", *remark);
}

static gboolean
run (TpsCall *call, GError **error)
{
  TpsModel *model = tps_call_get_model (call, error);
  gboolean for_people = call->format == TPS_SHEET_TABLE;
  guint limit = for_people ? ROWS_FOR_PEOPLE : G_MAXUINT;
  TpsPlanTarget target;

  if (model == NULL || !read_target (call, &target, error)
      || !tps_call_get_count (call, "limit", 1, MAX_LIMIT, &limit, error))
    return FALSE;

  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_call_get_catalog (call));
  g_autoptr (TpsPlan) plan =
      tps_plan_new (cards, model, &call->scenario, tps_call_get_prices (call), &target, NULL);
  guint n_matches = plan->matches->len;

  g_array_set_size (plan->matches, MIN (n_matches, limit));

  g_autoptr (TpsSheet) sheet =
      tps_plan_to_sheet (plan, for_people || tps_call_has (call, "near-misses"), call->format);

  if (!tps_call_print_sheet (call, sheet, error))
    return FALSE;
  print_remarks (plan, n_matches);
  return TRUE;
}

const TpsCommand tps_command_plan = {
  .name = "plan",
  .summary = N_ ("The builds that meet a target, cheapest first"),
  .examples =
      "plan --model qwen3-32b --context 32k --min-speed 25 --budget 2500\n"
      "plan --model llama-3.3-70b --users 20 --runtime server --min-speed 15 --currency EUR --quoted-only",
  .options = options,
  .takes_scenario = TRUE,
  .run = run,
};
