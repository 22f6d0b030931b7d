/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* A change to the user's data. All but `apply` may be NULL. */
typedef struct
{
  TpsStoreChange apply; /* on another thread */
  /* After it succeeded and the state has reloaded, unless the window has closed. */
  void (*done) (TpsShell *shell, gpointer data);
  GDestroyNotify free_data;
} TpsWrite;

/* Makes the change, or says why it failed. It takes `data`; `write` must be static. */
void tps_write (gpointer widget, const TpsWrite *write, gpointer data);

/* The same for a dialog, which waits for the change and closes if it succeeds. It is kept alive
 * meanwhile, so `data` may point into it. An alert tells of a failure, unless `failed` does. */
typedef void (*TpsWriteFailed) (gpointer dialog, const GError *error);
void tps_write_from_dialog (gpointer dialog, const TpsWrite *write, gpointer data,
                            TpsWriteFailed failed);
