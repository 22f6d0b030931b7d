/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-call.h"

/* For a command that shows prices. One that takes a scenario has them already. */
#define TPS_PRICES_OPTIONS                                                                          \
  {                                                                                                 \
    "prices", "net|gross",                                                                          \
    N_ ("Show prices before or with tax (default: as chosen in the window, or as your quotes are)") \
  },                                                                                                \
  {                                                                                                 \
    "tax-rate", "PERCENT",                                                                          \
        N_ ("For prices that give no rate (default: that of most of your prices)")                  \
  }

/* What those options say, if the command has them. */
gboolean tps_call_get_tax_view (TpsCall *call, TpsTax *tax, GError **error);

#define TPS_CURRENCY_OPTION                                                                        \
  {                                                                                                \
    "currency", "CODE",                                                                            \
        N_ ("Of the budget and the prices (default: that of most of your prices, or USD)")         \
  }

/* From --currency and --budget; the budget is unknown without one. */
gboolean tps_call_get_budget (TpsCall *call, const char **currency, TpsMoney *budget,
                              GError **error);

/* Cells: exact numbers for programs, and the locale's spelling for people. */
void tps_put_money (TpsSheet *sheet, TpsSheetFormat format, TpsMoney money);
void tps_put_condition (TpsSheet *sheet, TpsSheetFormat format, gboolean used);
