/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-calibration-private.h"
#include "tps-workload-private.h"

/* A build as the scenario's runtime sees it. */
typedef struct
{
  const TpsBuild *build;
  TpsObstacle obstacle;
  TpsBackend backend;
  TpsHost host;
  int gpus; /* 0: the processor does it all */
  int tensor_gpus;
  gboolean has_fabric;
  gboolean is_unified;
  gboolean can_offload;
  gboolean mixed_vendors;
  double link_gbs; /* between GPUs */
  double cache_copies;
  double server_share;
  double usable_bytes;
  double host_bytes; /* what the system leaves of the host's memory */
  double overhead_bytes;
  double part_shares[TPS_BUILD_MAX_PARTS]; /* of the layers */

  /* GPUs, or tensor splits, that take their layers in turn; none unless there are several. */
  int n_stages;
  double stage_room_bytes[TPS_MAX_STAGES];
} TpsDevices;

/* What is left to the host, each as a share of the model's. */
typedef struct
{
  TpsOffload offload;
  double host_layers;
  double host_experts; /* with those of the host's layers */
  double host_output;
} TpsPlacement;

/* In bytes. */
typedef struct
{
  double weights;
  double kv;
  double state;
  double compute;
  double overhead;
  double needs;    /* the five above */
  double stranded; /* where whole layers do not go into the stages: the room of no use */
  double draft;    /* of those, for speculation */
  double host;
  double host_kv;
} TpsFootprint;

/* One way to run a workload on a build. */
typedef struct
{
  const TpsWorkload *workload;
  TpsDevices devices;
  const TpsFormat *format;
  double cells; /* of cache, for each user */
  TpsPlacement placement;
  TpsFootprint footprint;
} TpsModelRun;

/* tps-devices.c */
void _tps_devices_init (TpsDevices *devices, const TpsWorkload *workload, const TpsBuild *build);

/* tps-refusals.c */
TpsObstacle _tps_devices_find_refusal (const TpsDevices *devices, const TpsWorkload *workload);
TpsRules _tps_run_rules (const TpsModelRun *run);

/* tps-stages.c: for a run with stages, whose footprint is otherwise complete. */
double _tps_run_stranded_bytes (const TpsModelRun *run);
void _tps_run_share_layers (const TpsModelRun *run, guint16 stage_layers[TPS_MAX_STAGES]);

/* tps-memory.c */
double _tps_workload_cells (const TpsWorkload *workload, double tokens);
double _tps_shape_leading_dense_layers (const TpsShape *shape);
void _tps_run_place (TpsModelRun *run, TpsOffload offload); /* also sets the footprint */
gboolean _tps_run_place_to_fit (TpsModelRun *run, TpsOffloadKind kind);
double _tps_run_host_shortfall (const TpsModelRun *run);
gboolean _tps_run_fits (const TpsModelRun *run);
double _tps_run_max_context (const TpsModelRun *run);

/* tps-speed.c */
void _tps_run_speeds (const TpsModelRun *run, TpsEstimate *estimate);

/* tps-calibrated.c: chooses the quantisation and the placement. */
TpsObstacle _tps_run_choose (TpsModelRun *run, const TpsWorkload *workload, const TpsBuild *build);
