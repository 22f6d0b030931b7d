/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model.h"

#include "tps-accuracy.h"
#include "tps-downloads.h"
#include "tps-search.h"
#include "tps-text.h"

#include <math.h>
#include <string.h>

/* The most downloaded repositories are test fixtures, so more than this earns nothing. */
#define MAX_LOG_DOWNLOADS 6.9
/* Where downloads are unknown: models newer than the count have a repository or a known shape. */
#define LOG_DOWNLOADS_IF_PUBLISHED 4.0
#define LOG_DOWNLOADS_OTHERWISE 2.0
#define APPEAL_PER_YEAR 1.5
#define YEAR_IF_UNKNOWN 2024.0
/* Below this size a model is a toy or a component. */
#define USEFUL_PARAMETERS 4e9
#define APPEAL_PER_TENFOLD_SMALLER 2.0

struct _TpsModel
{
  GObject parent_instance;

  TpsModelRecord record;
  TpsArchitectureRecord *architecture;
  TpsOrigin origin;
  double year;
  double appeal;
  int kind; /* -1 until first asked for */
  gsize spec_is_complete;
  char *search_words; /* made on first use */
};

G_DEFINE_FINAL_TYPE (TpsModel, tps_model, G_TYPE_OBJECT)

static void
tps_model_finalize (GObject *object)
{
  TpsModel *self = TPS_MODEL (object);

  g_free (self->architecture);
  g_free (self->search_words);

  G_OBJECT_CLASS (tps_model_parent_class)->finalize (object);
}

static void
tps_model_class_init (TpsModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tps_model_finalize;
}

static void
tps_model_init (TpsModel *self)
{
  self->kind = -1;
}

static double
rate_appeal (const TpsModel *self)
{
  const TpsModelRecord *record = &self->record;
  double log_downloads = fmin (log10 (1 + record->downloads), MAX_LOG_DOWNLOADS);
  double years_newer = isnan (self->year) ? 0 : self->year - YEAR_IF_UNKNOWN;
  double tenfolds_smaller = fmax (0, log10 (USEFUL_PARAMETERS / record->spec.parameters));

  if (isnan (record->downloads))
    log_downloads = record->hf_repo != NULL || self->architecture != NULL
                        ? LOG_DOWNLOADS_IF_PUBLISHED
                        : LOG_DOWNLOADS_OTHERWISE;
  return log_downloads + APPEAL_PER_YEAR * years_newer
         - APPEAL_PER_TENFOLD_SMALLER * tenfolds_smaller;
}

TpsModel *
tps_model_new (const TpsModelRecord *record, const TpsArchitectureRecord *architecture,
               TpsOrigin origin)
{
  TpsModel *self = g_object_new (TPS_TYPE_MODEL, NULL);

  self->record = *record;
  self->record.spec.calibration = tps_calibration_get ();
  self->architecture = g_memdup2 (architecture, sizeof *architecture);
  self->record.spec.shape = architecture != NULL ? &self->architecture->shape : NULL;
  self->origin = origin;
  self->year = tps_text_to_year (record->spec.published);
  self->appeal = rate_appeal (self);
  return self;
}

const TpsModelRecord *
tps_model_get_record (TpsModel *self)
{
  return &self->record;
}

const TpsArchitectureRecord *
tps_model_get_architecture (TpsModel *self)
{
  return self->architecture;
}

const TpsModelSpec *
tps_model_get_spec (TpsModel *self)
{
  if (g_once_init_enter (&self->spec_is_complete))
    {
      const TpsDownloads *downloads = tps_model_get_downloads (self);
      TpsModelSpec *spec = &self->record.spec;

      spec->is_encoder = tps_model_get_kind (self) == TPS_MODEL_KIND_ENCODER;
      spec->has_drafter = downloads->draft != NULL
                          && (g_str_equal (downloads->draft, "mtp")
                              || g_str_has_suffix (downloads->draft, "-assistant"));
      spec->library_quant =
          g_strcmp0 (downloads->ollama_quant, "FP16") == 0 ? "F16" : downloads->ollama_quant;
      g_once_init_leave (&self->spec_is_complete, TRUE);
    }
  return &self->record.spec;
}

const char *
tps_model_get_id (TpsModel *self)
{
  return self->record.spec.id;
}

const char *
tps_model_get_name (TpsModel *self)
{
  return self->record.name;
}

TpsOrigin
tps_model_get_origin (TpsModel *self)
{
  return self->origin;
}

static gboolean
mentions_any (const char *text, const char *const *needles)
{
  for (; text != NULL && *needles != NULL; needles++)
    if (strcasestr (text, *needles) != NULL)
      return TRUE;
  return FALSE;
}

static TpsModelKind
classify (const TpsModelRecord *record)
{
  static const char *const encoder_names[] = { "bert",  "embed", "rerank", "electra", "xlnet",
                                               "xlm-r", "bge-",  "-e5-",   "elmo",    NULL };
  static const char *const writing_tasks[] = { "language model",
                                               "language generation",
                                               "chat",
                                               "cod",
                                               "question answering",
                                               "reasoning",
                                               "translation",
                                               "summarization",
                                               "autocompletion",
                                               NULL };
  static const char *const encoder_tasks[] = { "embedding", "classification", "retrieval",
                                               "entity",    "search",         NULL };

  if (mentions_any (record->name, encoder_names))
    return TPS_MODEL_KIND_ENCODER;
  if (record->task == NULL || mentions_any (record->task, writing_tasks))
    return TPS_MODEL_KIND_CHAT;
  return mentions_any (record->task, encoder_tasks) ? TPS_MODEL_KIND_ENCODER
                                                    : TPS_MODEL_KIND_SPECIAL;
}

TpsModelKind
tps_model_get_kind (TpsModel *self)
{
  if (g_atomic_int_get (&self->kind) < 0)
    g_atomic_int_set (&self->kind, classify (&self->record));
  return g_atomic_int_get (&self->kind);
}

gboolean
tps_model_has_open_weights (TpsModel *self)
{
  return g_strcmp0 (self->record.weights_open, "yes") == 0;
}

double
tps_model_get_year (TpsModel *self)
{
  return self->year;
}

double
tps_model_get_appeal (TpsModel *self)
{
  return self->appeal;
}

static int
tier (TpsModel *self)
{
  if (!tps_model_has_open_weights (self))
    return TPS_MODEL_KIND_ENCODER + 1;
  /* A refreshed record is the user's too, but it is not one that they picked out. */
  if (self->origin == TPS_ORIGIN_USER && self->record.updated == NULL)
    return -1;
  return tps_model_get_kind (self);
}

int
tps_model_compare_by_appeal (TpsModel *a, TpsModel *b)
{
  double lead;

  if (tier (a) != tier (b))
    return tier (a) - tier (b);
  lead = tps_model_get_appeal (a) - tps_model_get_appeal (b);
  if (lead != 0)
    return lead > 0 ? -1 : 1;
  return strcmp (tps_model_get_id (a), tps_model_get_id (b));
}

const char *
tps_model_get_search_words (TpsModel *self)
{
  if (g_once_init_enter_pointer (&self->search_words))
    {
      const TpsModelRecord *record = &self->record;
      g_autofree char *text =
          g_strjoin (" ", record->name, record->hf_repo != NULL ? record->hf_repo : "",
                     record->organisation, NULL);

      g_once_init_leave_pointer (&self->search_words, tps_words (text));
    }
  return self->search_words;
}
