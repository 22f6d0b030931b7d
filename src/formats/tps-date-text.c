/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-field-text.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_DATE_BYTES 48
#define LAST_SHORT_YEAR 68 /* as in POSIX: 69 is 1969 */
#define JULIAN_DAY_OF_SPREADSHEETS_ZERO 693594
#define FIRST_DAY_NUMBER 20000
#define LAST_DAY_NUMBER 80000

/* A date's numbers in the order written, apart from a month that is named. */
typedef struct
{
  guint numbers[3];
  guint n_numbers;
  guint named_month;
  gboolean starts_with_year;
  gboolean has_dots;
} Parts;

/* English, German, French, Spanish, Italian, Dutch and Portuguese, without accents. */
static const char *const months[] = {
  " january januar janner janvier enero gennaio januari janeiro",
  " february februar fevrier febrero febbraio februari fevereiro",
  " march marz maerz mrz mars marzo maart mrt marco",
  " april avril abril aprile",
  " may mai mayo maggio mei maio",
  " june juni juin junio giugno junho",
  " july juli juillet julio luglio julho",
  " august aout agosto augustus",
  " september septembre septiembre settembre setembro",
  " october oktober octobre octubre ottobre outubro",
  " november novembre noviembre novembro",
  " december dezember decembre diciembre dicembre dezembro",
};

#define SKIPPED_WORDS                                                                              \
  " st nd rd th er of de del den le monday tuesday wednesday thursday friday saturday sunday mon"  \
  " tue tues wed thu thur thurs fri sat sun montag dienstag mittwoch donnerstag freitag samstag"   \
  " sonntag "

/* By the start of its name; 0 if that is no month's, or that of two. */
static guint
find_month (const char *word, gsize length)
{
  g_autofree char *start = g_strdup_printf (" %.*s", (int) length, word);
  guint month = 0;

  for (guint i = 0; length >= 3 && i < G_N_ELEMENTS (months); i++)
    if (strstr (months[i], start) != NULL)
      month = month == 0 ? i + 1 : G_MAXUINT;
  return month != G_MAXUINT ? month : 0;
}

static gboolean
is_skipped (const char *word, gsize length)
{
  g_autofree char *spaced = g_strdup_printf (" %.*s ", (int) length, word);

  return strstr (SKIPPED_WORDS, spaced) != NULL;
}

/* In lower-case ASCII, with "2025年3月4日" and "20250304" cut apart. */
static char *
simplify (const char *text)
{
  g_autoptr (GString) plain = g_string_new (text);
  g_autofree char *ascii = NULL;

  for (const char *const *unit = (const char *const[]){ "年", "月", "日", "년", "월", "일", NULL };
       !g_str_is_ascii (plain->str) && *unit != NULL; unit++)
    g_string_replace (plain, *unit, " ", 0);
  if (plain->len == strlen ("YYYYMMDD") && strspn (text, G_CSET_DIGITS) == plain->len)
    g_string_insert_c (g_string_insert_c (plain, strlen ("YYYYMM"), '-'), strlen ("YYYY"), '-');
  ascii = g_str_to_ascii (plain->str, "C");
  return g_strchomp (g_ascii_strdown (ascii, -1));
}

static gboolean
split (const char *written, Parts *parts)
{
  g_autofree char *simple = NULL;

  *parts = (Parts){ 0 };
  if (strnlen (written, MAX_DATE_BYTES) == MAX_DATE_BYTES || !g_utf8_validate (written, -1, NULL))
    return FALSE;

  for (const char *text = simple = simplify (written); *text != '\0';)
    {
      gsize n_digits = strspn (text, G_CSET_DIGITS);
      gsize n_letters = strspn (text, G_CSET_a_2_z);

      if (parts->n_numbers + (parts->named_month > 0) == 3)
        return g_str_equal (text, ".")
               || (strchr (" t,", *text) != NULL && strchr (text, ':') != NULL);
      if (n_digits > 0 && n_digits <= 5)
        {
          parts->starts_with_year |= parts->n_numbers == 0 && n_digits == 4;
          parts->numbers[parts->n_numbers++] = g_ascii_strtoull (text, NULL, 10);
        }
      else if (n_letters > 0 && parts->named_month == 0 && find_month (text, n_letters) > 0)
        parts->named_month = find_month (text, n_letters);
      else if (n_letters > 0 ? !is_skipped (text, n_letters) : strchr (" -/.,", *text) == NULL)
        return FALSE;
      parts->has_dots |= *text == '.';
      text += MAX (1, n_digits + n_letters);
    }
  return parts->n_numbers > 0;
}

static gboolean
has_open_order (const Parts *parts)
{
  return parts->n_numbers == 3 && !parts->starts_with_year;
}

void
tps_text_style_note_date (TpsTextStyle *style, const char *text)
{
  Parts parts;

  if (split (text, &parts) && has_open_order (&parts))
    {
      style->has_day_first |= parts.numbers[0] > 12;
      style->has_month_first |= parts.numbers[1] > 12;
    }
}

/* `n_known` counts the year, the month and the day. */
static char *
join (guint n_known, guint year, guint month, guint day)
{
  g_autofree char *date = NULL;

  if (year < 100)
    year += year <= LAST_SHORT_YEAR ? 2000 : 1900;
  date = g_strdup_printf ("%u-%02u-%02u", year, month, day);
  if (strlen (date) != strlen ("2025-03-31"))
    return NULL;
  date[1 + 3 * n_known] = '\0';
  return isnan (tps_text_to_year (date)) ? NULL : g_steal_pointer (&date);
}

static char *
join_day_number (guint number)
{
  GDate date;

  if (number < FIRST_DAY_NUMBER || number > LAST_DAY_NUMBER)
    return NULL;
  g_date_clear (&date, 1);
  g_date_set_julian (&date, JULIAN_DAY_OF_SPREADSHEETS_ZERO + number);
  return join (3, g_date_get_year (&date), g_date_get_month (&date), g_date_get_day (&date));
}

static char *
join_parts (const Parts *parts, gboolean day_is_first)
{
  const guint *numbers = parts->numbers;
  guint n_known = parts->n_numbers + (parts->named_month > 0);
  guint last = numbers[parts->n_numbers - 1];

  if (parts->named_month > 0)
    return parts->starts_with_year ? join (n_known, numbers[0], parts->named_month, numbers[1])
                                   : join (n_known, last, parts->named_month, numbers[0] % 100);
  if (parts->starts_with_year)
    return join (n_known, numbers[0], numbers[1], numbers[2]);
  if (n_known == 1)
    return join_day_number (last);
  if (n_known == 2)
    return last >= 1000 ? join (2, last, numbers[0], 0) : NULL;
  return join (3, last, numbers[day_is_first], numbers[!day_is_first]);
}

char *
tps_text_to_date (const char *text, const TpsTextStyle *style, GError **error)
{
  Parts parts;
  gboolean is_split = split (text, &parts);
  g_autofree char *day_first = is_split ? join_parts (&parts, TRUE) : NULL;
  g_autofree char *month_first = is_split ? join_parts (&parts, FALSE) : NULL;
  g_autofree char *shown = tps_text_excerpt (text);

  if (day_first == NULL && month_first == NULL)
    g_set_error (error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                 _ ("“%s” is not a date such as 2025, 2025-03 or 2025-03-31"), shown);
  else if (day_first == NULL || month_first == NULL || g_str_equal (day_first, month_first))
    return day_first != NULL ? g_steal_pointer (&day_first) : g_steal_pointer (&month_first);
  else if (style->has_day_first != style->has_month_first)
    return style->has_day_first ? g_steal_pointer (&day_first) : g_steal_pointer (&month_first);
  else if (parts.has_dots)
    return g_steal_pointer (&day_first);
  else
    g_set_error (error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                 _ ("The date “%s” could be %s or %s. Write it in one of those ways."), shown,
                 day_first, month_first);
  return NULL;
}
