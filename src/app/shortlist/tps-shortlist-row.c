/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-shortlist-row.h"

#include "tps-item-actions.h"
#include "tps-labels.h"
#include "tps-purchase-words.h"
#include "tps-rows.h"

#include <glib/gi18n.h>

struct _TpsShortlistRow
{
  GtkListBoxRow parent_instance;

  GtkCheckButton *radio;
  GtkCheckButton *radio_partner;
  GtkLabel *name_label;
  GtkLabel *total_label;
  GtkLabel *standing_label;
  GtkLabel *outcome_label;
  GtkLabel *price_label;
  GtkLabel *task_label;
  GtkLabel *note_label;

  TpsPurchase *purchase;
  const TpsPurchaseLine *line;
  gboolean is_being_set;
};

G_DEFINE_FINAL_TYPE (TpsShortlistRow, tps_shortlist_row, GTK_TYPE_LIST_BOX_ROW)

static const struct
{
  const char *name;
  TpsItemAction run;
} actions[] = {
  { "item.edit", tps_item_edit },
  { "item.add-computer", tps_item_add_computer },
  { "item.cost", tps_item_show_cost },
  { "item.compare", tps_item_compare },
  { "item.use-scenario", tps_item_use_scenario },
  { "item.remove", tps_item_remove },
};

static void
run_action (GtkWidget *row, const char *name, GVariant *parameter)
{
  TpsShortlistRow *self = TPS_SHORTLIST_ROW (row);

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (actions[i].name, name))
      actions[i].run (row, self->purchase, self->line);
}

static void
on_radio_toggled (TpsShortlistRow *self)
{
  if (!self->is_being_set && gtk_check_button_get_active (self->radio))
    tps_item_choose (GTK_WIDGET (self), self->purchase, self->line);
}

/* GTK sets up a menu's rows at once, which would be most of the cost of a row. */
static void
create_menu (GtkMenuButton *button, gpointer unused)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    {
      g_autoptr (GtkBuilder) builder =
          gtk_builder_new_from_resource ("/org/example/TpsCalc/tps-shortlist-item-menu.ui");

      gtk_menu_button_set_menu_model (button,
                                      G_MENU_MODEL (gtk_builder_get_object (builder, "menu")));
    }
}

static void
tps_shortlist_row_dispose (GObject *object)
{
  g_clear_pointer (&TPS_SHORTLIST_ROW (object)->purchase, tps_purchase_unref);
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_SHORTLIST_ROW);
  g_clear_object (&TPS_SHORTLIST_ROW (object)->radio_partner);
  G_OBJECT_CLASS (tps_shortlist_row_parent_class)->dispose (object);
}

static void
tps_shortlist_row_class_init (TpsShortlistRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_shortlist_row_dispose;
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, NULL, run_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "item.remove", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-shortlist-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, radio);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, total_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, standing_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, outcome_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, price_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, task_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, note_label);
  gtk_widget_class_bind_template_child_full (widget_class, "menu_button", FALSE, 0);
  gtk_widget_class_bind_template_callback (widget_class, on_radio_toggled);
}

static void
tps_shortlist_row_init (TpsShortlistRow *self)
{
  GtkWidget *row = GTK_WIDGET (self);

  gtk_widget_init_template (row);
  /* In one group with the other rows', Tab would skip it, and the list takes the arrow keys. */
  self->radio_partner = GTK_CHECK_BUTTON (g_object_ref_sink (gtk_check_button_new ()));
  gtk_check_button_set_group (self->radio, self->radio_partner);
  gtk_menu_button_set_create_popup_func (
      GTK_MENU_BUTTON (gtk_widget_get_template_child (row, TPS_TYPE_SHORTLIST_ROW, "menu_button")),
      create_menu, NULL, NULL);
}

static void
show_price (TpsShortlistRow *self, const TpsPurchaseLine *line)
{
  TpsPrice all = tps_price_times (line->unit_price, line->item->quantity);
  g_autofree char *total = tps_price_format_amount (&all);
  g_autofree char *unit = tps_price_format_amount (&line->unit_price);
  g_autofree char *each = line->item->quantity > 1
                              /* Translators: a quantity, and the price of one. */
                              ? g_strdup_printf (_ ("%1$u at %2$s each"), line->item->quantity,
                                                 unit != NULL ? unit : "?")
                              : NULL;
  gboolean is_partly_quoted = line->unit_price.kind == TPS_PRICE_MARKET && line->supplier != NULL;
  g_autofree char *outdated = tps_purchase_line_dup_outdated_note (line);
  g_autofree char *details = tps_join_parts (
      each, line->supplier,
      is_partly_quoted                            ? _ ("Partly at market prices")
      : line->unit_price.kind != TPS_PRICE_QUOTED ? tps_price_kind_label (line->unit_price.kind)
                                                  : NULL,
      line->unit_price.used ? _ ("Second-hand") : NULL, outdated);

  gtk_label_set_text (self->total_label, total != NULL ? total : _ ("No price"));
  tps_label_set_optional (self->price_label, details);
}

static void
show_outcome (TpsShortlistRow *self, const TpsPurchaseLine *line)
{
  const TpsEstimate *estimate = &line->result.estimate;
  gboolean is_good = tps_purchase_line_meets_target (line);
  gboolean is_doubtful = is_good && estimate->decode_low_tps < line->target_tps;
  g_autofree char *speed = tps_purchase_line_dup_outcome (line);
  g_autofree char *range = line->has_result ? tps_estimate_dup_range (estimate) : NULL;
  g_autofree char *outcome = tps_join_parts (
      speed, range, is_doubtful ? _ ("The low end of its range misses the speed") : NULL);
  /* The outcome and the price say the rest themselves. */
  gboolean adds_to_it =
      line->standing == TPS_ITEM_BOUGHT || (is_good && tps_money_is_known (line->total));
  g_autofree char *standing =
      adds_to_it ? tps_purchase_line_dup_standing (self->purchase, line) : NULL;

  gtk_label_set_text (self->outcome_label, outcome);
  tps_widget_set_tone (self->outcome_label, is_good && !is_doubtful ? NULL : "warning");
  tps_label_set_optional (self->standing_label, standing);
  (line == self->purchase->choice ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (
      GTK_WIDGET (self->standing_label), "accent");
}

void
tps_shortlist_row_set (TpsShortlistRow *self, TpsPurchase *purchase, guint index, const char *task)
{
  const TpsPurchaseLine *line = &purchase->lines[index];
  g_autofree char *name = tps_purchase_line_dup_name (line);
  GtkWidget *row = GTK_WIDGET (self);

  tps_purchase_ref (purchase);
  g_clear_pointer (&self->purchase, tps_purchase_unref);
  self->purchase = purchase;
  self->line = line;

  self->is_being_set = TRUE;
  gtk_check_button_set_active (self->radio, line == purchase->choice);
  self->is_being_set = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->radio),
                          purchase->list->holds_alternatives && purchase->n_lines > 1);
  gtk_label_set_text (self->name_label, name);
  tps_label_set_optional (self->task_label, task);
  tps_label_set_optional (self->note_label, line->item->note);
  show_outcome (self, line);
  show_price (self, line);
  gtk_widget_action_set_enabled (row, "item.compare", line->has_build);
  gtk_widget_action_set_enabled (row, "item.use-scenario", line->has_result);
  gtk_widget_action_set_enabled (row, "item.cost", line->has_result);
  gtk_widget_action_set_enabled (row, "item.add-computer",
                                 tps_purchase_line_lacks_computer (line)
                                     && !tps_money_is_known (line->item->price));
}
