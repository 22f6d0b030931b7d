/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-currency.h"
#include "tps-spreadsheet-private.h"
#include "tps-text.h"

#include <math.h>

#define MAX_NUMBER 1e15
#define COIN_DECIMALS 2
#define MAX_DECIMALS 8
#define DAY_ZERO 693594 /* 1899-12-30, as GDate counts */
#define DAYS_FROM_1900_TO_1904 1462
#define LAST_DAY 2958465

/* With the decimals that the sheet shows, so that what a formula leaves over is rounded as the
 * supplier saw it; but with the cents even where they are hidden. -1 is for as many as it has. */
static void
append_number (GString *text, double number, int n_shown)
{
  int n_decimals = n_shown < 0 ? MAX_DECIMALS : CLAMP (n_shown, COIN_DECIMALS, MAX_DECIMALS);
  char format[] = { '%', '.', (char) ('0' + n_decimals), 'f', '\0' };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  /* A half that binary holds as a little less is rounded up, as spreadsheets do. */
  if (n_shown >= 0 && number != floor (number))
    number *= 1 + 4 * DBL_EPSILON;
  g_string_append (text, g_ascii_formatd (digits, sizeof digits, format, number));
  for (; n_decimals > MAX (n_shown, 0) && text->str[text->len - 1] == '0'; n_decimals--)
    g_string_truncate (text, text->len - 1);
  if (n_decimals == 0)
    g_string_truncate (text, text->len - 1);
  /* 1.234 could be taken for a thousand and more. */
  if (n_decimals == 3)
    g_string_append_c (text, '0');
}

static char *
write_date (double day)
{
  GDate date;

  if (day < 1 || day > LAST_DAY)
    return NULL;
  g_date_clear (&date, 1);
  g_date_set_julian (&date, DAY_ZERO + (guint32) day);
  return g_strdup_printf ("%u-%02u-%02u", g_date_get_year (&date), g_date_get_month (&date),
                          g_date_get_day (&date));
}

/* "[$€-407]", of which `start` is the sign. The language after it tells whose dollar or crown. */
static void
append_currency (GString *text, const char *start)
{
  static const char *const currencies[][2] = {
    { "$-C09]", "AUD" },   { "$-1009]", "CAD" }, { "$-C0C]", "CAD" },  { "$-1409]", "NZD" },
    { "$-80A]", "MXN" },   { "$-4809]", "SGD" }, { "¥-411]", "JPY" },  { "￥-411]", "JPY" },
    { "¥-804]", "CNY" },   { "￥-804]", "CNY" }, { "kr-41D]", "SEK" }, { "kr-414]", "NOK" },
    { "kr.-406]", "DKK" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (currencies); i++)
    if (g_ascii_strncasecmp (start, currencies[i][0], strlen (currencies[i][0])) == 0)
      {
        g_string_append_printf (text, " %s ", currencies[i][1]);
        return;
      }
  g_string_append_len (text, start, (gssize) strcspn (start, "-]"));
}

/* What a format's first section, that for positive numbers, says. */
typedef struct
{
  GString *words[2]; /* before and after the number */
  gboolean has_digits;
  gboolean has_point;
  int n_decimals;
  gboolean is_date;
  gboolean is_percent;
} Format;

/* Returns what follows the piece. */
static const char *
read_piece (Format *format, const char *at)
{
  GString *words = format->words[format->has_digits];
  const char *next = g_utf8_next_char (at);

  if (*at == '"' || *at == '[')
    {
      const char *end = strchrnul (next, *at == '"' ? '"' : ']');

      if (*at == '"')
        g_string_append_len (words, next, end - next);
      else if (*next == '$')
        append_currency (words, next + 1);
      return end + (*end != '\0');
    }
  if (strchr ("\\_*", *at) != NULL && *next != '\0')
    {
      if (*at == '\\' && strchr ("-(),", *next) == NULL)
        g_string_append_unichar (words, g_utf8_get_char (next));
      return g_utf8_next_char (next);
    }
  if (g_ascii_strncasecmp (at, "general", strlen ("general")) == 0)
    {
      format->has_digits = TRUE;
      format->n_decimals = -1;
      return at + strlen ("general");
    }
  if (strchr ("0#?", *at) != NULL)
    {
      format->has_digits = TRUE;
      format->n_decimals += format->has_point && *at == '0';
    }
  else if (*at == '$' || *at == '%' || (guchar) *at >= 0x80)
    g_string_append_len (words, at, next - at);
  format->has_point |= *at == '.';
  format->is_percent |= *at == '%';
  format->is_date |= strchr ("yYdD", *at) != NULL;
  return next;
}

char *
_tps_cell_by_format (const char *value, const char *code, gboolean counts_from_1904)
{
  g_autoptr (GString) before = NULL;
  g_autoptr (GString) after = NULL;
  Format format;
  double number;

  if (!tps_text_to_number (value, &number) || fabs (number) >= MAX_NUMBER)
    return NULL;
  before = g_string_new (NULL);
  after = g_string_new (NULL);
  format = (Format){ { before, after } };
  while (*code != '\0' && *code != ';')
    code = read_piece (&format, code);
  if (format.is_date && !format.has_digits)
    return write_date (number + (counts_from_1904 ? DAYS_FROM_1900_TO_1904 : 0));
  append_number (before, format.is_percent ? 100 * number : number,
                 format.has_digits ? format.n_decimals : -1);
  return g_strconcat (before->str, after->str, NULL);
}

char *
_tps_cell_by_example (const char *value, const char *shown, const char *currency)
{
  const char *first = shown + strcspn (shown, G_CSET_DIGITS), *end = first;
  const char *code = tps_currency_find (currency);
  g_autofree char *before = NULL;
  GString *text;
  int n_shown = 0;
  double number;

  if (!tps_text_to_number (value, &number) || fabs (number) >= MAX_NUMBER)
    return NULL;
  for (const char *c = first; *c != '\0'; c++)
    if (g_ascii_isdigit (*c))
      {
        n_shown++;
        end = c + 1;
      }
  if (*end == '%' || g_str_has_suffix (end, "%"))
    number *= 100;
  n_shown -= fabs (number) < 10 ? 1 : (int) log10 (fabs (number)) + 1;
  /* Several countries show the same sign. */
  before = code != NULL && strchr (shown, '$') != NULL && !g_str_equal (code, "USD")
               ? g_strconcat (code, " ", NULL)
               : g_strndup (shown, first - shown);
  text = g_string_new (*first != '\0' && number >= 0 ? before : "");
  append_number (text, number, *first != '\0' ? MAX (n_shown, 0) : -1);
  /* The dash of "1.299,–" stood for the decimals. */
  if (*end == ',' || *end == '.')
    end += strcspn (end, " \xc2");
  g_string_append (text, end);
  if (code != NULL
      && (strstr (shown, "kr") != NULL || strstr (shown, "¥") != NULL
          || strstr (shown, "￥") != NULL))
    g_string_append_printf (text, " %s", code);
  return g_string_free (text, FALSE);
}
