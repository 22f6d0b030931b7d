/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a runtime makes of a build: the backend, the split, the memory, and what stands in the way.
 */

#include "tps-run-private.h"
#include "tps-support-private.h"

#include <math.h>

/* A line through the CUDA contexts of a small and a large card, with room for a long prompt. */
#define CUDA_OVERHEAD_MIB 300.0
#define CUDA_OVERHEAD_MIB_PER_UNIT 3.0
#define TYPICAL_COMPUTE_UNITS 64.0
#define METAL_OVERHEAD_MIB 100.0
#define OTHER_OVERHEAD_MIB 400.0

#define HOST_SYSTEM_GIB 2.0
#define FABRIC_GBS 400.0

static double
overhead_bytes (const TpsCardSpec *card, const TpsRuntime *runtime, TpsBackend backend)
{
  double units =
      card->compute_units > 0 ? card->compute_units / card->traits.gpus : TYPICAL_COMPUTE_UNITS;
  double mib = backend == TPS_BACKEND_CUDA ? CUDA_OVERHEAD_MIB + CUDA_OVERHEAD_MIB_PER_UNIT * units
               : backend == TPS_BACKEND_METAL ? METAL_OVERHEAD_MIB
                                              : OTHER_OVERHEAD_MIB;

  return (mib + runtime->overhead_mib) * TPS_MIB;
}

/* What a model may use of one GPU. */
static double
allowed_bytes (const TpsCardSpec *card)
{
  double board_gib = card->reported_usable_gib > 0 ? card->reported_usable_gib
                                                   : card->traits.usable_share * card->memory_gib;

  return board_gib / card->traits.gpus * TPS_GIB;
}

/* What the driver calls one GPU's total. */
static double
visible_bytes (const TpsCardSpec *card)
{
  return card->unified && card->vendor == TPS_VENDOR_NVIDIA ? card->memory_gib * TPS_GIB
                                                            : allowed_bytes (card);
}

static double
usable_bytes (const TpsCardSpec *card, const TpsRuntime *runtime, double reserve_gib)
{
  double bytes = MAX (0, allowed_bytes (card) - reserve_gib * TPS_GIB);

  return runtime->memory_share > 0 ? MIN (bytes, runtime->memory_share * visible_bytes (card))
                                   : bytes;
}

static void
choose_backend (TpsDevices *devices, const TpsScenario *scenario)
{
  const TpsBuild *build = devices->build;
  guint common = scenario->runtime->backend_set;

  for (guint i = 0; i < build->n_parts; i++)
    common &= _tps_card_backends (build->parts[i].card, scenario->runtime);

  devices->backend = scenario->backend;
  if (build->n_parts == 0)
    {
      devices->backend = TPS_BACKEND_CPU;
      if ((common & 1u << TPS_BACKEND_CPU) == 0)
        devices->obstacle = TPS_OBSTACLE_NO_BACKEND;
    }
  else if (common == 0)
    {
      devices->obstacle =
          scenario->runtime->is_server ? TPS_OBSTACLE_SERVER : TPS_OBSTACLE_NO_BACKEND;
    }
  else if (scenario->backend == TPS_BACKEND_AUTO)
    {
      devices->backend = tps_card_default_backend (build->parts[0].card, scenario->runtime);
      if ((common & 1u << devices->backend) == 0)
        devices->backend = g_bit_nth_lsf (common, -1);
    }
  else if ((common & 1u << scenario->backend) == 0)
    {
      devices->obstacle = TPS_OBSTACLE_BACKEND;
    }
}

/* A server gives each GPU whole heads, and whole KV heads or a copy of one. */
static gboolean
divides_heads (const TpsShape *shape, int gpus)
{
  return fmod (shape->heads, gpus) == 0
         && (shape->kv_lora_rank > 0 || shape->kv_heads == 0 || fmod (shape->kv_heads, gpus) == 0
             || fmod (gpus, shape->kv_heads) == 0);
}

/* FALSE if the split asked for is impossible. */
static gboolean
choose_split (TpsDevices *devices, const TpsWorkload *workload)
{
  const TpsShape *shape = &workload->shape;
  TpsSplit split = workload->scenario.split;
  gboolean server = workload->scenario.runtime->is_server;
  /* Inferred heads say nothing; real models' heads divide by powers of two. */
  gboolean inferred = (workload->blank.caveats & TPS_CAVEAT_SHAPE_INFERRED) != 0;
  int most = split == TPS_SPLIT_TENSOR ? devices->gpus : MIN (devices->gpus, TPS_MACHINE_MAX_CARDS);
  double cache_heads = shape->kv_lora_rank > 0 ? 1 : MAX (1, shape->kv_heads);

  devices->tensor_gpus = 1;
  if (!server && split == TPS_SPLIT_TENSOR)
    devices->tensor_gpus = MAX (devices->gpus, 1);
  if (server && split != TPS_SPLIT_LAYER)
    for (int gpus = 2; gpus <= most; gpus++)
      if (devices->gpus % gpus == 0
          && (inferred ? (gpus & (gpus - 1)) == 0 : divides_heads (shape, gpus)))
        devices->tensor_gpus = gpus;

  devices->even_shares = server || devices->tensor_gpus > 1;
  devices->cache_copies = MAX (1, devices->tensor_gpus / cache_heads);
  return split != TPS_SPLIT_TENSOR || devices->gpus == 0 || devices->tensor_gpus == devices->gpus;
}

static void
count_memory (TpsDevices *devices, const TpsScenario *scenario)
{
  const TpsBuild *build = devices->build;
  double least_bytes = INFINITY;
  double all_room = 0;

  if (build->n_parts == 0)
    {
      devices->usable_bytes = devices->host_bytes;
      return;
    }

  for (guint i = 0; i < build->n_parts; i++)
    {
      const TpsCardSpec *card = build->parts[i].card;
      double gpus = build->parts[i].count * card->traits.gpus;
      double each = usable_bytes (card, scenario->runtime, 0);
      double first = i == 0 ? usable_bytes (card, scenario->runtime, scenario->reserve_gib) : each;
      double usable = first + (gpus - 1) * each;
      double overhead = gpus * overhead_bytes (card, scenario->runtime, devices->backend);

      least_bytes = MIN (least_bytes, first);
      devices->server_share = MIN (devices->server_share, first / visible_bytes (card));
      devices->usable_bytes += usable;
      devices->overhead_bytes += overhead;
      devices->part_shares[i] = devices->even_shares ? gpus : MAX (usable - overhead, 1);
      all_room += devices->part_shares[i];
    }
  for (guint i = 0; i < build->n_parts; i++)
    devices->part_shares[i] /= all_room;
  if (devices->even_shares)
    devices->usable_bytes = devices->gpus * least_bytes;
}

static TpsObstacle
scenario_obstacle (const TpsDevices *devices, const TpsScenario *scenario)
{
  const TpsRuntime *runtime = scenario->runtime;

  if ((runtime->cache_type_set & 1u << scenario->kv_type) == 0)
    return TPS_OBSTACLE_CACHE_TYPE;
  if (tps_runtime_loads_gguf (runtime) && scenario->kv_type != TPS_KV_F16
      && !scenario->flash_attention)
    return TPS_OBSTACLE_CACHE_NEEDS_FLASH_ATTENTION;
  for (guint i = 0; scenario->kv_type == TPS_KV_FP8 && i < devices->build->n_parts; i++)
    if (tps_card_format_support (devices->build->parts[i].card, runtime, tps_quant_find ("FP8"))
        == TPS_FORMAT_UNSUPPORTED)
      return TPS_OBSTACLE_CACHE_TYPE;
  if (devices->tensor_gpus > 1 && !runtime->splits_tensors)
    return TPS_OBSTACLE_TENSOR_SPLIT;
  if ((scenario->offload.kind == TPS_OFFLOAD_GPU_LAYERS && !runtime->offloads)
      || (scenario->offload.kind == TPS_OFFLOAD_CPU_MOE && !runtime->offloads_experts))
    return TPS_OBSTACLE_OFFLOAD;
  return TPS_OBSTACLE_NONE;
}

void
_tps_devices_init (TpsDevices *devices, const TpsWorkload *workload, const TpsBuild *build)
{
  const TpsScenario *scenario = &workload->scenario;
  guint built_in = 0;

  *devices = (TpsDevices){
    .build = build,
    .host = tps_build_get_host (build, &scenario->host),
    .has_fabric = build->n_parts == 1 && build->parts[0].card->traits.has_fabric,
    .can_offload = scenario->runtime->offloads && build->n_parts > 0,
    .link_gbs = FABRIC_GBS,
    .server_share = scenario->runtime->memory_share,
  };
  for (guint i = 0; i < build->n_parts; i++)
    {
      const TpsCardSpec *card = build->parts[i].card;

      devices->gpus += (int) (build->parts[i].count * card->traits.gpus);
      built_in += card->traits.built_in ? build->parts[i].count : 0;
      /* The host's memory is the card's own, so there is nowhere else to go. */
      devices->can_offload &= !card->unified;
      devices->mixed_vendors |= card->vendor != build->parts[0].card->vendor;
      if (!devices->has_fabric)
        devices->link_gbs = MIN (devices->link_gbs, card->traits.host_link_gbs);
    }

  devices->host_bytes = MAX (0, devices->host.ram_gib - HOST_SYSTEM_GIB) * TPS_GIB;
  choose_backend (devices, scenario);
  if (!choose_split (devices, workload) && devices->obstacle == TPS_OBSTACLE_NONE)
    devices->obstacle = TPS_OBSTACLE_HEADS;
  if (devices->obstacle == TPS_OBSTACLE_NONE)
    devices->obstacle = scenario_obstacle (devices, scenario);
  if (devices->obstacle == TPS_OBSTACLE_NONE)
    devices->obstacle = workload->obstacle;
  if (built_in > 1)
    devices->obstacle = TPS_OBSTACLE_ONE_PER_MACHINE;
  count_memory (devices, scenario);
}
