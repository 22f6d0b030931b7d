/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-choice-page.h"

#include "tps-advice-words.h"
#include "tps-choice-actions.h"
#include "tps-command-box.h"
#include "tps-labels.h"
#include "tps-quality-text.h"
#include "tps-rows.h"
#include "tps-tile.h"
#include "tps-units.h"

#include <glib/gi18n.h>

static void
append_label (GtkBox *box, const char *text, const char *style, const char *second_style)
{
  const char *classes[] = { style, second_style, NULL };

  if (text != NULL)
    gtk_box_append (box,
                    g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes", classes, NULL));
}

static TpsTile *
append_tile (GtkBox *pair, const char *caption, const char *value, const char *detail)
{
  TpsTile *tile = g_object_new (TPS_TYPE_TILE, "hexpand", TRUE, NULL);

  tps_tile_set (tile, caption, value != NULL ? value : _ ("Unknown"), detail != NULL ? detail : "");
  tps_tile_wrap_detail (tile);
  tps_tile_set_link (tile, NULL, NULL);
  gtk_box_append (pair, GTK_WIDGET (tile));
  return tile;
}

static GtkBox *
append_pair (GtkBox *box)
{
  GtkWidget *pair = g_object_new (GTK_TYPE_BOX, "spacing", 12, "homogeneous", TRUE, NULL);

  gtk_box_append (box, pair);
  return GTK_BOX (pair);
}

static void
append_figures (GtkBox *box, const TpsChoice *choice)
{
  const TpsResult *result = &choice->result;
  const TpsEstimate *estimate = &result->estimate;
  TpsQuality quality = tps_result_get_quality (result);
  g_autofree char *price = tps_price_format_amount (&choice->bill.total);
  g_autofree char *allowance = tps_choice_dup_allowance (choice);
  g_autofree char *points = tps_format_quality (quality);
  g_autofree char *landmark = tps_describe_quality (result->area, quality.mean);
  g_autofree char *speed = tps_format_speed_with_unit (estimate->decode_tps);
  g_autofree char *range = tps_estimate_dup_range (estimate);
  g_autofree char *wait = tps_format_seconds (estimate->first_token_s);
  g_autofree char *tokens = tps_format_count (choice->scenario.prompt_tokens);
  g_autofree char *request = g_strdup_printf (_ ("To read %s new tokens"), tokens);
  GtkBox *first = append_pair (box), *second = append_pair (box);

  append_tile (first, _ ("Total"), price, allowance);
  tps_tile_set_link (append_tile (first, _ ("Quality"), points, landmark), "win.show-model",
                     tps_model_get_id (result->model));
  append_tile (second, _ ("Speed"), speed, range);
  append_tile (second, _ ("Wait"), wait, request);
}

static GtkWidget *
make_answer (const TpsAdviceRow *row, const TpsWish *wish, const char *verdict)
{
  const TpsChoice *choice = &row->choice;
  GtkBox *answer = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 12));
  GtkBox *heading = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  g_autofree char *computer = tps_choice_dup_computer (choice);

  append_label (heading, tps_advice_role_label (row->role), "caption-heading", "accent");
  append_label (heading, tps_model_get_name (choice->result.model), "title-1", NULL);
  append_label (heading, computer, "title-4", NULL);
  append_label (heading, verdict, "dim-label", NULL);
  gtk_box_append (answer, GTK_WIDGET (heading));
  append_figures (answer, choice);
  gtk_box_append (answer, tps_choice_actions_new (choice, wish));
  return GTK_WIDGET (answer);
}

static void
add_bill (TpsRowPage *page, const TpsBill *bill)
{
  tps_row_page_add_group (page, _ ("What to Buy"), NULL);
  for (const TpsBillLine *line = bill->lines; line < bill->lines + bill->n_lines; line++)
    if (tps_bill_line_is_bought (line))
      {
        TpsPrice price = tps_price_times (line->unit_price, line->quantity);
        g_autofree char *title = tps_bill_line_dup_title (line);
        g_autofree char *amount = tps_price_format_amount (&price);
        g_autofree char *facts = tps_bill_line_dup_facts (line);

        tps_row_add_figure (tps_row_page_add (page, tps_row_new (title, facts)), amount);
      }
}

void
tps_page_add_choice (TpsRowPage *page, const TpsAdviceRow *row, const TpsWish *wish,
                     const char *verdict)
{
  g_auto (GStrv) settings = tps_choice_dup_settings (&row->choice);
  g_autofree char *paragraph = g_strjoinv (" ", settings);

  tps_row_page_add_group (page, NULL, NULL);
  tps_row_page_add (page, make_answer (row, wish, verdict));
  if (row->choice.bill.total.amount.units > 0)
    add_bill (page, &row->choice.bill);
  tps_row_page_add_group (page, _ ("How to Run It"), paragraph);
  tps_command_box_set (tps_row_page_add (page, g_object_new (TPS_TYPE_COMMAND_BOX, NULL)),
                       &row->choice.result);
}

void
tps_page_add_cautions (TpsRowPage *page, const TpsChoice *choice, const TpsWish *wish)
{
  g_auto (GStrv) cautions = tps_choice_dup_cautions (choice, wish);
  GtkBox *box;

  if (cautions[0] == NULL)
    return;
  tps_row_page_add_group (page, _ ("Good to Know"), NULL);
  box = tps_row_page_add (page, gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  for (char **caution = cautions; *caution != NULL; caution++)
    append_label (box, *caution, "dim-label", NULL);
}

void
tps_present_choice (gpointer parent, const TpsAdviceRow *row, const TpsWish *wish)
{
  TpsRowPage *page = g_object_new (TPS_TYPE_ROW_PAGE, NULL);

  tps_page_add_choice (page, row, wish, NULL);
  tps_page_add_cautions (page, &row->choice, wish);
  tps_row_page_present (page, parent, _ ("Another Way"));
}
