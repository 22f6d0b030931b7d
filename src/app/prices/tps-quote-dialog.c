/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-dialog.h"

#include "tps-prices.h"
#include "tps-quote-lines-view.h"
#include "tps-quote-options.h"
#include "tps-rows.h"
#include "tps-text.h"
#include "tps-worker.h"
#include "tps-write.h"

#include <glib/gi18n.h>

struct _TpsQuoteDialog
{
  AdwDialog parent_instance;

  TpsState *state;
  AdwWindowTitle *window_title;
  GtkWidget *import_button;
  AdwOverlaySplitView *split_view;
  TpsQuoteOptions *options;
  AdwBanner *banner;
  GtkStack *stack;
  GtkListBox *sheets_box;
  GtkLabel *summary_label;
  GtkLabel *details_label;
  TpsQuoteLinesView *lines_view;

  GBytes *bytes;
  char *name;
  TpsWorker *worker;
  TpsQuoteReading *reading;
};

G_DEFINE_FINAL_TYPE (TpsQuoteDialog, tps_quote_dialog, ADW_TYPE_DIALOG)

/* Cables and the like are kept, but are not what the user came for. */
static guint
count_prices (const GArray *offers)
{
  guint n_prices = 0;

  for (guint i = 0; i < offers->len; i++)
    n_prices += g_array_index (offers, TpsOffer, i).thing != TPS_THING_OTHER;
  return n_prices;
}

static void
show_summary (TpsQuoteDialog *self)
{
  const TpsQuoteList *list = self->reading->list;
  const TpsPriceBook *book = tps_state_get_prices (self->state);
  const char *question = tps_quote_options_show (self->options, list, book);
  g_autoptr (GArray) offers = tps_quote_list_to_offers (list);
  g_autoptr (GPtrArray) replaced =
      tps_price_book_find_superseded (book, (TpsOffer *) offers->data, offers->len);
  guint n_ready = count_prices (offers), n_open = 0;

  for (guint i = 0; i < list->lines->len; i++)
    n_open += tps_quote_line_needs_answer (tps_quote_list_at (list, i));

  g_autofree char *ready =
      g_strdup_printf (ngettext ("%u price is ready", "%u prices are ready", n_ready), n_ready);
  g_autofree char *open =
      g_strdup_printf (ngettext ("%u line is left out unless you answer it",
                                 "%u lines are left out unless you answer them", n_open),
                       n_open);
  g_autofree char *replacing =
      g_strdup_printf (ngettext ("Replaces %u earlier price from the same source",
                                 "Replaces %u earlier prices from the same source", replaced->len),
                       replaced->len);
  /* Translators: %s is a quote's number. */
  g_autofree char *number =
      list->terms.number != NULL ? g_strdup_printf (_ ("Quote %s"), list->terms.number) : NULL;
  g_autofree char *details = tps_join_parts (
      n_open > 0 ? open : NULL, replaced->len > 0 ? replacing : NULL, number, list->terms.date.day);

  gtk_label_set_text (self->summary_label, ready);
  tps_label_set_optional (self->details_label, details);
  gtk_widget_set_sensitive (self->import_button, n_ready > 0);
  if (question != NULL)
    adw_banner_set_title (self->banner, question);
  adw_banner_set_revealed (self->banner, question != NULL);
}

static void
answer (TpsQuoteDialog *self)
{
  adw_overlay_split_view_set_show_sidebar (self->split_view, TRUE);
  tps_quote_options_ask (self->options);
}

static void
ask_for_sheet (TpsQuoteDialog *self)
{
  const TpsQuoteList *list = self->reading->list;

  tps_quote_options_show (self->options, list, NULL);
  for (guint i = 0; i < list->sheets->len; i++)
    {
      const TpsWorksheet *sheet = list->sheets->pdata[i];
      g_autofree char *name = tps_text_excerpt (sheet->name);
      g_autofree char *size = g_strdup_printf (ngettext ("%u row", "%u rows", sheet->cells->n_rows),
                                               sheet->cells->n_rows);
      AdwActionRow *row = tps_row_new (name, size);

      tps_row_set_link (row, "go-next-symbolic", NULL, NULL);
      gtk_list_box_append (self->sheets_box, GTK_WIDGET (row));
    }
  gtk_stack_set_visible_child_name (self->stack, "sheets");
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->sheets_box, 0)));
}

static void
choose_sheet (TpsQuoteDialog *self, GtkListBoxRow *row)
{
  tps_quote_options_set_sheet (self->options, gtk_list_box_row_get_index (row));
}

static void
take_reading (gpointer dialog, gpointer data)
{
  TpsQuoteDialog *self = dialog;
  TpsQuoteReading *reading = data, *old = self->reading;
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
  self->reading = reading;
  adw_window_title_set_subtitle (self->window_title, reading->list->name);
  if (old == NULL && reading->list->sheets->len > 1)
    {
      ask_for_sheet (self);
      return;
    }
  tps_quote_lines_view_set (self->lines_view, reading->list);
  g_clear_pointer (&old, tps_quote_reading_free);
  show_summary (self);
  gtk_stack_set_visible_child_name (self->stack, reading->list->lines->len > 0 ? "lines" : "empty");
  gtk_widget_set_sensitive (GTK_WIDGET (self->stack), TRUE);
  if (adw_dialog_get_focus (ADW_DIALOG (self)) == NULL)
    gtk_widget_child_focus (GTK_WIDGET (self->stack), GTK_DIR_TAB_FORWARD);
}

static void
read_again (TpsQuoteDialog *self)
{
  TpsQuoteChoices choices = tps_quote_options_get (self->options);

  /* Nothing is stored or mended by answers that are out of date. */
  gtk_widget_set_sensitive (self->import_button, FALSE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->stack), FALSE);
  tps_worker_submit (self->worker,
                     tps_quote_request_new (self->state, self->bytes, self->name, &choices));
}

static gboolean
store_prices (TpsStore *store, gpointer data, GError **error)
{
  const GArray *quotes = data;

  return tps_prices_replace (store, (TpsOffer *) quotes->data, quotes->len, error);
}

static void
announce_prices (TpsShell *shell, gpointer quotes)
{
  guint n_quotes = count_prices (quotes);

  tps_toast_set_link (
      tps_toast (shell, ngettext ("%u price imported", "%u prices imported", n_quotes), n_quotes),
      _ ("_Find the Cheapest"), "win.plan", NULL);
}

static void
import_prices (TpsQuoteDialog *self)
{
  static const TpsWrite write = { store_prices, announce_prices, (GDestroyNotify) g_array_unref };

  tps_write_from_dialog (self, &write, tps_quote_list_to_offers (self->reading->list), NULL);
}

static void
tps_quote_dialog_dispose (GObject *object)
{
  TpsQuoteDialog *self = TPS_QUOTE_DIALOG (object);

  g_clear_pointer (&self->worker, tps_worker_stop);
  gtk_widget_dispose_template (GTK_WIDGET (self), TPS_TYPE_QUOTE_DIALOG);
  g_clear_pointer (&self->reading, tps_quote_reading_free);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_clear_pointer (&self->name, g_free);
  G_OBJECT_CLASS (tps_quote_dialog_parent_class)->dispose (object);
}

static void
tps_quote_dialog_class_init (TpsQuoteDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_quote_dialog_dispose;
  g_type_ensure (TPS_TYPE_QUOTE_LINES_VIEW);
  g_type_ensure (TPS_TYPE_QUOTE_OPTIONS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-quote-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, window_title);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, import_button);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, options);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, summary_label);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, details_label);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, lines_view);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, split_view);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, banner);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteDialog, sheets_box);
  gtk_widget_class_bind_template_callback (widget_class, read_again);
  gtk_widget_class_bind_template_callback (widget_class, show_summary);
  gtk_widget_class_bind_template_callback (widget_class, answer);
  gtk_widget_class_bind_template_callback (widget_class, choose_sheet);
  gtk_widget_class_bind_template_callback (widget_class, import_prices);
  gtk_widget_class_bind_template_callback (widget_class, adw_dialog_close);
}

static void
tps_quote_dialog_init (TpsQuoteDialog *self)
{
  static const TpsJob job = { tps_quote_request_run, take_reading, tps_quote_request_free,
                              tps_quote_reading_free };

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
  tps_worker_submit (self->worker,
                     tps_quote_request_new (self->state, bytes, name, &(TpsQuoteChoices){ 0 }));
  adw_dialog_present (ADW_DIALOG (self), GTK_WIDGET (shell));
}
