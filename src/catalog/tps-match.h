/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-catalog.h"
#include "tps-model-name.h"

/* Finding a card or a model by its id, or by a name as people type it and drivers report it.
 *
 * On failure the error is TPS_ERROR_AMBIGUOUS_NAME or TPS_ERROR_UNKNOWN_NAME and lists the
 * candidates or the nearest entries; `suggestions`, unless NULL, receives the same ones. */

#define TPS_MATCH_MAX_NAME_BYTES 300

TpsCard *tps_match_card (TpsCatalog *catalog, const char *name, GPtrArray **suggestions,
                         GError **error);
TpsModel *tps_match_model (TpsCatalog *catalog, const char *name, GPtrArray **suggestions,
                           GError **error);

/* Also gives the format that a name such as "gemma3:12b-it-q8_0" states; its bits are 0 if none. */
TpsModel *tps_match_model_and_format (TpsCatalog *catalog, const char *name,
                                      TpsStatedFormat *format, GPtrArray **suggestions,
                                      GError **error);
