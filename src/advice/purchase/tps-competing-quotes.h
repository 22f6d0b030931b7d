/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase.h"

typedef enum
{
  TPS_LOSS_OUTDATED,
  TPS_LOSS_NOT_COMPARABLE, /* for want of a rate of exchange or of tax */
  TPS_LOSS_CANNOT_MEET,    /* no number of that card that one computer holds does the task */
  TPS_LOSS_DEARER,
  TPS_LOSS_NONE, /* it costs no more, and was not taken */
} TpsLoss;

/* One of the user's quotes that the order does not take. It borrows from the purchase. */
typedef struct
{
  const TpsOffer *offer;
  TpsPrice unit_price;
  guint64 quantity; /* that would be needed; 0 if none is enough */
  TpsLoss loss;
  double price_gap;     /* above what the order pays for the same, as a price's `comparable` */
  TpsEstimate estimate; /* of a card other than the order's; else it has no `quant_name` */
  gboolean lacks_room;  /* the computer that is bought cannot take that many */
} TpsCompetingQuote;

/* An array of TpsCompetingQuote: other prices for the things in the order and, where one item is
 * bought, the quotes for cards that no item takes. The closest come first. */
GArray *tps_find_competing_quotes (const TpsPurchase *purchase, GPtrArray *cards);
