/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-shortlist.h"

#include "tps-error.h"
#include "tps-stored-record.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARACTERS 200

#define LIST(column, member, type)                                                                 \
  {                                                                                                \
    column, G_STRUCT_OFFSET (TpsShortlist, member), TPS_STORED_##type                              \
  }
#define ITEM(column, member, type)                                                                 \
  {                                                                                                \
    column, G_STRUCT_OFFSET (TpsShortlistItem, member), TPS_STORED_##type                          \
  }

static const TpsStoredField list_fields[] = {
  LIST ("id", id, ID),
  LIST ("name", name, NAME),
  LIST ("holds_alternatives", holds_alternatives, FLAG),
  LIST ("requester", requester, TEXT),
  LIST ("cost_centre", cost_centre, TEXT),
  { NULL },
};

static const TpsStoredField item_fields[] = {
  ITEM ("id", id, ID),
  ITEM ("build_id", build_id, NAME),
  ITEM ("build_name", build_name, NAME),
  ITEM ("model_id", model_id, NAME),
  ITEM ("model_name", model_name, NAME),
  ITEM ("scenario", scenario, SCENARIO),
  ITEM ("target_tps", target_tps, NUMBER),
  ITEM ("quantity", quantity, COUNT),
  ITEM ("amount, currency", price, MONEY),
  ITEM ("supplier", supplier, TEXT),
  ITEM ("used", used, FLAG),
  ITEM ("note", note, TEXT),
  ITEM ("price_date", price_date, TEXT),
  ITEM ("tax, tax_rate", tax, TAX),
  ITEM ("owned_id", owned_id, TEXT),
  ITEM ("chosen", chosen, FLAG),
  { NULL },
};

TpsShortlist *
tps_shortlist_copy_empty (const TpsShortlist *list)
{
  TpsShortlist *copy = g_memdup2 (list, sizeof *list);

  copy->items = g_array_new (FALSE, FALSE, sizeof (TpsShortlistItem));
  copy->texts = g_string_chunk_new (1024);
  tps_stored_keep_texts (list_fields, copy, copy->texts);
  return copy;
}

TpsShortlist *
tps_shortlist_new (gint64 id, const char *name)
{
  return tps_shortlist_copy_empty (&(TpsShortlist){ id, name });
}

void
tps_shortlist_append (TpsShortlist *list, const TpsShortlistItem *item)
{
  TpsShortlistItem copy = *item;

  tps_stored_keep_texts (item_fields, &copy, list->texts);
  g_array_append_val (list->items, copy);
}

TpsShortlist *
tps_shortlist_copy (const TpsShortlist *list)
{
  TpsShortlist *copy = tps_shortlist_copy_empty (list);

  for (guint i = 0; i < list->items->len; i++)
    tps_shortlist_append (copy, tps_shortlist_at (list, i));
  return copy;
}

void
tps_shortlist_free (TpsShortlist *list)
{
  g_array_unref (list->items);
  g_string_chunk_free (list->texts);
  g_free (list);
}

/* The item's values without those that tell nothing about what it is. */
static char *
write_identity (TpsShortlistItem item)
{
  item.id = item.quantity = 0;
  item.build_name = item.model_name = "";
  item.price_date = NULL;
  item.chosen = FALSE;
  return tps_stored_dup_values (item_fields, &item);
}

gboolean
tps_shortlist_items_are_alike (const TpsShortlistItem *a, const TpsShortlistItem *b)
{
  if (!g_str_equal (a->build_id, b->build_id) || !g_str_equal (a->model_id, b->model_id))
    return FALSE;

  g_autofree char *of_a = write_identity (*a);
  g_autofree char *of_b = write_identity (*b);

  return g_str_equal (of_a, of_b);
}

GPtrArray *
tps_shortlists_load (TpsStore *store, GError **error)
{
  g_autofree char *list_columns = tps_stored_dup_columns (list_fields);
  g_autofree char *item_columns = tps_stored_dup_columns (item_fields);
  /* Each starts with its id, which is the one name that the two tables share. */
  g_autofree char *sql =
      g_strdup_printf ("SELECT list.%s, item.%s FROM shortlists AS list"
                       " LEFT JOIN shortlist_items AS item ON shortlist_id = list.id"
                       " ORDER BY name COLLATE NOCASE, list.id, item.id",
                       list_columns, item_columns);
  g_autoptr (TpsRows) rows = tps_store_select (store, error, sql, "");
  TpsShortlist *list = NULL;
  GPtrArray *lists;

  if (rows == NULL)
    return NULL;
  lists = g_ptr_array_new_with_free_func ((GDestroyNotify) tps_shortlist_free);
  while (tps_rows_next (rows))
    {
      TpsShortlistItem item = { 0 };
      TpsShortlist head = { 0 };

      tps_stored_read (item_fields, rows, tps_stored_read (list_fields, rows, 0, &head), &item);
      if (list == NULL || list->id != head.id)
        {
          list = tps_shortlist_copy_empty (&head);
          g_ptr_array_add (lists, list);
        }
      if (item.id != 0)
        tps_shortlist_append (list, &item);
    }
  return lists;
}

TpsShortlist *
tps_shortlists_find (GPtrArray *lists, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *wanted = g_utf8_casefold (g_strstrip (valid), -1);

  for (guint i = 0; i < lists->len; i++)
    {
      TpsShortlist *list = lists->pdata[i];
      g_autofree char *folded = g_utf8_casefold (list->name, -1);

      if (g_str_equal (folded, wanted))
        return list;
    }
  return NULL;
}

/* The name without space around it, if the list with this id may have it. */
static char *
claim_name (TpsStore *store, gint64 id, const char *name, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_utf8_make_valid (name, -1));
  g_autoptr (GPtrArray) lists = tps_shortlists_load (store, error);
  const TpsShortlist *holder = lists != NULL ? tps_shortlists_find (lists, trimmed) : NULL;

  if (lists == NULL)
    return NULL;
  if (trimmed[0] == '\0' || g_utf8_strlen (trimmed, -1) > MAX_NAME_CHARACTERS)
    g_set_error (error, TPS_ERROR, TPS_ERROR_USAGE, _ ("A shortlist’s name has 1 to %d characters"),
                 MAX_NAME_CHARACTERS);
  else if (holder != NULL && holder->id != id)
    g_set_error (error, TPS_ERROR, TPS_ERROR_USAGE, _ ("There is already a shortlist “%s”"),
                 holder->name);
  else
    return g_steal_pointer (&trimmed);
  return NULL;
}

static gboolean
write_head (TpsStore *store, const TpsShortlist *list, gboolean is_new, GError **error)
{
  g_autofree char *name = claim_name (store, is_new ? 0 : list->id, list->name, error);
  g_autofree char *columns = tps_stored_dup_columns (list_fields);
  g_autofree char *values = NULL;
  g_autofree char *sql = NULL;
  TpsShortlist named = *list;

  if (name == NULL)
    return FALSE;
  named.name = name;
  values = tps_stored_dup_values (list_fields, &named);
  sql = g_strdup_printf (is_new ? "INSERT INTO shortlists (%s) VALUES (%s)"
                                : "UPDATE shortlists SET (%s) = (%s) WHERE id = ?",
                         columns, values);
  return tps_store_run (store, error, sql, is_new ? "" : "l", list->id);
}

gboolean
tps_shortlists_insert (TpsStore *store, const TpsShortlist *list, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);
  gint64 id;

  if (transaction == NULL || !write_head (store, list, TRUE, error))
    return FALSE;
  id = tps_store_get_last_id (store);
  for (guint i = 0; i < list->items->len; i++)
    if (!tps_shortlists_put_item (store, id, tps_shortlist_at (list, i), error))
      return FALSE;
  return tps_transaction_commit (transaction, error);
}

gboolean
tps_shortlists_update (TpsStore *store, const TpsShortlist *list, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  return transaction != NULL && write_head (store, list, FALSE, error)
         && tps_transaction_commit (transaction, error);
}

gboolean
tps_shortlists_choose (TpsStore *store, gint64 list_id, gint64 item_id, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  return transaction != NULL
         && tps_store_run (store, error,
                           "UPDATE shortlists SET holds_alternatives = 1 WHERE id = ?", "l",
                           list_id)
         && tps_store_run (store, error,
                           "UPDATE shortlist_items SET chosen = (id = ?) WHERE shortlist_id = ?",
                           "ll", item_id, list_id)
         && tps_transaction_commit (transaction, error);
}

gboolean
tps_shortlists_remove (TpsStore *store, gint64 id, GError **error)
{
  return tps_store_run (store, error, "DELETE FROM shortlists WHERE id = ?", "l", id);
}

gboolean
tps_shortlists_put_item (TpsStore *store, gint64 list_id, const TpsShortlistItem *item,
                         GError **error)
{
  g_autofree char *columns = tps_stored_dup_columns (item_fields);
  g_autofree char *values = tps_stored_dup_values (item_fields, item);
  g_autofree char *sql = g_strdup_printf (
      "INSERT OR REPLACE INTO shortlist_items (shortlist_id, %s) VALUES (?, %s)", columns, values);

  if (item->quantity < 1 || item->quantity > TPS_SHORTLIST_MAX_QUANTITY)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("A quantity is from 1 to %d"),
                     TPS_SHORTLIST_MAX_QUANTITY);
  return tps_store_run (store, error, sql, "l", list_id);
}

gboolean
tps_shortlists_remove_item (TpsStore *store, gint64 item_id, GError **error)
{
  return tps_store_run (store, error, "DELETE FROM shortlist_items WHERE id = ?", "l", item_id);
}
