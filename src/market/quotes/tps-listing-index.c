/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-listing-private.h"

#define MAX_NAME_WORDS 12

#define SERIES_WORDS " rtx gtx gts gt rx hd mx "
#define OTHER_SERIES_WORDS " ddr3 ddr4 ddr5 xeon epyc "
/* After a card's number, each makes it another product, wherever it stands. */
#define LOOSE_VARIANTS " ti super xt xtx gre "
/* These do only right after the number: a MacBook Pro with an M4 has no M4 Pro. */
#define CLOSE_VARIANTS " pro max ultra d s m x g a "
/* After the number, and yet suppliers leave them out. */
#define OMISSIBLE_WORDS " blackwell ada pcie sxm nvl dgxs active *core "
#define UNIT_WORDS " w watt watts mhz ghz hz mm cm bit tb rpm cuda mt va pcs "

typedef enum
{
  NEED_OPTIONAL,
  NEED_ANYWHERE,
  NEED_IN_PLACE,
} Need;

/* One way of writing a card's name. Its core is its first number, with the letters glued to it. */
typedef struct
{
  TpsCard *card;
  const char *words[MAX_NAME_WORDS]; /* interned */
  Need needs[MAX_NAME_WORDS];
  int n_words;
  int key;             /* the word that it is filed under: its number, or else its first */
  gboolean has_prefix; /* letters before the number, as in A100 */
  gboolean is_sizeless;
} Name;

struct _TpsListingIndex
{
  GHashTable *names; /* arrays of Name, by key word */
  GHashTable *cards; /* by id */
};

static Need
need_after_number (const Name *name, const TpsWord *word)
{
  gboolean follows_core = name->needs[name->n_words - 1] == NEED_IN_PLACE;

  if (word->in_brackets || tps_word_is_in (word->text, OMISSIBLE_WORDS))
    return NEED_OPTIONAL;
  if (follows_core && !tps_word_is_in (word->text, LOOSE_VARIANTS)
      && (word->is_glued || tps_word_is_in (word->text, CLOSE_VARIANTS)))
    return NEED_IN_PLACE;
  return NEED_ANYWHERE;
}

static Name
read_name (TpsCard *card, const char *text)
{
  Name name = { .card = card, .key = -1 };
  TpsPhrase phrase;

  tps_phrase_read (&phrase, text);
  name.is_sizeless = phrase.n_sizes == 0;
  for (int i = 0; i < phrase.n_words && name.n_words < MAX_NAME_WORDS; i++)
    {
      const TpsWord *word = &phrase.words[i];

      if (tps_word_is_in (word->text, TPS_FILLER_WORDS) || g_str_has_prefix (word->text, "hbm"))
        continue;
      if (name.key >= 0)
        name.needs[name.n_words] = need_after_number (&name, word);
      else if (tps_word_is_number (word->text) && !word->in_brackets)
        {
          name.key = name.n_words;
          name.needs[name.key] = NEED_IN_PLACE;
          name.has_prefix = word->is_glued && name.key > 0
                            && !tps_word_is_in (name.words[name.key - 1], SERIES_WORDS);
          if (name.has_prefix)
            name.needs[name.key - 1] = NEED_IN_PLACE;
        }
      else if (word->in_brackets)
        continue;
      name.words[name.n_words++] = g_intern_string (word->text);
    }
  /* "Titan RTX" and "Strix Halo" have no number to go by, so every word counts. */
  for (int i = 0; name.key < 0 && i < name.n_words; i++)
    name.needs[i] = NEED_ANYWHERE;
  name.key = MAX (name.key, 0);
  return name;
}

static gboolean
name_has (const Name *name, const char *word)
{
  for (int i = 0; i < name->n_words; i++)
    if (g_str_equal (name->words[i], word))
      return TRUE;
  return FALSE;
}

/* "H100" for the H100 SXM5 is a convenience on a command line, and a guess in a quote. */
static gboolean
only_shortens (const Name *alias, const Name *name)
{
  for (int i = 0; i < alias->n_words; i++)
    if (!name_has (name, alias->words[i]))
      return FALSE;
  return alias->n_words == 0 || alias->words[alias->key] == name->words[name->key];
}

static void
add_name (TpsListingIndex *index, const Name *name)
{
  GArray *names;

  if (name->n_words == 0)
    return;
  names = g_hash_table_lookup (index->names, name->words[name->key]);
  if (names == NULL)
    {
      names = g_array_new (FALSE, FALSE, sizeof (Name));
      g_hash_table_insert (index->names, (gpointer) name->words[name->key], names);
    }
  g_array_append_vals (names, name, 1);
}

TpsListingIndex *
tps_listing_index_new (GPtrArray *cards)
{
  TpsListingIndex *index = g_new0 (TpsListingIndex, 1);

  index->names =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);
  index->cards = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < cards->len; i++)
    {
      TpsCard *card = cards->pdata[i];
      const char *alias_list = tps_card_get_record (card)->aliases;
      g_auto (GStrv) aliases = g_strsplit (alias_list != NULL ? alias_list : "", ";", -1);
      Name name = read_name (card, tps_card_get_name (card));

      g_hash_table_insert (index->cards, (gpointer) tps_card_get_id (card), card);
      add_name (index, &name);
      for (char **text = aliases; *text != NULL; text++)
        {
          Name alias = read_name (card, *text);

          alias.is_sizeless = name.is_sizeless;
          /* "MI250X / MI250" is how a source heads a page on both. */
          if (!only_shortens (&alias, &name) && strstr (*text, " / ") == NULL)
            add_name (index, &alias);
        }
    }
  return index;
}

void
tps_listing_index_free (TpsListingIndex *index)
{
  g_hash_table_unref (index->names);
  g_hash_table_unref (index->cards);
  g_free (index);
}

TpsCard *
_tps_listing_index_find_id (const TpsListingIndex *index, const char *text)
{
  g_autofree char *id = g_ascii_strdown (text, -1);

  return g_hash_table_lookup (index->cards, id);
}

/* Whether the number at `position` can be this name's: not a wattage, nor another series'. */
static gboolean
has_the_core (const TpsPhrase *phrase, int position, const Name *name)
{
  const char *before = tps_phrase_at (phrase, position - 1);
  gboolean is_glued = phrase->words[position].is_glued;

  if (!tps_word_is_number (name->words[name->key]))
    return TRUE;
  if (name->has_prefix)
    return g_str_equal (before, name->words[name->key - 1])
           && (is_glued || strlen (before) > 1
               || tps_word_is_in (tps_phrase_at (phrase, position - 2), " rtx nvidia tesla "));
  if (tps_word_is_in (before, OTHER_SERIES_WORDS))
    return FALSE;
  if (tps_word_is_in (before, SERIES_WORDS))
    return name_has (name, before);
  if (is_glued || strlen (before) == 1)
    return name_has (name, before) || (!is_glued && tps_word_is_in (before, " x "));
  return !tps_word_is_in (tps_phrase_at (phrase, position + 1), UNIT_WORDS);
}

static TpsWordSet
find_word (const TpsPhrase *phrase, const char *word)
{
  TpsWordSet places = 0;

  for (int i = 0; i < phrase->n_words; i++)
    if (g_str_equal (phrase->words[i].text, word))
      places |= TPS_WORD_BIT (i);
  return places;
}

/* "RTX 5080 Super" and "H100i" are not the RTX 5080 and the H100, whatever else they may be. */
static gboolean
goes_on_otherwise (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  int next = sighting->position + 1;

  while (next < phrase->n_words && (sighting->words & TPS_WORD_BIT (next)))
    next++;
  if (next == phrase->n_words)
    return FALSE;
  return tps_word_is_in (phrase->words[next].text, LOOSE_VARIANTS "d s m ")
         || (phrase->words[next].is_glued && strlen (phrase->words[next].text) == 1);
}

static gboolean
sight (const TpsPhrase *phrase, int position, const Name *name, TpsSighting *sighting)
{
  *sighting = (TpsSighting){ name->card, 0, position, TRUE, name->is_sizeless };
  for (int i = 0; i < name->n_words; i++)
    {
      TpsWordSet places = find_word (phrase, name->words[i]);

      if (name->needs[i] == NEED_IN_PLACE
          && !g_str_equal (tps_phrase_at (phrase, position + i - name->key), name->words[i]))
        places = 0;
      sighting->words |= places;
      sighting->is_whole &= places != 0;
      sighting->is_other_variant |= places == 0 && name->needs[i] != NEED_OPTIONAL;
    }
  if (!tps_word_is_number (name->words[name->key]) && !sighting->is_whole)
    return FALSE;
  sighting->is_other_variant |= goes_on_otherwise (phrase, sighting);
  return TRUE;
}

static void
merge (GArray *sightings, const TpsSighting *sighting)
{
  for (guint i = 0; i < sightings->len; i++)
    {
      TpsSighting *known = &g_array_index (sightings, TpsSighting, i);

      if (known->card != sighting->card)
        continue;
      if (known->is_other_variant && !sighting->is_other_variant)
        *known = *sighting;
      else if (!sighting->is_other_variant)
        {
          known->words |= sighting->words;
          known->is_whole |= sighting->is_whole;
        }
      return;
    }
  g_array_append_vals (sightings, sighting, 1);
}

GArray *
_tps_listing_index_search (const TpsListingIndex *index, const TpsPhrase *phrase)
{
  GArray *sightings = g_array_new (FALSE, FALSE, sizeof (TpsSighting));

  for (int position = 0; position < phrase->n_words; position++)
    {
      GArray *names = g_hash_table_lookup (index->names, phrase->words[position].text);

      for (guint i = 0; names != NULL && i < names->len; i++)
        {
          const Name *name = &g_array_index (names, Name, i);
          TpsSighting sighting;

          if (has_the_core (phrase, position, name) && sight (phrase, position, name, &sighting))
            merge (sightings, &sighting);
        }
    }
  return sightings;
}
