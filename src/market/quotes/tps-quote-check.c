/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-amount-text.h"
#include "tps-likely-price.h"
#include "tps-quote-reader-private.h"
#include "tps-statistics.h"

/* How many lines it takes to show what a list does not state. */
#define MIN_WITNESSES 3

static TpsLikelyPrice
find_likely_price (const TpsQuoteLine *line, const TpsPriceBook *book)
{
  return line->card != NULL ? tps_likely_price_of_card (book, line->card, line->listing.used)
                            : tps_likely_price_of_goods (book, &line->goods, &line->listing);
}

static gboolean
is_likely (TpsLikelyPrice likely, gint64 units, double rate)
{
  double usd = (double) units / TPS_MONEY_SCALE / rate;

  return usd >= likely.low && usd <= likely.high;
}

/* For a currency without a rate, the list's own cards give one. */
static double
find_rate (const TpsQuoteList *list, const TpsPriceBook *book, const char *currency)
{
  g_autoptr (GArray) ratios = g_array_new (FALSE, FALSE, sizeof (double));
  double rate = tps_likely_rate (book, currency);

  for (guint i = 0; isnan (rate) && i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);
      double ratio =
          line->card != NULL && line->currency == currency
              ? (double) line->units / TPS_MONEY_SCALE / find_likely_price (line, book).usual
              : NAN;

      if (ratio > 0)
        g_array_append_val (ratios, ratio);
    }
  return ratios->len >= MIN_WITNESSES ? tps_median (ratios) : rate;
}

/* To two digits. */
static TpsMoney
round_roughly (double amount, const char *currency)
{
  double step = fmax (pow (10, floor (log10 (amount)) - 1), 1);

  return amount >= 1 && amount < 1e13
             ? tps_money_of (llround (round (amount / step) * step) * TPS_MONEY_SCALE, currency)
             : TPS_MONEY_UNKNOWN;
}

void
tps_quote_list_check_prices (TpsQuoteList *list, const TpsPriceBook *book)
{
  g_autoptr (GHashTable) rates = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < list->lines->len; i++)
    {
      TpsQuoteLine *line = tps_quote_list_at (list, i);
      TpsLikelyPrice likely;
      double *rate;

      line->doubts &= ~(TPS_DOUBT_BIT (TPS_DOUBT_UNLIKELY) | TPS_DOUBT_BIT (TPS_DOUBT_NO_RATE));
      if (line->units == 0 || line->currency == NULL)
        continue;
      rate = g_hash_table_lookup (rates, line->currency);
      if (rate == NULL)
        {
          rate = g_memdup2 (&(double){ find_rate (list, book, line->currency) }, sizeof (double));
          g_hash_table_insert (rates, (gpointer) line->currency, rate);
        }
      likely = find_likely_price (line, book);
      line->usual_price = round_roughly (likely.usual * *rate, line->currency);
      if (likely.low > 0 && !is_likely (likely, line->units, *rate))
        tps_quote_line_add_doubt (line, isnan (*rate) ? TPS_DOUBT_NO_RATE : TPS_DOUBT_UNLIKELY,
                                  NULL);
    }
}

char
_tps_quote_infer_decimal_mark (const TpsQuoteList *list, const TpsPriceBook *book)
{
  guint n_for[2] = { 0, 0 };

  for (guint i = 0; i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);
      gboolean groups_by_comma = strchr (line->price_text, ',') != NULL;

      if (line->card != NULL && line->currency != NULL
          && tps_quote_line_has_doubt (line, TPS_DOUBT_DECIMAL_MARK))
        n_for[groups_by_comma] +=
            is_likely (find_likely_price (line, book),
                       tps_amount_read (line->price_text, groups_by_comma ? '.' : ',').units,
                       tps_likely_rate (book, line->currency));
    }
  if (n_for[0] + n_for[1] < MIN_WITNESSES || (n_for[0] > 0 && n_for[1] > 0))
    return 0;
  return n_for[0] > 0 ? ',' : '.';
}
