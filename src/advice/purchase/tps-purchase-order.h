/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-price-book.h"

/* So many of one thing from one supplier. It borrows from the catalogue and the price book. */
typedef struct
{
  TpsThing thing;
  const char *name;
  guint64 quantity;
  TpsPrice unit_price;            /* on the book's basis of tax, where it can be */
  TpsOffer offer;                 /* that set the price; all zeros if none did */
  const TpsOffer *outdated_quote; /* that would set the price if it were current; may be NULL */
} TpsOrderLine;

TpsMoney tps_order_line_get_total (const TpsOrderLine *line);

/* The line's total is one side. The other is what the supplier quoted if they quoted that side, so
 * that it matches their invoice, and is otherwise worked out from the total. */
TpsTaxSplit tps_order_line_split (const TpsOrderLine *line);

/* Whether its supplier quoted it on the other basis of tax than its unit price's. */
gboolean tps_order_line_is_restated (const TpsOrderLine *line);

/* Of the lines in one currency. A part of the split is unknown unless every line has it. */
typedef struct
{
  TpsMoney total;
  TpsTaxSplit split;
} TpsOrderSum;

typedef struct
{
  GArray *lines; /* of TpsOrderLine, by supplier */
  GArray *sums;  /* of TpsOrderSum */
  guint n_unpriced;
  guint n_unquoted; /* priced by the market or at launch */
} TpsPurchaseOrder;

/* Joins the parts that are alike, and adds the shipping of each quote that they come from. */
TpsPurchaseOrder *tps_purchase_order_new (const TpsOrderLine *parts, guint n_parts,
                                          const TpsPriceBook *prices);
void tps_purchase_order_free (TpsPurchaseOrder *order);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsPurchaseOrder, tps_purchase_order_free)

static inline const TpsOrderLine *
tps_purchase_order_at (const TpsPurchaseOrder *order, guint index)
{
  return &g_array_index (order->lines, TpsOrderLine, index);
}

/* What the shipping of these parts adds, as a price's `comparable`. */
double tps_find_shipping_cost (const TpsOrderLine *parts, guint n_parts,
                               const TpsPriceBook *prices);
