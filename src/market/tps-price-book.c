/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-price-book.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

#define LAUNCH_CURRENCY "USD"
#define RATE_SCALE G_GINT64_CONSTANT (10000000000)

struct _TpsPriceBook
{
  TpsQuote *quotes;
  guint n_quotes;
  TpsRate *rates;
  guint n_rates;
  GHashTable *first_quotes; /* by card id */
  const char *currency;
  GStringChunk *texts;
};

static void
keep (TpsPriceBook *book, const char **text)
{
  if (*text != NULL)
    *text = g_string_chunk_insert_const (book->texts, *text);
}

static int
compare_quotes (const void *first, const void *second)
{
  const TpsQuote *a = first, *b = second;
  int sign = strcmp (a->card_id, b->card_id);

  if (sign == 0)
    sign = strcmp (a->amount.currency, b->amount.currency);
  if (sign == 0)
    sign = (a->amount.units > b->amount.units) - (a->amount.units < b->amount.units);
  return sign != 0 ? sign : (a->id > b->id) - (a->id < b->id);
}

static const char *
find_commonest_currency (const TpsPriceBook *book)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  const char *commonest = LAUNCH_CURRENCY;
  guint most = 0;

  for (guint i = 0; i < book->n_quotes; i++)
    {
      char *currency = book->quotes[i].amount.currency;
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, currency)) + 1;

      g_hash_table_insert (counts, currency, GUINT_TO_POINTER (count));
      if (count > most)
        {
          most = count;
          commonest = currency;
        }
    }
  return g_intern_string (commonest);
}

TpsPriceBook *
tps_price_book_new (const TpsQuote *quotes, guint n_quotes, const TpsRate *rates, guint n_rates)
{
  TpsPriceBook *book = g_atomic_rc_box_new0 (TpsPriceBook);

  book->quotes = g_memdup2 (quotes, n_quotes * sizeof *quotes);
  book->n_quotes = n_quotes;
  book->rates = g_memdup2 (rates, n_rates * sizeof *rates);
  book->n_rates = n_rates;
  book->first_quotes = g_hash_table_new (g_str_hash, g_str_equal);
  book->texts = g_string_chunk_new (1024);

  if (n_quotes > 0)
    qsort (book->quotes, n_quotes, sizeof *quotes, compare_quotes);
  for (guint i = n_quotes; i-- > 0;)
    {
      TpsQuote *quote = &book->quotes[i];

      keep (book, &quote->card_id);
      keep (book, &quote->card_name);
      keep (book, &quote->supplier);
      keep (book, &quote->date);
      keep (book, &quote->note);
      keep (book, &quote->source);
      g_hash_table_insert (book->first_quotes, (gpointer) quote->card_id, quote);
    }
  for (guint i = 0; i < n_rates; i++)
    {
      keep (book, &book->rates[i].base);
      keep (book, &book->rates[i].quote);
      keep (book, &book->rates[i].date);
    }
  book->currency = find_commonest_currency (book);
  return book;
}

TpsPriceBook *
tps_price_book_ref (TpsPriceBook *book)
{
  return book != NULL ? g_atomic_rc_box_acquire (book) : NULL;
}

static void
clear_book (gpointer data)
{
  TpsPriceBook *book = data;

  g_free (book->quotes);
  g_free (book->rates);
  g_hash_table_unref (book->first_quotes);
  g_string_chunk_free (book->texts);
}

void
tps_price_book_unref (TpsPriceBook *book)
{
  if (book != NULL)
    g_atomic_rc_box_release_full (book, clear_book);
}

const char *
tps_price_book_get_currency (const TpsPriceBook *book)
{
  return book != NULL ? book->currency : LAUNCH_CURRENCY;
}

const TpsQuote *
tps_price_book_get_quotes (const TpsPriceBook *book, const char *card_id, guint *n_quotes)
{
  const TpsQuote *first;

  *n_quotes = 0;
  if (book == NULL || book->n_quotes == 0)
    return NULL;
  if (card_id == NULL)
    {
      *n_quotes = book->n_quotes;
      return book->quotes;
    }
  first = g_hash_table_lookup (book->first_quotes, card_id);
  /* Equal texts share their storage. */
  while (first != NULL && first + *n_quotes < book->quotes + book->n_quotes
         && first[*n_quotes].card_id == first->card_id)
    ++*n_quotes;
  return first;
}

const TpsRate *
tps_price_book_get_rates (const TpsPriceBook *book, guint *n_rates)
{
  *n_rates = book != NULL ? book->n_rates : 0;
  return book != NULL ? book->rates : NULL;
}

TpsMoney
tps_price_book_convert (const TpsPriceBook *book, TpsMoney money, const char *currency)
{
  if (g_str_equal (money.currency, currency))
    return money;
  for (guint i = 0; book != NULL && i < book->n_rates; i++)
    {
      const TpsRate *rate = &book->rates[i];

      if (g_str_equal (rate->base, money.currency) && g_str_equal (rate->quote, currency))
        return tps_money_exchange (money, rate->scaled, RATE_SCALE, currency);
      if (g_str_equal (rate->quote, money.currency) && g_str_equal (rate->base, currency))
        return tps_money_exchange (money, RATE_SCALE, rate->scaled, currency);
    }
  return TPS_MONEY_UNKNOWN;
}

static const TpsQuote *
find_cheapest (const TpsPriceBook *book, const TpsQuote *quotes, guint n_quotes,
               const char *currency)
{
  const TpsQuote *cheapest = NULL;
  gint64 least = G_MAXINT64;

  for (guint i = 0; i < n_quotes; i++)
    {
      TpsMoney amount = tps_price_book_convert (book, quotes[i].amount, currency);

      if (tps_money_is_known (amount) && amount.units < least)
        {
          least = amount.units;
          cheapest = &quotes[i];
        }
    }
  return cheapest;
}

const TpsQuote *
tps_price_book_find_quote (const TpsPriceBook *book, const char *card_id, const char *currency)
{
  guint n_quotes;
  const TpsQuote *quotes = tps_price_book_get_quotes (book, card_id, &n_quotes);
  const TpsQuote *cheapest;

  if (n_quotes == 0)
    return NULL;
  cheapest = find_cheapest (book, quotes, n_quotes, currency != NULL ? currency : book->currency);
  if (cheapest == NULL && currency == NULL)
    return find_cheapest (book, quotes, n_quotes, quotes[0].amount.currency);
  return cheapest;
}

/* Of one card, in the currency that it was priced in. */
static TpsMoney
find_card_price (const TpsPriceBook *book, TpsCard *card, const char *currency,
                 gboolean quoted_only, TpsPriceKind *kind)
{
  double launch_usd = tps_card_get_record (card)->launch_price_usd;
  const char *id = tps_card_spec_get_listed_id (tps_card_get_spec (card));
  guint n_quotes;

  if (tps_price_book_get_quotes (book, id, &n_quotes) != NULL)
    {
      const TpsQuote *quote = tps_price_book_find_quote (book, id, currency);

      return quote != NULL ? quote->amount : TPS_MONEY_UNKNOWN;
    }
  if (quoted_only || !(launch_usd > 0))
    return TPS_MONEY_UNKNOWN;
  *kind =
      MIN (*kind, tps_card_get_marks (card) & TPS_CARD_MARK_ESTIMATED_PRICE ? TPS_PRICE_ESTIMATED
                                                                            : TPS_PRICE_LAUNCH);
  return tps_money_of (llround (launch_usd * TPS_MONEY_SCALE), LAUNCH_CURRENCY);
}

TpsPrice
tps_price_book_get_price (const TpsPriceBook *book, const TpsBuild *build, const char *currency,
                          gboolean quoted_only)
{
  const char *compared_in = currency != NULL ? currency : tps_price_book_get_currency (book);
  TpsPrice price = { .kind = TPS_PRICE_QUOTED };
  TpsMoney as_priced = TPS_MONEY_UNKNOWN, compared = TPS_MONEY_UNKNOWN;

  for (guint i = 0; i < build->n_parts; i++)
    {
      TpsMoney each =
          find_card_price (book, tps_build_get_card (build, i), currency, quoted_only, &price.kind);
      TpsMoney part = tps_money_times (each, build->parts[i].count);
      TpsMoney converted =
          tps_money_times (tps_price_book_convert (book, each, compared_in), build->parts[i].count);

      as_priced = i == 0 ? part : tps_money_add (as_priced, part);
      compared = i == 0 ? converted : tps_money_add (compared, converted);
    }
  price.amount = currency == NULL && tps_money_is_known (as_priced) ? as_priced : compared;
  if (!tps_money_is_known (price.amount))
    return (TpsPrice){ .comparable = NAN };
  price.converted = !tps_money_equal (price.amount, as_priced);
  price.comparable = tps_money_to_double (compared);
  return price;
}

char *
tps_price_format (const TpsPrice *price)
{
  g_autofree char *amount = tps_money_format (price->amount);

  if (price->kind == TPS_PRICE_ESTIMATED)
    /* Translators: an estimate of what a card cost when it came out. */
    return g_strdup_printf (_ ("About %s at launch"), amount);
  if (price->kind == TPS_PRICE_LAUNCH)
    /* Translators: what a card cost when it came out. */
    return g_strdup_printf (_ ("%s at launch"), amount);
  return g_steal_pointer (&amount);
}

const char *
tps_price_kind_id (TpsPriceKind kind)
{
  static const char *const ids[] = { NULL, "estimated", "launch", "quoted" };

  return ids[kind];
}

const char *
tps_price_kind_label (TpsPriceKind kind)
{
  static const char *const labels[] = { NULL, N_ ("Estimated launch price"), N_ ("Launch price"),
                                        N_ ("Your price") };

  return kind != TPS_PRICE_UNKNOWN ? _ (labels[kind]) : NULL;
}
