/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-sheet.h"

#include <gtk/gtk.h>

/* On another thread. NULL, with the error set, if the contents cannot be made. */
typedef GBytes *(*TpsMakeContents) (gpointer data, GError **error);

/* Asks where to save; then, on the worker, makes the contents and replaces the file in one step;
 * and says how that went. The file type comes from the suggested name's extension. Takes `data`. */
void tps_save (gpointer widget, const char *suggested_name, TpsMakeContents make, gpointer data,
               GDestroyNotify free_data);

/* The sheet as CSV. */
void tps_save_sheet (gpointer widget, const char *suggested_name, const TpsSheet *sheet);
