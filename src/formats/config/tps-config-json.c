/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-config-private.h"
#include "tps-error.h"
#include "tps-json.h"
#include "tps-shape.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define KEYS_TEXT_MODEL "text_config llm_config language_config thinker_config.text_config"
#define KEYS_LAYERS "num_hidden_layers n_layer num_layers n_layers"
#define KEYS_HIDDEN "hidden_size n_embd d_model n_embed"
#define KEYS_CONTEXT                                                                               \
  "max_position_embeddings n_positions max_seq_len seq_length max_sequence_length n_ctx "          \
  "model_max_length"
#define KEYS_TIED "tie_word_embeddings tie_embedding weight_tying"

/* "gemma3_text" is the text model of "gemma3". */
static const char *
read_family (JsonObject *object)
{
  g_autoptr (GError) ignored = NULL;
  const TpsConfig *config = &(TpsConfig){ .object = object, .error = &ignored };
  const char *type = tps_intern_label (_tps_config_get_text (config, "model_type"));
  const char *class_name = _tps_config_get_word_at (config, "architectures", 0);
  g_autofree char *family = NULL;

  if (type == NULL)
    return class_name != NULL ? _tps_config_find_family_of_class (class_name) : NULL;
  family = g_strdup (type);
  if (g_str_has_suffix (type, "_text") || g_str_has_suffix (type, "_text_model"))
    *g_strrstr (family, "_text") = '\0';
  return tps_intern_label (family);
}

static gboolean
has_gated_ffn (const TpsConfig *config, gboolean family_is_known)
{
  const char *activation = _tps_config_get_text (config, "hidden_act activation_function");

  if (family_is_known)
    return !_tps_config_has_trait (config, "ungated");
  return activation == NULL
         || !tps_text_list_has ("gelu;gelu_new;gelu_fast;relu;relu2", activation);
}

static const char *
name_format (const TpsConfig *quantisation)
{
  const char *method = _tps_config_get_text (quantisation, "quant_method");
  const char *algorithm = _tps_config_get_text (quantisation, "quant_algo");
  const char *type = _tps_config_get_text (quantisation, "config_groups.group_0.weights.type");
  double bits =
      _tps_config_get (quantisation, "bits w_bit config_groups.group_0.weights.num_bits",
                       _tps_config_get_flag (quantisation, "load_in_4bit", FALSE) ? 4 : 0);
  gboolean is_float = g_strcmp0 (type, "float") == 0;

  if (g_strcmp0 (method, "mxfp4") == 0
      || (is_float && bits == 4
          && _tps_config_get (quantisation, "config_groups.group_0.weights.group_size", 0) == 32))
    return "mxfp4";
  if (g_strcmp0 (algorithm, "NVFP4") == 0 || (is_float && bits == 4))
    return "nvfp4";
  if (g_strcmp0 (algorithm, "FP8") == 0 || (is_float && bits == 8)
      || (method != NULL && g_str_has_suffix (method, "fp8")))
    return "fp8";
  return bits == 4 ? "int4" : NULL;
}

static const char *
read_native_format (const TpsConfig *config)
{
  /* There are too many quantisers to refuse what one of them wrote. */
  g_autoptr (GError) ignored = NULL;
  TpsConfig quantisation = { .object = _tps_config_get_object (config, "quantization_config"),
                             .error = &ignored };
  const char *format = quantisation.object != NULL ? name_format (&quantisation) : NULL;

  return g_strcmp0 (format, "fp8") == 0
                 && g_strcmp0 (_tps_config_get_text (config, "expert_dtype"), "fp4") == 0
             ? "fp4+fp8"
             : format;
}

static double
count_layers (const TpsConfig *config)
{
  JsonArray *blocks = _tps_config_get_array (config, "layers_block_type");
  double n_layers = blocks != NULL && json_array_get_length (blocks) > 0
                            && _tps_config_find (config, KEYS_LAYERS) == NULL
                        ? json_array_get_length (blocks)
                        : _tps_config_need (config, KEYS_LAYERS);

  /* Each of LongCat's layers is two of everybody else's, which some files count already. */
  if (_tps_config_has_trait (config, "paired-layers")
      && _tps_config_find (config, "num_layers") != NULL)
    n_layers = 2 * _tps_config_need (config, "num_layers");
  if (n_layers > TPS_MAX_LAYERS && *config->error == NULL)
    g_set_error (config->error, TPS_ERROR, TPS_ERROR_TOO_LARGE,
                 _ ("There are more layers than the limit of %d"), TPS_MAX_LAYERS);
  return n_layers;
}

static void
read_outline (const TpsConfig *whole, const TpsConfig *text, TpsModelFile *model)
{
  static const char vocab_keys[] = "padded_vocab_size vocab_size";
  TpsShape *shape = &model->shape;

  shape->layers = count_layers (text);
  shape->hidden = _tps_config_need (text, KEYS_HIDDEN);
  shape->vocab = _tps_config_get (text, vocab_keys, _tps_config_get (whole, vocab_keys, 0));
  if (shape->vocab < 1)
    shape->vocab = _tps_config_need (text, "vocab_size");
  shape->max_context = _tps_config_get (text, KEYS_CONTEXT, 0);
  shape->tied_embeddings = _tps_config_get_flag (
      text, KEYS_TIED,
      _tps_config_get_flag (whole, KEYS_TIED, _tps_config_has_trait (text, "tied")));
  shape->tied_embeddings |= model->is_encoder;
  shape->gated_ffn = has_gated_ffn (text, !model->family_is_unknown);
  shape->native_format = read_native_format (whole);
  if (shape->native_format == NULL)
    shape->native_format = read_native_format (text);
}

static gboolean
read_model (JsonObject *object, TpsModelFile *model, GError **error)
{
  g_autoptr (GHashTable) asked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TpsConfig whole = { .object = object, .error = error, .asked = asked };
  TpsConfig text = { .object = _tps_config_get_object (&whole, KEYS_TEXT_MODEL),
                     .error = error,
                     .asked = asked };
  gboolean is_nested = text.object != NULL;
  TpsShape *shape = &model->shape;
  TpsParameterCount count;

  if (!is_nested)
    text.object = object;
  shape->family =
      read_family (text.object) != NULL ? read_family (text.object) : read_family (object);
  model->family_is_unknown = !_tps_config_apply_family (&text, shape->family, is_nested);
  if (_tps_config_get_flag (&text, "is_encoder_decoder", FALSE))
    return tps_fail (error, TPS_ERROR_BAD_DATA,
                     _ ("This model has an encoder and a decoder, which TpsCalc cannot size from "
                        "its file. Add it by hand, with its parameter count."));

  model->is_encoder = _tps_config_has_trait (&text, "encoder");
  read_outline (&whole, &text, model);
  if (*error != NULL)
    return FALSE;
  _tps_config_read_layers (&text, model);
  _tps_config_read_recurrence (&text, shape);
  _tps_config_read_extras (&text, shape);
  _tps_config_read_encoders (&whole, model);
  if (*error != NULL)
    return FALSE;

  model->encoder_is_uncounted |= _tps_config_has_trait (&text, "undescribed-encoder");
  model->unread_keys = _tps_config_list_unread_keys (&text);
  count = tps_shape_count_parameters (shape);
  model->parameters = shape->computed_parameters = count.total;
  shape->computed_active_parameters = count.active;
  model->name = tps_intern_label (_tps_config_get_text (&whole, "_name_or_path"));
  return TRUE;
}

gboolean
tps_config_parse (const char *text, const char *name, TpsModelFile *model, GError **error)
{
  g_autoptr (JsonNode) root = tps_json_parse (text, name, error);
  GError *cause = NULL;

  *model = (TpsModelFile){ 0 };
  if (root == NULL)
    return FALSE;
  if (!JSON_NODE_HOLDS_OBJECT (root))
    g_set_error_literal (&cause, TPS_ERROR, TPS_ERROR_BAD_DATA,
                         _ ("This is JSON, but not a model’s config.json"));
  else if (read_model (json_node_get_object (root), model, &cause))
    return TRUE;
  tps_error_locate (&cause, name, 0);
  g_propagate_error (error, cause);
  return FALSE;
}
