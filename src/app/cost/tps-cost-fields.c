/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-cost-fields.h"

#include "tps-cost-words.h"
#include "tps-rows.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *title;
  const char *subtitle;
  gsize offset;
  double unit; /* of the row, in the request's */
  double min, max, step;
  guint digits;
  const char *setting; /* for those of the load */
} Field;

#define AT(member) G_STRUCT_OFFSET (TpsCostRequest, member)

static const Field table[] = {
  { N_ ("Million Tokens a Day"), N_ ("A token is about ¾ of a word"), AT (tokens_a_day), 1e6, 0.1,
    999999, 1, 1, "cost-tokens-a-day" },
  { N_ ("Percent That Is Input"), N_ ("What the model reads"), AT (input_share), 0.01, 0, 100, 5, 0,
    "cost-input-share" },
  { N_ ("Busy Hours a Day"), N_ ("All the work falls in these"), AT (busy_hours), 1, 1, 24, 1, 0,
    "cost-busy-hours" },
  { N_ ("Price of One Build"), NULL, AT (price), 1, 0, 999999999, 100, 0 },
  { N_ ("Years of Use"), NULL, AT (years), 1, 0.5, TPS_COST_MAX_YEARS, 0.5, 1 },
  { N_ ("Price of a Kilowatt-Hour"), NULL, AT (tariff), 1, 0, 9999, 0.01, 3 },
  { N_ ("Watts at Work"), NULL, AT (power.working_w), 1, 0, 99999, 10, 0 },
  { N_ ("Watts When Idle"), NULL, AT (power.idle_w), 1, 0, 99999, 10, 0 },
  { N_ ("Requests at a Time"), N_ ("More serve more, each slower"), AT (batch), 1, 1, TPS_MAX_USERS,
    1, 0 },
  { N_ ("Least Speed of a Reply"), N_ ("Tokens/s"), AT (min_speed_tps), 1, 0, 9999, 5, 0 },
};

struct _TpsCostFields
{
  TpsCostRequest *request;
  GSettings *settings;
  void (*changed) (gpointer owner);
  gpointer owner;
  AdwSpinRow *rows[G_N_ELEMENTS (table)];
  double shown[G_N_ELEMENTS (table)]; /* what each row was last set to, which is no edit */
};

#define VALUE(request, index) G_STRUCT_MEMBER (double, request, table[index].offset)

static void
show_value (TpsCostFields *fields, guint index, double value)
{
  const Field *field = &table[index];
  double scale = pow (10, field->digits);

  fields->shown[index] =
      CLAMP (round (fmax (value, 0) / field->unit * scale) / scale, field->min, field->max);
  adw_spin_row_set_value (fields->rows[index], fields->shown[index]);
}

static void
on_value_changed (AdwSpinRow *row, GParamSpec *pspec, TpsCostFields *fields)
{
  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    if (fields->rows[i] == row && fabs (adw_spin_row_get_value (row) - fields->shown[i]) > 1e-9)
      {
        fields->shown[i] = adw_spin_row_get_value (row);
        VALUE (fields->request, i) = fields->shown[i] * table[i].unit;
        if (table[i].offset == AT (price))
          fields->request->price_date = NULL;
        if (table[i].setting != NULL)
          g_settings_set_double (fields->settings, table[i].setting, VALUE (fields->request, i));
        fields->changed (fields->owner);
      }
}

TpsCostFields *
tps_cost_fields_new (TpsCostRequest *request, GSettings *settings, AdwPreferencesGroup *load,
                     AdwPreferencesGroup *assumptions, void (*changed) (gpointer owner),
                     gpointer owner)
{
  TpsCostFields *fields = g_new (TpsCostFields, 1);

  *fields = (TpsCostFields){ request, g_object_ref (settings), changed, owner };
  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    {
      const Field *field = &table[i];
      GtkWidget *row = adw_spin_row_new_with_range (field->min, field->max, field->step);

      g_object_set (row, "title", _ (field->title), "subtitle",
                    field->subtitle != NULL ? _ (field->subtitle) : "", "digits", field->digits,
                    "use-markup", FALSE, NULL);
      fields->rows[i] = ADW_SPIN_ROW (g_object_ref_sink (row));
      if (field->setting != NULL)
        VALUE (request, i) = g_settings_get_double (settings, field->setting);
      show_value (fields, i, VALUE (request, i));
      g_signal_connect (row, "notify::value", G_CALLBACK (on_value_changed), fields);
      adw_preferences_group_add (field->setting != NULL ? load : assumptions, row);
    }
  return fields;
}

void
tps_cost_fields_free (TpsCostFields *fields)
{
  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    {
      g_signal_handlers_disconnect_by_data (fields->rows[i], fields);
      g_object_unref (fields->rows[i]);
    }
  g_object_unref (fields->settings);
  g_free (fields);
}

void
tps_cost_fields_show_chosen (TpsCostFields *fields, const TpsCost *cost)
{
  TpsCostRequest chosen = cost->request;
  g_autofree char *source = tps_tariff_describe (&cost->tariff);

  chosen.batch = tps_cost_find_way (cost, TPS_WAY_BUY)->capacity.scenario.users;
  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    {
      gboolean is_tariff = table[i].offset == AT (tariff);
      g_autofree char *subtitle = tps_join_parts (
          is_tariff || table[i].offset == AT (price) ? chosen.currency : NULL,
          is_tariff ? source : NULL, isnan (VALUE (&chosen, i)) ? _ ("Not on record") : NULL);

      if (isnan (VALUE (fields->request, i)))
        show_value (fields, i, VALUE (&chosen, i));
      if (table[i].subtitle == NULL)
        adw_action_row_set_subtitle (ADW_ACTION_ROW (fields->rows[i]),
                                     subtitle != NULL ? subtitle : "");
    }
}

void
tps_cost_fields_reset (TpsCostFields *fields, const TpsCostRequest *original)
{
  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    if (table[i].setting == NULL)
      {
        VALUE (fields->request, i) = VALUE (original, i);
        if (!isnan (VALUE (original, i)))
          show_value (fields, i, VALUE (original, i));
      }
  fields->request->price_date = original->price_date;
  fields->changed (fields->owner);
}
