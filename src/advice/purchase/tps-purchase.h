/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase-order.h"
#include "tps-result.h"
#include "tps-shortlist.h"

/* Whether an item is bought, or else the first reason why it is not. */
typedef enum
{
  TPS_ITEM_BOUGHT,
  TPS_ITEM_UNKNOWN, /* a card or the model has left the catalogue */
  TPS_ITEM_DOES_NOT_RUN,
  TPS_ITEM_TOO_SLOW,
  TPS_ITEM_UNPRICED,    /* or its price cannot be compared */
  TPS_ITEM_NO_COMPUTER, /* cards alone, among whole computers */
  TPS_ITEM_OTHER_TASK,  /* than the chosen one's, or than some other's while none is chosen */
  TPS_ITEM_DEARER,
  TPS_ITEM_UNSURE_PRICE, /* it looks cheaper, but by a price that cannot be counted on */
  TPS_ITEM_PASSED_OVER,  /* no dearer, but the user chose another */
} TpsItemStanding;

/* What an item's ids stand for in the catalogue. */
typedef struct
{
  TpsModel *model;    /* NULL if it has left */
  TpsBuild build;     /* not set likewise */
  gboolean lost_host; /* its cards are there, but not the quoted computer that they go into */
  TpsBuild owned;
  TpsScenario scenario; /* with its draft model found */
} TpsItemSubject;

/* A shortlist's item at today's prices and estimates. */
typedef struct
{
  const TpsShortlistItem *item;
  gboolean has_build;  /* all its cards are still in the catalogue */
  gboolean has_result; /* and so is its model */
  gboolean lost_host;
  TpsResult result;
  const char *name;
  TpsPrice unit_price;   /* of one whole build */
  TpsMoney listed_price; /* the same as quoted, if all of it was on the other basis of tax */
  const TpsOffer *outdated_quote; /* of the first of its parts that has one */
  TpsMoney total;
  const char *supplier; /* those of its parts, joined */
  double target_tps;    /* among alternatives, the highest that any has for the same task */
  double shipping;      /* as a price's `comparable`, as is the next */
  double price_gap;     /* with shipping, above the chosen item; NAN if there is none */
  TpsItemStanding standing;
  guint first_part, n_parts;
} TpsPurchaseLine;

/* What the view and every export show of a shortlist. It is immutable, and borrows from the
 * catalogue only. */
typedef struct
{
  TpsShortlist *list;
  TpsPriceBook *prices;
  TpsPurchaseLine *lines;
  guint n_lines;
  GArray *parts; /* of TpsOrderLine: those of every line, for its whole quantity */

  /* Among alternatives, the user's pick, or else the cheapest that does the task; may be NULL. */
  const TpsPurchaseLine *choice;

  /* These are of what is to be bought. */
  TpsPurchaseOrder *order;
  GArray *totals;       /* of TpsMoney, one for each currency, without shipping */
  TpsMoney grand_total; /* of an order in several currencies, where rates allow it */
  guint n_unpriced;     /* lines that the totals leave out */
} TpsPurchase;

TpsPurchase *tps_purchase_new (const TpsShortlist *list, TpsCatalog *catalog, TpsPriceBook *prices);

/* The same in two steps, of which the second may be on any thread. The array is of TpsItemSubject.
 */
GArray *tps_shortlist_look_up (const TpsShortlist *list, TpsCatalog *catalog);
TpsPurchase *tps_purchase_new_for (const TpsShortlist *list, const GArray *subjects,
                                   TpsPriceBook *prices);

TpsPurchase *tps_purchase_ref (TpsPurchase *purchase);
void tps_purchase_unref (TpsPurchase *purchase);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsPurchase, tps_purchase_unref)

/* The one item that is to be bought; NULL if there are several, or none. */
const TpsPurchaseLine *tps_purchase_get_only_bought (const TpsPurchase *purchase);

/* Whether it runs its model at its target, if it has one. */
gboolean tps_purchase_line_meets_target (const TpsPurchaseLine *line);

/* Whether its price is that of cards that still need a computer. */
gboolean tps_purchase_line_lacks_computer (const TpsPurchaseLine *line);

/* An item for this build, which follows the price book. It borrows from the catalogue. */
TpsShortlistItem tps_shortlist_item_of (TpsCatalog *catalog, TpsModel *model, const TpsBuild *build,
                                        const TpsScenario *scenario);
