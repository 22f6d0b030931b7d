/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-amount-text.h"

#include "tps-phrase.h"
#include "tps-tax-text.h"

#include <langinfo.h>

#define MAX_TEXT_BYTES 120
#define MAX_GROUPS 8
#define GROUP_DIGITS 3
#define FULL_WIDTH_START "\xef\xbc" /* of full-width digits in UTF-8 */

/* Besides a currency, all that may stand around an amount. Any other word may change its meaning:
 * "ETA 2027", "1.2 lakh", "from $499", "99 per month". */
#define HARMLESS_WORDS                                                                             \
  TPS_TAX_WORDS TPS_NET_WORDS TPS_GROSS_WORDS TPS_WITH_TAX_WORDS TPS_WITHOUT_TAX_WORDS             \
      " each ea per pro je par por unit units unite unidad unidades ud uds pc pcs piece pieces st" \
      " stk stck stuck stueck stuks szt ks pz card x no not price preis prix precio "

/* Runs of digits, and the mark before each but the first: '.', ',', ' ' or '€'. */
typedef struct
{
  const char *digits[MAX_GROUPS];
  gsize lengths[MAX_GROUPS];
  gunichar marks[MAX_GROUPS];
  int n;
} Groups;

static gunichar
as_mark (gunichar c)
{
  if (c == '.' || c == ',' || c == 0x20ac)
    return c;
  return g_unichar_isspace (c) || c == '\'' || c == 0x2019 || c == 0xb4 ? ' ' : 0;
}

static const char *
read_groups (const char *at, Groups *groups)
{
  for (groups->n = 0; groups->n < MAX_GROUPS;)
    {
      gunichar mark;

      groups->digits[groups->n] = at;
      at += groups->lengths[groups->n++] = strspn (at, "0123456789");
      mark = as_mark (g_utf8_get_char (at));
      if (mark == 0 || !g_ascii_isdigit (*g_utf8_next_char (at)) || groups->n == MAX_GROUPS)
        break;
      groups->marks[groups->n] = mark;
      at = g_utf8_next_char (at);
    }
  return at;
}

/* In threes; or, in India, in twos before the last three. */
static gboolean
is_grouped_well (const Groups *groups, int n_whole)
{
  for (int i = 1; i < n_whole; i++)
    if (groups->marks[i] != groups->marks[1]
        || (groups->lengths[i] != GROUP_DIGITS
            && !(groups->lengths[i] == 2 && groups->marks[i] == ',' && i + 1 < n_whole)))
      return FALSE;
  return n_whole == 1 || (groups->lengths[0] <= GROUP_DIGITS && groups->digits[0][0] != '0');
}

/* Rounds what a spreadsheet's arithmetic leaves, such as 449.98999999999. */
static gboolean
add_up (const Groups *groups, int n_whole, gint64 *units)
{
  g_autoptr (GString) plain = g_string_new (NULL);
  gboolean rounds_up = FALSE;

  for (int i = 0; i < n_whole; i++)
    g_string_append_len (plain, groups->digits[i], (gssize) groups->lengths[i]);
  if (n_whole < groups->n)
    {
      gsize length = groups->lengths[n_whole];

      g_string_append_c (plain, '.');
      g_string_append_len (plain, groups->digits[n_whole],
                           (gssize) MIN (length, TPS_MONEY_DECIMALS));
      rounds_up = length > TPS_MONEY_DECIMALS && groups->digits[n_whole][TPS_MONEY_DECIMALS] >= '5';
    }
  if (!tps_decimal_parse (plain->str, TPS_MONEY_DECIMALS, units) || *units >= TPS_MONEY_MAX_UNITS)
    return FALSE;
  *units += rounds_up;
  return TRUE;
}

static gboolean
has_dash (const char *text)
{
  return strchr (text, '-') != NULL || strstr (text, "–") != NULL || strstr (text, "−") != NULL
         || strstr (text, "—") != NULL;
}

static gboolean
has_harmless_words (const char *text, gboolean has_dollar)
{
  TpsPhrase phrase;

  if (text[strspn (text, " $")] == '\0')
    return TRUE;
  tps_phrase_read (&phrase, text);
  for (int i = 0; i < phrase.n_words; i++)
    {
      const char *word = phrase.words[i].text;

      if (!tps_word_is_number (word) && !tps_word_is_in (word, HARMLESS_WORDS)
          && !(tps_currency_text_has_word (word) && (has_dollar || word[1] != '\0')))
        return FALSE;
    }
  return phrase.n_sizes == 0 && strpbrk (text, "~<>?#") == NULL && strstr (text, "≈") == NULL;
}

static gboolean
has_harmless_surroundings (const char *text, const char *start, const char *end)
{
  g_autofree char *before = g_strndup (text, start - text);
  /* "$.25", but not "Fr.25". */
  gboolean starts_with_point =
      start > text && start[-1] == '.' && (start == text + 1 || !g_ascii_isalpha (start[-2]));
  gboolean has_dollar = strchr (text, '$') != NULL;

  if (has_dash (before) || strchr (before, '(') != NULL || g_str_has_suffix (before, ",")
      || starts_with_point || *end == '-' || end[strspn (end, " ")] == '%'
      || g_str_has_suffix (end, "+"))
    return FALSE;
  for (const char *c = end; *c != '\0'; c++)
    if (g_ascii_isdigit (*c) && c[strspn (c, "0123456789., \u00a0")] != '%')
      return FALSE;
  return has_harmless_words (before, has_dollar) && has_harmless_words (end, has_dollar);
}

static char
other_mark (gunichar mark)
{
  return (char) (mark == '.' ? ',' : mark == ',' ? '.' : 0);
}

/* The decimal mark that the text shows, if any. */
static char
find_decimal_mark (const char *text, const Groups *groups, const char *end)
{
  int last = groups->n - 1;
  gunichar mark = groups->marks[last];
  const char *sign = groups->digits[0];

  /* 1.299,– */
  if ((*end == ',' || *end == '.') && has_dash (end))
    return *end;
  if (last == 0 || other_mark (mark) == 0)
    return 0;
  if (last > 1)
    return (char) (mark == groups->marks[last - 1] ? other_mark (mark) : (char) mark);
  if (groups->lengths[1] != GROUP_DIGITS || !is_grouped_well (groups, 2))
    return (char) mark;
  /* Those who write $1,599 or £1,599 never mean one and a bit. */
  if (mark == ',' && sign > text
      && g_utf8_strchr ("$£¥￥₹₩\\", -1, g_utf8_get_char (g_utf8_prev_char (sign))) != NULL)
    return '.';
  return 0;
}

static TpsAmount
read_amount (const char *text, char decimal_mark)
{
  const char *start = strpbrk (text, "0123456789");
  TpsAmount amount = { TPS_AMOUNT_UNREADABLE };
  Groups groups = { 0 };
  const char *end;
  gunichar last_mark;
  int n_whole;
  char shown;

  if (start == NULL)
    return (TpsAmount){ TPS_AMOUNT_NONE };
  if (strlen (text) > MAX_TEXT_BYTES)
    return amount;
  end = read_groups (start, &groups);
  if (!has_harmless_surroundings (text, start, end))
    return amount;

  last_mark = groups.marks[groups.n - 1];
  shown = find_decimal_mark (text, &groups, end);
  if (shown != 0)
    decimal_mark = shown;
  if (decimal_mark == 0 && other_mark (last_mark) != 0)
    return (TpsAmount){ TPS_AMOUNT_AMBIGUOUS };
  /* In France, 929€90. */
  n_whole =
      groups.n - (groups.n > 1 && (last_mark == (gunichar) decimal_mark || last_mark == 0x20ac));
  if (is_grouped_well (&groups, n_whole) && add_up (&groups, n_whole, &amount.units))
    return (TpsAmount){ TPS_AMOUNT_READ, amount.units, shown };
  return amount;
}

TpsAmount
tps_amount_read (const char *text, char decimal_mark)
{
  g_autofree char *narrow =
      strpbrk (text, G_CSET_DIGITS) == NULL && strstr (text, FULL_WIDTH_START) != NULL
          ? g_utf8_normalize (text, -1, G_NORMALIZE_ALL_COMPOSE)
          : NULL;

  return read_amount (narrow != NULL ? narrow : text, decimal_mark);
}

gboolean
tps_amount_read_typed (const char *text, gint64 *units)
{
  TpsAmount amount = tps_amount_read (text, *nl_langinfo (RADIXCHAR) == ',' ? ',' : '.');

  *units = amount.units;
  return amount.status == TPS_AMOUNT_READ;
}
