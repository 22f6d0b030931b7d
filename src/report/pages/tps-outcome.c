/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One model on one build, as both kinds of page show it. */

#include "tps-explanation.h"
#include "tps-glossary.h"
#include "tps-launch.h"
#include "tps-prose-private.h"

#define N_REMEDIES_SHOWN 3

static void
add_figures (TpsPage *page, TpsBlock *section, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  const char *range = tps_page_keep (
      page, tps_format_speed_range (estimate->decode_low_tps, estimate->decode_high_tps));

  if (estimate->decode_tps > 0)
    tps_block_add (
        section, (TpsBlock){ TPS_BLOCK_TILE, "decode_tps", .title = _ ("Speed"),
                             .value = as_speed (page, estimate->decode_tps),
                             .text = join_details (page, range,
                                                   tps_confidence_phrase (estimate->confidence)) });
  tps_block_add (section, (TpsBlock){ TPS_BLOCK_TILE, "quant", .title = _ ("Quantisation"),
                                      .value = estimate->quant_name,
                                      .text = join_details (
                                          page, tps_loss_label (tps_result_get_loss (result)),
                                          tps_fit_label (estimate->fit)) });
  tps_block_add (section,
                 (TpsBlock){ TPS_BLOCK_TILE, "max_context", .title = _ ("Longest Context"),
                             .value = as_token_limit (page, estimate->max_context_tokens),
                             .text = say (page, _ ("Tokens, at %s"), estimate->quant_name) });
}

static void
add_remedies (TpsPage *page, TpsBlock *section, const TpsResult *result,
              const TpsScenario *scenario)
{
  g_autoptr (GArray) remedies =
      tps_find_remedies (tps_model_get_spec (result->model), &result->build, scenario);

  for (guint i = 0; i < MIN (remedies->len, N_REMEDIES_SHOWN); i++)
    {
      const TpsRemedy *remedy = &g_array_index (remedies, TpsRemedy, i);

      tps_block_add (section,
                     (TpsBlock){ TPS_BLOCK_ENTRY, "remedy",
                                 .title = tps_page_keep (page, tps_remedy_dup_title (remedy)),
                                 .text = tps_page_keep (page, tps_remedy_dup_outcome (remedy)) });
    }
}

void
_tps_add_outcome (TpsPage *page, TpsBlock *section, const TpsResult *result,
                  const TpsScenario *scenario)
{
  gboolean runs = tps_estimate_runs (&result->estimate);
  const char *command = tps_page_keep (page, tps_launch_command (result));

  if (runs)
    add_figures (page, section, result);
  tps_block_add (section,
                 (TpsBlock){ TPS_BLOCK_PARAGRAPH, "fit",
                             .title = runs ? _ ("It runs") : _ ("It does not run as it is"),
                             .text = tps_page_keep (page, tps_explain_fit (result, scenario)),
                             .link = { TPS_LINK_ESTIMATE, tps_build_get_id (&result->build) } });
  if (runs && command == NULL)
    tps_block_add (section, (TpsBlock){ TPS_BLOCK_PARAGRAPH, "command",
                                        .text = tps_page_keep (page, tps_launch_note (result)) });
  else if (runs)
    tps_block_add (section, (TpsBlock){ TPS_BLOCK_COMMAND, "command",
                                        .title = _ ("The command that starts it"), .value = command,
                                        .text = tps_page_keep (page, tps_launch_note (result)) });
  else
    add_remedies (page, section, result, scenario);
}
