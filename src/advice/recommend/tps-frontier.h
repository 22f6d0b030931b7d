/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-computers.h"

/* One way to meet a wish. A plain value that borrows from the catalogue and the price book. */
typedef struct
{
  TpsResult result;     /* its price is the cards' */
  TpsScenario scenario; /* with every choice pinned, so that it gives this very result */
  TpsDeal deal;
  TpsBill bill;
  double cost;  /* tps_bill_get_cost() */
  double merit; /* tps_setup_get_merit() */
} TpsChoice;

/* All that a search may combine. */
typedef struct
{
  const TpsWish *wish;
  const TpsPriceBook *prices;
  GArray *setups;      /* tps_list_setups() */
  GArray *computers;   /* tps_list_computers(), or some of them */
  gboolean must_start; /* there must be a command that starts it */
} TpsSearchSpace;

/* What a computer is first tried as: with all the memory that it can have. */
TpsCandidate tps_computer_to_candidate (const TpsComputer *computer);

/* Makes a choice of an attempt that met the limits: the memory is cut to what it needs, the offload
 * pinned, and the whole priced and estimated again. FALSE if it does not stand up to that. */
gboolean tps_choice_settle (const TpsSearchSpace *space, const TpsAttempt *attempt,
                            const TpsLimits *limits, TpsChoice *choice);

/* An array of TpsChoice: those that no other beats in both merit and cost, the most capable first.
 * Of equals the fastest is kept. Nothing dearer than `most_cost` or below `least_merit` is looked
 * at, and the limits' budget is not. NULL if cancelled. */
GArray *tps_find_frontier (const TpsSearchSpace *space, const TpsLimits *limits, double most_cost,
                           double least_merit, GCancellable *cancellable);
