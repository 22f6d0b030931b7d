/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Adds win.import-bench and win.measurements. */
void tps_bench_dialogs_install (TpsShell *shell);
/* Shows llama-bench's output for review, and asks for what it leaves open. */
void tps_open_bench (TpsShell *shell, const char *path);
