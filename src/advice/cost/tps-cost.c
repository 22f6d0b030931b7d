/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-bill.h"
#include "tps-cost-private.h"
#include "tps-power.h"

#include <math.h>

#define DEFAULT_TOKENS_A_DAY 10e6
#define DEFAULT_INPUT_SHARE 0.75
#define DEFAULT_YEARS 3

/* Fewer cost a model much of its quality, so speed is never bought with them. */
#define USUAL_LEAST_BITS 4.0

#define SECONDS_AN_HOUR 3600.0
#define HALVINGS 50

TpsCostRequest
tps_cost_request_new (TpsModel *model, const TpsScenario *scenario, const TpsBuild *build)
{
  return (TpsCostRequest){
    .model = model,
    .scenario = *scenario,
    .build = *build,
    .holds_runtime = scenario->runtime != tps_scenario_default ().runtime,
    .tokens_a_day = DEFAULT_TOKENS_A_DAY,
    .input_share = DEFAULT_INPUT_SHARE,
    .busy_hours = 24,
    .years = DEFAULT_YEARS,
    .min_speed_tps = TPS_READING_SPEED_TPS,
    .batch = scenario->users > 1 ? (double) scenario->users : NAN,
    .price = NAN,
    .tariff = NAN,
    .power = { NAN, NAN },
  };
}

TpsCostRequest
tps_cost_request_for (const TpsPurchaseLine *line)
{
  TpsCostRequest request =
      tps_cost_request_new (line->result.model, &line->item->scenario, &line->result.build);

  request.price = line->unit_price.comparable + line->shipping / line->item->quantity;
  request.price_date = line->unit_price.date;
  request.owns_computer = line->item->owned_id != NULL;
  request.lacks_computer = tps_purchase_line_lacks_computer (line);
  if (line->target_tps > 0)
    request.min_speed_tps = line->target_tps;
  return request;
}

TpsWay
_tps_way_new (TpsWayKind kind)
{
  return (TpsWay){ kind,
                   .n_builds = NAN,
                   .n_cards_billed = NAN,
                   .unit_price = NAN,
                   .output_price = NAN,
                   .running = NAN,
                   .monthly_cost = NAN,
                   .break_even_months = NAN };
}

double
tps_cost_get_tokens_a_build (const TpsCost *cost, const TpsWay *way)
{
  return way->capacity.tokens_per_s > 0
             ? way->capacity.tokens_per_s * cost->request.busy_hours * SECONDS_AN_HOUR
             : NAN;
}

double
tps_cost_per_million_tokens (const TpsCost *cost, const TpsWay *way)
{
  return 1e6 * way->monthly_cost / (cost->request.tokens_a_day * TPS_DAYS_A_MONTH);
}

/* Requests share a build only when they must, so it works as long as serving them apart takes. */
static double
find_working_hours (const TpsCost *cost, const TpsWay *buy, double tokens_a_build)
{
  return MIN (cost->request.busy_hours,
              tokens_a_build / buy->capacity.unhurried_tps / SECONDS_AN_HOUR);
}

/* Of one build, for a month. Unknown power is left out, and said to be. */
static double
find_electricity (const TpsCost *cost, double working_hours)
{
  return fmax (
      tps_wall_power_kwh_a_month (cost->request.power, working_hours) * cost->request.tariff, 0);
}

static void
settle_price (TpsCost *cost, const TpsEstimate *estimate, GPtrArray *hosts)
{
  TpsCostRequest *request = &cost->request;
  TpsPricePolicy policy = { request->currency, .launch_prices = TRUE };
  TpsBuild *build = &request->build;
  TpsBill bill;

  if (!isnan (request->price))
    return;
  if (!request->owns_computer && build->host.spec == NULL && !tps_build_is_whole_computer (build))
    request->lacks_computer = !tps_build_choose_host (
        build, estimate->fit == TPS_FIT_OFFLOADED || build->cpu_only ? estimate->host_gib : 0,
        hosts, cost->prices, &policy);
  bill = tps_bill_of (build, NULL, cost->prices, &policy);
  cost->listed_price = request->owns_computer ? bill.cards : bill.total;
  request->price = request->lacks_computer && build->cpu_only
                       ? NAN
                       : tps_money_to_double (cost->listed_price.amount);
  request->price_date = cost->listed_price.date;
}

static void
settle_power (TpsCost *cost, const TpsCapacity *capacity)
{
  TpsCostRequest *request = &cost->request;
  TpsResult result = capacity->result;
  TpsWallPower power;

  result.build = request->build;
  power = tps_wall_power_of (&result, capacity->reading_share);
  if (isnan (request->power.working_w))
    request->power.working_w = power.working_w;
  if (isnan (request->power.idle_w))
    request->power.idle_w = power.idle_w;
  if (!isnan (request->tariff))
    return;
  cost->tariff = tps_find_tariff (cost->prices, &request->build, request->currency);
  request->tariff =
      tps_restate_fine (cost->prices, cost->tariff.amount, cost->tariff.tax, request->currency);
}

static void
add_buying (TpsCost *cost, const TpsCapacity *capacity)
{
  const TpsCostRequest *request = &cost->request;
  const TpsEstimate *estimate = &capacity->result.estimate;
  TpsWay way = _tps_way_new (TPS_WAY_BUY);
  double load;

  way.capacity = *capacity;
  way.unit_price = request->price;
  load = request->tokens_a_day / tps_cost_get_tokens_a_build (cost, &way);
  way.n_builds = ceil (load);
  way.upfront = way.n_builds * request->price;
  cost->n_builds_at_low_end = ceil (load * estimate->decode_tps / estimate->decode_low_tps);
  cost->working_hours =
      isnan (load) ? NAN : find_working_hours (cost, &way, request->tokens_a_day / way.n_builds);
  way.running = way.n_builds * find_electricity (cost, cost->working_hours);
  way.monthly_cost = way.upfront / (12 * request->years) + way.running;
  g_array_append_val (cost->ways, way);
}

static void
add_apis (TpsCost *cost)
{
  const TpsCostRequest *request = &cost->request;
  guint n_offers;
  const TpsOffer *offers =
      tps_market_get_offers (tps_price_book_get_market (cost->prices), TPS_THING_HOSTED_MODEL,
                             tps_model_get_id (request->model), &n_offers);

  for (const TpsOffer *offer = offers; offer < offers + n_offers; offer++)
    {
      TpsWay way = _tps_way_new (TPS_WAY_API);

      way.offer = *offer;
      way.unit_price =
          tps_restate_fine (cost->prices, offer->amount, offer->tax, request->currency);
      way.output_price =
          tps_restate_fine (cost->prices, offer->output_amount, offer->tax, request->currency);
      way.running = way.monthly_cost =
          (request->input_share * way.unit_price + (1 - request->input_share) * way.output_price)
          * request->tokens_a_day / 1e6 * TPS_DAYS_A_MONTH;
      if (way.running > 0)
        g_array_append_val (cost->ways, way);
    }
}

static int
compare_ways (gconstpointer a, gconstpointer b)
{
  double first = fmin (((const TpsWay *) a)->monthly_cost, G_MAXDOUBLE);
  double second = fmin (((const TpsWay *) b)->monthly_cost, G_MAXDOUBLE);

  return (first > second) - (first < second);
}

const TpsWay *
tps_cost_find_way (const TpsCost *cost, TpsWayKind kind)
{
  for (guint i = 0; i < cost->ways->len; i++)
    if (tps_cost_way_at (cost, i)->kind == kind)
      return tps_cost_way_at (cost, i);
  return NULL;
}

gboolean
tps_way_is_dependable (const TpsWay *way)
{
  return way->offer.terms != TPS_TERMS_SPOT && way->offer.terms != TPS_TERMS_MARKETPLACE;
}

const TpsWay *
tps_cost_find_rival (const TpsCost *cost)
{
  guint index = tps_cost_way_at (cost, 0)->kind == TPS_WAY_BUY;

  return index < cost->ways->len ? tps_cost_way_at (cost, index) : NULL;
}

static void
find_break_even_months (TpsCost *cost)
{
  const TpsWay *buy = tps_cost_find_way (cost, TPS_WAY_BUY), *rival = tps_cost_find_rival (cost);

  for (guint i = 0; rival != NULL && i < cost->ways->len; i++)
    {
      TpsWay *way = &g_array_index (cost->ways, TpsWay, i);
      double saving = (way == buy ? rival : way)->running - buy->running;

      way->break_even_months = saving > 0 ? buy->upfront / saving : NAN;
    }
}

static gboolean
one_build_beats (const TpsCost *cost, const TpsWay *buy, const TpsWay *api, double tokens_a_day)
{
  return cost->request.price / (12 * cost->request.years)
             + find_electricity (cost, find_working_hours (cost, buy, tokens_a_day))
         < api->running * tokens_a_day / cost->request.tokens_a_day;
}

/* If one full build does not beat the API, more of them do not either. */
static double
find_break_even_volume (const TpsCost *cost)
{
  const TpsWay *buy = tps_cost_find_way (cost, TPS_WAY_BUY),
               *api = tps_cost_find_way (cost, TPS_WAY_API);
  double low = 0, high = tps_cost_get_tokens_a_build (cost, buy);

  if (api == NULL || !one_build_beats (cost, buy, api, high))
    return NAN;
  for (guint i = 0; i < HALVINGS; i++)
    {
      double middle = (low + high) / 2;

      *(one_build_beats (cost, buy, api, middle) ? &high : &low) = middle;
    }
  return ceil (high);
}

static TpsService
describe_service (const TpsCostRequest *request)
{
  TpsService service = {
    .model = request->model,
    .scenario = request->scenario,
    .input_share = request->input_share,
    .min_speed_tps = request->min_speed_tps,
    .min_bits = USUAL_LEAST_BITS,
    .batch = request->batch >= 1 ? (guint) request->batch : 0,
    .tries_server = !request->holds_runtime && request->scenario.quant == NULL,
  };

  if (request->scenario.quant != NULL)
    service.min_bits = floor (request->scenario.quant->nominal_bits);
  return service;
}

/* With fewer bits only if it runs no other way; rentals are then held to as few. */
static TpsCapacity
find_own_capacity (TpsService *service, const TpsBuild *build)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (TpsCandidate));
  TpsCandidate candidate = { *build, TPS_NO_PRICE };
  TpsService lowered = *service;

  g_array_append_val (candidates, candidate);
  for (int bits = (int) service->min_bits; bits > 0; bits--)
    {
      g_autoptr (GArray) found = NULL;

      lowered.min_bits = bits;
      found = tps_capacities_find (&lowered, candidates, NULL);
      if (g_array_index (found, TpsCapacity, 0).tokens_per_s > 0)
        {
          *service = lowered;
          return g_array_index (found, TpsCapacity, 0);
        }
    }
  return (TpsCapacity){ .result.estimate.draw_w = NAN };
}

TpsCost *
tps_cost_new (const TpsCostRequest *request, GPtrArray *cards, GPtrArray *hosts,
              TpsPriceBook *prices, GCancellable *cancellable)
{
  g_autoptr (TpsCost) cost = g_new0 (TpsCost, 1);
  TpsService service = describe_service (request);
  TpsCapacity capacity;

  cost->request = *request;
  cost->ways = g_array_new (FALSE, FALSE, sizeof (TpsWay));
  cost->prices = tps_price_book_ref (prices);
  if (request->currency == NULL)
    cost->request.currency = tps_price_book_get_currency (prices);
  capacity = find_own_capacity (&service, &cost->request.build);
  settle_price (cost, &capacity.result.estimate, hosts);
  settle_power (cost, &capacity);
  add_buying (cost, &capacity);
  if (!_tps_cost_add_rentals (cost, service, cards, cancellable))
    return NULL;
  add_apis (cost);
  g_array_sort (cost->ways, compare_ways);
  find_break_even_months (cost);
  cost->break_even_tokens_a_day = find_break_even_volume (cost);
  return g_steal_pointer (&cost);
}

void
tps_cost_free (TpsCost *cost)
{
  g_array_unref (cost->ways);
  tps_price_book_unref (cost->prices);
  g_free (cost);
}

const char *
tps_way_id (TpsWayKind kind)
{
  static const char *const ids[] = { "buy", "rent", "api" };

  return ids[kind];
}

TpsShortlistItem
tps_cost_to_item (const TpsCost *cost, TpsCatalog *catalog)
{
  const TpsWay *buy = tps_cost_find_way (cost, TPS_WAY_BUY);
  gboolean runs = buy->n_builds >= 1;
  TpsShortlistItem item =
      tps_shortlist_item_of (catalog, cost->request.model, &cost->request.build,
                             runs ? &buy->capacity.scenario : &cost->request.scenario);

  if (runs)
    item.quantity = (guint) MIN (buy->n_builds, TPS_SHORTLIST_MAX_QUANTITY);
  return item;
}
