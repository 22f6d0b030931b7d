/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-price-book.h"
#include "tps-shell.h"
#include "tps-state.h"

/* Adds a price of the user's, or changes the one with the quote's id. It copies the quote. */
void tps_price_form_present (gpointer parent, const TpsOffer *quote);
/* The same for an exchange rate; NULL for a new one. */
void tps_rate_form_present (gpointer parent, const TpsRate *rate);
/* The currency to offer for a new amount: that of the user's prices, or else of their locale. */
const char *tps_offered_currency (TpsState *state);

/* For the currency and the basis of tax that prices are shown in. */
void tps_view_form_present (gpointer parent);
