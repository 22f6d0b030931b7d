/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Corrections are fitted afresh from the runs, never stored, so they stay right when a later
 * version estimates differently. docs/this-machine.md gives the method. */
#include "tps-correction.h"

#include "tps-statistics.h"

#include <math.h>

/* Standard deviations of log speed, both by judgement: between one owner's card and the estimate,
 * and between one model's ratio and the card's. */
#define CARD_SPREAD 0.15
#define LEAST_MODEL_SPREAD 0.08
#define DEVIATIONS_PER_MAD 1.4826

static gboolean
is_of_card (const TpsOwnRun *run, TpsCard *card)
{
  return run->build.n_parts == 1 && tps_build_get_card (&run->build, 0) == card;
}

/* One log ratio for each model file: a sweep of fifty depths still counts once. */
static GArray *
gather_file_ratios (GArray *runs, TpsCard *card, gboolean of_prompts, guint *n_runs)
{
  g_autoptr (GHashTable) by_file =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  GArray *file_ratios = g_array_new (FALSE, FALSE, sizeof (double));
  GHashTableIter iter;
  gpointer ratios;

  for (guint i = 0; i < runs->len; i++)
    {
      const TpsOwnRun *run = &g_array_index (runs, TpsOwnRun, i);
      double log_ratio = log (run->bench.speed_tps / run->estimated_tps);
      g_autofree char *key = NULL;

      if (run->verdict != TPS_RUN_COUNTS || !is_of_card (run, card)
          || (run->bench.prompt_tokens > 0) != of_prompts)
        continue;
      key = g_strjoin ("\n", run->model_id, run->bench.model_type, NULL);
      if (!g_hash_table_contains (by_file, key))
        g_hash_table_insert (by_file, g_strdup (key), g_array_new (FALSE, FALSE, sizeof (double)));
      g_array_append_val (g_hash_table_lookup (by_file, key), log_ratio);
      *n_runs += 1;
    }
  g_hash_table_iter_init (&iter, by_file);
  while (g_hash_table_iter_next (&iter, NULL, &ratios))
    {
      double median = tps_median (ratios);

      g_array_append_val (file_ratios, median);
    }
  return file_ratios;
}

static TpsSpeedCorrection
fit_speed (GArray *runs, TpsCard *card, gboolean of_prompts)
{
  TpsSpeedCorrection correction = { 0, NAN, NAN };
  g_autoptr (GArray) file_ratios = gather_file_ratios (runs, card, of_prompts, &correction.n_runs);
  double centre, spread, trust;

  if (file_ratios->len == 0)
    return correction;
  centre = tps_median (file_ratios);
  for (guint i = 0; i < file_ratios->len; i++)
    g_array_index (file_ratios, double, i) = fabs (g_array_index (file_ratios, double, i) - centre);
  spread = fmax (LEAST_MODEL_SPREAD, DEVIATIONS_PER_MAD * tps_median (file_ratios));
  trust = 1 / (1 + pow (spread / CARD_SPREAD, 2) / file_ratios->len);

  correction.ratio = exp (centre);
  correction.factor = exp (trust * centre);
  return correction;
}

const TpsCorrection *
tps_corrections_find (GArray *corrections, const char *card_id)
{
  for (guint i = 0; i < corrections->len; i++)
    if (g_str_equal (tps_card_get_id (g_array_index (corrections, TpsCorrection, i).card), card_id))
      return &g_array_index (corrections, TpsCorrection, i);
  return NULL;
}

GArray *
tps_corrections_fit (GArray *runs)
{
  GArray *corrections = g_array_new (FALSE, FALSE, sizeof (TpsCorrection));

  for (guint i = 0; i < runs->len; i++)
    {
      const TpsBuild *build = &g_array_index (runs, TpsOwnRun, i).build;

      if (build->n_parts == 1
          && tps_corrections_find (corrections, build->parts[0].card->id) == NULL)
        {
          TpsCard *card = tps_build_get_card (build, 0);
          TpsCorrection correction = { card, TRUE, fit_speed (runs, card, FALSE),
                                       fit_speed (runs, card, TRUE) };

          g_array_append_val (corrections, correction);
        }
    }
  return corrections;
}

GArray *
tps_corrections_load (TpsStore *store, GArray *runs, GError **error)
{
  g_autoptr (GPtrArray) off = tps_list_uncorrected_cards (store, error);
  GArray *corrections = off != NULL ? tps_corrections_fit (runs) : NULL;

  for (guint i = 0; off != NULL && i < off->len; i++)
    {
      TpsCorrection *correction =
          (TpsCorrection *) tps_corrections_find (corrections, off->pdata[i]);

      if (correction != NULL)
        correction->enabled = FALSE;
    }
  return corrections;
}

static void
apply_to_card (TpsCatalog *catalog, TpsCard *card, const TpsCorrection *correction)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);
  gboolean applies = correction != NULL && correction->enabled;
  double decode = applies ? fmax (correction->decode.factor, 0) : 0;
  double prefill = applies ? fmax (correction->prefill.factor, 0) : 0;
  TpsCardRecord record;

  if (spec->decode_correction == decode && spec->prefill_correction == prefill)
    return;
  record = *tps_card_get_record (card);
  record.spec.decode_correction = decode;
  record.spec.prefill_correction = prefill;
  tps_catalog_put_card (catalog, &record, tps_card_get_origin (card));
}

gboolean
tps_corrections_apply (TpsStore *store, TpsCatalog *catalog, GError **error)
{
  g_autoptr (GArray) runs = tps_own_runs_load (store, catalog, error);
  g_autoptr (GArray) corrections = runs != NULL ? tps_corrections_load (store, runs, error) : NULL;
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (catalog);

  for (guint i = 0; corrections != NULL && i < cards->len; i++)
    apply_to_card (catalog, cards->pdata[i],
                   tps_corrections_find (corrections, tps_card_get_id (cards->pdata[i])));
  return corrections != NULL;
}
