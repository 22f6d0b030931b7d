/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase-order.h"

#include <gtk/gtk.h>

/* Fills a list with the first lines of an order, and its sums. */
void tps_show_order (GtkListBox *list, const TpsPurchaseOrder *order);
