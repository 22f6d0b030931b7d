/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-feed-prices.h"

static const TpsFeedInfo *
find_feed (const char *id)
{
  for (guint feed = 0; feed < TPS_N_FEEDS; feed++)
    if (g_str_equal (tps_feed_get_info (feed)->id, id))
      return tps_feed_get_info (feed);
  return NULL;
}

static TpsOffer
read_offer (TpsRows *rows, const TpsFeedInfo *feed)
{
  TpsThing thing = tps_thing_from_id (tps_rows_text (rows, 1));

  return (TpsOffer){
    .thing = thing,
    .thing_id = tps_rows_text (rows, 2),
    .amount = tps_money_of (tps_rows_integer (rows, 3), "USD"),
    .low =
        tps_money_of (tps_rows_integer (rows, 4), tps_rows_text (rows, 4) != NULL ? "USD" : NULL),
    .terms = tps_terms_from_id (tps_rows_text (rows, 5)),
    .supplier = tps_rows_text (rows, 6),
    .quantity = (guint) tps_rows_integer (rows, 7),
    .n_observations = (guint) tps_rows_integer (rows, 8),
    .doubtful = tps_rows_integer (rows, 9) != 0,
    .date = tps_rows_text (rows, 10),
    .memory_gib = thing == TPS_THING_MEMORY,
    .tax.basis = TPS_TAX_NET,
    .region = TPS_HOME_REGION,
    .source = feed->source,
    .url = feed->link,
  };
}

TpsMarket *
tps_feed_prices_load (TpsStore *store, GError **error)
{
  g_autoptr (GArray) offers = g_array_new (FALSE, FALSE, sizeof (TpsOffer));
  g_autoptr (GArray) rates = g_array_new (FALSE, FALSE, sizeof (TpsRate));
  g_autoptr (TpsRows) rows =
      tps_store_select (store, error,
                        "SELECT feed, thing, thing_id, amount, low, terms, supplier, quantity,"
                        " observations, doubtful, date FROM feed_prices",
                        "");
  g_autoptr (TpsRows) rate_rows =
      rows != NULL
          ? tps_store_select (store, error, "SELECT currency, per_usd, date FROM feed_rates", "")
          : NULL;

  if (rate_rows == NULL)
    return NULL;
  while (tps_rows_next (rows))
    if (find_feed (tps_rows_text (rows, 0)) != NULL)
      {
        TpsOffer offer = read_offer (rows, find_feed (tps_rows_text (rows, 0)));

        g_array_append_val (offers, offer);
      }
  while (tps_rows_next (rate_rows))
    {
      TpsRate rate = { "USD", tps_rows_text (rate_rows, 0), tps_rows_integer (rate_rows, 1),
                       tps_rows_text (rate_rows, 2), tps_feed_get_info (TPS_FEED_RATES)->source };

      g_array_append_val (rates, rate);
    }
  return tps_market_new_from_catalog ((TpsOffer *) offers->data, offers->len,
                                      (TpsRate *) rates->data, rates->len);
}

static gboolean
put_offer (TpsStore *store, const char *feed, const TpsOffer *offer, GError **error)
{
  return tps_store_run (
      store, error,
      "INSERT INTO feed_prices (feed, thing, thing_id, amount, low, terms, supplier,"
      " quantity, observations, doubtful, date)"
      " VALUES (?, ?, ?, ?, nullif (?, 0), ?, ?, nullif (?, 0), nullif (?, 0), ?, ?)",
      "sssllssiiis", feed, tps_thing_id (offer->thing), offer->thing_id, offer->amount.units,
      offer->low.units, tps_terms_id (offer->terms), offer->supplier, (int) offer->quantity,
      (int) offer->n_observations, offer->doubtful, offer->date);
}

static gboolean
put_edition (TpsStore *store, const char *feed, const TpsEdition *edition, GError **error)
{
  if (!tps_store_run (store, error, "DELETE FROM feed_prices WHERE feed = ?", "s", feed))
    return FALSE;
  for (guint i = 0; i < edition->offers->len; i++)
    if (!put_offer (store, feed, &g_array_index (edition->offers, TpsOffer, i), error))
      return FALSE;
  for (guint i = 0; i < edition->rates->len; i++)
    {
      const TpsRate *rate = &g_array_index (edition->rates, TpsRate, i);

      if (!tps_store_run (
              store, error,
              "INSERT OR REPLACE INTO feed_rates (currency, per_usd, date) VALUES (?, ?, ?)", "sls",
              rate->quote, rate->scaled, rate->date))
        return FALSE;
    }
  return TRUE;
}

gboolean
tps_feed_prices_put (TpsStore *store, const TpsEdition *edition, gboolean *is_older, GError **error)
{
  const char *feed = tps_feed_get_info (edition->feed)->id;
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);
  g_autoptr (TpsRows) later = NULL;

  if (transaction == NULL)
    return FALSE;
  later = tps_store_select (store, error,
                            "SELECT 1 FROM feed_prices WHERE feed = ?1 AND date > ?2"
                            " UNION SELECT 1 FROM feed_rates WHERE ?3 AND date > ?2",
                            "ssi", feed, edition->date, edition->feed == TPS_FEED_RATES);
  if (later == NULL)
    return FALSE;
  *is_older = tps_rows_next (later);
  return (*is_older || put_edition (store, feed, edition, error))
         && tps_transaction_commit (transaction, error);
}
