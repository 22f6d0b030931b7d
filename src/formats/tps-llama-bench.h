/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-schema.h"

#define TPS_BENCH_MAX_BYTES (8 << 20)
#define TPS_BENCH_MAX_RUNS 5000
#define TPS_BENCH_MAX_TEXT_BYTES 4096
#define TPS_BENCH_MAX_NESTING 8

/* One row of llama-bench's output. What the file leaves out has llama-bench's default where that
 * never changed, and is otherwise NULL or NAN. */
typedef struct
{
  const char *devices;  /* the names of those that took part, with ';' between them */
  const char *backends; /* "CUDA", "Vulkan,BLAS" */
  const char *build;
  const char *time;

  const char *model_file; /* without its folder */
  const char *model_type; /* "llama 8B Q4_K - Medium" */
  double model_bytes;
  double model_parameters;

  const char *type_k;
  const char *type_v;
  const char *split_mode;
  gboolean flash_attention;
  double gpu_layers; /* NAN: all */
  double cpu_moe_layers;
  double batch_tokens;         /* read in one step */
  const char *unusual_options; /* "-nkvo -ot": those that move work off the cards */

  double prompt_tokens;
  double gen_tokens;
  double depth_tokens;
  double speed_tps; /* of prompt and generated tokens together */
  double deviation_tps;
} TpsBenchRun;

extern const TpsSchema tps_bench_run_schema;

typedef struct
{
  GArray *runs; /* of TpsBenchRun; never empty */
  GStringChunk *texts;
  GPtrArray *notes;       /* sentences for the user, on the rows that were left out */
  GHashTable *device_gib; /* private */
} TpsBenchFile;

/* JSON, JSON lines, CSV or Markdown, told apart by content. Log lines and stray rows around the
 * results, and several outputs appended to one file, are fine. `text` is UTF-8; errors call it
 * `name`. */
TpsBenchFile *tps_bench_file_parse (const char *text, const char *name, GError **error);
TpsBenchFile *tps_bench_file_read (const char *path, GError **error);
void tps_bench_file_free (TpsBenchFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsBenchFile, tps_bench_file_free)

/* The memory that the log gives for a device of this name; NAN if none, or more than one. */
double tps_bench_file_get_device_gib (const TpsBenchFile *file, const char *name);

/* "Q4_K_M" from "llama 8B Q4_K - Medium"; NULL if the type names none. */
char *tps_bench_run_dup_quant (const TpsBenchRun *run);

/* llama-bench's own name for the test: "pp512", "tg128 @ d4096". */
char *tps_bench_run_dup_test (const TpsBenchRun *run);
