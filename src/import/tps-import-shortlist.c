/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-import-shortlist.h"

#include "tps-error.h"
#include "tps-field-text.h"
#include "tps-json.h"
#include "tps-price-book.h"
#include "tps-scenario-text.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct
{
  JsonObject *object;
  GStringChunk *texts;
} Row;

char *
tps_shortlist_scenario_key (const char *key)
{
  return g_strdelimit (g_strconcat ("scenario_", key, NULL), "-", '_');
}

/* A string, or a number as its digits; NULL for anything else. */
static const char *
get_text (const Row *row, const char *key)
{
  JsonNode *node = json_object_get_member (row->object, key);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  GType type;

  if (node == NULL || !JSON_NODE_HOLDS_VALUE (node))
    return NULL;
  type = json_node_get_value_type (node);
  if (type == G_TYPE_STRING)
    return g_utf8_validate (json_node_get_string (node), -1, NULL) ? json_node_get_string (node)
                                                                   : NULL;
  if (type == G_TYPE_BOOLEAN)
    return NULL;
  /* Fifteen digits give back exactly what was written, where a double's seventeen do not. */
  return g_string_chunk_insert (
      row->texts, g_ascii_formatd (digits, sizeof digits, "%.15g", json_node_get_double (node)));
}

static gboolean
get_flag (const Row *row, const char *key)
{
  JsonNode *node = json_object_get_member (row->object, key);

  return node != NULL && JSON_NODE_HOLDS_VALUE (node) && json_node_get_boolean (node);
}

static gboolean
require (const Row *row, const char *key, const char **text, GError **error)
{
  *text = get_text (row, key);
  return (*text != NULL && **text != '\0')
         || tps_fail (error, TPS_ERROR_BAD_DATA, _ ("“%s” is missing"), key);
}

static gboolean
read_scenario (const Row *row, TpsScenario *scenario, GError **error)
{
  const TpsScenarioKey *key;

  *scenario = tps_scenario_default ();
  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    {
      g_autofree char *column = tps_shortlist_scenario_key (key->key);
      const char *value = get_text (row, column);

      if (value != NULL && !tps_scenario_set (scenario, key->key, value, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_price (const Row *row, TpsShortlistItem *item, GError **error)
{
  /* A price as it was quoted gives both sides of the tax to the cent; a restated one does not. */
  gboolean is_restated = get_text (row, "listed_price") != NULL;
  const char *basis_key = is_restated ? "listed_tax" : "tax";
  const char *amount = get_text (row, is_restated ? "listed_price" : "unit_price");
  const char *kind = get_text (row, "price_kind");
  const char *basis = get_text (row, basis_key), *rate = get_text (row, "tax_rate");
  const char *date = get_text (row, "price_date");
  const char *currency;

  if (amount == NULL || (kind != NULL && !g_str_equal (kind, tps_price_kind_id (TPS_PRICE_QUOTED))))
    return TRUE;
  item->used = g_strcmp0 (get_text (row, "condition"), "used") == 0;
  if (date != NULL)
    {
      g_autofree char *read = tps_text_to_date (date, &(TpsTextStyle){ 0 }, error);

      if (read == NULL)
        return FALSE;
      item->price_date = g_string_chunk_insert (row->texts, read);
    }
  return require (row, "currency", &currency, error)
         && tps_money_parse (amount, currency, &item->price, error)
         && (basis == NULL || tps_tax_parse_basis (basis_key, basis, &item->tax, error))
         && (rate == NULL || tps_tax_parse_rate ("tax_rate", rate, &item->tax, error));
}

static gboolean
read_item (const Row *row, TpsShortlistItem *item, GError **error)
{
  const char *target = get_text (row, "target_tps");
  const char *quantity;
  guint64 count;

  *item = (TpsShortlistItem){ .target_tps = NAN,
                              .supplier = get_text (row, "supplier"),
                              .note = get_text (row, "note"),
                              .owned_id = get_text (row, "owned_id"),
                              .chosen = get_flag (row, "chosen") };
  if (!require (row, get_text (row, "build_id") != NULL ? "build_id" : "card_id", &item->build_id,
                error)
      || !require (row, "card", &item->build_name, error)
      || !require (row, "model_id", &item->model_id, error)
      || !require (row, "model", &item->model_name, error)
      || !require (row, "quantity", &quantity, error))
    return FALSE;
  if (!g_ascii_string_to_unsigned (quantity, 10, 1, TPS_SHORTLIST_MAX_QUANTITY, &count, NULL))
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("A quantity is from 1 to %d"),
                     TPS_SHORTLIST_MAX_QUANTITY);
  if (target != NULL && !tps_text_to_number (target, &item->target_tps))
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("“%s” is not a number"), "target_tps");
  item->quantity = (guint) count;
  return read_scenario (row, &item->scenario, error) && read_price (row, item, error);
}

static gboolean
read_list (JsonNode *root, TpsShortlist **list, GError **error)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1024);
  guint n_items =
      JSON_NODE_HOLDS_ARRAY (root) ? json_array_get_length (json_node_get_array (root)) : 0;

  if (n_items > TPS_SHORTLIST_MAX_ITEMS)
    return tps_fail (error, TPS_ERROR_TOO_LARGE, _ ("A shortlist holds up to %d items"),
                     TPS_SHORTLIST_MAX_ITEMS);
  for (guint i = 0; i < n_items; i++)
    {
      JsonNode *node = json_array_get_element (json_node_get_array (root), i);
      Row row = { JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL, texts };
      TpsShortlistItem item;

      if (row.object == NULL || (*list == NULL && get_text (&row, "shortlist") == NULL))
        return tps_fail (error, TPS_ERROR_BAD_DATA,
                         _ ("This is not a shortlist that TpsCalc exported"));
      if (*list == NULL)
        *list = tps_shortlist_copy_empty (
            &(TpsShortlist){ .name = get_text (&row, "shortlist"),
                             .holds_alternatives = get_flag (&row, "alternatives"),
                             .requester = get_text (&row, "requester"),
                             .cost_centre = get_text (&row, "cost_centre") });
      if (!read_item (&row, &item, error))
        {
          /* Translators: an item's number in a list; an error message follows. */
          g_prefix_error (error, _ ("item %u: "), i + 1);
          return FALSE;
        }
      tps_shortlist_append (*list, &item);
    }
  return *list != NULL
         || tps_fail (error, TPS_ERROR_BAD_DATA, _ ("There is no shortlist item in it"));
}

TpsShortlist *
tps_shortlist_from_json (const char *text, const char *name, GError **error)
{
  g_autoptr (JsonNode) root = tps_json_parse (text, name, error);
  g_autoptr (TpsShortlist) list = NULL;
  g_autoptr (GError) cause = NULL;

  if (root == NULL)
    return NULL;
  if (!read_list (root, &list, &cause))
    {
      /* A wrong value is the file's fault here, not the caller's. */
      g_set_error_literal (error, TPS_ERROR,
                           cause->code == TPS_ERROR_USAGE ? TPS_ERROR_BAD_DATA : cause->code,
                           cause->message);
      tps_error_locate (error, name, 0);
      return NULL;
    }
  return g_steal_pointer (&list);
}
