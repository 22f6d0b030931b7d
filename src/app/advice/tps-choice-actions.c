/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-choice-actions.h"

#include "tps-compare-actions.h"
#include "tps-cost-dialog.h"
#include "tps-own-settings.h"
#include "tps-shortlist-actions.h"

#include <glib/gi18n.h>

/* Nothing here borrows from the price book, which may be gone by the time of a click. */
typedef struct
{
  TpsModel *model;
  TpsBuild build;
  TpsScenario scenario;
  TpsBuild owned; /* not set for a new computer */
  TpsPrice price;
  double min_speed_tps;
} Subject;

static void
add_to_shortlist (GtkWidget *button, const Subject *subject)
{
  TpsCatalog *catalog = tps_state_get_catalog (tps_state_of (button));
  TpsShortlistItem item =
      tps_shortlist_item_of (catalog, subject->model, &subject->build, &subject->scenario);
  TpsBuild owned = tps_build_as_listed (catalog, &subject->owned);

  item.target_tps = subject->min_speed_tps;
  item.owned_id = tps_build_is_set (&owned) ? tps_build_get_id (&owned) : NULL;
  tps_add_to_shortlist (button, &item);
}

/* The comparison takes over the model and what is asked of it; how it runs stays with the build. */
static void
compare (GtkWidget *button, const Subject *subject)
{
  TpsState *state = tps_state_of (button);
  TpsScenario shared = *tps_state_get_scenario (state);
  const char *build_id = tps_build_get_id (&subject->build);

  if (!tps_compare_add (button, build_id))
    return;
  shared.context_tokens = subject->scenario.context_tokens;
  shared.depth_tokens = subject->scenario.depth_tokens;
  shared.prompt_tokens = subject->scenario.prompt_tokens;
  shared.users = subject->scenario.users;
  shared.images = subject->scenario.images;
  tps_state_set_model (state, subject->model);
  tps_state_set_scenario (state, &shared);
  shared = subject->scenario;
  shared.host = tps_state_get_scenario (state)->host;
  tps_own_settings_set_scenario (state, build_id, &shared);
  tps_show_view (button, "compare");
}

static void
weigh_costs (GtkWidget *button, const Subject *subject)
{
  TpsCostRequest request =
      tps_cost_request_new (subject->model, &subject->scenario, &subject->build);

  request.currency = g_intern_string (subject->price.amount.currency);
  request.price = subject->price.comparable;
  request.price_date = subject->price.date;
  request.owns_computer = tps_build_is_set (&subject->owned);
  request.min_speed_tps = subject->min_speed_tps;
  tps_present_cost_request (button, &request);
}

static void
free_subject (gpointer subject, GClosure *closure)
{
  g_free (subject);
}

static GtkWidget *
append_button (GtkWidget *box, const char *label, void (*clicked) (GtkWidget *, const Subject *),
               const Subject *subject)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_flow_box_append (GTK_FLOW_BOX (box), button);
  gtk_widget_set_focusable (gtk_widget_get_parent (button), FALSE);
  g_signal_connect_data (button, "clicked", G_CALLBACK (clicked),
                         g_memdup2 (subject, sizeof *subject), free_subject, G_CONNECT_DEFAULT);
  return button;
}

GtkWidget *
tps_choice_actions_new (const TpsChoice *choice, const TpsWish *wish)
{
  Subject subject = { choice->result.model, choice->result.build, choice->scenario,
                      .price = choice->bill.total, .min_speed_tps = wish->limits.min_speed_tps };
  GtkWidget *box =
      g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                    "max-children-per-line", 3, "column-spacing", 12, "row-spacing", 6, NULL);

  if (choice->deal != TPS_DEAL_NEW_COMPUTER)
    subject.owned = wish->owned;
  gtk_widget_add_css_class (box, "compare-tiles");
  if (choice->bill.total.amount.units > 0)
    gtk_widget_add_css_class (
        append_button (box, _ ("Add to Shortlist"), add_to_shortlist, &subject),
        "suggested-action");
  append_button (box, _ ("Add to Comparison"), compare, &subject);
  append_button (box, _ ("Buy, Rent or API?"), weigh_costs, &subject);
  return box;
}
