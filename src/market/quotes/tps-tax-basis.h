/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-tax.h"

/* What the sentences of a text say of net and gross. */
typedef struct
{
  gboolean says_net;
  gboolean says_gross;
  gboolean is_unclear; /* one speaks of the matter, and is not plainly understood */
} TpsTaxClaims;

/* Adds to `claims`. A title or a cell is about its price; a note counts only where it speaks of the
 * goods, and not of delivery or the like. */
void tps_tax_claims_read (TpsTaxClaims *claims, const char *text, gboolean is_note);

static inline TpsTaxBasis
tps_tax_claims_get_basis (const TpsTaxClaims *claims)
{
  return claims->is_unclear || claims->says_net == claims->says_gross ? TPS_TAX_UNKNOWN
         : claims->says_net                                           ? TPS_TAX_NET
                                                                      : TPS_TAX_GROSS;
}
