/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-currency-text.h"
#include "tps-money.h"

/* Amounts as people write them in any country: "1.299,00 €", "US$1,299", "CHF 1'299.–". */

typedef enum
{
  TPS_AMOUNT_NONE,       /* no digits: empty, or "on request" */
  TPS_AMOUNT_UNREADABLE, /* digits, but not wholly one amount; or a negative one */
  TPS_AMOUNT_AMBIGUOUS,  /* 1.234 */
  TPS_AMOUNT_READ,
} TpsAmountStatus;

typedef struct
{
  TpsAmountStatus status;
  gint64 units;      /* as in TpsMoney */
  char decimal_mark; /* '.' or ',' if the text itself shows which it uses; else 0 */
} TpsAmount;

/* `decimal_mark` settles an ambiguous amount and nothing else; 0 if it is not known. */
TpsAmount tps_amount_read (const char *text, char decimal_mark);

/* What a user typed into a field, where the locale settles an ambiguous amount. */
gboolean tps_amount_read_typed (const char *text, gint64 *units);
