/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-cost-sheet.h"

#include "tps-cost-words.h"

#include <glib/gi18n.h>
#include <math.h>

static const char *const keys[] = {
  "way",
  "provider",
  "monthly_cost",
  "cost_per_million_tokens",
  "currency",
  "builds_needed",
  "break_even_months",
  "buying_wins_after_months",
  "break_even_tokens_a_day",
  "upfront_cost",
  "running_cost",
  "terms",
  "unit_price",
  "output_price",
  "price_date",
  "cards_billed",
  "card",
  "card_id",
  "runtime",
  "quant",
  "users",
  "decode_tps",
  "tokens_a_build",
  "working_w",
  "idle_w",
  "working_hours",
  "tariff",
  "years",
  "model_id",
  "tokens_a_day",
  "input_share",
  "busy_hours",
};

/* To the cent however large, where a sheet's numbers have six digits. */
static void
put_amount (TpsSheet *sheet, double amount)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (amount >= 1000 && amount < 1e18)
    tps_sheet_put_decimal (sheet, g_ascii_formatd (digits, sizeof digits, "%.2f", amount));
  else
    tps_sheet_put_number (sheet, amount);
}

static void
put_work (TpsSheet *sheet, const TpsCost *cost, const TpsWay *way)
{
  const TpsCapacity *capacity = &way->capacity;
  const TpsBuild *build = way->kind == TPS_WAY_BUY ? &cost->request.build : &capacity->result.build;
  gboolean runs = capacity->tokens_per_s > 0;

  tps_sheet_put_text (sheet, way->kind != TPS_WAY_API ? tps_build_get_name (build) : NULL);
  tps_sheet_put_text (sheet, way->kind != TPS_WAY_API ? tps_build_get_cards_id (build) : NULL);
  tps_sheet_put_text (sheet, runs ? capacity->scenario.runtime->id : NULL);
  tps_sheet_put_text (sheet, capacity->result.estimate.quant_name);
  tps_sheet_put_number (sheet, runs ? (double) capacity->scenario.users : NAN);
  tps_sheet_put_number (sheet, runs ? capacity->reply_tps : NAN);
  tps_sheet_put_number (sheet, floor (tps_cost_get_tokens_a_build (cost, way)));
}

static void
put_way (TpsSheet *sheet, const TpsCost *cost, const TpsWay *way)
{
  const TpsCostRequest *request = &cost->request;
  gboolean buys = way->kind == TPS_WAY_BUY;
  const double of_buying[] = { request->power.working_w, request->power.idle_w, cost->working_hours,
                               request->tariff, request->years };

  tps_sheet_put_text (sheet, tps_way_id (way->kind));
  tps_sheet_put_text (sheet, way->offer.supplier);
  put_amount (sheet, way->monthly_cost);
  tps_sheet_put_number (sheet, tps_cost_per_million_tokens (cost, way));
  tps_sheet_put_text (sheet, request->currency);
  tps_sheet_put_number (sheet, way->n_builds);
  tps_sheet_put_number (sheet, buys ? way->break_even_months : NAN);
  tps_sheet_put_number (sheet, buys ? NAN : way->break_even_months);
  tps_sheet_put_number (sheet, buys ? cost->break_even_tokens_a_day : NAN);
  put_amount (sheet, way->upfront);
  put_amount (sheet, way->running);
  tps_sheet_put_text (sheet, tps_terms_id (way->offer.terms));
  put_amount (sheet, way->unit_price);
  put_amount (sheet, way->output_price);
  tps_sheet_put_text (sheet, buys ? cost->request.price_date : way->offer.date);
  tps_sheet_put_number (sheet, way->n_cards_billed);
  put_work (sheet, cost, way);
  for (guint i = 0; i < G_N_ELEMENTS (of_buying); i++)
    tps_sheet_put_number (sheet, buys ? of_buying[i] : NAN);
  tps_sheet_put_text (sheet, tps_model_get_id (request->model));
  tps_sheet_put_number (sheet, request->tokens_a_day);
  tps_sheet_put_number (sheet, request->input_share);
  tps_sheet_put_number (sheet, request->busy_hours);
}

TpsSheet *
tps_cost_to_sheet (const TpsCost *cost)
{
  TpsSheet *sheet = tps_sheet_new ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    tps_sheet_add_column (sheet, keys[i], NULL);
  for (guint i = 0; i < cost->ways->len; i++)
    put_way (sheet, cost, tps_cost_way_at (cost, i));
  return sheet;
}

GString *
tps_cost_write_text (const TpsCost *cost)
{
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();
  g_autoptr (GString) bases = g_string_new (NULL);
  g_autoptr (GString) table = NULL;
  g_autofree char *headline = tps_cost_dup_headline (cost);
  g_autofree char *verdict = tps_cost_dup_verdict (cost);
  g_autofree char *assumptions = tps_cost_dup_assumptions (cost);
  g_auto (GStrv) cautions = tps_cost_dup_cautions (cost);
  GString *text = g_string_new (NULL);

  tps_sheet_add_column (sheet, "", "#");
  tps_sheet_add_column (sheet, "", _ ("Way"));
  tps_sheet_add_column (sheet, "", _ ("A Month"));
  tps_sheet_add_column (sheet, "", _ ("A Million Tokens"));
  for (guint i = 0; i < cost->ways->len; i++)
    {
      const TpsWay *way = tps_cost_way_at (cost, i);
      g_autofree char *title = tps_way_dup_title (cost, way);
      g_autofree char *basis = tps_way_dup_basis (cost, way);
      g_autofree char *monthly = tps_format_cost (way->monthly_cost, cost->request.currency);
      g_autofree char *each =
          tps_format_cost (tps_cost_per_million_tokens (cost, way), cost->request.currency);

      tps_sheet_put_number (sheet, i + 1);
      tps_sheet_put_text (sheet, title);
      tps_sheet_put_figure (sheet, monthly);
      tps_sheet_put_figure (sheet, each);
      if (*basis != '\0')
        g_string_append_printf (bases, "%u: %s\n", i + 1, basis);
    }
  table = tps_sheet_write (sheet, TPS_SHEET_TABLE);
  g_string_printf (text, "%s\n%s\n\n%s\n%s\n%s\n", headline, verdict, table->str, bases->str,
                   assumptions);
  for (char **caution = cautions; *caution != NULL; caution++)
    g_string_append_printf (text, "%s\n", *caution);
  return text;
}
