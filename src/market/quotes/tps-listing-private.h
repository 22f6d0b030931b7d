/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-listing-words.h"
#include "tps-listing.h"
#include "tps-phrase.h"

/* A bit for each word of a phrase. */
typedef guint64 TpsWordSet;

#define TPS_WORD_BIT(index) (G_GUINT64_CONSTANT (1) << (index))

#define TPS_FILLER_WORDS                                                                           \
  " nvidia geforce amd ati radeon intel apple qualcomm graphics gpu edition generation with design "

#define TPS_WITH_WORDS                                                                             \
  " with w incl including includes inkl inklusive mit avec con plus without no ohne sans sin "

/* A card whose name is in a phrase, whole or in part. */
typedef struct
{
  TpsCard *card;
  TpsWordSet words;          /* those of the phrase that the name accounts for */
  int position;              /* of its number, or its first word */
  gboolean is_whole;         /* no word of the name is missing */
  gboolean is_sizeless;      /* the card's own name states no memory size */
  gboolean is_other_variant; /* as the RTX 4070 Ti is to "RTX 4070": only worth suggesting */
} TpsSighting;

static inline gboolean
_tps_sighting_names (const TpsSighting *sighting, int index)
{
  return index >= 0 && index < TPS_PHRASE_MAX_WORDS
         && (sighting->words & TPS_WORD_BIT (index)) != 0;
}

/* An array of TpsSighting, one for each card. */
GArray *_tps_listing_index_search (const TpsListingIndex *index, const TpsPhrase *phrase);

/* NULL if the text is no card's id. */
TpsCard *_tps_listing_index_find_id (const TpsListingIndex *index, const char *text);

/* From the words around a card's name: TPS_LISTING_CARD if nothing speaks against it. */
TpsListingKind _tps_listing_judge_product (const TpsPhrase *phrase, const TpsSighting *sighting);

/* Whether the phrase has nothing but the name, a maker and a size. */
gboolean _tps_listing_is_bare (const TpsPhrase *phrase, const TpsSighting *sighting);

/* Whether enough speaks for it. */
TpsListingDoubt _tps_listing_weigh (const TpsPhrase *phrase, const TpsSighting *sighting);
gboolean _tps_listing_is_evident (const TpsPhrase *phrase);

/* How many of the card the phrase speaks of. */
guint _tps_listing_count (const TpsPhrase *phrase, const TpsSighting *sighting);
guint _tps_listing_count_before (const TpsPhrase *phrase, const TpsSighting *sighting);

gboolean _tps_phrase_states_graphics_memory (const TpsPhrase *phrase);

/* As a Mac is. */
gboolean _tps_card_is_a_computer (TpsCard *card);
