/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What speculative decoding yields. tps-timing.c has what it costs. */

#include "tps-speed-private.h"

#include <math.h>

/* A drafted token is kept only if all before it were. */
static double
share_kept (double chance, int tokens)
{
  double kept = 0;

  for (int place = 1; place <= tokens; place++)
    kept += pow (chance, place);
  return kept / tokens;
}

void
_tps_workload_settle_drafting (TpsWorkload *workload)
{
  const TpsConstants *constants = _tps_constants (workload->model.calibration);
  TpsSpeculation *settled = &workload->blank.speculation;

  if (settled->kind == TPS_SPECULATION_NONE)
    return;
  if (settled->draft_tokens <= 0)
    settled->draft_tokens = (int) MAX (1, constants->draft_tokens);
  if (settled->acceptance < 0)
    settled->acceptance =
        share_kept (settled->kind == TPS_SPECULATION_MTP ? constants->own_layers_chance
                                                         : constants->draft_model_chance,
                    settled->draft_tokens);
  workload->drafting = (TpsDrafting){
    .tokens = settled->draft_tokens,
    .yield = 1 + settled->draft_tokens * settled->acceptance,
  };
}
