/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-write.h"

/* A change to the user's data, and its reverse. Both run on another thread. */
typedef struct
{
  TpsStoreChange apply;
  TpsStoreChange undo;
  GDestroyNotify free_data;
  void (*undone) (TpsShell *shell, gpointer data); /* may be NULL */
} TpsUndoable;

/* Makes the change, and shows either `message` in a toast with Undo, or why it failed. It takes
 * `data` and `message`; `change` must be static. */
void tps_change_with_undo (gpointer widget, const TpsUndoable *change, gpointer data,
                           char *message);

/* A toast with Undo, for what has been changed outside the store. It takes `data`. */
typedef void (*TpsUndo) (TpsShell *shell, gpointer data);
void tps_offer_undo (gpointer widget, const char *message, TpsUndo undo, gpointer data,
                     GDestroyNotify free_data);

/* Lets Ctrl+Z press the newest toast's Undo. */
void tps_undo_install (TpsShell *shell);
