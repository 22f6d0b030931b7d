/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-runtime.h"

const char *const tps_kv_type_ids[] = { "f16", "q8_0", "q4_0", "fp8", NULL };
const char *const tps_backend_ids[] = { "auto",  "cuda", "rocm", "vulkan",
                                        "metal", "sycl", "cpu",  NULL };

static const char *const weights_kind_ids[] = { "gguf", "safetensors", "mlx", NULL };

static const TpsRuntime rows[] = {
#include "runtimes.inc"
};

static guint
position_of (const char *const *ids, const char *id)
{
  for (guint i = 0; ids[i] != NULL; i++)
    if (g_str_equal (ids[i], id))
      return i;
  g_error ("The table of runtimes names an unknown “%s”", id);
}

static guint
parse_set (const char *const *ids, const char *list)
{
  g_auto (GStrv) members = g_strsplit (list, ";", -1);
  guint set = 0;

  for (guint i = 0; members[i] != NULL; i++)
    set |= 1u << position_of (ids, members[i]);
  return set;
}

static gpointer
complete_rows (gpointer unused G_GNUC_UNUSED)
{
  TpsRuntime *runtimes = g_memdup2 (rows, sizeof rows);
  const char *fits[TPS_MAX_FITS + 1] = { NULL };
  guint n_fits = 0;

  for (TpsRuntime *runtime = runtimes; runtime < runtimes + G_N_ELEMENTS (rows); runtime++)
    {
      if (!g_strv_contains (fits, runtime->fit))
        {
          g_assert (n_fits < TPS_MAX_FITS);
          fits[n_fits++] = runtime->fit;
        }
      runtime->fit_index = position_of (fits, runtime->fit);
      runtime->file_kind = position_of (weights_kind_ids, runtime->files);
      runtime->ladder_set = tps_quant_set_parse (runtime->ladder, FALSE);
      runtime->backend_set = parse_set (tps_backend_ids, runtime->backends);
      runtime->cache_type_set = parse_set (tps_kv_type_ids, runtime->cache_types);
    }
  return runtimes;
}

static const TpsRuntime *
get_rows (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, complete_rows, NULL);
}

const TpsRuntime *
tps_runtimes (guint *n_runtimes)
{
  const TpsRuntime *runtimes = get_rows ();

  *n_runtimes = G_N_ELEMENTS (rows);
  while (tps_runtime_find (runtimes[*n_runtimes - 1].id) != &runtimes[*n_runtimes - 1])
    (*n_runtimes)--;
  return runtimes;
}

const TpsRuntime *
tps_runtime_find (const char *id)
{
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    if (g_ascii_strcasecmp (id, rows[i].id) == 0)
      return &get_rows ()[i];
  return NULL;
}

const TpsRuntime *
tps_runtime_for_quant (const TpsRuntime *runtime, const TpsQuant *quant)
{
  for (guint i = 0; quant != NULL && i < G_N_ELEMENTS (rows); i++)
    if (g_str_equal (runtime->id, rows[i].id) && tps_runtime_reads (&get_rows ()[i], quant))
      return &get_rows ()[i];
  return runtime;
}
