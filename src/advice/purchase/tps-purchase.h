/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"
#include "tps-shortlist.h"

/* A shortlist's item at today's prices and estimates. */
typedef struct
{
  const TpsShortlistItem *item;
  gboolean has_build;  /* all its cards are still in the catalogue */
  gboolean has_result; /* and so is its model */
  TpsResult result;
  const char *name;
  TpsPrice unit_price;
  TpsMoney total;
  const char *supplier;
  const char *price_date;
  gboolean used; /* some card of it is */
} TpsPurchaseLine;

/* What the view and every export show of a shortlist. It borrows from the catalogue only. */
typedef struct
{
  TpsShortlist *list;
  TpsPurchaseLine *lines;
  guint n_lines;
  GArray *totals;        /* of TpsMoney, one for each currency */
  TpsMoney grand_total;  /* of several currencies, where the user's rates allow it */
  guint n_unpriced;      /* lines that the totals leave out */
  guint n_launch_priced; /* lines that they count at a launch price */
} TpsPurchase;

TpsPurchase *tps_purchase_new (const TpsShortlist *list, TpsCatalog *catalog,
                               const TpsPriceBook *prices);
void tps_purchase_free (TpsPurchase *purchase);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsPurchase, tps_purchase_free)

/* An item for this build, which follows the price book. It borrows from the catalogue. */
TpsShortlistItem tps_shortlist_item_of (TpsCatalog *catalog, TpsModel *model, const TpsBuild *build,
                                        const TpsScenario *scenario);
