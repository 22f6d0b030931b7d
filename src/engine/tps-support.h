/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-scenario.h"

/* Which software runs on a card. The facts are in data/engine/generations.csv. */

typedef enum
{
  TPS_FORMAT_UNSUPPORTED,
  TPS_FORMAT_WEIGHTS_ONLY, /* a server unpacks it to 16 bits: it saves memory, not arithmetic */
  TPS_FORMAT_SUPPORTED,
} TpsFormatSupport;

/* With TPS_BACKEND_AUTO: whether the runtime runs there at all. */
gboolean tps_card_supports_backend (const TpsCardSpec *card, const TpsRuntime *runtime,
                                    TpsBackend backend);

/* What "auto" means on this card; TPS_BACKEND_AUTO if the runtime does not run on it. */
TpsBackend tps_card_default_backend (const TpsCardSpec *card, const TpsRuntime *runtime);

TpsFormatSupport tps_card_format_support (const TpsCardSpec *card, const TpsRuntime *runtime,
                                          const TpsQuant *quant);

/* FALSE for a Mac, a laptop's chip and the like, of which a computer holds only one. */
gboolean tps_card_can_be_multiplied (const TpsCardSpec *card);
