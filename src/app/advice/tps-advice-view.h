/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-state.h"

GtkWidget *tps_advice_view_new (TpsState *state);
