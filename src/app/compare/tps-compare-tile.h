/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-comparison.h"

#include <adwaita.h>

/* One compared build: its headline figures, and the controls that change it. */
#define TPS_TYPE_COMPARE_TILE (tps_compare_tile_get_type ())
G_DECLARE_FINAL_TYPE (TpsCompareTile, tps_compare_tile, TPS, COMPARE_TILE, GtkBox)

void tps_compare_tile_set (TpsCompareTile *self, const TpsComparison *comparison, guint build);
