/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-support.h"

/* A row of data/engine/generations.csv. Lists are separated by semicolons. */
typedef struct
{
  const char *name;     /* or a vendor's, for its generations that are not listed */
  const char *lineage;  /* generations that run much the same kernels */
  const char *backends; /* llama.cpp's, the default first */
  const char *server_backend;
  const char *server_formats;
  const char *native_formats; /* those under 16 bits that its matrix units multiply */
  gboolean server_needs_old_release;
  double matrix_per_fp32;  /* for cards whose matrix rate is not on record */
  const char *with_hbm;    /* the row for its HBM parts, where they are another design */
  gboolean only_hbm;       /* for cards whose memory type is not on record */
  int last_cuda;           /* the last release of CUDA that drives it; 0 if current ones do */
  gboolean has_flashinfer; /* a server's kernels that read an FP8 cache without FP8 arithmetic */
  gboolean has_sparse_attention;
} TpsGenerationRow;

struct _TpsGeneration
{
  const TpsGenerationRow *row;
  TpsBackend default_backend[2]; /* on a desktop, then for a server */
  guint backends[2];             /* a bit for each TpsBackend */
  TpsQuantSet server_formats;
  TpsQuantSet native_formats;
};

static inline guint
_tps_card_backends (const TpsCardSpec *card, const TpsRuntime *runtime)
{
  return card->traits.generation->backends[runtime->is_server] & runtime->backend_set;
}

/* Never NULL: falls back on the vendor, then on a card that only Vulkan drives. */
const TpsGeneration *_tps_generation_find (const char *name, const char *vendor_name);
