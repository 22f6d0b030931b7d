/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-suppliers.h"

#define SAMPLED_ROWS 200

static const char *
get_supplier (const TpsCsv *csv, const TpsQuoteColumns *columns, guint row)
{
  return tps_csv_cell (&csv->rows[row], columns->of[TPS_QUOTE_SUPPLIER]);
}

static const char *
get_product (const TpsCsv *csv, const TpsQuoteColumns *columns, guint row)
{
  return tps_csv_cell (&csv->rows[row], columns->of[TPS_QUOTE_PRODUCT]);
}

static gboolean
is_maker (const char *name, const char *product)
{
  gsize length = strlen (name);

  return tps_listing_names_maker (name)
         || (g_ascii_strncasecmp (name, product, length) == 0 && product[length] == ' ');
}

gboolean
tps_quote_suppliers_are_makers (const TpsCsv *csv, const TpsQuoteColumns *columns)
{
  guint first_row = columns->header_row + 1, n_named = 0, n_makers = 0;

  for (guint row = first_row; row < MIN (csv->n_rows, first_row + SAMPLED_ROWS); row++)
    {
      const char *name = get_supplier (csv, columns, row);

      n_named += name[0] != '\0';
      n_makers += name[0] != '\0' && is_maker (name, get_product (csv, columns, row));
    }
  /* Makers sell too, but a list from one of them names no other. */
  if (columns->is_certain[TPS_QUOTE_SUPPLIER])
    return n_named > 1 && n_makers == n_named && tps_quote_suppliers_vary (csv, columns);
  return n_named > 0 && 2 * n_makers >= n_named;
}

gboolean
tps_quote_suppliers_vary (const TpsCsv *csv, const TpsQuoteColumns *columns)
{
  int price = columns->of[columns->of[TPS_QUOTE_PRICE] >= 0 ? TPS_QUOTE_PRICE : TPS_QUOTE_TOTAL];
  const char *first = NULL;

  if (!columns->is_certain[TPS_QUOTE_SUPPLIER])
    return FALSE;
  for (guint row = columns->header_row + 1; row < csv->n_rows; row++)
    {
      if (get_product (csv, columns, row)[0] == '\0'
          || strpbrk (tps_csv_cell (&csv->rows[row], price), G_CSET_DIGITS) == NULL)
        continue;
      if (first == NULL)
        first = get_supplier (csv, columns, row);
      else if (g_ascii_strcasecmp (first, get_supplier (csv, columns, row)) != 0)
        return TRUE;
    }
  return FALSE;
}
