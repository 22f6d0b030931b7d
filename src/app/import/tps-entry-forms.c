/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-entry-forms.h"

#include "tps-form.h"
#include "tps-import-outcome.h"
#include "tps-labels.h"
#include "tps-pick-row.h"
#include "tps-undo.h"

#include <glib/gi18n.h>
#include <math.h>

#define RECORD_KEY "tps-record"

/* With no key, it starts a group, and the title describes that. A list ends with no title. */
typedef struct
{
  const char *key;
  const char *title;
} Field;

static const Field model_fields[] = {
  { NULL,
    N_ ("A name and a size in parameters, such as 14B, are enough. The rest is then guessed, so importing the model’s file gives better figures. Active parameters are the 3B of a name such as 30B-A3B.") },
  { "name", N_ ("Name") },
  { "parameters", N_ ("Parameters") },
  { "active_parameters", N_ ("Active Parameters") },
  { NULL, N_ ("Optional") },
  { "organisation", N_ ("Organisation") },
  { "published", N_ ("Published") },
  { "licence", N_ ("Licence") },
  { "link", N_ ("Link") },
  { NULL },
};

static const Field card_fields[] = {
  { NULL,
    N_ ("A name, the memory and the bandwidth are enough. Bandwidth is how fast the card reads its memory; the maker’s page gives it.") },
  { "name", N_ ("Name") },
  { "memory_gib", N_ ("Memory in GiB") },
  { "bandwidth_gbs", N_ ("Bandwidth in GB/s") },
  { "segment", N_ ("Segment") },
  { NULL,
    N_ ("These make its speeds more certain. An architecture is a name such as Blackwell or RDNA 4; TFLOPS measure computing power.") },
  { "vendor", N_ ("Vendor") },
  { "architecture", N_ ("Architecture") },
  { "chip", N_ ("Chip") },
  { "memory_type", N_ ("Memory Type") },
  { "fp32_tflops", N_ ("FP32 TFLOPS") },
  { "matrix_fp16_tflops", N_ ("Matrix FP16 TFLOPS") },
  { NULL, N_ ("These show in comparisons.") },
  { "released", N_ ("Released") },
  { "tdp_w", N_ ("Power in Watts") },
  { "slot_width", N_ ("Slots") },
  { "length_mm", N_ ("Length in Millimetres") },
  { "power_connectors", N_ ("Power Connectors") },
  { "suggested_psu_w", N_ ("Suggested Supply in Watts") },
  { NULL },
};

static TpsCatalog *
get_catalog (gpointer widget)
{
  return tps_state_get_catalog (tps_state_of (widget));
}

static void
add_segment_row (TpsForm *form, const Field *field)
{
  g_auto (GStrv) segments = g_strsplit (TPS_SEGMENTS, ";", -1);
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  for (char **segment = segments; *segment != NULL; segment++)
    gtk_string_list_append (labels, tps_segment_label (*segment));
  tps_form_add (
      form, field->key,
      g_object_new (ADW_TYPE_COMBO_ROW, "title", _ (field->title), "model", labels, NULL));
}

static void
add_fields (TpsForm *form, const Field *fields, gboolean with_sizes)
{
  for (const Field *field = fields; field->title != NULL; field++)
    if (field->key == NULL)
      tps_row_page_add_group (tps_form_get_page (form), NULL, with_sizes ? _ (field->title) : NULL);
    else if (g_str_equal (field->key, "segment"))
      add_segment_row (form, field);
    else if (with_sizes || !g_str_has_suffix (field->key, "parameters"))
      tps_form_add_text (form, field->key, _ (field->title), NULL);
}

static char *
dup_field_text (const TpsField *field, gconstpointer record)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!g_str_has_suffix (field->key, "parameters")
      || fmod (tps_field_number (field, record), 1e7) != 0)
    return tps_field_dup_text (field, record);
  return g_strconcat (
      g_ascii_formatd (digits, sizeof digits, "%.15g", tps_field_number (field, record) / 1e9), "B",
      NULL);
}

static void
show_record (TpsForm *form, const Field *fields, const TpsSchema *schema, gconstpointer record)
{
  g_auto (GStrv) segments = g_strsplit (TPS_SEGMENTS, ";", -1);

  for (const Field *field = fields; field->title != NULL; field++)
    {
      gpointer row = field->key != NULL ? tps_form_find (form, field->key) : NULL;
      g_autofree char *text =
          row != NULL ? dup_field_text (tps_schema_find (schema, field->key), record) : NULL;

      if (GTK_IS_EDITABLE (row))
        gtk_editable_set_text (row, text != NULL ? text : "");
      for (guint i = 0; ADW_IS_COMBO_ROW (row) && segments[i] != NULL; i++)
        if (g_strcmp0 (segments[i], text) == 0)
          adw_combo_row_set_selected (row, i);
    }
}

/* The message names the field as a file would. */
static gboolean
reject (TpsForm *form, const Field *field, GError **error)
{
  GString *message = g_string_new_take ((*error)->message);
  g_autofree char *title = g_strdup_printf (_ ("“%s”"), _ (field->title));

  g_string_replace (message, field->key, title, 1);
  (*error)->message = g_string_free (message, FALSE);
  return tps_form_reject (form, field->key);
}

typedef gboolean (*SetField) (gpointer record, const char *key, const char *text, GError **error);

static gboolean
read_record (TpsForm *form, const Field *fields, SetField set, gpointer record, GError **error)
{
  g_auto (GStrv) segments = g_strsplit (TPS_SEGMENTS, ";", -1);

  for (const Field *field = fields; field->title != NULL; field++)
    {
      gpointer row = field->key != NULL ? tps_form_find (form, field->key) : NULL;
      const char *text;

      if (row == NULL)
        continue;
      text = ADW_IS_COMBO_ROW (row) ? segments[adw_combo_row_get_selected (row)]
                                    : tps_form_get_text (form, field->key);
      /* A missing vendor is told from the name. */
      if (text == NULL && g_str_equal (field->key, "vendor"))
        ((TpsCardRecord *) record)->spec.vendor_name = NULL;
      else if (!set (record, field->key, text != NULL ? text : "", error))
        return reject (form, field, error);
    }
  return TRUE;
}

static gboolean
save_model (TpsForm *form, gpointer original, GError **error)
{
  TpsModelEntry entry = *(TpsModelEntry *) original;
  g_autoptr (TpsImport) import = tps_import_new (get_catalog (form));

  if (!read_record (form, model_fields, (SetField) tps_model_entry_set, &entry, error)
      || !tps_import_model_entry (import, &entry, error))
    return FALSE;
  /* Only what was typed counts as changed: the entry may have been edited while the form was open.
   */
  g_array_index (import->models, TpsModelChange, 0).before = *(TpsModelEntry *) original;
  return tps_form_write (form, &tps_import_write, g_steal_pointer (&import));
}

static void
present_model_form (GSimpleAction *action, GVariant *id, gpointer shell)
{
  TpsModel *model =
      id != NULL ? tps_catalog_find_model (get_catalog (shell), g_variant_get_string (id, NULL))
                 : NULL;
  TpsModelEntry entry = model != NULL ? tps_model_entry_of (model) : tps_model_entry_blank ();
  TpsForm *form = tps_form_new (model != NULL ? _ ("Edit Model") : _ ("New Model"), _ ("_Save"),
                                save_model, g_memdup2 (&entry, sizeof entry), g_free);

  add_fields (form, model_fields, entry.record.architecture_id == NULL);
  show_record (form, model_fields, &tps_model_schema, &entry.record);
  tps_form_present (form, shell);
}

static gboolean
save_card (TpsForm *form, gpointer original, GError **error)
{
  TpsCardRecord record = *(TpsCardRecord *) original;
  g_autoptr (TpsImport) import = tps_import_new (get_catalog (form));

  if (!read_record (form, card_fields, (SetField) tps_card_record_set, &record, error)
      || !tps_import_card_record (import, &record, error))
    return FALSE;
  g_array_index (import->cards, TpsCardChange, 0).before = *(TpsCardRecord *) original;
  return tps_form_write (form, &tps_import_write, g_steal_pointer (&import));
}

static void
on_template_chosen (TpsPickRow *row, GParamSpec *property, TpsForm *form)
{
  TpsCardRecord *record = g_object_get_data (G_OBJECT (row), RECORD_KEY);
  TpsCard *card = tps_pick_row_get (row);

  *record = card != NULL ? tps_card_record_copy_of (card) : tps_card_record_blank ();
  show_record (form, card_fields, &tps_card_schema, record);
}

static void
present_card_form (GSimpleAction *action, GVariant *id, gpointer shell)
{
  TpsCard *card = id != NULL
                      ? tps_catalog_find_card (get_catalog (shell), g_variant_get_string (id, NULL))
                      : NULL;
  gboolean is_new =
      card == NULL || g_str_equal (g_action_get_name (G_ACTION (action)), "copy-card");
  TpsCardRecord *record = g_new (TpsCardRecord, 1);
  TpsForm *form = tps_form_new (is_new ? _ ("New Card") : _ ("Edit Card"), _ ("_Save"), save_card,
                                record, g_free);
  TpsPickRow *start_row = NULL;

  *record = is_new ? tps_card_record_blank () : *tps_card_get_record (card);
  if (is_new)
    start_row =
        tps_row_page_add (tps_form_get_page (form),
                          tps_pick_row_new (TPS_TYPE_CARD, _ ("Start From"), _ ("An empty form")));
  add_fields (form, card_fields, TRUE);
  show_record (form, card_fields, &tps_card_schema, record);
  if (is_new)
    {
      g_object_set_data (G_OBJECT (start_row), RECORD_KEY, record);
      g_signal_connect_object (start_row, "notify::selected", G_CALLBACK (on_template_chosen), form,
                               G_CONNECT_DEFAULT);
      tps_pick_row_set (start_row, card);
    }
  tps_form_present (form, shell);
}

static gboolean
remove_entries (TpsStore *store, gpointer entries, GError **error)
{
  return tps_entries_remove (store, entries, error);
}

static gboolean
restore_entries (TpsStore *store, gpointer entries, GError **error)
{
  return tps_entries_restore (store, entries, error);
}

static void
choose_model_again (TpsShell *shell, gpointer entries)
{
  gtk_widget_activate_action (GTK_WIDGET (shell), "win.set-model", "s",
                              tps_model_get_id (((GPtrArray *) entries)->pdata[0]));
}

static void
remove_with_undo (TpsShell *shell, gpointer entry, const char *name)
{
  static const TpsUndoable removal = { remove_entries, restore_entries,
                                       (GDestroyNotify) g_ptr_array_unref };
  static const TpsUndoable removal_of_chosen = { remove_entries, restore_entries,
                                                 (GDestroyNotify) g_ptr_array_unref,
                                                 choose_model_again };
  gboolean is_chosen = entry == tps_state_get_model (tps_state_of (shell));
  GPtrArray *entries = g_ptr_array_new ();

  g_ptr_array_add (entries, entry);
  tps_change_with_undo (shell, is_chosen ? &removal_of_chosen : &removal, entries,
                        g_strdup_printf (_ ("“%s” removed"), name));
}

static void
remove_model (GSimpleAction *action, GVariant *id, gpointer shell)
{
  TpsModel *model = tps_catalog_find_model (get_catalog (shell), g_variant_get_string (id, NULL));

  if (model != NULL && tps_model_get_origin (model) == TPS_ORIGIN_USER)
    remove_with_undo (shell, model, tps_model_get_name (model));
}

static void
remove_card (GSimpleAction *action, GVariant *id, gpointer shell)
{
  TpsCard *card = tps_catalog_find_card (get_catalog (shell), g_variant_get_string (id, NULL));

  if (card != NULL && tps_card_get_origin (card) == TPS_ORIGIN_USER)
    remove_with_undo (shell, card, tps_card_get_name (card));
}

void
tps_entry_forms_install (TpsShell *shell)
{
  static const GActionEntry actions[] = {
    { "add-model", present_model_form },     { "edit-model", present_model_form, "s" },
    { "remove-model", remove_model, "s" },   { "add-card", present_card_form },
    { "copy-card", present_card_form, "s" }, { "edit-card", present_card_form, "s" },
    { "remove-card", remove_card, "s" }
  };

  g_action_map_add_action_entries (G_ACTION_MAP (shell), actions, G_N_ELEMENTS (actions), shell);
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_MODELS, _ ("M_odel by Hand…"), "win.add-model");
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_CARDS, _ ("_Card by Hand…"), "win.add-card");
}
