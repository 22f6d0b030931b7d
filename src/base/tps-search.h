/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Splits a name into lower-case words without accents, each all letters or one number, and puts a
 * space before each: "RTX4090" gives " rtx 4090", "Llama-3.1-8B" gives " llama 3.1 8 b". */
char *tps_words (const char *text);

/* Search as you type: every typed word must start a word of the text, in any order. */
typedef struct _TpsSearch TpsSearch;

TpsSearch *tps_search_new (const char *typed);
void tps_search_free (TpsSearch *search);
gboolean tps_search_is_empty (const TpsSearch *search);

/* `words` is a result of tps_words(). More of them may follow, each on a line of its own: phrases
 * that count only where their first word is typed. */
gboolean tps_search_matches (const TpsSearch *search, const char *words);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsSearch, tps_search_free)
