/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The calibrated method: choose how to run the model, then report that run. */

#include "tps-run-private.h"
#include "tps-support-private.h"

#define TIGHT_SHARE 0.9

/* Offload gives up speed for quality down to reading speed until it has the usual bits, and past
 * those only down to this. */
#define USUAL_BITS 4
#define BRISK_SPEED_TPS (2 * TPS_READING_SPEED_TPS)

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

/* From the format at which the cards alone stopped, up to the best that is still fast enough. */
static void
choose_offload (TpsModelRun *run)
{
  gboolean fits_whole = _tps_run_fits (run);

  if (!fits_whole)
    offload_to_fit (run);
  while (run->format > run->workload->formats && _tps_run_fits (run)
         && !(fits_whole && run->format->nominal_bits >= USUAL_BITS))
    {
      TpsModelRun better = *run;
      double least_tps;

      better.format--;
      least_tps = fits_whole || better.format->nominal_bits > USUAL_BITS ? BRISK_SPEED_TPS
                                                                         : TPS_READING_SPEED_TPS;
      offload_to_fit (&better);
      if (!_tps_run_fits (&better) || decode_tps (&better) < least_tps)
        return;
      *run = better;
    }
}

/* A host has room for more bits than it has the speed for. */
static void
choose_for_processor (TpsModelRun *run)
{
  const TpsFormat *last = &run->workload->formats[run->workload->n_formats - 1];

  while (run->format < last && run->format[1].nominal_bits >= USUAL_BITS
         && decode_tps (run) < BRISK_SPEED_TPS)
    {
      run->format++;
      _tps_run_place (run, run->placement.offload);
    }
}

TpsObstacle
_tps_run_choose (TpsModelRun *run, const TpsWorkload *workload, const TpsBuild *build)
{
  const TpsScenario *scenario = &workload->scenario;
  TpsOffload offload = { TPS_OFFLOAD_NONE, 0 };

  run->workload = workload;
  run->cells = _tps_workload_cells (workload, workload->blank.context_tokens);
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
  if (offload.kind == TPS_OFFLOAD_AUTO)
    choose_offload (run);
  if (run->devices.gpus == 0)
    choose_for_processor (run);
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
      if (run->devices.backend == TPS_BACKEND_CUDA && card->traits.generation->row->last_cuda > 0)
        caveats |= card->traits.generation->row->last_cuda < 12 ? TPS_CAVEAT_NEEDS_CUDA_11
                                                                : TPS_CAVEAT_NEEDS_CUDA_12;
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

static double
host_spare_bytes (const TpsModelRun *run)
{
  double spare = run->devices.host_bytes - run->footprint.host;

  /* What the system keeps of unified memory is left to it. */
  if (run->devices.is_unified)
    spare = run->devices.usable_bytes - run->footprint.needs;
  return MAX (spare, 0);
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
  estimate->usable_gib = (run->devices.usable_bytes - footprint->stranded) / TPS_GIB;
  estimate->server_share = run->devices.server_share;
  estimate->file_gib = run->format->weights.file / TPS_GIB;
  estimate->host_gib = footprint->host / TPS_GIB;
  estimate->host_spare_gib = host_spare_bytes (run) / TPS_GIB;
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
  if (!workload->is_for_screening)
    estimate->max_context_tokens = _tps_run_max_context (&run);
  if (!_tps_run_fits (&run))
    {
      estimate->host_is_short = estimate->needs_gib <= estimate->usable_gib;
      estimate->shortfall_gib = estimate->host_is_short
                                    ? _tps_run_host_shortfall (&run) / TPS_GIB
                                    : estimate->needs_gib - estimate->usable_gib;
      return;
    }

  estimate->rules = _tps_run_rules (&run);
  estimate->n_stages = run.devices.n_stages;
  if (estimate->n_stages > 0 && !workload->is_for_screening)
    _tps_run_share_layers (&run, estimate->stage_layers);
  if (run.placement.offload.kind != TPS_OFFLOAD_NONE)
    estimate->fit = TPS_FIT_OFFLOADED;
  else if (estimate->needs_gib > TIGHT_SHARE * estimate->usable_gib)
    estimate->fit = TPS_FIT_TIGHT;
  else
    estimate->fit = TPS_FIT_COMFORTABLE;
  _tps_run_speeds (&run, estimate);
}
