/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-schema.h"

/* A row of any table of data/market/, which docs/prices.md explains. Members that the table has no
 * column for are zero. */
typedef struct
{
  const char *id; /* of the card or the model; a type of memory, a kind of customer, a currency */
  const char *condition;
  const char *region;
  const char *currency;
  const char *tax;
  double price;
  double low;
  double high;
  double output_price;
  double cached_price;
  double observations;
  double quantity;
  double kit_gib;
  const char *seller;
  const char *product_text;
  const char *terms;
  gboolean doubtful;
  const char *date;
  const char *source;
  const char *url;
  const char *note;
} TpsMarketRecord;

extern const TpsSchema tps_card_price_schema;
extern const TpsSchema tps_memory_price_schema;
extern const TpsSchema tps_rental_schema;
extern const TpsSchema tps_api_price_schema;
extern const TpsSchema tps_electricity_schema;
extern const TpsSchema tps_rate_schema;

/* What feeds call cards and providers: `product_text` stands for `id`, or for `seller`. */
extern const TpsSchema tps_feed_card_schema;
extern const TpsSchema tps_feed_provider_schema;
