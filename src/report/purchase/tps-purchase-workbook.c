/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-purchase-workbook.h"

#include "tps-currency.h"
#include "tps-labels.h"
#include "tps-purchase-words.h"
#include "tps-xlsx-writer.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *title;
  guint width;
} Column;

/* The formulas name these by their letters. */
static const Column order_columns[] = {
  /* A */ { N_ ("Description"), 52 },
  /* B */ { N_ ("Supplier"), 22 },
  /* C */ { N_ ("Quantity"), 10 },
  /* D */ { N_ ("Unit Price"), 13 },
  /* E */ { N_ ("Total"), 14 },
  /* F */ { N_ ("Currency"), 10 },
  /* G */ { N_ ("Tax Rate"), 10 },
  /* H */ { N_ ("Net"), 14 },
  /* I */ { N_ ("Tax"), 13 },
  /* J */ { N_ ("Gross"), 14 },
  /* K */ { N_ ("Unit Price as Quoted"), 14 },
  /* L */ { N_ ("Terms"), 44 },
};

static const Column comparison_columns[] = {
  /* A */ { N_ ("Option"), 52 },
  /* B */ { N_ ("Supplier"), 22 },
  /* C */ { N_ ("Quantity"), 10 },
  /* D */ { N_ ("Unit Price"), 13 },
  /* E */ { N_ ("Total"), 14 },
  /* F */ { N_ ("Currency"), 10 },   { N_ ("Outcome"), 34 },
  { N_ ("Tokens/s a User"), 10 },    { N_ ("Low End"), 10 },
  { N_ ("High End"), 10 },           { N_ ("Quantisation"), 14 },
  { N_ ("Requirement"), 13 },        { N_ ("Note"), 30 },
};

static const Column assumption_columns[] = { { N_ ("Subject"), 22 }, { N_ ("Assumption"), 110 } };

static void
begin_sheet (TpsXlsxWriter *xlsx, const char *name, const Column *columns, guint n_columns)
{
  g_autofree guint *widths = g_new (guint, n_columns);

  for (guint i = 0; i < n_columns; i++)
    widths[i] = columns[i].width;
  tps_xlsx_writer_add_sheet (xlsx, name, widths, n_columns);
  for (guint i = 0; i < n_columns; i++)
    tps_xlsx_writer_put_text (xlsx, TPS_CELL_HEADING, _ (columns[i].title));
  tps_xlsx_writer_end_row (xlsx);
}

static void
put_text (TpsXlsxWriter *xlsx, const char *text)
{
  tps_xlsx_writer_put_text (xlsx, TPS_CELL_PLAIN, text);
}

/* Columns A to F, which the order and the comparison share. */
static void
put_priced (TpsXlsxWriter *xlsx, const char *name, const char *supplier, double quantity,
            TpsMoney unit)
{
  guint row = tps_xlsx_writer_get_row (xlsx);

  put_text (xlsx, name);
  put_text (xlsx, supplier);
  tps_xlsx_writer_put_number (xlsx, TPS_CELL_PLAIN, quantity);
  tps_xlsx_writer_put_number (xlsx, TPS_CELL_AMOUNT, tps_money_to_double (unit));
  tps_xlsx_writer_put_formula (xlsx, TPS_CELL_AMOUNT, quantity * tps_money_to_double (unit),
                               "C%u*D%u", row, row);
  put_text (xlsx, tps_money_is_known (unit) ? unit.currency : NULL);
}

/* As tps_order_line_split() has it. */
static void
put_side (TpsXlsxWriter *xlsx, const TpsOrderLine *line, TpsTaxBasis side, TpsMoney amount)
{
  guint row = tps_xlsx_writer_get_row (xlsx);
  double value = tps_money_to_double (amount);

  if (side == line->unit_price.tax.basis || isnan (value))
    tps_xlsx_writer_put_formula (xlsx, TPS_CELL_AMOUNT, value, "E%u", row);
  else if (tps_order_line_is_restated (line))
    tps_xlsx_writer_put_formula (xlsx, TPS_CELL_AMOUNT, value, "C%u*K%u", row, row);
  else
    tps_xlsx_writer_put_formula (xlsx, TPS_CELL_AMOUNT, value, "ROUND(E%u%c(1+G%u),%d)", row,
                                 side == TPS_TAX_GROSS ? '*' : '/', row,
                                 tps_currency_get_decimals (amount.currency));
}

static void
put_order_line (TpsXlsxWriter *xlsx, const TpsOrderLine *line)
{
  guint row = tps_xlsx_writer_get_row (xlsx);
  TpsTaxSplit split = tps_order_line_split (line);
  TpsTax tax = line->unit_price.tax;
  g_autofree char *terms = tps_order_line_dup_terms (line);

  put_priced (xlsx, tps_order_line_get_description (line), line->offer.supplier,
              (double) line->quantity, line->unit_price.amount);
  tps_xlsx_writer_put_number (xlsx, TPS_CELL_SHARE,
                              tax.has_rate ? tax.rate / (100.0 * TPS_TAX_PERCENT) : NAN);
  put_side (xlsx, line, TPS_TAX_NET, split.net);
  tps_xlsx_writer_put_formula (xlsx, TPS_CELL_AMOUNT, tps_money_to_double (split.tax), "J%u-H%u",
                               row, row);
  put_side (xlsx, line, TPS_TAX_GROSS, split.gross);
  tps_xlsx_writer_put_number (
      xlsx, TPS_CELL_AMOUNT,
      tps_order_line_is_restated (line) ? tps_money_to_double (line->offer.amount) : NAN);
  put_text (xlsx, terms);
  tps_xlsx_writer_end_row (xlsx);
}

static void
put_sum (TpsXlsxWriter *xlsx, const TpsPurchaseOrder *order, char column, TpsMoney amount)
{
  guint last = order->lines->len + 1;

  if (order->sums->len == 1)
    tps_xlsx_writer_put_formula (xlsx, TPS_CELL_SUM, tps_money_to_double (amount), "SUM(%c2:%c%u)",
                                 column, column, last);
  else
    tps_xlsx_writer_put_formula (xlsx, TPS_CELL_SUM, tps_money_to_double (amount),
                                 "SUMIF(F2:F%u,F%u,%c2:%c%u)", last, tps_xlsx_writer_get_row (xlsx),
                                 column, column, last);
}

static void
add_order (TpsXlsxWriter *xlsx, const TpsPurchase *purchase)
{
  const TpsPurchaseOrder *order = purchase->order;
  g_autofree char *remarks = tps_purchase_dup_remarks (purchase);

  begin_sheet (xlsx, C_ ("sheet", "Order"), order_columns, G_N_ELEMENTS (order_columns));
  for (guint i = 0; i < order->lines->len; i++)
    put_order_line (xlsx, tps_purchase_order_at (order, i));
  for (guint i = 0; i < order->sums->len; i++)
    {
      const TpsOrderSum *sum = &g_array_index (order->sums, TpsOrderSum, i);

      tps_xlsx_writer_put_text (xlsx, TPS_CELL_HEADING, _ ("Total"));
      for (int column = 'B'; column < 'E'; column++)
        put_text (xlsx, NULL);
      put_sum (xlsx, order, 'E', sum->total);
      tps_xlsx_writer_put_text (xlsx, TPS_CELL_HEADING, sum->total.currency);
      put_text (xlsx, NULL);
      put_sum (xlsx, order, 'H', sum->split.net);
      put_sum (xlsx, order, 'I', sum->split.tax);
      put_sum (xlsx, order, 'J', sum->split.gross);
      tps_xlsx_writer_end_row (xlsx);
    }
  tps_xlsx_writer_end_row (xlsx);
  tps_xlsx_writer_put_text (xlsx, TPS_CELL_LINE, remarks);
}

static void
put_estimate (TpsXlsxWriter *xlsx, const TpsEstimate *estimate, gboolean is_known)
{
  const double speeds[] = { estimate->decode_tps, estimate->decode_low_tps,
                            estimate->decode_high_tps };

  for (guint i = 0; i < G_N_ELEMENTS (speeds); i++)
    tps_xlsx_writer_put_number (xlsx, TPS_CELL_PLAIN, is_known ? round (10 * speeds[i]) / 10 : NAN);
  put_text (xlsx, is_known ? estimate->quant_name : NULL);
}

static void
add_comparison (TpsXlsxWriter *xlsx, const TpsPurchaseBrief *brief)
{
  const TpsPurchase *purchase = brief->purchase;

  begin_sheet (xlsx, C_ ("sheet", "Comparison"), comparison_columns,
               G_N_ELEMENTS (comparison_columns));
  for (guint i = 0; i < purchase->n_lines; i++)
    {
      const TpsPurchaseLine *line = &purchase->lines[i];
      g_autofree char *name = tps_purchase_line_dup_name (line);
      g_autofree char *standing = tps_purchase_line_dup_standing (purchase, line);
      g_autofree char *outcome = tps_purchase_line_dup_outcome (line);

      put_priced (xlsx, name, line->supplier, line->item->quantity, line->unit_price.amount);
      put_text (xlsx, standing != NULL ? standing : outcome);
      put_estimate (xlsx, &line->result.estimate, line->has_result);
      tps_xlsx_writer_put_number (xlsx, TPS_CELL_PLAIN, brief->requirement_of[i] + 1);
      put_text (xlsx, line->item->note);
      tps_xlsx_writer_end_row (xlsx);
    }
  tps_xlsx_writer_end_row (xlsx);
  tps_xlsx_writer_put_text (xlsx, TPS_CELL_HEADING,
                            brief->competing_quotes->len > 0 ? _ ("Competing Quotes") : NULL);
  tps_xlsx_writer_end_row (xlsx);
  for (guint i = 0; i < brief->competing_quotes->len; i++)
    {
      const TpsCompetingQuote *quote =
          &g_array_index (brief->competing_quotes, TpsCompetingQuote, i);
      const TpsOffer *offer = quote->offer;
      g_autofree char *loss = tps_competing_quote_dup_loss (purchase, quote);

      put_priced (xlsx, offer->product_text != NULL ? offer->product_text : offer->name,
                  offer->supplier, quote->quantity > 0 ? (double) quote->quantity : NAN,
                  quote->unit_price.amount);
      put_text (xlsx, loss);
      put_estimate (xlsx, &quote->estimate,
                    quote->quantity > 0 && quote->estimate.quant_name != NULL);
      tps_xlsx_writer_end_row (xlsx);
    }
}

static void
put_assumption (TpsXlsxWriter *xlsx, const char *subject, const char *text)
{
  put_text (xlsx, subject);
  put_text (xlsx, text);
  tps_xlsx_writer_end_row (xlsx);
}

static void
put_assumptions (TpsXlsxWriter *xlsx, const char *subject, GStrv texts)
{
  for (char **text = texts; *text != NULL; text++)
    put_assumption (xlsx, text == texts ? subject : NULL, *text);
}

static void
add_assumptions (TpsXlsxWriter *xlsx, const TpsPurchaseBrief *brief)
{
  const TpsPurchase *purchase = brief->purchase;
  g_autofree char *headline = tps_purchase_dup_headline (purchase);
  g_autofree char *basis =
      tps_tax_describe ((TpsTax){ tps_price_book_get_tax (purchase->prices).basis });

  begin_sheet (xlsx, C_ ("sheet", "Assumptions"), assumption_columns,
               G_N_ELEMENTS (assumption_columns));
  put_assumption (xlsx, _ ("Shortlist"), purchase->list->name);
  put_assumption (xlsx, _ ("Date"), tps_price_book_get_today (purchase->prices));
  put_assumption (xlsx, _ ("Requester"), purchase->list->requester);
  put_assumption (xlsx, _ ("Cost Centre"), purchase->list->cost_centre);
  put_assumption (xlsx, _ ("Recommendation"), headline);
  for (guint i = 0; i < brief->requirements->len; i++)
    {
      g_autofree char *subject = g_strdup_printf ("%s %u", _ ("Requirement"), i + 1);

      put_assumption (xlsx, subject, brief->requirements->pdata[i]);
    }
  put_assumption (xlsx, _ ("Unit Price"), basis);
  put_assumptions (xlsx, _ ("Running Costs"), brief->running_costs);
  put_assumptions (xlsx, _ ("Assumptions"), brief->assumptions);
  put_assumptions (xlsx, _ ("Accuracy"), brief->accuracy);
  put_assumption (xlsx, NULL, brief->origin);
}

GBytes *
tps_purchase_to_workbook (const TpsPurchaseBrief *brief, GError **error)
{
  g_autoptr (TpsXlsxWriter) xlsx = tps_xlsx_writer_new ();

  add_order (xlsx, brief->purchase);
  add_comparison (xlsx, brief);
  add_assumptions (xlsx, brief);
  return tps_xlsx_writer_finish (xlsx, error);
}
