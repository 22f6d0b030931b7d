/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase.h"

/* Adds the line's parts to the purchase's, and sets its price and supplier from them. */
void _tps_purchase_unfold (TpsPurchase *purchase, TpsPurchaseLine *line,
                           const TpsItemSubject *subject);

/* Sets the choice, and each line's target, standing and gap. */
void _tps_purchase_choose (TpsPurchase *purchase);
