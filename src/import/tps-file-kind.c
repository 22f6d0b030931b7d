/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-file-kind.h"

#include "tps-file.h"
#include "tps-gguf.h"
#include "tps-import-private.h"
#include "tps-quote-list.h"
#include "tps-text.h"

#include <string.h>

TpsFileKind
tps_file_guess_kind (const char *path)
{
  g_autofree char *text = NULL;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || tps_gguf_is_one (path))
    return TPS_FILE_ENTRIES;
  if (tps_file_has_extension (path, "xlsx;xls;ods;pdf"))
    return TPS_FILE_QUOTES;
  text = tps_text_read (path, TPS_QUOTES_MAX_BYTES, NULL);
  if (text == NULL)
    return TPS_FILE_ENTRIES;
  if (strstr (text, "avg_ts") != NULL || strstr (text, " t/s |") != NULL
      || strstr (text, "\"speed_tg\"") != NULL)
    return TPS_FILE_BENCH;
  if (strstr (text, "\"shortlist_total\":") != NULL)
    return TPS_FILE_SHORTLIST;

  return tps_file_has_extension (path, "csv;tsv;txt") && !_tps_is_card_table (text)
                 && !_tps_is_epoch_table (text)
             ? TPS_FILE_QUOTES
             : TPS_FILE_ENTRIES;
}
