/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-listing-private.h"

#include <math.h>

#define MEMORY_TOLERANCE 0.04
#define BANDWIDTH_TOLERANCE 0.005

/* If one card's name accounts for such a word, the line is about no card whose name does not. */
#define DECISIVE_WORDS                                                                             \
  " ti super xt xtx gre pro max ultra maxq mobile embedded server sff ada blackwell sxm nvl *core "
#define GENERATIONS " blackwell ada ampere hopper turing volta pascal "

/* The cards still in question, and the phrase that they were sighted in. */
typedef struct
{
  const TpsPhrase *phrase;
  GArray *sightings;
  gboolean is_one_card;
} Field;

typedef gboolean (*Test) (const Field *field, const TpsSighting *sighting);

static const TpsSighting *
sighting_at (const Field *field, guint index)
{
  return &g_array_index (field->sightings, TpsSighting, index);
}

/* Keeps those that pass. If none does, it keeps them all and returns FALSE. */
static gboolean
narrow (Field *field, Test test)
{
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (TpsSighting));

  for (guint i = 0; i < field->sightings->len; i++)
    if (test (field, sighting_at (field, i)))
      g_array_append_vals (kept, sighting_at (field, i), 1);
  if (kept->len == 0)
    return FALSE;
  g_array_append_vals (g_array_set_size (field->sightings, 0), kept->data, kept->len);
  return TRUE;
}

static gboolean
has_the_vendor (const Field *field, const TpsSighting *sighting)
{
  static const char *const brands[] = {
    [TPS_VENDOR_OTHER] = " qualcomm snapdragon ",
    [TPS_VENDOR_NVIDIA] = " nvidia geforce rtx gtx quadro tesla ",
    [TPS_VENDOR_AMD] = " amd radeon rx instinct ryzen ",
    [TPS_VENDOR_INTEL] = " intel arc ",
    [TPS_VENDOR_APPLE] = " apple mac macbook imac ",
  };
  TpsVendor vendor = tps_card_get_spec (sighting->card)->vendor;
  gboolean names_any = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (brands); i++)
    names_any |= tps_phrase_has (field->phrase, brands[i]);
  return !names_any || tps_phrase_has (field->phrase, brands[vendor]);
}

static gboolean
is_this_variant (const Field *field, const TpsSighting *sighting)
{
  return !sighting->is_other_variant;
}

static gboolean
has_the_decisive_words (const Field *field, const TpsSighting *sighting)
{
  TpsWordSet unexplained = 0;

  for (guint i = 0; i < field->sightings->len; i++)
    if (sighting_at (field, i)->position == sighting->position)
      unexplained |= sighting_at (field, i)->words & ~sighting->words;
  for (int i = 0; i < field->phrase->n_words; i++)
    if ((unexplained & TPS_WORD_BIT (i))
        && tps_word_is_in (field->phrase->words[i].text, DECISIVE_WORDS))
      return FALSE;
  return TRUE;
}

static gboolean
is_module (const TpsSighting *sighting)
{
  return strstr (tps_card_get_name (sighting->card), "SXM") != NULL;
}

static gboolean
has_the_generation_and_form (const Field *field, const TpsSighting *sighting)
{
  const char *stated = tps_phrase_at (field->phrase, tps_phrase_find (field->phrase, GENERATIONS));
  const char *generation = tps_card_get_spec (sighting->card)->generation;

  if (is_module (sighting) && tps_phrase_has (field->phrase, " pcie ")
      && !tps_phrase_has (field->phrase, " sxm "))
    return FALSE;
  return generation == NULL || strcasestr (generation, stated) != NULL;
}

static gboolean
is_near (double a, double b, double tolerance)
{
  return !(fabs (a - b) > tolerance * fmax (a, b));
}

static gboolean
has_the_size (const Field *field, const TpsSighting *sighting)
{
  for (int i = 0; i < field->phrase->n_sizes; i++)
    if (is_near (field->phrase->sizes_gib[i], tps_card_get_spec (sighting->card)->memory_gib,
                 MEMORY_TOLERANCE))
      return TRUE;
  return field->phrase->n_sizes == 0;
}

static gboolean
accounts_for_most (const Field *field, const TpsSighting *sighting)
{
  for (guint i = 0; i < field->sightings->len; i++)
    {
      TpsWordSet other = sighting_at (field, i)->words;

      if (other != sighting->words && (other & sighting->words) == sighting->words)
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_whole (const Field *field, const TpsSighting *sighting)
{
  return sighting->is_whole;
}

static gboolean
is_listed (const Field *field, const TpsSighting *sighting)
{
  return tps_card_get_standing (sighting->card) != TPS_STANDING_HIDDEN;
}

static gboolean
has_the_memory_type (const Field *field, const TpsSighting *sighting)
{
  const char *type = tps_card_get_spec (sighting->card)->memory_type;

  for (int i = 0; type != NULL && i < field->phrase->n_words; i++)
    if (g_ascii_strcasecmp (type, field->phrase->words[i].text) == 0)
      return TRUE;
  return FALSE;
}

/* "GeForce RTX 3080" is one card's very name, though a partner's "RTX 3080 Gaming" may be two. */
static gboolean
is_exactly_named (const Field *field, const TpsSighting *sighting)
{
  return sighting->is_whole && sighting->is_sizeless
         && _tps_listing_is_bare (field->phrase, sighting);
}

static gboolean
are_alike (const Field *field)
{
  const TpsCardSpec *first = tps_card_get_spec (sighting_at (field, 0)->card);

  for (guint i = 1; i < field->sightings->len; i++)
    {
      const TpsCardSpec *other = tps_card_get_spec (sighting_at (field, i)->card);

      if (sighting_at (field, i)->words != sighting_at (field, 0)->words
          || is_module (sighting_at (field, i)) != is_module (sighting_at (field, 0))
          || first->vendor != other->vendor || first->memory_gib != other->memory_gib
          || !is_near (first->bandwidth_gbs, other->bandwidth_gbs, BANDWIDTH_TOLERANCE))
        return FALSE;
    }
  return TRUE;
}

/* A computer's line also names its processor's graphics, and the card is what to judge it by. */
static TpsListingKind
judge_field (const Field *field)
{
  TpsListingKind kind = TPS_LISTING_CARD;

  for (guint i = 0; i < field->sightings->len; i++)
    if (sighting_at (field, i)->is_whole && accounts_for_most (field, sighting_at (field, i)))
      {
        TpsListingKind verdict = _tps_listing_judge_product (field->phrase, sighting_at (field, i));

        kind = MIN (kind, verdict);
      }
  return kind;
}

static int
compare_plainness (gconstpointer a, gconstpointer b)
{
  return (int) strlen (tps_card_get_name (((const TpsSighting *) a)->card))
         - (int) strlen (tps_card_get_name (((const TpsSighting *) b)->card));
}

static TpsListingKind
choose (Field *field)
{
  static const Test requirements[] = { is_this_variant, has_the_decisive_words,
                                       has_the_generation_and_form };
  static const Test preferences[] = { accounts_for_most, is_whole, is_listed, has_the_memory_type,
                                      is_exactly_named };
  gboolean is_sure = TRUE;
  TpsListingKind kind;

  if (!narrow (field, has_the_vendor))
    return TPS_LISTING_NO_CARD;
  for (guint i = 0; i < G_N_ELEMENTS (requirements); i++)
    is_sure &= narrow (field, requirements[i]);
  g_array_sort (field->sightings, compare_plainness);
  kind = is_sure ? judge_field (field) : TPS_LISTING_UNSURE;
  is_sure = is_sure && narrow (field, has_the_size);
  for (guint i = 0; is_sure && i < G_N_ELEMENTS (preferences); i++)
    narrow (field, preferences[i]);
  if (!is_sure)
    narrow (field, is_listed);

  field->is_one_card = is_sure && are_alike (field);
  if (kind == TPS_LISTING_OTHER_PRODUCT)
    return kind;
  kind = _tps_listing_judge_product (field->phrase, sighting_at (field, 0));
  return field->is_one_card ? kind : MIN (kind, TPS_LISTING_UNSURE);
}

/* The 3 of "3 year warranty" is in some card's name too. */
static gboolean
is_just_a_number (const Field *field)
{
  const TpsSighting *sighting = sighting_at (field, 0);
  const char *word = tps_phrase_at (field->phrase, sighting->position);

  return __builtin_popcountll (sighting->words) == 1 && tps_word_is_number (word)
         && (strlen (word) <= 2
             || (!field->is_one_card && !_tps_listing_is_bare (field->phrase, sighting)
                 && !tps_phrase_has (field->phrase, TPS_FILLER_WORDS TPS_SERIES_WORDS TPS_CARD_NOUNS
                                                        TPS_CARD_MAKERS TPS_COMPUTER_MAKERS)));
}

TpsListing
tps_listing_read (const TpsListingIndex *index, const char *text)
{
  TpsCard *by_id = _tps_listing_index_find_id (index, text);
  g_autoptr (GArray) sightings = NULL;
  TpsListing listing = { .pack_size = 1 };
  TpsPhrase phrase;
  Field field;

  if (by_id != NULL)
    return (TpsListing){ TPS_LISTING_CARD, { by_id }, 1, .pack_size = 1, .is_one_card = TRUE };

  tps_phrase_read (&phrase, text);
  sightings = _tps_listing_index_search (index, &phrase);
  field = (Field){ &phrase, sightings };
  listing.kind = choose (&field);
  if (listing.kind != TPS_LISTING_NO_CARD && listing.kind != TPS_LISTING_CARD
      && is_just_a_number (&field))
    listing.kind = TPS_LISTING_NO_CARD;
  listing.used = tps_phrase_has (&phrase, TPS_USED_WORDS);
  if (listing.kind != TPS_LISTING_NO_CARD)
    {
      listing.is_one_card = field.is_one_card;
      listing.stated_count = _tps_listing_count_before (&phrase, sighting_at (&field, 0));
      listing.pack_size = _tps_listing_count (&phrase, sighting_at (&field, 0));
      listing.is_evident = _tps_listing_is_evident (&phrase);
    }
  if (listing.kind == TPS_LISTING_CARD)
    listing.doubt = _tps_listing_weigh (&phrase, sighting_at (&field, 0));
  else if (listing.kind == TPS_LISTING_UNSURE && listing.is_one_card)
    listing.doubt = TPS_LISTING_DOUBT_WORDS;
  if (listing.doubt != TPS_LISTING_DOUBT_NONE)
    listing.kind = TPS_LISTING_UNSURE;
  for (guint i = 0;
       listing.kind != TPS_LISTING_NO_CARD && i < MIN (sightings->len, TPS_LISTING_MAX_CANDIDATES);
       i++)
    listing.candidates[listing.n_candidates++] = sighting_at (&field, i)->card;
  return listing;
}
