/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-download.h"
#include "tps-explanation.h"
#include "tps-labels.h"
#include "tps-launch.h"
#include "tps-units.h"

#include <glib/gi18n.h>

#define SAY(sentences, ...) g_strv_builder_take ((sentences), g_strdup_printf (__VA_ARGS__))

static gboolean
is_started_by (const TpsResult *result, const char *program)
{
  return g_strcmp0 (result->estimate.runtime->program, program) == 0;
}

static void
add_source (GStrvBuilder *sentences, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  TpsDownloadKind kind = tps_result_get_download (result).kind;
  g_autofree char *size = tps_format_gib (tps_result_get_download_gib (result));
  TpsResult draft;

  if (kind == TPS_DOWNLOAD_REPOSITORY || kind == TPS_DOWNLOAD_LIBRARY)
    SAY (sentences, _ ("It downloads about %s the first time."), size);
  else if (is_started_by (result, "lms"))
    /* Translators: here and below, a quantisation, then an amount of memory */
    SAY (sentences, _ ("First download a copy in %s (about %s) in LM Studio."),
         estimate->quant_name, size);
  else if (kind == TPS_DOWNLOAD_CONVERTED)
    SAY (sentences, _ ("It makes the %s copy from the maker’s files, a download of about %s."),
         estimate->quant_name, size);
  else
    SAY (
        sentences,
        _ ("No download is on record: in place of the model’s name, put the path of your copy in %s (about %s)."),
        estimate->quant_name, size);
  if (tps_result_get_draft (result, &draft)
      && tps_result_get_download (&draft).kind == TPS_DOWNLOAD_UNKNOWN)
    SAY (sentences, _ ("Put in the path of your copy of the draft model."));
  if (estimate->speculation.kind == TPS_SPECULATION_MTP
      && tps_runtime_loads_gguf (estimate->runtime))
    SAY (sentences, _ ("The file must hold the draft layers, which not every publisher’s does."));
}

static void
add_program (GStrvBuilder *sentences, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;

  if (is_started_by (result, "llama-server") && result->build.n_parts > 0
      && estimate->backend != TPS_BACKEND_AUTO)
    /* Translators: a backend such as CUDA */
    SAY (sentences, _ ("Use a build of llama.cpp for %s."), tps_backend_label (estimate->backend));
  if (is_started_by (result, "ollama"))
    SAY (
        sentences,
        _ ("Quit Ollama first if it is running, or it keeps its own context: 4k below 24 GiB of graphics memory, and 32k or more above."));
  if (is_started_by (result, "lms"))
    SAY (sentences, _ ("Choose the model when asked."));
  if (is_started_by (result, "lms")
      && (estimate->kv_type != TPS_KV_F16 || estimate->offload.kind == TPS_OFFLOAD_CPU_MOE
          || estimate->speculation.kind != TPS_SPECULATION_NONE || !estimate->flash_attention))
    SAY (
        sentences,
        _ ("The cache type, expert offload, flash attention and drafter are in the model’s settings in LM Studio."));
  if (is_started_by (result, "mlx_lm.server"))
    SAY (sentences, _ ("MLX sets no limit on the context: it takes more memory as a chat grows."));
  if (estimate->n_stages > 0 && result->build.n_parts > 1 && estimate->runtime->splits_tensors)
    SAY (
        sentences,
        _ ("The layers are shared out in the order of the cards here; reorder the numbers if your computer lists them otherwise."));
  if (estimate->rules & TPS_RULE_REMOTE_CODE)
    SAY (
        sentences,
        _ ("This model needs --trust-remote-code, which runs code from its repository. Add it only if you trust the publisher."));
}

char *
tps_launch_note (const TpsResult *result)
{
  const char *runtime = tps_runtime_get_name (result->estimate.runtime);
  g_autoptr (GStrvBuilder) sentences = g_strv_builder_new ();
  g_auto (GStrv) list = NULL;

  switch (tps_result_get_start (result))
    {
    case TPS_START_DOES_NOT_RUN:
      return NULL;
    case TPS_START_CLOSED_WEIGHTS:
      return g_strdup (_ ("There is no command, because no open weights are on record."));
    case TPS_START_NOT_LOADED:
      /* Translators: a runtime such as llama.cpp */
      return g_strdup_printf (
          _ ("There is no command, because %s is not known to load this model."), runtime);
    case TPS_START_PAST_CONTEXT_LIMIT:
      return g_strdup (_ (
          "There is no command, because runtimes refuse or shorten a context past the model’s limit. Its maker may say how to extend it."));
    case TPS_START_NOT_FETCHED:
      /* Translators: a quantisation, then a runtime such as Ollama */
      return g_strdup_printf (
          _ ("There is no command, because no copy in %s that %s can fetch is on record."),
          result->estimate.quant_name, runtime);
    case TPS_START_POSSIBLE:
      break;
    }
  if (result->estimate.runtime->program == NULL)
    return NULL;
  add_source (sentences, result);
  add_program (sentences, result);
  list = g_strv_builder_end (sentences);
  return g_strjoinv (" ", list);
}
