/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-cost.h"

/* With no figures. */
TpsWay _tps_way_new (TpsWayKind kind);

/* After buying, which is the first way. FALSE if cancelled. */
gboolean _tps_cost_add_rentals (TpsCost *cost, TpsService service, GPtrArray *cards,
                                GCancellable *cancellable);
