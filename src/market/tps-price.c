/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-price.h"

#include "tps-date.h"

#include <glib/gi18n.h>

TpsPrice
tps_price_free_of_charge (const char *currency)
{
  return (TpsPrice){ tps_money_of (0, currency), TPS_PRICE_QUOTED };
}

static TpsTax
join_taxes (TpsTax a, TpsTax b)
{
  if (a.basis == TPS_TAX_UNKNOWN || b.basis == TPS_TAX_UNKNOWN)
    return a.basis == TPS_TAX_UNKNOWN ? b : a;
  if (a.basis != b.basis)
    return (TpsTax){ TPS_TAX_UNKNOWN };
  return a.has_rate && b.has_rate && a.rate == b.rate ? a : (TpsTax){ a.basis };
}

TpsPrice
tps_price_add (TpsPrice a, TpsPrice b)
{
  TpsPrice sum = {
    .amount = tps_money_add (a.amount, b.amount),
    .kind = MIN (a.kind, b.kind),
    .converted = a.converted || b.converted,
    .comparable = a.comparable + b.comparable,
    .cautious = a.cautious + b.cautious,
    .tax = join_taxes (a.tax, b.tax),
    .used = a.used || b.used,
    .outdated = a.outdated || b.outdated,
    .date = a.date == NULL || (b.date != NULL && strcmp (b.date, a.date) < 0) ? b.date : a.date,
  };

  return tps_money_is_known (sum.amount) ? sum : TPS_NO_PRICE;
}

TpsPrice
tps_price_times (TpsPrice price, guint count)
{
  price.amount = tps_money_times (price.amount, count);
  price.comparable *= count;
  price.cautious *= count;
  return tps_money_is_known (price.amount) ? price : TPS_NO_PRICE;
}

const char *
tps_price_get_condition (const TpsPrice *price)
{
  if (price->kind == TPS_PRICE_UNKNOWN)
    return NULL;
  return price->used ? "used" : "new";
}

char *
tps_price_format_amount (const TpsPrice *price)
{
  TpsMoney amount = price->amount;

  if (price->kind == TPS_PRICE_MARKET)
    amount.units = (amount.units + TPS_MONEY_SCALE / 2) / TPS_MONEY_SCALE * TPS_MONEY_SCALE;
  return tps_money_format (amount);
}

char *
tps_price_format (const TpsPrice *price)
{
  g_autofree char *amount = tps_price_format_amount (price);

  if (price->kind == TPS_PRICE_ESTIMATED)
    /* Translators: an estimate of what a card cost when it came out. */
    return g_strdup_printf (_ ("About %s at launch"), amount);
  if (price->kind == TPS_PRICE_LAUNCH)
    /* Translators: what a card cost when it came out. */
    return g_strdup_printf (_ ("%s at launch"), amount);
  if (price->outdated)
    /* Translators: the amount of a quote that is old or has expired. */
    return g_strdup_printf (_ ("%s, outdated"), amount);
  if (price->kind == TPS_PRICE_MARKET && price->used)
    /* Translators: what a second-hand card costs. */
    return g_strdup_printf (_ ("%s used"), amount);
  return g_steal_pointer (&amount);
}

char *
tps_price_describe (const TpsPrice *price)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *age = NULL;
  g_autofree char *tax = NULL;
  g_auto (GStrv) parts = NULL;

  if (price->kind == TPS_PRICE_UNKNOWN || tps_price_is_from_launch (price))
    return g_strdup (tps_price_kind_label (price->kind));
  age = tps_date_describe_age (price->date);
  tax = tps_tax_describe (price->tax);
  g_strv_builder_add (builder, price->outdated ? _ ("Your outdated price")
                                               : tps_price_kind_label (price->kind));
  g_strv_builder_add (builder, price->used ? C_ ("condition", "used") : C_ ("condition", "new"));
  if (tax != NULL)
    g_strv_builder_add (builder, tax);
  if (age != NULL)
    g_strv_builder_add (builder, age);
  parts = g_strv_builder_end (builder);
  return g_strjoinv (C_ ("between the facts of a price", ", "), parts);
}
