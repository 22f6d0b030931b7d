/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-block-widgets.h"

#include "tps-chart-view.h"
#include "tps-rows.h"
#include "tps-tile.h"

#include <glib/gi18n.h>

#define SPACING 12
#define TILES_IN_A_ROW 3
#define LONGEST_VALUE_BESIDE_TITLE 48
#define LONGEST_UNBROKEN_TERM 24

static const char *const link_actions[] = {
  [TPS_LINK_NONE] = NULL,
  [TPS_LINK_CARD] = "page.show-card",
  [TPS_LINK_MODEL] = "win.show-model",
  [TPS_LINK_CARD_MODELS] = "page.list-models",
  [TPS_LINK_ESTIMATE] = "page.explain",
  [TPS_LINK_WEB] = "page.open-link",
};

/* Pango would break "tokens/s" and "--ctx-size" at their signs, and put a hyphen in a path. */
static PangoAttrList *
keep_terms_whole (const char *text)
{
  PangoAttrList *attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  for (guint start = 0, end = 0; text[start] != '\0'; start = end = MAX (end, start + 1))
    {
      while (g_ascii_isgraph (text[end]))
        end++;
      if (end - start <= LONGEST_UNBROKEN_TERM && strcspn (text + start, "/-") < end - start)
        {
          PangoAttribute *whole = pango_attr_allow_breaks_new (FALSE);

          whole->start_index = start;
          whole->end_index = end;
          pango_attr_list_insert (attributes, whole);
        }
    }
  return attributes;
}

static GtkWidget *
create_text (const char *text, const char *style)
{
  g_autoptr (PangoAttrList) attributes = keep_terms_whole (text);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "attributes", attributes, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  return label;
}

static GtkWidget *
create_box (GtkOrientation orientation, int spacing, const char *style)
{
  GtkWidget *box = gtk_box_new (orientation, spacing);

  gtk_widget_add_css_class (box, style);
  return box;
}

GtkWidget *
tps_badge_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "valign", GTK_ALIGN_CENTER, "ellipsize",
                       PANGO_ELLIPSIZE_END, "css-classes",
                       (const char *[]){ "page-badge", "caption-heading", NULL }, NULL);
}

/* Makes the row follow the link, and returns the arrow that says so; NULL if there is no link. */
static GtkWidget *
attach_link (GtkWidget *row, TpsLink link)
{
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), link.kind != TPS_LINK_NONE);
  if (link.kind == TPS_LINK_NONE)
    return NULL;
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", link.target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), link_actions[link.kind]);
  if (link.kind == TPS_LINK_WEB)
    gtk_widget_set_tooltip_text (row, link.target);
  return g_object_new (GTK_TYPE_IMAGE, "icon-name",
                       link.kind == TPS_LINK_WEB ? "adw-external-link-symbolic"
                                                 : "go-next-symbolic",
                       "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

/* Markup goes off first, or a title with an ampersand would be parsed once. */
static gpointer
create_titled_row (GType type, const char *title, const char *subtitle)
{
  gpointer row = g_object_new (type, "use-markup", FALSE, NULL);

  g_object_set (row, "title", title, "subtitle", subtitle != NULL ? subtitle : "", NULL);
  return row;
}

/* A fact or an entry. */
static GtkWidget *
create_figure_row (const TpsBlock *block)
{
  gboolean is_long =
      block->value != NULL && g_utf8_strlen (block->value, -1) > LONGEST_VALUE_BESIDE_TITLE;
  g_autofree char *title = tps_join_parts (block->lead, block->title);
  AdwActionRow *row =
      create_titled_row (ADW_TYPE_ACTION_ROW, title, is_long ? block->value : block->text);
  GtkWidget *arrow = attach_link (GTK_WIDGET (row), block->link);

  if (block->mark != NULL)
    adw_action_row_add_suffix (row, tps_badge_new (block->mark));
  if (block->value != NULL && !is_long)
    {
      GtkWidget *value = g_object_new (
          GTK_TYPE_LABEL, "label", block->value, "ellipsize",
          block->kind == TPS_BLOCK_FACT ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);

      if (block->kind == TPS_BLOCK_ENTRY)
        gtk_widget_set_css_classes (value, (const char *[]){ "heading", "numeric", NULL });
      adw_action_row_add_suffix (row, value);
      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      block->value, -1);
    }
  if (arrow != NULL)
    adw_action_row_add_suffix (row, arrow);
  return GTK_WIDGET (row);
}

/* Running text at full size, which a row's subtitle is too small and dim for. */
static GtkWidget *
create_prose_row (const TpsBlock *block, gboolean with_title)
{
  GtkWidget *line = create_box (GTK_ORIENTATION_HORIZONTAL, SPACING, "page-prose");
  GtkWidget *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   4, "hexpand", TRUE, NULL);
  GtkWidget *row = g_object_new (ADW_TYPE_PREFERENCES_ROW, "use-markup", FALSE, "title",
                                 block->title, "child", line, NULL);
  GtkWidget *arrow = attach_link (row, block->link);

  if (block->lead != NULL)
    gtk_box_append (GTK_BOX (line),
                    g_object_new (GTK_TYPE_LABEL, "label", block->lead, "valign", GTK_ALIGN_START,
                                  "css-classes", (const char *[]){ "page-step", "heading", NULL },
                                  NULL));
  gtk_box_append (GTK_BOX (line), texts);
  if (with_title)
    gtk_box_append (GTK_BOX (texts), create_text (block->title, "heading"));
  if (block->kind == TPS_BLOCK_COMMAND)
    {
      GtkWidget *command = create_text (block->value, "monospace");

      gtk_label_set_selectable (GTK_LABEL (command), TRUE);
      gtk_widget_set_direction (command, GTK_TEXT_DIR_LTR);
      gtk_box_append (GTK_BOX (texts), command);
      gtk_box_append (GTK_BOX (line),
                      g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic",
                                    "tooltip-text", _ ("Copy Command"), "valign", GTK_ALIGN_CENTER,
                                    "has-frame", FALSE, "action-target",
                                    g_variant_new_string (block->value), "action-name", "page.copy",
                                    NULL));
    }
  if (block->text != NULL)
    gtk_box_append (
        GTK_BOX (texts),
        create_text (block->text, block->kind == TPS_BLOCK_COMMAND ? "dim-label" : "body"));
  if (arrow != NULL)
    gtk_box_append (GTK_BOX (line), arrow);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, block->title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, block->text, -1);
  return row;
}

static void
remember_fold (AdwExpanderRow *row, GParamSpec *pspec, GHashTable *unfolded)
{
  g_hash_table_insert (unfolded,
                       g_strdup (adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row))),
                       GINT_TO_POINTER (adw_expander_row_get_expanded (row)));
}

static GtkWidget *
create_fold (const TpsBlock *block, GHashTable *unfolded)
{
  gboolean is_question = block->kind == TPS_BLOCK_QUESTION;
  AdwExpanderRow *row =
      create_titled_row (ADW_TYPE_EXPANDER_ROW, block->title, is_question ? NULL : block->text);
  gpointer was_open;

  if (is_question)
    adw_expander_row_add_row (row, create_prose_row (block, FALSE));
  for (guint i = 0; i < tps_block_count_children (block); i++)
    adw_expander_row_add_row (row, create_figure_row (block->children->pdata[i]));
  if (g_hash_table_lookup_extended (unfolded, block->title, NULL, &was_open))
    adw_expander_row_set_expanded (row, GPOINTER_TO_INT (was_open));
  else
    adw_expander_row_set_expanded (row, block->is_open);
  g_signal_connect (row, "notify::expanded", G_CALLBACK (remember_fold), unfolded);
  return GTK_WIDGET (row);
}

static GtkWidget *
create_row (const TpsBlock *block, GHashTable *unfolded)
{
  if (block->kind == TPS_BLOCK_FOLD || block->kind == TPS_BLOCK_QUESTION)
    return create_fold (block, unfolded);
  if (block->kind == TPS_BLOCK_FACT || block->kind == TPS_BLOCK_ENTRY)
    return create_figure_row (block);
  return create_prose_row (block, TRUE);
}

static GtkWidget *
create_tile (const TpsBlock *block)
{
  TpsTile *tile = g_object_new (TPS_TYPE_TILE, NULL);

  tps_tile_wrap_detail (tile);
  tps_tile_set (tile, block->title, block->value, block->text);
  tps_tile_set_link (tile, link_actions[block->link.kind], block->link.target);
  return GTK_WIDGET (tile);
}

static GtkWidget *
create_tile_grid (const TpsBlock *section)
{
  guint n_tiles = 0;

  for (guint i = 0; i < tps_block_count_children (section); i++)
    n_tiles += ((const TpsBlock *) section->children->pdata[i])->kind == TPS_BLOCK_TILE;
  /* No tile is left alone in the last row. */
  return g_object_new (GTK_TYPE_FLOW_BOX, "homogeneous", TRUE, "selection-mode", GTK_SELECTION_NONE,
                       "column-spacing", SPACING, "row-spacing", SPACING, "min-children-per-line",
                       2, "max-children-per-line", TILES_IN_A_ROW + (n_tiles == TILES_IN_A_ROW + 1),
                       "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
}

static GtkWidget *
create_heading (const TpsBlock *section)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", section->title, "xalign", 0.0, "wrap",
                                TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "accessible-role",
                                GTK_ACCESSIBLE_ROLE_HEADING, "css-classes",
                                (const char *[]){ "title-3", NULL }, NULL));
  if (section->text != NULL)
    gtk_box_append (GTK_BOX (box), create_text (section->text, "dim-label"));
  return box;
}

/* Its tiles in a grid, then its rows in one list. */
static GtkWidget *
create_section (const TpsBlock *section, GHashTable *unfolded)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, SPACING));
  GtkWidget *grid = NULL, *list = NULL;

  gtk_box_append (box, create_heading (section));
  for (guint i = 0; i < tps_block_count_children (section); i++)
    {
      const TpsBlock *block = section->children->pdata[i];

      if (block->kind == TPS_BLOCK_CHART)
        {
          GtkWidget *view = tps_chart_view_new ();

          tps_chart_view_set_chart (TPS_CHART_VIEW (view), block->chart);
          gtk_box_append (box, view);
        }
      else if (block->kind == TPS_BLOCK_TILE)
        {
          if (grid == NULL)
            {
              grid = create_tile_grid (section);
              gtk_box_append (box, grid);
            }
          gtk_flow_box_append (GTK_FLOW_BOX (grid),
                               g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", create_tile (block),
                                             "focusable", FALSE, "accessible-role",
                                             GTK_ACCESSIBLE_ROLE_PRESENTATION, "css-classes",
                                             (const char *[]){ "page-tile", NULL }, NULL));
        }
      else
        {
          if (list == NULL)
            {
              list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
              gtk_widget_add_css_class (list, "boxed-list");
              gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                              section->title, -1);
              gtk_box_append (box, list);
            }
          gtk_list_box_append (GTK_LIST_BOX (list), create_row (block, unfolded));
        }
    }
  return GTK_WIDGET (box);
}

static GtkWidget *
create_notice (const TpsBlock *notice)
{
  GtkWidget *box = create_box (GTK_ORIENTATION_HORIZONTAL, SPACING, "page-notice");

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-information-symbolic",
                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (GTK_BOX (box), create_text (notice->text, "body"));
  return box;
}

GtkWidget *
tps_block_create_widget (const TpsBlock *block, GHashTable *unfolded)
{
  return block->kind == TPS_BLOCK_NOTICE ? create_notice (block) : create_section (block, unfolded);
}
