/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-advice.h"

/* One way to meet a wish, as translated plain text. */

/* "GeForce RTX 3090 · DDR4 desktop · 32 GiB", or what to do to the user's own computer. */
char *tps_choice_dup_computer (const TpsChoice *choice);

/* "$1,430", or "Nothing to buy". */
char *tps_choice_dup_price (const TpsChoice *choice);

/* "Market price, used, 4 weeks old" for the first part that is bought, which is the cards
 * if any are; NULL if nothing is bought. */
char *tps_choice_dup_price_facts (const TpsChoice *choice);

/* "Allow up to $1,550", where prices vary; or else what the price is. */
char *tps_choice_dup_allowance (const TpsChoice *choice);

/* What the search chose, a sentence for each setting. */
GStrv tps_choice_dup_settings (const TpsChoice *choice);

/* What to know before paying; only what applies. */
GStrv tps_choice_dup_cautions (const TpsChoice *choice, const TpsWish *wish);

/* "2× GeForce RTX 3090", "64 GiB of DDR5-6000 memory". */
char *tps_bill_line_dup_title (const TpsBillLine *line);

/* Its price's kind, condition and age, and whose it is. */
char *tps_bill_line_dup_facts (const TpsBillLine *line);

/* "GeForce RTX 3060 12 GB · 64 GiB". */
char *tps_build_dup_summary (const TpsBuild *build);

const char *tps_host_get_title (const TpsHostSpec *host);

static inline gboolean
tps_bill_line_is_bought (const TpsBillLine *line)
{
  return !line->is_owned && !line->is_included;
}
