/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-config-json.h"

#include <json-glib/json-glib.h>

/* The spellings of keys that more than one file reads, newest first. */
#define TPS_KEYS_HEADS "num_attention_heads n_head n_heads num_heads"
#define TPS_KEYS_FFN                                                                               \
  "intermediate_size n_inner ffn_hidden_size ffn_dim ffn_config.ffn_hidden_size ff_intermediate_size"

/* One object of a config.json, and what is known of its family.
 *
 * `keys` below are a key's spellings with spaces between them; "a.b" looks inside the object a. A
 * null counts as missing. A bad value gives the fallback, and the first one sets `error`. */
typedef struct
{
  JsonObject *object;
  const char *traits; /* a list from data/formats/config-families.csv; NULL if none */
  GError **error;
  JsonObject *overrides; /* one layer's own values, which come first; NULL if none */
  GHashTable *asked;     /* gathers the keys that were looked for; may be NULL */
} TpsConfig;

JsonNode *_tps_config_find (const TpsConfig *config, const char *keys);
JsonObject *_tps_config_get_object (const TpsConfig *config, const char *keys);
JsonArray *_tps_config_get_array (const TpsConfig *config, const char *keys);
const char *_tps_config_get_text (const TpsConfig *config, const char *keys);
gboolean _tps_config_get_flag (const TpsConfig *config, const char *keys, gboolean fallback);

/* A number from 0 up, for one layer where the key lists one for each. */
double _tps_config_get_at (const TpsConfig *config, const char *keys, guint layer, double fallback);
double _tps_config_get (const TpsConfig *config, const char *keys, double fallback);

/* The same, but it is an error for it to be missing or 0; the fallback is then 1. */
double _tps_config_need_at (const TpsConfig *config, const char *keys, guint layer);
double _tps_config_need (const TpsConfig *config, const char *keys);

/* A layer's word in a list such as layer_types; NULL if there is no such list. */
const char *_tps_config_get_word_at (const TpsConfig *config, const char *keys, guint layer);

/* Whether a list of numbers, or a text such as "1,2,3", has this one. */
gboolean _tps_config_lists (const TpsConfig *config, const char *keys, guint number);

gboolean _tps_config_has_trait (const TpsConfig *config, const char *trait);

/* Fills in the traits, and the keys that the family's files leave to their defaults. FALSE for an
 * unknown family. */
gboolean _tps_config_apply_family (TpsConfig *config, const char *family, gboolean is_nested);

/* The family whose class a file without a model_type names; NULL if none is known. */
const char *_tps_config_find_family_of_class (const char *class_name);

/* The keys that were never looked for and may change the model's size, as a list for people; NULL
 * if there are none. Interned. */
const char *_tps_config_list_unread_keys (const TpsConfig *config);

/* These fill in their part of a shape that has its layers, width and vocabulary. */
void _tps_config_read_layers (const TpsConfig *config, TpsModelFile *model);
void _tps_config_read_recurrence (const TpsConfig *config, TpsShape *shape);
void _tps_config_read_extras (const TpsConfig *config, TpsShape *shape);
void _tps_config_read_encoders (const TpsConfig *whole, TpsModelFile *model);

/* A layer's feed-forward block. */
void _tps_config_read_feed_forward (const TpsConfig *config, guint index, TpsLayer *layer,
                                    TpsShape *shape);
