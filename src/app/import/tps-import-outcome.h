/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-import.h"
#include "tps-write.h"

/* Stores a TpsImport, which it takes, and tells the user what came of it. A single model becomes
 * the chosen one. */
extern const TpsWrite tps_import_write;
