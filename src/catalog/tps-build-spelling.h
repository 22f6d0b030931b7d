/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build.h"

/* The one parser of builds, which knows no catalogue:
 *
 *   2x RTX 3090 + RTX 3060 12GB @ epyc-ddr4 256GiB 204.8GB/s
 *
 * The first card drives the desktop, and "none" is a computer without cards. Each of the three
 * words after the @ may be left out. */

#define TPS_BUILD_JOINER " + "
#define TPS_BUILD_HOST_MARK " @ "
#define TPS_BUILD_NO_CARDS "none"

typedef struct
{
  char *name;
  guint count;
} TpsSpelledPart;

typedef struct
{
  TpsSpelledPart *parts;
  guint n_parts;
  gboolean cpu_only;
  char *host_id;  /* NULL if it names none */
  double ram_gib; /* 0 likewise, as is the next */
  double ram_gbs;
} TpsBuildSpelling;

TpsBuildSpelling *tps_build_spelling_parse (const char *text, GError **error);
void tps_build_spelling_free (TpsBuildSpelling *spelling);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsBuildSpelling, tps_build_spelling_free)

/* Whether a part is "this-machine", which stands for the detected cards. */
gboolean tps_spelled_part_is_this_machine (const TpsSpelledPart *part);
