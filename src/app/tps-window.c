/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-window.h"

#include "tps-features.h"
#include "tps-picker.h"
#include "tps-sidebar.h"
#include "tps-units.h"

#include <glib/gi18n.h>

struct _TpsWindow
{
  AdwApplicationWindow parent_instance;

  TpsState *state;
  AdwToastOverlay *toast_overlay;
  AdwToast *last_toast; /* weak */
  AdwOverlaySplitView *split_view;
  GtkStack *sidebar_stack;
  TpsSidebar *sidebar;
  AdwNavigationView *navigation_view;
  AdwViewStack *view_stack;
  AdwWindowTitle *scenario_title;
  GMenu *add_models_section;
  GMenu *add_cards_section;
  GMenu *add_data_section;
  GMenu *main_section;
};

static void shell_init (TpsShellInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (TpsWindow, tps_window, ADW_TYPE_APPLICATION_WINDOW,
                               G_IMPLEMENT_INTERFACE (TPS_TYPE_SHELL, shell_init))

static void
switch_to (TpsWindow *self, const char *name)
{
  if (adw_view_stack_get_child_by_name (self->view_stack, name) == NULL)
    return;
  adw_view_stack_set_visible_child_name (self->view_stack, name);
  adw_navigation_view_pop_to_tag (self->navigation_view, "views");
}

static const TpsView *
get_view (TpsWindow *self)
{
  const TpsView *view = tps_views;

  while (view[1].name != NULL
         && g_strcmp0 (view->name, adw_view_stack_get_visible_child_name (self->view_stack)) != 0)
    view++;
  return view;
}

static void
describe_scenario (TpsState *state, char **title, char **subtitle)
{
  TpsModel *model = tps_state_get_model (state);
  g_autofree char *tokens = tps_format_tokens (
      tps_context_tokens (tps_model_get_spec (model), tps_state_get_scenario (state)));

  *title = g_strdup (tps_model_get_name (model));
  *subtitle = g_strdup_printf (_ ("%s context"), tokens);
}

/* The title is in the window only while that is narrow. */
static void
show_question (gpointer window_title)
{
  TpsWindow *self = TPS_WINDOW (tps_shell_of (window_title));
  g_autofree char *title = NULL;
  g_autofree char *subtitle = NULL;

  if (!gtk_widget_get_mapped (window_title))
    return;
  (get_view (self)->describe != NULL ? get_view (self)->describe
                                     : describe_scenario) (self->state, &title, &subtitle);
  g_object_set (window_title, "title", title, "subtitle", subtitle, NULL);
}

/* Pages follow the scenario, whichever view they lie on. */
static void
show_sidebar_for_page (TpsWindow *self)
{
  const TpsView *view = get_view (self);
  AdwNavigationPage *page = adw_navigation_view_get_visible_page (self->navigation_view);

  if (view->create_sidebar == NULL || page == NULL
      || g_strcmp0 (adw_navigation_page_get_tag (page), "views") != 0)
    {
      gtk_stack_set_visible_child (self->sidebar_stack, GTK_WIDGET (self->sidebar));
      return;
    }
  if (gtk_stack_get_child_by_name (self->sidebar_stack, view->name) == NULL)
    gtk_stack_add_named (self->sidebar_stack, view->create_sidebar (self->state), view->name);
  gtk_stack_set_visible_child_name (self->sidebar_stack, view->name);
}

static void
on_view_changed (TpsWindow *self)
{
  AdwBin *holder = ADW_BIN (adw_view_stack_get_visible_child (self->view_stack));

  if (holder == NULL)
    return;
  if (adw_bin_get_child (holder) == NULL)
    adw_bin_set_child (holder, get_view (self)->create (self->state));
  show_sidebar_for_page (self);
  g_settings_set_string (tps_state_get_settings (self->state), "view", get_view (self)->name);
}

static void
add_views (TpsWindow *self)
{
  g_autofree char *last_view = g_settings_get_string (tps_state_get_settings (self->state), "view");

  for (const TpsView *view = tps_views; view->name != NULL; view++)
    adw_view_stack_add_titled_with_icon (self->view_stack, adw_bin_new (), view->name,
                                         _ (view->title), view->icon_name);
  switch_to (self, last_view);
  on_view_changed (self);
  g_signal_connect_object (self->view_stack, "notify::visible-child", G_CALLBACK (on_view_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->navigation_view, "notify::visible-page",
                           G_CALLBACK (show_sidebar_for_page), self, G_CONNECT_SWAPPED);
}

/* NULL unless the topmost dialog takes the window's toasts. */
static AdwDialog *
find_toasting_dialog (TpsWindow *self)
{
  AdwDialog *dialog = adw_application_window_get_visible_dialog (ADW_APPLICATION_WINDOW (self));

  return dialog != NULL && gtk_widget_has_css_class (GTK_WIDGET (dialog), "takes-toasts") ? dialog
                                                                                          : NULL;
}

static void
show_view (GSimpleAction *action, GVariant *name, gpointer self)
{
  /* A toast's button may lead here. */
  if (find_toasting_dialog (self) != NULL)
    adw_dialog_close (find_toasting_dialog (self));
  switch_to (self, g_variant_get_string (name, NULL));
}

static void
choose_model (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (adw_application_window_get_visible_dialog (self) == NULL)
    tps_pick_model (self, NULL);
}

static void
set_model (GSimpleAction *action, GVariant *id, gpointer self)
{
  TpsState *state = TPS_WINDOW (self)->state;
  TpsModel *model =
      tps_catalog_find_model (tps_state_get_catalog (state), g_variant_get_string (id, NULL));

  if (model != NULL)
    tps_state_set_model (state, model);
}

static void
focus_context (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TpsWindow *self = data;

  adw_overlay_split_view_set_show_sidebar (self->split_view, TRUE);
  if (gtk_stack_get_visible_child (self->sidebar_stack) == GTK_WIDGET (self->sidebar))
    tps_sidebar_focus_context (self->sidebar);
  else
    gtk_widget_child_focus (GTK_WIDGET (self->sidebar_stack), GTK_DIR_TAB_FORWARD);
}

static void
forward_to_view (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *name = g_strconcat ("view.", g_action_get_name (G_ACTION (action)), NULL);

  if (adw_application_window_get_visible_dialog (self) == NULL)
    gtk_widget_activate_action (tps_window_get_showing (self), name, NULL);
}

static void
add_actions (TpsWindow *self)
{
  static const GActionEntry actions[] = {
    { "view", show_view, "s" },      { "choose-model", choose_model },
    { "set-model", set_model, "s" }, { "focus-context", focus_context },
    { "search", forward_to_view },   { "export", forward_to_view },
  };
  g_autoptr (GPropertyAction) toggle =
      g_property_action_new ("toggle-sidebar", self->split_view, "show-sidebar");

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (toggle));
}

static void
show_problem (gpointer self)
{
  g_autoptr (GError) problem = tps_state_take_problem (TPS_WINDOW (self)->state);

  if (problem != NULL)
    tps_show_error (self, _ ("Could Not Read Your Data"), problem);
}

static void
tps_window_unmap (GtkWidget *widget)
{
  GSettings *settings = tps_state_get_settings (TPS_WINDOW (widget)->state);
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (widget), &width, &height);
  g_settings_set_int (settings, "window-width", width);
  g_settings_set_int (settings, "window-height", height);
  g_settings_set_boolean (settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (widget)));

  GTK_WIDGET_CLASS (tps_window_parent_class)->unmap (widget);
}

static void
tps_window_dispose (GObject *object)
{
  TpsWindow *self = TPS_WINDOW (object);

  /* No view may outlive the state. The action holds the split view, and GTK can keep a reference
   * to the overlay after a breakpoint changes under the focus. */
  if (self->split_view != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->view_stack, self);
      g_signal_handlers_disconnect_by_data (self->navigation_view, self);
      g_action_map_remove_action (G_ACTION_MAP (object), "toggle-sidebar");
      adw_toast_overlay_set_child (self->toast_overlay, NULL);
    }
  g_clear_weak_pointer (&self->last_toast);
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_WINDOW);

  G_OBJECT_CLASS (tps_window_parent_class)->dispose (object);
}

static void
tps_window_class_init (TpsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_window_dispose;
  widget_class->unmap = tps_window_unmap;

  g_type_ensure (TPS_TYPE_SIDEBAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/example/TpsCalc/tps-window.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, toast_overlay);
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, split_view);
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, sidebar_stack);
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, navigation_view);
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, view_stack);
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, scenario_title);
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, add_models_section);
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, add_cards_section);
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, add_data_section);
  gtk_widget_class_bind_template_child (widget_class, TpsWindow, main_section);
}

static void
tps_window_init (TpsWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

TpsWindow *
tps_window_new (GtkApplication *application, TpsState *state)
{
  GSettings *settings = tps_state_get_settings (state);
  TpsWindow *self = g_object_new (TPS_TYPE_WINDOW, "application", application, NULL);

  self->state = state;
  gtk_window_set_default_size (GTK_WINDOW (self), g_settings_get_int (settings, "window-width"),
                               g_settings_get_int (settings, "window-height"));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
  tps_sidebar_set_state (self->sidebar, state);
  add_actions (self);
  tps_features_install (TPS_SHELL (self));
  add_views (self);
  g_signal_connect_after (self->scenario_title, "map", G_CALLBACK (show_question), NULL);
  g_signal_connect_object (state, "changed", G_CALLBACK (show_question), self->scenario_title,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed", G_CALLBACK (show_question), self->scenario_title,
                           G_CONNECT_SWAPPED);
  tps_state_follow (state, "problem", self, show_problem);
  return self;
}

static TpsState *
get_state (TpsShell *shell)
{
  return TPS_WINDOW (shell)->state;
}

static GMenu *
get_menu (TpsShell *shell, TpsMenuSection section)
{
  TpsWindow *self = TPS_WINDOW (shell);
  GMenu *sections[] = { self->add_models_section, self->add_cards_section, self->add_data_section,
                        self->main_section };

  return sections[section];
}

static void
push_page (TpsShell *shell, const char *title, GtkWidget *content)
{
  TpsWindow *self = TPS_WINDOW (shell);
  GtkWidget *frame = g_object_new (ADW_TYPE_TOOLBAR_VIEW, "content", content, NULL);
  GtkWidget *header = adw_header_bar_new ();
  AdwNavigationPage *page = adw_navigation_page_new (frame, title);

  adw_header_bar_pack_start (ADW_HEADER_BAR (header),
                             g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name",
                                           "sidebar-show-symbolic", "tooltip-text", _ ("Scenario"),
                                           "action-name", "win.toggle-sidebar", NULL));
  adw_toolbar_view_add_top_bar (ADW_TOOLBAR_VIEW (frame), header);
  adw_navigation_view_push (self->navigation_view, page);
  if (adw_overlay_split_view_get_collapsed (self->split_view))
    adw_overlay_split_view_set_show_sidebar (self->split_view, FALSE);
}

GtkWidget *
tps_window_get_showing (TpsWindow *self)
{
  AdwNavigationPage *page = adw_navigation_view_get_visible_page (self->navigation_view);
  GtkWidget *content =
      adw_toolbar_view_get_content (ADW_TOOLBAR_VIEW (adw_navigation_page_get_child (page)));

  if (content != GTK_WIDGET (self->view_stack))
    return content;
  return adw_bin_get_child (ADW_BIN (adw_view_stack_get_visible_child (self->view_stack)));
}

static GtkWidget *
get_showing (TpsShell *shell)
{
  return tps_window_get_showing (TPS_WINDOW (shell));
}

static void
add_toast (TpsShell *shell, AdwToast *toast)
{
  TpsWindow *self = TPS_WINDOW (shell);
  AdwDialog *dialog = find_toasting_dialog (self);

  /* It would be out of date when its turn came again. */
  if (self->last_toast != NULL
      && g_object_get_data (G_OBJECT (self->last_toast), TPS_TOAST_STAYS) == NULL)
    adw_toast_dismiss (self->last_toast);
  g_set_weak_pointer (&self->last_toast, toast);
  adw_toast_overlay_add_toast (dialog != NULL ? ADW_TOAST_OVERLAY (adw_dialog_get_child (dialog))
                                              : self->toast_overlay,
                               toast);
}

static void
shell_init (TpsShellInterface *iface)
{
  iface->get_state = get_state;
  iface->get_menu = get_menu;
  iface->get_showing = get_showing;
  iface->push_page = push_page;
  iface->add_toast = add_toast;
}
