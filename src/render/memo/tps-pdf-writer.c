/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-pdf-writer.h"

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

struct _TpsPdfWriter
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
  const TpsPdfColumn *columns;
  guint n_columns;
  guint headed_page; /* the last that has the columns' headings */
};

/* Returns the text's height. */
static double
set_text (TpsPdfWriter *pdf, const char *markup, double width, PangoAlignment alignment)
{
  int height;

  pango_layout_set_width (pdf->layout, pango_units_from_double (width));
  pango_layout_set_alignment (pdf->layout, alignment);
  pango_layout_set_markup (pdf->layout, markup != NULL ? markup : "", -1);
  pango_layout_get_size (pdf->layout, NULL, &height);
  return pango_units_to_double (height);
}

static void
use_shade (TpsPdfWriter *pdf, double strength)
{
  TpsColor color = tps_chart_style_shade (&pdf->style, strength);

  cairo_set_source_rgb (pdf->cr, color.red, color.green, color.blue);
}

static void
show_text (TpsPdfWriter *pdf, double x, double y, double strength)
{
  use_shade (pdf, strength);
  cairo_move_to (pdf->cr, x, y);
  pango_cairo_show_layout (pdf->cr, pdf->layout);
}

static void
end_page (TpsPdfWriter *pdf)
{
  g_autofree char *number = g_strdup_printf (_ ("Page %1$u of %2$u"), pdf->page, pdf->n_pages);
  const char *texts[] = { pdf->footer, number };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *markup = g_markup_printf_escaped ("<small>%s</small>", texts[i]);

      set_text (pdf, markup, TEXT_WIDTH * (i == 0 ? 0.8 : 1),
                i == 0 ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT);
      show_text (pdf, MARGIN, PAGE_HEIGHT - MARGIN + 4, DIM);
    }
  cairo_show_page (pdf->cr);
}

/* Makes room, on a new page if need be, and sets any waiting heading above it. */
static void
make_room (TpsPdfWriter *pdf, double height)
{
  g_autofree char *heading = g_steal_pointer (&pdf->heading);
  double em = pdf->style.font_size;

  if (pdf->y + height + (heading != NULL ? 3.4 * em : 0) > TEXT_BOTTOM && pdf->y > MARGIN)
    {
      end_page (pdf);
      pdf->page++;
      pdf->y = MARGIN;
    }
  if (heading == NULL)
    return;
  if (pdf->y > MARGIN)
    pdf->y += 1.2 * em;

  double heading_height = set_text (pdf, heading, TEXT_WIDTH, PANGO_ALIGN_LEFT);

  show_text (pdf, MARGIN, pdf->y, INK);
  pdf->y += heading_height + em / 3;
}

TpsPdfWriter *
tps_pdf_writer_new (const char *title, const char *footer, double font_size_pt, guint n_pages)
{
  TpsPdfWriter *pdf = g_new0 (TpsPdfWriter, 1);

  pdf->bytes = g_byte_array_new ();
  pdf->style = tps_chart_style_default (FALSE);
  pdf->style.font_size = font_size_pt;
  pdf->footer = g_strdup (footer);
  pdf->page = 1;
  pdf->n_pages = n_pages;
  pdf->y = MARGIN;

  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (tps_cairo_append, pdf->bytes, PAGE_WIDTH, PAGE_HEIGHT);

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, title);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "TpsCalc");
  pdf->cr = cairo_create (surface);
  cairo_surface_destroy (surface);

  pdf->layout = tps_chart_style_create_layout (&pdf->style);
  pango_layout_set_wrap (pdf->layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (pdf->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_height (pdf->layout, -MOST_LINES_IN_A_PARAGRAPH);
  return pdf;
}

void
tps_pdf_writer_free (TpsPdfWriter *pdf)
{
  g_object_unref (pdf->layout);
  cairo_destroy (pdf->cr);
  g_byte_array_unref (pdf->bytes);
  g_free (pdf->footer);
  g_free (pdf->heading);
  g_free (pdf);
}

void
tps_pdf_writer_add_text (TpsPdfWriter *pdf, const char *markup)
{
  make_room (pdf, set_text (pdf, markup, TEXT_WIDTH, PANGO_ALIGN_LEFT));

  double height = set_text (pdf, markup, TEXT_WIDTH, PANGO_ALIGN_LEFT);

  show_text (pdf, MARGIN, pdf->y, INK);
  pdf->y += height + pdf->style.font_size / 3;
}

void
tps_pdf_writer_add_heading (TpsPdfWriter *pdf, const char *text)
{
  g_free (pdf->heading);
  pdf->heading = g_markup_printf_escaped ("<span size='130%%' weight='bold'>%s</span>", text);
}

void
tps_pdf_writer_begin_table (TpsPdfWriter *pdf, const TpsPdfColumn *columns, guint n_columns)
{
  pdf->columns = columns;
  pdf->n_columns = n_columns;
  pdf->headed_page = 0;
}

/* Returns the row's height. It draws, with a rule of this strength below, unless that is 0. */
static double
set_row (TpsPdfWriter *pdf, const char *const *cells, double rule_strength)
{
  double pad = pdf->style.font_size / 3, x = MARGIN, tallest = 0;
  double shared_width = TEXT_WIDTH - GUTTER * (pdf->n_columns - 1);

  for (guint i = 0; i < pdf->n_columns; i++)
    {
      const TpsPdfColumn *column = &pdf->columns[i];
      g_autofree char *heading =
          cells == NULL ? g_markup_printf_escaped ("<b>%s</b>", column->heading) : NULL;
      double width = column->share * shared_width;
      double height = set_text (pdf, cells != NULL ? cells[i] : heading, width, column->alignment);

      tallest = MAX (tallest, height);
      if (rule_strength > 0)
        show_text (pdf, x, pdf->y + pad, INK);
      x += width + GUTTER;
    }
  if (rule_strength > 0)
    {
      pdf->y += tallest + 2 * pad;
      use_shade (pdf, rule_strength);
      cairo_rectangle (pdf->cr, MARGIN, pdf->y - 0.25, TEXT_WIDTH, 0.5);
      cairo_fill (pdf->cr);
    }
  return tallest + 2 * pad;
}

void
tps_pdf_writer_add_row (TpsPdfWriter *pdf, const char *const *cells)
{
  make_room (pdf, set_row (pdf, cells, 0) + (pdf->headed_page == 0 ? set_row (pdf, NULL, 0) : 0));
  if (pdf->headed_page != pdf->page)
    set_row (pdf, NULL, DIM);
  pdf->headed_page = pdf->page;
  set_row (pdf, cells, FAINT);
}

void
tps_pdf_writer_add_space (TpsPdfWriter *pdf, double lines)
{
  pdf->y += lines * pdf->style.font_size;
}

void
tps_pdf_writer_add_blanks (TpsPdfWriter *pdf, const char *const *captions,
                           const char *const *values, guint n_blanks)
{
  double em = pdf->style.font_size, width = (TEXT_WIDTH + 2 * GUTTER) / n_blanks - 2 * GUTTER;

  make_room (pdf, 5 * em);
  pdf->y += 3.2 * em;
  pango_layout_set_height (pdf->layout, -2);
  for (guint i = 0; i < n_blanks; i++)
    {
      double x = MARGIN + i * (width + 2 * GUTTER);
      g_autofree char *value = g_markup_escape_text (values[i] != NULL ? values[i] : "", -1);
      g_autofree char *caption = g_markup_printf_escaped ("<small>%s</small>", captions[i]);

      g_strdelimit (value, "\r\n", ' ');
      show_text (pdf, x, pdf->y - 2 - set_text (pdf, value, width, PANGO_ALIGN_LEFT), INK);
      cairo_rectangle (pdf->cr, x, pdf->y, width, 0.5);
      cairo_fill (pdf->cr);
      set_text (pdf, caption, width, PANGO_ALIGN_LEFT);
      show_text (pdf, x, pdf->y + 2, DIM);
    }
  pango_layout_set_height (pdf->layout, -MOST_LINES_IN_A_PARAGRAPH);
  pdf->y += 1.8 * em;
}

void
tps_pdf_writer_add_chart (TpsPdfWriter *pdf, TpsChart *chart)
{
  TpsChartStyle style = pdf->style;

  style.font_size *= 0.9;

  g_autoptr (TpsPlot) plot = tps_plot_new (chart, &style, TEXT_WIDTH, 0);

  make_room (pdf, tps_plot_get_height (plot));
  cairo_save (pdf->cr);
  cairo_translate (pdf->cr, MARGIN, pdf->y);
  tps_plot_draw (plot, pdf->cr);
  cairo_restore (pdf->cr);
  pdf->y += tps_plot_get_height (plot);
}

guint
tps_pdf_writer_count_pages (const TpsPdfWriter *pdf)
{
  return pdf->page;
}

GBytes *
tps_pdf_writer_finish (TpsPdfWriter *pdf, GError **error)
{
  cairo_surface_t *surface = cairo_get_target (pdf->cr);

  end_page (pdf);

  cairo_status_t status = cairo_status (pdf->cr);

  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_bytes_new (pdf->bytes->data, pdf->bytes->len);
  g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED, _ ("The PDF could not be made: %s"),
               cairo_status_to_string (status));
  return NULL;
}
