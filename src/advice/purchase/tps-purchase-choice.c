/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which of a shortlist's alternatives is bought, and why each of the others is not. */

#include "tps-power.h"
#include "tps-purchase-private.h"

gboolean
tps_purchase_line_meets_target (const TpsPurchaseLine *line)
{
  return line->has_result && tps_estimate_runs (&line->result.estimate)
         && !(line->result.estimate.decode_tps < line->target_tps);
}

gboolean
tps_purchase_line_lacks_computer (const TpsPurchaseLine *line)
{
  return line->result.build.n_parts > 0 && !line->lost_host && line->item->owned_id == NULL
         && line->result.build.host.spec == NULL
         && !tps_build_is_whole_computer (&line->result.build);
}

/* How it is done, such as by which runtime, is the build's affair. */
static gboolean
have_one_task (const TpsPurchaseLine *a, const TpsPurchaseLine *b)
{
  return a->item->model_id == b->item->model_id
         && a->item->scenario.users == b->item->scenario.users
         && a->result.estimate.context_tokens == b->result.estimate.context_tokens;
}

static void
share_targets (TpsPurchase *purchase)
{
  TpsPurchaseLine *end = purchase->lines + purchase->n_lines;

  for (const TpsPurchaseLine *line = purchase->lines; line < end; line++)
    if (line->item->target_tps > 0 && line->target_tps == line->item->target_tps)
      for (TpsPurchaseLine *other = purchase->lines; other < end; other++)
        if (have_one_task (line, other))
          other->target_tps = fmax (other->target_tps, line->target_tps);
}

static double
delivered (const TpsPurchaseLine *line, double unit_price)
{
  return unit_price * line->item->quantity + line->shipping;
}

/* What some option that could be bought offers, and the others are therefore held to. */
typedef struct
{
  gboolean has_computer;
  gboolean keeps_up_with_reading;
} Standard;

/* TPS_ITEM_BOUGHT if nothing speaks against it. */
static TpsItemStanding
judge_alone (const TpsPurchaseLine *line, Standard standard)
{
  if (!line->has_result)
    return TPS_ITEM_UNKNOWN;
  if (!tps_estimate_runs (&line->result.estimate))
    return TPS_ITEM_DOES_NOT_RUN;
  if (!tps_purchase_line_meets_target (line)
      || (standard.keeps_up_with_reading && !(line->target_tps > 0)
          && line->result.estimate.decode_tps < TPS_READING_SPEED_TPS))
    return TPS_ITEM_TOO_SLOW;
  if (isnan (line->unit_price.comparable))
    return TPS_ITEM_UNPRICED;
  if (standard.has_computer && tps_purchase_line_lacks_computer (line)
      && !tps_money_is_known (line->item->price))
    return TPS_ITEM_NO_COMPUTER;
  return TPS_ITEM_BOUGHT;
}

/* NULL where the items that could be bought are for different tasks. */
static const TpsPurchaseLine *
recommend (const TpsPurchase *purchase)
{
  const TpsPurchaseLine *best = NULL;

  for (const TpsPurchaseLine *line = purchase->lines; line < purchase->lines + purchase->n_lines;
       line++)
    {
      if (line->standing != TPS_ITEM_BOUGHT)
        continue;
      if (best != NULL && !have_one_task (line, best))
        return NULL;
      if (best == NULL
          || delivered (line, line->unit_price.cautious)
                 < delivered (best, best->unit_price.cautious))
        best = line;
    }
  return best;
}

static TpsItemStanding
judge_against (const TpsPurchaseLine *line, const TpsPurchaseLine *choice)
{
  if (line == choice || line->standing != TPS_ITEM_BOUGHT)
    return line == choice ? TPS_ITEM_BOUGHT : line->standing;
  if (choice == NULL || (choice->has_result && !have_one_task (line, choice)))
    return TPS_ITEM_OTHER_TASK;
  if (line->price_gap > 0)
    return TPS_ITEM_DEARER;
  return choice->item->chosen || line->price_gap == 0 ? TPS_ITEM_PASSED_OVER
                                                      : TPS_ITEM_UNSURE_PRICE;
}

void
_tps_purchase_choose (TpsPurchase *purchase)
{
  TpsPurchaseLine *end = purchase->lines + purchase->n_lines;
  const TpsPurchaseLine *choice = NULL;
  Standard standard = { 0 };

  if (!purchase->list->holds_alternatives)
    return;
  share_targets (purchase);
  for (const TpsPurchaseLine *line = purchase->lines; line < end; line++)
    {
      if (judge_alone (line, (Standard){ 0 }) == TPS_ITEM_BOUGHT)
        {
          standard.has_computer |= line->result.build.host.spec != NULL;
          standard.keeps_up_with_reading |=
              line->result.estimate.decode_tps >= TPS_READING_SPEED_TPS;
        }
      if (choice == NULL && (line->item->chosen || purchase->n_lines == 1))
        choice = line;
    }
  for (TpsPurchaseLine *line = purchase->lines; line < end; line++)
    line->standing = judge_alone (line, standard);
  purchase->choice = choice = choice != NULL ? choice : recommend (purchase);
  for (TpsPurchaseLine *line = purchase->lines; line < end; line++)
    {
      if (choice != NULL)
        line->price_gap = delivered (line, line->unit_price.comparable)
                          - delivered (choice, choice->unit_price.comparable);
      line->standing = judge_against (line, choice);
    }
}
