/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-match.h"

/* What matching cards and matching models have in common. */

typedef struct
{
  gpointer entry;
  double distance;
} TpsNearEntry;

/* Words as tps_words() gives them, run together, with a mark only between two numbers. */
char *_tps_match_key (const char *words);

gboolean _tps_words_have_all (const char *words, const char *wanted_words);

/* `words` without those of `dropped_words`. */
char *_tps_words_without (const char *words, const char *dropped_words);

/* From 0 for equal keys to 1 for keys with nothing in common. */
double _tps_match_distance (const char *typed_key, const char *key);

/* The few nearest of an array of TpsNearEntry, which it sorts. */
GPtrArray *_tps_match_nearest (GArray *near_entries);

/* Sets the error: the headline, then a line for each entry. Takes the headline and the entries. */
void _tps_match_fail (int code, char *headline, GPtrArray *entries,
                      char *(*describe) (gpointer entry), GPtrArray **suggestions, GError **error);

/* Each gives those of `cards` that the text can mean, the plainest first. */
GPtrArray *_tps_cards_find_by_name (GPtrArray *cards, const char *name);
/* Here "128GB" alone will do, and so will nothing. */
GPtrArray *_tps_cards_find_by_name_or_size (GPtrArray *cards, const char *text);
GPtrArray *_tps_cards_find_by_pci_name (GPtrArray *cards, const char *name,
                                        gboolean *names_several);
/* "Mac Studio 128GB": the chips that the product is sold with, narrowed by the rest. */
GPtrArray *_tps_cards_find_by_product (GPtrArray *cards, const char *name);
