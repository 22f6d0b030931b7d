/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-output.h"

#include "tps-currency.h"
#include "tps-price-options.h"
#include "tps-text.h"

#define MAX_NOTES 30

static void
put_count (TpsSheet *sheet, double count)
{
  tps_sheet_put_number (sheet, count > 0 ? count : NAN);
}

static void
put_line (TpsSheet *sheet, TpsSheetFormat format, const TpsQuoteLine *line)
{
  gboolean for_people = format == TPS_SHEET_TABLE;
  gboolean is_sure = line->card != NULL && (line->doubts & TPS_DOUBTS_OF_PRODUCT) == 0;
  TpsMoney money = tps_money_of (line->units, line->units > 0 ? line->currency : NULL);
  int decimals = line->currency != NULL ? tps_currency_get_decimals (line->currency) : 2;
  g_autofree char *price = for_people && tps_money_is_known (money) ? tps_money_format (money)
                           : line->units > 0
                               ? tps_decimal_write (line->units, TPS_MONEY_DECIMALS, decimals)
                               : NULL;
  g_autofree char *excerpt = for_people ? tps_text_excerpt (line->text) : NULL;
  g_autofree char *tax =
      for_people ? tps_tax_describe (line->tax) : g_strdup (tps_tax_basis_id (line->tax.basis));
  g_autofree char *rate = tps_tax_rate_to_decimal (line->tax);
  g_autofree char *reason = for_people ? NULL : tps_quote_line_explain (line);

  tps_sheet_put_number (sheet, line->line);
  tps_sheet_put_text (sheet, for_people ? excerpt : line->text);
  if (is_sure)
    tps_sheet_put_text (sheet,
                        for_people ? tps_card_get_name (line->card) : tps_card_get_id (line->card));
  else
    tps_sheet_put_text (sheet, for_people && line->goods.thing != TPS_THING_CARD
                                   ? tps_thing_label (line->goods.thing)
                                   : NULL);
  put_count (sheet, line->quantity);
  tps_sheet_put_decimal (sheet, price);
  tps_sheet_put_text (sheet, line->currency);
  tps_sheet_put_text (sheet, line->supplier);
  tps_sheet_put_text (sheet, line->listing.used ? "used" : "new");
  tps_sheet_put_text (sheet, tps_quote_line_get_status (line));
  tps_sheet_put_text (sheet, tax);
  tps_sheet_put_decimal (sheet, rate);
  tps_put_money (sheet, format, tps_tax_split (money, line->tax).net);
  tps_sheet_put_text (sheet, line->valid_until);
  tps_sheet_put_text (sheet, line->date);
  tps_sheet_put_text (sheet, line->number);
  tps_sheet_put_text (sheet, line->lead_time);
  tps_sheet_put_text (sheet, tps_thing_id (line->goods.thing));
  put_count (sheet, line->goods.gpu_slots);
  put_count (sheet, line->goods.memory_gib);
  tps_sheet_put_flag (sheet, tps_quote_line_is_kept (line));
  tps_sheet_put_text (sheet, line->card != NULL && !is_sure ? tps_card_get_id (line->card) : NULL);
  tps_sheet_put_text (sheet, reason);
}

TpsSheet *
tps_quote_output_make_sheet (const TpsQuoteList *list, TpsSheetFormat format)
{
  const char *const columns[][2] = {
    { "line", _ ("Line") },
    { "text", _ ("Text") },
    { "card_id", _ ("Read As") },
    { "quantity", _ ("Quantity") },
    { "unit_price", _ ("Unit Price") },
    { "currency", NULL },
    { "supplier", _ ("Supplier") },
    { "condition", NULL },
    { "status", NULL },
    { "tax", _ ("Net or Gross") },
    { "tax_rate", NULL },
    { "net_price", NULL },
    { "valid_until", NULL },
    { "date", NULL },
    { "quote_number", NULL },
    { "lead_time", NULL },
    { "thing", NULL },
    { "gpu_slots", NULL },
    { "memory_gib", NULL },
    { "kept", NULL },
    { "likely_card_id", NULL },
    { "reason", NULL },
  };
  TpsSheet *sheet = tps_sheet_new ();

  tps_sheet_add_columns (sheet, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < list->lines->len; i++)
    put_line (sheet, format, tps_quote_list_at (list, i));
  return sheet;
}

static char *
find_remedy (const TpsQuoteLine *line)
{
  static const char *const options[TPS_N_DOUBTS + 1] = {
    [TPS_DOUBT_DECIMAL_MARK] = "--decimal-mark",
    [TPS_DOUBT_CURRENCY] = "--currency",
    [TPS_DOUBT_COLUMN] = "--price-column",
    [TPS_DOUBT_DATE_ORDER] = "--date-order",
  };
  const char *option = options[tps_quote_line_get_doubt (line)];

  if (line->card == NULL && line->listing.kind != TPS_LISTING_NO_CARD
      && (line->goods.thing == TPS_THING_CARD || line->goods.thing == TPS_THING_OTHER))
    return g_strdup ("--match");
  if (!tps_quote_line_needs_answer (line))
    return NULL;
  if (option == NULL && tps_quote_line_can_be_accepted (line))
    return g_strdup_printf ("--accept %u", line->line);
  return g_strdup (option);
}

static void
note_rest (guint n_all)
{
  if (n_all > MAX_NOTES)
    tps_note (ngettext ("and %u more", "and %u more", n_all - MAX_NOTES), n_all - MAX_NOTES);
}

static void
note_doubts (const TpsQuoteList *list)
{
  guint n_doubts = 0;

  /* Questions first, since a shop's list has many more lines that are simply no cards. */
  for (int asks = TRUE; asks >= FALSE; asks--)
    for (guint i = 0; i < list->lines->len; i++)
      {
        const TpsQuoteLine *line = tps_quote_list_at (list, i);
        g_autofree char *doubt =
            tps_quote_line_needs_answer (line) == asks ? tps_quote_line_explain (line) : NULL;
        g_autofree char *remedy = NULL;

        if (doubt == NULL || ++n_doubts > MAX_NOTES)
          continue;
        remedy = find_remedy (line);
        if (remedy != NULL)
          /* Translators: a file, a line number, a sentence or question, and an option. */
          tps_note (_ ("%s, line %u: %s You can settle it with %s."), list->name, line->line, doubt,
                    remedy);
        else
          /* Translators: a file, a line number and a sentence. */
          tps_note (_ ("%s, line %u: %s"), list->name, line->line, doubt);
      }
  note_rest (n_doubts);
}

static void
note_price_column (const TpsQuoteList *list)
{
  const TpsQuoteColumns *columns = &list->answers.columns;
  gboolean from_total = columns->of[TPS_QUOTE_PRICE] < 0;
  g_autofree char *title = NULL;

  if (columns->header_row < 0)
    return;
  title =
      tps_text_excerpt (tps_csv_cell (&list->csv->rows[columns->header_row],
                                      columns->of[from_total ? TPS_QUOTE_TOTAL : TPS_QUOTE_PRICE]));
  if (from_total)
    tps_note (_ ("Prices are the column “%s” divided by the quantity."), title);
  else
    tps_note (_ ("Prices are from the column “%s”."), title);
}

static void
note_date (const TpsQuoteDate *date)
{
  g_autofree char *shown =
      date->text != NULL && date->day == NULL ? tps_text_excerpt (date->text) : NULL;

  if (shown != NULL && date->has_open_order)
    tps_note (
        _ ("Does “%s” start with the day or the month? It is left out unless you say with --date-order."),
        shown);
  else if (shown != NULL)
    tps_note (_ ("“%s” cannot be read as a date."), shown);
}

void
tps_quote_output_note_questions (const TpsQuoteList *list, const TpsPriceBook *book)
{
  TpsTaxQuestion question = tps_quote_list_find_tax_question (list, book);

  note_price_column (list);
  note_doubts (list);
  note_date (&list->terms.date);
  note_date (&list->terms.valid_until);
  if (question == TPS_TAX_QUESTION_BASIS)
    tps_note (
        _ ("Do these prices include tax? Say with --tax net or --tax gross, and --tax-rate."));
  else if (question == TPS_TAX_QUESTION_RATE)
    tps_note (_ ("What is the tax rate? Say with --tax-rate."));
}

static void
note_replaced (const TpsOffer *old, gboolean is_dry_run)
{
  g_autofree char *name = tps_text_excerpt (old->name);
  g_autofree char *amount = tps_money_format (old->amount);
  g_autofree char *origin = tps_text_excerpt (old->supplier != NULL ? old->supplier : old->source);

  /* Translators: a product, its price, and a supplier or a file. */
  tps_note (is_dry_run ? _ ("It would replace %s at %s, from %s.")
                       : _ ("It replaces %s at %s, from %s."),
            name, amount, origin);
}

void
tps_quote_output_note_stored (const GArray *offers, const GPtrArray *replaced, gboolean is_dry_run)
{
  guint n_cards = 0, n_others;

  for (guint i = 0; i < offers->len; i++)
    n_cards += g_array_index (offers, TpsOffer, i).thing == TPS_THING_CARD;
  n_others = offers->len - n_cards;
  tps_note (is_dry_run
                ? ngettext ("%u price would be stored.", "%u prices would be stored.", n_cards)
                : ngettext ("%u price stored.", "%u prices stored.", n_cards),
            n_cards);
  if (n_others > 0)
    tps_note (is_dry_run ? ngettext ("%u line that is no card would be kept too.",
                                     "%u lines that are no cards would be kept too.", n_others)
                         : ngettext ("%u line that is no card is kept too.",
                                     "%u lines that are no cards are kept too.", n_others),
              n_others);
  for (guint i = 0; i < MIN (replaced->len, MAX_NOTES); i++)
    note_replaced (replaced->pdata[i], is_dry_run);
  note_rest (replaced->len);
}
