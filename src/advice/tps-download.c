/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-download.h"

#include "tps-downloads.h"
#include "tps-draft-model.h"
#include "tps-shape.h"

#include <math.h>
#include <string.h>

#define UNQUANTISED_BYTES 2
#define SUPER_BLOCK_WEIGHTS 256
/* Hugging Face has larger files in parts, which Ollama cannot fetch. */
#define LARGEST_WHOLE_FILE_GIB (50e9 / TPS_GIB)

static gboolean
is (const char *quant_name, const char *other)
{
  return other != NULL && g_ascii_strcasecmp (quant_name, other) == 0;
}

/* What a repository's name says of its format, or else `unsaid`. NULL if no runtime here reads it.
 */
static const char *
format_of (const char *repository, const char *unsaid)
{
  static const char *const marks[][2] = {
    { "paddle", NULL },  { "mxfp8", NULL },    { "awq", "AWQ" },    { "gptq", "GPTQ" },
    { "w4a4", "NVFP4" }, { "nvfp4", "NVFP4" }, { "fp8", "FP8" },    { "bf16", "BF16" },
    { "-4bit", "MLX4" }, { "-q4", "MLX4" },    { "-6bit", "MLX6" }, { "-8bit", "MLX8" },
  };

  for (guint i = 0; repository != NULL && i < G_N_ELEMENTS (marks); i++)
    if (strcasestr (repository, marks[i][0]) != NULL)
      return marks[i][1];
  return repository != NULL ? unsaid : NULL;
}

static const char *
maker_format (TpsModel *model)
{
  const TpsShape *shape = tps_model_get_spec (model)->shape;
  const char *format =
      shape != NULL && shape->native_format != NULL ? shape->native_format : "BF16";

  return format_of (tps_model_get_record (model)->hf_repo,
                    g_str_equal (format, "fp4+fp8") ? "MXFP4" : format);
}

static gboolean
serves_as (const char *format, const char *quant_name)
{
  const TpsQuant *quant = format != NULL ? tps_quant_find (format) : NULL;

  return quant != NULL
         && (is (quant_name, format) || is (quant_name, quant->kind_of)
             || (is (quant_name, "F16") && is (format, "BF16")));
}

static TpsDownload
find_gguf (const TpsResult *result, const TpsDownloads *names)
{
  const TpsEstimate *estimate = &result->estimate;
  const TpsModelSpec *spec = tps_model_get_spec (result->model);
  const char *quant = estimate->quant_name;
  gboolean is_native = is (quant, "MXFP4") && is (quant, maker_format (result->model));
  gboolean is_unsloths = g_str_has_suffix (quant, "_XL") || g_str_has_prefix (quant, "UD-");
  TpsDownload download = { .gib = estimate->file_gib + fmax (estimate->encoder_gib, 0) };

  if (spec->file.tensor_bytes > 0)
    return download;
  if (estimate->runtime->has_library && names->ollama_tag != NULL
      && (spec->library_quant != NULL ? is (quant, spec->library_quant)
                                      : is_native || is (quant, "Q4_K_M")))
    {
      download.kind = TPS_DOWNLOAD_LIBRARY;
      download.name = names->ollama_tag;
    }
  else if (names->gguf_repo != NULL
           && (!is_unsloths || g_str_has_prefix (names->gguf_repo, "unsloth/"))
           && !(estimate->runtime->has_library && estimate->file_gib > LARGEST_WHOLE_FILE_GIB))
    {
      g_autofree char *tag = g_strconcat (
          g_str_has_suffix (quant, "_XL") && !g_str_has_prefix (quant, "UD-") ? "UD-" : "", quant,
          NULL);

      download.kind = TPS_DOWNLOAD_REPOSITORY;
      download.name = names->gguf_repo;
      /* Experts whose rows are not whole blocks stay MXFP4 in every file. */
      download.file_tag = is_native && fmod (spec->shape->hidden, SUPER_BLOCK_WEIGHTS) != 0
                              ? NULL
                              : g_intern_string (tag);
    }
  return download;
}

/* Such a repository comes whole, with whatever the runtime then leaves out. */
static TpsDownload
find_safetensors (const TpsResult *result, const TpsDownloads *names)
{
  const TpsEstimate *estimate = &result->estimate;
  const TpsModelSpec *spec = tps_model_get_spec (result->model);
  const char *maker = tps_model_get_record (result->model)->hf_repo;
  gboolean is_mlx = estimate->runtime->file_kind == TPS_WEIGHTS_MLX;
  const char *other = is_mlx ? names->mlx_repo : names->server_repo;
  double vision = spec->shape != NULL ? spec->shape->vision_parameters : 0;
  double text = spec->shape != NULL ? tps_shape_count_parameters (spec->shape).total - vision
                                    : spec->parameters;
  double with_draft = spec->shape != NULL && !is_mlx ? 1 + spec->shape->draft_parameters / text : 1;
  double gib = with_draft * estimate->file_gib + UNQUANTISED_BYTES * vision / TPS_GIB;

  if (serves_as (maker_format (result->model), estimate->quant_name))
    return (TpsDownload){ TPS_DOWNLOAD_REPOSITORY, maker, .gib = gib };
  if (serves_as (format_of (other, NULL), estimate->quant_name))
    return (TpsDownload){ TPS_DOWNLOAD_REPOSITORY, other, .gib = gib };
  if (is ("BF16", maker_format (result->model))
      && (is (estimate->quant_name, "FP8") || g_str_has_prefix (estimate->quant_name, "MLX")))
    return (TpsDownload){ TPS_DOWNLOAD_CONVERTED, maker,
                          .gib = UNQUANTISED_BYTES * (with_draft * text + vision) / TPS_GIB };
  return (TpsDownload){ .gib = gib };
}

TpsDownload
tps_result_get_download (const TpsResult *result)
{
  const TpsDownloads *names = tps_model_get_downloads (result->model);

  return tps_runtime_loads_gguf (result->estimate.runtime) ? find_gguf (result, names)
                                                           : find_safetensors (result, names);
}

gboolean
tps_result_get_draft (const TpsResult *result, TpsResult *draft)
{
  TpsModel *model = tps_speculation_get_model (&result->estimate.speculation);
  TpsScenario scenario = tps_scenario_default ();

  if (model == NULL || result->estimate.draft_quant_name == NULL)
    return FALSE;
  scenario.runtime = result->estimate.runtime;
  scenario.quant = tps_quant_find (result->estimate.draft_quant_name);
  *draft = tps_result_of (model, &result->build, &scenario, NULL);
  return TRUE;
}

double
tps_result_get_download_gib (const TpsResult *result)
{
  TpsResult draft;

  if (!tps_estimate_runs (&result->estimate))
    return NAN;
  return tps_result_get_download (result).gib
         + (tps_result_get_draft (result, &draft) ? tps_result_get_download (&draft).gib : 0);
}

/* A built-in model with neither an architecture nor a copy for the runtime is mostly a research
 * model. */
static gboolean
is_known_to_load (const TpsResult *result, const TpsDownload *download)
{
  const TpsDownloads *names = tps_model_get_downloads (result->model);

  if (result->estimate.caveats & (TPS_CAVEAT_NOT_LOADED | TPS_CAVEAT_ENCODER))
    return download->kind == TPS_DOWNLOAD_LIBRARY;
  return tps_model_get_spec (result->model)->shape != NULL
         || tps_model_get_origin (result->model) == TPS_ORIGIN_USER || names->model_id != NULL;
}

TpsStart
tps_result_get_start (const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  TpsDownload download;

  if (!tps_estimate_runs (estimate))
    return TPS_START_DOES_NOT_RUN;
  if (!tps_model_has_open_weights (result->model))
    return TPS_START_CLOSED_WEIGHTS;
  download = tps_result_get_download (result);
  if (!is_known_to_load (result, &download))
    return TPS_START_NOT_LOADED;
  if (estimate->caveats & TPS_CAVEAT_PAST_CONTEXT_LIMIT)
    return TPS_START_PAST_CONTEXT_LIMIT;
  return estimate->runtime->has_library && download.kind == TPS_DOWNLOAD_UNKNOWN
             ? TPS_START_NOT_FETCHED
             : TPS_START_POSSIBLE;
}
