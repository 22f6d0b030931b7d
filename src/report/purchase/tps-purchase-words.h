/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-competing-quotes.h"

/* "Buy 2× L40S in a Used EPYC Server", or why nothing is chosen. */
char *tps_purchase_dup_headline (const TpsPurchase *purchase);

/* Why that one, as a sentence; NULL if there is no choice to explain. */
char *tps_purchase_dup_reason (const TpsPurchase *purchase);

/* Of the order: "€19,927 + $750"; NULL if nothing has a price. */
char *tps_purchase_format_totals (const TpsPurchase *purchase);

/* The same with its basis: "€19,927 before tax, €23,713.13 with tax". */
char *tps_purchase_describe_price (const TpsPurchase *purchase);

/* What the order leaves out or rests on, as sentences; NULL if there is nothing to say. */
char *tps_purchase_dup_remarks (const TpsPurchase *purchase);

/* Its cards and its computer, without the quantity. */
char *tps_purchase_line_dup_name (const TpsPurchaseLine *line);

/* "37 tokens/s at Q4_K_M", or why there is no speed. */
char *tps_purchase_line_dup_outcome (const TpsPurchaseLine *line);

/* "In place of an outdated quote of $750 for GeForce RTX 3090"; NULL if none gave way. */
char *tps_purchase_line_dup_outdated_note (const TpsPurchaseLine *line);

/* "Recommended", or why it lost: "Costs €1,204 more". NULL for things that are bought together. */
char *tps_purchase_line_dup_standing (const TpsPurchase *purchase, const TpsPurchaseLine *line);

/* "bought", "dearer", "too-slow"… */
const char *tps_item_standing_id (TpsItemStanding standing);

/* The supplier's own words for it where there are any. */
const char *tps_order_line_get_description (const TpsOrderLine *line);

/* "Quote 2026-311 · valid until 31 Jan 2027 · 2 weeks", or what stands in for a quote. It may be
 * empty. */
char *tps_order_line_dup_terms (const TpsOrderLine *line);

char *tps_competing_quote_dup_loss (const TpsPurchase *purchase, const TpsCompetingQuote *quote);

/* Takes the text, if there is any, and adds it to others after " · ". */
void tps_append_fact (GString *facts, char *text);
