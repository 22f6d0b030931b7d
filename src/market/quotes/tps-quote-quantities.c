/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Prices that are not what one piece costs by itself: volume prices, and the totals of lines. */
#include "tps-pattern.h"
#include "tps-phrase.h"
#include "tps-quote-reader-private.h"
#include "tps-tax-text.h"

#define MAX_TEXT_BYTES 600
#define MAX_WORDED_MINIMUM 1000
#define CENT_UNITS (TPS_MONEY_SCALE / 100.0)

#define COUNT "(?<![\\w.,])(\\d{1,4})(?![.,]?\\d)"
#define PIECES                                                                                               \
  "\\s*(?:(?:units?|pcs?|pieces?|cards|gpus|st(?:ü|ue)ck|stk|st|karten|pi[eè]ces|unit[ée]s|unidades|uds?" \
  "|piezas|pezzi|pz|unità|stuks|peças|szt|sztuk|ks|kpl|adet|шт)(?!\\pL)|[枚台个個片张張개])"

/* Each has the count as its first group. */
static TpsPattern worded_pattern = {
  "(?|\\b(?:moq|min(?:imum|\\.)? (?:order )?(?:qty|quantity)|mindest(?:bestell|abnahme)?(?:menge|abnahme)"
  "|quantit[éà] minim\\w+|cantidad m[ií]nima|minimale afname)(?: of| is| von| de)?[\\s.:=]*" COUNT
  "|(?<!\\pL)(?:min(?:imum|imo|imaal|destens|d)?|mínimo|at least|from|ab|dès|[àa] partir de|desde|da|vanaf|od|fr[åa]n?|от"
  "|abnahme von)(?: order| purchase)?(?: of| de| di)?[\\s.:]*" COUNT PIECES
  "|\\bmin(?:imum|\\.)? order[\\s:]*" COUNT "\\s*(?:$|\\))"
  "|" COUNT "(?:" PIECES
  ")?\\s*(?:or more|and (?:up|above)|oder mehr|ou plus|et plus|o m[áa]s|o più|of meer|以上|起|이상)"
  "|" COUNT PIECES "\\s*min)"
};
static TpsPattern open_pattern = { "(?|" COUNT "\\s*\\+" PIECES "|\\bqty\\W*" COUNT "\\s*\\+)" };
/* Only where a number can be nothing but a count. */
static TpsPattern bare_pattern = {
  "(?|" COUNT
  "\\s*(?:\\+|(?:[-–~〜aà]|to|bis|tot|do)\\s*\\d)|(?:[>≥]=?|\\b(?:ab|from|min\\.?|dès|desde|vanaf|od))\\s*" COUNT
  "(?!\\s*%))"
};
static TpsPattern any_pattern = { "(\\d{1,6})" };

static guint
find_count (TpsPattern *pattern, const char *text)
{
  g_autofree char *digits =
      strnlen (text, MAX_TEXT_BYTES) < MAX_TEXT_BYTES && strpbrk (text, G_CSET_DIGITS) != NULL
          ? tps_pattern_find (pattern, text, 1)
          : NULL;

  return digits != NULL ? g_ascii_strtoull (digits, NULL, 10) : 0;
}

static guint
find_in_words (const char *text)
{
  guint count = find_count (&worded_pattern, text);

  return count > 0 ? count : find_count (&open_pattern, text);
}

guint
_tps_quote_read_noted_minimum (const TpsCsvRow *row)
{
  g_autoptr (GString) note = g_string_new (NULL);
  TpsPhrase phrase;
  guint count;

  for (guint i = 0; i < row->n_cells && note->len < MAX_TEXT_BYTES; i++)
    g_string_append_printf (note, "%s ", row->cells[i]);
  count = find_in_words (note->str);
  if (count == 0)
    return 0;
  /* "Ask for a discount on 10 or more" is no condition of these prices. */
  tps_phrase_read (&phrase, note->str);
  return tps_phrase_has (&phrase, TPS_SHIPPING_WORDS
                         "versandkostenfrei discount discounts *rabatt *rabatte remise remises"
                         " descuento descuentos sconto sconti korting ask call contact request"
                         " anfrage demande consultar ")
             ? 0
             : count;
}

void
_tps_quote_ask_about_minimum (TpsQuoteLine *line, guint minimum)
{
  if (minimum <= 1 || line->units == 0 || line->goods.thing == TPS_THING_SHIPPING)
    return;
  line->minimum = MAX (line->minimum, minimum);
  tps_quote_line_add_doubt (line, TPS_DOUBT_VOLUME, NULL);
}

void
_tps_quote_read_minimum (const TpsQuoteReader *reader, const TpsCsvRow *row, TpsQuoteLine *line)
{
  for (int i = 0; i < (int) MIN (row->n_cells, TPS_QUOTES_MAX_TITLES); i++)
    {
      const TpsQuoteTitle *title = &reader->titles[i];
      const char *text = row->cells[i];
      guint minimum = 0;

      if (title->is_minimum)
        minimum = find_count (&any_pattern, text);
      else if (i == reader->columns.of[TPS_QUOTE_QUANTITY])
        minimum = find_count (&bare_pattern, text);
      else if (i == reader->columns.of[TPS_QUOTE_PRICE] && reader->header != NULL)
        {
          text = tps_csv_cell (reader->header, i);
          minimum = MAX (find_count (&bare_pattern, text), find_in_words (text));
        }
      else if (i == reader->columns.of[TPS_QUOTE_PRODUCT] || (title->rank == 0 && !title->is_stock)
               || i == reader->columns.of[TPS_QUOTE_DETAIL])
        minimum = find_in_words (text);
      /* "RTX 4090 or more" counts nothing. */
      if (title->is_minimum || minimum <= MAX_WORDED_MINIMUM)
        _tps_quote_ask_about_minimum (line, minimum);
    }
}

static int
compare_quantities (gconstpointer a, gconstpointer b)
{
  return (int) (*(TpsQuoteLine *const *) a)->quantity
         - (int) (*(TpsQuoteLine *const *) b)->quantity;
}

static void
ask_about_cheaper (gpointer product, gpointer value, gpointer unused)
{
  GPtrArray *lines = value;
  gint64 dearest = 0, dearest_of_fewer = 0;
  guint quantity = 0;

  g_ptr_array_sort (lines, compare_quantities);
  for (guint i = 0; i < lines->len; i++)
    {
      TpsQuoteLine *line = lines->pdata[i];

      if (line->quantity > quantity)
        dearest_of_fewer = dearest;
      quantity = line->quantity;
      dearest = MAX (dearest, line->units);
      if (line->units < dearest_of_fewer)
        _tps_quote_ask_about_minimum (line, quantity);
    }
}

void
_tps_quote_find_volume_prices (TpsQuoteList *list)
{
  g_autoptr (GHashTable) products =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < list->lines->len; i++)
    {
      TpsQuoteLine *line = tps_quote_list_at (list, i);
      /* A card is the same product with a remark in brackets. */
      g_autofree char *name = g_utf8_casefold (
          line->text, line->card != NULL ? (gssize) strcspn (line->text, "([") : -1);
      g_autofree char *product =
          g_strdup_printf ("%s\n%p %d %s\n%s", g_strstrip (name), (void *) line->card,
                           line->listing.used, line->currency != NULL ? line->currency : "",
                           line->supplier != NULL ? line->supplier : "");
      GPtrArray *lines = g_hash_table_lookup (products, product);

      if (lines == NULL)
        g_hash_table_insert (products, g_steal_pointer (&product), lines = g_ptr_array_new ());
      g_ptr_array_add (lines, line);
    }
  g_hash_table_foreach (products, ask_about_cheaper, NULL);
}

/* As it stands, with its tax, or as that tax alone. */
static gboolean
shows_sum (double shown, double sum, TpsTax tax, double slack)
{
  double share = tax.rate / (100.0 * TPS_TAX_PERCENT);

  return fabs (shown - sum) <= slack || fabs (shown - sum * (1 + share)) <= slack
         || fabs (shown - sum * share) <= slack;
}

void
_tps_quote_find_line_totals (const TpsQuoteReader *reader, guint first, guint end, gint64 sum_units,
                             TpsTax tax)
{
  int column = reader->columns.of[TPS_QUOTE_PRICE];
  double of_column = 0, of_lines = 0, slack = (end - first + 1.0) * CENT_UNITS;

  if (column < 0 || column >= TPS_QUOTES_MAX_TITLES)
    return;
  for (guint i = first; i < end; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (reader->list, i);

      of_column += (double) line->units;
      of_lines += (double) line->units * MAX (line->quantity, 1);
      tax = tps_tax_fill (tax, line->tax);
    }
  if (!shows_sum ((double) sum_units, of_column, tax, slack)
      || shows_sum ((double) sum_units, of_lines, tax, slack))
    return;
  /* It is never certain: people also add up a column of unit prices. */
  for (guint i = first; i < end; i++)
    {
      TpsQuoteLine *line = tps_quote_list_at (reader->list, i);

      if (line->quantity <= 1 || line->units == 0 || line->has_agreeing_total
          || tps_quote_line_has_doubt (line, TPS_DOUBT_TOTAL))
        continue;
      if (!reader->titles[column].is_unit)
        line->units = llround (fmax (round ((double) line->units / line->quantity / CENT_UNITS), 1)
                               * CENT_UNITS);
      tps_quote_line_add_doubt (line, TPS_DOUBT_TOTAL,
                                reader->titles[column].is_unit ? NULL : line->price_text);
    }
}
