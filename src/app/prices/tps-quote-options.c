/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-options.h"

#include "tps-currency.h"
#include "tps-rows.h"
#include "tps-text.h"

#include <glib/gi18n.h>

struct _TpsQuoteOptions
{
  AdwBin parent_instance;

  AdwPreferencesPage *page;
  AdwComboRow *sheet_row;
  GtkEditable *supplier_row;
  GtkEditable *rate_row;
  GtkWidget *asking_row;

  /* The first choice of each leaves the matter open. */
  AdwComboRow *tax_row;
  AdwComboRow *currency_row;
  AdwComboRow *mark_row;
  AdwComboRow *order_row;

  AdwPreferencesGroup *columns_group; /* NULL until the chosen sheet has been read */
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
  self->page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->page));
}

static void
on_changed (TpsQuoteOptions *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_sheet_changed (TpsQuoteOptions *self)
{
  if (self->columns_group != NULL)
    adw_preferences_page_remove (self->page, g_steal_pointer (&self->columns_group));
  on_changed (self);
}

static AdwPreferencesGroup *
add_group (TpsQuoteOptions *self, const char *title)
{
  AdwPreferencesGroup *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);

  adw_preferences_page_add (self->page, group);
  return group;
}

static AdwComboRow *
add_choice (TpsQuoteOptions *self, AdwPreferencesGroup *group, const char *title,
            GtkStringList *choices, int index, void (*changed) (TpsQuoteOptions *))
{
  g_autoptr (GtkExpression) text =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  AdwComboRow *row = g_object_new (ADW_TYPE_COMBO_ROW, "use-markup", FALSE, "use-subtitle", TRUE,
                                   "subtitle-lines", 1, "expression", text, NULL);

  g_object_set (row, "title", title, "model", choices, "selected", index + 1, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (row), "property");
  g_signal_connect_object (row, "notify::selected", G_CALLBACK (changed), self, G_CONNECT_SWAPPED);
  adw_preferences_group_add (group, GTK_WIDGET (row));
  return row;
}

static AdwComboRow *
add_either (TpsQuoteOptions *self, AdwPreferencesGroup *group, const char *title, const char *first,
            const char *second)
{
  g_autoptr (GtkStringList) choices =
      gtk_string_list_new ((const char *[]){ _ ("As in the list"), first, second, NULL });

  return add_choice (self, group, title, choices, -1, on_changed);
}

static GtkEditable *
add_entry (TpsQuoteOptions *self, AdwPreferencesGroup *group, const char *title)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ENTRY_ROW, "title", title, NULL);

  g_signal_connect_object (row, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  adw_preferences_group_add (group, row);
  return GTK_EDITABLE (row);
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
add_gaps (TpsQuoteOptions *self, const TpsQuoteList *list)
{
  g_autoptr (GtkStringList) currencies =
      gtk_string_list_new ((const char *[]){ _ ("As in the list"), NULL });
  g_autoptr (GtkStringList) sheets = gtk_string_list_new (NULL);
  AdwPreferencesGroup *group;

  for (guint i = 0; i < list->sheets->len; i++)
    gtk_string_list_take (sheets, tps_text_excerpt (tps_quote_list_get_sheet_name (list, i)));
  if (list->sheets->len > 1)
    self->sheet_row =
        add_choice (self, add_group (self, ""), _ ("Sheet"), sheets, -1, on_sheet_changed);
  for (guint i = 0; tps_currency_at (i) != NULL; i++)
    gtk_string_list_append (currencies, tps_currency_at (i));
  group = add_group (self, _ ("What the List Leaves Out"));
  self->supplier_row = add_entry (self, group, _ ("Supplier"));
  self->tax_row =
      add_either (self, group, _ ("Prices Are"), _ ("Before tax (net)"), _ ("With tax (gross)"));
  self->rate_row = add_entry (self, group, _ ("Tax Rate in Percent"));
  self->currency_row = add_choice (self, group, _ ("Currency"), currencies, -1, on_changed);
  adw_combo_row_set_enable_search (self->currency_row, TRUE);
  self->mark_row =
      add_either (self, group, _ ("Decimal Mark"), _ ("Point: 1,234.50"), _ ("Comma: 1.234,50"));
  self->order_row =
      add_either (self, group, _ ("Dates"), _ ("Day first: 31/12"), _ ("Month first: 12/31"));
}

static void
add_columns (TpsQuoteOptions *self, const TpsQuoteList *list)
{
  const char *const titles[TPS_QUOTE_N_ROLES] = {
    [TPS_QUOTE_PRODUCT] = _ ("Product"),          [TPS_QUOTE_QUANTITY] = _ ("Quantity"),
    [TPS_QUOTE_PRICE] = _ ("Unit Price"),         [TPS_QUOTE_TOTAL] = _ ("Total"),
    [TPS_QUOTE_CURRENCY] = _ ("Currency Column"), [TPS_QUOTE_TAX] = _ ("Tax Column"),
    [TPS_QUOTE_DISCOUNT] = _ ("Discount"),        [TPS_QUOTE_SUPPLIER] = _ ("Supplier Column"),
    [TPS_QUOTE_CONDITION] = _ ("New or Used"),    [TPS_QUOTE_CATEGORY] = _ ("Category"),
    [TPS_QUOTE_NUMBER] = _ ("Quote Number"),      [TPS_QUOTE_DATE] = _ ("Date"),
    [TPS_QUOTE_VALID_UNTIL] = _ ("Valid Until"),  [TPS_QUOTE_LEAD_TIME] = _ ("Delivery Time"),
    [TPS_QUOTE_DETAIL] = _ ("Description"),       [TPS_QUOTE_MEMORY] = _ ("Memory"),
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
  self->columns_group = add_group (self, _ ("Columns"));
  for (TpsQuoteRole role = 0; role < TPS_QUOTE_N_ROLES; role++)
    self->column_rows[role] =
        add_choice (self, self->columns_group, titles[role], columns, found->of[role], on_changed);
  self->header_row = add_choice (self, self->columns_group, _ ("Header Line"), lines,
                                 found->header_row, on_changed);
}

static const char *
ask_in (TpsQuoteOptions *self, gpointer row, const char *question)
{
  self->asking_row = row;
  return question;
}

const char *
tps_quote_options_show (TpsQuoteOptions *self, const TpsQuoteList *list, const TpsPriceBook *book)
{
  TpsTaxQuestion tax = tps_quote_list_find_tax_question (list, book);
  gboolean lacks_supplier = FALSE;
  guint doubts = 0;

  if (self->supplier_row == NULL)
    add_gaps (self, list);
  if (self->columns_group == NULL)
    add_columns (self, list);
  for (guint i = 0; i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);

      doubts |= tps_quote_line_needs_answer (line) ? line->doubts : 0;
      lacks_supplier |= line->supplier == NULL;
    }

  if (list->lines->len == 0)
    return ask_in (
        self,
        self->column_rows[list->answers.columns.of[TPS_QUOTE_PRODUCT] < 0 ? TPS_QUOTE_PRODUCT
                                                                          : TPS_QUOTE_PRICE],
        _ ("Which columns hold the products and their prices?"));
  if (doubts & TPS_DOUBT_BIT (TPS_DOUBT_DECIMAL_MARK) && list->answers.decimal_mark == 0)
    return ask_in (self, self->mark_row,
                   _ ("Does this list write decimals with a point or a comma?"));
  if (doubts & TPS_DOUBT_BIT (TPS_DOUBT_CURRENCY) && list->answers.currency == NULL)
    return ask_in (self, self->currency_row, _ ("Which currency are these prices in?"));
  if (doubts & TPS_DOUBT_BIT (TPS_DOUBT_DATE_ORDER) || list->terms.date.has_open_order
      || list->terms.valid_until.has_open_order)
    return ask_in (self, self->order_row, _ ("Do its dates start with the day or the month?"));
  if (tax == TPS_TAX_QUESTION_BASIS)
    return ask_in (self, self->tax_row, _ ("Do these prices include tax?"));
  if (tax == TPS_TAX_QUESTION_RATE)
    return ask_in (self, self->rate_row, _ ("What is the tax rate?"));
  return ask_in (self, self->supplier_row, lacks_supplier ? _ ("Who is the supplier?") : NULL);
}

void
tps_quote_options_ask (TpsQuoteOptions *self)
{
  gtk_widget_grab_focus (self->asking_row);
  if (ADW_IS_COMBO_ROW (self->asking_row))
    adw_action_row_activate (ADW_ACTION_ROW (self->asking_row));
}

void
tps_quote_options_set_sheet (TpsQuoteOptions *self, guint sheet)
{
  if (adw_combo_row_get_selected (self->sheet_row) == sheet)
    on_changed (self);
  else
    adw_combo_row_set_selected (self->sheet_row, sheet);
}

TpsQuoteChoices
tps_quote_options_get (TpsQuoteOptions *self)
{
  const char *supplier = gtk_editable_get_text (self->supplier_row),
             *rate = gtk_editable_get_text (self->rate_row);
  int currency = get_index (self->currency_row);
  TpsQuoteChoices choices = {
    .sheet = self->sheet_row != NULL ? adw_combo_row_get_selected (self->sheet_row) : 0,
    .has_columns = self->columns_group != NULL,
    .answers = {
      .decimal_mark = "\0.,"[adw_combo_row_get_selected (self->mark_row)],
      .currency = currency >= 0 ? tps_currency_at (currency) : NULL,
      .supplier = supplier[strspn (supplier, " ")] != '\0' ? supplier : NULL,
      .tax.basis = adw_combo_row_get_selected (self->tax_row),
      .date_order = adw_combo_row_get_selected (self->order_row),
    },
  };
  TpsQuoteColumns *columns = &choices.answers.columns;

  tps_widget_set_tone (self->rate_row,
                       rate[0] == '\0' || tps_tax_parse_rate ("", rate, &choices.answers.tax, NULL)
                           ? NULL
                           : "error");
  if (!choices.has_columns)
    return choices;
  columns->header_row = get_index (self->header_row);
  for (TpsQuoteRole role = 0; role < TPS_QUOTE_N_ROLES; role++)
    {
      columns->of[role] = get_index (self->column_rows[role]);
      columns->is_certain[role] =
          self->found.is_certain[role] || columns->of[role] != self->found.of[role];
    }
  return choices;
}
