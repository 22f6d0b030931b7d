/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-command-box.h"

#include "tps-launch.h"
#include "tps-rows.h"
#include "tps-shell.h"

#include <glib/gi18n.h>

#define BRIEF_LINES 3
#define LEAST_CHARS 24

struct _TpsCommandBox
{
  GtkBox parent_instance;

  GtkWidget *frame;
  GtkLabel *command;
  GtkLabel *note;
  gboolean is_brief;
};

G_DEFINE_FINAL_TYPE (TpsCommandBox, tps_command_box, GTK_TYPE_BOX)

static void
copy (TpsCommandBox *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)),
                          gtk_label_get_text (self->command));
  tps_toast (self, "%s", _ ("Command copied"));
}

static void
tps_command_box_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TpsCommandBox *self = TPS_COMMAND_BOX (object);

  self->is_brief = g_value_get_boolean (value);
  if (!self->is_brief)
    return;
  g_object_set (self->command, "lines", BRIEF_LINES, "ellipsize", PANGO_ELLIPSIZE_END, "selectable",
                FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->command), "caption");
}

static void
tps_command_box_class_init (TpsCommandBoxClass *klass)
{
  G_OBJECT_CLASS (klass)->set_property = tps_command_box_set_property;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_boolean ("brief", NULL, NULL, FALSE,
                            G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static GtkLabel *
create_label (void)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "width-chars", LEAST_CHARS, "max-width-chars",
                       LEAST_CHARS, NULL);
}

static void
tps_command_box_init (TpsCommandBox *self)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "tooltip-text",
                    _ ("Copy the Command"), "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);

  self->frame = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  self->command = create_label ();
  self->note = create_label ();
  gtk_label_set_selectable (self->command, TRUE);
  gtk_widget_add_css_class (self->frame, "command-frame");
  gtk_widget_add_css_class (GTK_WIDGET (self->command), "monospace");
  gtk_widget_set_css_classes (GTK_WIDGET (self->note),
                              (const char *[]){ "caption", "dim-label", NULL });
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (copy), self);
  gtk_box_append (GTK_BOX (self->frame), GTK_WIDGET (self->command));
  gtk_box_append (GTK_BOX (self->frame), button);
  gtk_box_append (GTK_BOX (self), self->frame);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->note));
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
}

/* Lines break at spaces, not after the dashes of an option, and gain no hyphens. */
static PangoAttrList *
keep_words_whole (const char *command)
{
  PangoAttrList *attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  for (const char *word = command; word != NULL; word = strchr (word + 1, ' '))
    {
      PangoAttribute *unbroken = pango_attr_allow_breaks_new (FALSE);

      unbroken->start_index = word - command + 1;
      unbroken->end_index = strchrnul (word + 1, ' ') - command;
      if (unbroken->end_index - unbroken->start_index < LEAST_CHARS)
        pango_attr_list_insert (attributes, unbroken);
      else
        pango_attribute_destroy (unbroken);
    }
  return attributes;
}

void
tps_command_box_set (TpsCommandBox *self, const TpsResult *result)
{
  g_autofree char *command = tps_launch_command (result);
  g_autofree char *note = tps_launch_note (result);
  g_autoptr (PangoAttrList) attributes = keep_words_whole (command);
  g_autofree char *tooltip =
      self->is_brief && command != NULL ? g_strjoin ("\n\n", command, note, NULL) : NULL;

  gtk_label_set_text (self->command, command != NULL ? command : "");
  gtk_label_set_attributes (self->command, attributes);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->command), tooltip);
  tps_label_set_optional (self->note, tooltip == NULL ? note : NULL);
  gtk_widget_set_visible (self->frame, command != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), command != NULL || note != NULL);
}
