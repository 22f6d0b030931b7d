/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* YYYY-MM-DD, interned. */
const char *tps_today (void);
