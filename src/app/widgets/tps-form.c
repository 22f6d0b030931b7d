/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-form.h"

#include "tps-amount-text.h"
#include "tps-currency.h"
#include "tps-error.h"
#include "tps-rows.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <langinfo.h>

#define MAX_FIELD_CHARACTERS 2000

struct _TpsForm
{
  AdwDialog parent_instance;

  GtkButton *submit_button;
  GtkLabel *error_label;
  TpsRowPage *page;

  GHashTable *fields;
  GStringChunk *texts;
  TpsSubmit submit;
  gpointer data;
  GDestroyNotify free_data;
  gboolean is_writing;
};

G_DEFINE_FINAL_TYPE (TpsForm, tps_form, ADW_TYPE_DIALOG)

static void
unmark_field (gpointer key, gpointer row, gpointer unused)
{
  tps_widget_set_tone (row, NULL);
}

/* A dialog keeps the size that it opened with, which has no room for a message. */
static void
show_error (TpsForm *self, const char *message)
{
  GtkWidget *child = adw_dialog_get_child (ADW_DIALOG (self));
  int height;

  tps_label_set_optional (self->error_label, message);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL,
                      adw_dialog_get_content_width (ADW_DIALOG (self)), NULL, &height, NULL, NULL);
  adw_dialog_set_content_height (ADW_DIALOG (self), height);
}

void
tps_form_clear_error (TpsForm *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self->error_label)))
    return;
  g_hash_table_foreach (self->fields, unmark_field, NULL);
  show_error (self, NULL);
}

static void
on_failed (gpointer form, const GError *error)
{
  TpsForm *self = form;

  self->is_writing = FALSE;
  show_error (self, error->message);
  gtk_accessible_announce (GTK_ACCESSIBLE (self), error->message,
                           GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_HIGH);
}

static void
on_submit (TpsForm *self)
{
  g_autoptr (GError) error = NULL;

  tps_form_clear_error (self);
  if (!self->submit (self, self->data, &error))
    on_failed (self, error);
  else if (!self->is_writing)
    adw_dialog_close (ADW_DIALOG (self));
}

gboolean
tps_form_write (TpsForm *self, const TpsWrite *write, gpointer data)
{
  self->is_writing = TRUE;
  tps_write_from_dialog (self, write, data, on_failed);
  return TRUE;
}

static void
tps_form_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_FORM);
  G_OBJECT_CLASS (tps_form_parent_class)->dispose (object);
}

static void
tps_form_finalize (GObject *object)
{
  TpsForm *self = TPS_FORM (object);

  if (self->free_data != NULL)
    self->free_data (self->data);
  g_hash_table_unref (self->fields);
  g_string_chunk_free (self->texts);
  G_OBJECT_CLASS (tps_form_parent_class)->finalize (object);
}

static void
tps_form_class_init (TpsFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_form_dispose;
  G_OBJECT_CLASS (klass)->finalize = tps_form_finalize;
  g_type_ensure (TPS_TYPE_ROW_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/example/TpsCalc/tps-form.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsForm, submit_button);
  gtk_widget_class_bind_template_child (widget_class, TpsForm, error_label);
  gtk_widget_class_bind_template_child (widget_class, TpsForm, page);
  gtk_widget_class_bind_template_callback (widget_class, on_submit);
  gtk_widget_class_bind_template_callback (widget_class, adw_dialog_close);
}

static void
tps_form_init (TpsForm *self)
{
  self->fields = g_hash_table_new (g_str_hash, g_str_equal);
  self->texts = g_string_chunk_new (256);
  gtk_widget_init_template (GTK_WIDGET (self));
}

TpsForm *
tps_form_new (const char *title, const char *button_label, TpsSubmit submit, gpointer data,
              GDestroyNotify free_data)
{
  TpsForm *self = g_object_new (TPS_TYPE_FORM, "title", title, NULL);

  gtk_button_set_label (self->submit_button, button_label);
  self->submit = submit;
  self->data = data;
  self->free_data = free_data;
  return self;
}

void
tps_form_present (TpsForm *self, gpointer parent)
{
  adw_dialog_present (ADW_DIALOG (self), parent);
}

TpsRowPage *
tps_form_get_page (TpsForm *self)
{
  return self->page;
}

gpointer
tps_form_add (TpsForm *self, const char *key, gpointer row)
{
  tps_row_page_add (self->page, row);
  gtk_widget_set_name (row, key);
  if (g_hash_table_size (self->fields) == 0)
    adw_dialog_set_focus (ADW_DIALOG (self), row);
  g_hash_table_insert (self->fields, (gpointer) key, row);
  return row;
}

gpointer
tps_form_find (TpsForm *self, const char *key)
{
  return g_hash_table_lookup (self->fields, key);
}

gboolean
tps_form_reject (TpsForm *self, const char *key)
{
  tps_widget_set_tone (tps_form_find (self, key), "error");
  gtk_widget_grab_focus (tps_form_find (self, key));
  return FALSE;
}

void
tps_form_add_text (TpsForm *self, const char *key, const char *title, const char *text)
{
  GtkEditable *row =
      g_object_new (ADW_TYPE_ENTRY_ROW, "title", title, "text", text != NULL ? text : "", NULL);

  if (text == NULL || g_utf8_strlen (text, -1) < MAX_FIELD_CHARACTERS)
    gtk_text_set_max_length (GTK_TEXT (gtk_editable_get_delegate (row)), MAX_FIELD_CHARACTERS);
  g_signal_connect_swapped (row, "entry-activated", G_CALLBACK (on_submit), self);
  g_signal_connect_swapped (row, "changed", G_CALLBACK (tps_form_clear_error), self);
  tps_form_add (self, key, row);
}

const char *
tps_form_get_text (TpsForm *self, const char *key)
{
  char *text =
      g_string_chunk_insert (self->texts, gtk_editable_get_text (tps_form_find (self, key)));

  g_strstrip (text);
  return text[0] != '\0' ? text : NULL;
}

void
tps_form_add_switch (TpsForm *self, const char *key, const char *title, gboolean is_on)
{
  tps_form_add (self, key,
                g_object_new (ADW_TYPE_SWITCH_ROW, "title", title, "active", is_on, NULL));
}

gboolean
tps_form_get_switch (TpsForm *self, const char *key)
{
  return adw_switch_row_get_active (tps_form_find (self, key));
}

void
tps_form_add_currency (TpsForm *self, const char *key, const char *title, const char *currency)
{
  g_autoptr (GtkStringList) codes = gtk_string_list_new (NULL);
  g_autoptr (GtkExpression) code =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  AdwComboRow *row = g_object_new (ADW_TYPE_COMBO_ROW, "title", title, "expression", code,
                                   "enable-search", TRUE, NULL);
  guint selected = 0;

  for (guint i = 0; tps_currency_at (i) != NULL; i++)
    {
      gtk_string_list_append (codes, tps_currency_at (i));
      if (g_str_equal (tps_currency_at (i), currency))
        selected = i;
    }
  adw_combo_row_set_model (row, G_LIST_MODEL (codes));
  adw_combo_row_set_selected (row, selected);
  tps_form_add (self, key, row);
}

const char *
tps_form_get_currency (TpsForm *self, const char *key)
{
  return tps_currency_at (adw_combo_row_get_selected (tps_form_find (self, key)));
}

char *
tps_localise_decimal (char *digits)
{
  return digits != NULL && *nl_langinfo (RADIXCHAR) == ',' ? g_strdelimit (digits, ".", ',')
                                                           : digits;
}

void
tps_form_add_money (TpsForm *self, const char *title, TpsMoney amount, const char *currency)
{
  g_autofree char *text = tps_localise_decimal (tps_money_to_decimal (amount));

  tps_form_add_text (self, "amount", title, text);
  tps_form_add_currency (self, "currency", _ ("Currency"),
                         tps_money_is_known (amount) ? amount.currency : currency);
}

gboolean
tps_form_get_money (TpsForm *self, gboolean is_required, TpsMoney *amount, GError **error)
{
  const char *text = tps_form_get_text (self, "amount");
  const char *currency = tps_form_get_currency (self, "currency");
  const char *named = text != NULL ? tps_amount_find_currency (text, FALSE) : NULL;
  gint64 units = 0;

  *amount = TPS_MONEY_UNKNOWN;
  if (text == NULL && !is_required)
    return TRUE;
  /* "750 €" says more than a list that was left as it came. */
  if (named != NULL && !tps_currency_can_be (named, currency))
    currency = tps_currency_find (named);

  if (currency == NULL)
    g_set_error (error, TPS_ERROR, TPS_ERROR_USAGE, _ ("Choose the currency that “%s” stands for"),
                 named);
  else if (text != NULL && tps_amount_read_typed (text, &units) && units > 0
           && units <= TPS_MONEY_MAX_UNITS)
    *amount = tps_money_of (units, currency);
  else
    g_set_error_literal (error, TPS_ERROR, TPS_ERROR_USAGE, _ ("Enter an amount above zero"));
  return tps_money_is_known (*amount) || tps_form_reject (self, "amount");
}
