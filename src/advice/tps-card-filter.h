/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* Which rows of a sweep are shown. All zeros is the default list. */
typedef struct
{
  const char *search;
  const char *vendor;
  const char *segment;
  double min_memory_gib;
  double max_memory_gib;
  gboolean show_unfit;
  gboolean all_cards; /* also those that nobody can buy and run */
} TpsCardFilter;

/* Pointers into `results`. */
GPtrArray *tps_card_filter_apply (const TpsCardFilter *filter, GArray *results);

/* The vendors of these cards, the one with the most cards first. The texts are borrowed. */
GPtrArray *tps_list_vendors (GPtrArray *cards);
