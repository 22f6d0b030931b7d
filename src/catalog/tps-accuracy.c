/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-accuracy.h"

#include "tps-database.h"

typedef struct
{
  GStringChunk *texts;
  GArray *rows;
} Scores;

static gpointer
read_calibration (gpointer unused)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (65536);
  g_autoptr (GArray) factors = tps_database_read (&tps_factor_schema, texts);
  g_autoptr (GArray) evidence = tps_database_read (&tps_evidence_schema, texts);
  g_autoptr (GArray) constants = tps_database_read (&tps_constant_schema, texts);

  return tps_calibration_new (factors, evidence, constants);
}

const TpsCalibration *
tps_calibration_get (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, read_calibration, NULL);
}

static gpointer
read_scores (gpointer unused)
{
  Scores *scores = g_new (Scores, 1);

  scores->texts = g_string_chunk_new (1024);
  scores->rows = tps_database_read (&tps_accuracy_schema, scores->texts);
  return scores;
}

const TpsScore *
tps_score_find (const char *group, const char *hold_out)
{
  static GOnce once = G_ONCE_INIT;
  const Scores *scores = g_once (&once, read_scores, NULL);

  for (guint i = 0; i < scores->rows->len; i++)
    {
      const TpsScore *score = &g_array_index (scores->rows, TpsScore, i);

      if (g_str_equal (score->group, group) && g_str_equal (score->hold_out, hold_out))
        return score;
    }
  return NULL;
}

const TpsScore *
tps_score_headline (void)
{
  return tps_score_find ("generation", "sources");
}
