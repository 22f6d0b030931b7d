/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-listing-private.h"
#include "tps-text.h"

#define CARD_WORDS TPS_CARD_NOUNS "edition tensor "
#define MAKERS TPS_SERIES_WORDS TPS_CARD_MAKERS TPS_COMPUTER_MAKERS
#define FOR_WORDS " for fur fuer pour para fits "
#define COMPATIBLE_WORDS " compatible kompatibel passend suitable "
#define COUNT_WORDS                                                                                \
  " single dual twin triple tri three two drei zwei trois deux doble tres dos x blower radial"     \
  " axial passive year years yr y jahr jahre j an ans ano anos days month months monate mois meses de "

gboolean
_tps_listing_is_bare (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  for (int i = 0; i < phrase->n_words; i++)
    if (!_tps_sighting_names (sighting, i)
        && !tps_word_is_in (phrase->words[i].text, TPS_FILLER_WORDS TPS_USED_WORDS TPS_NEW_WORDS))
      return FALSE;
  return TRUE;
}

gboolean
_tps_phrase_states_graphics_memory (const TpsPhrase *phrase)
{
  for (int i = 0; i < phrase->n_words; i++)
    if (g_str_has_prefix (phrase->words[i].text, "gddr")
        || g_str_has_prefix (phrase->words[i].text, "hbm"))
      return TRUE;
  return FALSE;
}

/* An "A4" may be paper, and a "7600" anything. */
static gboolean
speaks_of_graphics (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  return __builtin_popcountll (sighting->words) > 2 || phrase->n_sizes > 0
         || !tps_word_is_number (tps_phrase_at (phrase, sighting->position))
         || tps_phrase_has (phrase, TPS_FILLER_WORDS CARD_WORDS MAKERS)
         || _tps_phrase_states_graphics_memory (phrase) || _tps_listing_is_bare (phrase, sighting);
}

gboolean
_tps_card_is_a_computer (TpsCard *card)
{
  return tps_text_list_has ("unified;embedded", tps_card_get_spec (card)->segment);
}

static TpsListingKind
judge_feature (const TpsPhrase *phrase, const TpsSighting *sighting, int index)
{
  const char *before = tps_phrase_at (phrase, index - 1);

  /* "Triple Fan", "3 Jahre Garantie". */
  if (phrase->n_sizes > 0 || tps_word_is_in (before, " single dual twin triple blower "))
    if (tps_word_is_in (before, COUNT_WORDS)
        || (index > sighting->position
            && tps_word_is_in (tps_phrase_at (phrase, index + 2), " an ans anos jahre years "))
        || tps_word_is_in (before, " 1 2 3 "))
      return TPS_LISTING_CARD;
  if (index < sighting->position || phrase->n_sizes == 0)
    return TPS_LISTING_OTHER_PRODUCT;
  return _tps_phrase_states_graphics_memory (phrase) ? TPS_LISTING_CARD : TPS_LISTING_UNSURE;
}

static TpsListingKind
judge_market (const TpsPhrase *phrase, const TpsSighting *sighting, int index)
{
  if (tps_word_is_in (tps_phrase_at (phrase, index + 1), CARD_WORDS))
    return TPS_LISTING_CARD;
  if (index < sighting->position)
    return TPS_LISTING_OTHER_PRODUCT;
  if (g_strcmp0 (phrase->words[index].text, tps_card_get_spec (sighting->card)->segment) == 0
      && (phrase->n_sizes > 0 || tps_phrase_has (phrase, " blackwell ada ")))
    return TPS_LISTING_CARD;
  return _tps_phrase_states_graphics_memory (phrase) ? TPS_LISTING_CARD : TPS_LISTING_UNSURE;
}

static TpsListingKind
judge_word (const TpsPhrase *phrase, const TpsSighting *sighting, int index, gboolean is_included)
{
  const char *word = phrase->words[index].text;

  if (index < sighting->position && tps_word_is_in (word, FOR_WORDS COMPATIBLE_WORDS))
    return TPS_LISTING_OTHER_PRODUCT;
  if (tps_word_is_in (word, TPS_BROKEN_WORDS "gpuless "))
    return TPS_LISTING_OTHER_PRODUCT;
  if (tps_word_is_in (word, TPS_NOT_FOR_SALE_WORDS) && !is_included
      && !tps_word_is_in (tps_phrase_at (phrase, index - 1), " free kostenloser gratis "))
    return TPS_LISTING_OTHER_PRODUCT;
  if (tps_word_is_in (word, TPS_ACCESSORY_WORDS) && !is_included)
    return TPS_LISTING_OTHER_PRODUCT;
  if (tps_word_is_in (word, TPS_FEATURE_WORDS) && !is_included)
    return judge_feature (phrase, sighting, index);
  if (_tps_card_is_a_computer (sighting->card))
    return TPS_LISTING_CARD;
  /* Lenovo's parts bear the name of its servers. */
  if (g_str_equal (word, "thinksystem")
      && tps_word_is_in (tps_phrase_at (phrase, index + 1), " nvidia amd "))
    return TPS_LISTING_CARD;
  /* "PC graphics card", "2 pc". */
  if (g_str_equal (word, "pc")
      && (tps_word_is_in (tps_phrase_at (phrase, index + 1), TPS_CARD_NOUNS)
          || (index > sighting->position
              && tps_word_is_in (tps_phrase_at (phrase, index - 1), " 1 2 3 4 "))))
    return TPS_LISTING_CARD;
  if (tps_word_is_in (word, TPS_PORTABLE_WORDS TPS_COMPUTER_WORDS TPS_COMPUTER_PART_WORDS))
    return TPS_LISTING_OTHER_PRODUCT;
  return tps_word_is_in (word, TPS_MARKET_WORDS) ? judge_market (phrase, sighting, index)
                                                 : TPS_LISTING_CARD;
}

TpsListingKind
_tps_listing_judge_product (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  TpsListingKind kind =
      speaks_of_graphics (phrase, sighting) ? TPS_LISTING_CARD : TPS_LISTING_UNSURE;
  gboolean is_included = FALSE;

  /* A laptop's chip is not for sale; the laptop is. */
  if (g_strcmp0 (tps_card_get_spec (sighting->card)->segment, "laptop") == 0
      && !_tps_listing_is_bare (phrase, sighting))
    return TPS_LISTING_OTHER_PRODUCT;

  for (int i = 0; i < phrase->n_words; i++)
    {
      const char *word = phrase->words[i].text;
      TpsListingKind verdict;

      /* "L40S for ProLiant servers". */
      if (i > sighting->position && tps_word_is_in (word, FOR_WORDS))
        return tps_phrase_has (phrase, TPS_BROKEN_WORDS "rent hire lease repair ")
                   ? TPS_LISTING_OTHER_PRODUCT
                   : kind;
      /* "RTX 4090 with water block"; but the W of "450W" includes nothing. */
      is_included |=
          i > sighting->position && tps_word_is_in (word, TPS_WITH_WORDS)
          && !(g_str_equal (word, "w") && tps_word_is_number (tps_phrase_at (phrase, i - 1))
               && !_tps_sighting_names (sighting, i - 1));
      verdict = _tps_sighting_names (sighting, i) ? TPS_LISTING_CARD
                                                  : judge_word (phrase, sighting, i, is_included);
      kind = MIN (kind, verdict);
    }
  return kind;
}

gboolean
tps_listing_names_maker (const char *name)
{
  TpsPhrase phrase;

  tps_phrase_read (&phrase, name);
  return tps_word_is_in (tps_phrase_at (&phrase, 0), MAKERS
                         "nvidia amd intel apple asustek dell hp hpe lenovo supermicro corsair ");
}
