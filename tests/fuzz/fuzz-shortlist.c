/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An exported shortlist, which also takes in the readers of scenarios, money and builds. */
#include "fuzz.h"
#include "tps-import-shortlist.h"
#include "tps-purchase-export.h"
#include "tps-shortlist-merge.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static TpsCatalog *catalog;
  g_autofree char *text = tps_fuzz_text (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (TpsShortlist) list = NULL;
  g_autoptr (TpsPurchase) purchase = NULL;
  g_autoptr (GBytes) exported = NULL;

  if (catalog == NULL)
    catalog = tps_catalog_new ();
  if (text == NULL)
    return 0;
  list = tps_shortlist_from_json (text, "input", &error);
  if (list == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return 0;
    }
  tps_shortlist_loosen_prices (list, catalog, NULL);
  purchase = tps_purchase_new (list, catalog, NULL);
  exported = tps_purchase_write (purchase, NULL, TPS_EXPORT_JSON, &error);
  g_assert_nonnull (exported);
  return 0;
}
