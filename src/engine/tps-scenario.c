/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-scenario.h"

TpsScenario
tps_scenario_default (void)
{
  return (TpsScenario){
    .method = TPS_METHOD_CALIBRATED,
    .depth_tokens = -1,
    .prompt_tokens = 512,
    .users = 1,
    .reply_tokens = 1024,
    .min_quant = tps_quant_find ("Q3_K_M"),
    .flash_attention = TRUE,
    .speculation = { .acceptance = -1 },
    .runtime = tps_runtime_find ("llama.cpp"),
    .host = { .ram_gib = 64, .ram_gbs = 80 },
    .reserve_gib = 0.5,
  };
}

TpsScenarioFault
tps_scenario_check (const TpsScenario *scenario)
{
  if (scenario->method == TPS_METHOD_BANDWIDTH && scenario->quant != NULL
      && scenario->quant->rule_bits == 0)
    return TPS_SCENARIO_QUANT_NOT_IN_RULE;
  if (scenario->context_tokens > 0 && scenario->depth_tokens > scenario->context_tokens)
    return TPS_SCENARIO_DEPTH_PAST_CONTEXT;
  return TPS_SCENARIO_OK;
}
