/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-compare-tile.h"

#include "tps-columns.h"
#include "tps-command-box.h"
#include "tps-compare-actions.h"
#include "tps-cost-dialog.h"
#include "tps-estimate-dialog.h"
#include "tps-glossary.h"
#include "tps-labels.h"
#include "tps-own-settings.h"
#include "tps-picker.h"
#include "tps-purchase.h"
#include "tps-rows.h"
#include "tps-shortlist-actions.h"
#include "tps-state.h"
#include "tps-support.h"
#include "tps-table-columns.h"
#include "tps-units.h"

#include <glib/gi18n.h>

struct _TpsCompareTile
{
  GtkBox parent_instance;

  GtkLabel *name_label;
  GtkLabel *speed_label;
  GtkLabel *range_label;
  GtkLabel *fit_label;
  GtkLabel *settings_label;
  TpsCommandBox *command_box;
  GtkButton *price_button;
  GtkLabel *price_label;

  TpsBuild build;
  TpsScenario scenario;
};

G_DEFINE_FINAL_TYPE (TpsCompareTile, tps_compare_tile, GTK_TYPE_BOX)

/* The card that was added last, which is the one that the buttons count. */
static TpsCard *
get_last_card (TpsCompareTile *self)
{
  return tps_build_get_card (&self->build, self->build.n_parts - 1);
}

static void
add_card (gpointer card, gpointer tile)
{
  TpsCompareTile *self = tile;
  TpsBuild build = self->build;

  if (tps_build_extend (self, &build, card))
    tps_compare_replace (self, tps_build_get_id (&self->build), &build, NULL);
}

static void
add_another (GtkWidget *tile, const char *action, GVariant *parameter)
{
  add_card (get_last_card (TPS_COMPARE_TILE (tile)), tile);
}

static void
add_different (GtkWidget *tile, const char *action, GVariant *parameter)
{
  tps_pick_card (tile, add_card);
}

static void
take_one_away (GtkWidget *tile, const char *action, GVariant *parameter)
{
  TpsCompareTile *self = TPS_COMPARE_TILE (tile);
  TpsBuild build = self->build;

  if (--build.parts[build.n_parts - 1].count == 0)
    build.n_parts--;
  tps_compare_replace (self, tps_build_get_id (&self->build), &build, NULL);
}

static void
make_baseline (GtkWidget *tile, const char *action, GVariant *parameter)
{
  g_settings_set_string (tps_state_get_settings (tps_state_of (tile)), "compare-baseline",
                         tps_build_get_id (&TPS_COMPARE_TILE (tile)->build));
}

static void
remove_build (GtkWidget *tile, const char *action, GVariant *parameter)
{
  tps_compare_remove (tile, &TPS_COMPARE_TILE (tile)->build);
}

static void
edit_settings (GtkWidget *tile, const char *action, GVariant *parameter)
{
  tps_own_settings_present (tile, &TPS_COMPARE_TILE (tile)->build);
}

static void
explain (GtkWidget *tile, const char *action, GVariant *parameter)
{
  tps_estimate_dialog_present_compared (tile, &TPS_COMPARE_TILE (tile)->build,
                                        &TPS_COMPARE_TILE (tile)->scenario);
}

static void
add_to_shortlist (GtkWidget *tile, const char *action, GVariant *parameter)
{
  TpsCompareTile *self = TPS_COMPARE_TILE (tile);
  TpsState *state = tps_state_of (tile);
  TpsShortlistItem item = tps_shortlist_item_of (
      tps_state_get_catalog (state), tps_state_get_model (state), &self->build, &self->scenario);

  tps_add_to_shortlist (tile, &item);
}

static void
show_cost (GtkWidget *tile, const char *action, GVariant *parameter)
{
  tps_present_cost (tile, tps_state_get_model (tps_state_of (tile)),
                    &TPS_COMPARE_TILE (tile)->scenario, &TPS_COMPARE_TILE (tile)->build);
}

static void
edit_price (GtkWidget *tile, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (tile, "win.edit-price", "s",
                              tps_build_get_id (&TPS_COMPARE_TILE (tile)->build));
}

static void
show_card (GtkWidget *tile, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (tile, "win.show-card", "s",
                              tps_card_get_id (get_last_card (TPS_COMPARE_TILE (tile))));
}

static void
tps_compare_tile_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_COMPARE_TILE);
  G_OBJECT_CLASS (tps_compare_tile_parent_class)->dispose (object);
}

static void
tps_compare_tile_class_init (TpsCompareTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_compare_tile_dispose;
  gtk_widget_class_install_action (widget_class, "build.more", NULL, add_another);
  gtk_widget_class_install_action (widget_class, "build.mix", NULL, add_different);
  gtk_widget_class_install_action (widget_class, "build.fewer", NULL, take_one_away);
  gtk_widget_class_install_action (widget_class, "build.baseline", NULL, make_baseline);
  gtk_widget_class_install_action (widget_class, "build.remove", NULL, remove_build);
  gtk_widget_class_install_action (widget_class, "build.settings", NULL, edit_settings);
  gtk_widget_class_install_action (widget_class, "build.cost", NULL, show_cost);
  gtk_widget_class_install_action (widget_class, "build.show-card", NULL, show_card);
  gtk_widget_class_install_action (widget_class, "build.explain", NULL, explain);
  gtk_widget_class_install_action (widget_class, "build.edit-price", NULL, edit_price);
  gtk_widget_class_install_action (widget_class, "build.shortlist-add", NULL, add_to_shortlist);
  g_type_ensure (TPS_TYPE_COMMAND_BOX);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-compare-tile.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsCompareTile, name_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareTile, speed_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareTile, range_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareTile, fit_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareTile, settings_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareTile, command_box);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareTile, price_button);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareTile, price_label);
}

static void
tps_compare_tile_init (TpsCompareTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
show_price (TpsCompareTile *self, const TpsPrice *price)
{
  g_autofree char *amount = tps_price_format_amount (price);
  g_autofree char *facts = tps_price_describe (price);

  gtk_button_set_label (self->price_button, amount != NULL ? amount : _ ("Enter a Price…"));
  tps_label_set_optional (self->price_label, facts);
}

static void
enable_actions (TpsCompareTile *self, gboolean is_baseline)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean has_cards = self->build.n_parts > 0;

  gtk_widget_action_set_enabled (
      widget, "build.more",
      has_cards && tps_card_can_be_multiplied (tps_card_get_spec (get_last_card (self))));
  gtk_widget_action_set_enabled (widget, "build.fewer", tps_build_card_count (&self->build) > 1);
  gtk_widget_action_set_enabled (widget, "build.show-card", has_cards);
  gtk_widget_action_set_enabled (widget, "build.edit-price", has_cards);
  gtk_widget_action_set_enabled (widget, "build.baseline", !is_baseline);
}

void
tps_compare_tile_set (TpsCompareTile *self, const TpsComparison *comparison, guint build)
{
  const TpsResult *result = &comparison->results[build];
  const TpsEstimate *estimate = &result->estimate;
  const char *name = tps_build_get_name (&result->build);
  g_autofree char *speed = tps_format_speed_with_unit (estimate->decode_tps);
  g_autofree char *range = tps_estimate_dup_range (estimate);
  g_autofree char *fit = tps_column_format (tps_column_find ("fit"), result);
  g_autofree char *setting =
      tps_join_parts (fit, estimate->quant_name,
                      speed != NULL ? tps_loss_label (tps_result_get_loss (result)) : NULL);
  g_autofree char *own =
      tps_own_settings_describe (tps_state_of (self), tps_build_get_id (&result->build));

  self->build = result->build;
  self->scenario = comparison->scenarios[build];
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_label_set_text (self->name_label, name);
  gtk_label_set_text (self->speed_label, speed != NULL ? speed : _ ("Does not run"));
  tps_label_set_optional (self->range_label, range);
  gtk_label_set_text (self->fit_label, setting);
  tps_widget_set_tone (self->fit_label, tps_fit_tone (estimate->fit));
  tps_label_set_optional (self->settings_label, own);
  tps_command_box_set (self->command_box, result);
  show_price (self, &result->price);
  enable_actions (self, build == comparison->baseline);
}
