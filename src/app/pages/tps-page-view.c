/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-page-view.h"

#include "tps-block-widgets.h"
#include "tps-estimate-dialog.h"
#include "tps-model-browser.h"
#include "tps-model-page.h"
#include "tps-model-sweep.h"
#include "tps-page-job.h"
#include "tps-result-table.h"
#include "tps-worker.h"

#include <glib/gi18n.h>

struct _TpsPageView
{
  AdwBin parent_instance;

  TpsState *state;
  GtkStack *stack;
  GtkLabel *title_label;
  GtkLabel *subtitle_label;
  GtkBox *badge_box;
  GtkWidget *card_buttons;
  GtkActionable *compare_button;
  GtkActionable *shortlist_button;
  GtkActionable *price_button;
  GtkWidget *use_button;
  GtkMenuButton *more_button;
  GtkBox *section_box;

  GType subject_type; /* TPS_TYPE_CARD or TPS_TYPE_MODEL */
  char *id;
  const char *chosen_model_id; /* the sidebar's, when last seen */
  TpsWorker *worker;
  TpsPage *page;
  GHashTable *unfolded;
};

G_DEFINE_FINAL_TYPE (TpsPageView, tps_page_view, ADW_TYPE_BIN)

static gpointer
find_subject (TpsState *state, GType type, const char *id)
{
  TpsCatalog *catalog = tps_state_get_catalog (state);

  return type == TPS_TYPE_CARD ? (gpointer) tps_catalog_find_card (catalog, id)
                               : (gpointer) tps_catalog_find_model (catalog, id);
}

static void
show_card_buttons (TpsPageView *self, TpsCard *card, GMenu *menu)
{
  GtkActionable *buttons[] = { self->compare_button, self->shortlist_button, self->price_button };
  const char *actions[] = { "win.compare-add", "win.shortlist-add", "win.edit-price" };

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    {
      gtk_actionable_set_action_target (buttons[i], "s", self->id);
      gtk_actionable_set_action_name (buttons[i], actions[i]);
    }
  g_menu_append (menu, _ ("This Is _My Card"), "page.own-card");
  tps_menu_append_with_id (menu, _ ("_Start a New Card from This One…"), "win.copy-card", self->id);
  if (tps_card_get_origin (card) == TPS_ORIGIN_USER)
    {
      tps_menu_append_with_id (menu, _ ("_Edit…"), "win.edit-card", self->id);
      tps_menu_append_with_id (menu, _ ("_Remove"), "win.remove-card", self->id);
    }
}

static void
show_buttons (TpsPageView *self, gpointer subject)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  if (TPS_IS_CARD (subject))
    show_card_buttons (self, subject, menu);
  else if (tps_model_get_origin (subject) == TPS_ORIGIN_USER)
    {
      tps_menu_append_with_id (menu, _ ("_Edit…"), "win.edit-model", self->id);
      tps_menu_append_with_id (menu, _ ("_Remove"), "win.remove-model", self->id);
    }
  gtk_widget_set_visible (self->card_buttons, TPS_IS_CARD (subject));
  gtk_widget_set_visible (self->use_button,
                          TPS_IS_MODEL (subject) && !tps_model_is_closed (subject));
  gtk_widget_set_visible (GTK_WIDGET (self->more_button),
                          g_menu_model_get_n_items (G_MENU_MODEL (menu)) > 0);
  gtk_menu_button_set_menu_model (self->more_button, G_MENU_MODEL (menu));
}

static void
request_page (gpointer view)
{
  TpsPageView *self = view;
  gpointer subject = find_subject (self->state, self->subject_type, self->id);

  if (subject == NULL)
    {
      gtk_stack_set_visible_child_name (self->stack, "removed");
      return;
    }
  show_buttons (self, subject);
  tps_worker_submit (self->worker, tps_page_request_new (self->state, subject));
}

static void
show_header (TpsPageView *self, const TpsPage *page)
{
  GtkWidget *frame = gtk_widget_get_ancestor (GTK_WIDGET (self), ADW_TYPE_NAVIGATION_PAGE);

  if (frame != NULL)
    adw_navigation_page_set_title (ADW_NAVIGATION_PAGE (frame), page->title);
  gtk_label_set_label (self->title_label, page->title);
  gtk_label_set_label (self->subtitle_label, page->subtitle);
  while (gtk_widget_get_first_child (GTK_WIDGET (self->badge_box)) != NULL)
    gtk_box_remove (self->badge_box, gtk_widget_get_first_child (GTK_WIDGET (self->badge_box)));
  for (const char *const *badge = page->badges; *badge != NULL; badge++)
    gtk_box_append (self->badge_box, tps_badge_new (*badge));
  gtk_widget_set_visible (GTK_WIDGET (self->badge_box), page->badges[0] != NULL);
}

/* Only the sections that differ are made anew, which keeps the slider smooth and the focus where
 * it is. */
static void
show_sections (TpsPageView *self, const TpsBlock *old, const TpsBlock *new)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();
  GtkWidget *previous = NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->section_box));
       child != NULL; child = gtk_widget_get_next_sibling (child))
    g_ptr_array_add (widgets, child);
  for (guint i = 0; i < tps_block_count_children (new); i++)
    {
      GtkWidget *widget = NULL;

      for (guint k = 0; widget == NULL && k < widgets->len; k++)
        if (tps_block_equal (old->children->pdata[k], new->children->pdata[i]))
          widget = g_steal_pointer (&widgets->pdata[k]);
      if (widget == NULL)
        {
          widget = tps_block_create_widget (new->children->pdata[i], self->unfolded);
          gtk_box_insert_child_after (self->section_box, widget, previous);
        }
      previous = widget;
    }
  for (guint k = 0; k < widgets->len; k++)
    if (widgets->pdata[k] != NULL)
      gtk_box_remove (self->section_box, widgets->pdata[k]);
}

static void
take_page (gpointer view, gpointer data)
{
  TpsPageView *self = view;
  g_autoptr (TpsPage) old = self->page;

  self->page = data;
  show_header (self, self->page);
  show_sections (self, old != NULL ? &old->root : &self->page->root, &self->page->root);
  gtk_stack_set_visible_child_name (
      self->stack,
      find_subject (self->state, self->subject_type, self->id) != NULL ? "page" : "removed");
  if (old == NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
}

/* Choosing a model in the sidebar turns the model's page that is showing into its page. */
static void
follow_chosen_model (TpsPageView *self)
{
  const char *id = tps_model_get_id (tps_state_get_model (self->state));

  if (!g_str_equal (id, self->chosen_model_id) && gtk_widget_get_mapped (GTK_WIDGET (self))
      && find_subject (self->state, TPS_TYPE_MODEL, self->chosen_model_id) != NULL)
    g_set_str (&self->id, id);
  self->chosen_model_id = id;
}

/* What a model's page leads to is about that model, so it becomes the sidebar's. */
static void
choose_own_model (TpsPageView *self)
{
  if (self->subject_type == TPS_TYPE_MODEL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.set-model", "s", self->id);
}

static void
follow_card_link (GtkWidget *widget, const char *action, GVariant *id)
{
  choose_own_model (TPS_PAGE_VIEW (widget));
  gtk_widget_activate_action_variant (widget, "win.show-card", id);
}

static void
explain (GtkWidget *widget, const char *action, GVariant *build_id)
{
  TpsPageView *self = TPS_PAGE_VIEW (widget);
  TpsState *state = self->state;
  TpsModel *model = self->subject_type == TPS_TYPE_MODEL
                        ? find_subject (self->state, TPS_TYPE_MODEL, self->id)
                        : tps_state_get_model (state);
  TpsBuild build;

  if (tps_build_from_id (tps_state_get_catalog (state), g_variant_get_string (build_id, NULL),
                         &build))
    tps_estimate_dialog_present (widget, model, &build);
}

static void
use_model (GtkWidget *widget, const char *action, GVariant *parameter)
{
  choose_own_model (TPS_PAGE_VIEW (widget));
  tps_show_view (widget, "cards");
}

static void
own_card (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TpsBuild build = tps_build_of_card (
      find_subject (TPS_PAGE_VIEW (widget)->state, TPS_TYPE_CARD, TPS_PAGE_VIEW (widget)->id), 1);
  TpsBuild own;

  if (tps_state_get_own_build (TPS_PAGE_VIEW (widget)->state, &own))
    build = tps_build_in_host_of (&build, &own);
  tps_state_set_own_build (TPS_PAGE_VIEW (widget)->state, &build);
  tps_show_view (widget, "models");
}

static void
list_models (GtkWidget *widget, const char *action, GVariant *id)
{
  TpsCard *card =
      find_subject (TPS_PAGE_VIEW (widget)->state, TPS_TYPE_CARD, g_variant_get_string (id, NULL));
  /* Translators: a page's title; %s is a card. */
  g_autofree char *title = g_strdup_printf (_ ("Models on %s"), tps_card_get_name (card));
  TpsModelBrowser *browser = g_object_new (TPS_TYPE_MODEL_BROWSER, NULL);

  tps_model_browser_set_state (browser, TPS_PAGE_VIEW (widget)->state);
  tps_model_browser_set_builds (browser, tps_card_get_id (card), NULL);
  tps_model_browser_hide_unfit (browser);
  tps_push_page (widget, title, GTK_WIDGET (browser));
}

static void
on_link_opened (GObject *launcher, GAsyncResult *result, gpointer data)
{
  g_autoptr (TpsShell) shell = data;
  g_autoptr (GError) error = NULL;

  if (!gtk_uri_launcher_launch_finish (GTK_URI_LAUNCHER (launcher), result, &error)
      && gtk_widget_get_mapped (GTK_WIDGET (shell)))
    tps_show_error (shell, _ ("Could Not Open the Link"), error);
}

static void
open_link (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *address = g_variant_get_string (parameter, NULL);
  TpsShell *shell = tps_shell_of (widget);
  g_autoptr (GtkUriLauncher) launcher = gtk_uri_launcher_new (address);

  if (tps_is_web_address (address))
    gtk_uri_launcher_launch (launcher, GTK_WINDOW (shell), NULL, on_link_opened,
                             g_object_ref (shell));
}

static void
copy_command (GtkWidget *widget, const char *action, GVariant *command)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), g_variant_get_string (command, NULL));
  tps_toast (widget, "%s", _ ("Command copied"));
}

static void
tps_page_view_dispose (GObject *object)
{
  TpsPageView *self = TPS_PAGE_VIEW (object);

  g_clear_pointer (&self->worker, tps_worker_stop);
  /* The template would unparent the bin's child behind its back. */
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), TPS_TYPE_PAGE_VIEW);

  G_OBJECT_CLASS (tps_page_view_parent_class)->dispose (object);
}

static void
tps_page_view_finalize (GObject *object)
{
  TpsPageView *self = TPS_PAGE_VIEW (object);

  g_clear_pointer (&self->page, tps_page_free);
  g_hash_table_unref (self->unfolded);
  g_free (self->id);

  G_OBJECT_CLASS (tps_page_view_parent_class)->finalize (object);
}

static void
tps_page_view_class_init (TpsPageViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_page_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = tps_page_view_finalize;

  gtk_widget_class_install_action (widget_class, "page.show-card", "s", follow_card_link);
  gtk_widget_class_install_action (widget_class, "page.explain", "s", explain);
  gtk_widget_class_install_action (widget_class, "page.use-model", NULL, use_model);
  gtk_widget_class_install_action (widget_class, "page.own-card", NULL, own_card);
  gtk_widget_class_install_action (widget_class, "page.list-models", "s", list_models);
  gtk_widget_class_install_action (widget_class, "page.open-link", "s", open_link);
  gtk_widget_class_install_action (widget_class, "page.copy", "s", copy_command);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-page-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, stack);
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, title_label);
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, subtitle_label);
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, badge_box);
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, card_buttons);
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, compare_button);
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, shortlist_button);
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, price_button);
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, use_button);
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, more_button);
  gtk_widget_class_bind_template_child (widget_class, TpsPageView, section_box);
}

static void
tps_page_view_init (TpsPageView *self)
{
  static const TpsJob job = { tps_page_request_run, take_page, tps_snapshot_free,
                              (GDestroyNotify) tps_page_free };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->unfolded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->worker = tps_worker_new (&job, self);
}

static void
push_page (TpsShell *shell, GType type, const char *id)
{
  TpsState *state = tps_state_of (shell);
  GtkWidget *showing = tps_shell_get_showing (shell);
  gpointer subject = find_subject (state, type, id);
  TpsPageView *self;

  if (subject == NULL)
    {
      tps_toast (shell, _ ("“%s” is not in the catalogue"), id);
      return;
    }
  if (TPS_IS_PAGE_VIEW (showing) && TPS_PAGE_VIEW (showing)->subject_type == type
      && g_str_equal (TPS_PAGE_VIEW (showing)->id, id))
    return;
  self = g_object_new (TPS_TYPE_PAGE_VIEW, NULL);
  self->state = state;
  self->subject_type = type;
  self->id = g_strdup (id);
  self->chosen_model_id = tps_model_get_id (tps_state_get_model (state));
  if (type == TPS_TYPE_MODEL)
    g_signal_connect_object (state, "changed", G_CALLBACK (follow_chosen_model), self,
                             G_CONNECT_SWAPPED);
  tps_state_follow (state, "changed own-build-changed", self, request_page);
  tps_push_page (shell,
                 type == TPS_TYPE_CARD ? tps_card_get_name (subject) : tps_model_get_name (subject),
                 GTK_WIDGET (self));
}

static void
show_card (GSimpleAction *action, GVariant *id, gpointer shell)
{
  push_page (shell, TPS_TYPE_CARD, g_variant_get_string (id, NULL));
}

static void
show_model (GSimpleAction *action, GVariant *id, gpointer shell)
{
  push_page (shell, TPS_TYPE_MODEL, g_variant_get_string (id, NULL));
}

void
tps_pages_install (TpsShell *shell)
{
  static const GActionEntry actions[] = { { "show-card", show_card, "s" },
                                          { "show-model", show_model, "s" } };

  g_action_map_add_action_entries (G_ACTION_MAP (shell), actions, G_N_ELEMENTS (actions), shell);
}
