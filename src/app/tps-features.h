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

  /* Both NULL for a view that follows the scenario. Its own sidebar takes that one's place, and
   * `describe` sums it up for the header of a narrow window, again whenever a setting changes. */
  GtkWidget *(*create_sidebar) (TpsState *state);
  void (*describe) (TpsState *state, char **title, char **subtitle);
} TpsView;

/* Ends with a NULL name. */
extern const TpsView tps_views[];

/* Lets each feature add its actions and menu items. */
void tps_features_install (TpsShell *shell);
