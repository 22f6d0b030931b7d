/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-price-book.h"

/* A build unfolded into what must be bought for it. */

typedef struct
{
  TpsThing thing;          /* a card, a host, a quoted computer, or memory */
  const char *name;        /* for memory, its type; NULL for a host or memory of unknown kind */
  const TpsCardSpec *card; /* NULL for the others */
  guint quantity;
  double memory_gib;       /* of memory, whose quantity is 1 */
  gboolean is_owned;       /* the user has it */
  gboolean is_included;    /* it comes in the quoted computer */
  TpsPrice unit_price;     /* nothing if either of those holds; may be unknown */
  TpsOffer offer;          /* that set the price, borrowing from the book; all zeros if none did */
  const char *example_cpu; /* of a host that is bought; may be NULL */
} TpsBillLine;

/* Cards and memory may each be partly owned. */
#define TPS_BILL_MAX_LINES (2 * TPS_BUILD_MAX_PARTS + 3)

/* A plain value. A sum is unknown if the price of any of its lines is. */
typedef struct
{
  TpsBillLine lines[TPS_BILL_MAX_LINES];
  guint n_lines;
  TpsPrice cards;
  TpsPrice host;
  TpsPrice memory;
  TpsPrice total;
} TpsBill;

/* `owned`, unless NULL, is the user's computer that the build is made from. A build without a kind
 * of host is billed for its cards alone. Prices are in the policy's currency or else the book's.
 * `quoted_only` applies to the cards, since few suppliers quote every part. */
TpsBill tps_bill_of (const TpsBuild *build, const TpsBuild *owned, const TpsPriceBook *prices,
                     const TpsPricePolicy *policy);

/* The hosts, of const TpsHostSpec, that have a price under this policy. With `quoted_only` they are
 * the quoted ones, if there are any. */
GPtrArray *tps_hosts_for_sale (GPtrArray *hosts, const TpsPriceBook *prices,
                               const TpsPricePolicy *policy);

/* Puts the build's cards into the cheapest of `hosts` that takes them, with the memory for
 * `host_gib` of a model. FALSE, with the build unchanged, if none does or it is a whole computer.
 */
gboolean tps_build_choose_host (TpsBuild *build, double host_gib, GPtrArray *hosts,
                                const TpsPriceBook *prices, const TpsPricePolicy *policy);
