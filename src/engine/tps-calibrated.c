/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The calibrated method: choose how to run the model, then report that run. */

#include "tps-run-private.h"
#include "tps-support-private.h"

#define TIGHT_SHARE 0.9

static TpsFormatSupport
format_support (const TpsModelRun *run, const TpsFormat *format)
{
  const TpsBuild *build = run->devices.build;
  TpsFormatSupport least = TPS_FORMAT_SUPPORTED;

  for (guint i = 0; i < build->n_parts; i++)
    {
      TpsFormatSupport support = tps_card_format_support (
          build->parts[i].card, run->workload->scenario.runtime, format->quant);

      least = MIN (least, support);
    }
  return least;
}

/* Stops at the first format that fits, or else the last that the cards support. FALSE if they
 * support none. */
static gboolean
climb_down (TpsModelRun *run, TpsOffload offload)
{
  const TpsWorkload *workload = run->workload;

  run->format = NULL;
  for (const TpsFormat *format = workload->formats;
       format < workload->formats + workload->n_formats; format++)
    {
      if ((format->stands_in && run->format != NULL)
          || format_support (run, format) == TPS_FORMAT_UNSUPPORTED)
        continue;
      run->format = format;
      _tps_run_place (run, offload);
      if (_tps_run_fits (run))
        break;
    }
  return run->format != NULL;
}

static double
decode_tps (const TpsModelRun *run)
{
  TpsEstimate estimate = { 0 };

  _tps_run_speeds (run, &estimate);
  return estimate.decode_tps;
}

/* Moves as little as it can, as whole layers or as their experts, whichever is faster. */
static void
offload_to_fit (TpsModelRun *run)
{
  TpsModelRun by_experts = *run;
  gboolean layers_fit = _tps_run_place_to_fit (run, TPS_OFFLOAD_GPU_LAYERS);

  if (run->workload->shape.moe_layers > 0 && run->workload->scenario.runtime->offloads_experts
      && _tps_run_place_to_fit (&by_experts, TPS_OFFLOAD_CPU_MOE)
      && (!layers_fit || decode_tps (&by_experts) >= decode_tps (run)))
    *run = by_experts;
}

TpsObstacle
_tps_run_choose (TpsModelRun *run, const TpsWorkload *workload, const TpsBuild *build)
{
  const TpsScenario *scenario = &workload->scenario;
  TpsOffload offload = { TPS_OFFLOAD_NONE, 0 };

  run->workload = workload;
  _tps_devices_init (&run->devices, workload, build);
  if (run->devices.can_offload)
    offload = scenario->offload;

  if (run->devices.obstacle != TPS_OBSTACLE_NONE || !climb_down (run, offload))
    {
      const TpsQuant *quant;

      run->format = &workload->formats[workload->n_formats - 1];
      quant = run->format->quant;
      _tps_run_place (run, offload);
      if (run->devices.obstacle != TPS_OBSTACLE_NONE)
        return run->devices.obstacle;
      return tps_runtime_reads (scenario->runtime, quant) ? TPS_OBSTACLE_FORMAT_CARD
                                                          : TPS_OBSTACLE_FORMAT_RUNTIME;
    }
  if (offload.kind == TPS_OFFLOAD_AUTO && !_tps_run_fits (run))
    offload_to_fit (run);
  return TPS_OBSTACLE_NONE;
}

static TpsCaveats
caveats_of (const TpsModelRun *run)
{
  const TpsBuild *build = run->devices.build;
  TpsCaveats caveats = 0;

  for (guint i = 0; i < build->n_parts; i++)
    {
      const TpsCardSpec *card = build->parts[i].card;

      if (card->traits.rates_assumed)
        caveats |= TPS_CAVEAT_RATES_ASSUMED;
      if (card->unified && !(card->reported_usable_gib > 0))
        caveats |= TPS_CAVEAT_SHARED_MEMORY;
      if (card->traits.gpus > 1)
        caveats |= TPS_CAVEAT_SEVERAL_DIES;
      if (run->workload->scenario.runtime->is_server
          && card->traits.generation->row->server_needs_old_release)
        caveats |= TPS_CAVEAT_OLD_SERVER_RELEASE;
    }
  if (run->placement.offload.kind != TPS_OFFLOAD_NONE)
    caveats |= TPS_CAVEAT_OFFLOADED;
  if (run->devices.mixed_vendors)
    caveats |= TPS_CAVEAT_MIXED_VENDORS;
  if (format_support (run, run->format) == TPS_FORMAT_WEIGHTS_ONLY)
    caveats |= TPS_CAVEAT_WEIGHTS_ONLY;
  if (tps_build_card_count (build) > TPS_MACHINE_MAX_CARDS)
    caveats |= TPS_CAVEAT_SEVERAL_MACHINES;
  return caveats;
}

static void
report_sizes (const TpsModelRun *run, TpsEstimate *estimate)
{
  const TpsFootprint *footprint = &run->footprint;

  estimate->quant_name = run->format->name;
  estimate->quant_bits = run->format->nominal_bits;
  estimate->backend = run->devices.backend;
  estimate->gpus = run->devices.gpus;
  estimate->tensor_gpus = run->devices.tensor_gpus;
  estimate->split = run->devices.tensor_gpus > 1 ? TPS_SPLIT_TENSOR : TPS_SPLIT_LAYER;
  estimate->offload = run->placement.offload;

  estimate->needs_gib = footprint->needs / TPS_GIB;
  estimate->usable_gib = run->devices.usable_bytes / TPS_GIB;
  estimate->server_share = run->devices.server_share;
  estimate->file_gib = run->format->weights.file / TPS_GIB;
  estimate->host_gib = footprint->host / TPS_GIB;
  estimate->host_kv_gib = footprint->host_kv / TPS_GIB;
  estimate->weights_gib = footprint->weights / TPS_GIB;
  estimate->kv_gib = footprint->kv / TPS_GIB;
  estimate->state_gib = footprint->state / TPS_GIB;
  estimate->compute_gib = footprint->compute / TPS_GIB;
  estimate->encoder_gib = run->workload->encoder_bytes / TPS_GIB;
  estimate->draft_gib = footprint->draft / TPS_GIB;
  estimate->overhead_gib = footprint->overhead / TPS_GIB;
}

void
_tps_estimate_calibrated (const TpsWorkload *workload, const TpsBuild *build, TpsEstimate *estimate)
{
  TpsModelRun run;

  estimate->obstacle = _tps_run_choose (&run, workload, build);
  report_sizes (&run, estimate);
  if (estimate->obstacle != TPS_OBSTACLE_NONE)
    {
      estimate->fit = TPS_FIT_UNSUPPORTED;
      return;
    }

  estimate->caveats |= caveats_of (&run);
  estimate->max_context_tokens = _tps_run_max_context (&run);
  if (!_tps_run_fits (&run))
    {
      estimate->host_is_short = estimate->needs_gib <= estimate->usable_gib;
      estimate->shortfall_gib = estimate->host_is_short
                                    ? _tps_run_host_shortfall (&run) / TPS_GIB
                                    : estimate->needs_gib - estimate->usable_gib;
      return;
    }

  if (run.placement.offload.kind != TPS_OFFLOAD_NONE)
    estimate->fit = TPS_FIT_OFFLOADED;
  else if (estimate->needs_gib > TIGHT_SHARE * estimate->usable_gib)
    estimate->fit = TPS_FIT_TIGHT;
  else
    estimate->fit = TPS_FIT_COMFORTABLE;
  _tps_run_speeds (&run, estimate);
}
