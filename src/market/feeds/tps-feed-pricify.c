/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pricify's weekly document for one of its sites, as SCHEMA.md of its repository has it. Only the
 * rows that sum up a model or a size are read, not the single products. */

#include "tps-feed-private.h"

#include <math.h>

#define LEAST_KIT_GIB 32 /* smaller kits are not what anyone buys for a model */

/* "64GB DDR5" or "32GB DDR4 laptop". */
static gboolean
name_memory (const char *name, TpsOffer *offer, double *kit_gib)
{
  g_auto (GStrv) words = g_strsplit (name, " ", 3);
  g_autofree char *type = NULL;
  char *unit;

  if (g_strv_length (words) < 2 || !g_regex_match_simple ("^DDR[0-9]$", words[1], 0, 0)
      || (words[2] != NULL && !g_str_equal (words[2], "laptop")))
    return FALSE;
  *kit_gib = (double) g_ascii_strtoull (words[0], &unit, 10);
  type = g_strconcat (words[1], words[2] != NULL ? " SO-DIMM" : NULL, NULL);
  offer->thing = TPS_THING_MEMORY;
  offer->thing_id = g_intern_string (type);
  offer->memory_gib = 1;
  return g_str_equal (unit, "GB") && *kit_gib >= LEAST_KIT_GIB;
}

static TpsMoney
read_price (JsonObject *row, const char *key, double kit_gib)
{
  double price = _tps_json_get_number (row, key);

  /* A median of two prices has half cents. */
  return _tps_feed_usd (round (price / kit_gib * 100) / 100);
}

static gboolean
read_row (TpsFeedReader *reader, JsonObject *row, GError **error)
{
  const char *name = _tps_json_get_text (row, "name");
  JsonNode *price = json_object_get_member (row, "typical_price_end");
  double n_products = _tps_json_get_number (row, "products_in_stock_end");
  TpsOffer offer = {
    .terms = TPS_TERMS_RETAIL,
    .n_observations = n_products >= 1 && n_products < 1e6 ? (guint) n_products : 0,
    .doubtful = _tps_json_get_number (row, "retailers_in_stock_end") <= 1,
  };
  double kit_gib = 1;

  if (name == NULL)
    return _tps_feed_fail_changed ("name", error);
  if (price != NULL && JSON_NODE_HOLDS_NULL (price)) /* out of stock */
    return TRUE;
  if (isnan (_tps_json_get_number (row, "typical_price_end")))
    return _tps_feed_fail_changed ("typical_price_end", error);
  if (reader->edition->feed == TPS_FEED_MEMORY ? !name_memory (name, &offer, &kit_gib)
                                               : !_tps_feed_name_card (reader, name, NAN, &offer))
    return TRUE;
  offer.amount = read_price (row, "typical_price_end", kit_gib);
  offer.low = read_price (row, "week_low", kit_gib);
  if (offer.low.units >= offer.amount.units)
    offer.low = TPS_MONEY_UNKNOWN;
  _tps_feed_add_offer (reader, offer);
  return TRUE;
}

gboolean
_tps_feed_read_pricify (TpsFeedReader *reader, JsonObject *root, GError **error)
{
  TpsEdition *edition = reader->edition;
  const char *site = _tps_json_get_text (root, "site");
  const char *key = g_strcmp0 (site, "rams.live") == 0 ? "sizes" : "models";
  JsonArray *rows = _tps_json_get_objects (root, key);

  edition->feed = g_strcmp0 (site, "rtx.live") == 0    ? TPS_FEED_NVIDIA_CARDS
                  : g_strcmp0 (site, "vga.live") == 0  ? TPS_FEED_OTHER_CARDS
                  : g_strcmp0 (site, "rams.live") == 0 ? TPS_FEED_MEMORY
                                                       : TPS_N_FEEDS;
  if (edition->feed == TPS_N_FEEDS)
    return site != NULL || rows == NULL || _tps_feed_fail_changed ("site", error);

  edition->date = _tps_feed_keep_date (reader, _tps_json_get_text (root, "to"));
  if (edition->date == NULL)
    return _tps_feed_fail_changed ("to", error);
  if (g_strcmp0 (_tps_json_get_text (root, "currency"), "USD") != 0)
    return _tps_feed_fail_changed ("currency", error);
  if (rows == NULL)
    return _tps_feed_fail_changed (key, error);
  for (guint i = 0; i < json_array_get_length (rows); i++)
    if (!read_row (reader, json_array_get_object_element (rows, i), error))
      return FALSE;
  return TRUE;
}
