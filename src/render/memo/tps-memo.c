/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-memo.h"

#include "tps-accuracy.h"
#include "tps-config.h"
#include "tps-database.h"
#include "tps-explanation.h"
#include "tps-labels.h"
#include "tps-pdf-writer.h"
#include "tps-power.h"
#include "tps-prices.h"
#include "tps-scenario-text.h"
#include "tps-scenario-words.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define PAGES_AIMED_AT 2

typedef struct
{
  double font_size_pt;
  guint most_bars;
} Density;

/* The roomiest that stays within the pages aimed at is taken; failing all, the first. */
static const Density densities[] = { { 9, 10 }, { 8.5, 6 }, { 8, 4 }, { 7.5, 3 } };

typedef struct
{
  const TpsMemo *memo;
  TpsPdfWriter *pdf;
  GPtrArray *requirements; /* markup, one for each model and scenario */
} Draft;

/* Markup of a line, and of a lesser one below it unless that is NULL. */
static char *
two_lines (const char *first, gboolean bold, const char *second)
{
  g_autofree char *flat = g_strdelimit (g_strdup (second != NULL ? second : ""), "\r\n\t", ' ');

  return g_markup_printf_escaped (
      "<span weight='%s'>%s</span>%s<span size='88%%' foreground='#5e5c64'>%s</span>",
      bold ? "bold" : "normal", first != NULL ? first : TPS_UNKNOWN_MARK, *flat != '\0' ? "\n" : "",
      flat);
}

/* Takes the text, if there is any. */
static void
append_part (GString *parts, char *text)
{
  if (text != NULL && *text != '\0')
    g_string_append_printf (parts, "%s%s", parts->len > 0 ? " · " : "", text);
  g_free (text);
}

static void
add_plain (const Draft *draft, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  tps_pdf_writer_add_text (draft->pdf, markup);
}

static gboolean
runs (const TpsMemoOption *option)
{
  return option->result != NULL && tps_estimate_runs (&option->result->estimate);
}

static gboolean
meets_target (const TpsMemo *memo, const TpsMemoOption *option)
{
  return runs (option) && !(option->result->estimate.decode_tps < memo->min_speed_tps);
}

/* Its place in the list of requirements, which it joins if it is new. */
static guint
requirement_of (const Draft *draft, const TpsMemoOption *option)
{
  g_autofree char *settings = tps_scenario_describe (
      option->result != NULL ? option->result->model : NULL, &option->scenario);
  g_autofree char *markup =
      g_markup_printf_escaped ("<b>%s</b> · %s", option->model_name, settings);
  guint index = draft->requirements->len;

  if (!g_ptr_array_find_with_equal_func (draft->requirements, markup, g_str_equal, &index))
    g_ptr_array_add (draft->requirements, g_steal_pointer (&markup));
  return index;
}

static void
add_title (const Draft *draft)
{
  g_autofree char *date = tps_format_date (tps_today ());
  g_autofree char *markup = g_markup_printf_escaped (
      "<span size='200%%' weight='bold'>%s</span>\n<span foreground='#5e5c64'>%s · %s</span>",
      draft->memo->title, _ ("Hardware for running a language model"), date);

  tps_pdf_writer_add_text (draft->pdf, markup);
}

static void
add_requirements (const Draft *draft)
{
  const TpsMemo *memo = draft->memo;

  for (guint i = 0; i < memo->n_options; i++)
    requirement_of (draft, &memo->options[i]);
  tps_pdf_writer_add_heading (draft->pdf, _ ("Requirement"));
  for (guint i = 0; i < draft->requirements->len; i++)
    {
      g_autofree char *numbered =
          g_strdup_printf ("[%u] %s", i + 1, (char *) draft->requirements->pdata[i]);

      tps_pdf_writer_add_text (
          draft->pdf, draft->requirements->len > 1 ? numbered : draft->requirements->pdata[i]);
    }
  if (memo->min_speed_tps > 0)
    {
      g_autofree char *speed = tps_format_speed_with_unit (memo->min_speed_tps);
      g_autofree char *sentence = g_strdup_printf (_ ("Each user must get at least %s."), speed);

      add_plain (draft, sentence);
    }
}

static char *
describe_build (const Draft *draft, const TpsMemoOption *option)
{
  g_autoptr (GString) details = g_string_new (NULL);

  if (draft->requirements->len > 1)
    append_part (details, g_strdup_printf ("[%u]", requirement_of (draft, option) + 1));
  if (option->result != NULL)
    {
      const TpsBuild *build = &option->result->build;

      append_part (details, tps_format_gib (tps_build_memory_gib (build)));
      append_part (details, tps_format_watts (tps_build_power_w (build)));
      if (tps_build_is_whole_computer (build))
        append_part (details, g_strdup (_ ("Whole computer")));
    }
  append_part (details, g_strdup (option->note));
  return two_lines (option->name, TRUE, details->str);
}

static char *
describe_speed (const TpsMemo *memo, const TpsMemoOption *option)
{
  if (option->result == NULL)
    return two_lines (NULL, FALSE, _ ("Not in the catalogue"));

  const TpsEstimate *estimate = &option->result->estimate;
  g_autofree char *speed = tps_format_speed (estimate->decode_tps);
  g_autofree char *range =
      tps_format_speed_range (estimate->decode_low_tps, estimate->decode_high_tps);

  if (!runs (option))
    return two_lines (tps_fit_label (estimate->fit), FALSE, estimate->quant_name);

  g_autofree char *first = g_strdup_printf ("%s (%s) · %s", speed, range, estimate->quant_name);
  g_autoptr (GString) details = g_string_new (tps_confidence_phrase (estimate->confidence));

  if (estimate->fit == TPS_FIT_OFFLOADED)
    append_part (details, g_strdup (tps_fit_label (estimate->fit)));
  if (!meets_target (memo, option))
    append_part (details, g_strdup (_ ("Misses the target")));
  else if (estimate->decode_low_tps < memo->min_speed_tps)
    append_part (details, g_strdup (_ ("Low end misses")));
  return two_lines (first, FALSE, details->str);
}

static void
add_option (const Draft *draft, guint index)
{
  const TpsMemoOption *option = &draft->memo->options[index];
  const TpsPrice *price = &option->unit_price;
  g_autofree char *unit = tps_money_format (price->amount);
  g_autofree char *total = tps_money_format (tps_money_times (price->amount, option->quantity));
  const char *kind = unit == NULL                      ? _ ("No price")
                     : price->kind != TPS_PRICE_QUOTED ? tps_price_kind_label (price->kind)
                     : price->converted                ? _ ("Converted")
                                                       : NULL;
  g_auto (GStrv) cells = g_new0 (char *, 8);

  cells[0] = tps_format_count (index + 1);
  cells[1] = describe_build (draft, option);
  cells[2] = two_lines (option->supplier, FALSE, NULL);
  cells[3] = describe_speed (draft->memo, option);
  cells[4] = tps_format_count (option->quantity);
  cells[5] = two_lines (unit, FALSE, kind);
  cells[6] = two_lines (total, TRUE, NULL);
  tps_pdf_writer_add_row (draft->pdf, (const char *const *) cells);
}

static void
add_options (const Draft *draft)
{
  const TpsMemo *memo = draft->memo;
  const TpsPdfColumn columns[] = {
    { 0.04, PANGO_ALIGN_LEFT, "" },
    { 0.28, PANGO_ALIGN_LEFT, _ ("Build") },
    { 0.15, PANGO_ALIGN_LEFT, _ ("Supplier") },
    { 0.21, PANGO_ALIGN_LEFT, _ ("Tokens/s a User") },
    /* Translators: short for quantity; a narrow column's heading. */
    { 0.06, PANGO_ALIGN_RIGHT, _ ("Qty") },
    { 0.125, PANGO_ALIGN_RIGHT, _ ("Unit Price") },
    { 0.135, PANGO_ALIGN_RIGHT, _ ("Total") },
  };
  const char *sum_label = memo->n_options > 1 ? _ ("If every line is bought") : _ ("Total");
  guint n_unpriced = 0;

  tps_pdf_writer_add_heading (draft->pdf, _ ("Options"));
  tps_pdf_writer_begin_table (draft->pdf, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < memo->n_options; i++)
    {
      add_option (draft, i);
      n_unpriced += !tps_money_is_known (memo->options[i].unit_price.amount);
    }

  g_autofree char *left_out =
      g_strdup_printf (ngettext ("Without %u line that has no price",
                                 "Without %u lines that have no price", n_unpriced),
                       n_unpriced);
  g_autofree char *label = two_lines (sum_label, FALSE, n_unpriced > 0 ? left_out : NULL);
  g_autoptr (GString) sums = g_string_new (NULL);

  for (guint i = 0; i < memo->n_totals; i++)
    {
      g_autofree char *amount = tps_money_format (memo->totals[i]);
      g_autofree char *markup = two_lines (amount, TRUE, NULL);

      g_string_append_printf (sums, "%s%s", i > 0 ? "\n" : "", markup);
    }
  if (memo->n_totals > 0)
    tps_pdf_writer_add_row (draft->pdf,
                            (const char *[]){ NULL, label, NULL, NULL, NULL, NULL, sums->str });
}

/* Only where the options answer one requirement, and those that meet it have one currency. */
static void
add_finding (const Draft *draft)
{
  const TpsMemo *memo = draft->memo;
  const TpsMemoOption *cheapest = NULL;

  for (const TpsMemoOption *option = memo->options; option < memo->options + memo->n_options;
       option++)
    {
      const TpsMoney *price = &option->unit_price.amount;

      if (!meets_target (memo, option) || !tps_money_is_known (*price))
        continue;
      if (cheapest != NULL && !g_str_equal (price->currency, cheapest->unit_price.amount.currency))
        return;
      if (cheapest == NULL || price->units < cheapest->unit_price.amount.units)
        cheapest = option;
    }
  if (cheapest == NULL || memo->n_options < 2 || draft->requirements->len > 1)
    return;

  g_autofree char *price = tps_price_format (&cheapest->unit_price);
  g_autofree char *sentence = g_strdup_printf (
      _ ("The cheapest priced option that meets the requirement is line %1$u: %2$s, for %3$s."),
      (guint) (cheapest - memo->options) + 1, cheapest->name, price);

  tps_pdf_writer_add_heading (draft->pdf, _ ("Finding"));
  add_plain (draft, sentence);
}

static void
add_chart (const Draft *draft, guint most_bars)
{
  const TpsMemo *memo = draft->memo;
  g_autoptr (TpsChart) chart = tps_chart_new (TPS_CHART_BARS, NULL);
  guint series = tps_chart_add_series (chart, NULL), n_running = 0;

  for (guint i = 0; i < memo->n_options; i++)
    {
      const TpsMemoOption *option = &memo->options[i];

      if (!runs (option) || n_running++ >= most_bars)
        continue;

      const TpsEstimate *estimate = &option->result->estimate;
      g_autofree char *label = g_strdup_printf (_ ("Line %1$u: %2$s"), i + 1, option->name);
      g_autofree char *price = tps_price_format (&option->unit_price);
      guint bar = tps_chart_add_bar (chart, label, price, NAN);

      tps_chart_add_segment (chart, bar, series, estimate->decode_tps);
      tps_chart_set_bar_range (chart, bar, estimate->decode_low_tps, estimate->decode_high_tps);
    }
  if (n_running == 0)
    return;

  g_autofree char *some =
      g_strdup_printf (ngettext ("Speed of the First %u Option That Runs",
                                 "Speed of the First %u Options That Run", most_bars),
                       most_bars);

  tps_chart_set_x_axis (chart, _ ("Tokens/s for each user, with the estimate’s range"),
                        TPS_SCALE_LINEAR, tps_format_speed);
  tps_chart_add_guide (chart, memo->min_speed_tps, _ ("Target"));
  tps_pdf_writer_add_heading (draft->pdf, n_running > most_bars ? some : _ ("Speed"));
  tps_pdf_writer_add_chart (draft->pdf, chart);
}

static gboolean
uses_method (const TpsMemo *memo, TpsMethod method)
{
  for (guint i = 0; i < memo->n_options; i++)
    if (memo->options[i].scenario.method == method)
      return TRUE;
  return FALSE;
}

static void
add_caveat (const Draft *draft, TpsCaveats caveat)
{
  const TpsMemo *memo = draft->memo;
  g_auto (GStrv) words = tps_explain_caveats (&(TpsEstimate){ .caveats = caveat });
  g_autoptr (GString) lines = g_string_new (NULL);
  guint n_lines = 0;

  for (guint i = 0; i < memo->n_options; i++)
    if (runs (&memo->options[i]) && memo->options[i].result->estimate.caveats & caveat)
      g_string_append_printf (lines, "%s%u", n_lines++ > 0 ? C_ ("list", ", ") : "", i + 1);
  if (n_lines == 0 || words[0] == NULL)
    return;

  g_autofree char *sentence = g_strdup_printf (
      ngettext ("Line %1$s: %2$s", "Lines %1$s: %2$s", n_lines), lines->str, words[0]);

  add_plain (draft, n_lines < memo->n_options ? sentence : words[0]);
}

static void
add_assumptions (const Draft *draft)
{
  const TpsMemo *memo = draft->memo;
  gboolean has_launch_price = FALSE;

  for (guint i = 0; i < memo->n_options; i++)
    has_launch_price |= memo->options[i].unit_price.kind == TPS_PRICE_LAUNCH
                        || memo->options[i].unit_price.kind == TPS_PRICE_ESTIMATED;
  tps_pdf_writer_add_heading (draft->pdf, _ ("Assumptions"));
  add_plain (
      draft,
      _ ("Speeds are estimates of text generation for one build, with every user active and each context half full unless the requirement states a depth. Power is the cards’ rated power. Prices are as entered, with no tax or delivery added."));
  add_plain (
      draft,
      _ ("The price of a card leaves out the computer around it; that of a Mac or the like does not."));
  if (has_launch_price)
    add_plain (draft, _ ("Launch prices are often far from today’s."));
  for (guint bit = 0; bit < 31; bit++)
    add_caveat (draft, 1u << bit);
}

static void
add_accuracy (const Draft *draft)
{
  g_autofree char *accuracy = tps_explain_accuracy ();
  const TpsScore *served = tps_score_find ("batches_and_servers", "cards");
  gboolean serves_many = FALSE;

  tps_pdf_writer_add_heading (draft->pdf, _ ("Accuracy"));
  if (uses_method (draft->memo, TPS_METHOD_BANDWIDTH))
    add_plain (
        draft,
        _ ("Speeds marked “bandwidth rule” in the requirement come from that rule of thumb, not from the calibrated method."));
  add_plain (draft, accuracy);
  for (guint i = 0; i < draft->memo->n_options; i++)
    serves_many |= draft->memo->options[i].scenario.users > 1
                   || draft->memo->options[i].scenario.runtime->is_server;
  if (serves_many && served != NULL)
    {
      g_autofree char *median = tps_format_percent (served->median_error);
      g_autofree char *worst = tps_format_percent (served->p90_error);
      g_autofree char *sentence = g_strdup_printf (
          _ ("With several users or a server runtime, as here, half were within %1$s and nine in ten within %2$s."),
          median, worst);

      add_plain (draft, sentence);
    }
}

static char *
describe_origin (const TpsMemo *memo)
{
  g_autofree char *catalog = tps_database_dup_version ();
  g_autoptr (GString) methods = g_string_new (NULL);

  for (TpsMethod method = TPS_METHOD_CALIBRATED; method <= TPS_METHOD_BANDWIDTH; method++)
    if (uses_method (memo, method))
      g_string_append_printf (methods, "%s%s", methods->len > 0 ? ", " : "",
                              tps_method_id (method));
  return g_strdup_printf (_ ("TpsCalc %1$s · method: %2$s · catalogue %3$s"), TPS_VERSION,
                          methods->len > 0 ? methods->str : TPS_UNKNOWN_MARK, catalog);
}

static TpsPdfWriter *
write_memo (const TpsMemo *memo, const Density *density, guint n_pages)
{
  g_autofree char *origin = describe_origin (memo);
  g_autoptr (GPtrArray) requirements = g_ptr_array_new_with_free_func (g_free);
  const Draft draft = { memo,
                        tps_pdf_writer_new (memo->title, origin, density->font_size_pt, n_pages),
                        requirements };

  add_title (&draft);
  add_requirements (&draft);
  add_finding (&draft);
  add_options (&draft);
  add_chart (&draft, density->most_bars);
  add_assumptions (&draft);
  add_accuracy (&draft);
  return draft.pdf;
}

static guint
count_pages (const TpsMemo *memo, const Density *density)
{
  g_autoptr (TpsPdfWriter) trial = write_memo (memo, density, 0);

  return tps_pdf_writer_count_pages (trial);
}

GBytes *
tps_memo_to_pdf (const TpsMemo *memo, GError **error)
{
  const Density *density = densities;
  guint n_pages = count_pages (memo, density);

  /* Setting it closer gains a page at the most. */
  for (guint i = 1; i < G_N_ELEMENTS (densities) && n_pages == PAGES_AIMED_AT + 1; i++)
    if (count_pages (memo, &densities[i]) == PAGES_AIMED_AT)
      {
        density = &densities[i];
        n_pages = PAGES_AIMED_AT;
      }

  g_autoptr (TpsPdfWriter) pdf = write_memo (memo, density, n_pages);

  return tps_pdf_writer_finish (pdf, error);
}

GBytes *
tps_purchase_to_pdf (const TpsPurchase *purchase, GError **error)
{
  g_autofree TpsMemoOption *options = g_new0 (TpsMemoOption, purchase->n_lines);
  TpsMemo memo = {
    .title = purchase->list->name,
    .min_speed_tps = NAN,
    .options = options,
    .n_options = purchase->n_lines,
    .totals = (const TpsMoney *) purchase->totals->data,
    .n_totals = purchase->totals->len,
  };

  for (guint i = 0; i < purchase->n_lines; i++)
    {
      const TpsPurchaseLine *line = &purchase->lines[i];

      options[i] = (TpsMemoOption){
        .name = line->name,
        .model_name = line->item->model_name,
        .scenario = line->item->scenario,
        .result = line->has_result ? &line->result : NULL,
        .quantity = line->item->quantity,
        .unit_price = line->unit_price,
        .supplier = line->supplier,
        .note = line->item->note,
      };
      memo.min_speed_tps = fmax (memo.min_speed_tps, line->item->target_tps);
    }
  return tps_memo_to_pdf (&memo, error);
}
