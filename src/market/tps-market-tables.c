/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The catalogue's tables of prices, as offers. */

#include "tps-currency.h"
#include "tps-database.h"
#include "tps-host-record.h"
#include "tps-market-record.h"
#include "tps-market.h"

#include <math.h>

static TpsMoney
to_money (double amount, const char *currency)
{
  return amount > 0 ? tps_money_of (llround (amount * TPS_MONEY_SCALE), currency)
                    : TPS_MONEY_UNKNOWN;
}

static TpsOffer
to_offer (const TpsMarketRecord *record, TpsThing thing)
{
  const char *currency = tps_currency_find (record->currency != NULL ? record->currency : "USD");
  TpsOffer offer = {
    .thing = thing,
    .thing_id = record->id,
    .amount = to_money (record->price, currency),
    .low = to_money (record->low, currency),
    .high = to_money (record->high, currency),
    .output_amount = to_money (record->output_price, currency),
    .cached_amount = to_money (record->cached_price, currency),
    .tax.basis = g_strcmp0 (record->tax, "gross") == 0 ? TPS_TAX_GROSS : TPS_TAX_NET,
    .used = g_strcmp0 (record->condition, "used") == 0,
    .region = record->region != NULL ? record->region : TPS_HOME_REGION,
    .supplier = record->seller,
    .product_text = record->product_text,
    .quantity = (guint) record->quantity,
    .memory_gib = thing == TPS_THING_MEMORY,
    .n_observations = (guint) record->observations,
    .terms = tps_terms_from_id (record->terms),
    .doubtful = record->doubtful,
    .date = record->date,
    .source = record->source,
    .url = record->url,
    .note = record->note,
  };

  /* The statistics do not say which of their taxes a buyer gets back. */
  if (thing == TPS_THING_ELECTRICITY)
    offer.tax.basis = TPS_TAX_UNKNOWN;
  return offer;
}

static void
read_offers (GArray *offers, GStringChunk *texts)
{
  static const struct
  {
    const TpsSchema *schema;
    TpsThing thing;
  } tables[] = {
    { &tps_card_price_schema, TPS_THING_CARD },
    { &tps_memory_price_schema, TPS_THING_MEMORY },
    { &tps_rental_schema, TPS_THING_RENTAL },
    { &tps_api_price_schema, TPS_THING_HOSTED_MODEL },
    { &tps_electricity_schema, TPS_THING_ELECTRICITY },
  };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autoptr (GArray) records = tps_database_read (tables[i].schema, texts);

      for (guint row = 0; row < records->len; row++)
        {
          TpsOffer offer =
              to_offer (&g_array_index (records, TpsMarketRecord, row), tables[i].thing);

          if (tps_money_is_known (offer.amount))
            g_array_append_val (offers, offer);
        }
    }
}

/* A host's price is the sum of its parts' prices. */
static void
read_hosts (GArray *offers, GStringChunk *texts)
{
  g_autoptr (GArray) records = tps_database_read (&tps_host_schema, texts);

  for (guint row = 0; row < records->len; row++)
    {
      const TpsHostRecord *host = &g_array_index (records, TpsHostRecord, row);
      TpsMarketRecord record = { .id = host->spec.id,
                                 .condition = host->condition,
                                 .price = host->price_usd,
                                 .terms = "list",
                                 .doubtful = host->price_lacks != NULL,
                                 .date = host->price_date,
                                 .url = host->link,
                                 .note = host->note };
      TpsOffer offer = to_offer (&record, TPS_THING_HOST);

      offer.name = host->spec.name;
      if (tps_money_is_known (offer.amount))
        g_array_append_val (offers, offer);
    }
}

static void
read_rates (GArray *rates, GStringChunk *texts)
{
  g_autoptr (GArray) records = tps_database_read (&tps_rate_schema, texts);

  for (guint row = 0; row < records->len; row++)
    {
      const TpsMarketRecord *record = &g_array_index (records, TpsMarketRecord, row);
      TpsRate rate = { "USD", tps_currency_find (record->currency),
                       llround (record->price * TPS_RATE_SCALE), record->date, record->source };

      if (rate.quote != NULL)
        g_array_append_val (rates, rate);
    }
}

TpsMarket *
tps_market_new_from_catalog (const TpsOffer *offers, guint n_offers, const TpsRate *rates,
                             guint n_rates)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (65536);
  g_autoptr (GArray) all_offers = g_array_new (FALSE, FALSE, sizeof (TpsOffer));
  g_autoptr (GArray) all_rates = g_array_new (FALSE, FALSE, sizeof (TpsRate));

  read_offers (all_offers, texts);
  read_hosts (all_offers, texts);
  read_rates (all_rates, texts);
  g_array_append_vals (all_offers, offers, n_offers);
  g_array_append_vals (all_rates, rates, n_rates);
  return tps_market_new ((TpsOffer *) all_offers->data, all_offers->len,
                         (TpsRate *) all_rates->data, all_rates->len);
}
