/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-config-private.h"
#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_VALUE 1e9

typedef struct
{
  const char *model_type;
  const char *traits;
  const char *defaults; /* "key=value;key=value" */
  /* Inside text_config, transformers saves only what differs from its class's own values. */
  const char *nested_defaults;
} Family;

static const Family families[] = {
#include "config-families.inc"
};

static JsonNode *
find_path (JsonObject *object, char *path)
{
  char *dot = strchr (path, '.');
  JsonNode *node;

  if (dot != NULL)
    *dot = '\0';
  node = json_object_get_member (object, path);
  if (dot != NULL)
    *dot = '.';
  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return NULL;
  if (dot == NULL)
    return node;
  return JSON_NODE_HOLDS_OBJECT (node) ? find_path (json_node_get_object (node), dot + 1) : NULL;
}

/* `found_key` is the spelling that the file has, or else the first. */
static JsonNode *
find (const TpsConfig *config, const char *keys, char **found_key)
{
  g_auto (GStrv) spellings = g_strsplit (keys, " ", -1);
  JsonNode *node = NULL;
  guint n_tried = 0;

  while (node == NULL && spellings[n_tried] != NULL)
    {
      if (config->overrides != NULL)
        node = find_path (config->overrides, spellings[n_tried]);
      if (node == NULL)
        node = find_path (config->object, spellings[n_tried]);
      n_tried++;
    }
  for (char **key = spellings; config->asked != NULL && *key != NULL; key++)
    g_hash_table_add (config->asked, g_strndup (*key, strcspn (*key, ".")));
  if (found_key != NULL)
    *found_key = g_strdup (spellings[node != NULL ? n_tried - 1 : 0]);
  return node;
}

/* `format` takes the key. */
#define refuse(config, keys, format)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *key_ = NULL;                                                                  \
                                                                                                   \
    find ((config), (keys), &key_);                                                                \
    if (*(config)->error == NULL)                                                                  \
      g_set_error ((config)->error, TPS_ERROR, TPS_ERROR_BAD_DATA, format, key_);                  \
  }                                                                                                \
  G_STMT_END

JsonNode *
_tps_config_find (const TpsConfig *config, const char *keys)
{
  return find (config, keys, NULL);
}

JsonObject *
_tps_config_get_object (const TpsConfig *config, const char *keys)
{
  JsonNode *node = find (config, keys, NULL);

  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

JsonArray *
_tps_config_get_array (const TpsConfig *config, const char *keys)
{
  JsonNode *node = find (config, keys, NULL);

  return node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
}

static GType
value_type (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_VALUE (node) ? json_node_get_value_type (node)
                                                      : G_TYPE_INVALID;
}

const char *
_tps_config_get_text (const TpsConfig *config, const char *keys)
{
  JsonNode *node = find (config, keys, NULL);

  return value_type (node) == G_TYPE_STRING ? json_node_get_string (node) : NULL;
}

gboolean
_tps_config_get_flag (const TpsConfig *config, const char *keys, gboolean fallback)
{
  JsonNode *node = find (config, keys, NULL);

  if (node == NULL)
    return fallback;
  if (value_type (node) == G_TYPE_BOOLEAN || value_type (node) == G_TYPE_INT64)
    return json_node_get_boolean (node);
  refuse (config, keys, _ ("%s must be true or false"));
  return fallback;
}

/* The node itself, or the layer's item if it is a list. */
static JsonNode *
find_at (const TpsConfig *config, const char *keys, guint layer)
{
  JsonNode *node = find (config, keys, NULL);

  if (node == NULL || !JSON_NODE_HOLDS_ARRAY (node))
    return node;
  if (layer < json_array_get_length (json_node_get_array (node)))
    return json_array_get_element (json_node_get_array (node), layer);
  refuse (config, keys, _ ("%s does not have a value for every layer"));
  return NULL;
}

static gboolean
to_number (JsonNode *node, double *number)
{
  if (value_type (node) == G_TYPE_STRING)
    return tps_text_to_number (json_node_get_string (node), number);
  if (value_type (node) != G_TYPE_INT64 && value_type (node) != G_TYPE_DOUBLE)
    return FALSE;
  *number = json_node_get_double (node);
  return TRUE;
}

double
_tps_config_get_at (const TpsConfig *config, const char *keys, guint layer, double fallback)
{
  JsonNode *node = find_at (config, keys, layer);
  double number;

  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return fallback;
  if (to_number (node, &number) && number >= 0 && number <= MAX_VALUE)
    return number;
  refuse (config, keys, _ ("%s must be a number from 0 to 1,000,000,000"));
  return fallback;
}

double
_tps_config_get (const TpsConfig *config, const char *keys, double fallback)
{
  return _tps_config_get_at (config, keys, 0, fallback);
}

double
_tps_config_need_at (const TpsConfig *config, const char *keys, guint layer)
{
  double number = _tps_config_get_at (config, keys, layer, -1);

  if (number >= 1 && number == (guint) number)
    return number;
  if (number < 0)
    refuse (config, keys, _ ("The key %s is missing"));
  else
    refuse (config, keys, _ ("%s must be a whole number above 0"));
  return 1;
}

double
_tps_config_need (const TpsConfig *config, const char *keys)
{
  return _tps_config_need_at (config, keys, 0);
}

const char *
_tps_config_get_word_at (const TpsConfig *config, const char *keys, guint layer)
{
  JsonNode *node =
      _tps_config_get_array (config, keys) != NULL ? find_at (config, keys, layer) : NULL;

  if (node != NULL && value_type (node) != G_TYPE_STRING)
    refuse (config, keys, _ ("%s must be a list of words"));
  return value_type (node) == G_TYPE_STRING ? json_node_get_string (node) : NULL;
}

gboolean
_tps_config_lists (const TpsConfig *config, const char *keys, guint number)
{
  JsonArray *array = _tps_config_get_array (config, keys);
  const char *text = _tps_config_get_text (config, keys);
  guint length = array != NULL ? MIN (json_array_get_length (array), TPS_MAX_LAYERS) : 0;
  double item;

  for (guint i = 0; i < length; i++)
    if (to_number (json_array_get_element (array, i), &item) && item == number)
      return TRUE;
  for (guint i = 0; text != NULL && i < TPS_MAX_LAYERS; i++)
    {
      char *end;

      if (g_ascii_strtoull (text, &end, 10) == number && end != text)
        return TRUE;
      text = *end == ',' ? end + 1 : NULL;
    }
  return FALSE;
}

gboolean
_tps_config_has_trait (const TpsConfig *config, const char *trait)
{
  return tps_text_list_has (config->traits, trait);
}

static void
add_defaults (const TpsConfig *config, const char *defaults)
{
  g_auto (GStrv) pairs = g_strsplit (defaults != NULL ? defaults : "", ";", -1);

  for (char **pair = pairs; *pair != NULL; pair++)
    {
      g_auto (GStrv) parts = g_strsplit (*pair, "=", 2);

      g_hash_table_add (config->asked, g_strdup (parts[0]));
      if (!json_object_has_member (config->object, parts[0]))
        json_object_set_member (config->object, parts[0], json_from_string (parts[1], NULL));
    }
}

gboolean
_tps_config_apply_family (TpsConfig *config, const char *family, gboolean is_nested)
{
  for (guint i = 0; family != NULL && i < G_N_ELEMENTS (families); i++)
    if (g_ascii_strcasecmp (families[i].model_type, family) == 0)
      {
        config->traits = families[i].traits;
        add_defaults (config, families[i].defaults);
        if (is_nested)
          add_defaults (config, families[i].nested_defaults);
        return TRUE;
      }
  return FALSE;
}

/* "Qwen3MoeForCausalLM" is of "qwen3_moe". */
const char *
_tps_config_find_family_of_class (const char *class_name)
{
  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    {
      const char *letter = families[i].model_type, *rest = class_name;

      for (; *letter != '\0'; letter++)
        if (g_ascii_tolower (*rest) == *letter)
          rest++;
        else if (*letter != '_' && *letter != '-')
          break;
      if (*letter == '\0'
          && (g_str_has_prefix (rest, "For") || g_str_has_prefix (rest, "LMHead")
              || g_str_equal (rest, "Model")))
        return families[i].model_type;
    }
  return NULL;
}
