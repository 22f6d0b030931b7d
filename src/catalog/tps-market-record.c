/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-market-record.h"

#define SALE_TERMS "sold;retail;list;listing;asking;lowest;estimate"
#define MOST_PRICE 1e10

#define AS(key, member) key, G_STRUCT_OFFSET (TpsMarketRecord, member)
#define AT(member) AS (#member, member)

#define DATE_AND_SOURCE                                                                            \
  { AT (date), TPS_FIELD_DATE, .required = TRUE }, { AT (source), TPS_FIELD_TEXT, .required = TRUE }

#define SCHEMA(name, fields)                                                                       \
  {                                                                                                \
    name, fields, G_N_ELEMENTS (fields), sizeof (TpsMarketRecord)                                  \
  }

static const TpsField card_fields[] = {
  { AS ("gpu_id", id), TPS_FIELD_ID, .required = TRUE },
  { AT (condition), TPS_FIELD_TEXT, .required = TRUE, .choices = "new;used" },
  { AT (region), TPS_FIELD_TEXT, .required = TRUE },
  { AT (currency), TPS_FIELD_TEXT, .required = TRUE },
  { AT (tax), TPS_FIELD_TEXT, .required = TRUE, .choices = "net;gross" },
  { AT (price), TPS_FIELD_NUMBER, 1, MOST_PRICE, .required = TRUE },
  { AT (low), TPS_FIELD_NUMBER, 1, MOST_PRICE },
  { AT (high), TPS_FIELD_NUMBER, 1, MOST_PRICE },
  { AT (observations), TPS_FIELD_COUNT, 1, 1e6 },
  { AT (terms), TPS_FIELD_TEXT, .required = TRUE, .choices = SALE_TERMS },
  { AT (doubtful), TPS_FIELD_FLAG },
  DATE_AND_SOURCE,
  { AT (url), TPS_FIELD_TEXT },
  { AT (note), TPS_FIELD_TEXT },
};

static const TpsField memory_fields[] = {
  { AS ("memory_type", id), TPS_FIELD_TEXT, .required = TRUE },
  { AT (condition), TPS_FIELD_TEXT, .required = TRUE, .choices = "new;used" },
  { AS ("usd_per_gib", price), TPS_FIELD_NUMBER, 0.01, 1000, .required = TRUE },
  { AT (kit_gib), TPS_FIELD_COUNT, 1, 1e5 },
  { AT (terms), TPS_FIELD_TEXT, .required = TRUE, .choices = SALE_TERMS },
  DATE_AND_SOURCE,
  { AT (url), TPS_FIELD_TEXT },
};

static const TpsField rental_fields[] = {
  { AS ("gpu_id", id), TPS_FIELD_ID, .required = TRUE },
  { AS ("provider", seller), TPS_FIELD_TEXT, .required = TRUE },
  { AT (terms), TPS_FIELD_TEXT, .required = TRUE, .choices = "on-demand;marketplace;spot" },
  { AS ("usd_per_gpu_hour", price), TPS_FIELD_NUMBER, 0.001, 1000, .required = TRUE },
  { AS ("usd_lowest", low), TPS_FIELD_NUMBER, 0.001, 1000 },
  { AS ("least_gpus", quantity), TPS_FIELD_COUNT, 1, 1000 },
  { AT (doubtful), TPS_FIELD_FLAG },
  DATE_AND_SOURCE,
  { AT (url), TPS_FIELD_TEXT },
  { AT (note), TPS_FIELD_TEXT },
};

static const TpsField api_fields[] = {
  { AS ("model_id", id), TPS_FIELD_ID, .required = TRUE },
  { AS ("provider", seller), TPS_FIELD_TEXT, .required = TRUE },
  { AS ("usd_per_million_input", price), TPS_FIELD_NUMBER, 0.0001, 1e4, .required = TRUE },
  { AS ("usd_per_million_output", output_price), TPS_FIELD_NUMBER, 0.0001, 1e4, .required = TRUE },
  { AS ("usd_per_million_cached_input", cached_price), TPS_FIELD_NUMBER, 0.0001, 1e4 },
  { AS ("provider_model", product_text), TPS_FIELD_TEXT },
  DATE_AND_SOURCE,
  { AT (url), TPS_FIELD_TEXT },
};

static const TpsField electricity_fields[] = {
  { AS ("customer", id), TPS_FIELD_TEXT, .required = TRUE, .choices = "households;business" },
  { AT (region), TPS_FIELD_TEXT, .required = TRUE },
  { AT (currency), TPS_FIELD_TEXT, .required = TRUE },
  { AS ("price_per_kwh", price), TPS_FIELD_NUMBER, 0.001, 1e5, .required = TRUE },
  DATE_AND_SOURCE,
  { AT (url), TPS_FIELD_TEXT },
};

static const TpsField rate_fields[] = {
  { AT (currency), TPS_FIELD_TEXT, .required = TRUE },
  { AS ("per_usd", price), TPS_FIELD_NUMBER, 1e-4, 1e8, .required = TRUE },
  DATE_AND_SOURCE,
};

static const TpsField feed_card_fields[] = {
  { AS ("name", product_text), TPS_FIELD_TEXT, .required = TRUE },
  { AS ("gpu_id", id), TPS_FIELD_ID, .required = TRUE },
  { AT (doubtful), TPS_FIELD_FLAG },
};

static const TpsField feed_provider_fields[] = {
  { AS ("name", product_text), TPS_FIELD_TEXT, .required = TRUE },
  { AS ("provider", seller), TPS_FIELD_TEXT, .required = TRUE },
};

const TpsSchema tps_card_price_schema = SCHEMA ("prices", card_fields);
const TpsSchema tps_memory_price_schema = SCHEMA ("memory_prices", memory_fields);
const TpsSchema tps_rental_schema = SCHEMA ("rentals", rental_fields);
const TpsSchema tps_api_price_schema = SCHEMA ("api_prices", api_fields);
const TpsSchema tps_electricity_schema = SCHEMA ("electricity", electricity_fields);
const TpsSchema tps_rate_schema = SCHEMA ("rates", rate_fields);
const TpsSchema tps_feed_card_schema = SCHEMA ("feed_cards", feed_card_fields);
const TpsSchema tps_feed_provider_schema = SCHEMA ("feed_providers", feed_provider_fields);
