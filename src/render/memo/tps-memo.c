/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-memo.h"

#include "tps-labels.h"
#include "tps-pdf-writer.h"
#include "tps-units.h"

#include <glib/gi18n.h>

#define FONT_SIZE_PT 9
#define MOST_COMPETING_QUOTES 12
#define MOST_BARS 8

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

static char *
amount_cell (TpsMoney amount, gboolean bold, const char *second)
{
  g_autofree char *text = tps_money_format_in_full (amount);

  return two_lines (text, bold, second);
}

static void
add_plain (TpsPdfWriter *pdf, const char *text)
{
  g_autofree char *markup = text != NULL ? g_markup_escape_text (text, -1) : NULL;

  if (markup != NULL)
    tps_pdf_writer_add_text (pdf, markup);
}

static void
add_section (TpsPdfWriter *pdf, const char *heading, GStrv paragraphs)
{
  if (paragraphs[0] != NULL)
    tps_pdf_writer_add_heading (pdf, heading);
  for (; *paragraphs != NULL; paragraphs++)
    add_plain (pdf, *paragraphs);
}

static gboolean
runs (const TpsPurchaseLine *line)
{
  return line->has_result && tps_estimate_runs (&line->result.estimate);
}

static char *
describe_promise (const TpsPurchaseLine *line)
{
  const TpsEstimate *estimate = &line->result.estimate;
  g_autofree char *speed = tps_format_speed_with_unit (estimate->decode_tps);
  g_autofree char *range =
      tps_format_speed_range (estimate->decode_low_tps, estimate->decode_high_tps);
  g_autofree char *promise =
      g_strdup_printf (_ ("It is estimated to run %1$s (%2$s) at %3$s for each user, likely %4$s."),
                       line->item->model_name, estimate->quant_name, speed,
                       range != NULL ? range : TPS_UNKNOWN_MARK);
  gboolean is_risky =
      tps_purchase_line_meets_target (line) && estimate->decode_low_tps < line->target_tps;

  return g_strjoin (" ", promise,
                    is_risky ? _ ("The low end of that range misses the target.") : NULL, NULL);
}

static void
add_recommendation (TpsPdfWriter *pdf, const TpsPurchase *purchase)
{
  const TpsPurchaseLine *bought = tps_purchase_get_only_bought (purchase);
  g_autofree char *date = tps_format_date (tps_price_book_get_today (purchase->prices));
  g_autofree char *headline = tps_purchase_dup_headline (purchase);
  g_autofree char *price = tps_purchase_describe_price (purchase);
  g_autofree char *reason = tps_purchase_dup_reason (purchase);
  g_autofree char *promise = bought != NULL && runs (bought) ? describe_promise (bought) : NULL;
  g_autofree char *title = g_markup_printf_escaped (
      "<span size='200%%' weight='bold'>%s</span>\n<span foreground='#5e5c64'>%s · %s</span>",
      purchase->list->name, _ ("Hardware for running a language model"), date);
  g_autofree char *answer = g_markup_printf_escaped (
      "<span size='120%%'><b>%s</b>\n%s</span>", headline, price != NULL ? price : _ ("No price"));

  tps_pdf_writer_add_text (pdf, title);
  tps_pdf_writer_add_heading (pdf, _ ("Recommendation"));
  tps_pdf_writer_add_text (pdf, answer);
  add_plain (pdf, reason);
  add_plain (pdf, promise);
  add_plain (pdf, bought != NULL ? bought->item->note : NULL);
}

static void
add_requirements (TpsPdfWriter *pdf, const GPtrArray *requirements)
{
  tps_pdf_writer_add_heading (pdf, _ ("Requirement"));
  for (guint i = 0; i < requirements->len; i++)
    {
      g_autofree char *numbered =
          g_strdup_printf ("[%u] %s", i + 1, (char *) requirements->pdata[i]);

      add_plain (pdf, requirements->len > 1 ? numbered : requirements->pdata[i]);
    }
}

static void
add_order_line (TpsPdfWriter *pdf, const TpsOrderLine *line, gboolean with_tax)
{
  TpsTaxSplit split = tps_order_line_split (line);
  g_autoptr (GString) source = g_string_new (line->offer.supplier);
  g_autofree char *rate =
      line->unit_price.tax.has_rate
          ? tps_format_number (line->unit_price.tax.rate / (double) TPS_TAX_PERCENT, 5)
          : NULL;
  g_autofree char *percent = rate != NULL ? g_strconcat (rate, " %", NULL) : NULL;
  g_auto (GStrv) cells = g_new0 (char *, 7);

  tps_append_fact (source, tps_order_line_dup_terms (line));
  cells[0] = two_lines (tps_order_line_get_description (line), FALSE, source->str);
  cells[1] = tps_format_count ((double) line->quantity);
  cells[2] = amount_cell (line->unit_price.amount, FALSE,
                          line->unit_price.kind == TPS_PRICE_UNKNOWN ? _ ("No price") : NULL);
  cells[3] = amount_cell (with_tax ? split.net : tps_order_line_get_total (line), FALSE, NULL);
  cells[4] = amount_cell (split.tax, FALSE, percent);
  cells[5] = amount_cell (split.gross, FALSE, NULL);
  tps_pdf_writer_add_row (pdf, (const char *const *) cells);
}

/* Whether net, tax and gross are known of every line that has a price. */
static gboolean
knows_tax (const TpsPurchaseOrder *order)
{
  for (guint i = 0; i < order->sums->len; i++)
    if (!tps_money_is_known (g_array_index (order->sums, TpsOrderSum, i).split.tax))
      return FALSE;
  return order->sums->len > 0;
}

static void
add_order (TpsPdfWriter *pdf, const TpsPurchase *purchase)
{
  const TpsPurchaseOrder *order = purchase->order;
  gboolean with_tax = knows_tax (order);
  g_autofree char *remarks = tps_purchase_dup_remarks (purchase);
  const TpsPdfColumn columns[] = {
    { with_tax ? 0.41 : 0.62, PANGO_ALIGN_LEFT, _ ("Description") },
    /* Translators: short for quantity; a narrow column's heading. */
    { 0.06, PANGO_ALIGN_RIGHT, _ ("Qty") },
    { with_tax ? 0.13 : 0.16, PANGO_ALIGN_RIGHT, _ ("Unit Price") },
    { with_tax ? 0.14 : 0.16, PANGO_ALIGN_RIGHT, with_tax ? _ ("Net") : _ ("Total") },
    { 0.12, PANGO_ALIGN_RIGHT, _ ("Tax") },
    { 0.14, PANGO_ALIGN_RIGHT, _ ("Gross") },
  };

  if (order->lines->len == 0)
    return;
  tps_pdf_writer_add_heading (pdf, C_ ("purchase", "Order"));
  tps_pdf_writer_begin_table (pdf, columns, with_tax ? 6 : 4);
  for (guint i = 0; i < order->lines->len; i++)
    add_order_line (pdf, tps_purchase_order_at (order, i), with_tax);
  for (guint i = 0; i < order->sums->len; i++)
    {
      const TpsOrderSum *sum = &g_array_index (order->sums, TpsOrderSum, i);
      g_autofree char *label = two_lines (_ ("Total"), TRUE, NULL);
      g_autofree char *first = amount_cell (with_tax ? sum->split.net : sum->total, TRUE, NULL);
      g_autofree char *tax = amount_cell (sum->split.tax, TRUE, NULL);
      g_autofree char *gross = amount_cell (sum->split.gross, TRUE, NULL);

      tps_pdf_writer_add_row (pdf, (const char *[]){ label, NULL, NULL, first, tax, gross });
    }
  tps_pdf_writer_add_space (pdf, 0.5);
  add_plain (pdf, remarks);
}

static char *
describe_speed (const TpsPurchaseLine *line)
{
  const TpsEstimate *estimate = &line->result.estimate;
  g_autofree char *speed = tps_format_speed (estimate->decode_tps);
  g_autofree char *range =
      tps_format_speed_range (estimate->decode_low_tps, estimate->decode_high_tps);
  g_autofree char *first = NULL;
  g_autoptr (GString) details = g_string_new (estimate->quant_name);

  if (!line->has_result)
    return two_lines (NULL, FALSE, _ ("Not in the catalogue"));
  if (!runs (line))
    return two_lines (tps_fit_label (estimate->fit), FALSE, NULL);
  first = range != NULL ? g_strdup_printf ("%s (%s)", speed, range) : g_strdup (speed);
  tps_append_fact (details, g_strdup (tps_confidence_phrase (estimate->confidence)));
  if (estimate->fit == TPS_FIT_OFFLOADED)
    tps_append_fact (details, g_strdup (tps_fit_label (estimate->fit)));
  if (estimate->decode_low_tps < line->target_tps)
    tps_append_fact (details,
                     g_strdup (tps_purchase_line_meets_target (line) ? _ ("Low end misses")
                                                                     : _ ("Misses the target")));
  return two_lines (first, FALSE, details->str);
}

static void
add_option (TpsPdfWriter *pdf, const TpsPurchaseBrief *brief, guint index)
{
  const TpsPurchaseLine *line = &brief->purchase->lines[index];
  gboolean is_choice = line == brief->purchase->choice;
  g_autofree char *name = tps_purchase_line_dup_name (line);
  g_autofree char *standing = tps_purchase_line_dup_standing (brief->purchase, line);
  g_autoptr (GString) details = g_string_new (NULL);
  g_auto (GStrv) cells = g_new0 (char *, 7);

  if (brief->requirements->len > 1)
    g_string_printf (details, "[%u]", brief->requirement_of[index] + 1);
  tps_append_fact (details, g_strdup (line->supplier));
  tps_append_fact (details, tps_purchase_line_dup_outdated_note (line));
  tps_append_fact (details, g_strdup (line->item->note));
  cells[0] = tps_format_count (index + 1);
  cells[1] = two_lines (name, is_choice, details->str);
  cells[2] = describe_speed (line);
  cells[3] = tps_format_count (line->item->quantity);
  cells[4] = amount_cell (line->total, is_choice,
                          line->unit_price.kind != TPS_PRICE_QUOTED
                              ? tps_price_kind_label (line->unit_price.kind)
                              : NULL);
  cells[5] = two_lines (standing, is_choice, NULL);
  tps_pdf_writer_add_row (pdf, (const char *const *) cells);
}

static void
add_options (TpsPdfWriter *pdf, const TpsPurchaseBrief *brief)
{
  gboolean are_rivals = brief->purchase->list->holds_alternatives;
  const TpsPdfColumn columns[] = {
    { 0.05, PANGO_ALIGN_LEFT, "" },
    { are_rivals ? 0.34 : 0.51, PANGO_ALIGN_LEFT, _ ("Build") },
    { 0.23, PANGO_ALIGN_LEFT, _ ("Tokens/s a User") },
    { 0.06, PANGO_ALIGN_RIGHT, _ ("Qty") },
    { 0.15, PANGO_ALIGN_RIGHT, _ ("Price") },
    { 0.17, PANGO_ALIGN_RIGHT, _ ("Outcome") },
  };

  if (brief->purchase->n_lines < 2)
    return;
  tps_pdf_writer_add_heading (pdf, are_rivals ? _ ("Alternatives") : _ ("Items"));
  tps_pdf_writer_begin_table (pdf, columns, are_rivals ? 6 : 5);
  for (guint i = 0; i < brief->purchase->n_lines; i++)
    add_option (pdf, brief, i);
  tps_pdf_writer_add_space (pdf, 0.5);
  add_plain (pdf, tps_price_book_get_tax (brief->purchase->prices).basis == TPS_TAX_GROSS
                      ? _ ("These prices are with tax where it is known, and without shipping.")
                      : _ ("These prices are before tax where it is known, and without shipping."));
}

static void
add_competing_quotes (TpsPdfWriter *pdf, const TpsPurchaseBrief *brief)
{
  const GArray *quotes = brief->competing_quotes;
  guint n_more = quotes->len - MIN (quotes->len, MOST_COMPETING_QUOTES);
  g_autofree char *more = g_strdup_printf (
      ngettext ("The workbook lists %u more.", "The workbook lists %u more.", n_more), n_more);
  const TpsPdfColumn columns[] = {
    { 0.45, PANGO_ALIGN_LEFT, _ ("Description") },
    { 0.06, PANGO_ALIGN_RIGHT, _ ("Qty") },
    { 0.14, PANGO_ALIGN_RIGHT, _ ("Unit Price") },
    { 0.35, PANGO_ALIGN_RIGHT, _ ("Against the Order’s Parts") },
  };

  if (quotes->len == 0)
    return;
  tps_pdf_writer_add_heading (pdf, _ ("Competing Quotes"));
  tps_pdf_writer_begin_table (pdf, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < quotes->len - n_more; i++)
    {
      const TpsCompetingQuote *quote = &g_array_index (quotes, TpsCompetingQuote, i);
      const TpsOffer *offer = quote->offer;
      g_autofree char *loss = tps_competing_quote_dup_loss (brief->purchase, quote);
      g_auto (GStrv) cells = g_new0 (char *, 5);

      cells[0] = two_lines (offer->product_text != NULL ? offer->product_text : offer->name, FALSE,
                            offer->supplier);
      cells[1] = quote->quantity > 0 ? tps_format_count ((double) quote->quantity)
                                     : g_strdup (TPS_UNKNOWN_MARK);
      cells[2] = amount_cell (quote->unit_price.amount, FALSE, NULL);
      cells[3] = two_lines (loss, FALSE, NULL);
      tps_pdf_writer_add_row (pdf, (const char *const *) cells);
    }
  tps_pdf_writer_add_space (pdf, 0.5);
  add_plain (pdf, n_more > 0 ? more : NULL);
}

/* Only where there are a few speeds to set side by side. */
static void
add_chart (TpsPdfWriter *pdf, const TpsPurchase *purchase)
{
  g_autoptr (TpsChart) chart = tps_chart_new (TPS_CHART_BARS, NULL);
  guint series = tps_chart_add_series (chart, NULL), n_bars = 0;

  if (purchase->choice == NULL || purchase->n_lines > MOST_BARS)
    return;
  for (guint i = 0; i < purchase->n_lines; i++)
    {
      const TpsPurchaseLine *line = &purchase->lines[i];
      const TpsEstimate *estimate = &line->result.estimate;
      g_autofree char *label = g_strdup_printf ("%u: %s", i + 1, line->name);

      if (!runs (line) || line->standing == TPS_ITEM_OTHER_TASK)
        continue;
      tps_chart_add_bar (chart, label, estimate->quant_name, NAN);
      tps_chart_add_segment (chart, n_bars, series, estimate->decode_tps);
      tps_chart_set_bar_range (chart, n_bars++, estimate->decode_low_tps,
                               estimate->decode_high_tps);
    }
  if (n_bars < 2)
    return;
  tps_chart_set_x_axis (chart, _ ("Tokens/s for each user, with the estimate’s range"),
                        TPS_SCALE_LINEAR, tps_format_speed);
  tps_chart_add_guide (chart, purchase->choice->target_tps, _ ("Target"));
  tps_pdf_writer_add_heading (pdf, _ ("Speed"));
  tps_pdf_writer_add_chart (pdf, chart);
}

static void
add_approval (TpsPdfWriter *pdf, const TpsShortlist *list)
{
  const char *const captions[] = { _ ("Requester"), _ ("Cost Centre"), _ ("Approved By"),
                                   _ ("Date and Signature") };
  const char *const values[] = { list->requester, list->cost_centre, NULL, NULL };

  tps_pdf_writer_add_heading (pdf, _ ("Approval"));
  tps_pdf_writer_add_blanks (pdf, captions, values, G_N_ELEMENTS (captions));
}

static TpsPdfWriter *
write_memo (const TpsPurchaseBrief *brief, guint n_pages)
{
  const TpsPurchase *purchase = brief->purchase;
  TpsPdfWriter *pdf =
      tps_pdf_writer_new (purchase->list->name, brief->origin, FONT_SIZE_PT, n_pages);

  add_recommendation (pdf, purchase);
  add_requirements (pdf, brief->requirements);
  add_order (pdf, purchase);
  add_options (pdf, brief);
  add_competing_quotes (pdf, brief);
  add_chart (pdf, purchase);
  add_section (pdf, _ ("Running Costs"), brief->running_costs);
  add_section (pdf, _ ("Assumptions"), brief->assumptions);
  add_section (pdf, _ ("Accuracy"), brief->accuracy);
  add_approval (pdf, purchase->list);
  return pdf;
}

GBytes *
tps_memo_to_pdf (const TpsPurchaseBrief *brief, GError **error)
{
  /* The footers need the number of pages, which only a first pass tells. */
  g_autoptr (TpsPdfWriter) trial = write_memo (brief, 0);
  g_autoptr (TpsPdfWriter) pdf = write_memo (brief, tps_pdf_writer_count_pages (trial));

  return tps_pdf_writer_finish (pdf, error);
}

GBytes *
tps_purchase_export (TpsPurchase *purchase, GPtrArray *cards, TpsExportKind kind, GError **error)
{
  g_autoptr (TpsPurchaseBrief) brief =
      kind == TPS_EXPORT_PDF ? tps_purchase_brief_new (purchase, cards) : NULL;

  return brief != NULL ? tps_memo_to_pdf (brief, error)
                       : tps_purchase_write (purchase, cards, kind, error);
}
