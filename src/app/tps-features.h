/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* What the window is made of. It knows its views and features only through these two lists. */

typedef struct
{
  const char *name;  /* for win.view and the settings */
  const char *title; /* untranslated */
  const char *icon_name;
  GtkWidget *(*create) (TpsState *state); /* when it is first shown */
} TpsView;

/* Ends with a NULL name. */
extern const TpsView tps_views[];

/* Lets each feature add its actions and menu items. */
void tps_features_install (TpsShell *shell);
