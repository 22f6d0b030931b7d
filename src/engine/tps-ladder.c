/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The formats that a scenario tries for a model, each with its weights. */

#include "tps-workload-private.h"

#include <math.h>
#include <string.h>

static TpsFormat *
add_format (TpsWorkload *workload, const TpsTensors *tensors, const TpsQuant *quant)
{
  TpsFormat *format;

  g_assert (workload->n_formats < TPS_MAX_FORMATS);
  format = &workload->formats[workload->n_formats++];
  *format = (TpsFormat){
    .quant = quant,
    .name = quant->name,
    .nominal_bits = quant->nominal_bits,
  };
  _tps_weights_size (&workload->shape, tensors, quant, workload->scenario.runtime->file_kind,
                     &format->weights);
  return format;
}

static const TpsQuant *
quant_nearest_in_size (const TpsWorkload *workload, const TpsTensors *tensors, double bytes)
{
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);
  const TpsQuant *nearest = quants;
  double least_gap = INFINITY;

  for (const TpsQuant *quant = quants; quant < quants + n_quants; quant++)
    if (quant->as_gguf && quant->is_usual)
      {
        TpsWeights weights;

        _tps_weights_size (&workload->shape, tensors, quant, TPS_WEIGHTS_GGUF, &weights);
        if (fabs (weights.file - bytes) < least_gap)
          {
            least_gap = fabs (weights.file - bytes);
            nearest = quant;
          }
      }
  return nearest;
}

/* FALSE if the model has no file, or the scenario asks for something else. */
static gboolean
add_file_format (TpsWorkload *workload, const TpsTensors *tensors)
{
  const TpsWeightFile *file = &workload->model.file;
  const TpsScenario *scenario = &workload->scenario;
  const TpsQuant *quant = file->quant_name != NULL ? tps_quant_find (file->quant_name) : NULL;
  TpsFormat *format;

  if (!(file->tensor_bytes > 0) || !tps_runtime_loads_gguf (scenario->runtime)
      || (scenario->quant != NULL && scenario->quant != quant))
    return FALSE;
  if (quant == NULL || !quant->as_gguf)
    quant = quant_nearest_in_size (workload, tensors, file->tensor_bytes);
  format = add_format (workload, tensors, quant);
  format->is_file = TRUE;
  if (file->quant_name != NULL)
    format->name = file->quant_name;
  _tps_weights_match_file (&workload->shape, file, &format->weights);
  return TRUE;
}

/* More bits than a model was published with add nothing. */
static double
published_bits (const TpsShape *shape)
{
  const TpsQuant *quant =
      shape->native_format != NULL ? tps_quant_find (shape->native_format) : NULL;

  return quant != NULL ? quant->nominal_bits : INFINITY;
}

/* For a floor above the runtime's whole ladder. */
static const TpsQuant *
least_that_meets (const TpsRuntime *runtime, const TpsQuant *floor)
{
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  if (tps_runtime_reads (runtime, floor))
    return floor;
  while (n_quants > 1
         && (!tps_runtime_reads (runtime, &quants[n_quants - 1])
             || quants[n_quants - 1].nominal_bits < floor->nominal_bits))
    n_quants--;
  return &quants[n_quants - 1];
}

static const TpsQuant *
library_quant (const TpsWorkload *workload)
{
  const TpsRuntime *runtime = workload->scenario.runtime;
  const char *name = workload->model.library_quant;
  const TpsQuant *quant = runtime->has_library && name != NULL ? tps_quant_find (name) : NULL;

  return quant != NULL && tps_runtime_reads (runtime, quant) ? quant : NULL;
}

static void
add_ladder (TpsWorkload *workload, const TpsTensors *tensors)
{
  gboolean server = workload->scenario.runtime->is_server;
  double most_bits = server ? published_bits (&workload->shape) : INFINITY;
  double least_bits = fmin (workload->scenario.min_quant->nominal_bits, most_bits);
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);
  const TpsQuant *usual = library_quant (workload);

  if (usual != NULL && usual->nominal_bits >= least_bits)
    {
      add_format (workload, tensors, usual);
      most_bits = usual->nominal_bits - 1;
    }
  for (const TpsQuant *quant = quants; quant < quants + n_quants; quant++)
    if (tps_quant_set_has (workload->scenario.runtime->ladder_set, quant)
        && quant->nominal_bits >= least_bits && quant->nominal_bits <= most_bits)
      {
        add_format (workload, tensors, quant);
        if (strcmp (quant->name, "BF16") == 0)
          add_format (workload, tensors, tps_quant_find ("F16"))->stands_in = TRUE;
      }
  if (workload->n_formats == 0)
    add_format (workload, tensors,
                least_that_meets (workload->scenario.runtime, workload->scenario.min_quant));
}

void
_tps_workload_add_formats (TpsWorkload *workload, const TpsTensors *tensors)
{
  if (add_file_format (workload, tensors))
    return;
  if (workload->scenario.quant != NULL)
    add_format (workload, tensors, workload->scenario.quant);
  else if (_tps_shape_is_native_mxfp4 (&workload->shape)
           && workload->scenario.runtime->file_kind != TPS_WEIGHTS_MLX)
    add_format (workload, tensors, tps_quant_find ("MXFP4"));
  else
    add_ladder (workload, tensors);
  /* Its experts were trained in four bits, and are not tried in fewer. */
  if (_tps_shape_is_native_mxfp4 (&workload->shape))
    workload->n_formats = 1;
}
