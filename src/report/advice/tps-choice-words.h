/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-advice.h"

/* One way to meet a wish, as translated plain text. */

/* "GeForce RTX 3090 · DDR4 desktop · 32 GiB", or what to do to the user's own computer. */
char *tps_choice_dup_computer (const TpsChoice *choice);

/* "$1,430", or "Nothing to buy". */
char *tps_choice_dup_price (const TpsChoice *choice);

/* "Market price, used, 4 weeks old" for its dearest part; NULL if nothing is bought. */
char *tps_choice_dup_price_facts (const TpsChoice *choice);

/* What the search chose, a sentence for each setting. */
GStrv tps_choice_dup_settings (const TpsChoice *choice);

/* What to know before paying; only what applies. */
GStrv tps_choice_dup_cautions (const TpsChoice *choice, const TpsWish *wish);

/* "2× GeForce RTX 3090", "64 GiB of DDR5-6000 memory". */
char *tps_bill_line_dup_title (const TpsBillLine *line);

const char *tps_host_get_title (const TpsHostSpec *host);

static inline gboolean
tps_bill_line_is_bought (const TpsBillLine *line)
{
  return !line->is_owned && !line->is_included;
}
