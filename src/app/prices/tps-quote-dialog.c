/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-dialog.h"

#include "tps-form.h"
#include "tps-pick-row.h"
#include "tps-price-forms.h"
#include "tps-prices.h"
#include "tps-quote-job.h"
#include "tps-quote-options.h"
#include "tps-quote-row.h"
#include "tps-rows.h"
#include "tps-text.h"
#include "tps-worker.h"

#include <glib/gi18n.h>

/* What the user said of one line. It outlasts a change of columns. */
typedef struct
{
  TpsCard *card; /* NULL leaves the line out */
  TpsMoney price;
  gboolean used;
} Mend;

struct _TpsQuoteDialog
{
  AdwDialog parent_instance;

  TpsState *state;
  AdwWindowTitle *window_title;
  GtkWidget *import_button;
  TpsQuoteOptions *options;
  GtkStack *stack;
  GtkLabel *summary_label;
  GtkStringList *indexes; /* into the lines, as text, in the order shown */

  GBytes *bytes;
  char *name;
  TpsWorker *worker;
  TpsQuoteReading *reading;
  GHashTable *mends; /* by line number */
  guint mended_position;
};

G_DEFINE_FINAL_TYPE (TpsQuoteDialog, tps_quote_dialog, ADW_TYPE_DIALOG)

static TpsQuoteLine *
get_line (TpsQuoteDialog *self, guint position)
{
  return tps_quote_list_at (
      self->reading->list,
      g_ascii_strtoull (gtk_string_list_get_string (self->indexes, position), NULL, 10));
}

static const Mend *
find_mend (TpsQuoteDialog *self, const TpsQuoteLine *line)
{
  return g_hash_table_lookup (self->mends, GUINT_TO_POINTER (line->line));
}

static void
apply_mend (TpsQuoteDialog *self, TpsQuoteLine *line)
{
  const Mend *mend = find_mend (self, line);

  if (mend == NULL)
    return;
  line->card = mend->card;
  line->listing.kind = TPS_LISTING_CARD;
  line->listing.used = mend->used;
  line->total_disagrees = FALSE;
  if (mend->card == NULL)
    return;
  line->units = mend->price.units;
  line->currency = g_intern_string (mend->price.currency);
  line->doubt = TPS_PRICE_DOUBT_NONE;
}

static void
show_summary (TpsQuoteDialog *self)
{
  const TpsQuoteList *list = self->reading->list;
  guint n_settled = 0, n_open = 0;
  gboolean lacks_supplier = FALSE;

  for (guint i = 0; i < list->lines->len; i++)
    {
      n_settled += tps_quote_line_is_settled (tps_quote_list_at (list, i));
      n_open += tps_quote_line_needs_answer (tps_quote_list_at (list, i));
      lacks_supplier |= tps_quote_list_at (list, i)->supplier == NULL;
    }

  g_autofree char *settled =
      g_strdup_printf (ngettext ("%u price is ready", "%u prices are ready", n_settled), n_settled);
  g_autofree char *open =
      g_strdup_printf (ngettext ("%u line is left out unless you answer it",
                                 "%u lines are left out unless you answer them", n_open),
                       n_open);
  g_autofree char *summary =
      tps_join_parts (settled, n_open > 0 ? open : NULL,
                      lacks_supplier ? _ ("The supplier is not named yet") : NULL);

  gtk_label_set_text (self->summary_label, summary);
  gtk_widget_set_sensitive (self->import_button, n_settled > 0);
}

/* Questions first, then prices, then the rest. */
static void
list_lines (TpsQuoteDialog *self)
{
  const TpsQuoteList *list = self->reading->list;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) indexes = NULL;

  for (int rank = 0; rank < 3; rank++)
    for (guint i = 0; i < list->lines->len; i++)
      {
        const TpsQuoteLine *line = tps_quote_list_at (list, i);

        if (rank == (tps_quote_line_needs_answer (line) ? 0 : line->card != NULL ? 1 : 2))
          g_strv_builder_take (builder, g_strdup_printf ("%u", i));
      }
  indexes = g_strv_builder_end (builder);
  gtk_string_list_splice (self->indexes, 0, 0, (const char *const *) indexes);
}

static void
take_reading (gpointer dialog, gpointer data)
{
  TpsQuoteDialog *self = dialog;
  TpsQuoteReading *reading = data;
  TpsShell *shell = tps_shell_of (self);

  if (reading->list == NULL || shell == NULL)
    {
      if (shell != NULL)
        {
          adw_dialog_force_close (ADW_DIALOG (self));
          tps_show_error (shell, _ ("Could Not Import"), reading->error);
        }
      tps_quote_reading_free (reading);
      return;
    }
  if (self->reading == NULL)
    tps_quote_options_fill (self->options, reading->list);
  gtk_string_list_splice (self->indexes, 0, g_list_model_get_n_items (G_LIST_MODEL (self->indexes)),
                          NULL);
  g_clear_pointer (&self->reading, tps_quote_reading_free);
  self->reading = reading;
  for (guint i = 0; i < reading->list->lines->len; i++)
    apply_mend (self, tps_quote_list_at (reading->list, i));
  list_lines (self);
  show_summary (self);
  adw_window_title_set_subtitle (self->window_title, reading->list->name);
  gtk_stack_set_visible_child_name (self->stack, reading->list->lines->len > 0 ? "lines" : "empty");
  gtk_widget_set_sensitive (GTK_WIDGET (self->stack), TRUE);
}

static void
read_again (TpsQuoteDialog *self)
{
  TpsQuoteAnswers answers = tps_quote_options_get (self->options);

  /* Nothing is stored or mended by answers that are out of date. */
  gtk_widget_set_sensitive (self->import_button, FALSE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->stack), FALSE);
  tps_worker_submit (self->worker, tps_quote_request_new (tps_state_get_catalog (self->state),
                                                          self->bytes, self->name, &answers));
}

static gboolean
save_mend (TpsForm *form, gpointer dialog, GError **error)
{
  TpsQuoteDialog *self = dialog;
  TpsQuoteLine *line = get_line (self, self->mended_position);
  g_autofree char *index =
      g_strdup (gtk_string_list_get_string (self->indexes, self->mended_position));
  Mend mend = { tps_pick_row_get (tps_form_find (form, "card")),
                .used = tps_form_get_switch (form, "used") };

  if (mend.card != NULL && !tps_form_get_money (form, TRUE, &mend.price, error))
    return FALSE;
  g_hash_table_insert (self->mends, GUINT_TO_POINTER (line->line), g_memdup2 (&mend, sizeof mend));
  apply_mend (self, line);
  gtk_string_list_splice (self->indexes, self->mended_position, 1, (const char *[]){ index, NULL });
  show_summary (self);
  return TRUE;
}

static void
mend_line (TpsQuoteDialog *self, guint position)
{
  const TpsQuoteLine *line = get_line (self, position);
  const char *currency =
      line->currency != NULL ? line->currency : tps_offered_currency (self->state);
  g_autofree char *title = g_strdup_printf (_ ("Line %u"), line->line);
  g_autofree char *quoted = tps_join_parts (line->text, line->price_text);
  g_autofree char *shown = g_utf8_truncate_middle (quoted, 400);
  TpsForm *form = tps_form_new (title, _ ("_Done"), save_mend, self, NULL);
  TpsPickRow *card_row =
      tps_pick_row_new (TPS_TYPE_CARD, _ ("Card"), _ ("None: leave the line out"));

  self->mended_position = position;
  for (guint i = 0; i < line->listing.n_candidates; i++)
    tps_pick_row_offer (card_row, line->listing.candidates[i]);
  tps_pick_row_set (card_row, line->card);
  tps_row_page_add_group (tps_form_get_page (form), NULL, shown);
  tps_form_add (form, "card", card_row);
  tps_form_add_money (form, _ ("Price of One Card"),
                      tps_money_of (line->units, line->units > 0 ? currency : NULL), currency);
  tps_form_add_switch (form, "used", _ ("Second-Hand"), line->listing.used);
  tps_form_present (form, self);
}

static void
set_up_row (TpsQuoteDialog *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (TPS_TYPE_QUOTE_ROW, NULL));
}

static void
bind_row (TpsQuoteDialog *self, GtkListItem *item)
{
  const TpsQuoteLine *line = get_line (self, gtk_list_item_get_position (item));

  tps_quote_row_set (TPS_QUOTE_ROW (gtk_list_item_get_child (item)), line,
                     find_mend (self, line) != NULL);
}

static gboolean
store_prices (TpsStore *store, gpointer data, GError **error)
{
  const GArray *quotes = data;

  return tps_prices_replace (store, (TpsQuote *) quotes->data, quotes->len, error);
}

static void
announce_prices (TpsShell *shell, gpointer quotes)
{
  guint n_quotes = ((GArray *) quotes)->len;

  tps_toast_set_link (
      tps_toast (shell, ngettext ("%u price imported", "%u prices imported", n_quotes), n_quotes),
      _ ("_Find the Cheapest"), "win.plan", NULL);
}

static void
import_prices (TpsQuoteDialog *self)
{
  static const TpsWrite write = { store_prices, announce_prices, (GDestroyNotify) g_array_unref };

  tps_write_from_dialog (self, &write, tps_quote_list_to_quotes (self->reading->list), NULL);
}

static void
tps_quote_dialog_dispose (GObject *object)
{
  TpsQuoteDialog *self = TPS_QUOTE_DIALOG (object);

  g_clear_pointer (&self->worker, tps_worker_stop);
  gtk_widget_dispose_template (GTK_WIDGET (self), TPS_TYPE_QUOTE_DIALOG);
  g_clear_pointer (&self->reading, tps_quote_reading_free);
  g_clear_pointer (&self->mends, g_hash_table_unref);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_clear_pointer (&self->name, g_free);
  G_OBJECT_CLASS (tps_quote_dialog_parent_class)->dispose (object);
}

static void
tps_quote_dialog_class_init (TpsQuoteDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_quote_dialog_dispose;
  g_type_ensure (TPS_TYPE_QUOTE_OPTIONS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-quote-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, window_title);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, import_button);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, options);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, summary_label);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, indexes);
  gtk_widget_class_bind_template_callback (widget_class, read_again);
  gtk_widget_class_bind_template_callback (widget_class, mend_line);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, import_prices);
  gtk_widget_class_bind_template_callback (widget_class, adw_dialog_close);
}

static void
tps_quote_dialog_init (TpsQuoteDialog *self)
{
  static const TpsJob job = { tps_quote_request_run, take_reading, tps_quote_request_free,
                              tps_quote_reading_free };

  self->mends = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->worker = tps_worker_new (&job, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
tps_quote_dialog_present (TpsShell *shell, GBytes *bytes, const char *name)
{
  TpsQuoteDialog *self = g_object_new (TPS_TYPE_QUOTE_DIALOG, NULL);

  self->state = tps_state_of (shell);
  self->bytes = g_bytes_ref (bytes);
  self->name = g_strdup (name);
  tps_worker_submit (
      self->worker, tps_quote_request_new (tps_state_get_catalog (self->state), bytes, name, NULL));
  adw_dialog_present (ADW_DIALOG (self), GTK_WIDGET (shell));
}
