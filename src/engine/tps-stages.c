/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Layers are indivisible and unequal, so a model that is smaller than all the cards' memory may
 * still not go into them. This places it card by card. */

#include "tps-run-private.h"

#include <math.h>

#define BALANCING_STEPS 10

/* What lies on the cards, in bytes. */
typedef struct
{
  double n_layers;
  double n_light; /* the first layers, which have no experts there */
  double light;
  double heavy;
  double on_first;
  double on_each;
  double on_last;
} Load;

static Load
load_of (const TpsModelRun *run)
{
  const TpsWorkload *workload = run->workload;
  const TpsShape *shape = &workload->shape;
  const TpsWeights *weights = &run->format->weights;
  const TpsPlacement *placement = &run->placement;
  const TpsFootprint *footprint = &run->footprint;
  double experts = (1 - placement->host_experts) * weights->experts;
  double cached_layers = shape->full_attention_layers;
  Load load = {
    .n_layers = round ((1 - placement->host_layers) * shape->layers),
    .on_first = workload->encoder_bytes
                + (footprint->host > 0
                       ? 0
                       : weights->file - weights->output - weights->blocks - weights->experts),
    .on_each = (footprint->compute + footprint->overhead - run->devices.overhead_bytes)
               / run->devices.n_stages,
    .on_last = (1 - placement->host_output) * weights->output + run->format->draft_bytes,
  };

  if (placement->offload.kind != TPS_OFFLOAD_GPU_LAYERS)
    load.n_light = MIN (MAX (placement->offload.layers, _tps_shape_leading_dense_layers (shape)),
                        load.n_layers);
  load.light = MAX (1, (footprint->weights - experts - load.on_first - load.on_last + footprint->kv
                        + footprint->state)
                           / MAX (load.n_layers, 1));
  load.heavy = load.light + experts / MAX (load.n_layers - load.n_light, 1);
  /* Where only some layers cache the whole context, a stage may get one more than its share. */
  if (cached_layers > 0 && cached_layers < shape->layers)
    load.on_each += footprint->kv * (1 / cached_layers - 1 / shape->layers);
  return load;
}

static double
bytes_of_first (const Load *load, double layers)
{
  return MIN (layers, load->n_light) * load->light + MAX (layers - load->n_light, 0) * load->heavy;
}

static double
layers_within (const Load *load, double bytes)
{
  double light_bytes = load->n_light * load->light;

  return floor (bytes <= light_bytes ? bytes / load->light
                                     : load->n_light + (bytes - light_bytes) / load->heavy);
}

/* Fills each stage in turn up to a share of its room, and the last with the rest. Gives the bytes
 * by which stages are then over that share. */
static double
fill (const TpsDevices *devices, const Load *load, double share, guint16 *stage_layers)
{
  double placed = 0;
  double excess = 0;

  for (int i = 0; i < devices->n_stages; i++)
    {
      int stages_left = devices->n_stages - 1 - i;
      double room = share * devices->stage_room_bytes[i] - load->on_each
                    - (i == 0 ? load->on_first : 0) - (stages_left == 0 ? load->on_last : 0);
      double before = bytes_of_first (load, placed);
      double end = stages_left == 0 ? load->n_layers
                                    : MAX (placed, MIN (layers_within (load, before + room),
                                                        load->n_layers - stages_left));

      excess += MAX (0, bytes_of_first (load, end) - before - room - 1);
      stage_layers[i] = (guint16) MIN (end - placed, G_MAXUINT16);
      placed = end;
    }
  return excess;
}

double
_tps_run_stranded_bytes (const TpsModelRun *run)
{
  Load load = load_of (run);
  guint16 stage_layers[TPS_MAX_STAGES];
  double excess = fill (&run->devices, &load, 1, stage_layers);

  return excess > 0 ? MIN (run->devices.usable_bytes - run->footprint.needs + excess,
                           run->devices.usable_bytes)
                    : 0;
}

/* Leaves the fullest stage as empty as it can be. */
void
_tps_run_share_layers (const TpsModelRun *run, guint16 stage_layers[TPS_MAX_STAGES])
{
  Load load = load_of (run);
  double too_little = 0;
  double enough = 1;

  for (int step = 0; step < BALANCING_STEPS; step++)
    {
      double share = (too_little + enough) / 2;

      if (fill (&run->devices, &load, share, stage_layers) > 0)
        too_little = share;
      else
        enough = share;
    }
  fill (&run->devices, &load, enough, stage_layers);
}
