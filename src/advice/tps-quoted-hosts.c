/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quoted-hosts.h"

#define ID_DIGITS 8

static const char *
make_id (const TpsOffer *quote, const char *name)
{
  g_autofree char *words = g_strjoin ("\n", name, quote->supplier, NULL);
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, words, -1);
  g_autofree char *id = g_strdup_printf ("quoted.%.*s", ID_DIGITS, digest);

  return g_intern_string (id);
}

static void
add_records (GArray *records, const TpsPriceBook *prices, TpsThing thing)
{
  guint n_quotes;
  const TpsOffer *quotes = tps_price_book_get_quotes_for (prices, thing, NULL, &n_quotes);

  for (guint i = 0; i < n_quotes; i++)
    {
      const TpsOffer *quote = &quotes[i];
      const char *name = quote->product_text != NULL ? quote->product_text : quote->name;
      gboolean has_id = quote->thing_id[0] != '\0';
      TpsHostRecord record;

      /* A host with an id is one of the catalogue's; a computer without has cards unknown to it. */
      if (name == NULL || has_id != (thing == TPS_THING_COMPUTER))
        continue;
      tps_schema_clear (&tps_host_schema, &record);
      record.offer_id = quote->id;
      record.included_gib = quote->memory_gib;
      record.spec.id = make_id (quote, name);
      record.spec.name = g_intern_string (name);
      record.spec.gpu_slots = MAX (quote->gpu_slots, 1);
      record.spec.max_memory_gib = quote->memory_gib > 0 ? quote->memory_gib : NAN;
      record.included_cards = has_id ? g_intern_string (quote->thing_id) : NULL;
      g_array_append_val (records, record);
    }
}

void
tps_quoted_hosts_apply (const TpsPriceBook *prices, TpsCatalog *catalog)
{
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (TpsHostRecord));

  add_records (records, prices, TPS_THING_HOST);
  add_records (records, prices, TPS_THING_COMPUTER);
  tps_catalog_set_quoted_hosts (catalog, records);
}
