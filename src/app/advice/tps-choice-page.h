/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-advice.h"
#include "tps-row-page.h"

/* Adds a choice in full to a page: the answer and its figures, what to buy, and how to run it.
 * `verdict` may be NULL. The widgets copy what they need. */
void tps_page_add_choice (TpsRowPage *page, const TpsAdviceRow *row, const TpsWish *wish,
                          const char *verdict);
void tps_page_add_cautions (TpsRowPage *page, const TpsChoice *choice, const TpsWish *wish);

/* Both of those in a dialog. */
void tps_present_choice (gpointer parent, const TpsAdviceRow *row, const TpsWish *wish);
