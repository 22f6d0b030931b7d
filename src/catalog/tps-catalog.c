/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-catalog.h"

#include "tps-database.h"
#include "tps-text.h"

/* The cards, or the models. */
typedef struct
{
  GPtrArray *kept; /* owns every entry there has been */
  GPtrArray *current;
  GHashTable *current_by_id;
  GHashTable *built_in_by_id;
  GListStore *list; /* `current` again, made on first use */
} Collection;

struct _TpsCatalog
{
  GObject parent_instance;

  Collection cards;
  Collection models; /* see get_models() */
  gboolean has_all_models;
  GArray *standings;
  GPtrArray *host_tables; /* the built-in records, then each set of quoted ones there has been */
  GPtrArray *hosts;       /* made on first use */
  TpsBuild detected_cards;
  GStringChunk *texts;
  guint batch_depth;
  gboolean batch_has_changes;
};

G_DEFINE_FINAL_TYPE (TpsCatalog, tps_catalog, G_TYPE_OBJECT)

static guint changed_signal;

static void
collection_init (Collection *collection)
{
  collection->kept = g_ptr_array_new_with_free_func (g_object_unref);
  collection->current = g_ptr_array_new ();
  collection->current_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  collection->built_in_by_id = g_hash_table_new (g_str_hash, g_str_equal);
}

static void
collection_clear (Collection *collection)
{
  g_clear_object (&collection->list);
  g_hash_table_unref (collection->built_in_by_id);
  g_hash_table_unref (collection->current_by_id);
  g_ptr_array_unref (collection->current);
  g_ptr_array_unref (collection->kept);
}

/* Makes `entry`, or nothing if it is NULL, stand for the id. */
static void
collection_set (Collection *collection, const char *id, gpointer entry)
{
  gpointer old = g_hash_table_lookup (collection->current_by_id, id);
  guint position = collection->current->len;
  gboolean was_listed = old != NULL && g_ptr_array_find (collection->current, old, &position);
  gboolean is_listed =
      entry != NULL && !(TPS_IS_CARD (entry) && tps_card_get_origin (entry) == TPS_ORIGIN_DETECTED);

  if (was_listed)
    g_ptr_array_remove_index (collection->current, position);
  if (is_listed)
    g_ptr_array_insert (collection->current, (int) position, entry);
  /* An id that is already there keeps its key, so `id` need last only when it is new. */
  if (entry != NULL)
    g_hash_table_insert (collection->current_by_id, (gpointer) id, entry);
  else
    g_hash_table_remove (collection->current_by_id, id);
  if (collection->list != NULL)
    g_list_store_splice (collection->list, position, was_listed, &entry, is_listed);
}

static gpointer
collection_keep_built_in (Collection *collection, const char *id, gpointer entry)
{
  g_ptr_array_add (collection->kept, entry);
  g_hash_table_insert (collection->built_in_by_id, (gpointer) id, entry);
  return entry;
}

static GListModel *
collection_get_list (Collection *collection, GType entry_type)
{
  if (collection->list == NULL)
    {
      collection->list = g_list_store_new (entry_type);
      g_list_store_splice (collection->list, 0, 0, collection->current->pdata,
                           collection->current->len);
    }
  return G_LIST_MODEL (collection->list);
}

static TpsStanding
find_standing (TpsCatalog *self, const TpsCardRecord *card)
{
  TpsStanding standing = TPS_STANDING_CURRENT;

  for (guint i = 0; i < self->standings->len; i++)
    {
      const TpsStandingRecord *rule = &g_array_index (self->standings, TpsStandingRecord, i);
      const char *values = g_str_equal (rule->field, "architecture") ? card->spec.generation
                           : g_str_equal (rule->field, "segment")    ? card->spec.segment
                                                                     : card->marks;

      if (tps_text_list_has (values, rule->value))
        standing = MAX (standing, g_str_equal (rule->standing, "hidden") ? TPS_STANDING_HIDDEN
                                                                         : TPS_STANDING_LEGACY);
    }
  return standing;
}

static void
load_cards (TpsCatalog *self)
{
  g_autoptr (GArray) records = tps_database_read (&tps_card_schema, self->texts);

  self->standings = tps_database_read (&tps_standing_schema, self->texts);
  for (guint i = 0; i < records->len; i++)
    {
      const TpsCardRecord *record = &g_array_index (records, TpsCardRecord, i);
      TpsCard *card = tps_card_new (record, TPS_ORIGIN_BUILT_IN, find_standing (self, record));

      collection_set (&self->cards, record->spec.id,
                      collection_keep_built_in (&self->cards, record->spec.id, card));
    }
}

static TpsModel *
keep_model (TpsCatalog *self, const TpsModelRecord *record,
            const TpsArchitectureRecord *architecture)
{
  return collection_keep_built_in (&self->models, record->spec.id,
                                   tps_model_new (record, architecture, TPS_ORIGIN_BUILT_IN));
}

static TpsModel *
load_model (TpsCatalog *self, const char *id)
{
  TpsModelRecord record = { 0 };
  TpsArchitectureRecord architecture = { 0 };

  if (!tps_database_find (&tps_model_schema, id, &record, self->texts))
    return NULL;
  return keep_model (self, &record,
                     record.architecture_id != NULL
                             && tps_database_find (&tps_architecture_schema, record.architecture_id,
                                                   &architecture, self->texts)
                         ? &architecture
                         : NULL);
}

static void
load_models (TpsCatalog *self)
{
  g_autoptr (GArray) architectures = tps_database_read (&tps_architecture_schema, self->texts);
  g_autoptr (GArray) records = tps_database_read (&tps_model_schema, self->texts);
  g_autoptr (GHashTable) architectures_by_id = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < architectures->len; i++)
    {
      TpsArchitectureRecord *architecture =
          &g_array_index (architectures, TpsArchitectureRecord, i);

      g_hash_table_insert (architectures_by_id, (gpointer) architecture->id, architecture);
    }
  for (guint i = 0; i < records->len; i++)
    {
      const TpsModelRecord *record = &g_array_index (records, TpsModelRecord, i);
      const TpsArchitectureRecord *architecture =
          record->architecture_id != NULL
              ? g_hash_table_lookup (architectures_by_id, record->architecture_id)
              : NULL;
      TpsModel *loaded = g_hash_table_lookup (self->models.built_in_by_id, record->spec.id);

      collection_set (&self->models, record->spec.id,
                      loaded != NULL ? loaded : keep_model (self, record, architecture));
    }
}

/* Reading every model takes longer than the rest of a first answer, which needs only one. */
static Collection *
get_models (TpsCatalog *self)
{
  if (!self->has_all_models)
    load_models (self);
  self->has_all_models = TRUE;
  return &self->models;
}

static void
tps_catalog_finalize (GObject *object)
{
  TpsCatalog *self = TPS_CATALOG (object);

  collection_clear (&self->cards);
  collection_clear (&self->models);
  g_array_unref (self->standings);
  g_clear_pointer (&self->hosts, g_ptr_array_unref);
  g_ptr_array_unref (self->host_tables);
  g_string_chunk_free (self->texts);

  G_OBJECT_CLASS (tps_catalog_parent_class)->finalize (object);
}

static void
tps_catalog_class_init (TpsCatalogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tps_catalog_finalize;

  changed_signal = g_signal_new ("changed", TPS_TYPE_CATALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
tps_catalog_init (TpsCatalog *self)
{
  self->texts = g_string_chunk_new (65536);
  self->host_tables = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  collection_init (&self->cards);
  collection_init (&self->models);
  load_cards (self);
}

TpsCatalog *
tps_catalog_new (void)
{
  return g_object_new (TPS_TYPE_CATALOG, NULL);
}

GListModel *
tps_catalog_get_cards (TpsCatalog *self)
{
  return collection_get_list (&self->cards, TPS_TYPE_CARD);
}

GListModel *
tps_catalog_get_models (TpsCatalog *self)
{
  return collection_get_list (get_models (self), TPS_TYPE_MODEL);
}

GPtrArray *
tps_catalog_dup_cards (TpsCatalog *self)
{
  return g_ptr_array_copy (self->cards.current, NULL, NULL);
}

GPtrArray *
tps_catalog_dup_models (TpsCatalog *self)
{
  return g_ptr_array_copy (get_models (self)->current, NULL, NULL);
}

TpsCard *
tps_catalog_find_card (TpsCatalog *self, const char *id)
{
  return g_hash_table_lookup (self->cards.current_by_id, id);
}

TpsModel *
tps_catalog_find_built_in_model (TpsCatalog *self, const char *id)
{
  TpsModel *loaded = g_hash_table_lookup (self->models.built_in_by_id, id);

  return loaded != NULL || self->has_all_models ? loaded : load_model (self, id);
}

TpsModel *
tps_catalog_find_model (TpsCatalog *self, const char *id)
{
  return self->has_all_models ? g_hash_table_lookup (self->models.current_by_id, id)
                              : tps_catalog_find_built_in_model (self, id);
}

GPtrArray *
tps_catalog_dup_user_entries (TpsCatalog *self)
{
  GPtrArray *entries = g_ptr_array_new ();

  /* Putting a model loads them all, so until then none is the user's. */
  for (guint i = 0; i < self->models.current->len; i++)
    if (tps_model_get_origin (self->models.current->pdata[i]) == TPS_ORIGIN_USER)
      g_ptr_array_add (entries, self->models.current->pdata[i]);
  for (guint i = 0; i < self->cards.current->len; i++)
    if (tps_card_get_origin (self->cards.current->pdata[i]) == TPS_ORIGIN_USER)
      g_ptr_array_add (entries, self->cards.current->pdata[i]);
  return entries;
}

static void
list_hosts (GPtrArray *hosts, GArray *records)
{
  for (guint i = 0; i < records->len; i++)
    g_ptr_array_add (hosts, &g_array_index (records, TpsHostRecord, i).spec);
}

static void
list_built_in_hosts (TpsCatalog *self)
{
  if (self->host_tables->len == 0)
    g_ptr_array_add (self->host_tables, tps_database_read (&tps_host_schema, self->texts));
  g_clear_pointer (&self->hosts, g_ptr_array_unref);
  self->hosts = g_ptr_array_new ();
  list_hosts (self->hosts, self->host_tables->pdata[0]);
}

GPtrArray *
tps_catalog_get_hosts (TpsCatalog *self)
{
  if (self->hosts == NULL)
    list_built_in_hosts (self);
  return self->hosts;
}

void
tps_catalog_set_quoted_hosts (TpsCatalog *self, GArray *records)
{
  if (self->hosts == NULL && records->len == 0)
    return;
  list_built_in_hosts (self);
  list_hosts (self->hosts, records);
  g_ptr_array_add (self->host_tables, g_array_ref (records));
}

TpsBuild
tps_catalog_get_detected_cards (TpsCatalog *self)
{
  return self->detected_cards;
}

void
tps_catalog_set_detected_cards (TpsCatalog *self, const TpsBuild *build)
{
  self->detected_cards = *build;
}

void
tps_catalog_begin_batch (TpsCatalog *self)
{
  self->batch_depth++;
}

void
tps_catalog_end_batch (TpsCatalog *self)
{
  g_return_if_fail (self->batch_depth > 0);

  if (--self->batch_depth == 0 && self->batch_has_changes)
    {
      self->batch_has_changes = FALSE;
      g_signal_emit (self, changed_signal, 0);
    }
}

static void
change (TpsCatalog *self, Collection *collection, const char *id, gpointer entry)
{
  if (g_hash_table_lookup (collection->current_by_id, id) == entry)
    return;
  tps_catalog_begin_batch (self);
  collection_set (collection, id, entry);
  self->batch_has_changes = TRUE;
  tps_catalog_end_batch (self);
}

TpsCard *
tps_catalog_put_card (TpsCatalog *self, const TpsCardRecord *record, TpsOrigin origin)
{
  TpsStanding standing = find_standing (self, record);
  /* Whoever adds a card means to see it. */
  TpsCard *card = tps_card_new (
      record, origin, origin == TPS_ORIGIN_USER ? MIN (standing, TPS_STANDING_LEGACY) : standing);

  g_ptr_array_add (self->cards.kept, card);
  change (self, &self->cards, record->spec.id, card);
  return card;
}

TpsModel *
tps_catalog_put_model (TpsCatalog *self, const TpsModelRecord *record,
                       const TpsArchitectureRecord *architecture, TpsOrigin origin)
{
  TpsModel *model = tps_model_new (record, architecture, origin);

  g_ptr_array_add (self->models.kept, model);
  change (self, get_models (self), record->spec.id, model);
  return model;
}

void
tps_catalog_remove_card (TpsCatalog *self, const char *id)
{
  change (self, &self->cards, id, g_hash_table_lookup (self->cards.built_in_by_id, id));
}

void
tps_catalog_remove_model (TpsCatalog *self, const char *id)
{
  Collection *models = get_models (self);

  change (self, models, id, g_hash_table_lookup (models->built_in_by_id, id));
}
