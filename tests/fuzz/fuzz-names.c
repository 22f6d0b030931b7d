/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "fuzz.h"
#include "tps-match.h"
#include "tps-pci-name.h"
#include "tps-stated-format.h"

#include <string.h>

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static TpsCatalog *catalog;
  g_autofree char *bytes =
      g_strndup (size > 0 ? (const char *) data : "", MIN (size, TPS_MATCH_MAX_NAME_BYTES));
  g_autofree char *text = g_utf8_make_valid (bytes, -1);
  g_auto (TpsModelName) name = tps_model_name_parse (text);
  g_autoptr (GPtrArray) products = tps_pci_name_list_products (text);
  TpsScenario scenario = tps_scenario_default ();

  g_assert_true (g_utf8_validate (name.model, -1, NULL));
  for (guint i = 0; i < products->len; i++)
    g_assert_true (g_utf8_validate (products->pdata[i], -1, NULL));
  if (name.format.bits > 0)
    {
      tps_scenario_pin_stated (&scenario, &name.format);
      g_assert_nonnull (scenario.quant);
    }

  /* Matching is a thousand times slower than parsing. */
  if (g_str_hash (text) % 64 != 0 && catalog != NULL)
    return 0;
  if (catalog == NULL)
    catalog = tps_catalog_new ();
  tps_match_model (catalog, bytes, NULL, NULL);
  tps_match_card (catalog, bytes, NULL, NULL);
  return 0;
}
