/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"
#include "tps-worker.h"

/* From 0 to 1, or NAN while unknown. It is asked on the main thread while the job runs. */
typedef double (*TpsGetProgress) (gconstpointer request);

/* Runs a job once, and delivers its result to the shell. If that takes long enough to notice, a
 * dialog shows its progress and can cancel it. Takes `request`; `get_progress` may be NULL. */
void tps_run_with_progress (gpointer widget, const char *title, const TpsJob *job, gpointer request,
                            TpsGetProgress get_progress);
