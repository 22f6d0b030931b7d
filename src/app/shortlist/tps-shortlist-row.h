/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase.h"

#include <adwaita.h>

/* One item of a shortlist, with its outcome, its price and what can be done to it. */
#define TPS_TYPE_SHORTLIST_ROW (tps_shortlist_row_get_type ())
G_DECLARE_FINAL_TYPE (TpsShortlistRow, tps_shortlist_row, TPS, SHORTLIST_ROW, GtkListBoxRow)

/* It keeps a reference. `task` is shown unless it is NULL. */
void tps_shortlist_row_set (TpsShortlistRow *self, TpsPurchase *purchase, guint index,
                            const char *task);
