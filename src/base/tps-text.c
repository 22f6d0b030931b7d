/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-text.h"

#include "tps-error.h"
#include "tps-file.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>
#include <uchardet.h>

#define UTF8_BOM "\xef\xbb\xbf"
#define SAMPLED_BYTES 65536
#define EXCERPT_CHARACTERS 80

/* uchardet takes UTF-16 without a byte order mark for ASCII. It has a zero in every second byte. */
static const char *
guess_utf16 (const guint8 *data, gsize size)
{
  gsize n_pairs = MIN (size, 512) / 2;
  gsize zeros[2] = { 0, 0 };

  if (size >= 2 && data[0] == 0xff && data[1] == 0xfe)
    return "UTF-16LE";
  if (size >= 2 && data[0] == 0xfe && data[1] == 0xff)
    return "UTF-16BE";
  for (gsize i = 0; i < 2 * n_pairs; i++)
    zeros[i % 2] += data[i] == 0;
  if (2 * zeros[1] > n_pairs && zeros[0] == 0)
    return "UTF-16LE";
  if (2 * zeros[0] > n_pairs && zeros[1] == 0)
    return "UTF-16BE";
  return NULL;
}

/* Only East Asian encodings are taken from uchardet. A price list has too few accents for it to
 * tell the one-byte alphabets apart: it would turn "Señor" into "Seńor", and "£" into "Ł". */
static const char *
guess_legacy (const char *data, gsize size)
{
  /* Its names, and the supersets that Windows writes. */
  static const char *const encodings[][2] = {
    { "GB18030", "GB18030" }, { "BIG5", "BIG5" }, { "SHIFT_JIS", "CP932" },
    { "EUC-JP", "EUC-JP" },   { "UHC", "UHC" },   { "EUC-KR", "UHC" },
  };
  uchardet_t detector = uchardet_new ();
  const char *encoding = NULL;
  gsize start = 0;

  while (start < size && (guchar) data[start] < 0x80)
    start++;
  uchardet_handle_data (detector, data + start, MIN (size - start, SAMPLED_BYTES));
  uchardet_data_end (detector);
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    if (g_str_equal (uchardet_get_charset (detector), encodings[i][0]))
      encoding = encodings[i][1];
  uchardet_delete (detector);
  return encoding;
}

char *
tps_text_decode (GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  const char *encoding;
  g_autofree char *text = NULL;
  gsize length = size;

  if (size == 0)
    return g_strdup ("");
  encoding = guess_utf16 ((const guint8 *) data, size);
  if (encoding == NULL && g_utf8_validate_len (data, size, NULL))
    text = g_strndup (data, size);
  else
    {
      encoding = encoding != NULL ? encoding : guess_legacy (data, size);
      text = g_convert (data, (gssize) size, "UTF-8", encoding != NULL ? encoding : "WINDOWS-1252",
                        NULL, &length, NULL);
    }

  if (text == NULL || strlen (text) != length)
    {
      g_set_error_literal (error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                           _ ("This is not text in a known encoding. Save it as UTF-8."));
      return NULL;
    }
  if (g_str_has_prefix (text, UTF8_BOM))
    memmove (text, text + strlen (UTF8_BOM), length - strlen (UTF8_BOM) + 1);
  return g_steal_pointer (&text);
}

char *
tps_text_read (const char *path, gsize max_bytes, GError **error)
{
  g_autoptr (GBytes) bytes = tps_file_read (path, max_bytes, error);
  char *text = bytes != NULL ? tps_text_decode (bytes, error) : NULL;

  if (bytes != NULL && text == NULL)
    tps_error_locate (error, path, 0);
  return text;
}

gboolean
tps_text_to_number (const char *text, double *number)
{
  char *end;
  double parsed = g_ascii_strtod (text, &end);

  if (end == text || *end != '\0' || !isfinite (parsed) || strpbrk (text, "xX") != NULL)
    return FALSE;
  *number = parsed;
  return TRUE;
}

static int
read_digits (const char *text, int n_digits)
{
  int value = 0;

  for (int i = 0; i < n_digits; i++)
    {
      if (!g_ascii_isdigit (text[i]))
        return 0;
      value = value * 10 + text[i] - '0';
    }
  return value;
}

double
tps_text_to_year (const char *date)
{
  gsize length = date != NULL ? strlen (date) : 0;
  int year, month, day;

  if (length != 4 && length != 7 && length != 10)
    return NAN;
  if ((length > 4 && date[4] != '-') || (length > 7 && date[7] != '-'))
    return NAN;
  year = read_digits (date, 4);
  month = length > 4 ? read_digits (date + 5, 2) : 7;
  day = length > 7 ? read_digits (date + 8, 2) : length > 4 ? 15 : 1;
  if (!g_date_valid_dmy (day, month, year))
    return NAN;
  return year + (month - 1) / 12.0 + (day - 1) / 372.0;
}

gboolean
tps_text_list_has (const char *list, const char *item)
{
  gsize length = strlen (item);

  for (const char *start = list; start != NULL;)
    {
      const char *end = strchrnul (start, ';');

      if ((gsize) (end - start) == length && strncmp (start, item, length) == 0)
        return TRUE;
      start = *end != '\0' ? end + 1 : NULL;
    }
  return FALSE;
}

char *
tps_text_excerpt (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return g_utf8_truncate_middle (valid, EXCERPT_CHARACTERS);
}

char *
tps_text_tidy (const char *text)
{
  GString *line = g_string_new (NULL);

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);
      const char *colour_end = text[0] == '\033' && text[1] == '['
                                   ? text + 2 + strspn (text + 2, G_CSET_DIGITS ";")
                                   : NULL;

      if (colour_end != NULL && *colour_end == 'm')
        text = colour_end;
      else if (character == ' '
               || !(g_unichar_isspace (character) || g_unichar_iscntrl (character)))
        g_string_append_unichar (line, character);
      else if (line->len > 0 && line->str[line->len - 1] != ' ')
        g_string_append_c (line, ' ');
    }
  return g_strstrip (g_string_free (line, FALSE));
}
