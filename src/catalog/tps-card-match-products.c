/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Names that stand for several cards: a line of the PCI list, or a computer that has many chips. */
#include "tps-match-private.h"
#include "tps-pci-name.h"
#include "tps-search.h"

#include <string.h>

GPtrArray *
_tps_cards_find_by_pci_name (GPtrArray *cards, const char *name, gboolean *names_several)
{
  g_autoptr (GPtrArray) products = tps_pci_name_list_products (name);
  GPtrArray *all = g_ptr_array_new ();

  /* Mobile and Max-Q are one part at two powers, and Mobile is the usual. */
  *names_several = products->len > 1 && strstr (name, "Max-Q") == NULL;
  for (guint i = 0; i < products->len; i++)
    {
      g_autoptr (GPtrArray) candidates = _tps_cards_find_by_name (cards, products->pdata[i]);
      gboolean is_mobile = strstr (products->pdata[i], "Mobile") != NULL;

      for (guint j = 0; j < candidates->len; j++)
        if (!g_ptr_array_find (all, candidates->pdata[j], NULL))
          g_ptr_array_insert (all, is_mobile && j == 0 ? 0 : -1, candidates->pdata[j]);
    }
  return all;
}

/* How many bytes of `words`, from `*start` on, are the start of one of the card's products. */
static gsize
find_product (TpsCard *card, const char *words, const char **start)
{
  const char *list = tps_card_get_record (card)->products;
  g_auto (GStrv) products = g_strsplit (list != NULL ? list : "", ";", -1);
  gsize longest = 0;

  for (char **product = products; *product != NULL; product++)
    {
      g_autofree char *phrase = tps_words (*product);

      for (gsize length = strlen (phrase); length > longest; length = strlen (phrase))
        {
          const char *found = strstr (words, phrase);

          if (found != NULL && (found[length] == ' ' || found[length] == '\0'))
            {
              longest = length;
              *start = found;
            }
          *strrchr (phrase, ' ') = '\0';
        }
    }
  return longest;
}

GPtrArray *
_tps_cards_find_by_product (GPtrArray *cards, const char *name)
{
  g_autoptr (GPtrArray) inside = g_ptr_array_new ();
  g_autofree char *words = tps_words (name);
  g_autoptr (GString) rest = g_string_new (words);
  gsize longest = 0;

  for (guint i = 0; i < cards->len; i++)
    {
      const char *start = words;
      gsize length = find_product (cards->pdata[i], words, &start);

      if (length > longest)
        {
          longest = length;
          g_ptr_array_set_size (inside, 0);
          g_string_erase (g_string_assign (rest, words), start - words, (gssize) length);
        }
      if (length > 0 && length == longest)
        g_ptr_array_add (inside, cards->pdata[i]);
    }
  return _tps_cards_find_by_name_or_size (inside, rest->str);
}
