/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-listing.h"
#include "tps-offer.h"

/* A vocabulary for TpsPhrase. */
#define TPS_SHIPPING_WORDS                                                                         \
  " shipping delivery freight carriage postage *versand *versandkosten versandpauschale fracht"    \
  " frachtkosten lieferung porto port livraison envio portes transport transporte trasporto"       \
  " spedizione verzending verzendkosten frete frakt dostawa wysylka "

/* What a line offers when it is not a card. The members are those of a TpsOffer. */
typedef struct
{
  TpsThing thing;
  const char *thing_id; /* interned */
  double memory_gib;
  guint gpu_slots;
} TpsGoods;

/* `listing` is that of the same text, of which the line offers `quantity`. */
TpsGoods tps_goods_read (const char *written, const TpsListing *listing, guint quantity);
