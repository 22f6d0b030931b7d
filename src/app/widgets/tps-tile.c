/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-tile.h"

/* What the detail asks for; it fills whatever it is given. */
#define WRAPPED_DETAIL_CHARS 14

struct _TpsTile
{
  GtkButton parent_instance;

  GtkLabel *caption;
  GtkLabel *value;
  GtkLabel *detail;
};

G_DEFINE_FINAL_TYPE (TpsTile, tps_tile, GTK_TYPE_BUTTON)

static void
tps_tile_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_TILE);

  G_OBJECT_CLASS (tps_tile_parent_class)->dispose (object);
}

static void
tps_tile_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, gtk_label_get_wrap (TPS_TILE (object)->detail));
}

static void
tps_tile_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GtkLabel *labels[] = { TPS_TILE (object)->caption, TPS_TILE (object)->value,
                         TPS_TILE (object)->detail };
  gboolean wraps = g_value_get_boolean (value);

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    g_object_set (labels[i], "wrap", wraps, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines",
                  wraps ? 2 : -1, NULL);
}

static void
tps_tile_class_init (TpsTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_tile_dispose;
  G_OBJECT_CLASS (klass)->get_property = tps_tile_get_property;
  G_OBJECT_CLASS (klass)->set_property = tps_tile_set_property;
  /* For a narrow window: each text may take two lines. */
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_boolean ("wraps", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_template_from_resource (widget_class, "/org/example/TpsCalc/tps-tile.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsTile, caption);
  gtk_widget_class_bind_template_child (widget_class, TpsTile, value);
  gtk_widget_class_bind_template_child (widget_class, TpsTile, detail);
}

static void
tps_tile_init (TpsTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tps_tile_set_link (self, NULL, NULL);
}

void
tps_tile_set (TpsTile *self, const char *caption, const char *value, const char *detail)
{
  g_autofree char *whole = g_strjoin ("\n", caption, value, detail, NULL);

  gtk_label_set_label (self->caption, caption);
  gtk_label_set_label (self->value, value);
  gtk_label_set_label (self->detail, detail);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, whole, -1);
}

void
tps_tile_set_link (TpsTile *self, const char *action, const char *target)
{
  if (action != NULL)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (self), "s", target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), action);
  if (action == NULL)
    gtk_widget_set_sensitive (GTK_WIDGET (self), TRUE);
  gtk_widget_set_can_target (GTK_WIDGET (self), action != NULL);
  gtk_widget_set_focusable (GTK_WIDGET (self), action != NULL);
}

void
tps_tile_wrap_detail (TpsTile *self)
{
  g_object_set (self->detail, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "wrap-mode",
                PANGO_WRAP_WORD_CHAR, "max-width-chars", WRAPPED_DETAIL_CHARS, NULL);
}
