/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase-words.h"

#include <gtk/gtk.h>

/* An item of a shortlist, with the controls that change it. */
#define TPS_TYPE_SHORTLIST_ROW (tps_shortlist_row_get_type ())
G_DECLARE_FINAL_TYPE (TpsShortlistRow, tps_shortlist_row, TPS, SHORTLIST_ROW, GtkListBoxRow)

void tps_shortlist_row_set (TpsShortlistRow *self, const TpsPurchase *purchase, guint index);
