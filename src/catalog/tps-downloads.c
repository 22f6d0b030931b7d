/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-downloads.h"

#include "tps-keyed-table.h"

static TpsKeyedTable downloads = { &tps_downloads_schema };

const TpsDownloads *
tps_model_get_downloads (TpsModel *model)
{
  static const TpsDownloads none = { 0 };
  const TpsDownloads *found = tps_keyed_table_find (&downloads, tps_model_get_id (model));

  return found != NULL ? found : &none;
}

const GArray *
tps_list_downloads (void)
{
  return tps_keyed_table_get_records (&downloads);
}
