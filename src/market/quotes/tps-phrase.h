/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

#define TPS_PHRASE_MAX_WORDS 64
#define TPS_PHRASE_MAX_SIZES 6

typedef struct
{
  char text[32]; /* lower-case ASCII: letters, a number, or a term such as "gddr6x" or "40core" */
  gboolean is_glued; /* to the word before it, as in "RTX4090" */
  gboolean in_brackets;
  int clause;       /* how many commas, dashes and brackets come before it */
  gboolean in_code; /* in a part number such as "900-2G133-0010" */
  gboolean is_sign; /* the "plus" that was written "+" */
} TpsWord;

/* A product's name or a column's title, cut into words that are spelled one way. */
typedef struct
{
  TpsWord words[TPS_PHRASE_MAX_WORDS];
  int n_words;
  double sizes_gib[TPS_PHRASE_MAX_SIZES]; /* "16GB" and the like, which are not among the words */
  int n_sizes;
  guint sizes_in_codes; /* a bit for each that may be just a piece of a part number */
  int size_position;    /* of the word after the last size */
} TpsPhrase;

/* Words past the limit are left out. */
void tps_phrase_read (TpsPhrase *phrase, const char *text);

/* "" before the first word and after the last. */
const char *tps_phrase_at (const TpsPhrase *phrase, int index);

/* A vocabulary has a space on both sides of each entry: " cable *kabel ". One that starts with a
 * star also stands for compounds that end in it. */
gboolean tps_word_is_in (const char *word, const char *vocabulary);

/* The first word that is in the vocabulary; -1 if none is. */
int tps_phrase_find (const TpsPhrase *phrase, const char *vocabulary);

static inline gboolean
tps_phrase_has (const TpsPhrase *phrase, const char *vocabulary)
{
  return tps_phrase_find (phrase, vocabulary) >= 0;
}

static inline gboolean
tps_word_is_number (const char *word)
{
  return word[0] != '\0' && word[strspn (word, "0123456789.")] == '\0';
}
