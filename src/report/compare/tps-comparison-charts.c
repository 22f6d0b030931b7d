/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-comparison-charts.h"

#include "tps-memory-chart.h"
#include "tps-power.h"
#include "tps-scenario-words.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEPTH_STEPS 32
#define LEAST_USERS_SHOWN 32

static void
set_caption (TpsChart *chart, TpsModel *model, const TpsScenario *scenario)
{
  g_autofree char *settings = tps_scenario_describe (model, scenario);
  g_autofree char *caption = g_strjoin (" · ", tps_model_get_name (model), settings, NULL);

  tps_chart_set_caption (chart, caption);
}

static TpsScenario
hold_choices (const TpsComparison *comparison, const TpsResult *result)
{
  TpsScenario scenario = comparison->scenarios[result - comparison->results];

  if (scenario.quant == NULL && tps_model_get_spec (result->model)->file.tensor_bytes == 0)
    scenario.quant = tps_quant_find (result->estimate.quant_name);
  scenario.context_tokens = result->estimate.context_tokens;
  scenario.offload = result->estimate.offload;
  return scenario;
}

static guint
add_build (TpsChart *chart, const TpsComparison *comparison, const TpsResult *result)
{
  const char *name = tps_build_get_name (&result->build);
  g_autofree char *with_quant = g_strjoin (" · ", name, result->estimate.quant_name, NULL);

  return tps_chart_add_series (chart, comparison->scenario.quant == NULL
                                              || tps_comparison_mixes_quants (comparison)
                                          ? with_quant
                                          : name);
}

static gboolean
stops_at_model_limit (const TpsResult *result)
{
  const TpsShape *shape = tps_model_get_spec (result->model)->shape;

  return shape != NULL && shape->max_context > 0
         && result->estimate.max_context_tokens >= shape->max_context;
}

/* How deep a build can go; 0 if it does not run at all. */
static double
reach_of (const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;

  return fmax (estimate->max_context_tokens,
               tps_estimate_runs (estimate) ? estimate->context_tokens : 0);
}

/* Far enough to show the context asked for, and where each build runs out of memory. */
static double
deepest_shown (const TpsComparison *comparison)
{
  double context = comparison->results[0].estimate.context_tokens;
  double last_to_run_out = 0, furthest = 0;

  for (guint i = 0; i < comparison->n_builds; i++)
    {
      furthest = fmax (furthest, reach_of (&comparison->results[i]));
      if (!stops_at_model_limit (&comparison->results[i]))
        last_to_run_out = fmax (last_to_run_out, reach_of (&comparison->results[i]));
    }
  return last_to_run_out > 0 ? fmin (fmax (context, last_to_run_out) * 1.15, furthest) : furthest;
}

static void
add_depth_line (TpsChart *chart, const TpsComparison *comparison, const TpsResult *result,
                double deepest)
{
  TpsScenario scenario = hold_choices (comparison, result);
  guint series = add_build (chart, comparison, result);
  int step = (int) exp2 (ceil (log2 (fmax (deepest / DEPTH_STEPS, 1))));
  int reach = (int) reach_of (result), end = (int) fmin (reach, ceil (deepest / step) * step);
  int context = MIN (scenario.context_tokens, reach);

  for (int depth = 0; reach > 0 && depth < end + step; depth += step)
    {
      scenario.depth_tokens = MIN (depth, end);
      scenario.context_tokens = MAX (context, scenario.depth_tokens);

      TpsResult there = tps_result_of (result->model, &result->build, &scenario, NULL);

      tps_chart_add_point (chart, series, scenario.depth_tokens, there.estimate.decode_tps);
    }
  if (reach > 0 && end == reach && !stops_at_model_limit (result))
    tps_chart_end_series (chart, series, _ ("Out of memory"));
}

static TpsChart *
new_depth_chart (const TpsComparison *comparison)
{
  TpsChart *chart = tps_chart_new (TPS_CHART_LINES, _ ("Speed as the Context Fills"));
  double deepest = deepest_shown (comparison);

  tps_chart_set_x_axis (chart, _ ("Tokens in context"), TPS_SCALE_BINARY, tps_format_tokens);
  tps_chart_set_y_axis (chart, _ ("Tokens/s"), TPS_SCALE_LINEAR, tps_format_speed);
  tps_chart_mark_x (chart, comparison->results[0].estimate.context_tokens, _ ("Your context"));
  for (guint i = 0; comparison->scenario.method != TPS_METHOD_BANDWIDTH && i < comparison->n_builds;
       i++)
    add_depth_line (chart, comparison, &comparison->results[i], deepest);
  return chart;
}

static TpsEstimate
estimate_for_users (const TpsResult *result, TpsScenario scenario, int users)
{
  scenario.users = users;
  return tps_result_of (result->model, &result->build, &scenario, NULL).estimate;
}

static int
most_users_held (const TpsResult *result, const TpsScenario *scenario, int limit)
{
  int fits = 0, fails = limit + 1;

  while (fails - fits > 1)
    {
      int users = (fits + fails) / 2;
      TpsEstimate estimate = estimate_for_users (result, *scenario, users);

      *(tps_estimate_runs (&estimate) ? &fits : &fails) = users;
    }
  return fits;
}

static void
add_users_line (TpsChart *chart, const TpsComparison *comparison, const TpsResult *result,
                gboolean together)
{
  TpsScenario scenario = hold_choices (comparison, result);
  int asked = scenario.users;
  int limit = MIN (MAX (LEAST_USERS_SHOWN, 2 << g_bit_storage (asked - 1)), TPS_MAX_USERS);
  int most = most_users_held (result, &scenario, limit);
  guint series = add_build (chart, comparison, result);

  for (int users = 1; users <= most; users++)
    {
      /* 1, 2, 3, 4, 6, 8, 12… */
      int odd_part = users >> g_bit_nth_lsf (users, -1);

      if (odd_part <= 3 || users == asked || users == most)
        {
          TpsEstimate estimate = estimate_for_users (result, scenario, users);

          tps_chart_add_point (chart, series, users,
                               together ? estimate.total_tps : estimate.decode_tps);
        }
    }
  if (most > 0 && most < limit)
    tps_chart_end_series (chart, series, _ ("No memory for one more"));
}

static TpsChart *
new_users_chart (const TpsComparison *comparison, gboolean together)
{
  TpsChart *chart = tps_chart_new (TPS_CHART_LINES, together ? _ ("Speed of All Users Together")
                                                             : _ ("Speed for Each User"));

  tps_chart_set_x_axis (chart, _ ("Users at once"), TPS_SCALE_LOG_BINARY, tps_format_count);
  tps_chart_set_y_axis (chart, _ ("Tokens/s"), TPS_SCALE_LINEAR, tps_format_speed);
  if (comparison->scenario.users > 1)
    tps_chart_mark_x (chart, comparison->scenario.users, _ ("Your users"));
  for (guint i = 0; comparison->scenario.method != TPS_METHOD_BANDWIDTH && i < comparison->n_builds;
       i++)
    add_users_line (chart, comparison, &comparison->results[i], together);
  return chart;
}

TpsChart *
tps_comparison_chart_new (const TpsComparison *comparison, TpsComparisonChart which)
{
  TpsChart *chart;

  g_return_val_if_fail (comparison->n_builds > 0, NULL);

  if (which == TPS_COMPARISON_CHART_MEMORY)
    chart = tps_memory_chart_new (comparison->results, comparison->n_builds);
  else if (which == TPS_COMPARISON_CHART_DEPTH)
    chart = new_depth_chart (comparison);
  else
    chart = new_users_chart (comparison, which == TPS_COMPARISON_CHART_THROUGHPUT);
  set_caption (chart, comparison->results[0].model, &comparison->scenario);
  return chart;
}

const char *
tps_comparison_chart_id (TpsComparisonChart which)
{
  static const char *const ids[] = { "depth", "memory", "users", "throughput" };

  return ids[which];
}

TpsChart *
tps_value_chart_new (GPtrArray *results, const TpsScenario *scenario, const char *currency,
                     guint *n_unpriced)
{
  TpsChart *chart = tps_chart_new (TPS_CHART_SCATTER, _ ("Speed Against Price"));
  g_autofree char *price_title = g_strdup_printf (_ ("Price in %s"), currency);
  guint card = tps_chart_add_series (chart, _ ("Card"));
  guint quoted = tps_chart_add_series (chart, _ ("Your price"));
  guint computer = tps_chart_add_series (chart, _ ("Whole computer"));
  guint launch = tps_chart_add_series (chart, _ ("Launch price"));

  tps_chart_set_aside (chart, launch);
  tps_chart_set_x_axis (chart, price_title, TPS_SCALE_LOG, tps_format_count);
  tps_chart_set_y_axis (chart, _ ("Tokens/s"), TPS_SCALE_LOG, tps_format_speed);
  tps_chart_show_frontier (chart, _ ("Best value: nothing cheaper is faster"));
  if (results->len > 0)
    set_caption (chart, ((TpsResult *) results->pdata[0])->model, scenario);
  *n_unpriced = 0;
  for (guint i = 0; i < results->len; i++)
    {
      const TpsResult *result = results->pdata[i];

      if (!tps_estimate_runs (&result->estimate))
        continue;
      if (!(result->price.comparable > 0))
        {
          ++*n_unpriced;
          continue;
        }

      g_autofree char *label =
          g_strjoin (" · ", tps_build_get_name (&result->build),
                     scenario->quant == NULL ? result->estimate.quant_name : NULL, NULL);
      guint series = result->price.kind == TPS_PRICE_QUOTED         ? quoted
                     : tps_price_is_from_launch (&result->price)    ? launch
                     : tps_build_is_whole_computer (&result->build) ? computer
                                                                    : card;

      tps_chart_add_item (chart, series, result->price.comparable, result->estimate.decode_tps,
                          label, tps_build_get_id (&result->build));
    }
  return chart;
}
