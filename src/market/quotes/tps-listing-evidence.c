/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-listing-private.h"

#include <math.h>

/* No list of accessories and computers is ever complete. So a line is a card's only if its other
 * words are accounted for, or if it states so much of a card that they do not matter. */

#define MAX_COUNT 64
#define SIZE_TOLERANCE 0.05
#define MIN_SUPPLY_W 500
#define SUPPLY_OVER_CARD 1.45

#define KNOWN_WORDS                                                                                \
  TPS_FILLER_WORDS TPS_CARD_NOUNS TPS_SERIES_WORDS TPS_CARD_MAKERS TPS_COMPUTER_MAKERS             \
      TPS_CARD_LINES TPS_OTHER_LINES TPS_USED_WORDS TPS_NEW_WORDS TPS_SPECIFICATION_WORDS          \
          TPS_SMALL_WORDS TPS_MARKET_WORDS TPS_FEATURE_WORDS TPS_WITH_WORDS
#define PIECE_WORDS                                                                                \
  " pcs pc piece pieces units unit cards gpus stk stuck stueck unidades uds pezzi stuks szt "
#define COUNTED_PARTS                                                                              \
  " dp displayport hdmi dvi mdp mini usb pin pcie pci fan fans *lufter slot dualfan 6 8 12 16 "
#define SPAN_WORDS " days month months monate year years yr jahr jahre ans anos meses "
#define DENIALS " no not non doesn kein keine nicht ohne without sans pas sin "
#define NUMBERED_LINES                                                                             \
  " ventus shadow inspire windforce ichill twin ftw xc merc swft qick inno kfa xlr infinity dlss"  \
  " rdna cdna gen pcie v rev "

static gboolean
is_at (const TpsPhrase *phrase, int index, const char *vocabulary)
{
  return tps_word_is_in (tps_phrase_at (phrase, index), vocabulary);
}

static guint
read_count (const TpsPhrase *phrase, const TpsSighting *sighting, int index)
{
  guint64 count = 0;

  if (index < sighting->position || !_tps_sighting_names (sighting, index))
    g_ascii_string_to_unsigned (tps_phrase_at (phrase, index), 10, 2, MAX_COUNT, &count, NULL);
  return (guint) count;
}

/* "2x" and "x2", unless they count fans, ports or lanes. */
static guint
read_times (const TpsPhrase *phrase, const TpsSighting *sighting, int x)
{
  gboolean has_maker = tps_phrase_has (phrase, TPS_CARD_MAKERS TPS_COMPUTER_MAKERS TPS_CARD_LINES);
  guint before = read_count (phrase, sighting, x - 1), after = read_count (phrase, sighting, x + 1);
  /* "MECH 2X 8G", "Ventus 3X OC". */
  gboolean is_within_name = x > sighting->position && phrase->words[x].is_glued
                            && phrase->words[x].clause == phrase->words[sighting->position].clause
                            && (phrase->size_position > x || is_at (phrase, x + 1, " oc "));

  if (phrase->words[x].in_code && x > 1)
    return 0;
  if (before > 0 && !is_at (phrase, x - 2, NUMBERED_LINES) && !is_at (phrase, x + 1, COUNTED_PARTS)
      && !(has_maker && is_within_name))
    return before;
  if (after == 0 || before > 0
      || is_at (phrase, x - 1, NUMBERED_LINES "dp displayport hdmi dvi mdp ")
      || is_at (phrase, x + 2, COUNTED_PARTS "d bit "))
    return 0;
  /* "PCIe 5.0 x16 (x8)", "HDMI 2.1b x1", "INNO3D … X3". */
  for (int i = x - 1; i >= MAX (x - 4, 0); i--)
    if (is_at (phrase, i, " dp displayport hdmi ") || (after >= 8 && is_at (phrase, i, " pcie ")))
      return 0;
  if (after <= 3 && tps_phrase_has (phrase, " inno ") && phrase->words[x + 1].is_glued)
    return 0;
  return after == 16 ? 0 : after;
}

static gboolean
starts_with_two (const TpsPhrase *phrase)
{
  /* ASUS has a line named Dual. */
  return is_at (phrase, 0, " pair two zwei deux dos ")
         || (is_at (phrase, 0, " dual ") && !phrase->words[0].in_code
             && !is_at (phrase, 1, " geforce radeon ")
             && !tps_phrase_has (phrase, " asus oc evo "));
}

guint
_tps_listing_count (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  gboolean is_computer = _tps_card_is_a_computer (sighting->card);

  for (int i = 0; i < phrase->n_words; i++)
    {
      guint count = 0;

      if (is_at (phrase, i, " x ") && (!is_computer || i == 1))
        count = read_times (phrase, sighting, i);
      else if (is_at (phrase, i, PIECE_WORDS "pack er gpu cartes karten ")
               && !(is_computer && is_at (phrase, i, " pc gpu ")))
        count =
            is_at (phrase, i - 2, NUMBERED_LINES "x ") ? 0 : read_count (phrase, sighting, i - 1);
      else if (is_at (phrase, i - 1, " qty quantity menge of "))
        count = read_count (phrase, sighting, i);
      else if (i == 0 && starts_with_two (phrase))
        count = 2;
      if (count > 0)
        return count;
    }
  return 1;
}

guint
_tps_listing_count_before (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  int i = sighting->position - 1;

  while (
      _tps_sighting_names (sighting, i)
      || is_at (phrase, i, TPS_FILLER_WORDS TPS_SERIES_WORDS TPS_CARD_MAKERS TPS_COMPUTER_MAKERS))
    i--;
  if (!is_at (phrase, i, " x "))
    return 0;
  return is_at (phrase, i - 1, " 1 ") ? 1 : read_count (phrase, sighting, i - 1);
}

typedef struct
{
  guint n_before; /* unexplained words before the name, but for part numbers */
  guint n_after;
  gboolean has_code;  /* before the name */
  gboolean has_model; /* "Blade 16", "A15", "Z8" */
  guint n_remarked;   /* of those, how many are set apart, as in "…24GB, water damage" */
  gboolean has_denial;
  int first; /* the first unexplained word; -1 if none is */
} Strangers;

static gboolean
is_known (const TpsPhrase *phrase, const TpsSighting *sighting, int index)
{
  const char *word = phrase->words[index].text;

  if (_tps_sighting_names (sighting, index) || g_str_has_prefix (word, "gddr")
      || g_str_has_prefix (word, "hbm"))
    return TRUE;
  if (!g_ascii_isdigit (word[0]))
    return tps_word_is_in (word, KNOWN_WORDS)
           || (index > sighting->position
               && tps_word_is_in (word, TPS_ACCESSORY_WORDS PIECE_WORDS SPAN_WORDS "for power v "));
  return is_at (phrase, index - 1, NUMBERED_LINES "x hdmi dp displayport ")
         || is_at (phrase, index + 1, " x bit w mhz ghz gbps slot mm cm " PIECE_WORDS SPAN_WORDS);
}

/* A screen's inches, as in "Katana 15" and "A16". */
static gboolean
is_screen (const TpsPhrase *phrase, int index)
{
  double inches = g_ascii_strtod (phrase->words[index].text, NULL);

  return inches >= 13 && inches <= 18 && !phrase->words[index].in_code
         && !is_at (phrase, index + 1, " pin cm mm gbit gt phase ");
}

static Strangers
find_strangers (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  Strangers strangers = { .first = -1 };
  int name_clause = phrase->words[sighting->position].clause;

  for (int i = 0; i < phrase->n_words; i++)
    {
      gboolean is_number = g_ascii_isdigit (phrase->words[i].text[0]);

      if (is_known (phrase, sighting, i))
        {
          if (is_at (phrase, i, TPS_CARD_LINES TPS_OTHER_LINES "oc "))
            strangers.n_remarked = 0;
          continue;
        }
      if (strangers.first < 0)
        strangers.first = i;
      if (i > sighting->position)
        {
          strangers.n_after += !phrase->words[i].in_code;
          strangers.n_remarked +=
              !phrase->words[i].in_code
              && (phrase->words[i].clause > name_clause
                  || (phrase->size_position > sighting->position && i >= phrase->size_position));
          strangers.has_denial |= is_at (phrase, i - 1, DENIALS) && !is_at (phrase, i, " cec ");
          strangers.has_model |=
              is_number && is_screen (phrase, i) && !is_known (phrase, sighting, i - 1);
        }
      else if (phrase->words[i].in_code)
        strangers.has_code = TRUE;
      else
        {
          strangers.n_before++;
          strangers.has_model |= is_number;
        }
    }
  return strangers;
}

static gboolean
outweighs (const TpsPhrase *phrase, const TpsSighting *sighting, const Strangers *strangers)
{
  gboolean has_size = phrase->n_sizes > 0, has_noun = tps_phrase_has (phrase, TPS_CARD_NOUNS);
  gboolean has_type =
      _tps_phrase_states_graphics_memory (phrase) || tps_phrase_has (phrase, " mhz pcie ");
  gboolean has_card_maker = tps_phrase_has (phrase, TPS_CARD_MAKERS);
  gboolean has_maker = has_card_maker || tps_phrase_has (phrase, TPS_COMPUTER_MAKERS);
  gboolean has_line = tps_phrase_has (phrase, TPS_CARD_LINES "oc ");
  /* A water block names the maker of the card that it fits, but not first. */
  gboolean is_led = has_maker
                    && (is_at (phrase, 0, TPS_CARD_MAKERS TPS_CARD_NOUNS)
                        || (is_at (phrase, 0, TPS_COMPUTER_MAKERS) && has_line));
  gboolean is_stated = has_size && (has_noun || (has_maker && has_line));

  if ((strangers->has_model && !(has_size && has_noun && tps_phrase_has (phrase, " pcie ")))
      || strangers->has_denial
      || (strangers->n_remarked > (has_maker ? 1u : 0u) && !has_type
          && !(has_noun && !tps_phrase_has (phrase, " cards gpus "))))
    return FALSE;
  if (strangers->n_before > 0 && !is_led && !is_stated
      && !(has_size && strangers->n_before == 1 && strangers->first == 0
           && (has_type || tps_phrase_has (phrase, TPS_FILLER_WORDS))))
    return FALSE;
  if (strangers->has_code && !has_size && !has_noun && !is_led && !(has_maker && has_line))
    return FALSE;
  return strangers->n_after == 0 || has_card_maker
         || (has_maker && (has_line || has_size || has_noun))
         || (has_size && (has_type || has_noun || strangers->n_after == 1));
}

/* "+ 750W Gold", "with monitor", and a second size, which is a computer's memory. */
static gboolean
comes_with_more (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  const TpsCardRecord *card = tps_card_get_record (sighting->card);

  for (int i = 0; i < phrase->n_sizes; i++)
    if (fabs (phrase->sizes_gib[i] - card->spec.memory_gib) > SIZE_TOLERANCE * card->spec.memory_gib
        && (phrase->sizes_in_codes & 1u << i) == 0)
      return TRUE;
  for (int i = sighting->position + 1; i < phrase->n_words; i++)
    {
      double watts =
          is_at (phrase, i + 1, " w watt ") ? g_ascii_strtod (phrase->words[i].text, NULL) : 0;

      if (is_at (phrase, i, " psu *netzteil monitor case *gehause tb ")
          && !is_at (phrase, i + 1, " s "))
        return TRUE;
      if (watts >= MIN_SUPPLY_W && watts > SUPPLY_OVER_CARD * card->tdp_w
          && !_tps_sighting_names (sighting, i))
        return TRUE;
      if (phrase->words[i].is_sign && !phrase->words[i].is_glued && i + 1 < phrase->n_words
          && !is_known (phrase, sighting, i + 1))
        return TRUE;
    }
  return FALSE;
}

TpsListingDoubt
_tps_listing_weigh (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  Strangers strangers;

  if (tps_phrase_has (phrase, TPS_PACK_WORDS))
    return TPS_LISTING_DOUBT_BUNDLE;
  /* The name of a computer that is in the catalogue is its maker's to choose. */
  if (_tps_card_is_a_computer (sighting->card))
    return TPS_LISTING_DOUBT_NONE;
  if (comes_with_more (phrase, sighting))
    return TPS_LISTING_DOUBT_BUNDLE;
  strangers = find_strangers (phrase, sighting);
  return outweighs (phrase, sighting, &strangers) ? TPS_LISTING_DOUBT_NONE
                                                  : TPS_LISTING_DOUBT_WORDS;
}

gboolean
_tps_listing_is_evident (const TpsPhrase *phrase)
{
  return tps_phrase_has (phrase, TPS_CARD_MAKERS TPS_CARD_LINES)
         || (phrase->n_sizes > 0
             && tps_phrase_has (phrase,
                                TPS_COMPUTER_MAKERS TPS_CARD_NOUNS "nvidia amd intel pcie sxm "));
}

TpsHeading
tps_listing_read_heading (const char *text)
{
  TpsHeading heading = { .is_understood = TRUE };
  TpsPhrase phrase;

  tps_phrase_read (&phrase, text);
  heading.used = tps_phrase_has (&phrase, TPS_USED_WORDS);
  heading.names_cards = tps_phrase_has (&phrase, TPS_CARD_NOUNS "geforce radeon rtx arc ");
  heading.is_not_for_sale = tps_phrase_has (&phrase, TPS_BROKEN_WORDS TPS_RENTAL_WORDS);
  for (int i = 0; i < phrase.n_words; i++)
    {
      const char *word = phrase.words[i].text;

      if (tps_word_is_in (word,
                          TPS_ACCESSORY_WORDS TPS_BROKEN_WORDS TPS_RENTAL_WORDS TPS_PORTABLE_WORDS
                          "bundle bundles coolers fans kuhler warranties upgrade upgrades "))
        heading.is_other = TRUE;
      /* "Workstation GPUs" are cards, and "GPU servers" are not. */
      else if (tps_word_is_in (word, TPS_COMPUTER_WORDS
                               "pcs servers server serveurs servidores workstations desktops "))
        heading.is_other |= !is_at (&phrase, i + 1, TPS_CARD_NOUNS "components parts komponenten ");
      else if (
          !tps_word_is_number (word)
          && !tps_word_is_in (
              word, KNOWN_WORDS
              "consumer serie serien arrivals deals offers angebote price prices list components parts komponenten "))
        heading.is_understood = FALSE;
    }
  return heading;
}
