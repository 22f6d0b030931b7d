/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-search.h"

#include <string.h>

/* From this many letters a term may be inside a word, as "coder" is in "StarCoder". */
#define MIN_INFIX_LETTERS 4
#define TRADE_MARK 0x2122

struct _TpsSearch
{
  GPtrArray *terms;
};

typedef enum
{
  BETWEEN_WORDS,
  IN_LETTERS,
  IN_NUMBER,
} Place;

/* Character by character: g_utf8_normalize() takes quadratic time on a long run of accents. */
static char *
decompose (const char *text)
{
  g_autofree char *valid = NULL;
  GString *plain;

  if (g_str_is_ascii (text))
    return NULL;
  valid = g_utf8_make_valid (text, -1);
  plain = g_string_new (NULL);
  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      /* This sign would give the letters TM, and join the word before it. */
      gunichar character = g_utf8_get_char (p) == TRADE_MARK ? ' ' : g_utf8_get_char (p);
      gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
      gsize n_parts = g_unichar_fully_decompose (character, TRUE, parts, G_N_ELEMENTS (parts));

      for (gsize i = 0; i < n_parts; i++)
        g_string_append_unichar (plain, parts[i]);
    }
  return g_string_free_and_steal (plain);
}

char *
tps_words (const char *text)
{
  g_autofree char *decomposed = decompose (text);
  GString *words = g_string_sized_new (strlen (text) + 8);
  Place place = BETWEEN_WORDS;

  for (const char *p = decomposed != NULL ? decomposed : text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = (guchar) *p < 0x80 ? (gunichar) *p : g_utf8_get_char (p);
      Place next = BETWEEN_WORDS;

      if (g_ascii_isdigit (*p) || (c == '.' && place == IN_NUMBER && g_ascii_isdigit (p[1])))
        next = IN_NUMBER;
      else if (c < 0x80 ? g_ascii_isalpha (*p) : g_unichar_isalpha (c))
        next = IN_LETTERS;
      else if (c == '+')
        g_string_append (words, " plus");
      else if (c >= 0x80 && g_unichar_ismark (c))
        continue;

      if (next != BETWEEN_WORDS && next != place)
        g_string_append_c (words, ' ');
      if (next != BETWEEN_WORDS && c < 0x80)
        g_string_append_c (words, g_ascii_tolower (*p));
      else if (next != BETWEEN_WORDS)
        g_string_append_unichar (words, g_unichar_tolower (c));
      place = next;
    }
  return g_string_free (words, FALSE);
}

TpsSearch *
tps_search_new (const char *typed)
{
  TpsSearch *search = g_new (TpsSearch, 1);
  g_auto (GStrv) pieces = g_strsplit_set (typed != NULL ? typed : "", " \t-_:/", -1);

  search->terms = g_ptr_array_new_with_free_func (g_free);
  for (char **piece = pieces; *piece != NULL; piece++)
    {
      g_autofree char *term = tps_words (*piece);

      if (term[0] != '\0')
        {
          gboolean infix = strspn (term + 1, "abcdefghijklmnopqrstuvwxyz") >= MIN_INFIX_LETTERS;

          g_ptr_array_add (search->terms, g_strdup (infix ? term + 1 : term));
        }
    }
  return search;
}

void
tps_search_free (TpsSearch *search)
{
  g_ptr_array_unref (search->terms);
  g_free (search);
}

gboolean
tps_search_is_empty (const TpsSearch *search)
{
  return search->terms->len == 0;
}

static gboolean
has_terms (const TpsSearch *search, const char *words, gsize length, const char *phrase,
           gsize phrase_length)
{
  for (guint i = 0; i < search->terms->len; i++)
    if (g_strstr_len (words, (gssize) length, search->terms->pdata[i]) == NULL
        && g_strstr_len (phrase, (gssize) phrase_length, search->terms->pdata[i]) == NULL)
      return FALSE;
  return TRUE;
}

/* "M4 Pro" is not to find every chip of a MacBook Pro. */
static gboolean
is_phrase_meant (const TpsSearch *search, const char *phrase)
{
  for (guint i = 0; i < search->terms->len; i++)
    {
      const char *term = search->terms->pdata[i];
      const char *found = strstr (phrase, term);

      if (found != NULL && found - phrase <= 1)
        return TRUE;
    }
  return FALSE;
}

gboolean
tps_search_matches (const TpsSearch *search, const char *words)
{
  gsize length = strcspn (words, "\n");

  for (const char *end = words + length; *end == '\n'; end += 1 + strcspn (end + 1, "\n"))
    if (is_phrase_meant (search, end + 1)
        && has_terms (search, words, length, end + 1, strcspn (end + 1, "\n")))
      return TRUE;
  return has_terms (search, words, length, "", 0);
}
