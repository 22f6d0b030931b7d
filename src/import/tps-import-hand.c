/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Models and cards that the user types in. */

#include "tps-error.h"
#include "tps-field-text.h"
#include "tps-import-private.h"
#include "tps-search.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <string.h>

TpsModelEntry
tps_model_entry_blank (void)
{
  TpsModelEntry entry = { 0 };

  tps_schema_clear (&tps_model_schema, &entry.record);
  entry.record.weights_open = "yes";
  entry.record.sources = "user";
  return entry;
}

TpsCardRecord
tps_card_record_blank (void)
{
  TpsCardRecord record;

  tps_schema_clear (&tps_card_schema, &record);
  record.spec.segment = "desktop";
  record.spec.dies = 1;
  record.sources = "user";
  return record;
}

TpsCardRecord
tps_card_record_copy_of (TpsCard *card)
{
  TpsCardRecord record = *tps_card_get_record (card);

  record.spec.id = NULL;
  record.aliases = NULL;
  record.launch_price_usd = tps_card_record_blank ().launch_price_usd;
  record.sources = "user";
  /* Figures without a source stay marked so; the other marks are about the original alone. */
  record.marks = tps_text_list_has (record.marks, "unsourced") ? "unsourced" : NULL;
  return record;
}

static gboolean
set_typed (const TpsSchema *schema, gpointer record, const char *key, const char *text,
           GError **error)
{
  const TpsField *field = tps_schema_find (schema, key);
  TpsTextStyle style = { .has_decimal_point = TRUE };
  g_autofree char *valid = g_strstrip (g_utf8_make_valid (text, -1));
  g_autofree char *shown = tps_text_excerpt (key);

  if (field == NULL || field->type == TPS_FIELD_ID)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("“%s” is not a field that can be set"), shown);
  return tps_field_read (field, record, valid, &style, error);
}

gboolean
tps_model_entry_set (TpsModelEntry *entry, const char *key, const char *text, GError **error)
{
  if (entry->record.architecture_id != NULL && g_str_has_suffix (key, "parameters"))
    return tps_fail (error, TPS_ERROR_USAGE,
                     _ ("This model is sized from its architecture, so its parameters cannot be "
                        "set"));
  return set_typed (&tps_model_schema, &entry->record, key, text, error);
}

gboolean
tps_card_record_set (TpsCardRecord *record, const char *key, const char *text, GError **error)
{
  return set_typed (&tps_card_schema, record, key, text, error);
}

void
_tps_card_record_settle_vendor (TpsCardRecord *record)
{
  static const char *const vendors[][2] = {
    { "NVIDIA", " nvidia geforce rtx gtx quadro tesla " },
    { "AMD", " amd radeon instinct rx " },
    { "Intel", " intel arc " },
    { "Apple", " apple " },
  };
  const char *given = record->spec.vendor_name;
  g_autofree char *words = tps_words (given != NULL ? given : record->name);
  g_auto (GStrv) each = g_strsplit (words, " ", -1);

  for (guint i = 0; i < G_N_ELEMENTS (vendors); i++)
    for (char **word = each; *word != NULL; word++)
      {
        g_autofree char *spaced = g_strconcat (" ", *word, " ", NULL);

        if (strstr (vendors[i][1], spaced) != NULL)
          {
            record->spec.vendor_name = vendors[i][0];
            return;
          }
      }
  if (given == NULL)
    record->spec.vendor_name = "Other";
}

static gboolean
refuse_name (const char *name, const char *holder_id, GError **error)
{
  g_autofree char *shown = tps_text_excerpt (name);

  return tps_fail (error, TPS_ERROR_USAGE,
                   _ ("The name “%s” is taken by %s. Choose another, or edit that entry."), shown,
                   holder_id);
}

static gboolean
refuse_no_name (GError **error)
{
  return tps_fail (error, TPS_ERROR_USAGE, _ ("%s is missing"), "name");
}

gboolean
tps_import_model_entry (TpsImport *import, const TpsModelEntry *given, GError **error)
{
  const TpsEntryIndex *entries = &import->index->models;
  const TpsModelEntry *old = _tps_entry_index_find (entries, given->record.spec.id);
  TpsModelEntry entry = *given;
  const TpsModelEntry *namesake;

  if (entry.record.name == NULL)
    return refuse_no_name (error);
  namesake = _tps_entry_index_find_named (entries, entry.record.name);
  if (namesake != NULL && namesake != old
      && (old == NULL || !g_str_equal (old->record.name, entry.record.name)))
    {
      entry.record.spec.id = namesake->record.spec.id;
      if (old != NULL || !tps_model_entry_equal (&entry, namesake))
        return refuse_name (entry.record.name, namesake->record.spec.id, error);
    }
  if (entry.record.spec.id == NULL)
    entry.record.spec.id = _tps_entry_index_new_id (entries, TPS_USER_ID_PREFIX, entry.record.name);
  return _tps_import_put_model (import, &entry, error);
}

gboolean
tps_import_card_record (TpsImport *import, const TpsCardRecord *given, GError **error)
{
  const TpsEntryIndex *entries = &import->index->cards;
  const TpsCardRecord *old = _tps_entry_index_find (entries, given->spec.id);
  TpsCardRecord record = *given;
  const TpsCardRecord *namesake;

  if (record.name == NULL)
    return refuse_no_name (error);
  _tps_card_record_settle_vendor (&record);
  namesake = _tps_entry_index_find_named (entries, record.name);
  if (namesake != NULL && namesake != old && (old == NULL || !g_str_equal (old->name, record.name)))
    {
      record.spec.id = namesake->spec.id;
      if (old != NULL || !tps_card_record_equal (&record, namesake))
        return refuse_name (record.name, namesake->spec.id, error);
    }
  if (record.spec.id == NULL)
    record.spec.id = _tps_entry_index_new_id (entries, TPS_USER_ID_PREFIX, record.name);
  return _tps_import_put_card (import, &record, error);
}
