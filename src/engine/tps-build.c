/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-build.h"

#include <math.h>

#define COMMON_GIB_PER_CHANNEL 32

TpsBuild
tps_build_of (const TpsCardSpec *card, guint count)
{
  return (TpsBuild){ .parts = { { card, count } }, .n_parts = 1 };
}

TpsHost
tps_host_of (const TpsHostSpec *spec)
{
  double ram_gib = fmin (COMMON_GIB_PER_CHANNEL * spec->channels, spec->max_memory_gib);

  return (TpsHost){ fmax (ram_gib, 0), fmax (spec->memory_gbs, 0), spec };
}

TpsHost
tps_build_get_host (const TpsBuild *build, const TpsHost *fallback)
{
  const TpsHost *own = &build->host;

  return (TpsHost){ own->ram_gib > 0 ? own->ram_gib : fallback->ram_gib,
                    own->ram_gbs > 0 ? own->ram_gbs : fallback->ram_gbs,
                    own->spec != NULL ? own->spec : fallback->spec };
}

gboolean
tps_build_add (TpsBuild *build, const TpsCardSpec *card, guint count)
{
  if (count == 0 || count > TPS_BUILD_MAX_CARDS - tps_build_card_count (build))
    return FALSE;
  for (guint i = 0; i < build->n_parts; i++)
    if (build->parts[i].card == card)
      {
        build->parts[i].count += count;
        return TRUE;
      }
  if (build->n_parts == TPS_BUILD_MAX_PARTS)
    return FALSE;
  build->parts[build->n_parts++] = (TpsBuildPart){ card, count };
  build->cpu_only = FALSE;
  return TRUE;
}

guint
tps_build_card_count (const TpsBuild *build)
{
  guint count = 0;

  for (guint i = 0; i < build->n_parts; i++)
    count += build->parts[i].count;
  return count;
}

double
tps_build_memory_gib (const TpsBuild *build)
{
  double memory_gib = 0;

  for (guint i = 0; i < build->n_parts; i++)
    memory_gib += build->parts[i].count * build->parts[i].card->memory_gib;
  return memory_gib;
}

double
tps_build_bandwidth_gbs (const TpsBuild *build)
{
  double slowest_gbs = NAN;

  for (guint i = 0; i < build->n_parts; i++)
    slowest_gbs = fmin (slowest_gbs, build->parts[i].card->bandwidth_gbs);
  return slowest_gbs;
}
