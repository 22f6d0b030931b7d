/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-comparison-rows.h"

#include "tps-columns.h"
#include "tps-labels.h"
#include "tps-odds.h"
#include "tps-power.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_DIFFERENCE 0.005

typedef enum
{
  MORE_IS_BETTER = 1 << 0,
  LESS_IS_BETTER = 1 << 1,
  IS_ESTIMATED = 1 << 2, /* as uncertain as the speed */
  IS_PRICED = 1 << 3,
  IS_ORDINAL = 1 << 4, /* ranks, but a ratio of two means nothing */
  ALWAYS_APPLIES = 1 << 5,
  NEEDS_USERS = 1 << 6,
  IS_OF_PROMPTS = 1 << 7, /* as uncertain as the speed of reading them */
} Traits;

/* Whatever is NULL comes from the column of the same key. */
typedef struct
{
  const char *key;
  const char *section;
  const char *title;
  Traits traits;
  char *(*get_detail) (const TpsResult *result);
  double (*get_number) (const TpsComparison *comparison, guint build);
  char *(*format) (const TpsComparison *comparison, double number);
} Figure;

static char *
describe_range (const TpsResult *result)
{
  return tps_estimate_dup_range (&result->estimate);
}

static char *
describe_needs (const TpsResult *result)
{
  g_autofree char *needs = tps_format_gib (result->estimate.needs_gib);
  g_autofree char *usable = tps_format_gib (result->estimate.usable_gib);

  if (needs == NULL || usable == NULL || result->estimate.fit == TPS_FIT_UNSUPPORTED)
    return NULL;
  return g_strdup_printf (_ ("Needs %1$s of %2$s"), needs, usable);
}

static char *
describe_memory (const TpsResult *result)
{
  return tps_build_is_whole_computer (&result->build) ? g_strdup (_ ("Shared with the system"))
                                                      : NULL;
}

static char *
describe_bandwidth (const TpsResult *result)
{
  return tps_build_card_count (&result->build) > 1 ? g_strdup (_ ("Of one card")) : NULL;
}

static char *
describe_price (const TpsResult *result)
{
  g_autofree char *facts = tps_price_describe (&result->price);

  if (facts == NULL || !tps_build_is_whole_computer (&result->build))
    return g_steal_pointer (&facts);
  return g_strjoin (" · ", _ ("Whole computer"), facts, NULL);
}

static char *
format_value (const TpsComparison *comparison, double tps)
{
  return tps_format_speed (tps);
}

static char *
format_cost (const TpsComparison *comparison, double cost)
{
  if (!(cost >= 0 && cost < 1e12))
    return NULL;

  /* Two digits, but none below a hundredth of a cent. */
  double step = fmax (1, pow (10, floor (log10 (fmax (cost * TPS_MONEY_SCALE, 1))) - 1));

  return tps_money_format (tps_money_of (llround (round (cost * TPS_MONEY_SCALE / step) * step),
                                         comparison->tariff.currency));
}

static const Figure figures[] = {
  { "fit", N_ ("Running the Model"), NULL, ALWAYS_APPLIES | IS_ORDINAL, describe_needs },
  { "decode_tps", NULL, NULL, ALWAYS_APPLIES | MORE_IS_BETTER | IS_ESTIMATED, describe_range },
  { "total_tps", NULL, NULL, NEEDS_USERS | MORE_IS_BETTER | IS_ESTIMATED },
  { "quant", NULL, NULL, MORE_IS_BETTER | IS_ORDINAL },
  { "max_context", NULL, NULL, MORE_IS_BETTER },
  { "first_token_s", NULL, NULL, LESS_IS_BETTER | IS_ESTIMATED | IS_OF_PROMPTS },
  { "fill_s", NULL, NULL, LESS_IS_BETTER | IS_ESTIMATED | IS_OF_PROMPTS },
  { "price", N_ ("Cost"), NULL, ALWAYS_APPLIES | LESS_IS_BETTER | IS_PRICED, describe_price },
  { "tps_per_1000", NULL, NULL, MORE_IS_BETTER | IS_ESTIMATED | IS_PRICED, NULL,
    tps_comparison_tps_per_1000, format_value },
  { "kwh_per_million_tokens", NULL, NULL, LESS_IS_BETTER | IS_ESTIMATED },
  { "cost_per_million_tokens", NULL, N_ ("Electricity for a Million Tokens"),
    LESS_IS_BETTER | IS_ESTIMATED, NULL, tps_comparison_cost_per_million_tokens, format_cost },
  { "memory_gib", N_ ("Hardware"), NULL, MORE_IS_BETTER, describe_memory },
  { "bandwidth_gbs", NULL, NULL, MORE_IS_BETTER, describe_bandwidth },
  { "draw_w", NULL, NULL, 0 },
  { "power_w", NULL, NULL, LESS_IS_BETTER },
  { "supply_w", NULL, NULL, LESS_IS_BETTER },
  { "slots", NULL, NULL, LESS_IS_BETTER | IS_ORDINAL },
  { "length_mm", NULL, NULL, LESS_IS_BETTER },
  { "connectors", NULL, NULL, IS_ORDINAL },
};

static double
number_of (const TpsComparison *comparison, const Figure *figure, guint build)
{
  return figure->get_number != NULL
             ? figure->get_number (comparison, build)
             : tps_column_get_number (tps_column_find (figure->key), &comparison->results[build]);
}

/* The figure turned so that more is better. */
static double
merit_of (const TpsComparison *comparison, const Figure *figure, guint build)
{
  return (figure->traits & LESS_IS_BETTER ? -1 : 1) * number_of (comparison, figure, build);
}

static gboolean
are_too_close (const TpsComparison *comparison, const Figure *figure, guint a, guint b)
{
  double ratio = number_of (comparison, figure, a) / number_of (comparison, figure, b);
  double chance = tps_lead_probability (&comparison->results[a], &comparison->results[b],
                                        figure->traits & IS_OF_PROMPTS ? TPS_SPEED_PROMPT
                                                                       : TPS_SPEED_GENERATION,
                                        figure->traits & LESS_IS_BETTER ? 1 / ratio : ratio);

  return figure->traits & IS_ESTIMATED && fmax (chance, 1 - chance) < TPS_WINNING_PROBABILITY;
}

/* Nobody can buy at a launch price, so it does not beat one that somebody asks. */
static gboolean
leads_by_launch_price (const TpsComparison *comparison, guint leader)
{
  for (guint i = 0; i < comparison->n_builds; i++)
    if (comparison->results[i].price.kind >= TPS_PRICE_MARKET)
      return tps_price_is_from_launch (&comparison->results[leader].price);
  return FALSE;
}

static void
judge (const TpsComparison *comparison, const Figure *figure, TpsComparisonCell *cells)
{
  double merits[TPS_COMPARISON_MAX_BUILDS] = { 0 };
  guint leader = 0, n_rivals = 0, n_tied = 0;

  if (!(figure->traits & (MORE_IS_BETTER | LESS_IS_BETTER))
      || (figure->traits & IS_PRICED && tps_comparison_lacks_rate (comparison)))
    return;
  for (guint i = 0; i < comparison->n_builds; i++)
    {
      gboolean runs = tps_estimate_runs (&comparison->results[i].estimate);

      merits[i] = runs ? merit_of (comparison, figure, i) : NAN;
      if (!isnan (merits[i]) && (n_rivals++ == 0 || merits[i] > merits[leader]))
        leader = i;
    }
  if (n_rivals < 2 || (figure->traits & IS_PRICED && leads_by_launch_price (comparison, leader)))
    return;
  /* Beside a better figure, even of a build that does not run, a verdict would read as a slip. */
  for (guint i = 0; i < comparison->n_builds; i++)
    if (merit_of (comparison, figure, i) > merits[leader])
      return;

  for (guint i = 0; i < comparison->n_builds; i++)
    if (i != leader && !isnan (merits[i]) && are_too_close (comparison, figure, i, leader))
      cells[i].verdict = cells[leader].verdict = TPS_VERDICT_CLOSE;
  if (cells[leader].verdict == TPS_VERDICT_CLOSE)
    return;

  for (guint i = 0; i < comparison->n_builds; i++)
    n_tied += merits[i] == merits[leader];
  for (guint i = 0; i < comparison->n_builds && n_tied < n_rivals; i++)
    if (merits[i] == merits[leader])
      cells[i].verdict = TPS_VERDICT_BEST;
}

static char *
describe_difference (const TpsComparison *comparison, const Figure *figure, guint build)
{
  double ratio =
      number_of (comparison, figure, build) / number_of (comparison, figure, comparison->baseline);

  if (figure->traits & IS_ORDINAL || !isfinite (ratio) || ratio <= 0
      || fabs (ratio - 1) < LEAST_DIFFERENCE)
    return NULL;

  g_autofree char *times = tps_format_number (ratio, 2);
  g_autofree char *share = tps_format_percent (round (100 * fabs (ratio - 1)) / 100);
  const char *about = are_too_close (comparison, figure, build, comparison->baseline) ? "≈ " : "";

  return ratio >= 2 ? g_strconcat (about, times, "×", NULL)
                    : g_strconcat (about, ratio > 1 ? "+" : "−", share, NULL);
}

static char *
title_of (const TpsComparison *comparison, const Figure *figure)
{
  if (figure->get_number == tps_comparison_tps_per_1000)
    {
      g_autofree char *sum =
          tps_money_format (tps_money_of (1000 * TPS_MONEY_SCALE, comparison->currency));

      return g_strdup_printf (_ ("Tokens/s for %s"), sum);
    }
  return g_strdup (figure->title != NULL ? _ (figure->title)
                                         : tps_column_get_title (tps_column_find (figure->key)));
}

static TpsComparisonRow
make_row (const TpsComparison *comparison, const Figure *figure)
{
  TpsComparisonRow row = {
    .key = figure->key,
    .section = figure->section != NULL ? _ (figure->section) : NULL,
    .title = title_of (comparison, figure),
    .applies = (figure->traits & ALWAYS_APPLIES) != 0,
  };

  for (guint i = 0; i < comparison->n_builds; i++)
    {
      const TpsResult *result = &comparison->results[i];
      TpsComparisonCell *cell = &row.cells[i];

      cell->text = figure->format != NULL
                       ? figure->format (comparison, number_of (comparison, figure, i))
                       : tps_column_format (tps_column_find (figure->key), result);
      cell->detail = figure->get_detail != NULL ? figure->get_detail (result) : NULL;
      cell->difference = describe_difference (comparison, figure, i);
      row.applies |= cell->text != NULL;
    }
  if (figure->traits & NEEDS_USERS && comparison->scenario.users == 1)
    row.applies = FALSE;
  judge (comparison, figure, row.cells);
  return row;
}

static void
clear_row (gpointer data)
{
  TpsComparisonRow *row = data;

  g_free (row->title);
  for (guint i = 0; i < G_N_ELEMENTS (row->cells); i++)
    {
      g_free (row->cells[i].text);
      g_free (row->cells[i].detail);
      g_free (row->cells[i].difference);
    }
}

GArray *
tps_comparison_list_rows (const TpsComparison *comparison)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (TpsComparisonRow));

  g_array_set_clear_func (rows, clear_row);
  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      TpsComparisonRow row = make_row (comparison, &figures[i]);

      g_array_append_val (rows, row);
    }
  return rows;
}

const char *
tps_verdict_label (TpsVerdict verdict)
{
  return verdict == TPS_VERDICT_BEST    ? _ ("Best")
         : verdict == TPS_VERDICT_CLOSE ? _ ("No sure winner")
                                        : NULL;
}

int
tps_comparison_find_best (const TpsComparison *comparison, const char *key)
{
  TpsComparisonCell cells[TPS_COMPARISON_MAX_BUILDS] = { 0 };
  int best = -1, n_best = 0;

  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    if (g_str_equal (figures[i].key, key))
      judge (comparison, &figures[i], cells);
  for (guint i = 0; i < comparison->n_builds; i++)
    if (cells[i].verdict == TPS_VERDICT_BEST)
      {
        best = (int) i;
        n_best++;
      }
  return n_best == 1 ? best : -1;
}

static void
put_cell (TpsSheet *sheet, const TpsComparisonCell *cell)
{
  g_autoptr (GString) text = g_string_new (cell->text != NULL ? cell->text : TPS_UNKNOWN_MARK);

  if (cell->difference != NULL)
    g_string_append_printf (text, " (%s)", cell->difference);
  if (cell->verdict != TPS_VERDICT_NONE)
    g_string_append (text, cell->verdict == TPS_VERDICT_BEST ? " ★" : " ☆");
  tps_sheet_put_text (sheet, text->str);
}

TpsSheet *
tps_comparison_to_table (const TpsComparison *comparison)
{
  g_autoptr (GArray) rows = tps_comparison_list_rows (comparison);
  TpsSheet *sheet = tps_sheet_new ();

  tps_sheet_add_column (sheet, "figure", "");
  for (guint i = 0; i < comparison->n_builds; i++)
    tps_sheet_add_column (sheet, "build", tps_build_get_name (&comparison->results[i].build));
  for (guint r = 0; r < rows->len; r++)
    {
      const TpsComparisonRow *row = &g_array_index (rows, TpsComparisonRow, r);
      gboolean has_details = FALSE;

      if (!row->applies)
        continue;
      tps_sheet_put_text (sheet, row->title);
      for (guint i = 0; i < comparison->n_builds; i++)
        {
          put_cell (sheet, &row->cells[i]);
          has_details |= row->cells[i].detail != NULL;
        }
      for (guint i = 0; has_details && i <= comparison->n_builds; i++)
        {
          const char *detail = i > 0 ? row->cells[i - 1].detail : NULL;

          tps_sheet_put_text (sheet, detail != NULL ? detail : "");
        }
    }
  return sheet;
}
