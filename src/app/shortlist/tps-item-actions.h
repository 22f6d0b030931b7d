/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase.h"

#include <gtk/gtk.h>

/* What can be done to one item of a shortlist. `widget` is any in the window. */
typedef void (*TpsItemAction) (GtkWidget *widget, const TpsPurchase *purchase,
                               const TpsPurchaseLine *line);

void tps_item_choose (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line);
void tps_item_edit (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line);
void tps_item_add_computer (GtkWidget *widget, const TpsPurchase *purchase,
                            const TpsPurchaseLine *line);
void tps_item_show_cost (GtkWidget *widget, const TpsPurchase *purchase,
                         const TpsPurchaseLine *line);
void tps_item_compare (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line);
void tps_item_use_scenario (GtkWidget *widget, const TpsPurchase *purchase,
                            const TpsPurchaseLine *line);
void tps_item_remove (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line);
