/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The parameters of a model's image and audio encoders. */

#include "tps-config-private.h"

#include <math.h>

static gboolean
has_gated_ffn (const TpsConfig *encoder)
{
  const char *type = _tps_config_get_text (encoder, "model_type");

  return g_strcmp0 (_tps_config_get_text (encoder, "hidden_act"), "silu") == 0
         || g_strcmp0 (type, "pixtral") == 0 || g_strcmp0 (type, "gemma4_vision") == 0;
}

static double
count_projector (const TpsConfig *encoder, double width, double text_width)
{
  JsonArray *taps = _tps_config_get_array (encoder, "deepstack_visual_indexes");
  double merge = _tps_config_get (encoder, "spatial_merge_size merge_kernel_size", 0);
  double merged = width * merge * merge;

  if (merge == 0)
    return width * text_width;
  return (1 + (taps != NULL ? json_array_get_length (taps) : 0)) * merged * (merged + text_width);
}

/* 0 where the file does not give the encoder's depth and width. */
static double
count_vision (const TpsConfig *encoder, double text_width)
{
  double layers = _tps_config_get (encoder, "num_hidden_layers depth vt_num_hidden_layers", 0)
                  + _tps_config_get (encoder, "num_global_layers", 0);
  double width = _tps_config_get (encoder, "embed_dim hidden_size vt_hidden_size", 0);
  double ffn = _tps_config_get (encoder, "intermediate_size vt_intermediate_size",
                                width * _tps_config_get (encoder, "mlp_ratio", 4));
  double patch = _tps_config_get (encoder, "patch_size", 0);
  double patch_inputs = 3 * patch * patch * _tps_config_get (encoder, "temporal_patch_size", 1);
  double positions = _tps_config_get (encoder, "num_position_embeddings",
                                      2 * _tps_config_get (encoder, "position_embedding_size", 0));

  if (layers == 0)
    return 0;
  return layers * width * (4 * width + (has_gated_ffn (encoder) ? 3 : 2) * ffn)
         + width * (patch_inputs + positions) + count_projector (encoder, width, text_width);
}

/* Its blocks are as wide as its output, and intermediate_size is that of the one after them. */
static double
count_glm_vision (const TpsConfig *encoder, double text_width)
{
  double width = _tps_config_get (encoder, "hidden_size", 0);
  double output = _tps_config_get (encoder, "out_hidden_size", text_width);
  double merge = _tps_config_get (encoder, "spatial_merge_size", 2);

  return _tps_config_get (encoder, "depth", 0) * width * (4 * width + 3 * output)
         + output
               * (merge * merge * width + output
                  + 3 * _tps_config_get (encoder, "intermediate_size", 0));
}

/* A conformer's layer has a second feed-forward block, a convolution and relative positions. */
static double
count_audio (const TpsConfig *encoder, double text_width)
{
  double layers = _tps_config_get (encoder, "encoder_layers num_hidden_layers", 0);
  double width = _tps_config_get (encoder, "d_model hidden_size", 0);
  double squares = _tps_config_find (encoder, "conv_kernel_size") != NULL ? 24 : 12;

  return layers > 0 ? width * (layers * squares * width + text_width) : 0;
}

static void
add_encoder (const TpsConfig *whole, const char *keys, double (*count) (const TpsConfig *, double),
             TpsModelFile *model)
{
  g_autoptr (GError) error = NULL;
  TpsConfig encoder = { .object = _tps_config_get_object (whole, keys), .error = &error };
  double parameters;

  if (encoder.object == NULL)
    return;
  /* An encoder in some other form should not keep the text model out. */
  parameters = count (&encoder, model->shape.hidden);
  if (error == NULL && parameters > 0)
    model->shape.vision_parameters += round (parameters);
  else
    model->encoder_is_uncounted = TRUE;
}

void
_tps_config_read_encoders (const TpsConfig *whole, TpsModelFile *model)
{
  gboolean is_glm = model->shape.family != NULL && g_str_has_prefix (model->shape.family, "glm4v");

  add_encoder (whole, "vision_config thinker_config.vision_config",
               is_glm ? count_glm_vision : count_vision, model);
  add_encoder (whole, "audio_config thinker_config.audio_config", count_audio, model);
}
