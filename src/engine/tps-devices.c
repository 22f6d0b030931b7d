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

/* No log of a larger GPU shows more overhead. */
#define LARGEST_OVERHEAD_GPU_GIB 80.0

#define HOST_SYSTEM_GIB 2.0
#define FABRIC_GBS 400.0

static double
overhead_bytes (const TpsDevices *devices, const TpsCardSpec *card, const TpsRuntime *runtime)
{
  double units =
      card->compute_units > 0 ? card->compute_units / card->traits.gpus : TYPICAL_COMPUTE_UNITS;
  double mib = devices->backend == TPS_BACKEND_CUDA
                   ? CUDA_OVERHEAD_MIB + CUDA_OVERHEAD_MIB_PER_UNIT * units
               : devices->backend == TPS_BACKEND_METAL ? METAL_OVERHEAD_MIB
                                                       : OTHER_OVERHEAD_MIB;

  if (devices->has_fabric && devices->tensor_gpus > 1)
    mib += runtime->fabric_overhead_mib;
  return (mib + runtime->overhead_mib) * TPS_MIB
         + runtime->overhead_share
               * MIN (card->memory_gib / card->traits.gpus, LARGEST_OVERHEAD_GPU_GIB) * TPS_GIB;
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

  devices->cache_copies = MAX (1, devices->tensor_gpus / cache_heads);
  return split != TPS_SPLIT_TENSOR || devices->gpus == 0 || devices->tensor_gpus == devices->gpus;
}

/* The GPUs of a tensor split hold the same, so the smallest sets its limit. */
static void
count_memory (TpsDevices *devices, const TpsScenario *scenario)
{
  const TpsBuild *build = devices->build;
  double least_bytes = INFINITY;
  double stage_overhead = 0;
  double all_room = 0;
  int stages = 0;
  int gpus = 0;

  for (guint i = 0; i < build->n_parts; i++)
    {
      const TpsCardSpec *card = build->parts[i].card;
      double overhead = overhead_bytes (devices, card, scenario->runtime);

      for (int left = (int) (build->parts[i].count * card->traits.gpus); left > 0; left--)
        {
          double usable =
              usable_bytes (card, scenario->runtime, gpus == 0 ? scenario->reserve_gib : 0);
          double room = devices->tensor_gpus > 1 ? 1 : MAX (usable - overhead, 1);

          devices->server_share = MIN (devices->server_share, usable / visible_bytes (card));
          devices->part_shares[i] += room;
          all_room += room;
          least_bytes = MIN (least_bytes, usable);
          stage_overhead += overhead;
          if (++gpus % devices->tensor_gpus != 0)
            continue;
          devices->usable_bytes += devices->tensor_gpus * least_bytes;
          devices->overhead_bytes += stage_overhead;
          if (stages < TPS_MAX_STAGES)
            devices->stage_room_bytes[stages] = devices->tensor_gpus * least_bytes - stage_overhead;
          stages++;
          least_bytes = INFINITY;
          stage_overhead = 0;
        }
    }
  for (guint i = 0; i < build->n_parts; i++)
    devices->part_shares[i] /= all_room;
  devices->n_stages = stages > 1 && stages <= TPS_MAX_STAGES ? stages : 0;
  if (build->n_parts == 0)
    devices->usable_bytes = devices->host_bytes;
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
      devices->is_unified |= card->unified;
      devices->mixed_vendors |= card->vendor != build->parts[0].card->vendor;
      if (!devices->has_fabric)
        devices->link_gbs = MIN (devices->link_gbs, card->traits.host_link_gbs);
    }

  devices->host_bytes = MAX (0, devices->host.ram_gib - HOST_SYSTEM_GIB) * TPS_GIB;
  choose_backend (devices, scenario);
  if (!choose_split (devices, workload) && devices->obstacle == TPS_OBSTACLE_NONE)
    devices->obstacle = TPS_OBSTACLE_HEADS;
  if (devices->obstacle == TPS_OBSTACLE_NONE)
    devices->obstacle = _tps_devices_find_refusal (devices, workload);
  if (built_in > 1)
    devices->obstacle = TPS_OBSTACLE_ONE_PER_MACHINE;
  count_memory (devices, scenario);
}
