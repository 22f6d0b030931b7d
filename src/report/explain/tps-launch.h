/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* The line that fetches the model, if its source is known, and runs it as it was estimated; quoted
 * for a POSIX shell. NULL where none would start. */
char *tps_launch_command (const TpsResult *result);

/* Translated sentences: the size of the download and what the user must see to, or why there is no
 * command. NULL if the model does not run there. */
char *tps_launch_note (const TpsResult *result);
