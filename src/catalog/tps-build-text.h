/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build.h"
#include "tps-catalog.h"

/* Builds of the catalogue's cards, and their names. */

static inline TpsBuild
tps_build_of_card (TpsCard *card, guint count)
{
  return tps_build_of (tps_card_get_spec (card), count);
}

static inline TpsCard *
tps_build_get_card (const TpsBuild *build, guint part)
{
  return build->parts[part].card->owner;
}

/* By its id, in any letter case. The error lists the ids. */
const TpsHostSpec *tps_match_host (TpsCatalog *catalog, const char *id, GError **error);

/* As tps-build-spelling.h describes, with each card as tps_match_card() takes it. */
gboolean tps_build_parse (TpsCatalog *catalog, const char *text, TpsBuild *build, GError **error);

/* "2x nvidia-geforce-rtx-3090 + nvidia-l4 @ epyc-ddr4 256GiB", which tps_build_parse() reads back;
 * and the same without the host. */
const char *tps_build_get_id (const TpsBuild *build);
const char *tps_build_get_cards_id (const TpsBuild *build);

/* The reverse, for stored ids: FALSE if a card has left the catalogue, never a similar card. */
gboolean tps_build_from_id (TpsCatalog *catalog, const char *id, TpsBuild *build);

/* "2× GeForce RTX 3090 + L4". */
const char *tps_build_get_name (const TpsBuild *build);

/* "NVIDIA", or "NVIDIA + AMD"; NULL without cards. */
const char *tps_build_get_vendor (const TpsBuild *build);

/* With the catalogue's cards in place of this machine's copies of them. */
TpsBuild tps_build_as_listed (TpsCatalog *catalog, const TpsBuild *build);
