/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* The page of a card or of a model, which follows the scenario. */
#define TPS_TYPE_PAGE_VIEW (tps_page_view_get_type ())
G_DECLARE_FINAL_TYPE (TpsPageView, tps_page_view, TPS, PAGE_VIEW, AdwBin)

/* Adds win.show-card and win.show-model, which take an id. */
void tps_pages_install (TpsShell *shell);
