/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The daily snapshot of gpurentalprices.com, as the README of its repository has it. */

#include "tps-feed-private.h"
#include "tps-text.h"

#include <math.h>

/* None for such as "serverless", where nobody rents a card of their own. */
static TpsTerms
read_terms (const char *kind)
{
  if (tps_text_list_has ("secure;on-demand", kind))
    return TPS_TERMS_ON_DEMAND;
  if (g_str_equal (kind, "community"))
    return TPS_TERMS_MARKETPLACE;
  return g_str_equal (kind, "spot") ? TPS_TERMS_SPOT : TPS_TERMS_NONE;
}

static gboolean
read_offer (TpsFeedReader *reader, JsonObject *row, GError **error)
{
  const char *gpu = _tps_json_get_text (row, "gpu"), *kind = _tps_json_get_text (row, "kind");
  const char *provider = _tps_json_get_text (row, "provider");
  double price = _tps_json_get_number (row, "usd_hr"),
         least = _tps_json_get_number (row, "min_gpus");
  g_autofree char *service = NULL;
  g_autofree char *plain_name = NULL;
  TpsOffer offer = { .thing = TPS_THING_RENTAL };

  if (gpu == NULL || kind == NULL || provider == NULL || isnan (price))
    return _tps_feed_fail_changed (gpu == NULL        ? "gpu"
                                   : kind == NULL     ? "kind"
                                   : provider == NULL ? "provider"
                                                      : "usd_hr",
                                   error);
  offer.terms = read_terms (kind);
  if (offer.terms == TPS_TERMS_NONE
      || !_tps_feed_name_card (reader, gpu, _tps_json_get_number (row, "vram_gb"), &offer))
    return TRUE;

  service = g_strjoin (" ", provider, kind, NULL);
  offer.supplier = _tps_feed_find_provider (reader, service);
  if (offer.supplier == NULL)
    offer.supplier = _tps_feed_find_provider (reader, provider);
  if (offer.supplier == NULL)
    offer.supplier = plain_name = tps_text_tidy (provider);
  offer.amount = _tps_feed_usd (price);
  offer.quantity = least >= 1 && least <= 1000 ? (guint) least : 0;
  /* A provider that could not be reached keeps its old rows, with their old time. */
  offer.date = _tps_feed_keep_date (reader, _tps_json_get_text (row, "fetched_at"));
  _tps_feed_add_offer (reader, offer);
  return TRUE;
}

gboolean
_tps_feed_read_rentals (TpsFeedReader *reader, JsonObject *root, GError **error)
{
  JsonArray *rows = _tps_json_get_objects (root, "offers");

  reader->edition->feed = TPS_FEED_RENTALS;
  reader->edition->date = _tps_feed_keep_date (reader, _tps_json_get_text (root, "date"));
  if (rows == NULL || reader->edition->date == NULL)
    return _tps_feed_fail_changed (rows == NULL ? "offers" : "date", error);
  for (guint i = 0; i < json_array_get_length (rows); i++)
    if (!read_offer (reader, json_array_get_object_element (rows, i), error))
      return FALSE;
  return TRUE;
}
