/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-support-private.h"

#include <string.h>

static const TpsGenerationRow rows[] = {
#include "generations.inc"
};

static void
parse_backends (TpsGeneration *generation, gboolean for_servers, const char *list)
{
  for (TpsBackend backend = TPS_BACKEND_CUDA; list != NULL && backend <= TPS_BACKEND_SYCL;
       backend++)
    {
      const char *found = strstr (list, tps_backend_ids[backend]);

      if (found != NULL)
        generation->backends[for_servers] |= 1u << backend;
      if (found == list)
        generation->default_backend[for_servers] = backend;
    }
}

static guint
hash_ignoring_case (gconstpointer text)
{
  guint hash = 0;

  for (const char *c = text; *c != '\0'; c++)
    hash = hash * 33 + (*c | 0x20);
  return hash;
}

static gboolean
equal_ignoring_case (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (a, b) == 0;
}

static gpointer
build_index (gpointer unused G_GNUC_UNUSED)
{
  GHashTable *index = g_hash_table_new (hash_ignoring_case, equal_ignoring_case);

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      TpsGeneration *generation = g_new0 (TpsGeneration, 1);

      generation->row = &rows[i];
      parse_backends (generation, FALSE, rows[i].backends);
      parse_backends (generation, TRUE, rows[i].server_backend);
      generation->server_formats = tps_quant_set_parse (rows[i].server_formats, TRUE);
      generation->native_formats = tps_quant_set_parse (rows[i].native_formats, TRUE);
      g_hash_table_insert (index, (gpointer) rows[i].name, generation);
    }
  return index;
}

const TpsGeneration *
_tps_generation_find (const char *name, const char *vendor_name)
{
  static GOnce once = G_ONCE_INIT;
  GHashTable *index = g_once (&once, build_index, NULL);
  const TpsGeneration *generation = NULL;

  if (name != NULL)
    generation = g_hash_table_lookup (index, name);
  if (generation == NULL && vendor_name != NULL)
    generation = g_hash_table_lookup (index, vendor_name);
  return generation != NULL ? generation : g_hash_table_lookup (index, "other");
}

gboolean
tps_card_supports_backend (const TpsCardSpec *card, const TpsRuntime *runtime, TpsBackend backend)
{
  guint backends = _tps_card_backends (card, runtime);

  return backend == TPS_BACKEND_AUTO ? backends != 0 : (backends & 1u << backend) != 0;
}

TpsBackend
tps_card_default_backend (const TpsCardSpec *card, const TpsRuntime *runtime)
{
  TpsBackend usual = card->traits.generation->default_backend[runtime->is_server];
  guint backends = _tps_card_backends (card, runtime);

  if (backends == 0)
    return TPS_BACKEND_AUTO;
  return (backends & 1u << usual) != 0 ? usual : (TpsBackend) g_bit_nth_lsf (backends, -1);
}

TpsFormatSupport
tps_card_format_support (const TpsCardSpec *card, const TpsRuntime *runtime, const TpsQuant *quant)
{
  const TpsGeneration *generation = card->traits.generation;

  if (!tps_runtime_reads (runtime, quant) || _tps_card_backends (card, runtime) == 0)
    return TPS_FORMAT_UNSUPPORTED;
  if (!runtime->is_server)
    return TPS_FORMAT_SUPPORTED;
  if (!tps_quant_set_has (generation->server_formats, quant))
    return TPS_FORMAT_UNSUPPORTED;
  return quant->nominal_bits >= 16 || tps_quant_set_has (generation->native_formats, quant)
             ? TPS_FORMAT_SUPPORTED
             : TPS_FORMAT_WEIGHTS_ONLY;
}

gboolean
tps_card_can_be_multiplied (const TpsCardSpec *card)
{
  return !card->traits.built_in;
}
