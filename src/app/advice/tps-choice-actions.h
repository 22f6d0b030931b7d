/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-advice.h"

#include <gtk/gtk.h>

/* Buttons that take a choice on to the shortlist, the comparison and the costs. */
GtkWidget *tps_choice_actions_new (const TpsChoice *choice, const TpsWish *wish);
