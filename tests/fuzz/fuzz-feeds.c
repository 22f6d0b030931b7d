/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "fuzz.h"
#include "tps-date.h"
#include "tps-feed.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static TpsCatalog *catalog;
  g_autofree char *text = tps_fuzz_text (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (TpsEdition) edition = NULL;

  if (text == NULL)
    return 0;
  if (catalog == NULL)
    catalog = tps_catalog_new ();
  edition = tps_feed_read (text, "input", catalog, NULL, &error);
  g_assert_true ((edition == NULL) != (error == NULL));
  if (edition == NULL)
    return 0;

  for (guint i = 0; i < edition->offers->len; i++)
    {
      const TpsOffer *offer = &g_array_index (edition->offers, TpsOffer, i);

      g_assert_cmpint (offer->amount.units, >, 0);
      g_assert_true (tps_date_check (offer->date, NULL));
      g_assert_true (offer->thing == TPS_THING_MEMORY
                     || tps_catalog_find_card (catalog, offer->thing_id) != NULL);
    }
  for (guint i = 0; i < edition->rates->len; i++)
    g_assert_cmpint (g_array_index (edition->rates, TpsRate, i).scaled, >, 0);
  tps_market_unref (tps_market_new ((TpsOffer *) edition->offers->data, edition->offers->len,
                                    (TpsRate *) edition->rates->data, edition->rates->len));
  return 0;
}
