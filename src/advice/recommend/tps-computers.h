/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-bill.h"
#include "tps-wish.h"

/* The computers that a wish could be met with. */

typedef enum
{
  TPS_DEAL_KEEP,         /* the user's computer, with more memory at most */
  TPS_DEAL_ADD_CARD,     /* beside those that it has */
  TPS_DEAL_REPLACE_CARD, /* in place of those that it has */
  TPS_DEAL_NEW_COMPUTER,
} TpsDeal;

typedef struct
{
  TpsBuild build; /* with the least memory that it comes with */
  TpsDeal deal;
  double cost;
  double most_ram_gib; /* that it can be given */
  guint cards_index;   /* the same for computers that differ only in their hosts */
} TpsComputer;

/* What a search draws on. It borrows all four. */
typedef struct
{
  GPtrArray *models;
  GPtrArray *cards;
  GPtrArray *hosts;
  const TpsPriceBook *prices;
} TpsStock;

/* An array of TpsComputer, cheapest first. */
GArray *tps_list_computers (const TpsWish *wish, const TpsStock *stock);

/* The computer with memory for `host_gib` of a model; FALSE if it cannot have that much. */
gboolean tps_computer_fit_memory (const TpsComputer *computer, const TpsWish *wish, double host_gib,
                                  TpsBuild *build);

TpsBill tps_computer_bill (const TpsComputer *computer, const TpsBuild *build, const TpsWish *wish,
                           const TpsPriceBook *prices);

/* What ranks a bill and is held against the budget: its total, and any doubt about its
 * cards beyond what all market prices have. Cards are where a search has many prices to pick a
 * wrong one from. NAN if it may not compete. */
double tps_bill_get_cost (const TpsBill *bill);
