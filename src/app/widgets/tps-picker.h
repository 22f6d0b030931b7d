/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-catalog.h"

#include <adwaita.h>

/* A dialog that searches the catalogue as the user types. */
#define TPS_TYPE_PICKER (tps_picker_get_type ())
G_DECLARE_FINAL_TYPE (TpsPicker, tps_picker, TPS, PICKER, AdwDialog)

/* Called with the TpsModel or TpsCard, unless the user cancels or `parent` is gone by then. */
typedef void (*TpsPicked) (gpointer entry, gpointer parent);

/* With no `picked`, the model becomes the state's, in the format that its typed name states. */
void tps_pick_model (gpointer parent, TpsPicked picked);
void tps_pick_card (gpointer parent, TpsPicked picked);

/* A line to go under an entry's name, such as "Meta AI · 8B · Jul 2024". */
char *tps_model_dup_subtitle (TpsModel *model);
char *tps_card_dup_subtitle (TpsCard *card);
