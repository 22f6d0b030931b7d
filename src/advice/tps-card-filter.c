/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-card-filter.h"

#include "tps-search.h"

static gboolean
is_unset_or (const char *wanted, const char *actual)
{
  return wanted == NULL || g_ascii_strcasecmp (wanted, actual) == 0;
}

static gboolean
passes (gconstpointer data, const TpsSearch *search, const TpsResult *result)
{
  const TpsCardFilter *filter = data;
  TpsCard *card = tps_result_get_card (result);
  const TpsCardSpec *spec = tps_card_get_spec (card);
  double memory_gib = tps_build_memory_gib (&result->build);

  return (filter->show_unfit || tps_estimate_runs (&result->estimate))
         && (filter->all_cards || tps_card_get_standing (card) != TPS_STANDING_HIDDEN)
         && is_unset_or (filter->vendor, spec->vendor_name)
         && is_unset_or (filter->segment, spec->segment) && memory_gib >= filter->min_memory_gib
         && (filter->max_memory_gib == 0 || memory_gib <= filter->max_memory_gib)
         && (tps_search_is_empty (search)
             || tps_search_matches (search, tps_card_get_search_words (card)));
}

GPtrArray *
tps_card_filter_apply (const TpsCardFilter *filter, GArray *results)
{
  g_autoptr (TpsSearch) search = tps_search_new (filter->search);

  return tps_results_select (results, passes, filter, search);
}

static int
compare_counts (gconstpointer a, gconstpointer b, gpointer counts)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (counts, b))
         - GPOINTER_TO_INT (g_hash_table_lookup (counts, a));
}

GPtrArray *
tps_list_vendors (GPtrArray *cards)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *vendors = g_ptr_array_new ();

  for (guint i = 0; i < cards->len; i++)
    {
      gpointer vendor = (gpointer) tps_card_get_spec (cards->pdata[i])->vendor_name;
      int count = GPOINTER_TO_INT (g_hash_table_lookup (counts, vendor));

      if (count == 0)
        g_ptr_array_add (vendors, vendor);
      g_hash_table_insert (counts, vendor, GINT_TO_POINTER (count + 1));
    }
  g_ptr_array_sort_values_with_data (vendors, compare_counts, counts);
  return vendors;
}
