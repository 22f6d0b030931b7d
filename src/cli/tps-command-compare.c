/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-chart-file.h"
#include "tps-comparison-charts.h"
#include "tps-comparison-rows.h"
#include "tps-comparison-verdict.h"
#include "tps-currency.h"
#include "tps-error.h"
#include "tps-explanation.h"
#include "tps-file.h"
#include "tps-text.h"

static const TpsOption options[] = {
  TPS_MODEL_OPTION,
  TPS_CARD_OPTION,
  { "same-quant", NULL, N_ ("Hold all builds to the best quantisation that they share") },
  { "baseline", "N", N_ ("The build that differences are taken from (default: 1, the first)") },
  { "tariff", "AMOUNT", N_ ("What a kilowatt-hour costs (default: 0.25)") },
  { "currency", "CODE", N_ ("Of the tariff (default: that of most of your prices, or USD)") },
  { "chart", "KIND=FILE",
    N_ ("Also save a chart, as PNG or SVG by the file’s name: depth, memory, users or throughput") },
  { NULL },
};

static gboolean
read_builds (TpsCall *call, TpsComparisonRequest *request, GError **error)
{
  const char *const *names = tps_call_get_all (call, "card");

  request->n_builds = names != NULL ? g_strv_length ((char **) names) : 0;
  if (names == NULL || request->n_builds > TPS_COMPARISON_MAX_BUILDS)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("Give --card once for each build, up to %d times"),
                     TPS_COMPARISON_MAX_BUILDS);
  for (guint i = 0; i < request->n_builds; i++)
    if (!tps_call_parse_build (call, names[i], &request->builds[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
read_tariff (TpsCall *call, TpsMoney *tariff, GError **error)
{
  const char *amount = tps_call_get (call, "tariff");
  const char *code = tps_call_get (call, "currency");
  const char *currency = code != NULL ? tps_currency_parse (code, error)
                                      : tps_price_book_get_currency (tps_call_get_prices (call));

  if (currency == NULL)
    return FALSE;
  if (amount == NULL && code != NULL)
    *tariff = tps_default_tariff (currency);
  return amount == NULL || tps_money_parse (amount, currency, tariff, error);
}

static gboolean
save_chart (const TpsComparison *comparison, const char *wish, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (wish, "=", 2);
  g_autofree char *shown = tps_text_excerpt (wish);
  gboolean is_svg = tps_file_has_extension (wish, "svg");

  for (guint which = 0; which < TPS_N_COMPARISON_CHARTS; which++)
    if (g_strv_length (parts) == 2 && tps_file_has_extension (wish, "svg;png")
        && g_ascii_strcasecmp (parts[0], tps_comparison_chart_id (which)) == 0)
      {
        g_autoptr (TpsChart) chart = tps_comparison_chart_new (comparison, which);

        if (tps_chart_is_empty (chart))
          return tps_fail (error, TPS_ERROR_FAILED,
                           _ ("The chart “%s” has nothing to show for these builds and settings"),
                           parts[0]);

        g_autoptr (GBytes) picture =
            tps_chart_to_picture (chart, is_svg ? TPS_PICTURE_SVG : TPS_PICTURE_PNG, error);

        return picture != NULL
               && tps_file_replace (parts[1], g_bytes_get_data (picture, NULL),
                                    g_bytes_get_size (picture), error);
      }
  return tps_fail (error, TPS_ERROR_USAGE,
                   _ ("chart must be like depth=speed.png or memory=memory.svg, not “%s”"), shown);
}

static void
print_first_remedy (const TpsResult *result, const TpsScenario *scenario)
{
  g_autoptr (GArray) remedies =
      tps_find_remedies (tps_model_get_spec (result->model), &result->build, scenario);

  if (remedies->len == 0)
    return;

  g_autofree char *title = tps_remedy_dup_title (&g_array_index (remedies, TpsRemedy, 0));
  g_autofree char *outcome = tps_remedy_dup_outcome (&g_array_index (remedies, TpsRemedy, 0));

  /* Translators: a build, an instruction such as "Store the cache as q8_0", and what that gives. */
  tps_note (_ ("To run it on %1$s: %2$s (%3$s)."), tps_build_get_name (&result->build), title,
            outcome);
}

static void
print_remarks (const TpsComparison *comparison)
{
  g_autofree char *headline = tps_comparison_dup_headline (comparison);
  g_autofree char *reasons = tps_comparison_dup_reasons (comparison);
  g_auto (GStrv) cautions = tps_comparison_dup_cautions (comparison);
  g_autofree char *assumptions = tps_comparison_dup_assumptions (comparison);

  tps_note ("\n%s", _ ("★ best   ☆ no sure winner   ≈ not surely different from the baseline"));
  tps_note ("%s", headline);
  if (*reasons != '\0')
    tps_note ("%s", reasons);
  for (guint i = 0; i < comparison->n_builds; i++)
    print_first_remedy (&comparison->results[i], &comparison->scenario);
  for (char **caution = cautions; *caution != NULL; caution++)
    tps_note ("%s", *caution);
  tps_note ("%s", assumptions);
}

static gboolean
run (TpsCall *call, GError **error)
{
  TpsModel *model = tps_call_get_model (call, error);
  TpsComparisonRequest request = {
    .model = model,
    .scenario = call->scenario,
    .same_quant = tps_call_has (call, "same-quant"),
  };
  gboolean for_people = call->format == TPS_SHEET_TABLE;
  guint baseline = 1;

  if (request.model == NULL || !read_builds (call, &request, error)
      || !read_tariff (call, &request.tariff, error)
      || !tps_call_get_count (call, "baseline", 1, request.n_builds, &baseline, error))
    return FALSE;
  request.baseline = baseline - 1;

  TpsComparison comparison = tps_compare (&request, tps_call_get_prices (call));
  g_autoptr (TpsSheet) sheet = for_people ? tps_comparison_to_table (&comparison)
                                          : tps_comparison_to_sheet (&comparison, call->format);

  for (const char *const *wish = tps_call_get_all (call, "chart"); wish != NULL && *wish != NULL;
       wish++)
    if (!save_chart (&comparison, *wish, error))
      return FALSE;
  if (!tps_call_print_sheet (call, sheet, error))
    return FALSE;
  if (for_people)
    print_remarks (&comparison);
  return TRUE;
}

const TpsCommand tps_command_compare = {
  .name = "compare",
  .summary = N_ ("Up to six builds side by side"),
  .examples =
      "compare --model qwen3-32b --card rtx3090 --card \"2x RTX 5060 Ti 16GB\" --same-quant\n"
      "compare --model \"llama 3.1 8b\" --card rtx4090 --card \"RX 7900 XTX\" --chart depth=speed.svg",
  .options = options,
  .takes_scenario = TRUE,
  .run = run,
};
