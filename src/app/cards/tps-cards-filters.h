/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-card-filter.h"
#include "tps-state.h"

#include <adwaita.h>

/* What the Cards view's filters are set to. They live in the settings, under this key. */
#define TPS_CARDS_FILTERS_KEY "cards-filters"

typedef struct
{
  TpsCardFilter filter; /* without a search; its texts are interned */
  guint count;          /* of each card */
} TpsCardsChoice;

TpsCardsChoice tps_cards_choice_load (GSettings *settings);
void tps_cards_choice_save (const TpsCardsChoice *choice, GSettings *settings);

/* How many controls are not as they start. */
guint tps_cards_choice_count_active (const TpsCardsChoice *choice);

/* The popover that edits them. */
#define TPS_TYPE_CARDS_FILTERS (tps_cards_filters_get_type ())
G_DECLARE_FINAL_TYPE (TpsCardsFilters, tps_cards_filters, TPS, CARDS_FILTERS, GtkPopover)

GtkWidget *tps_cards_filters_new (TpsState *state);
