/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A mention of a currency is a code; or "$", "¥", "元", "kr" or "Rs", which several share; or ""
 * for mentions that contradict each other; or NULL for none. */

/* Prose is only searched for the common currencies, since AMD and ALL are codes too. */
const char *tps_amount_find_currency (const char *text, gboolean is_prose);

/* Whether a mention can stand for a more exact one. */
gboolean tps_currency_can_be (const char *mention, const char *other);

/* The more exact of two mentions. */
const char *tps_currency_text_combine (const char *known, const char *found);

/* The code that a mention stands for when nothing says more; NULL if that is open. */
const char *tps_currency_text_settle (const char *mention);

/* Whether a word of a TpsPhrase can be part of a mention. */
gboolean tps_currency_text_has_word (const char *word);
