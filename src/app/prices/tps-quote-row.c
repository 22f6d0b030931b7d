/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-row.h"

#include "tps-rows.h"
#include "tps-text.h"

#include <glib/gi18n.h>

#define MAX_SHOWN_CHARACTERS 200

struct _TpsQuoteRow
{
  GtkBox parent_instance;

  GtkImage *status_image;
  GtkLabel *card_label;
  GtkLabel *text_label;
  GtkLabel *doubt_label;
  GtkLabel *price_label;
  GtkLabel *tax_label;
  GtkLabel *terms_label;
};

G_DEFINE_FINAL_TYPE (TpsQuoteRow, tps_quote_row, GTK_TYPE_BOX)

static void
tps_quote_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_QUOTE_ROW);
  G_OBJECT_CLASS (tps_quote_row_parent_class)->dispose (object);
}

static void
tps_quote_row_class_init (TpsQuoteRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_quote_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-quote-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteRow, status_image);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteRow, card_label);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteRow, text_label);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteRow, doubt_label);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteRow, price_label);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteRow, tax_label);
  gtk_widget_class_bind_template_child (widget_class, TpsQuoteRow, terms_label);
}

static void
tps_quote_row_init (TpsQuoteRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static char *
describe_terms (const TpsQuoteLine *line)
{
  const TpsGoods *goods = &line->goods;
  g_autofree char *slots =
      goods->gpu_slots > 0 ? g_strdup_printf (
          ngettext ("Takes %u card", "Takes %u cards", goods->gpu_slots), goods->gpu_slots)
                           : NULL;
  g_autofree char *memory =
      goods->memory_gib > 0 ? g_strdup_printf (_ ("%.0f GiB of memory"), goods->memory_gib) : NULL;
  g_autofree char *supplier = line->supplier != NULL ? tps_text_excerpt (line->supplier) : NULL;
  g_autofree char *lead_time = line->lead_time != NULL ? tps_text_excerpt (line->lead_time) : NULL;
  /* Translators: %s is a date. */
  g_autofree char *validity =
      line->valid_until != NULL ? g_strdup_printf (_ ("Valid until %s"), line->valid_until) : NULL;

  return tps_join_parts (slots, memory, line->listing.used ? _ ("Second-Hand") : NULL, supplier,
                         lead_time, validity);
}

void
tps_quote_row_set (TpsQuoteRow *self, const TpsQuoteLine *line)
{
  gboolean is_kept = tps_quote_line_is_kept (line), is_open = tps_quote_line_needs_answer (line);
  gboolean is_other = line->goods.thing != TPS_THING_CARD && line->goods.thing != TPS_THING_OTHER;
  g_autofree char *number = g_strdup_printf (_ ("Line %u"), line->line);
  g_autofree char *text = g_utf8_truncate_middle (line->text, MAX_SHOWN_CHARACTERS);
  g_autofree char *origin = tps_join_parts (number, line->card != NULL ? text
                                                    : is_other ? tps_thing_label (line->goods.thing)
                                                               : NULL);
  g_autofree char *doubt = is_open ? tps_quote_line_explain (line) : NULL;
  g_autofree char *price =
      line->units > 0 ? tps_money_format (tps_money_of (line->units, line->currency)) : NULL;
  g_autofree char *written = tps_text_excerpt (line->price_text);
  g_autofree char *tax = price != NULL ? tps_tax_describe (line->tax) : NULL;
  g_autofree char *terms = is_kept ? describe_terms (line) : NULL;

  gtk_image_set_from_icon_name (self->status_image, is_kept   ? "object-select-symbolic"
                                                    : is_open ? "dialog-question-symbolic"
                                                              : "list-remove-symbolic");
  tps_widget_set_tone (self->status_image, is_kept ? "success" : is_open ? "warning" : NULL);
  gtk_label_set_text (self->card_label, line->card != NULL ? tps_card_get_name (line->card) : text);
  gtk_label_set_text (self->text_label, origin);
  tps_label_set_optional (self->doubt_label, doubt);
  tps_label_set_optional (self->terms_label, terms);
  tps_label_set_optional (self->price_label, price != NULL ? price : written);
  /* An amount is never cut short, but the words in its place may be. */
  gtk_label_set_ellipsize (self->price_label,
                           price != NULL ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
  tps_label_set_optional (self->tax_label, tax);
}
