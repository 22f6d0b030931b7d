/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-paper.h"

#include "tps-chart-file.h"
#include "tps-error.h"
#include "tps-plot.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>
#include <pango/pangocairo.h>

/* In points. */
#define PAGE_WIDTH 595.276
#define PAGE_HEIGHT 841.89
#define MARGIN 50.0
#define TEXT_WIDTH (PAGE_WIDTH - 2 * MARGIN)
#define TEXT_BOTTOM (PAGE_HEIGHT - MARGIN - 8)
#define GUTTER 8.0

#define MOST_LINES_IN_A_PARAGRAPH 8
#define INK 1.0
#define DIM 0.7
#define FAINT 0.18

struct _TpsPaper
{
  GByteArray *bytes;
  cairo_t *cr;
  PangoLayout *layout;
  TpsChartStyle style;
  char *footer;
  guint page;
  guint n_pages;
  double y;
  char *heading; /* waiting for what follows it */
  const TpsPaperColumn *columns;
  guint n_columns;
  guint headed_page; /* the last that has the columns' headings */
};

/* Returns the text's height. */
static double
set_text (TpsPaper *paper, const char *markup, double width, PangoAlignment alignment)
{
  int height;

  pango_layout_set_width (paper->layout, pango_units_from_double (width));
  pango_layout_set_alignment (paper->layout, alignment);
  pango_layout_set_markup (paper->layout, markup != NULL ? markup : "", -1);
  pango_layout_get_size (paper->layout, NULL, &height);
  return pango_units_to_double (height);
}

static void
use_shade (TpsPaper *paper, double strength)
{
  TpsColor color = tps_chart_style_shade (&paper->style, strength);

  cairo_set_source_rgb (paper->cr, color.red, color.green, color.blue);
}

static void
show_text (TpsPaper *paper, double x, double y, double strength)
{
  use_shade (paper, strength);
  cairo_move_to (paper->cr, x, y);
  pango_cairo_show_layout (paper->cr, paper->layout);
}

static void
end_page (TpsPaper *paper)
{
  g_autofree char *number = g_strdup_printf (_ ("Page %1$u of %2$u"), paper->page, paper->n_pages);
  const char *texts[] = { paper->footer, number };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *markup = g_markup_printf_escaped ("<small>%s</small>", texts[i]);

      set_text (paper, markup, TEXT_WIDTH * (i == 0 ? 0.8 : 1),
                i == 0 ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT);
      show_text (paper, MARGIN, PAGE_HEIGHT - MARGIN + 4, DIM);
    }
  cairo_show_page (paper->cr);
}

/* Makes room, on a new page if need be, and sets any waiting heading above it. */
static void
make_room (TpsPaper *paper, double height)
{
  g_autofree char *heading = g_steal_pointer (&paper->heading);
  double em = paper->style.font_size;

  if (paper->y + height + (heading != NULL ? 3.4 * em : 0) > TEXT_BOTTOM && paper->y > MARGIN)
    {
      end_page (paper);
      paper->page++;
      paper->y = MARGIN;
    }
  if (heading == NULL)
    return;
  if (paper->y > MARGIN)
    paper->y += 1.2 * em;

  double heading_height = set_text (paper, heading, TEXT_WIDTH, PANGO_ALIGN_LEFT);

  show_text (paper, MARGIN, paper->y, INK);
  paper->y += heading_height + em / 3;
}

TpsPaper *
tps_paper_new (const char *title, const char *footer, double font_size_pt, guint n_pages)
{
  TpsPaper *paper = g_new0 (TpsPaper, 1);

  paper->bytes = g_byte_array_new ();
  paper->style = tps_chart_style_default (FALSE);
  paper->style.font_size = font_size_pt;
  paper->footer = g_strdup (footer);
  paper->page = 1;
  paper->n_pages = n_pages;
  paper->y = MARGIN;

  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (tps_cairo_append, paper->bytes, PAGE_WIDTH, PAGE_HEIGHT);

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, title);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "TpsCalc");
  paper->cr = cairo_create (surface);
  cairo_surface_destroy (surface);

  paper->layout = tps_chart_style_create_layout (&paper->style);
  pango_layout_set_wrap (paper->layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (paper->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_height (paper->layout, -MOST_LINES_IN_A_PARAGRAPH);
  return paper;
}

void
tps_paper_free (TpsPaper *paper)
{
  g_object_unref (paper->layout);
  cairo_destroy (paper->cr);
  g_byte_array_unref (paper->bytes);
  g_free (paper->footer);
  g_free (paper->heading);
  g_free (paper);
}

void
tps_paper_add_text (TpsPaper *paper, const char *markup)
{
  make_room (paper, set_text (paper, markup, TEXT_WIDTH, PANGO_ALIGN_LEFT));

  double height = set_text (paper, markup, TEXT_WIDTH, PANGO_ALIGN_LEFT);

  show_text (paper, MARGIN, paper->y, INK);
  paper->y += height + paper->style.font_size / 3;
}

void
tps_paper_add_heading (TpsPaper *paper, const char *text)
{
  g_free (paper->heading);
  paper->heading = g_markup_printf_escaped ("<span size='130%%' weight='bold'>%s</span>", text);
}

void
tps_paper_begin_table (TpsPaper *paper, const TpsPaperColumn *columns, guint n_columns)
{
  paper->columns = columns;
  paper->n_columns = n_columns;
  paper->headed_page = 0;
}

/* Returns the row's height. It draws, with a rule of this strength below, unless that is 0. */
static double
set_row (TpsPaper *paper, const char *const *cells, double rule_strength)
{
  double pad = paper->style.font_size / 3, x = MARGIN, tallest = 0;
  double shared_width = TEXT_WIDTH - GUTTER * (paper->n_columns - 1);

  for (guint i = 0; i < paper->n_columns; i++)
    {
      const TpsPaperColumn *column = &paper->columns[i];
      g_autofree char *heading =
          cells == NULL ? g_markup_printf_escaped ("<b>%s</b>", column->heading) : NULL;
      double width = column->share * shared_width;
      double height =
          set_text (paper, cells != NULL ? cells[i] : heading, width, column->alignment);

      tallest = MAX (tallest, height);
      if (rule_strength > 0)
        show_text (paper, x, paper->y + pad, INK);
      x += width + GUTTER;
    }
  if (rule_strength > 0)
    {
      paper->y += tallest + 2 * pad;
      use_shade (paper, rule_strength);
      cairo_rectangle (paper->cr, MARGIN, paper->y - 0.25, TEXT_WIDTH, 0.5);
      cairo_fill (paper->cr);
    }
  return tallest + 2 * pad;
}

void
tps_paper_add_row (TpsPaper *paper, const char *const *cells)
{
  make_room (paper,
             set_row (paper, cells, 0) + (paper->headed_page == 0 ? set_row (paper, NULL, 0) : 0));
  if (paper->headed_page != paper->page)
    set_row (paper, NULL, DIM);
  paper->headed_page = paper->page;
  set_row (paper, cells, FAINT);
}

void
tps_paper_add_chart (TpsPaper *paper, TpsChart *chart)
{
  TpsChartStyle style = paper->style;

  style.font_size *= 0.9;

  g_autoptr (TpsPlot) plot = tps_plot_new (chart, &style, TEXT_WIDTH, 0);

  make_room (paper, tps_plot_get_height (plot));
  cairo_save (paper->cr);
  cairo_translate (paper->cr, MARGIN, paper->y);
  tps_plot_draw (plot, paper->cr);
  cairo_restore (paper->cr);
  paper->y += tps_plot_get_height (plot);
}

guint
tps_paper_count_pages (const TpsPaper *paper)
{
  return paper->page;
}

GBytes *
tps_paper_finish (TpsPaper *paper, GError **error)
{
  cairo_surface_t *surface = cairo_get_target (paper->cr);

  end_page (paper);

  cairo_status_t status = cairo_status (paper->cr);

  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_bytes_new (paper->bytes->data, paper->bytes->len);
  g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED, _ ("The PDF could not be made: %s"),
               cairo_status_to_string (status));
  return NULL;
}
