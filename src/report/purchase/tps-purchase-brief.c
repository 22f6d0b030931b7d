/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-purchase-brief.h"

#include "tps-accuracy.h"
#include "tps-config.h"
#include "tps-cost-words.h"
#include "tps-database.h"
#include "tps-explanation.h"
#include "tps-scenario-text.h"
#include "tps-scenario-words.h"
#include "tps-units.h"

#include <glib/gi18n.h>

#define WORKING_DAY_HOURS 8

/* Declares `line`. */
#define FOR_EACH_LINE(purchase)                                                                    \
  for (const TpsPurchaseLine *line = (purchase)->lines;                                            \
       line < (purchase)->lines + (purchase)->n_lines; line++)

static char *
describe_requirement (const TpsPurchaseLine *line)
{
  g_autofree char *settings = tps_scenario_describe (line->result.model, &line->item->scenario);
  g_autofree char *speed =
      line->target_tps > 0 ? tps_format_speed_with_unit (line->target_tps) : NULL;
  g_autofree char *target =
      speed != NULL ? g_strdup_printf (_ ("at least %s for each user"), speed) : NULL;

  return g_strjoin (" · ", line->item->model_name, settings, target, NULL);
}

static void
list_requirements (TpsPurchaseBrief *brief)
{
  brief->requirements = g_ptr_array_new_with_free_func (g_free);
  brief->requirement_of = g_new0 (guint, brief->purchase->n_lines);
  for (guint i = 0; i < brief->purchase->n_lines; i++)
    {
      g_autofree char *text = describe_requirement (&brief->purchase->lines[i]);

      if (g_ptr_array_find_with_equal_func (brief->requirements, text, g_str_equal,
                                            &brief->requirement_of[i]))
        continue;
      brief->requirement_of[i] = brief->requirements->len;
      g_ptr_array_add (brief->requirements, g_steal_pointer (&text));
    }
}

static gboolean
is_bought_and_runs (const TpsPurchaseLine *line)
{
  return line->standing == TPS_ITEM_BOUGHT && line->has_result
         && tps_estimate_runs (&line->result.estimate);
}

static char *
describe_electricity (const TpsPurchase *purchase)
{
  const char *currency = tps_price_book_get_currency (purchase->prices);
  TpsWallPower all = { 0 };
  TpsOffer tariff = { 0 };

  FOR_EACH_LINE (purchase)
  if (is_bought_and_runs (line))
    {
      TpsWallPower power = tps_wall_power_of (&line->result, 0);

      all.working_w += line->item->quantity * power.working_w;
      all.idle_w += line->item->quantity * power.idle_w;
      tariff = tps_find_tariff (purchase->prices, &line->result.build, currency);
    }

  double price = tps_restate_fine (purchase->prices, tariff.amount, tariff.tax, currency);
  g_autofree char *working = tps_format_watts (all.working_w);
  g_autofree char *idle = tps_format_watts (all.idle_w);
  g_autofree char *by_day =
      tps_format_cost (price * tps_wall_power_kwh_a_month (all, WORKING_DAY_HOURS), currency);
  g_autofree char *always =
      tps_format_cost (price * tps_wall_power_kwh_a_month (all, 24), currency);
  g_autofree char *each = tps_format_cost (price, currency);
  g_autofree char *source = tps_tariff_describe (&tariff);

  if (always == NULL)
    return g_strdup (_ ("The use or the price of electricity is not on record."));
  return g_strdup_printf (
      _ ("Electricity costs about %1$s a month at 8 hours of work a day, and %2$s at work around the clock. That is for %3$s at work and %4$s when idle, at %5$s a kilowatt-hour (%6$s)."),
      by_day, always, working, idle, each, source);
}

/* An approver will ask why not simply call an API. */
static char *
describe_api (const TpsPurchase *purchase, const TpsPurchaseLine *line)
{
  TpsCostRequest request = tps_cost_request_for (line);
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  g_autoptr (TpsCost) cost = tps_cost_new (&request, none, none, purchase->prices, NULL);
  const TpsWay *api = tps_cost_find_way (cost, TPS_WAY_API),
               *buy = tps_cost_find_way (cost, TPS_WAY_BUY);

  if (api == NULL || isnan (request.price) || isnan (buy->monthly_cost))
    return NULL;

  g_autofree char *price =
      tps_format_cost (tps_cost_per_million_tokens (cost, api), cost->request.currency);
  g_autofree char *date = tps_format_date (api->offer.date);
  g_autofree char *most = tps_format_volume (tps_cost_get_tokens_a_build (cost, buy));
  g_autofree char *volume = tps_format_volume (cost->break_even_tokens_a_day);

  if (volume == NULL)
    return g_strdup_printf (
        _ ("The same model costs %1$s a million tokens through the API of %2$s (%3$s; three quarters input). Over three years that is cheaper than this purchase, even at the %4$s tokens a day that a build can serve. The case for buying must rest on privacy or control."),
        price, api->offer.supplier, date, most);
  return g_strdup_printf (
      _ ("The same model costs %1$s a million tokens through the API of %2$s (%3$s; three quarters input). Over three years a build is cheaper than that from %4$s tokens a day, and it can serve %5$s."),
      price, api->offer.supplier, date, volume, most);
}

static GStrv
list_running_costs (const TpsPurchase *purchase)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();
  const TpsPurchaseLine *bought = tps_purchase_get_only_bought (purchase);
  char *api =
      bought != NULL && is_bought_and_runs (bought) ? describe_api (purchase, bought) : NULL;

  if (purchase->order->lines->len > 0)
    g_strv_builder_take (texts, describe_electricity (purchase));
  if (api != NULL)
    g_strv_builder_take (texts, api);
  return g_strv_builder_end (texts);
}

static GStrv
list_assumptions (const TpsPurchase *purchase)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();
  TpsEstimate all = { 0 };
  g_auto (GStrv) caveats = NULL;

  FOR_EACH_LINE (purchase)
  if (is_bought_and_runs (line))
    all.caveats |= line->result.estimate.caveats;
  caveats = tps_explain_caveats (&all);
  g_strv_builder_add (
      texts,
      _ ("Speeds are estimates for one build, with every user active and each context half full unless the requirement says otherwise. Shipping is included only where a quote lists it."));
  g_strv_builder_addv (texts, (const char **) caveats);
  return g_strv_builder_end (texts);
}

static gboolean
uses_method (const TpsPurchase *purchase, TpsMethod method)
{
  FOR_EACH_LINE (purchase)
  if (line->item->scenario.method == method)
    return TRUE;
  return FALSE;
}

static GStrv
list_accuracy (const TpsPurchase *purchase)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();
  const TpsScore *served = tps_score_find ("batches_and_servers", "sources");
  gboolean serves_many = FALSE;

  if (uses_method (purchase, TPS_METHOD_BANDWIDTH))
    g_strv_builder_add (
        texts,
        _ ("Speeds marked “bandwidth rule” in the requirement come from that rule of thumb, not from the calibrated method."));
  g_strv_builder_take (texts, tps_explain_accuracy ());
  FOR_EACH_LINE (purchase)
  serves_many |= line->item->scenario.users > 1 || line->item->scenario.runtime->is_server;
  if (serves_many && served != NULL)
    {
      g_autofree char *median = tps_format_percent (served->median_error);
      g_autofree char *worst = tps_format_percent (served->p90_error);

      g_strv_builder_take (
          texts,
          g_strdup_printf (
              _ ("With several users or a server runtime, as here, half were within %1$s and nine in ten within %2$s."),
              median, worst));
    }
  return g_strv_builder_end (texts);
}

static char *
describe_origin (const TpsPurchase *purchase)
{
  g_autofree char *catalog = tps_database_dup_version ();
  g_autoptr (GString) methods = g_string_new (NULL);

  for (TpsMethod method = TPS_METHOD_CALIBRATED; method <= TPS_METHOD_BANDWIDTH; method++)
    if (uses_method (purchase, method))
      g_string_append_printf (methods, "%s%s", methods->len > 0 ? ", " : "",
                              tps_method_id (method));
  return g_strdup_printf (_ ("TpsCalc %1$s · method: %2$s · catalogue %3$s"), TPS_VERSION,
                          methods->len > 0 ? methods->str : TPS_UNKNOWN_MARK, catalog);
}

TpsPurchaseBrief *
tps_purchase_brief_new (TpsPurchase *purchase, GPtrArray *cards)
{
  TpsPurchaseBrief *brief = g_new0 (TpsPurchaseBrief, 1);

  brief->purchase = tps_purchase_ref (purchase);
  brief->competing_quotes = tps_find_competing_quotes (purchase, cards);
  list_requirements (brief);
  brief->running_costs = list_running_costs (purchase);
  brief->assumptions = list_assumptions (purchase);
  brief->accuracy = list_accuracy (purchase);
  brief->origin = describe_origin (purchase);
  return brief;
}

void
tps_purchase_brief_free (TpsPurchaseBrief *brief)
{
  g_free (brief->origin);
  g_strfreev (brief->accuracy);
  g_strfreev (brief->assumptions);
  g_strfreev (brief->running_costs);
  g_free (brief->requirement_of);
  g_ptr_array_unref (brief->requirements);
  g_array_unref (brief->competing_quotes);
  tps_purchase_unref (brief->purchase);
  g_free (brief);
}
