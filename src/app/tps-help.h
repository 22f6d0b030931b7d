/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Where to go for each question, and what the terms mean. */
void tps_help_present (GtkWidget *parent);
