/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-rows.h"

AdwActionRow *
tps_row_new (const char *title, const char *subtitle)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  /* Afterwards, since a text given at construction is first read as markup. */
  g_object_set (row, "title", title, "subtitle", subtitle != NULL ? subtitle : "", NULL);
  return row;
}

void
tps_row_add_figure (AdwActionRow *row, const char *figure)
{
  GtkWidget *label = gtk_label_new (figure);

  gtk_widget_add_css_class (label, "numeric");
  adw_action_row_add_suffix (row, label);
}

void
tps_row_add_button (AdwActionRow *row, const char *icon_name, const char *tooltip,
                    TpsClicked clicked, gpointer data, GDestroyNotify free_data)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon_name, "tooltip-text",
                                    tooltip, "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);

  g_object_set_data_full (G_OBJECT (button), "tps-clicked-data", data, free_data);
  g_signal_connect (button, "clicked", G_CALLBACK (clicked), data);
  adw_action_row_add_suffix (row, button);
}

void
tps_row_set_link (AdwActionRow *row, const char *icon_name, const char *action, const char *target)
{
  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", icon_name,
                                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                                NULL));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  if (target != NULL)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", target);
  if (action != NULL)
    gtk_actionable_set_action_name (GTK_ACTIONABLE (row), action);
}

void
tps_label_set_optional (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL && text[0] != '\0');
}

void
tps_widget_set_tone (gpointer widget, const char *tone)
{
  static const char *const tones[] = { "success", "warning", "error" };

  for (guint i = 0; i < G_N_ELEMENTS (tones); i++)
    (g_strcmp0 (tone, tones[i]) == 0 ? gtk_widget_add_css_class
                                     : gtk_widget_remove_css_class) (widget, tones[i]);
}

void
tps_breakpoint_bin_clear (gpointer bin)
{
  g_autoptr (GtkWidget) child = NULL;

  if (!g_set_object (&child, adw_breakpoint_bin_get_child (bin)))
    return;
  adw_breakpoint_bin_set_child (bin, NULL);
  g_object_run_dispose (G_OBJECT (child));
}

char *
tps_join_n_parts (const char *const *parts, guint n_parts)
{
  GString *line = g_string_new (NULL);

  for (guint i = 0; i < n_parts; i++)
    if (parts[i] != NULL)
      g_string_append_printf (line, "%s%s", line->len > 0 ? " · " : "", parts[i]);
  return g_string_free (line, line->len == 0);
}
