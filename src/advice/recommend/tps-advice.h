/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-frontier.h"

/* Models whose qualities are this near cannot be told apart: it is the uncertainty of a well-tested
 * one. docs/advice.md gives the whole method. */
#define TPS_INDISTINCT_POINTS 2.0

typedef enum
{
  TPS_ADVICE_BEST,
  TPS_ADVICE_CHEAPER,
  TPS_ADVICE_FASTER,
  TPS_ADVICE_OPTION,
  TPS_ADVICE_BARGAIN, /* would beat the best, but by a price that is in doubt */
  TPS_ADVICE_PATIENT, /* clearly better, but too slow */
  TPS_ADVICE_UPGRADE, /* past the budget */
} TpsAdviceRole;

typedef struct
{
  TpsChoice choice;
  TpsAdviceRole role;
} TpsAdviceRow;

typedef struct
{
  TpsWish wish;
  GArray *rows;   /* of TpsAdviceRow, by role; empty if nothing within the budget does */
  GArray *misses; /* likewise, for the last three roles */
  gboolean second_card_is_idle; /* none at a sensible price would give the owner a better model */
  gboolean has_computers;       /* some have a price */
  gboolean is_possible;         /* something would run it, were there no limits */
  gboolean has_setups;          /* some model suits the task and the settings */
} TpsAdvice;

/* It borrows from the catalogue and the price book. NULL if cancelled. */
TpsAdvice *tps_advise (const TpsWish *wish, const TpsStock *stock, GCancellable *cancellable);
void tps_advice_free (TpsAdvice *advice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsAdvice, tps_advice_free)

/* NULL if nothing within the budget does. */
const TpsAdviceRow *tps_advice_get_best (const TpsAdvice *advice);

/* The cheapest step past the budget; NULL if there is none. */
const TpsAdviceRow *tps_advice_get_next_step (const TpsAdvice *advice);

/* Below four bits, a quantisation loses enough to notice. */
gboolean tps_choice_is_squeezed (const TpsChoice *choice);
