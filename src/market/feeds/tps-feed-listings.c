/* SPDX-License-Identifier: GPL-3.0-or-later */
/* TechFuelHQ's CSV: every shop listing that it has seen, day after day. A card's price is the
 * median of its latest day. */

#include "tps-csv.h"
#include "tps-error.h"
#include "tps-feed-private.h"
#include "tps-statistics.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_ROWS 100000

enum
{
  DATE,
  LABEL,
  PRICE,
  N_COLUMNS,
};

static const char *const titles[N_COLUMNS] = { "capture_date_utc", "product_label", "price_usd" };

typedef struct
{
  const char *date;
  GArray *prices;
} LatestDay;

static void
latest_day_free (gpointer day)
{
  g_array_unref (((LatestDay *) day)->prices);
  g_free (day);
}

static gboolean
read_row (TpsFeedReader *reader, const TpsCsvRow *row, const int *columns, GHashTable *days,
          GError **error)
{
  const char *date = _tps_feed_keep_date (reader, tps_csv_cell (row, columns[DATE]));
  g_autofree char *label = tps_text_tidy (tps_csv_cell (row, columns[LABEL]));
  LatestDay *day = g_hash_table_lookup (days, label);
  double price;

  if (date == NULL)
    return _tps_feed_fail_changed (titles[DATE], error);
  if (tps_csv_cell (row, columns[PRICE])[0] == '\0')
    return TRUE;
  if (!tps_text_to_number (tps_csv_cell (row, columns[PRICE]), &price))
    return _tps_feed_fail_changed (titles[PRICE], error);

  if (day == NULL || strcmp (date, day->date) > 0)
    {
      day = g_memdup2 (&(LatestDay){ date, g_array_new (FALSE, FALSE, sizeof price) }, sizeof *day);
      g_hash_table_insert (days, g_strdup (label), day);
    }
  if (day->date == date)
    g_array_append_val (day->prices, price);
  if (g_strcmp0 (date, reader->edition->date) > 0)
    reader->edition->date = date;
  return TRUE;
}

static void
add_card (gpointer label, gpointer data, gpointer reader)
{
  const LatestDay *day = data;
  double median = tps_median (day->prices);
  TpsOffer offer = { .amount = _tps_feed_usd (round (median * 100) / 100),
                     .date = day->date,
                     .terms = TPS_TERMS_LISTING,
                     .n_observations = day->prices->len };

  if (_tps_feed_name_card (reader, label, NAN, &offer))
    _tps_feed_add_offer (reader, offer);
}

gboolean
_tps_feed_read_listings (TpsFeedReader *reader, const char *text, const char *name, GError **error)
{
  g_autoptr (TpsCsv) csv = tps_csv_parse (text, name, MAX_ROWS, error);
  g_autoptr (GHashTable) days =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, latest_day_free);
  int columns[N_COLUMNS];

  if (csv == NULL)
    return FALSE;
  reader->edition->feed = TPS_FEED_SHOP_LISTINGS;
  for (guint i = 0; i < N_COLUMNS; i++)
    if (csv->n_rows == 0 || (columns[i] = tps_csv_find_column (&csv->rows[0], titles[i])) < 0)
      {
        _tps_feed_fail_changed (titles[i], error);
        tps_error_locate (error, name, 1);
        return FALSE;
      }
  for (const TpsCsvRow *row = csv->rows + 1; row < csv->rows + csv->n_rows; row++)
    {
      /* A row of another width was cut short, or has a number cut in two. */
      if (row->n_cells != csv->rows[0].n_cells)
        g_set_error_literal (error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                             _ ("This row has not the same number of cells as the header"));
      else if (read_row (reader, row, columns, days, error))
        continue;
      tps_error_locate (error, name, row->line);
      return FALSE;
    }
  g_hash_table_foreach (days, add_card, reader);
  return TRUE;
}
