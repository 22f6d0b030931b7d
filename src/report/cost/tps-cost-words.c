/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-cost-words.h"

#include "tps-power.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* Costs this close are within what the estimates can tell apart. */
#define CLOSE_RATIO 1.15

char *
tps_format_cost (double amount, const char *currency)
{
  double step = amount >= 10 ? 1 : amount >= 0.1 ? 0.01 : 0.001;

  if (!(amount >= 0 && amount * TPS_MONEY_SCALE < (double) TPS_MONEY_MAX_UNITS))
    return NULL;
  return (step < 1 && amount > 0 ? tps_money_format_in_full : tps_money_format) (
      tps_money_of (llround (round (amount / step) * step * TPS_MONEY_SCALE), currency));
}

char *
tps_format_volume (double tokens)
{
  return tokens < 1e6 ? tps_format_number (tokens, 3) : tps_format_parameters (tokens);
}

static void G_GNUC_PRINTF (2, 3) add_sentence (GString *text, const char *format, ...)
{
  va_list arguments;

  if (text->len > 0)
    g_string_append_c (text, ' ');
  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

static gboolean
is_spot (const TpsWay *way)
{
  return way->offer.terms == TPS_TERMS_SPOT;
}

char *
tps_cost_dup_headline (const TpsCost *cost)
{
  const TpsWay *first = tps_cost_way_at (cost, 0);
  g_autofree char *amount = tps_format_cost (first->monthly_cost, cost->request.currency);

  if (amount == NULL)
    return g_strdup (_ ("No cost can be worked out"));
  if (first->kind == TPS_WAY_API)
    return g_strdup_printf (_ ("An API is cheapest: %s a month"), amount);
  if (first->kind == TPS_WAY_RENT)
    return g_strdup_printf (_ ("Renting is cheapest: %s a month"), amount);
  return cost->ways->len > 1 ? g_strdup_printf (_ ("Buying is cheapest: %s a month"), amount)
                             : g_strdup_printf (_ ("Buying costs %s a month"), amount);
}

static void
add_payback (GString *text, const TpsCost *cost, const TpsWay *buy, const TpsWay *rival)
{
  g_autofree char *own = tps_format_cost (buy->monthly_cost, cost->request.currency);
  g_autofree char *other = tps_format_cost (rival->monthly_cost, cost->request.currency);
  g_autofree char *month = tps_format_count (MAX (ceil (buy->break_even_months), 1));
  double ratio = buy->monthly_cost / rival->monthly_cost;

  if (ratio <= 1)
    add_sentence (text,
                  rival->kind == TPS_WAY_API
                      ? _ ("It pays for itself in month %1$s, against an API at %2$s a month.")
                      : _ ("It pays for itself in month %1$s, against renting at %2$s a month."),
                  month, other);
  else if (isnan (buy->break_even_months))
    add_sentence (
        text,
        _ ("Buying costs %s a month and never pays for itself: its electricity alone costs more."),
        own);
  else
    add_sentence (text,
                  _ ("Buying costs %1$s a month, and would not pay for itself until month %2$s."),
                  own, month);
  if (ratio < CLOSE_RATIO && ratio > 1 / CLOSE_RATIO)
    add_sentence (text, "%s", _ ("That is too close to call."));
}

/* Where only a rental that may be taken away beats buying. */
static void
add_dependable_payback (GString *text, const TpsCost *cost, const TpsWay *buy)
{
  for (guint i = 0; i < cost->ways->len; i++)
    {
      const TpsWay *way = tps_cost_way_at (cost, i);

      if (way == buy || !tps_way_is_dependable (way))
        continue;
      if (way > buy && buy != tps_cost_way_at (cost, 0))
        add_sentence (
            text,
            _ ("Against the other ways that you can count on, it pays for itself in month %.0f."),
            MAX (ceil (way->break_even_months), 1));
      return;
    }
}

static void
add_volume (GString *text, const TpsCost *cost)
{
  g_autofree char *volume = tps_format_volume (cost->break_even_tokens_a_day);

  if (volume != NULL)
    add_sentence (text, _ ("Buying beats the cheapest API from %s tokens a day."), volume);
  else
    add_sentence (text, "%s", _ ("The cheapest API costs less than this build at any volume."));
}

/* The cheapest rentals are not ones that a service can count on. */
static void
add_dependable_way (GString *text, const TpsCost *cost)
{
  for (guint i = 0; i < cost->ways->len; i++)
    {
      const TpsWay *way = tps_cost_way_at (cost, i);
      g_autofree char *title = NULL;
      g_autofree char *amount = NULL;

      if (!tps_way_is_dependable (way))
        continue;
      title = tps_way_dup_title (cost, way);
      amount = tps_format_cost (way->monthly_cost, cost->request.currency);
      if (i > 0 && amount != NULL)
        /* Translators: a way such as "Buy 2× L40S" or "API of Groq", and an amount. */
        add_sentence (
            text,
            _ ("That rental may be taken away. The cheapest way that you can count on is “%1$s”, at %2$s a month."),
            title, amount);
      return;
    }
}

char *
tps_cost_dup_verdict (const TpsCost *cost)
{
  const TpsWay *buy = tps_cost_find_way (cost, TPS_WAY_BUY), *rival = tps_cost_find_rival (cost);
  GString *text = g_string_new (NULL);

  add_dependable_way (text, cost);
  if (isnan (buy->n_builds))
    add_sentence (text, "%s", _ ("This build does not run the model with these settings."));
  else if (isnan (buy->monthly_cost))
    add_sentence (text, "%s", _ ("This build has no price. Give one to weigh buying it too."));
  else if (rival != NULL)
    {
      add_payback (text, cost, buy, rival);
      add_dependable_payback (text, cost, buy);
    }
  if (cost->request.lacks_computer && !isnan (buy->monthly_cost))
    add_sentence (text, "%s", _ ("The price leaves out the computer around the cards."));
  if (tps_cost_find_way (cost, TPS_WAY_API) == NULL)
    add_sentence (text, "%s", _ ("No API price is on record for this model."));
  else if (!isnan (buy->monthly_cost))
    add_volume (text, cost);
  return g_string_free (text, FALSE);
}

char *
tps_way_dup_title (const TpsCost *cost, const TpsWay *way)
{
  const TpsBuild *build =
      way->kind == TPS_WAY_BUY ? &cost->request.build : &way->capacity.result.build;
  g_autofree char *count = tps_format_count (way->n_builds);
  g_autofree char *builds = NULL;

  if (way->kind == TPS_WAY_API)
    return g_strdup_printf (_ ("API of %s"), way->offer.supplier);
  /* Translators: a number of computers, and the cards in each. */
  builds = way->n_builds > 1
               ? g_strdup_printf (_ ("%1$s builds of %2$s"), count, tps_build_get_name (build))
               : g_strdup (tps_build_get_name (build));
  if (way->kind == TPS_WAY_BUY)
    return g_strdup_printf (_ ("Buy %s"), builds);
  if (is_spot (way))
    return g_strdup_printf (_ ("Rent %1$s at %2$s (spot)"), builds, way->offer.supplier);
  if (way->offer.terms == TPS_TERMS_MARKETPLACE)
    return g_strdup_printf (_ ("Rent %1$s at %2$s (marketplace)"), builds, way->offer.supplier);
  return g_strdup_printf (_ ("Rent %1$s at %2$s"), builds, way->offer.supplier);
}

static void
add_work (GString *text, const TpsCost *cost, const TpsWay *way)
{
  const TpsCapacity *capacity = &way->capacity;
  g_autofree char *volume = tps_format_volume (tps_cost_get_tokens_a_build (cost, way));
  g_autofree char *speed = tps_format_speed_with_unit (capacity->reply_tps);

  if (volume != NULL)
    add_sentence (
        text,
        /* Translators: a volume, a program, a quantisation, a count and a speed. */
        ngettext (
            "A build serves up to %1$s tokens a day: %2$s, %3$s, %4$u request at a time at %5$s.",
            "A build serves up to %1$s tokens a day: %2$s, %3$s, %4$u requests at a time at %5$s each, counting waits for prompts.",
            (guint) capacity->scenario.users),
        volume,
        capacity->scenario.runtime->name != NULL ? capacity->scenario.runtime->name
                                                 : capacity->scenario.runtime->id,
        capacity->result.estimate.quant_name, (guint) capacity->scenario.users, speed);
}

static void
add_buying_basis (GString *text, const TpsCost *cost, const TpsWay *way)
{
  g_autofree char *upfront = tps_format_cost (way->upfront, cost->request.currency);
  g_autofree char *running = tps_format_cost (way->running, cost->request.currency);
  g_autofree char *date = tps_format_date (cost->request.price_date);

  if (upfront != NULL && date != NULL)
    add_sentence (text,
                  _ ("%1$s up front (oldest price: %2$s), then %3$s a month for electricity."),
                  upfront, date, running);
  else if (upfront != NULL)
    add_sentence (text, _ ("%1$s up front, then %2$s a month for electricity."), upfront, running);
}

char *
tps_way_dup_basis (const TpsCost *cost, const TpsWay *way)
{
  g_autofree char *price = tps_format_cost (way->unit_price, cost->request.currency);
  g_autofree char *output = tps_format_cost (way->output_price, cost->request.currency);
  g_autofree char *cards = tps_format_count (way->n_cards_billed);
  g_autofree char *date = tps_format_date (way->offer.date);
  GString *text = g_string_new (NULL);

  if (way->kind == TPS_WAY_BUY)
    add_buying_basis (text, cost, way);
  else if (way->kind == TPS_WAY_RENT)
    add_sentence (text,
                  ngettext ("%1$s card billed at %2$s an hour (%3$s).",
                            "%1$s cards billed at %2$s an hour each (%3$s).",
                            (gulong) way->n_cards_billed),
                  cards, price, date);
  else
    add_sentence (text, _ ("A million tokens cost %1$s in and %2$s out (%3$s)."), price, output,
                  date);
  add_work (text, cost, way);
  return g_string_free (text, FALSE);
}

char *
tps_tariff_describe (const TpsOffer *tariff)
{
  g_autofree char *date = tps_format_month (tariff->date);

  if (!tps_money_is_known (tariff->amount))
    return NULL;
  return g_strdup_printf (g_str_equal (tariff->thing_id, "business")
                              /* Translators: a region's code such as "EU", and a month. */
                              ? _ ("%1$s average for businesses, %2$s")
                              : _ ("%1$s average for households, %2$s"),
                          tariff->region, date);
}

char *
tps_cost_dup_assumptions (const TpsCost *cost)
{
  const TpsCostRequest *request = &cost->request;
  g_autofree char *volume = tps_format_volume (request->tokens_a_day);
  g_autofree char *share = tps_format_percent (request->input_share);
  g_autofree char *hours = tps_format_number (request->busy_hours, 3);
  g_autofree char *months = tps_format_number (12 * request->years, 3);
  g_autofree char *working = tps_format_watts (request->power.working_w);
  g_autofree char *idle = tps_format_watts (request->power.idle_w);
  g_autofree char *tariff = tps_format_cost (request->tariff, request->currency);
  g_autofree char *source = tps_tariff_describe (&cost->tariff);
  GString *text = g_string_new (NULL);

  add_sentence (
      text,
      _ ("%1$s tokens a day, %2$s of them input, spread over %3$s hours. The price is spread over %4$s months."),
      volume, share, hours, months);
  if (working != NULL && idle != NULL)
    add_sentence (text, _ ("A build takes %1$s at work and %2$s when idle."), working, idle);
  if (tariff != NULL)
    add_sentence (text, _ ("A kilowatt-hour costs %1$s (%2$s)."), tariff,
                  source != NULL ? source : _ ("your figure"));
  return g_string_free (text, FALSE);
}

static void
add_buying_cautions (GStrvBuilder *cautions, const TpsCost *cost, const TpsWay *buy)
{
  const TpsCostRequest *request = &cost->request;
  g_autofree char *at_low_end = tps_format_count (cost->n_builds_at_low_end);

  if (cost->n_builds_at_low_end > buy->n_builds)
    g_strv_builder_take (
        cautions,
        g_strdup_printf (_ ("At the low end of its speed estimate you would need %s builds."),
                         at_low_end));
  if (request->build.host.spec != NULL && !request->owns_computer
      && cost->listed_price.kind != TPS_PRICE_UNKNOWN)
    g_strv_builder_take (cautions, g_strdup_printf (_ ("The price includes the computer: %s."),
                                                    request->build.host.spec->name));
  if (tps_price_is_from_launch (&cost->listed_price))
    g_strv_builder_add (cautions, _ ("Launch prices are often far from today’s."));
  if (isnan (request->power.working_w + request->power.idle_w + request->tariff))
    g_strv_builder_add (
        cautions, _ ("Electricity is left out, because its use or its price is not on record."));
  g_strv_builder_add (
      cautions,
      _ ("Buying leaves out your own time, cooling and what the hardware sells for afterwards."));
}

GStrv
tps_cost_dup_cautions (const TpsCost *cost)
{
  g_autoptr (GStrvBuilder) cautions = g_strv_builder_new ();
  const TpsWay *buy = tps_cost_find_way (cost, TPS_WAY_BUY);
  gboolean has_spot = FALSE, has_marketplace = FALSE, lacks_size = FALSE;

  for (guint i = 0; i < cost->ways->len; i++)
    {
      const TpsWay *way = tps_cost_way_at (cost, i);

      has_spot |= is_spot (way);
      has_marketplace |= way->offer.terms == TPS_TERMS_MARKETPLACE;
      lacks_size |= way->kind == TPS_WAY_RENT && way->offer.quantity == 0;
    }
  if (!isnan (buy->monthly_cost))
    add_buying_cautions (cautions, cost, buy);
  if (tps_cost_find_way (cost, TPS_WAY_RENT) != NULL)
    g_strv_builder_add (
        cautions, _ ("Rentals are billed for every busy hour; storage and traffic are extra."));
  if (lacks_size)
    g_strv_builder_add (cautions,
                        _ ("Check that the provider has a machine with that many cards."));
  if (has_spot)
    g_strv_builder_add (cautions, _ ("A spot machine can be taken away at any moment."));
  if (has_marketplace)
    g_strv_builder_add (cautions, _ ("A marketplace machine is a stranger’s computer."));
  if (tps_cost_find_way (cost, TPS_WAY_API) != NULL)
    g_strv_builder_add (
        cautions,
        _ ("An API sees your text, may limit your rate, and seldom says how compressed its model is. Discounts for repeated prompts are left out."));
  return g_strv_builder_end (cautions);
}

TpsChart *
tps_cost_chart_new (const TpsCost *cost)
{
  TpsChart *chart = tps_chart_new (TPS_CHART_LINES, _ ("Spent So Far"));
  g_autofree char *caption = tps_cost_dup_assumptions (cost);
  double n_months = 12 * cost->request.years;
  double break_even = tps_cost_find_way (cost, TPS_WAY_BUY)->break_even_months;

  tps_chart_set_x_axis (chart, _ ("Months"), TPS_SCALE_LINEAR, NULL);
  tps_chart_set_y_axis (chart, cost->request.currency, TPS_SCALE_LINEAR, tps_format_count);
  tps_chart_set_caption (chart, caption);
  for (TpsWayKind kind = TPS_WAY_BUY; kind <= TPS_WAY_API; kind++)
    {
      const TpsWay *way = tps_cost_find_way (cost, kind);
      g_autofree char *title = NULL;
      guint series;

      if (way == NULL || isnan (way->monthly_cost))
        continue;
      title = tps_way_dup_title (cost, way);
      series = tps_chart_add_series (chart, title);
      for (guint step = 0; step <= 12; step++)
        tps_chart_add_point (chart, series, n_months * step / 12,
                             way->upfront + way->running * n_months * step / 12);
    }
  if (break_even <= n_months)
    tps_chart_mark_x (chart, break_even, _ ("Break-even"));
  return chart;
}
