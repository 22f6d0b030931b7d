/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-state.h"
#include "tps-wish.h"

/* The wish that the Advice view answers, as GSettings remembers it. */

#define TPS_WISH_KEY_PREFIX "advice-"

/* The figures of a task's preset, which the user may edit for each task. */
typedef enum
{
  TPS_NEED_CONTEXT,
  TPS_NEED_REQUEST,
  TPS_NEED_SPEED,
  TPS_NEED_WAIT,
  TPS_N_NEEDS
} TpsNeed;

const TpsTask *tps_state_get_task (TpsState *state);

/* Of the present task. */
double tps_state_get_need (TpsState *state, TpsNeed need);
void tps_state_set_need (TpsState *state, TpsNeed need, double value);
gboolean tps_state_has_edited_needs (TpsState *state);
void tps_state_reset_needs (TpsState *state);

/* As typed. Until it has been, owners buy nothing and others have a sum to start from. */
char *tps_state_dup_budget_text (TpsState *state);
const char *tps_state_get_budget_currency (TpsState *state);

/* Fails if the budget is unreadable, and the rest is read even then. */
gboolean tps_state_read_wish (TpsState *state, TpsWish *wish, GError **error);
