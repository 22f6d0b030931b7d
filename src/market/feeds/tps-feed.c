/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-database.h"
#include "tps-date.h"
#include "tps-error.h"
#include "tps-feed-private.h"
#include "tps-json.h"
#include "tps-market-record.h"
#include "tps-match.h"

#include <glib/gi18n.h>
#include <math.h>

#define PRICIFY "https://raw.githubusercontent.com/pricify-ai/pc-hardware-prices/main/latest/json/"

#define MOST_NAMES 1000
#define MOST_DAYS_AHEAD 60 /* allows for a clock that is behind */
#define MOST_CHANGE 10.0   /* past which the unit must have changed */
#define MEMORY_TOLERANCE 0.12

static const TpsFeedInfo feeds[TPS_N_FEEDS] = {
  { "nvidia-cards", N_ ("New NVIDIA cards"), "Pricify", "CC BY 4.0", "https://pricify.ai",
    PRICIFY "rtx.live.json" },
  { "other-cards", N_ ("New AMD and Intel cards"), "Pricify", "CC BY 4.0", "https://pricify.ai",
    PRICIFY "vga.live.json" },
  { "shop-listings", N_ ("Shop prices of popular cards"), "TechFuelHQ GPU Price Index", "CC BY 4.0",
    "https://techfuelhq.com/data/gpu-price-index/",
    "https://techfuelhq.com/data/gpu-price-observations.csv" },
  { "memory", N_ ("Memory"), "Pricify", "CC BY 4.0", "https://pricify.ai",
    PRICIFY "rams.live.json" },
  { "rentals", N_ ("Rented cards"), "gpurentalprices.com", "CC BY 4.0",
    "https://gpurentalprices.com",
    "https://raw.githubusercontent.com/adriannutiu/gpu-rental-prices/main/data/latest.json" },
  { "rates", N_ ("Exchange rates"), "European Central Bank", NULL, "https://www.ecb.europa.eu",
    "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-daily.xml" },
};

const TpsFeedInfo *
tps_feed_get_info (TpsFeed feed)
{
  return &feeds[feed];
}

void
tps_edition_free (TpsEdition *edition)
{
  g_array_unref (edition->offers);
  g_array_unref (edition->rates);
  g_string_chunk_free (edition->texts);
  g_free (edition);
}

gboolean
_tps_feed_fail_changed (const char *field, GError **error)
{
  return tps_fail (error, TPS_ERROR_BAD_DATA,
                   _ ("The feed’s format has changed: “%s” is missing or not what it was"), field);
}

const char *
_tps_feed_keep_date (TpsFeedReader *reader, const char *text)
{
  g_autofree char *date = g_strndup (text, strlen ("YYYY-MM-DD"));

  return date != NULL && tps_date_check (date, NULL)
             ? g_string_chunk_insert_const (reader->edition->texts, date)
             : NULL;
}

static const TpsMarketRecord *
find_name (GArray *names, const char *name)
{
  for (guint i = 0; i < names->len; i++)
    if (g_ascii_strcasecmp (g_array_index (names, TpsMarketRecord, i).product_text, name) == 0)
      return &g_array_index (names, TpsMarketRecord, i);
  return NULL;
}

/* Matching is slow, so each name is matched once, and only so many. */
static TpsCard *
match_card (TpsFeedReader *reader, const char *name)
{
  gpointer card = NULL;

  if (!g_hash_table_lookup_extended (reader->cards_by_name, name, NULL, &card)
      && g_hash_table_size (reader->cards_by_name) < MOST_NAMES)
    {
      card = tps_match_card (reader->catalog, name, NULL, NULL);
      g_hash_table_insert (reader->cards_by_name, g_strdup (name), card);
    }
  return card;
}

gboolean
_tps_feed_name_card (TpsFeedReader *reader, const char *name, double memory_gb, TpsOffer *offer)
{
  const TpsMarketRecord *known = find_name (reader->card_names, name);
  TpsCard *card = known != NULL ? tps_catalog_find_card (reader->catalog, known->id)
                                : match_card (reader, name);

  if (card == NULL || tps_card_get_standing (card) == TPS_STANDING_HIDDEN
      || fabs (memory_gb / tps_card_get_spec (card)->memory_gib - 1) > MEMORY_TOLERANCE)
    {
      reader->edition->n_left_out++;
      return FALSE;
    }
  offer->thing_id = tps_card_get_id (card);
  offer->doubtful |= known != NULL && known->doubtful;
  return TRUE;
}

const char *
_tps_feed_find_provider (TpsFeedReader *reader, const char *name)
{
  const TpsMarketRecord *known = find_name (reader->provider_names, name);

  return known != NULL ? known->seller : NULL;
}

TpsMoney
_tps_feed_usd (double amount)
{
  return amount >= 0.001 && amount < 1e8 ? tps_money_of (llround (amount * TPS_MONEY_SCALE), "USD")
                                         : TPS_MONEY_UNKNOWN;
}

void
_tps_feed_add_offer (TpsFeedReader *reader, TpsOffer offer)
{
  TpsEdition *edition = reader->edition;

  if (!tps_money_is_known (offer.amount))
    {
      edition->n_left_out++;
      return;
    }
  offer.tax.basis = TPS_TAX_NET;
  offer.region = TPS_HOME_REGION;
  offer.source = feeds[edition->feed].source;
  offer.url = feeds[edition->feed].link;
  if (offer.date == NULL || strcmp (offer.date, edition->date) > 0)
    offer.date = edition->date;
  tps_offer_keep_texts (&offer, edition->texts);
  g_array_append_val (edition->offers, offer);
}

static JsonNode *
get_value (JsonObject *object, const char *key)
{
  JsonNode *node = json_object_get_member (object, key);

  return node != NULL && JSON_NODE_HOLDS_VALUE (node) ? node : NULL;
}

const char *
_tps_json_get_text (JsonObject *object, const char *key)
{
  JsonNode *node = get_value (object, key);
  const char *text = node != NULL ? json_node_get_string (node) : NULL;

  return text != NULL && strlen (text) <= TPS_MATCH_MAX_NAME_BYTES
                 && g_utf8_validate (text, -1, NULL)
             ? text
             : NULL;
}

double
_tps_json_get_number (JsonObject *object, const char *key)
{
  JsonNode *node = get_value (object, key);
  GType type = node != NULL ? json_node_get_value_type (node) : G_TYPE_NONE;

  return type == G_TYPE_DOUBLE || type == G_TYPE_INT64 ? json_node_get_double (node) : NAN;
}

JsonArray *
_tps_json_get_objects (JsonObject *object, const char *key)
{
  JsonNode *node = json_object_get_member (object, key);
  JsonArray *array =
      node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;

  for (guint i = 0; array != NULL && i < json_array_get_length (array); i++)
    if (!JSON_NODE_HOLDS_OBJECT (json_array_get_element (array, i)))
      return NULL;
  return array;
}

static gboolean
fail_unknown (GError **error)
{
  return tps_fail (error, TPS_ERROR_BAD_DATA,
                   _ ("This is none of the feeds that TpsCalc reads, or its format has changed"));
}

static gboolean
locate_failure (gboolean has_succeeded, const char *name, GError **error)
{
  if (!has_succeeded)
    tps_error_locate (error, name, 0);
  return has_succeeded;
}

static gboolean
read_json (TpsFeedReader *reader, JsonNode *node, GError **error)
{
  JsonObject *root = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  const char *dataset = root != NULL ? _tps_json_get_text (root, "dataset") : NULL;

  if (root != NULL
      && (json_object_has_member (root, "site")
          || (dataset != NULL && strstr (dataset, "Pricify"))))
    return _tps_feed_read_pricify (reader, root, error);
  if (root != NULL && json_object_has_member (root, "offers"))
    return _tps_feed_read_rentals (reader, root, error);
  return fail_unknown (error);
}

static gboolean
read_any (TpsFeedReader *reader, const char *text, const char *name, GError **error)
{
  const char *start = text + strspn (text, " \t\r\n");
  g_autoptr (JsonNode) node = NULL;

  if (*start == '<' && strstr (start, "<Cube") != NULL)
    return locate_failure (_tps_feed_read_rates (reader, start, error), name, error);
  if (*start != '{' && g_regex_match_simple ("capture.date.utc", start, G_REGEX_CASELESS, 0))
    return _tps_feed_read_listings (reader, text, name, error);
  if (*start != '{')
    return locate_failure (fail_unknown (error), name, error);
  node = tps_json_parse (text, name, error);
  return node != NULL && locate_failure (read_json (reader, node, error), name, error);
}

static gboolean
is_near (gint64 a, gint64 b)
{
  return (double) a < MOST_CHANGE * (double) b && (double) b < MOST_CHANGE * (double) a;
}

static gboolean
is_believable (const TpsOffer *offer, const TpsMarket *known)
{
  guint n_seen, n_in_dollars = 0;
  const TpsOffer *seen = tps_market_get_offers (known, offer->thing, offer->thing_id, &n_seen);

  for (guint i = 0; i < n_seen; i++)
    if (g_str_equal (seen[i].amount.currency, offer->amount.currency))
      {
        if (is_near (seen[i].amount.units, offer->amount.units))
          return TRUE;
        n_in_dollars++;
      }
  return n_in_dollars == 0;
}

static gboolean
is_believable_rate (const TpsRate *rate, const TpsMarket *known)
{
  guint n_rates;
  const TpsRate *rates = tps_market_get_rates (known, &n_rates);

  for (guint i = 0; i < n_rates; i++)
    if (g_str_equal (rates[i].quote, rate->quote))
      return is_near (rates[i].scaled, rate->scaled);
  return TRUE;
}

static gboolean
keep_believable (TpsEdition *edition, const TpsMarket *known, GError **error)
{
  TpsOffer *offers = (TpsOffer *) edition->offers->data;
  TpsRate *rates = (TpsRate *) edition->rates->data;
  guint n_read = edition->offers->len + edition->rates->len, n_offers = 0, n_rates = 0;

  for (guint i = 0; i < edition->offers->len; i++)
    if (is_believable (&offers[i], known))
      offers[n_offers++] = offers[i];
  for (guint i = 0; i < edition->rates->len; i++)
    if (is_believable_rate (&rates[i], known))
      rates[n_rates++] = rates[i];
  g_array_set_size (edition->offers, n_offers);
  g_array_set_size (edition->rates, n_rates);
  edition->n_left_out += n_read - n_offers - n_rates;

  if (n_read == 0)
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("The feed has no price that can be used"));
  if (2 * (n_offers + n_rates) < n_read)
    return tps_fail (error, TPS_ERROR_BAD_DATA,
                     _ ("Most of the feed’s prices are ten times too high or too low"));
  if (tps_days_between (tps_today (), edition->date) > MOST_DAYS_AHEAD)
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("The feed is dated %s, which is in the future"),
                     edition->date);
  return TRUE;
}

TpsEdition *
tps_feed_read (const char *text, const char *name, TpsCatalog *catalog, const TpsMarket *known,
               GError **error)
{
  g_autoptr (TpsEdition) edition = g_new0 (TpsEdition, 1);
  GStringChunk *texts = edition->texts = g_string_chunk_new (4096);
  g_autoptr (GArray) card_names = tps_database_read (&tps_feed_card_schema, texts);
  g_autoptr (GArray) provider_names = tps_database_read (&tps_feed_provider_schema, texts);
  g_autoptr (GHashTable) cards = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TpsFeedReader reader = { edition, catalog, card_names, provider_names, cards };

  edition->feed = TPS_N_FEEDS;
  edition->offers = g_array_new (FALSE, FALSE, sizeof (TpsOffer));
  edition->rates = g_array_new (FALSE, FALSE, sizeof (TpsRate));
  if (!read_any (&reader, text, name, error)
      || (edition->feed != TPS_N_FEEDS
          && !locate_failure (keep_believable (edition, known, error), name, error)))
    return NULL;
  return g_steal_pointer (&edition);
}
