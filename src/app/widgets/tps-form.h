/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-money.h"
#include "tps-row-page.h"
#include "tps-write.h"

/* A dialog of fields with Cancel and one other button. It stays open, with all that was typed,
 * until its `submit` succeeds. Keys must be static. */
#define TPS_TYPE_FORM (tps_form_get_type ())
G_DECLARE_FINAL_TYPE (TpsForm, tps_form, TPS, FORM, AdwDialog)

typedef gboolean (*TpsSubmit) (TpsForm *form, gpointer data, GError **error);

/* The form owns `data`. */
TpsForm *tps_form_new (const char *title, const char *button_label, TpsSubmit submit, gpointer data,
                       GDestroyNotify free_data);
void tps_form_present (TpsForm *self, gpointer parent);

/* For a `submit` to return: the form waits for the write, and closes or shows its error. Takes
 * `data`, which may point to the form's texts and to the form's own data. */
gboolean tps_form_write (TpsForm *self, const TpsWrite *write, gpointer data);

/* For groups, and for rows that are no fields. */
TpsRowPage *tps_form_get_page (TpsForm *self);
/* Any row as a field; both return it. */
gpointer tps_form_add (TpsForm *self, const char *key, gpointer row);
gpointer tps_form_find (TpsForm *self, const char *key);
/* Points the user at a field, and returns FALSE. */
gboolean tps_form_reject (TpsForm *self, const char *key);
/* For when the user has changed something. */
void tps_form_clear_error (TpsForm *self);

void tps_form_add_text (TpsForm *self, const char *key, const char *title, const char *text);
/* Without space around it; NULL if empty. It lasts as long as the form. */
const char *tps_form_get_text (TpsForm *self, const char *key);

void tps_form_add_switch (TpsForm *self, const char *key, const char *title, gboolean is_on);
gboolean tps_form_get_switch (TpsForm *self, const char *key);

void tps_form_add_currency (TpsForm *self, const char *key, const char *title,
                            const char *currency);
const char *tps_form_get_currency (TpsForm *self, const char *key);

/* The fields "amount" and "currency". `currency` is offered where the amount is unknown. */
void tps_form_add_money (TpsForm *self, const char *title, TpsMoney amount, const char *currency);
/* An empty amount is unknown, and an error if it is required. */
gboolean tps_form_get_money (TpsForm *self, gboolean is_required, TpsMoney *amount, GError **error);

/* Takes digits with a point, and gives them as the user would type them. */
char *tps_localise_decimal (char *digits);
