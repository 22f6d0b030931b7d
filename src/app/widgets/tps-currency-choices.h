/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-price-book.h"

#include <gtk/gtk.h>

/* The currencies that some price can be had in, the likeliest first, and `chosen` among them. */
GtkStringList *tps_list_currency_choices (const TpsPriceBook *prices, const char *chosen,
                                          guint *chosen_position);
