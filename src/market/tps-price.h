/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-offer.h"

#include <math.h>

/* What one thing or several cost under a policy. A plain value that borrows nothing. Of several, it
 * has the least trustworthy kind and the oldest date. */
typedef struct
{
  TpsMoney amount;
  TpsPriceKind kind;
  gboolean converted; /* from another currency */

  /* The amount in the currency that was asked for, or else in the book's, and on the book's basis
   * of tax; NAN if it cannot be. Only these two may be ranked or plotted across builds. */
  double comparable;

  /* The same, raised by as much as the price is old, lone or doubtful: what a search should rank
   * by, so that a price does not win by being wrong. */
  double cautious;

  TpsTax tax;        /* of `amount` */
  gboolean used;     /* any part is */
  gboolean outdated; /* rests on a quote that is old or has expired, for lack of anything newer */
  const char *date;  /* interned; YYYY-MM-DD, YYYY-MM or NULL */
} TpsPrice;

#define TPS_NO_PRICE ((TpsPrice){ .comparable = NAN, .cautious = NAN })

/* What the user owns, or what is included: it adds nothing to a sum, not even a kind. */
TpsPrice tps_price_free_of_charge (const char *currency);

/* Unknown if either is, or their currencies differ. */
TpsPrice tps_price_add (TpsPrice a, TpsPrice b);
TpsPrice tps_price_times (TpsPrice price, guint count);

static inline gboolean
tps_price_is_from_launch (const TpsPrice *price)
{
  return price->kind == TPS_PRICE_LAUNCH || price->kind == TPS_PRICE_ESTIMATED;
}

/* "new" or "used"; NULL if the price is unknown. */
const char *tps_price_get_condition (const TpsPrice *price);

/* For people; each gives NULL if the price is unknown. */
char *tps_price_format_amount (const TpsPrice *price); /* "$1,607"; cents only for the user's own */
char *tps_price_format (const TpsPrice *price);        /* "$1,607 used", "$1,599 at launch" */
char *tps_price_describe (const TpsPrice *price);      /* "Market price, used, 4 weeks old" */
