/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-keyed-table.h"

#include "tps-database.h"

static void
load (TpsKeyedTable *table)
{
  const TpsSchema *schema = table->schema;
  GHashTable *by_key;

  if (!g_once_init_enter_pointer (&table->by_key))
    return;
  by_key = g_hash_table_new (g_str_hash, g_str_equal);
  table->texts = g_string_chunk_new (4096);
  table->records = tps_database_read (schema, table->texts);
  for (guint i = 0; i < table->records->len; i++)
    {
      gpointer record = table->records->data + i * schema->record_size;

      g_hash_table_insert (by_key, (gpointer) tps_field_text (schema->fields, record), record);
    }
  g_once_init_leave_pointer (&table->by_key, by_key);
}

const GArray *
tps_keyed_table_get_records (TpsKeyedTable *table)
{
  load (table);
  return table->records;
}

gconstpointer
tps_keyed_table_find (TpsKeyedTable *table, const char *key)
{
  load (table);
  return key != NULL ? g_hash_table_lookup (table->by_key, key) : NULL;
}
