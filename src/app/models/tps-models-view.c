/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-models-view.h"

#include "tps-compare-actions.h"
#include "tps-model-browser.h"
#include "tps-model-sweep.h"
#include "tps-picker.h"
#include "tps-rows.h"
#include "tps-shell.h"

#include <glib/gi18n.h>

#define UPGRADE_KEY "models-upgrade"

struct _TpsModelsView
{
  AdwBreakpointBin parent_instance;

  TpsState *state;
  AdwSplitButton *own_button;
  GtkWidget *machine_button;
  GtkWidget *hint_label;
  GtkWidget *arrow_image;
  AdwSplitButton *upgrade_button;
  TpsModelBrowser *browser;
};

G_DEFINE_FINAL_TYPE (TpsModelsView, tps_models_view, ADW_TYPE_BREAKPOINT_BIN)

static gboolean
get_own_build (TpsModelsView *self, TpsBuild *build)
{
  return tps_state_get_own_build (self->state, build);
}

static gboolean
get_upgrade (TpsModelsView *self, TpsBuild *build)
{
  g_autofree char *id = g_settings_get_string (tps_state_get_settings (self->state), UPGRADE_KEY);

  return *id != '\0' && tps_build_from_id (tps_state_get_catalog (self->state), id, build);
}

static void
refresh (gpointer view)
{
  TpsModelsView *self = view;
  TpsBuild own, upgrade;
  gboolean has_own = get_own_build (self, &own);
  gboolean has_upgrade = has_own && get_upgrade (self, &upgrade);

  adw_split_button_set_label (self->own_button,
                              has_own ? tps_build_get_name (&own) : _ ("Choose Your Card"));
  adw_split_button_set_label (self->upgrade_button, has_upgrade ? tps_build_get_name (&upgrade)
                                                                : _ ("What Would an Upgrade Add?"));
  (has_own ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (self->own_button),
                                                                      "suggested-action");
  gtk_widget_set_visible (self->machine_button, !has_own);
  gtk_widget_set_visible (self->hint_label, !has_own);
  gtk_widget_set_visible (self->arrow_image, has_upgrade);
  gtk_widget_set_visible (GTK_WIDGET (self->upgrade_button), has_own);
  gtk_widget_action_set_enabled (view, "models.extend-own", has_own);
  gtk_widget_action_set_enabled (view, "models.clear-own", has_own);
  gtk_widget_action_set_enabled (view, "models.show-own", has_own && own.n_parts > 0);
  gtk_widget_action_set_enabled (view, "models.extend-upgrade", has_upgrade);
  gtk_widget_action_set_enabled (view, "models.clear-upgrade", has_upgrade);
  tps_model_browser_set_builds (self->browser, has_own ? tps_build_get_id (&own) : NULL,
                                has_upgrade ? tps_build_get_id (&upgrade) : NULL);
}

static void
set_upgrade (TpsModelsView *self, const TpsBuild *build)
{
  g_settings_set_string (tps_state_get_settings (self->state), UPGRADE_KEY,
                         build != NULL ? tps_build_get_id (build) : "");
  refresh (self);
}

static void
choose_own (gpointer card, gpointer self)
{
  TpsBuild build = tps_build_of_card (card, 1), own;

  if (get_own_build (self, &own))
    build = tps_build_in_host_of (&build, &own);
  tps_state_set_own_build (TPS_MODELS_VIEW (self)->state, &build);
}

static void
extend_own (gpointer card, gpointer self)
{
  TpsBuild build;

  if (get_own_build (self, &build) && tps_build_extend (self, &build, card))
    tps_state_set_own_build (TPS_MODELS_VIEW (self)->state, &build);
}

static void
choose_upgrade (gpointer card, gpointer self)
{
  TpsBuild build = tps_build_of_card (card, 1);

  set_upgrade (self, &build);
}

static void
upgrade_beside_own (gpointer card, gpointer self)
{
  TpsBuild build;

  if (get_own_build (self, &build) && tps_build_extend (self, &build, card))
    set_upgrade (self, &build);
}

static void
extend_upgrade (gpointer card, gpointer self)
{
  TpsBuild build;

  if (get_upgrade (self, &build) && tps_build_extend (self, &build, card))
    set_upgrade (self, &build);
}

/* The actions that begin by asking for a card. */
static const struct
{
  const char *name;
  TpsPicked picked;
} picks[] = {
  { "models.choose-own", choose_own },         { "models.extend-own", extend_own },
  { "models.choose-upgrade", choose_upgrade }, { "models.upgrade-beside-own", upgrade_beside_own },
  { "models.extend-upgrade", extend_upgrade },
};

static void
pick_card (GtkWidget *widget, const char *action, GVariant *parameter)
{
  for (guint i = 0; i < G_N_ELEMENTS (picks); i++)
    if (g_str_equal (picks[i].name, action))
      tps_pick_card (widget, picks[i].picked);
}

static void
show_own (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TpsBuild build;

  if (get_own_build (TPS_MODELS_VIEW (widget), &build))
    gtk_widget_activate_action (widget, "win.show-card", "s", build.parts[0].card->id);
}

static void
clear_own (GtkWidget *widget, const char *action, GVariant *parameter)
{
  set_upgrade (TPS_MODELS_VIEW (widget), NULL);
  tps_state_set_own_build (TPS_MODELS_VIEW (widget)->state, NULL);
}

static void
clear_upgrade (GtkWidget *widget, const char *action, GVariant *parameter)
{
  set_upgrade (TPS_MODELS_VIEW (widget), NULL);
}

static void
forward_to_browser (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (GTK_WIDGET (TPS_MODELS_VIEW (widget)->browser), action, NULL);
}

static void
tps_models_view_dispose (GObject *object)
{
  tps_breakpoint_bin_clear (ADW_BREAKPOINT_BIN (object));
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_MODELS_VIEW);

  G_OBJECT_CLASS (tps_models_view_parent_class)->dispose (object);
}

static void
tps_models_view_class_init (TpsModelsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_models_view_dispose;

  for (guint i = 0; i < G_N_ELEMENTS (picks); i++)
    gtk_widget_class_install_action (widget_class, picks[i].name, NULL, pick_card);
  gtk_widget_class_install_action (widget_class, "models.show-own", NULL, show_own);
  gtk_widget_class_install_action (widget_class, "models.clear-own", NULL, clear_own);
  gtk_widget_class_install_action (widget_class, "models.clear-upgrade", NULL, clear_upgrade);
  gtk_widget_class_install_action (widget_class, "view.search", NULL, forward_to_browser);
  gtk_widget_class_install_action (widget_class, "view.export", NULL, forward_to_browser);

  g_type_ensure (TPS_TYPE_MODEL_BROWSER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-models-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsModelsView, own_button);
  gtk_widget_class_bind_template_child (widget_class, TpsModelsView, machine_button);
  gtk_widget_class_bind_template_child (widget_class, TpsModelsView, hint_label);
  gtk_widget_class_bind_template_child (widget_class, TpsModelsView, arrow_image);
  gtk_widget_class_bind_template_child (widget_class, TpsModelsView, upgrade_button);
  gtk_widget_class_bind_template_child (widget_class, TpsModelsView, browser);
}

static void
tps_models_view_init (TpsModelsView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
tps_models_view_new (TpsState *state)
{
  TpsModelsView *self = g_object_new (TPS_TYPE_MODELS_VIEW, NULL);

  self->state = state;
  tps_model_browser_set_state (self->browser, state);
  tps_model_browser_remember_filters (self->browser);
  refresh (self);
  tps_state_follow (state, "changed own-build-changed", self, refresh);
  return GTK_WIDGET (self);
}
