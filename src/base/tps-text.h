/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A text file as UTF-8 without a byte order mark, from UTF-8, UTF-16, Windows-1252, or a Chinese,
 * Japanese or Korean encoding. What is none of them is TPS_ERROR_BAD_DATA. */
char *tps_text_decode (GBytes *bytes, GError **error);

/* tps_file_read(), then tps_text_decode(). Errors name the file. */
char *tps_text_read (const char *path, gsize max_bytes, GError **error);

/* A finite decimal number with a point, in any locale, and nothing after it. */
gboolean tps_text_to_number (const char *text, double *number);

/* YYYY, YYYY-MM or YYYY-MM-DD as a year with a fraction, taking the middle of what is left open;
 * NAN for NULL or anything else. */
double tps_text_to_year (const char *date);

/* Whether a list such as "a;b;c", which may be NULL, has this very item. */
gboolean tps_text_list_has (const char *list, const char *item);

/* At most the first few words' worth of a user's text, valid UTF-8, to quote in a message. */
char *tps_text_excerpt (const char *text);

/* UTF-8 as one plain line, without terminal colours, line breaks, tabs or unusual spaces. */
char *tps_text_tidy (const char *text);
