/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-price-book.h"

#include "tps-date.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#define PIVOT_CURRENCY "USD"
#define MONTH_DAYS 30.4
#define OLD_MONTHS 2

struct _TpsPriceBook
{
  TpsOffer *quotes;
  guint n_quotes;
  TpsRate *rates;
  guint n_rates;
  GStringChunk *texts;
  TpsMarket *market;
  TpsPriceView view;
  const char *today;

  /* The view, with what it leaves open filled in. */
  const char *currency;
  TpsTax tax;
};

static int
compare_quotes (const void *first, const void *second)
{
  const TpsOffer *a = first, *b = second;
  int sign = tps_offer_compare_things (a, b);

  if (sign == 0)
    sign = strcmp (a->amount.currency, b->amount.currency);
  if (sign == 0)
    sign = (a->amount.units > b->amount.units) - (a->amount.units < b->amount.units);
  return sign != 0 ? sign : (a->id > b->id) - (a->id < b->id);
}

static gconstpointer
currency_key (const TpsOffer *quote)
{
  return g_intern_string (quote->amount.currency);
}

static gconstpointer
tax_rate_key (const TpsOffer *quote)
{
  return quote->tax.has_rate ? GINT_TO_POINTER (quote->tax.rate + 1) : NULL;
}

/* One of the quotes that have the commonest key; NULL if none has a key. */
static const TpsOffer *
find_commonest (const TpsPriceBook *book, gconstpointer (*get_key) (const TpsOffer *quote))
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  const TpsOffer *commonest = NULL;
  guint most = 0;

  for (guint i = 0; i < book->n_quotes; i++)
    {
      gconstpointer key = get_key (&book->quotes[i]);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key)) + 1;

      g_hash_table_insert (counts, (gpointer) key, GUINT_TO_POINTER (count));
      if (key != NULL && count > most)
        {
          most = count;
          commonest = &book->quotes[i];
        }
    }
  return commonest;
}

static guint
count_on_basis (const TpsPriceBook *book, TpsTaxBasis basis)
{
  guint count = 0;

  for (guint i = 0; i < book->n_quotes; i++)
    count += book->quotes[i].tax.basis == basis;
  return count;
}

static TpsTax
settle_tax (const TpsPriceBook *book)
{
  const TpsOffer *taxed = find_commonest (book, tax_rate_key);
  TpsTax tax = book->view.tax.has_rate || taxed == NULL ? book->view.tax : taxed->tax;
  guint n_gross = count_on_basis (book, TPS_TAX_GROSS), n_net = count_on_basis (book, TPS_TAX_NET);

  tax.basis = book->view.tax.basis;
  /* Without a rate nothing can be restated, so the basis is one that has prices on it. */
  if (!tax.has_rate && (n_gross == 0 || tax.basis == TPS_TAX_UNKNOWN))
    tax.basis = n_gross > n_net ? TPS_TAX_GROSS : TPS_TAX_NET;
  /* Whoever has only prices with tax pays it. */
  if (tax.basis == TPS_TAX_UNKNOWN)
    tax.basis = n_gross > 0 && n_net == 0 ? TPS_TAX_GROSS : TPS_TAX_NET;
  return tax;
}

static void
settle_view (TpsPriceBook *book)
{
  const TpsOffer *typical = find_commonest (book, currency_key);

  book->currency = book->view.currency;
  if (book->currency == NULL)
    book->currency = typical != NULL ? currency_key (typical) : PIVOT_CURRENCY;
  book->tax = settle_tax (book);
}

TpsPriceBook *
tps_price_book_new (const TpsOffer *quotes, guint n_quotes, const TpsRate *rates, guint n_rates)
{
  TpsPriceBook *book = g_atomic_rc_box_new0 (TpsPriceBook);

  book->quotes = g_memdup2 (quotes, n_quotes * sizeof *quotes);
  book->n_quotes = n_quotes;
  book->rates = g_memdup2 (rates, n_rates * sizeof *rates);
  book->n_rates = n_rates;
  book->texts = g_string_chunk_new (1024);
  book->today = tps_today ();

  for (guint i = 0; i < n_quotes; i++)
    {
      book->quotes[i].kind = TPS_PRICE_QUOTED;
      tps_offer_keep_texts (&book->quotes[i], book->texts);
    }
  if (n_quotes > 0)
    qsort (book->quotes, n_quotes, sizeof *quotes, compare_quotes);
  for (guint i = 0; i < n_rates; i++)
    book->rates[i] = (TpsRate){ g_intern_string (rates[i].base), g_intern_string (rates[i].quote),
                                rates[i].scaled, g_intern_string (rates[i].date) };
  settle_view (book);
  return book;
}

TpsPriceBook *
tps_price_book_new_from_catalog (void)
{
  TpsPriceBook *book = tps_price_book_new (NULL, 0, NULL, 0);

  book->market = tps_market_new_from_catalog (NULL, 0, NULL, 0);
  return book;
}

TpsPriceBook *
tps_price_book_derive (const TpsPriceBook *book, TpsMarket *market, const TpsPriceView *view,
                       const char *today)
{
  TpsPriceBook *copy =
      tps_price_book_new (book->quotes, book->n_quotes, book->rates, book->n_rates);

  copy->market = tps_market_ref (market != NULL ? market : book->market);
  copy->view = view != NULL ? *view : book->view;
  copy->today = today != NULL ? g_intern_string (today) : book->today;
  settle_view (copy);
  return copy;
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
  g_string_chunk_free (book->texts);
  tps_market_unref (book->market);
}

void
tps_price_book_unref (TpsPriceBook *book)
{
  if (book != NULL)
    g_atomic_rc_box_release_full (book, clear_book);
}

const TpsMarket *
tps_price_book_get_market (const TpsPriceBook *book)
{
  return book != NULL ? book->market : NULL;
}

const char *
tps_price_book_get_today (const TpsPriceBook *book)
{
  return book != NULL ? book->today : tps_today ();
}

TpsPriceView
tps_price_book_get_view (const TpsPriceBook *book)
{
  return book != NULL ? book->view : (TpsPriceView){ NULL };
}

const char *
tps_price_book_get_currency (const TpsPriceBook *book)
{
  return book != NULL ? book->currency : PIVOT_CURRENCY;
}

TpsTax
tps_price_book_get_tax (const TpsPriceBook *book)
{
  return book != NULL ? book->tax : (TpsTax){ TPS_TAX_NET };
}

char *
tps_price_book_describe_tax_gap (const TpsPriceBook *book)
{
  guint n_gross;

  if (book == NULL || book->tax.has_rate)
    return NULL;
  if (book->tax.basis == TPS_TAX_GROSS)
    return g_strdup (_ (
        "No tax rate is known, so prices before tax, such as the market’s, are not ranked against yours."));
  if (book->view.tax.basis == TPS_TAX_GROSS)
    return g_strdup (_ ("No tax rate is known, so prices are before tax."));
  n_gross = count_on_basis (book, TPS_TAX_GROSS);
  if (n_gross == 0)
    return NULL;
  return g_strdup_printf (
      ngettext ("%u of your prices includes tax at an unknown rate, and is not ranked.",
                "%u of your prices include tax at an unknown rate, and are not ranked.", n_gross),
      n_gross);
}

char *
tps_price_book_describe_old_age (const TpsPriceBook *book)
{
  double days = tps_days_between (tps_market_get_date (tps_price_book_get_market (book)),
                                  tps_price_book_get_today (book));
  guint months = (guint) MAX (days / MONTH_DAYS, 0);

  if (months < OLD_MONTHS)
    return NULL;
  return g_strdup_printf (
      ngettext ("Market prices are %u month old", "Market prices are %u months old", months),
      months);
}

const TpsOffer *
tps_price_book_get_quotes_for (const TpsPriceBook *book, TpsThing thing, const char *thing_id,
                               guint *n_quotes)
{
  *n_quotes = 0;
  return book != NULL ? tps_offers_find (book->quotes, book->n_quotes, thing, thing_id, n_quotes)
                      : NULL;
}

const TpsOffer *
tps_price_book_get_quotes (const TpsPriceBook *book, const char *card_id, guint *n_quotes)
{
  if (book == NULL || card_id != NULL)
    return tps_price_book_get_quotes_for (book, TPS_THING_CARD, card_id, n_quotes);
  *n_quotes = book->n_quotes;
  return book->quotes;
}

static const char *
or_empty (const char *text)
{
  return text != NULL ? text : "";
}

/* A named supplier's lists replace each other whatever their files are called. Without a name, only
 * the same file does, or `by_line` the very same line in a copy of it. */
static char *
dup_edition_key (const TpsOffer *quote, gboolean by_line)
{
  g_autofree char *supplier = g_ascii_strdown (or_empty (quote->supplier), -1);
  GString *key = g_string_new (NULL);

  g_string_printf (key, "%d %d %d\n%s\n%s\n%s\n", quote->thing, quote->used, quote->source != NULL,
                   or_empty (quote->thing_id),
                   quote->thing == TPS_THING_CARD ? "" : or_empty (quote->name), supplier);
  if (supplier[0] == '\0' && by_line)
    g_string_append_printf (key, "\n%" G_GINT64_FORMAT "%s\n%s", quote->amount.units,
                            quote->amount.currency, or_empty (quote->note));
  else if (supplier[0] == '\0')
    g_string_append (key, or_empty (quote->source));
  return g_string_free (key, FALSE);
}

static char *
dup_list_key (const TpsOffer *quote)
{
  g_autofree char *supplier = g_ascii_strdown (or_empty (quote->supplier), -1);

  return g_strconcat (supplier, "\n", quote->source, NULL);
}

/* Such lines hold only for the goods that they are listed with. */
static gboolean
is_extra (const TpsOffer *quote)
{
  return quote->thing == TPS_THING_SHIPPING || quote->thing == TPS_THING_OTHER;
}

static gboolean
has_next_edition (GHashTable *editions, const TpsOffer *quote)
{
  g_autofree char *list = dup_edition_key (quote, FALSE);
  g_autofree char *line = dup_edition_key (quote, TRUE);

  return g_hash_table_contains (editions, list) || g_hash_table_contains (editions, line);
}

static GHashTable *
new_key_set (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

GPtrArray *
tps_price_book_find_superseded (const TpsPriceBook *book, const TpsOffer *quotes, guint n_quotes)
{
  g_autoptr (GHashTable) editions = new_key_set ();
  g_autoptr (GHashTable) new_lists = new_key_set ();
  g_autoptr (GHashTable) lists_with_goods_left = new_key_set ();
  GPtrArray *superseded = g_ptr_array_new ();
  guint n_old = book != NULL ? book->n_quotes : 0;

  for (guint i = 0; i < n_quotes; i++)
    {
      TpsOffer unnamed = quotes[i];

      g_hash_table_add (editions, dup_edition_key (&quotes[i], FALSE));
      g_hash_table_add (editions, dup_edition_key (&quotes[i], TRUE));
      if (quotes[i].source == NULL)
        continue;
      /* The same file may have been imported before its supplier was known. */
      unnamed.supplier = NULL;
      g_hash_table_add (editions, dup_edition_key (&unnamed, FALSE));
      g_hash_table_add (new_lists, dup_list_key (&unnamed));
      g_hash_table_add (new_lists, dup_list_key (&quotes[i]));
    }
  for (guint i = 0; i < n_old; i++)
    if (!is_extra (&book->quotes[i]) && !has_next_edition (editions, &book->quotes[i]))
      g_hash_table_add (lists_with_goods_left, dup_list_key (&book->quotes[i]));
  for (guint i = 0; i < n_old; i++)
    {
      TpsOffer *old = &book->quotes[i];
      g_autofree char *list = dup_list_key (old);
      gboolean is_same_list = g_hash_table_contains (new_lists, list);
      gboolean is_still_needed =
          is_extra (old) && !is_same_list && g_hash_table_contains (lists_with_goods_left, list);

      /* A list's shipping lines add up, so a renamed one must not stay beside its successor. */
      if ((old->thing == TPS_THING_SHIPPING && is_same_list)
          || (has_next_edition (editions, old) && !is_still_needed))
        g_ptr_array_add (superseded, old);
    }
  return superseded;
}

const TpsRate *
tps_price_book_get_rates (const TpsPriceBook *book, guint *n_rates)
{
  *n_rates = book != NULL ? book->n_rates : 0;
  return book != NULL ? book->rates : NULL;
}

/* An amount of one currency × numerator / denominator is an amount of another. */
typedef struct
{
  gint64 numerator, denominator;
} Ratio;

static gboolean
find_ratio (const TpsRate *rates, guint n_rates, const char *from, const char *to, Ratio *ratio)
{
  for (guint i = 0; i < n_rates; i++)
    {
      const TpsRate *rate = &rates[i];

      if (g_str_equal (rate->quote, to) && g_str_equal (rate->base, from))
        *ratio = (Ratio){ rate->scaled, TPS_RATE_SCALE };
      else if (g_str_equal (rate->quote, from) && g_str_equal (rate->base, to))
        *ratio = (Ratio){ TPS_RATE_SCALE, rate->scaled };
      else
        continue;
      return TRUE;
    }
  return FALSE;
}

/* Scaled as a rate is; 0 if unknown. */
static gint64
find_per_pivot (const TpsPriceBook *book, const char *currency)
{
  guint n_rates;
  const TpsRate *rates = tps_market_get_rates (book->market, &n_rates);
  Ratio ratio = { 1, 1 };
  __int128 scaled;

  if (!g_str_equal (currency, PIVOT_CURRENCY)
      && !find_ratio (book->rates, book->n_rates, PIVOT_CURRENCY, currency, &ratio)
      && !find_ratio (rates, n_rates, PIVOT_CURRENCY, currency, &ratio))
    return 0;
  scaled =
      ((__int128) TPS_RATE_SCALE * ratio.numerator + ratio.denominator / 2) / ratio.denominator;
  return scaled <= G_MAXINT64 ? (gint64) scaled : 0;
}

TpsMoney
tps_price_book_convert (const TpsPriceBook *book, TpsMoney money, const char *currency)
{
  Ratio ratio;

  if (g_str_equal (money.currency, currency))
    return money;
  if (book == NULL || !tps_money_is_known (money))
    return TPS_MONEY_UNKNOWN;
  if (!find_ratio (book->rates, book->n_rates, money.currency, currency, &ratio))
    ratio = (Ratio){ find_per_pivot (book, currency), find_per_pivot (book, money.currency) };
  if (ratio.numerator == 0 || ratio.denominator == 0)
    return TPS_MONEY_UNKNOWN;
  return tps_money_exchange (money, ratio.numerator, ratio.denominator, currency);
}
