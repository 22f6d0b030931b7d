/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-offer.h"

/* The one price of a thing in one condition that its observations support. docs/prices.md gives
 * the method. */
typedef struct
{
  TpsOffer offer; /* the observation in the middle, with the spread of them all */
  guint n_sources;
  double margin; /* the share by which a buyer may well have to pay more */
} TpsConsensus;

/* The market that prices are taken from. Other regions' are only shown: their prices hold other
 * taxes, and their bargains cannot be had from afar. */
#define TPS_HOME_REGION "US"

/* From the observations of one thing; FALSE if none is of this condition and the home region.
 * `newest` is the date of the market's newest price of anything. */
gboolean tps_consensus_find (const TpsOffer *observations, guint n_observations, gboolean used,
                             const char *newest, TpsConsensus *consensus);
