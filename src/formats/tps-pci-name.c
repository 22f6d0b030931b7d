/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-pci-name.h"

#include <string.h>

#define MAX_NAMES 16

/* lspci's codes for the class and the device, and AMD's name for itself. */
#define CODES "\\[([0-9a-f]{4}(:[0-9a-f]{4})?|AMD(/ATI)?)\\]"
#define REVISIONS "Lite Hash Rate|LHR|Rev\\. ?\\w+|Refresh|[0-9]+GB(/[0-9]+GB)+| VF\\b"

static char *
remove_pattern (const char *text, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);

  return g_strstrip (g_regex_replace_literal (regex, text, -1, 0, "", 0, NULL));
}

/* A later product of a list borrows the start of the first: the family before a number, or all but
 * the last word before a variant. */
static char *
complete_name (const char *first, const char *later)
{
  g_autofree char *start = NULL;

  if (strpbrk (later, "0123456789") == NULL)
    start = remove_pattern (first, " \\S+$");
  else if (g_ascii_isdigit (later[0]))
    start = remove_pattern (first, "\\S*[0-9].*$");
  return start != NULL ? g_strconcat (start, " ", later, NULL) : g_strdup (later);
}

GPtrArray *
tps_pci_name_list_products (const char *text)
{
  g_autofree char *name = remove_pattern (text, CODES);
  g_autofree char *products = remove_pattern (name, "^.*\\[|\\].*$|" REVISIONS);
  g_auto (GStrv) list = g_strsplit (products, "/", MAX_NAMES);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; list[i] != NULL; i++)
    if (g_strstrip (list[i])[0] != '\0')
      g_ptr_array_add (names, i == 0 ? g_strdup (list[0]) : complete_name (list[0], list[i]));
  return names;
}
