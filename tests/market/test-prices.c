/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tax, and the policy that picks among offers. */

#include "tps-prices.h"
#include "tps-test.h"

#define TODAY "2026-12-26"
#define CARD "nvidia-geforce-rtx-3090"
#define CENT (TPS_MONEY_SCALE / 100)

#define NET ((TpsTax){ TPS_TAX_NET })
#define GROSS ((TpsTax){ TPS_TAX_GROSS })
#define AT_19(basis) ((TpsTax){ basis, TRUE, 19 * TPS_TAX_PERCENT })

static TpsMoney
money (double amount, const char *currency)
{
  return tps_money_of (llround (amount * TPS_MONEY_SCALE), currency);
}

static TpsOffer
quote (double amount, const char *currency, const char *date)
{
  return (
      TpsOffer){ .thing_id = CARD, .name = "", .amount = money (amount, currency), .date = date };
}

static TpsOffer
seen (double usd, TpsTerms terms, const char *date, const char *source)
{
  return (TpsOffer){ .thing_id = CARD,
                     .amount = money (usd, "USD"),
                     .date = date,
                     .source = source,
                     .terms = terms,
                     .tax = NET,
                     .region = "US" };
}

static TpsPriceBook *
book_of (const TpsOffer *quotes, guint n_quotes, const TpsOffer *offers, guint n_offers, TpsTax tax,
         const char *today)
{
  static const TpsRate rates[] = { { "USD", "EUR", 8000000000 }, { "USD", "GBP", 5000000000 } };
  g_autoptr (TpsPriceBook) own = tps_price_book_new (quotes, n_quotes, NULL, 0);
  g_autoptr (TpsMarket) market = tps_market_new (offers, n_offers, rates, G_N_ELEMENTS (rates));

  return tps_price_book_derive (own, market, &(TpsPriceView){ .tax = tax }, today);
}

static TpsPrice
price_in (const TpsPriceBook *book, const char *currency)
{
  return tps_price_book_price_thing (book, TPS_THING_CARD, CARD, &(TpsPricePolicy){ currency },
                                     NULL);
}

static TpsPrice
price_from_market (const TpsOffer *offers, guint n_offers)
{
  g_autoptr (TpsPriceBook) book = book_of (NULL, 0, offers, n_offers, NET, TODAY);

  return price_in (book, "USD");
}

static void
test_tax_is_exact (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (19);
  const gint64 whole = 100 * (gint64) TPS_TAX_PERCENT;

  for (int i = 0; i < 20000; i++)
    {
      gint64 cents = g_rand_int_range (random, 0, i % 2 ? 1000 : G_MAXINT32);
      int rate = i % 3 ? g_rand_int_range (random, 0, 31) * TPS_TAX_PERCENT
                       : g_rand_int_range (random, 0, (int) whole + 1);
      TpsMoney amount = tps_money_of (cents * CENT, "EUR");
      TpsTaxSplit up = tps_tax_split (amount, (TpsTax){ TPS_TAX_NET, TRUE, rate });
      TpsTaxSplit down = tps_tax_split (amount, (TpsTax){ TPS_TAX_GROSS, TRUE, rate });
      gint64 tax_error = 2 * (up.tax.units / CENT * whole - cents * rate);
      gint64 net_error = 2 * (down.net.units / CENT * (whole + rate) - cents * whole);

      g_assert_cmpint (up.net.units + up.tax.units, ==, up.gross.units);
      g_assert_cmpint (down.net.units + down.tax.units, ==, amount.units);
      g_assert_cmpint (up.tax.units % CENT + down.net.units % CENT, ==, 0);
      /* Within half a cent, with halves going up. */
      g_assert_true (tax_error > -whole && tax_error <= whole);
      g_assert_true (net_error > -(whole + rate) && net_error <= whole + rate);
      g_assert_true (tps_money_equal (
          tps_tax_split (up.gross, (TpsTax){ TPS_TAX_GROSS, TRUE, rate }).net, amount));
    }
  g_assert_cmpint (tps_tax_split (money (999, "JPY"), AT_19 (TPS_TAX_NET)).gross.units, ==,
                   1189 * TPS_MONEY_SCALE);
}

static void
test_net_is_never_ranked_against_gross (void)
{
  TpsOffer quotes[] = { quote (7690, "EUR", TODAY), quote (8799, "EUR", TODAY) };
  g_autoptr (TpsPriceBook) net = NULL, gross = NULL, no_rate = NULL;
  g_autofree char *gap = NULL;

  quotes[0].tax = NET;
  quotes[1].tax = AT_19 (TPS_TAX_GROSS);
  net = book_of (quotes, 2, NULL, 0, NET, TODAY);
  gross = book_of (quotes, 2, NULL, 0, GROSS, TODAY);
  g_assert_cmpfloat (price_in (net, "EUR").comparable, ==, 7394.12);
  g_assert_cmpfloat (price_in (gross, "EUR").comparable, ==, 8799);
  g_assert_cmpfloat (tps_price_book_price_offer (
                         gross, tps_price_book_get_quotes (gross, CARD, &(guint){ 0 }), "EUR")
                         .comparable,
                     ==, 9151.10);

  quotes[1] = quote (7000, "EUR", TODAY);
  quotes[1].tax = GROSS;
  no_rate = book_of (quotes, 2, NULL, 0, NET, TODAY);
  gap = tps_price_book_describe_tax_gap (no_rate);
  g_assert_cmpfloat (price_in (no_rate, "EUR").comparable, ==, 7690);
  tps_assert_contains (gap, "1 of your prices");
}

static void
test_basis_follows_the_quotes (void)
{
  TpsOffer own = quote (1190, "EUR", TODAY);
  const TpsOffer market = seen (1000, TPS_TERMS_SOLD, TODAY, "A");
  g_autoptr (TpsPriceBook) book = NULL;

  own.thing_id = "another";
  own.tax = AT_19 (TPS_TAX_GROSS);
  book = book_of (&own, 1, &market, 1, (TpsTax){ TPS_TAX_UNKNOWN }, TODAY);
  g_assert_cmpint (tps_price_book_get_tax (book).basis, ==, TPS_TAX_GROSS);
  g_assert_cmpfloat (price_in (book, NULL).comparable, ==, 952);
}

static void
test_commands (void)
{
  static const char *const expected[][2] = {
    { "price set l40s 8799 EUR --tax gross --tax-rate 19 --valid-until 2027-01-31",
      ",gross,19,7394.12,2027-01-31," },
    { "price set l40s 7690 EUR --tax net --supplier B", ",net,,7690.00," },
    { "estimate --model qwen3-8b --card l40s --prices net", ",7394.12,EUR,quoted," },
    { "estimate --model qwen3-8b --card l40s --prices gross", ",8799.00,EUR,quoted," },
    { "estimate --model qwen3-8b --card l40s --prices gross --tax-rate 10",
      ",8459.00,EUR,quoted," },
    { "estimate --model qwen3-8b --card rtx3090", ",EUR,market," },
    { "price market rtx3090", "GeForce RTX 3090,used," },
    { "rate list --market", "USD,EUR," },
  };
  static const char *const wrong[] = { "price set l4 1 EUR --tax-rate 19",
                                       "price set l4 1 EUR --tax net --tax-rate 190",
                                       "price set l4 1 EUR --valid-until soon",
                                       "plan --model qwen3-8b --min-speed 5 --prices both" };

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autoptr (TpsRun) run = tps_test_cli ("%s --format csv", expected[i][0]);

      tps_assert_contains (run->out, expected[i][1]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_autoptr (TpsRun) run = tps_test_cli ("%s", wrong[i]);

      g_assert_cmpint (run->status, ==, 2);
    }
}

static void
test_launch_price_wins_no_comparison (void)
{
  g_autoptr (TpsRun) run =
      tps_test_cli ("compare --model qwen3-8b --card rtx3090 --card 'RTX 2080 Ti'");

  tps_assert_contains (run->out, "at launch");
  g_assert_false (g_regex_match_simple ("at launch.*★", run->out, 0, 0));
}

static void
test_only_a_current_quote_beats_the_market (void)
{
  const TpsOffer market = seen (1600, TPS_TERMS_SOLD, "2026-11-27", "A");
  static const struct
  {
    const char *date, *valid_until, *today;
    TpsPriceKind kind;
  } cases[] = {
    { "2026-12-01", NULL, TODAY, TPS_PRICE_QUOTED },
    { "2022-03-01", NULL, TODAY, TPS_PRICE_MARKET },
    { "2026-12-01", "2026-12-25", TODAY, TPS_PRICE_MARKET },
    { "2026-01-01", TODAY, TODAY, TPS_PRICE_QUOTED },
    { "2026-12-01", NULL, "2028-01-01", TPS_PRICE_QUOTED }, /* the market's is older still */
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (int dear = FALSE; dear <= TRUE; dear++)
      {
        TpsOffer own = quote (dear ? 2000 : 700, "USD", cases[i].date);
        g_autoptr (TpsPriceBook) book = NULL;

        own.valid_until = cases[i].valid_until;
        book = book_of (&own, 1, &market, 1, NET, cases[i].today);
        g_assert_cmpint (price_in (book, "USD").kind, ==, cases[i].kind);
      }
}

static void
test_outdated_quote_is_a_last_resort (void)
{
  TpsOffer quotes[] = { quote (500, "USD", "2022-03-01"), quote (700, "USD", "2025-03-01") };
  TpsOffer other = seen (100, TPS_TERMS_SOLD, "2026-11-27", "A");
  g_autoptr (TpsPriceBook) book = NULL;
  TpsPrice price;

  other.thing_id = "another";
  book = book_of (quotes, 2, &other, 1, NET, TODAY);
  price = price_in (book, "USD");
  g_assert_true (price.outdated);
  g_assert_cmpfloat (price.comparable, ==, 700);
  g_assert_cmpfloat (price.cautious, >, 1000);
}

static void
test_market_price_is_believable (void)
{
  TpsOffer offers[] = {
    seen (1600, TPS_TERMS_SOLD, "2026-11-27", "A"),
    seen (1900, TPS_TERMS_ASKING, "2026-11-27", "B"),
    seen (2000, TPS_TERMS_ASKING, "2026-11-27", "C"),
    seen (900, TPS_TERMS_SOLD, "2026-03-01", "D"),
    seen (500, TPS_TERMS_SOLD, "2026-11-27", "E"),
    seen (510, TPS_TERMS_SOLD, "2026-11-27", "F"),
  };

  offers[4].region = "CN";
  offers[5].tax = GROSS;
  g_assert_cmpfloat (price_from_market (offers, G_N_ELEMENTS (offers)).comparable, ==, 1600);
  g_assert_cmpint (price_from_market (offers + 4, 2).kind, ==, TPS_PRICE_UNKNOWN);
}

static void
test_weak_prices_are_trusted_less (void)
{
  TpsOffer offers[] = { seen (1000, TPS_TERMS_SOLD, "2026-11-27", "A"),
                        seen (1000, TPS_TERMS_SOLD, "2026-11-27", "B") };
  double agreed = price_from_market (offers, 2).cautious;
  double lone = price_from_market (offers, 1).cautious;

  g_assert_cmpfloat (agreed, >, 1000);
  g_assert_cmpfloat (lone, >, agreed);
  offers[0].doubtful = TRUE;
  g_assert_cmpfloat (price_from_market (offers, 1).cautious, >, lone * 1.1);
  offers[0] = seen (1000, TPS_TERMS_SOLD, "2026-07-27", "A");
  offers[1].thing_id = "another";
  g_assert_cmpfloat (price_from_market (offers, 2).cautious, >, lone * 1.1);
}

static void
test_rates (void)
{
  const TpsRate own = { "EUR", "USD", 2 * TPS_RATE_SCALE };
  g_autoptr (TpsPriceBook) market_only = book_of (NULL, 0, NULL, 0, NET, TODAY);
  g_autoptr (TpsPriceBook) bare = tps_price_book_new (NULL, 0, &own, 1);
  g_autoptr (TpsPriceBook) both = tps_price_book_derive (
      bare, (TpsMarket *) tps_price_book_get_market (market_only), NULL, NULL);

  g_assert_true (tps_money_equal (tps_price_book_convert (market_only, money (80, "EUR"), "GBP"),
                                  money (50, "GBP")));
  g_assert_true (tps_money_equal (tps_price_book_convert (both, money (100, "USD"), "EUR"),
                                  money (50, "EUR")));
  g_assert_true (
      tps_money_equal (tps_price_book_convert (both, money (80, "EUR"), "GBP"), money (80, "GBP")));
  g_assert_false (tps_money_is_known (tps_price_book_convert (both, money (80, "EUR"), "JPY")));
}

/* Whatever the catalogue's prices are, each stands among its observations, and stays with time. */
static void
test_catalogue_prices (void)
{
  g_autoptr (TpsMarket) market = tps_market_new_from_catalog (NULL, 0, NULL, 0);
  g_autoptr (TpsPriceBook) empty = tps_price_book_new (NULL, 0, NULL, 0);
  g_autoptr (TpsPriceBook) now =
      tps_price_book_derive (empty, market, NULL, tps_market_get_date (market));
  g_autoptr (TpsPriceBook) later = tps_price_book_derive (empty, market, NULL, "2099-01-01");
  const TpsPricePolicy any = { "USD" }, new_only = { "USD", .new_only = TRUE };
  guint n_offers, n_priced = 0;
  const TpsOffer *offers = tps_market_get_offers (market, TPS_THING_CARD, NULL, &n_offers);
  TpsOffer memory;

  for (guint i = 0; i < n_offers; i++)
    {
      const char *id = offers[i].thing_id;
      TpsPrice price = tps_price_book_price_thing (now, TPS_THING_CARD, id, &any, NULL);
      TpsPrice aged = tps_price_book_price_thing (later, TPS_THING_CARD, id, &any, NULL);

      g_assert_cmpint (aged.kind, ==, price.kind);
      g_assert_false (tps_price_book_price_thing (now, TPS_THING_CARD, id, &new_only, NULL).used);
      if (price.kind != TPS_PRICE_MARKET)
        continue;
      n_priced++;
      g_assert_cmpfloat (price.cautious, >, price.comparable);
      g_assert_cmpfloat (aged.cautious, <, 2 * aged.comparable);
    }
  g_assert_cmpuint (n_priced, >, n_offers * 9 / 10);

  g_assert_cmpfloat_with_epsilon (
      tps_price_book_price_memory (now, "DDR5-6000", 64, &any, &memory).comparable,
      64 * tps_money_to_double (memory.amount), 1e-6);
  g_assert_cmpstr (memory.thing_id, ==, "DDR5");
  tps_price_book_price_memory (now, "DDR4-2400 RDIMM", 64, &any, &memory);
  g_assert_cmpstr (memory.thing_id, ==, "DDR4-2666 RDIMM");
  g_assert_cmpint (tps_price_book_price_memory (now, "DDR3-1600", 64, &any, NULL).kind, ==,
                   TPS_PRICE_UNKNOWN);
}

static void
test_store_keeps_a_whole_quote (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  TpsOffer server = { .thing = TPS_THING_HOST,
                      .name = "Barebone",
                      .amount = money (8900, "EUR"),
                      .supplier = "Müller",
                      .source = "a.csv",
                      .tax = AT_19 (TPS_TAX_NET),
                      .quantity = 2,
                      .memory_gib = 256,
                      .gpu_slots = 4,
                      .product_text = "AS-4125",
                      .quote_number = "2026-311",
                      .valid_until = "2027-01-31",
                      .lead_time = "2 weeks" };
  g_autoptr (TpsPriceBook) replaced = NULL;
  const TpsOffer *old;
  guint n_quotes;

  g_assert_true (tps_prices_replace (store, &server, 1, NULL));
  server.source = "b.csv";
  replaced = tps_prices_supersede (store, &server, 1, NULL);
  old = tps_price_book_get_quotes_for (replaced, TPS_THING_HOST, "", &n_quotes);
  g_assert_cmpuint (n_quotes, ==, 1);
  g_assert_cmpstr (old->source, ==, "a.csv");
  g_assert_cmpmem (&old->tax, sizeof old->tax, &server.tax, sizeof server.tax);
  g_assert_true (old->quantity == 2 && old->memory_gib == 256 && old->gpu_slots == 4);
  g_assert_cmpstr (old->product_text, ==, server.product_text);
  g_assert_cmpstr (old->quote_number, ==, server.quote_number);
  g_assert_cmpstr (old->valid_until, ==, server.valid_until);
  g_assert_cmpstr (old->lead_time, ==, server.lead_time);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/prices/tax/exact", test_tax_is_exact);
  g_test_add_func ("/prices/tax/one-basis", test_net_is_never_ranked_against_gross);
  g_test_add_func ("/prices/tax/default-basis", test_basis_follows_the_quotes);
  g_test_add_func ("/prices/launch", test_launch_price_wins_no_comparison);
  g_test_add_func ("/prices/commands", test_commands);
  g_test_add_func ("/prices/quotes/current", test_only_a_current_quote_beats_the_market);
  g_test_add_func ("/prices/quotes/outdated", test_outdated_quote_is_a_last_resort);
  g_test_add_func ("/prices/quotes/stored", test_store_keeps_a_whole_quote);
  g_test_add_func ("/prices/market/believable", test_market_price_is_believable);
  g_test_add_func ("/prices/market/trust", test_weak_prices_are_trusted_less);
  g_test_add_func ("/prices/market/catalogue", test_catalogue_prices);
  g_test_add_func ("/prices/rates", test_rates);
  return g_test_run ();
}
