/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-build-spelling.h"

#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_RAM_GIB 65536
#define MOST_RAM_GBS 10000

/* Reads "2x ", "2 x ", "2×" or "2*". An x needs a space after it, or a card's name: "2xRTX". */
static const char *
skip_count (const char *text, guint64 *count)
{
  const char *end = text + strspn (text, "0123456789");
  guint64 number = g_ascii_strtoull (text, NULL, 10);
  const char *sign = end > text ? end + strspn (end, " ") : "";
  gboolean is_x = g_ascii_tolower (sign[0]) == 'x';

  *count = 1;
  if (!is_x && sign[0] != '*' && !g_str_has_prefix (sign, "×"))
    return text;
  /* The 7900 XT is one card. */
  if (is_x && sign[1] != ' ' && number > TPS_BUILD_MAX_CARDS)
    return text;
  *count = number;
  return g_utf8_next_char (sign);
}

static gboolean
read_figure (const char *word, const char *unit, double most, double *figure)
{
  char *end;
  double number = g_ascii_strtod (word, &end);

  if (g_ascii_strcasecmp (end, unit) != 0 || !(number >= 1 && number <= most))
    return FALSE;
  *figure = number;
  return TRUE;
}

static gboolean
read_host (TpsBuildSpelling *spelling, const char *text, GError **error)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *shown = NULL;

      if (**word == '\0' || read_figure (*word, "GiB", MOST_RAM_GIB, &spelling->ram_gib)
          || read_figure (*word, "GB/s", MOST_RAM_GBS, &spelling->ram_gbs))
        continue;
      if (spelling->host_id == NULL && g_ascii_isalpha (**word))
        {
          spelling->host_id = g_strdup (*word);
          continue;
        }
      shown = tps_text_excerpt (*word);
      return tps_fail (
          error, TPS_ERROR_USAGE,
          _ ("After @ come a computer and its memory, such as “am5-desktop 64GiB 96GB/s”, not “%s”"),
          shown);
    }
  return TRUE;
}

TpsBuildSpelling *
tps_build_spelling_parse (const char *text, GError **error)
{
  g_autoptr (TpsBuildSpelling) spelling = g_new0 (TpsBuildSpelling, 1);
  const char *mark = g_strrstr (text, TPS_BUILD_HOST_MARK);
  g_autofree char *cards = mark != NULL ? g_strndup (text, mark - text) : g_strdup (text);
  g_auto (GStrv) parts = g_strsplit (cards, TPS_BUILD_JOINER, -1);

  if (mark != NULL && !read_host (spelling, mark + strlen (TPS_BUILD_HOST_MARK), error))
    return NULL;
  spelling->cpu_only = g_ascii_strcasecmp (g_strstrip (cards), TPS_BUILD_NO_CARDS) == 0;
  spelling->n_parts = spelling->cpu_only ? 0 : g_strv_length (parts);
  spelling->parts = g_new0 (TpsSpelledPart, spelling->n_parts);
  for (guint i = 0; i < spelling->n_parts; i++)
    {
      guint64 count;

      spelling->parts[i].name = g_strchug (g_strdup (skip_count (g_strstrip (parts[i]), &count)));
      spelling->parts[i].count = MIN (count, G_MAXUINT);
    }
  return g_steal_pointer (&spelling);
}

void
tps_build_spelling_free (TpsBuildSpelling *spelling)
{
  for (guint i = 0; i < spelling->n_parts; i++)
    g_free (spelling->parts[i].name);
  g_free (spelling->parts);
  g_free (spelling->host_id);
  g_free (spelling);
}

gboolean
tps_spelled_part_is_this_machine (const TpsSpelledPart *part)
{
  return part->count == 1
         && (g_ascii_strcasecmp (part->name, "this-machine") == 0
             || g_ascii_strcasecmp (part->name, "this machine") == 0);
}
