/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build-text.h"

/* What can be put together into one computer. docs/advice.md gives the rules. */

/* An SXM or OAM module, which needs a server's carrier board. */
gboolean tps_card_is_server_module (const TpsCardSpec *card);

/* FALSE for such modules, and for chips that come inside a laptop, a Mac or the like. */
gboolean tps_card_goes_in_a_slot (const TpsCardSpec *card);

/* A card made for servers, which counts on the case to blow air through it. */
gboolean tps_card_lacks_fan (const TpsCardSpec *card);

/* Whether the host has the slots and the supply for the build's cards. */
gboolean tps_host_takes_cards (const TpsHostSpec *host, const TpsBuild *build);

/* Memory that a computer needs with `host_gib` of a model in it. */
double tps_ram_needed_for_gib (double host_gib);

/* The least memory that fills the host's channels evenly and comes to `needed_gib`; NAN if it holds
 * no such amount. A quoted computer has what its quote says. */
double tps_host_round_memory_gib (const TpsHostSpec *host, double needed_gib);
double tps_host_most_memory_gib (const TpsHostSpec *host);

/* Puts the build's cards into this host, with the least memory that does for `host_gib` of a model.
 * FALSE if it takes neither those cards nor that much. */
gboolean tps_build_house (TpsBuild *build, const TpsHostSpec *host, double host_gib);

/* The kind of memory in a host: its own, or else the usual desktop memory of its bandwidth. NULL
 * if that says nothing. */
const char *tps_host_get_memory_type (const TpsHost *host);
