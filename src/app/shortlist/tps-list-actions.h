/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase-export.h"

#include <gtk/gtk.h>

/* What can be done to a whole shortlist. `widget` is any in the window. */

/* A form for its name, requester and cost centre; NULL for a new list. */
void tps_list_edit (GtkWidget *widget, const TpsShortlist *list);

void tps_list_set_alternatives (GtkWidget *widget, const TpsShortlist *list,
                                gboolean holds_alternatives);
void tps_list_remove (GtkWidget *widget, const TpsShortlist *list);
void tps_list_export (GtkWidget *widget, TpsPurchase *purchase, TpsExportKind kind);
