/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-feed.h"

#include <json-glib/json-glib.h>

typedef struct
{
  TpsEdition *edition;
  TpsCatalog *catalog;
  GArray *card_names; /* TpsMarketRecord */
  GArray *provider_names;
  GHashTable *cards_by_name; /* those that have been looked for, found or not */
} TpsFeedReader;

/* Each names its feed, and fails where the file is not as that feed's format has it. */
gboolean _tps_feed_read_pricify (TpsFeedReader *reader, JsonObject *root, GError **error);
gboolean _tps_feed_read_rentals (TpsFeedReader *reader, JsonObject *root, GError **error);
gboolean _tps_feed_read_listings (TpsFeedReader *reader, const char *text, const char *name,
                                  GError **error);
gboolean _tps_feed_read_rates (TpsFeedReader *reader, const char *text, GError **error);

gboolean _tps_feed_fail_changed (const char *field, GError **error);

/* From the start of a date or a time; kept by the edition. NULL if it is neither. */
const char *_tps_feed_keep_date (TpsFeedReader *reader, const char *text);

/* Sets the offer's thing_id, and its doubt where the name stands for several cards. FALSE, and
 * counted, for a card that is not known or has not `memory_gb`, which may be NAN. */
gboolean _tps_feed_name_card (TpsFeedReader *reader, const char *name, double memory_gb,
                              TpsOffer *offer);
const char *_tps_feed_find_provider (TpsFeedReader *reader, const char *name);

/* Unknown unless it is a price that anything could have. */
TpsMoney _tps_feed_usd (double amount);

/* Fills in what all of the feed's offers share. */
void _tps_feed_add_offer (TpsFeedReader *reader, TpsOffer offer);

/* NULL or NAN where the member is missing or of another type. */
const char *_tps_json_get_text (JsonObject *object, const char *key);
double _tps_json_get_number (JsonObject *object, const char *key);
JsonArray *_tps_json_get_objects (JsonObject *object, const char *key);
