/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build-text.h"

/* The cards of this machine. Each joins the catalogue as a copy of its own, ID.this-machine, so
 * that what one driver reports never changes what a buyer is told of that card. */

typedef struct
{
  const char *card_id; /* the catalogue's */
  guint count;
  double memory_gib; /* of one board; NAN: the catalogue's */
  double usable_gib; /* NAN: what the engine would assume */
} TpsMachinePart;

/* Makes these the catalogue's copies, in place of any others, and returns them as a build. */
TpsBuild tps_machine_parts_apply (GArray *parts, TpsCatalog *catalog);
