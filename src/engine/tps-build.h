/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-card-spec.h"

#define TPS_BUILD_MAX_PARTS 4
#define TPS_BUILD_MAX_CARDS 64
#define TPS_MACHINE_MAX_CARDS 8 /* a larger build needs a network, which is not modelled */

/* A kind of computer that takes cards. An unknown figure is NAN and an unknown text NULL. */
typedef struct
{
  const char *id;
  const char *name;
  const char *memory_type; /* "DDR5-6000", "DDR4-3200 RDIMM" */
  double sockets;
  double cores;
  double channels;
  double memory_gbs; /* the peak of all channels */
  double max_memory_gib;
  double gpu_slots;
  double supply_w;
  double idle_w;
} TpsHostSpec;

/* The computer around the cards. It borrows its kind. */
typedef struct
{
  double ram_gib;
  double ram_gbs;
  const TpsHostSpec *spec; /* NULL where only its memory is known */
} TpsHost;

typedef struct
{
  const TpsCardSpec *card;
  guint count;
} TpsBuildPart;

/* A computer: a host, and none to several cards. A plain value: it borrows its cards. */
typedef struct
{
  TpsBuildPart parts[TPS_BUILD_MAX_PARTS];
  guint n_parts;
  gboolean cpu_only; /* tells a computer without cards from a build that is not set */
  TpsHost host;      /* figures left at 0 are taken from the scenario */
} TpsBuild;

TpsBuild tps_build_of (const TpsCardSpec *card, guint count);

static inline gboolean
tps_build_is_set (const TpsBuild *build)
{
  return build->n_parts > 0 || build->cpu_only;
}

/* With the memory that such a computer commonly has. */
TpsHost tps_host_of (const TpsHostSpec *spec);

/* The build's own host, with each figure that it leaves open taken from `fallback`. */
TpsHost tps_build_get_host (const TpsBuild *build, const TpsHost *fallback);

/* FALSE, with the build unchanged, if it would pass either limit above. */
gboolean tps_build_add (TpsBuild *build, const TpsCardSpec *card, guint count);

guint tps_build_card_count (const TpsBuild *build);
double tps_build_memory_gib (const TpsBuild *build);

/* Of one card, the slowest: cards that take turns do not add their bandwidths. */
double tps_build_bandwidth_gbs (const TpsBuild *build);
