/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-table.h"

#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_TITLE_ROWS 20
#define MAX_TITLE_BYTES 4096
#define SUM_LABELS                                                                                 \
  "total;totals;grand total;subtotal;sum;average;avg;mean;median;summe;gesamt;mittelwert;durchschnitt;合计;总计;平均"
#define MAX_LABEL_BYTES 32

static int
find_column (const TpsCsvRow *header, const char *titles)
{
  g_auto (GStrv) each = g_strsplit (titles, ";", -1);
  int column = -1;

  for (char **title = each; column < 0 && *title != NULL; title++)
    column = tps_csv_find_column (header, *title);
  return column;
}

static guint
count_needed (const TpsCsvRow *row, const TpsFieldTitles *columns)
{
  guint count = 0;

  /* Comparing titles splits every cell into words. */
  for (guint i = 0; i < row->n_cells; i++)
    if (strnlen (row->cells[i], MAX_TITLE_BYTES) == MAX_TITLE_BYTES)
      return 0;
  for (; columns->key != NULL; columns++)
    count += columns->is_needed && find_column (row, columns->titles) >= 0;
  return count;
}

static gboolean
find_header (TpsTable *table, const TpsFieldTitles *columns, const char *file_name, GError **error)
{
  static const TpsCsvRow no_header = { .line = 1 };
  const TpsCsv *csv = table->csv;
  const TpsCsvRow *header = &no_header;
  guint most = 0;

  for (guint row = 0; row < MIN (csv->n_rows, MAX_TITLE_ROWS + 1); row++)
    {
      guint count = count_needed (&csv->rows[row], columns);

      if (count > most)
        {
          most = count;
          header = &csv->rows[row];
          table->first_row = row + 1;
        }
    }
  for (; columns->key != NULL; columns++)
    if (columns->is_needed && find_column (header, columns->titles) < 0)
      {
        g_autofree char *title = g_strndup (columns->titles, strcspn (columns->titles, ";"));

        g_set_error (error, TPS_ERROR, TPS_ERROR_BAD_DATA, _ ("There is no column named %s"),
                     title);
        tps_error_locate (error, file_name, header->line);
        return FALSE;
      }
  return TRUE;
}

static void
note_style (TpsTable *table)
{
  for (guint i = 0; i < table->schema->n_fields; i++)
    for (guint row = table->first_row; table->columns[i] >= 0 && row < table->csv->n_rows; row++)
      {
        const char *cell = tps_csv_cell (&table->csv->rows[row], table->columns[i]);

        if (table->schema->fields[i].type == TPS_FIELD_NUMBER)
          tps_text_style_note_number (&table->style, cell);
        else if (table->schema->fields[i].type == TPS_FIELD_DATE)
          tps_text_style_note_date (&table->style, cell);
      }
  if (table->csv->separator == ',' && !table->style.has_decimal_comma)
    table->style.has_decimal_point = TRUE;
}

/* Names, figures and dates are looked at before their fields are read. */
static gboolean
check_lengths (const TpsTable *table, const char *file_name, GError **error)
{
  for (guint i = 0; i < table->schema->n_fields; i++)
    {
      const TpsField *field = &table->schema->fields[i];

      if (table->columns[i] < 0
          || (field->type == TPS_FIELD_TEXT && g_strcmp0 (field->key, table->naming_key) != 0))
        continue;
      for (const TpsCsvRow *row = table->csv->rows + table->first_row;
           row < table->csv->rows + table->csv->n_rows; row++)
        if (strlen (tps_csv_cell (row, table->columns[i])) > TPS_FIELD_MAX_BYTES)
          {
            g_set_error (error, TPS_ERROR, TPS_ERROR_TOO_LARGE,
                         _ ("%s is longer than the limit of %d bytes"), field->key,
                         TPS_FIELD_MAX_BYTES);
            tps_error_locate (error, file_name, row->line);
            return FALSE;
          }
    }
  return TRUE;
}

TpsTable *
tps_table_parse (const char *text, const char *file_name, guint max_rows, const TpsSchema *schema,
                 const TpsFieldTitles *columns, gboolean takes_keys, GError **error)
{
  g_autoptr (TpsTable) table = g_malloc0 (sizeof *table + schema->n_fields * sizeof (int));
  const TpsCsvRow *header;

  table->schema = schema;
  table->csv = tps_csv_parse (text, file_name, max_rows, error);
  if (table->csv == NULL || !find_header (table, columns, file_name, error))
    return NULL;

  header = &table->csv->rows[table->first_row - 1];
  for (guint i = 0; i < schema->n_fields; i++)
    table->columns[i] = takes_keys ? tps_csv_find_column (header, schema->fields[i].key) : -1;
  for (; columns->key != NULL; columns++)
    {
      int *column = &table->columns[tps_schema_find (schema, columns->key) - schema->fields];

      if (table->naming_key == NULL && columns->is_needed)
        table->naming_key = columns->key;
      if (*column < 0)
        *column = find_column (header, columns->titles);
    }
  if (!check_lengths (table, file_name, error))
    return NULL;
  note_style (table);
  return g_steal_pointer (&table);
}

void
tps_table_free (TpsTable *table)
{
  g_clear_pointer (&table->csv, tps_csv_free);
  g_free (table);
}

const char *
tps_table_cell (const TpsTable *table, guint row, const char *key)
{
  int column = table->columns[tps_schema_find (table->schema, key) - table->schema->fields];

  return column >= 0 ? tps_csv_unguard (tps_csv_cell (&table->csv->rows[row], column)) : NULL;
}

gboolean
tps_table_is_sum_label (const char *cell)
{
  g_autofree char *label = g_ascii_strdown (cell, (gssize) strnlen (cell, MAX_LABEL_BYTES));

  return tps_text_list_has (SUM_LABELS, g_strstrip (g_strdelimit (label, "*:", ' ')));
}

gboolean
tps_table_is_entry (const TpsTable *table, guint row)
{
  const TpsCsvRow *cells = &table->csv->rows[row];
  guint n_filled = 0;

  if (tps_table_is_sum_label (tps_csv_cell (cells, 0)))
    return FALSE;
  for (guint i = 0; i < cells->n_cells; i++)
    n_filled += cells->cells[i][0] != '\0';
  return n_filled > 1
         && !g_str_equal (tps_table_cell (table, row, table->naming_key),
                          tps_table_cell (table, table->first_row - 1, table->naming_key));
}

gboolean
tps_table_check_width (const TpsTable *table, guint row, GError **error)
{
  const TpsCsvRow *cells = &table->csv->rows[row];

  for (guint i = table->csv->rows[table->first_row - 1].n_cells; i < cells->n_cells; i++)
    if (cells->cells[i][0] != '\0')
      return tps_fail (error, TPS_ERROR_BAD_DATA,
                       _ ("This row has more cells than the header. Put a cell that holds the "
                          "separator in quotation marks."));
  return TRUE;
}

static gboolean
read_record (const TpsTable *table, guint row, gpointer record, GError **error)
{
  for (guint i = 0; i < table->schema->n_fields; i++)
    if (!tps_field_read (&table->schema->fields[i], record,
                         tps_csv_unguard (tps_csv_cell (&table->csv->rows[row], table->columns[i])),
                         &table->style, error))
      return FALSE;
  return TRUE;
}

GArray *
tps_table_read_records (const TpsTable *table, const char *file_name, GError **error)
{
  g_autoptr (GArray) records = g_array_new (FALSE, TRUE, table->schema->record_size);
  g_autofree char *record = g_malloc0 (table->schema->record_size);

  for (guint row = table->first_row; row < table->csv->n_rows; row++)
    {
      if (!tps_table_is_entry (table, row))
        continue;
      if (!tps_table_check_width (table, row, error) || !read_record (table, row, record, error))
        {
          tps_error_locate (error, file_name, table->csv->rows[row].line);
          return NULL;
        }
      g_array_append_vals (records, record, 1);
    }
  return g_steal_pointer (&records);
}
