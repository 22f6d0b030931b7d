/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase.h"

/* For a terminal: the items, the choice and its order. */
GString *tps_purchase_write_text (const TpsPurchase *purchase);
