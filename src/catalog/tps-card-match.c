/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-match-private.h"
#include "tps-search.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define FILLER_WORDS                                                                               \
  " nvidia geforce amd ati radeon intel apple qualcomm corporation tm graphics gpu card edition with design series generation"
/* Words that drivers and shops add, dropped only when the name with them finds nothing. */
#define SPARE_WORDS                                                                                \
  " tesla quadro instinct mac macbook mini studio air founders fe lhr oc desktop vf"
/* Each makes a different product, so a name without it never means a card with it. */
static const char *const variant_words[] = { " mobile", " max", " ti",  " super", " xt",
                                             " xtx",    " gre", " pro", " ultra", " embedded",
                                             " d",      " m",   " s" };

#define MAX_BARE_GIB 512
#define MEMORY_TOLERANCE 0.04
#define BANDWIDTH_TOLERANCE 0.005
#define DISTANCE_IF_HIDDEN 0.25
#define DISTANCE_PER_YEAR_OLDER 0.002

/* One way of writing a card's name. */
typedef struct
{
  char *words; /* without filler or memory size */
  char *key;
  double memory_gib; /* 0 if not stated */
} Spelling;

typedef struct
{
  Spelling spelling;
  TpsVendor vendor; /* TPS_VENDOR_OTHER if not stated */
} Query;

typedef gboolean (*Test) (const Query *query, TpsCard *card, const Spelling *spelling);

static void
spelling_clear (Spelling *spelling)
{
  g_free (spelling->words);
  g_free (spelling->key);
}

static gboolean
is_memory_unit (const char *word)
{
  return g_strv_contains ((const char *const[]){ "gb", "gib", "g", "go", NULL },
                          word != NULL ? word : "");
}

static Spelling
spell (const char *all_words, const char *dropped_words)
{
  g_autofree char *kept = _tps_words_without (all_words, dropped_words);
  g_auto (GStrv) list = g_strsplit (kept[0] != '\0' ? kept + 1 : kept, " ", -1);
  GString *words = g_string_new (NULL);
  Spelling spelling = { 0 };

  for (guint i = 0; list[i] != NULL; i++)
    {
      /* A size needs a name before it that has a number of its own: the A10G is no 10 GB card. */
      gboolean may_be_size =
          is_memory_unit (list[i + 1])
          && (strlen (list[i + 1]) > 1 || strpbrk (words->str, "0123456789") != NULL);

      if (may_be_size && tps_text_to_number (list[i], &spelling.memory_gib))
        i++;
      else if (g_str_equal (list[i], "laptop") || g_str_equal (list[i], "notebook"))
        g_string_append (words, " mobile");
      else
        g_string_append_printf (words, " %s", list[i]);
    }
  spelling.words = g_string_free (words, FALSE);
  spelling.key = _tps_match_key (spelling.words);
  return spelling;
}

/* The card's name, then its aliases; kept with the card. */
static GArray *
get_spellings (TpsCard *card)
{
  static GQuark quark;
  GArray *spellings;

  if (quark == 0)
    quark = g_quark_from_static_string ("tps-card-spellings");
  spellings = g_object_get_qdata (G_OBJECT (card), quark);
  if (spellings == NULL)
    {
      const char *aliases = tps_card_get_record (card)->aliases;
      g_auto (GStrv) names = g_strsplit (aliases != NULL ? aliases : "", ";", -1);
      guint n_aliases = g_strv_length (names);

      spellings = g_array_sized_new (FALSE, FALSE, sizeof (Spelling), n_aliases + 1);
      g_array_set_clear_func (spellings, (GDestroyNotify) spelling_clear);
      for (guint i = 0; i <= n_aliases; i++)
        {
          g_autofree char *words = tps_words (i == 0 ? tps_card_get_name (card) : names[i - 1]);
          Spelling spelling = spell (words, FILLER_WORDS);

          g_array_append_val (spellings, spelling);
        }
      g_object_set_qdata_full (G_OBJECT (card), quark, spellings, (GDestroyNotify) g_array_unref);
    }
  return spellings;
}

static TpsVendor
find_vendor (const char *words)
{
  static const struct
  {
    const char *word;
    TpsVendor vendor;
  } brands[] = {
    { " nvidia", TPS_VENDOR_NVIDIA }, { " geforce", TPS_VENDOR_NVIDIA },
    { " amd", TPS_VENDOR_AMD },       { " radeon", TPS_VENDOR_AMD },
    { " intel", TPS_VENDOR_INTEL },   { " apple", TPS_VENDOR_APPLE },

  };

  for (guint i = 0; i < G_N_ELEMENTS (brands); i++)
    if (_tps_words_have_all (words, brands[i].word))
      return brands[i].vendor;
  return TPS_VENDOR_OTHER;
}

static void
query_clear (Query *query)
{
  spelling_clear (&query->spelling);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Query, query_clear)

static char *
remove_pattern (const char *text, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);

  return g_regex_replace_literal (regex, text, -1, 0, " ", 0, NULL);
}

/* A loose query also drops what drivers and shops put around a name. */
static Query
read_query (const char *name, gboolean loose)
{
  static const char *const strict_noise = "\\((R|TM)\\)";
  static const char *const loose_noise =
      "^GPU [0-9]+:|\\((?![0-9]+ ?GB\\))[^)]*\\)|/PCIe/SSE2|Lite Hash Rate|\\bMac(Book)? Pro\\b|\\b(G|LP)?DDR[0-9]X?\\b|\\bHBM[0-9]?e?\\b";
  g_autofree char *all_words = tps_words (name);
  g_autofree char *cleaned = remove_pattern (name, loose ? loose_noise : strict_noise);
  g_autofree char *words = tps_words (cleaned);

  return (Query){ spell (words, loose ? FILLER_WORDS SPARE_WORDS : FILLER_WORDS),
                  find_vendor (all_words) };
}

static gboolean
is_written_so (const Query *query, TpsCard *card, const Spelling *spelling)
{
  return g_str_equal (spelling->key, query->spelling.key)
         && (query->spelling.memory_gib > 0 || spelling->memory_gib == 0);
}

static gboolean
is_written_so_with_a_size (const Query *query, TpsCard *card, const Spelling *spelling)
{
  return g_str_equal (spelling->key, query->spelling.key);
}

/* A lone letter belongs to the number beside it, on that side: a B100 is no A100B, and an A10 no
 * A10G. */
static gboolean
has_same_letters (const char *typed_words, const char *words)
{
  g_auto (GStrv) typed = g_strsplit (typed_words, " ", -1);
  g_autofree char *padded = g_strconcat (words, " ", NULL);

  for (guint i = 1; typed[i] != NULL; i++)
    {
      gboolean is_letter = g_ascii_isalpha (typed[i][0]) && typed[i][1] == '\0';
      gboolean leads = is_letter && typed[i + 1] != NULL && g_ascii_isdigit (typed[i + 1][0]);
      gboolean trails = is_letter && g_ascii_isdigit (typed[i - 1][0]);
      g_autofree char *leading = g_strconcat (" ", typed[i], " ", typed[i + 1], " ", NULL);
      g_autofree char *trailing = g_strconcat (" ", typed[i - 1], " ", typed[i], " ", NULL);

      if ((leads || trails) && !(leads && strstr (padded, leading) != NULL)
          && !(trails && strstr (padded, trailing) != NULL))
        return FALSE;
    }
  for (const char *word = words; (word = strchr (word + 1, ' ')) != NULL;)
    {
      const char letter[] = { ' ', word[1], '\0' };

      if (g_ascii_isdigit (word[-1]) && g_ascii_isalpha (word[1]) && word[2] == '\0'
          && !_tps_words_have_all (typed_words, letter))
        return FALSE;
    }
  return TRUE;
}

static gboolean
has_the_words_and_no_variant (const Query *query, TpsCard *card, const Spelling *spelling)
{
  if (!_tps_words_have_all (spelling->words, query->spelling.words)
      || !has_same_letters (query->spelling.words, spelling->words))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (variant_words); i++)
    if (_tps_words_have_all (spelling->words, variant_words[i])
        && !_tps_words_have_all (query->spelling.words, variant_words[i]))
      return FALSE;
  return TRUE;
}

static gboolean
differs (double a, double b, double tolerance)
{
  return fabs (a - b) > tolerance * fmax (a, b);
}

/* A driver's name may state another size than the card's, as "GH200 480GB" does. */
static gboolean
has_the_size (const Query *query, const TpsCardSpec *spec, const Spelling *spelling)
{
  double memory_gib = query->spelling.memory_gib;

  return memory_gib == 0 || memory_gib == spelling->memory_gib
         || !differs (memory_gib, spec->memory_gib, MEMORY_TOLERANCE);
}

static gboolean
passes (const Query *query, TpsCard *card, Test test)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);
  GArray *spellings;

  if (query->vendor != TPS_VENDOR_OTHER && query->vendor != spec->vendor)
    return FALSE;
  spellings = get_spellings (card);
  for (guint i = 0; i < spellings->len; i++)
    {
      const Spelling *spelling = &g_array_index (spellings, Spelling, i);

      if (has_the_size (query, spec, spelling) && test (query, card, spelling))
        return TRUE;
    }
  return FALSE;
}

/* The plainest name first: "RTX 3060 12 GB" before "RTX 3060 12 GB GA104". */
static int
compare_plainness (gconstpointer a, gconstpointer b)
{
  return (int) strlen (tps_card_get_name ((TpsCard *) a))
         - (int) strlen (tps_card_get_name ((TpsCard *) b));
}

/* The cards that pass; only the listed ones, if any is. */
static GPtrArray *
find_candidates (GPtrArray *cards, const Query *query, Test test)
{
  g_autoptr (GPtrArray) listed = g_ptr_array_new ();
  g_autoptr (GPtrArray) hidden = g_ptr_array_new ();
  GPtrArray *candidates;

  for (guint i = 0; i < cards->len && query->spelling.key[0] != '\0'; i++)
    if (passes (query, cards->pdata[i], test))
      g_ptr_array_add (tps_card_get_standing (cards->pdata[i]) == TPS_STANDING_HIDDEN ? hidden
                                                                                      : listed,
                       cards->pdata[i]);
  candidates = listed->len > 0 ? g_steal_pointer (&listed) : g_steal_pointer (&hidden);
  g_ptr_array_sort_values (candidates, compare_plainness);
  return candidates;
}

static gboolean
are_alike (GPtrArray *cards)
{
  const TpsCardSpec *first = tps_card_get_spec (cards->pdata[0]);

  for (guint i = 1; i < cards->len; i++)
    {
      const TpsCardSpec *other = tps_card_get_spec (cards->pdata[i]);

      if (first->memory_gib != other->memory_gib || first->vendor != other->vendor
          || differs (first->bandwidth_gbs, other->bandwidth_gbs, BANDWIDTH_TOLERANCE))
        return FALSE;
    }
  return TRUE;
}

static GPtrArray *
find_nearest (GPtrArray *cards, const Query *query)
{
  g_autoptr (GArray) near = g_array_sized_new (FALSE, FALSE, sizeof (TpsNearEntry), cards->len);

  for (guint i = 0; i < cards->len; i++)
    {
      TpsCard *card = cards->pdata[i];
      GArray *spellings = get_spellings (card);
      TpsNearEntry entry = { card, G_MAXDOUBLE };

      for (guint j = 0; j < spellings->len; j++)
        entry.distance =
            MIN (entry.distance, _tps_match_distance (query->spelling.key,
                                                      g_array_index (spellings, Spelling, j).key));
      if (tps_card_get_standing (card) == TPS_STANDING_HIDDEN)
        entry.distance += DISTANCE_IF_HIDDEN;
      entry.distance -= DISTANCE_PER_YEAR_OLDER * fmax (tps_card_get_year (card), 2000);
      g_array_append_val (near, entry);
    }
  return _tps_match_nearest (near);
}

static char *
describe (gpointer card)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);

  /* Translators: a card's name, memory, bandwidth and id. */
  return g_strdup_printf (_ ("%s (%g GiB, %g GB/s): %s"), tps_card_get_name (card),
                          spec->memory_gib, spec->bandwidth_gbs, spec->id);
}

static TpsCard *
find_exact (TpsCatalog *catalog, GPtrArray *cards, const char *name)
{
  g_autofree char *id = g_ascii_strdown (name, -1);
  TpsCard *card = tps_catalog_find_card (catalog, id);

  for (guint i = 0; card == NULL && i < cards->len; i++)
    if (g_ascii_strcasecmp (tps_card_get_name (cards->pdata[i]), name) == 0)
      card = cards->pdata[i];
  return card;
}

/* The first stage that finds anything decides. */
static GPtrArray *
find_by_stages (GPtrArray *cards, const char *name)
{
  static const Test stages[] = { is_written_so, is_written_so_with_a_size,
                                 has_the_words_and_no_variant };

  for (guint loose = FALSE; loose <= TRUE; loose++)
    {
      g_auto (Query) query = read_query (name, (gboolean) loose);

      for (guint i = 0; i < G_N_ELEMENTS (stages); i++)
        {
          g_autoptr (GPtrArray) candidates = find_candidates (cards, &query, stages[i]);

          if (candidates->len > 0)
            return g_steal_pointer (&candidates);
        }
    }
  return g_ptr_array_new ();
}

/* "3060 12" means 12 GB. */
GPtrArray *
_tps_cards_find_by_name (GPtrArray *cards, const char *name)
{
  g_autoptr (GPtrArray) candidates = find_by_stages (cards, name);
  const char *last_word = strrchr (name, ' ');
  g_autofree char *sized = g_strconcat (name, " GB", NULL);

  if (candidates->len == 0 && last_word != NULL
      && g_ascii_string_to_unsigned (last_word + 1, 10, 1, MAX_BARE_GIB, NULL, NULL))
    return find_by_stages (cards, sized);
  return g_steal_pointer (&candidates);
}

GPtrArray *
_tps_cards_find_by_name_or_size (GPtrArray *cards, const char *text)
{
  g_auto (Query) query = read_query (text, TRUE);
  GPtrArray *sized;

  if (query.spelling.key[0] != '\0')
    return _tps_cards_find_by_name (cards, text);
  sized = g_ptr_array_new ();
  for (guint i = 0; i < cards->len; i++)
    if (has_the_size (&query, tps_card_get_spec (cards->pdata[i]), &(Spelling){ 0 }))
      g_ptr_array_add (sized, cards->pdata[i]);
  return sized;
}

TpsCard *
tps_match_card (TpsCatalog *catalog, const char *typed_name, GPtrArray **suggestions,
                GError **error)
{
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (catalog);
  g_autofree char *name = g_strstrip (
      g_utf8_make_valid (typed_name, (gssize) strnlen (typed_name, TPS_MATCH_MAX_NAME_BYTES)));
  g_autofree char *shown = tps_text_excerpt (name);
  TpsCard *exact = find_exact (catalog, cards, name);
  g_autoptr (GPtrArray) candidates = NULL;
  gboolean names_several = FALSE;
  g_auto (Query) query = { 0 };

  if (exact != NULL)
    return exact;
  candidates = _tps_cards_find_by_name (cards, name);
  if (candidates->len == 0 || !are_alike (candidates))
    {
      g_autoptr (GPtrArray) others = strpbrk (name, "[/") != NULL && candidates->len == 0
                                         ? _tps_cards_find_by_pci_name (cards, name, &names_several)
                                         : _tps_cards_find_by_product (cards, name);

      if (others->len > 0)
        {
          g_ptr_array_unref (candidates);
          candidates = g_steal_pointer (&others);
        }
    }

  if (candidates->len > 0 && are_alike (candidates) && !names_several)
    return candidates->pdata[0];
  query = read_query (name, TRUE);
  if (candidates->len == 0)
    _tps_match_fail (
        TPS_ERROR_UNKNOWN_NAME,
        g_strdup_printf (_ ("The card “%s” is unknown. The nearest names are:"), shown),
        find_nearest (cards, &query), describe, suggestions, error);
  else
    _tps_match_fail (TPS_ERROR_AMBIGUOUS_NAME,
                     g_strdup_printf (_ ("“%s” could be any of these cards:"), shown),
                     g_steal_pointer (&candidates), describe, suggestions, error);
  return NULL;
}
