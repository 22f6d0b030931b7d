/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-phrase.h"

#include "tps-lexicon.h"

#define MAX_TEXT_BYTES 600
#define MIB_PER_GIB 1024
#define MIN_SIZE_GIB 0.25
#define MAX_SHORT_SIZE_GIB 192
#define MIN_CODE_LENGTH 7
#define MIN_CODE_DIGITS 3

#define MEMORY_KINDS " gddr ddr lpddr hbm "
#define CORE_WORDS " core cores kern kerne coeur coeurs nucleo nucleos "
#define STORAGE_WORDS " ssd nvme hdd emmc storage stockage almacenamiento "
#define HOUR_WORDS " h hr hour stunde std heure hora "
#define MONTH_WORDS " mo mth month monat mois mes day tag week year yr jahr "
#define GB_WORDS " gb gib go gbyte gigabytes "

/* Shops run these together, and part numbers do: "RTX4070TiSuper", "VCNRTXA6000". */
static const struct
{
  const char *written, *first, *second;
} respellings[] = {
  { "tisuper", "ti", "super" },
  { "tis", "ti", "super" },
  { "tioc", "ti", "oc" },
  { "xtoc", "xt", "oc" },
  { "rtxa", "rtx", "a" },
  { "vcnrtxa", "rtx", "a" },
  { "vcnrtx", "rtx" },
  { "rtxpro", "rtx", "pro" },
  { "vcnrtxpro", "rtx", "pro" },
  { "geforcertx", "geforce", "rtx" },
  { "geforcegtx", "geforce", "gtx" },
  { "radeonrx", "radeon", "rx" },
  { "laptop", "mobile" },
  { "notebook", "mobile" },
  { "kuhlsystem", "cooling" },
};

/* Two words that mean something else together. */
static const struct
{
  const char *first, *second, *joined;
} pairs[] = {
  { " max ", " q ", "maxq" },
  { " pci ", " e express ", "pcie" },
  { " sxm ", " 2 3 4 5 6 ", "sxm" },
  { " dual ", " slot ", "dualslot" },
  { " dual ", " fan fans ", "dualfan" },
  { " power ", " supply ", "psu" },
  { " second ", " hand ", "secondhand" },
  { " segunda ", " mano ", "secondhand" },
  { " pre ", " owned ", "secondhand" },
  { " b ", " ware stock ", "secondhand" },
  { " open ", " box ", "secondhand" },
  { " for ", " parts ", "defective" },
  { " not non ", " working functional functioning posting tested ", "defective" },
  { " no ohne without sans sin ", " core chip die vram display output funktion ", "defective" },
  { " no ohne without sans sin ", " gpu gpus ", "gpuless" },
  { " as ", " is seen ", "defective" },
  { " pour para ", " pieces piezas ", "defective" },
  { " never not nie nicht jamais nunca ", " used gebraucht benutzt usado usada ", "unused" },
  { " like wie comme como as ", " new neu neuf neuve nuevo nueva ", "secondhand" },
  { " off ", " lease ", "secondhand" },
  { " trade ", " in ", "wanted" },
  { " down ", " payment ", "deposit" },
  { " ex ", " demo display mining lease ", "secondhand" },
  { " per pro par por an ", HOUR_WORDS, "hourly" },
  { " per pro par por al ", MONTH_WORDS, "monthly" },
  { " cooling cooler fan thermal ", " system ", "cooling" },
  { " core ", " edition clock oc ", "edition" },
  { " i ", " 3 5 7 9 ", "corei" },
  { " water ", " blocks ", "blocks" },
  { " pcb cooler heatsink shroud ", " only ", "packaging" },
  { " box ", " only ", "packaging" },
  { " empty ", " box ", "packaging" },
  { " gaming ai ", " box ", "egpu" },
  { " core ", " i ultra ", "corei" },
  { " graphics display video ", " adapter ", "gpu" },
  { " q ", " ta te ty ", "qty" },
  { " p ", " u ", "pu" }, /* prix unitaire */
};

static gboolean
ends_an_entry (const char *word, gsize length, const char *vocabulary)
{
  for (const char *star = strchr (vocabulary, '*'); star != NULL; star = strchr (star + 1, '*'))
    {
      gsize n = strcspn (star + 1, " ");

      if (n <= length && memcmp (word + length - n, star + 1, n) == 0)
        return TRUE;
    }
  return FALSE;
}

gboolean
tps_word_is_in (const char *word, const char *vocabulary)
{
  gsize length = strlen (word);

  if (length == 0)
    return FALSE;
  for (const char *at = strstr (vocabulary, word); at != NULL; at = strstr (at + 1, word))
    if (at[-1] == ' ' && at[length] == ' ')
      return TRUE;
  return ends_an_entry (word, length, vocabulary);
}

const char *
tps_phrase_at (const TpsPhrase *phrase, int index)
{
  return index >= 0 && index < phrase->n_words ? phrase->words[index].text : "";
}

int
tps_phrase_find (const TpsPhrase *phrase, const char *vocabulary)
{
  for (int i = 0; i < phrase->n_words; i++)
    if (tps_word_is_in (phrase->words[i].text, vocabulary))
      return i;
  return -1;
}

static gboolean
is_glued (const TpsPhrase *phrase, int index)
{
  return index < phrase->n_words && phrase->words[index].is_glued;
}

static void
append (TpsPhrase *phrase, TpsWord word, const char *text)
{
  if (phrase->n_words == TPS_PHRASE_MAX_WORDS)
    return;
  g_strlcpy (word.text, text, sizeof word.text);
  phrase->words[phrase->n_words++] = word;
}

static void
append_respelled (TpsPhrase *phrase, TpsWord word)
{
  for (guint i = 0; i < G_N_ELEMENTS (respellings); i++)
    if (g_str_equal (word.text, respellings[i].written))
      {
        append (phrase, word, respellings[i].first);
        if (respellings[i].second != NULL)
          append (phrase, (TpsWord){ .in_brackets = word.in_brackets }, respellings[i].second);
        return;
      }
  append (phrase, word, word.text);
}

static gsize
measure_word (const char *start)
{
  const char *end = start;

  if (g_ascii_isalpha (*start))
    while (g_ascii_isalpha (*end))
      end++;
  else
    while (g_ascii_isdigit (*end) || (*end == '.' && g_ascii_isdigit (end[1])))
      end++;
  return end - start;
}

static char *
to_ascii (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) strnlen (text, MAX_TEXT_BYTES));

  return g_str_is_ascii (valid) ? g_steal_pointer (&valid) : tps_lexicon_to_ascii (valid);
}

static gboolean
starts_code (const char *text)
{
  gsize length = strspn (text, G_CSET_DIGITS G_CSET_a_2_z G_CSET_A_2_Z "-_"), n_digits = 0;

  for (gsize i = 0; i < length; i++)
    n_digits += g_ascii_isdigit (text[i]) != 0;
  return length >= MIN_CODE_LENGTH && n_digits >= MIN_CODE_DIGITS;
}

static gboolean
is_period (const char *start)
{
  g_autofree char *word = g_ascii_strdown (start, (gssize) measure_word (start));

  return tps_word_is_in (word, HOUR_WORDS MONTH_WORDS);
}

static void
split (TpsPhrase *phrase, const char *text)
{
  g_autofree char *ascii = to_ascii (text);
  TpsWord word = { 0 };

  phrase->n_words = 0;
  for (const char *c = ascii; *c != '\0';)
    {
      gsize length = g_ascii_isalnum (*c) ? measure_word (c) : 0;
      /* Of an overlong compound, the end says what it is. */
      gsize n_kept = MIN (length, sizeof word.text - 1);

      if (c == ascii || !(g_ascii_isalnum (c[-1]) || c[-1] == '-' || c[-1] == '_'))
        word.in_code = starts_code (c);
      for (gsize i = 0; i < n_kept; i++)
        word.text[i] = g_ascii_tolower (c[length - n_kept + i]);
      word.text[n_kept] = '\0';
      if (length > 0)
        append_respelled (phrase, word);
      else if (*c == '+')
        append (phrase, (TpsWord){ .is_sign = TRUE }, "plus");
      else if (*c == '*' && g_ascii_isdigit (c[1 + (c[1] == ' ')]))
        append (phrase, (TpsWord){ 0 }, "x");
      else if (*c == '/' && g_ascii_isalpha (c[1 + (c[1] == ' ')])
               && is_period (c + 1 + (c[1] == ' ')))
        append (phrase, (TpsWord){ 0 }, "per");
      else if (*c == '(' || *c == ')')
        word.in_brackets = *c == '(';
      word.clause += strchr (",;([|!", *c) != NULL || g_str_has_prefix (c, " - ");
      word.is_glued = length > 0;
      c += MAX (length, 1);
    }
}

/* "O16G" is a size, but "A10G" and "580G" are cards, and "2G133" is from a part number. */
static gboolean
is_short_size (const TpsPhrase *raw, int i, double size_gib)
{
  const char *unit = tps_phrase_at (raw, i + 1);

  return tps_word_is_in (unit, " g gd ") && is_glued (raw, i + 1) && size_gib <= MAX_SHORT_SIZE_GIB
         && (!is_glued (raw, i)
             || tps_word_is_in (tps_phrase_at (raw, i - 1), " o oc ti super xt xtx "))
         && (!is_glued (raw, i + 2) || g_str_equal (unit, "gd"));
}

/* "936 GB/s", "512GB SSD", or the second size in "128 Go, SSD 512 Go". */
static gboolean
is_other_size (const TpsPhrase *raw, int i)
{
  gboolean next_has_its_own = tps_word_is_in (tps_phrase_at (raw, i + 4), GB_WORDS "tb to ");

  return tps_word_is_in (tps_phrase_at (raw, i + 2), " s ps sec ")
         || (tps_word_is_in (tps_phrase_at (raw, i + 2), STORAGE_WORDS) && !next_has_its_own)
         || (tps_word_is_in (tps_phrase_at (raw, i - 1), STORAGE_WORDS)
             && !tps_word_is_in (tps_phrase_at (raw, i - 2), " tb to "));
}

/* Each of these reads a term that starts at word `i`, and returns how many words it took. */

static int
take_size (const TpsPhrase *raw, int i, TpsPhrase *phrase)
{
  const char *unit = tps_phrase_at (raw, i + 1);
  gboolean is_mib = tps_word_is_in (unit, " mb mib mo ");
  double size_gib = g_ascii_strtod (raw->words[i].text, NULL) / (is_mib ? MIB_PER_GIB : 1);

  if (!tps_word_is_number (raw->words[i].text)
      || !(is_mib || tps_word_is_in (unit, GB_WORDS) || is_short_size (raw, i, size_gib)))
    return 0;
  /* The GB10 in "DGX Spark 2 GB10" is a name. */
  if (!is_glued (raw, i + 1) && is_glued (raw, i + 2))
    return 0;
  if (!is_other_size (raw, i) && size_gib >= MIN_SIZE_GIB && phrase->n_sizes < TPS_PHRASE_MAX_SIZES)
    {
      phrase->sizes_in_codes |= (raw->words[i].in_code && unit[1] != 'b') << phrase->n_sizes;
      phrase->sizes_gib[phrase->n_sizes++] = size_gib;
      phrase->size_position = phrase->n_words;
    }
  return 2;
}

static int
take_memory_type (const TpsPhrase *raw, int i, TpsPhrase *phrase)
{
  const char *kind = raw->words[i].text, *generation = tps_phrase_at (raw, i + 1);
  gboolean is_short = g_str_equal (kind, "d") && tps_word_is_in (generation, " 5 6 7 ");
  gboolean has_letter = is_glued (raw, i + 2) && tps_word_is_in (raw->words[i + 2].text, " x e ");
  TpsWord word = { .in_brackets = raw->words[i].in_brackets };

  if (!(is_short || tps_word_is_in (kind, MEMORY_KINDS)) || !is_glued (raw, i + 1))
    return 0;
  g_snprintf (word.text, sizeof word.text, "%s%s%s", is_short ? "gddr" : kind, generation,
              has_letter ? raw->words[i + 2].text : "");
  append (phrase, word, word.text);
  return has_letter ? 3 : 2;
}

static int
take_core_count (const TpsPhrase *raw, int i, TpsPhrase *phrase)
{
  const char *after = tps_phrase_at (raw, i + 2);
  gboolean is_before_its_noun = tps_word_is_in (after, " cpu gpu ");
  /* "14-core CPU", "CPU 14 cœurs GPU 20 cœurs" and "CPU de 14 núcleos" count no GPU cores. */
  int first_noun = tps_phrase_find (raw, " cpu gpu ");
  gboolean nouns_lead =
      first_noun >= 0 && !tps_word_is_in (tps_phrase_at (raw, first_noun - 1), CORE_WORDS);
  int before = i - (g_str_equal (tps_phrase_at (raw, i - 1), "de") ? 2 : 1);
  const char *noun = nouns_lead || !is_before_its_noun ? tps_phrase_at (raw, before) : after;
  TpsWord word = { 0 };

  if (!tps_word_is_number (raw->words[i].text)
      || !tps_word_is_in (tps_phrase_at (raw, i + 1), CORE_WORDS) || is_glued (raw, i)
      || tps_word_is_in (after, " i ultra edition ")
      || tps_word_is_in (tps_phrase_at (raw, i - 1), " rx rtx gtx "))
    return 0;
  g_snprintf (word.text, sizeof word.text, "%score", raw->words[i].text);
  if (g_str_equal (noun, "gpu"))
    append (phrase, word, word.text);
  return 2;
}

static int
take_pair (const TpsPhrase *raw, int i, TpsPhrase *phrase)
{
  for (guint j = 0; j < G_N_ELEMENTS (pairs); j++)
    if (tps_word_is_in (raw->words[i].text, pairs[j].first)
        && tps_word_is_in (tps_phrase_at (raw, i + 1), pairs[j].second)
        && !(raw->words[i].is_glued && raw->words[i].text[1] == '\0' && raw->words[i].in_code))
      {
        append (phrase, raw->words[i], pairs[j].joined);
        return 2;
      }
  return 0;
}

static int
take_word (const TpsPhrase *raw, int i, TpsPhrase *phrase)
{
  const char *text = raw->words[i].text;
  gboolean after_geforce_number = is_glued (raw, i) && strlen (tps_phrase_at (raw, i - 1)) == 4
                                  && tps_word_is_in (tps_phrase_at (raw, i - 2), " rtx gtx ");

  if (raw->words[i].in_brackets && tps_word_is_in (text, " r tm "))
    return 1;
  append (phrase, raw->words[i], after_geforce_number && g_str_equal (text, "s") ? "super" : text);
  return 1;
}

void
tps_phrase_read (TpsPhrase *phrase, const char *text)
{
  static int (*const takers[]) (const TpsPhrase *, int, TpsPhrase *) = {
    take_size, take_memory_type, take_core_count, take_pair, take_word,
  };
  TpsPhrase raw;

  split (&raw, text);
  phrase->n_words = phrase->n_sizes = phrase->size_position = 0;
  phrase->sizes_in_codes = 0;
  for (int i = 0, n_taken; i < raw.n_words; i += n_taken)
    {
      n_taken = 0;
      for (guint j = 0; n_taken == 0; j++)
        n_taken = takers[j](&raw, i, phrase);
    }
}
