/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-options.h"

#include "tps-currency.h"
#include "tps-row-page.h"
#include "tps-text.h"

#include <glib/gi18n.h>

struct _TpsQuoteOptions
{
  AdwBin parent_instance;

  /* The first choice of each list leaves the matter open. */
  GtkEditable *supplier_row;
  AdwComboRow *currency_row;
  AdwComboRow *mark_row;
  AdwComboRow *header_row;
  AdwComboRow *column_rows[TPS_QUOTE_N_ROLES];
  TpsQuoteColumns found;
};

G_DEFINE_FINAL_TYPE (TpsQuoteOptions, tps_quote_options, ADW_TYPE_BIN)

static guint changed_signal;

static void
tps_quote_options_class_init (TpsQuoteOptionsClass *klass)
{
  changed_signal = g_signal_new ("changed", TPS_TYPE_QUOTE_OPTIONS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
tps_quote_options_init (TpsQuoteOptions *self)
{
  adw_bin_set_child (ADW_BIN (self), g_object_new (TPS_TYPE_ROW_PAGE, NULL));
}

static TpsRowPage *
get_page (TpsQuoteOptions *self)
{
  return TPS_ROW_PAGE (adw_bin_get_child (ADW_BIN (self)));
}

static void
on_changed (TpsQuoteOptions *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static AdwComboRow *
add_choice (TpsQuoteOptions *self, const char *title, GtkStringList *choices, int index)
{
  g_autoptr (GtkExpression) text =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  AdwComboRow *row = g_object_new (ADW_TYPE_COMBO_ROW, "use-markup", FALSE, "use-subtitle", TRUE,
                                   "subtitle-lines", 1, "expression", text, NULL);

  g_object_set (row, "title", title, "model", choices, "selected", index + 1, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (row), "property");
  g_signal_connect_object (row, "notify::selected", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  return tps_row_page_add (get_page (self), row);
}

static int
get_index (AdwComboRow *row)
{
  return (int) adw_combo_row_get_selected (row) - 1;
}

static void
append_numbered (GtkStringList *choices, guint number, const char *text)
{
  g_autofree char *excerpt = tps_text_excerpt (text);

  gtk_string_list_take (choices, g_strdup_printf ("%u: %s", number, excerpt));
}

static void
add_gaps (TpsQuoteOptions *self)
{
  g_autoptr (GtkStringList) currencies =
      gtk_string_list_new ((const char *[]){ _ ("As in the list"), NULL });
  g_autoptr (GtkStringList) marks = gtk_string_list_new (
      (const char *[]){ _ ("As in the list"), _ ("Point: 1,234.50"), _ ("Comma: 1.234,50"), NULL });

  for (guint i = 0; tps_currency_at (i) != NULL; i++)
    gtk_string_list_append (currencies, tps_currency_at (i));
  tps_row_page_add_group (get_page (self), _ ("What the List Leaves Out"), NULL);
  self->supplier_row = tps_row_page_add (
      get_page (self), g_object_new (ADW_TYPE_ENTRY_ROW, "title", _ ("Supplier"), NULL));
  g_signal_connect_object (self->supplier_row, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  self->currency_row = add_choice (self, _ ("Currency"), currencies, -1);
  adw_combo_row_set_enable_search (self->currency_row, TRUE);
  self->mark_row = add_choice (self, _ ("Decimal Mark"), marks, -1);
}

void
tps_quote_options_fill (TpsQuoteOptions *self, const TpsQuoteList *list)
{
  const char *const titles[TPS_QUOTE_N_ROLES] = {
    [TPS_QUOTE_PRODUCT] = _ ("Product"),          [TPS_QUOTE_QUANTITY] = _ ("Quantity"),
    [TPS_QUOTE_PRICE] = _ ("Unit Price"),         [TPS_QUOTE_TOTAL] = _ ("Total"),
    [TPS_QUOTE_CURRENCY] = _ ("Currency Column"), [TPS_QUOTE_SUPPLIER] = _ ("Supplier Column"),
    [TPS_QUOTE_CONDITION] = _ ("New or Used"),    [TPS_QUOTE_DATE] = _ ("Date"),
    [TPS_QUOTE_DETAIL] = _ ("Description"),       [TPS_QUOTE_MEMORY] = _ ("Memory")
  };
  const TpsQuoteColumns *found = &list->answers.columns;
  const TpsCsv *csv = list->csv;
  g_autoptr (GtkStringList) lines =
      gtk_string_list_new ((const char *[]){ _ ("Not in the list"), NULL });
  g_autoptr (GtkStringList) columns =
      gtk_string_list_new ((const char *[]){ _ ("Not in the list"), NULL });
  const TpsCsvRow *sample = &csv->rows[MAX (found->header_row, 0)];
  guint n_columns = 0;

  for (guint i = 0; i < csv->n_rows; i++)
    {
      if (i < TPS_QUOTES_MAX_TITLE_ROWS)
        append_numbered (lines, csv->rows[i].line, tps_csv_cell (&csv->rows[i], 0));
      if (found->header_row < 0 && csv->rows[i].n_cells > n_columns)
        sample = &csv->rows[i];
      n_columns = MAX (n_columns, csv->rows[i].n_cells);
    }
  for (guint i = 0; i < n_columns; i++)
    append_numbered (columns, i + 1, tps_csv_cell (sample, (int) i));

  self->found = *found;
  add_gaps (self);
  tps_row_page_add_group (get_page (self), _ ("Columns"), NULL);
  for (TpsQuoteRole role = 0; role < TPS_QUOTE_N_ROLES; role++)
    self->column_rows[role] = add_choice (self, titles[role], columns, found->of[role]);
  self->header_row = add_choice (self, _ ("Header Line"), lines, found->header_row);
}

TpsQuoteAnswers
tps_quote_options_get (TpsQuoteOptions *self)
{
  const char *supplier = gtk_editable_get_text (self->supplier_row);
  int currency = get_index (self->currency_row);
  TpsQuoteAnswers answers = {
    .columns.header_row = get_index (self->header_row),
    .decimal_mark = "\0.,"[adw_combo_row_get_selected (self->mark_row)],
    .currency = currency >= 0 ? tps_currency_at (currency) : NULL,
    .supplier = supplier[strspn (supplier, " ")] != '\0' ? supplier : NULL,
  };

  for (TpsQuoteRole role = 0; role < TPS_QUOTE_N_ROLES; role++)
    {
      answers.columns.of[role] = get_index (self->column_rows[role]);
      answers.columns.is_certain[role] =
          self->found.is_certain[role] || answers.columns.of[role] != self->found.of[role];
    }
  return answers;
}
