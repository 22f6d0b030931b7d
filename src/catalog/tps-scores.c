/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-scores.h"

#include "tps-keyed-table.h"

static TpsKeyedTable scores = { &tps_score_schema };
static TpsKeyedTable benchmarks = { &tps_benchmark_schema };
static TpsKeyedTable sources = { &tps_score_source_schema };

static int
compare_scores (const TpsScore *a, const TpsScore *b)
{
  int sign = g_ascii_strcasecmp (a->benchmark->name, b->benchmark->name);

  return sign != 0 ? sign
                   : (a->record->score < b->record->score) - (a->record->score > b->record->score);
}

GArray *
tps_model_list_scores (TpsModel *model)
{
  const GArray *records = tps_keyed_table_get_records (&scores);
  GArray *own = g_array_new (FALSE, FALSE, sizeof (TpsScore));

  for (guint i = 0; i < records->len; i++)
    {
      TpsScore score = { &g_array_index (records, TpsScoreRecord, i) };
      const TpsScoreSourceRecord *source;

      if (!g_str_equal (score.record->subject, tps_model_get_id (model)))
        continue;
      source = tps_keyed_table_find (&sources, score.record->source);
      score.benchmark = tps_keyed_table_find (&benchmarks, score.record->benchmark);
      score.source_name = source != NULL ? source->name : score.record->source;
      score.is_independent = g_str_equal (score.record->run_by, "independent");
      if (score.benchmark != NULL)
        g_array_append_val (own, score);
    }
  g_array_sort (own, (GCompareFunc) compare_scores);
  return own;
}
