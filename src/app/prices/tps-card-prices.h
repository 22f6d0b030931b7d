/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Every price of a build's cards: the user's, the market's and at launch. */
void tps_card_prices_present (gpointer parent, const TpsBuild *build);

/* The same, or at once the form for a card that the user has not priced yet. */
void tps_card_prices_edit (gpointer parent, const TpsBuild *build);
