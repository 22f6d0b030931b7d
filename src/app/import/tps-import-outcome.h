/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-import.h"
#include "tps-write.h"

/* Stores a TpsImport, which it takes, and tells the user what came of it. A single model becomes
 * the chosen one. */
extern const TpsWrite tps_import_write;

/* The same for an import that a form keeps, to try again after a failure. */
extern const TpsWrite tps_borrowed_import_write;
