/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-row-page.h"
#include "tps-rows.h"

/* Rows for the user's prices, on pages that are filled anew with each book. */

/* Rows are widgets, and a supplier's list can have thousands of lines. */
#define TPS_MAX_PRICE_ROWS 200

/* With buttons to edit and to remove it. It is named by what it prices, or else by its amount. */
void tps_add_quote_row (TpsRowPage *page, const TpsPriceBook *book, const TpsOffer *quote,
                        gboolean names_thing);

/* Takes the array, which points into the state's book. */
void tps_add_remove_quotes_button (AdwActionRow *row, GPtrArray *quotes);

AdwActionRow *tps_add_action_row (TpsRowPage *page, const char *title, const char *icon_name,
                                  TpsClicked activated, gpointer data);
