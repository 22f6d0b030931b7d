/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-schema.h"

/* Numbers and dates as people type them and spreadsheets save them. */

/* What a table's other cells have shown, which settles "1.234" and "01/02/2024". */
typedef struct
{
  gboolean has_decimal_point;
  gboolean has_decimal_comma;
  gboolean has_day_first;
  gboolean has_month_first;
} TpsTextStyle;

void tps_text_style_note_number (TpsTextStyle *style, const char *text);
void tps_text_style_note_date (TpsTextStyle *style, const char *text);

/* As YYYY, YYYY-MM or YYYY-MM-DD, from those or from "31.3.2025", "3/31/25", "31 March 2025",
 * "4 de marzo de 2025", "2025年3月4日", "Mar-25" or a spreadsheet's day number; any time of day is
 * dropped. An error if it is no date, or could be two and the style does not tell which. */
char *tps_text_to_date (const char *text, const TpsTextStyle *style, GError **error);

/* tps_field_parse() for such text. A number may have its thousands grouped, a decimal comma, and a
 * unit that suits the field's key: "24 GB", "1.8 TB/s", "8B". "n/a" and "–" are unknown. */
gboolean tps_field_read (const TpsField *field, gpointer record, const char *typed,
                         const TpsTextStyle *style, GError **error);
