/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase.h"

/* One line of a purchase. The supplier and the note may be NULL. */
typedef struct
{
  const char *name;
  const char *model_name;
  TpsScenario scenario;
  const TpsResult *result; /* NULL if a card or the model has left the catalogue */
  guint quantity;          /* of the whole build */
  TpsPrice unit_price;
  const char *supplier;
  const char *note;
} TpsMemoOption;

/* It borrows everything. */
typedef struct
{
  const char *title;
  double min_speed_tps; /* for each user; 0 or NAN if there is no target */
  const TpsMemoOption *options;
  guint n_options;
  const TpsMoney *totals; /* one for each currency */
  guint n_totals;
} TpsMemo;

/* A4, dated today. Two pages hold about thirty options; more get more pages, and none is cut. */
GBytes *tps_memo_to_pdf (const TpsMemo *memo, GError **error);
GBytes *tps_purchase_to_pdf (const TpsPurchase *purchase, GError **error);
