/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-context-row.h"

#include "tps-scenario-text.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define FIRST_STOP_TOKENS 512
#define LIMIT_IF_UNKNOWN_TOKENS 131072
#define WORDS_PER_TOKEN 0.75

struct _TpsContextRow
{
  AdwPreferencesRow parent_instance;

  TpsState *state;
  GtkEditable *field;
  GtkWidget *slider;
  GtkAdjustment *stops;
  GtkLabel *hint;

  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (TpsContextRow, tps_context_row, ADW_TYPE_PREFERENCES_ROW)

/* Two stops to a doubling: 512, 768, 1k, 1.5k, 2k, 3k, 4k … */
static double
tokens_at_stop (double stop)
{
  return ldexp (FIRST_STOP_TOKENS * (fmod (stop, 2) == 0 ? 1 : 1.5), (int) stop / 2);
}

static double
first_stop_holding (double tokens)
{
  int stop = 0;

  while (tokens_at_stop (stop) < tokens)
    stop++;
  return stop;
}

/* NAN if unknown. */
static double
get_model_limit (TpsContextRow *self)
{
  const TpsShape *shape = tps_model_get_spec (tps_state_get_model (self->state))->shape;

  return shape != NULL && shape->max_context > 0 ? fmin (shape->max_context, TPS_MAX_CONTEXT_TOKENS)
                                                 : NAN;
}

static int
get_context (TpsContextRow *self)
{
  TpsState *state = self->state;

  return tps_context_tokens (tps_model_get_spec (tps_state_get_model (state)),
                             tps_state_get_scenario (state));
}

static void
set_context (TpsContextRow *self, int tokens)
{
  TpsScenario scenario = *tps_state_get_scenario (self->state);

  if (tokens == get_context (self))
    return;
  scenario.context_tokens = tokens;
  tps_state_set_scenario (self->state, &scenario);
}

static void
show_hint (TpsContextRow *self, const char *text, const char *tone)
{
  gtk_label_set_label (self->hint, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->hint), (const char *[]){ "caption", tone, NULL });
}

static void
update (gpointer row)
{
  TpsContextRow *self = row;
  double context = get_context (self), limit = get_model_limit (self);
  gboolean is_past_limit = context > limit;
  g_autofree char *tokens = tps_format_count (context);
  g_autofree char *figure =
      is_past_limit ? tps_format_tokens (limit) : tps_format_number (context * WORDS_PER_TOKEN, 2);
  g_autofree char *hint = is_past_limit
                              ? g_strdup_printf (_ ("Past this model’s limit of %s"), figure)
                              : g_strdup_printf (_ ("About %s words of English"), figure);

  self->is_updating = TRUE;
  gtk_adjustment_set_upper (
      self->stops, MAX (1, first_stop_holding (isnan (limit) ? LIMIT_IF_UNKNOWN_TOKENS : limit)));
  gtk_adjustment_set_value (self->stops, first_stop_holding (context));
  self->is_updating = FALSE;
  gtk_editable_set_text (self->field, tokens);
  gtk_widget_remove_css_class (GTK_WIDGET (self->field), "error");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->slider), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                  tokens, -1);
  show_hint (self, hint, is_past_limit ? "warning" : "dim-label");
}

static void
on_slider_moved (TpsContextRow *self)
{
  if (!self->is_updating)
    set_context (self, (int) fmin (tokens_at_stop (round (gtk_adjustment_get_value (self->stops))),
                                   get_model_limit (self)));
}

static void
apply_field (TpsContextRow *self)
{
  int tokens;

  if (tps_parse_tokens (gtk_editable_get_text (self->field), 1, &tokens))
    {
      set_context (self, tokens);
      update (self);
      return;
    }
  gtk_widget_add_css_class (GTK_WIDGET (self->field), "error");
  show_hint (self, _ ("Enter a number such as 8192 or 32k"), "error");
}

static void
on_field_left (TpsContextRow *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      apply_field (self);
      update (self);
    }
}

static void
tps_context_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_CONTEXT_ROW);

  G_OBJECT_CLASS (tps_context_row_parent_class)->dispose (object);
}

static void
tps_context_row_class_init (TpsContextRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_context_row_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-context-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsContextRow, field);
  gtk_widget_class_bind_template_child (widget_class, TpsContextRow, slider);
  gtk_widget_class_bind_template_child (widget_class, TpsContextRow, stops);
  gtk_widget_class_bind_template_child (widget_class, TpsContextRow, hint);
  gtk_widget_class_bind_template_callback (widget_class, on_slider_moved);
  gtk_widget_class_bind_template_callback (widget_class, apply_field);
  gtk_widget_class_bind_template_callback (widget_class, on_field_left);
}

static void
tps_context_row_init (TpsContextRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
tps_context_row_set_state (TpsContextRow *self, TpsState *state)
{
  self->state = state;
  tps_state_follow (state, "changed", self, update);
}

void
tps_context_row_focus_field (TpsContextRow *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->field));
}
