/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* The terms that the window cannot avoid, for someone who has just installed Ollama. */

/* Its texts are untranslated. */
typedef struct
{
  const char *keys; /* of the columns and settings that it explains, joined by ";" */
  const char *term;
  const char *meaning;
} TpsTerm;

/* Ends with a NULL term. */
extern const TpsTerm tps_glossary[];

/* The translated meaning of a column or a setting; NULL if it needs none. */
const char *tps_glossary_explain (const char *key);

/* What a quantisation costs, in two words, from the points of quality that it loses. */
const char *tps_loss_label (double loss_points);
