/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-row-page.h"

#include "tps-rows.h"

#include <glib/gi18n.h>

#define DIALOG_WIDTH 620
#define DIALOG_HEIGHT 640

struct _TpsRowPage
{
  AdwPreferencesPage parent_instance;

  GPtrArray *groups;
  GPtrArray *rows;
  TpsState *state;
  TpsFillPage fill;
  char *subject;
};

G_DEFINE_FINAL_TYPE (TpsRowPage, tps_row_page, ADW_TYPE_PREFERENCES_PAGE)

static void
tps_row_page_finalize (GObject *object)
{
  TpsRowPage *self = TPS_ROW_PAGE (object);

  g_ptr_array_unref (self->groups);
  g_ptr_array_unref (self->rows);
  g_free (self->subject);
  G_OBJECT_CLASS (tps_row_page_parent_class)->finalize (object);
}

static void
tps_row_page_class_init (TpsRowPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tps_row_page_finalize;
}

static void
tps_row_page_init (TpsRowPage *self)
{
  self->groups = g_ptr_array_new ();
  self->rows = g_ptr_array_new ();
}

void
tps_row_page_add_group (TpsRowPage *self, const char *title, const char *description)
{
  g_autofree char *title_markup = g_markup_escape_text (title != NULL ? title : "", -1);
  g_autofree char *markup = g_markup_escape_text (description != NULL ? description : "", -1);
  AdwPreferencesGroup *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title_markup, "description", markup, NULL);

  adw_preferences_page_add (ADW_PREFERENCES_PAGE (self), group);
  g_ptr_array_add (self->groups, group);
}

gpointer
tps_row_page_add (TpsRowPage *self, gpointer row)
{
  if (self->groups->len == 0)
    tps_row_page_add_group (self, NULL, NULL);
  adw_preferences_group_add (self->groups->pdata[self->groups->len - 1], row);
  g_ptr_array_add (self->rows, row);
  return row;
}

void
tps_row_page_add_rest (TpsRowPage *self, guint n_all, guint n_shown)
{
  g_autofree char *title = NULL;

  if (n_all <= n_shown)
    return;
  title =
      g_strdup_printf (ngettext ("and %u more", "and %u more", n_all - n_shown), n_all - n_shown);
  tps_row_page_add (self, tps_row_new (title, NULL));
}

static void
refill (TpsRowPage *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  guint position;
  gboolean had_focus =
      focus != NULL
      && g_ptr_array_find (self->rows, gtk_widget_get_ancestor (focus, GTK_TYPE_LIST_BOX_ROW),
                           &position);

  g_ptr_array_set_size (self->rows, 0);
  while (self->groups->len > 0)
    adw_preferences_page_remove (ADW_PREFERENCES_PAGE (self),
                                 g_ptr_array_steal_index (self->groups, self->groups->len - 1));
  self->fill (self, self->state, self->subject);
  if (had_focus && self->rows->len > 0)
    gtk_widget_grab_focus (self->rows->pdata[MIN (position, self->rows->len - 1)]);
}

void
tps_row_page_present (TpsRowPage *self, gpointer parent, const char *title)
{
  GtkWidget *frame = g_object_new (ADW_TYPE_TOOLBAR_VIEW, "content", self, NULL);
  AdwDialog *dialog =
      g_object_new (ADW_TYPE_DIALOG, "title", title, "child",
                    g_object_new (ADW_TYPE_TOAST_OVERLAY, "child", frame, NULL), "content-width",
                    DIALOG_WIDTH, "content-height", DIALOG_HEIGHT, NULL);

  adw_toolbar_view_add_top_bar (ADW_TOOLBAR_VIEW (frame), adw_header_bar_new ());
  gtk_widget_add_css_class (GTK_WIDGET (dialog), "takes-toasts");
  adw_dialog_present (dialog, parent);
}

void
tps_present_live_page (gpointer parent, const char *title, TpsFillPage fill, const char *subject)
{
  TpsRowPage *self = g_object_new (TPS_TYPE_ROW_PAGE, NULL);

  self->state = tps_state_of (parent);
  self->fill = fill;
  self->subject = g_strdup (subject);
  refill (self);
  g_signal_connect_object (self->state, "data-changed", G_CALLBACK (refill), self,
                           G_CONNECT_SWAPPED);
  tps_row_page_present (self, parent, title);
}
