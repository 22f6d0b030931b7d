/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-competing-quotes.h"

/* What an approver is told beside the order, which the memo and the workbook share. All texts are
 * plain. */
typedef struct
{
  TpsPurchase *purchase;
  GArray *competing_quotes;
  GPtrArray *requirements; /* a line for each distinct one, in the order of the items */
  guint *requirement_of;   /* for each item, the place of its own */
  GStrv running_costs;     /* paragraphs, as are the next two */
  GStrv assumptions;
  GStrv accuracy;
  char *origin; /* the versions of the program and the catalogue */
} TpsPurchaseBrief;

/* `cards` are the catalogue's. It may run on any thread. */
TpsPurchaseBrief *tps_purchase_brief_new (TpsPurchase *purchase, GPtrArray *cards);
void tps_purchase_brief_free (TpsPurchaseBrief *brief);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsPurchaseBrief, tps_purchase_brief_free)
