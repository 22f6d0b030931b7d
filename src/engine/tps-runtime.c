/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-runtime.h"

const char *const tps_kv_type_ids[] = { "f16", "q8_0", "q4_0", "fp8", NULL };
const char *const tps_backend_ids[] = { "auto", "cuda", "rocm", "vulkan", "metal", "sycl", NULL };

static const char *const weights_kind_ids[] = { "gguf", "safetensors", NULL };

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
      runtime->ladder_set = tps_quant_set_parse (runtime->ladder);
      runtime->backend_set = parse_set (tps_backend_ids, runtime->backends);
      runtime->cache_type_set = parse_set (tps_kv_type_ids, runtime->cache_types);
    }
  return runtimes;
}

const TpsRuntime *
tps_runtimes (guint *n_runtimes)
{
  static GOnce once = G_ONCE_INIT;

  *n_runtimes = G_N_ELEMENTS (rows);
  return g_once (&once, complete_rows, NULL);
}

const TpsRuntime *
tps_runtime_find (const char *id)
{
  guint n_runtimes;
  const TpsRuntime *runtimes = tps_runtimes (&n_runtimes);

  for (guint i = 0; i < n_runtimes; i++)
    if (g_ascii_strcasecmp (id, runtimes[i].id) == 0)
      return &runtimes[i];
  return NULL;
}
