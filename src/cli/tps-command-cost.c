/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-chart-file.h"
#include "tps-cost-sheet.h"
#include "tps-cost-words.h"
#include "tps-currency.h"
#include "tps-error.h"
#include "tps-file.h"
#include "tps-text.h"

#include <math.h>

#define MAX_SPEED_TPS 100000
#define MAX_POWER_W 1000000
#define MAX_AMOUNT 1e12

static const TpsOption options[] = {
  TPS_MODEL_OPTION,
  TPS_CARD_OPTION,
  { "tokens-a-day", "N", N_ ("Prompts and replies together, such as 50M") },
  { "input-share", "SHARE", N_ ("The part of them that is prompts, from 0 to 1 (default: 0.75)") },
  { "busy-hours", "HOURS",
    N_ ("The hours of a day over which the tokens are spread (default: 24)") },
  { "min-speed", "TOKENS/S", N_ ("The speed that each reply needs (default: 10)") },
  { "years", "Y", N_ ("The years over which the price is spread (default: 3)") },
  { "price", "AMOUNT", N_ ("The price of one whole build (default: that of its parts)") },
  { "own-computer", NULL, N_ ("You have a computer for the cards, and buy only them") },
  { "tariff", "AMOUNT",
    N_ ("What a kilowatt-hour costs (default: the average where the currency is spent)") },
  { "working-power", "WATTS", N_ ("What one build takes from the wall at work") },
  { "idle-power", "WATTS", N_ ("What it takes when idle") },
  { "currency", "CODE",
    N_ ("The currency of every amount (default: that of most of your prices, or USD)") },
  { "chart", "FILE", N_ ("Also save a chart of what is spent by each month, as PNG or SVG") },
  { NULL },
};

static gboolean
read_volume (TpsCall *call, double *tokens, GError **error)
{
  const char *text = tps_call_require (call, "tokens-a-day", error);
  g_autofree char *shown = text != NULL ? tps_text_excerpt (text) : NULL;
  char *unit;

  if (text == NULL)
    return FALSE;
  *tokens = g_ascii_strtod (text, &unit);
  unit += strspn (unit, " ");
  for (const char *letter = "kmbgt"; *letter != '\0' && unit[0] != '\0' && unit[1] == '\0';
       letter++)
    if (g_ascii_tolower (*unit) == *letter)
      {
        *tokens *= *letter == 'k' ? 1e3 : *letter == 'm' ? 1e6 : *letter == 't' ? 1e12 : 1e9;
        unit++;
      }
  return (*unit == '\0' && *tokens >= 1 && *tokens <= TPS_COST_MAX_TOKENS_A_DAY)
         || tps_fail (
             error, TPS_ERROR_USAGE,
             _ ("--tokens-a-day takes a number from 1 to 10T, such as 500k, 50M or 2B, not “%s”"),
             shown);
}

static gboolean
read_request (TpsCall *call, TpsCostRequest *request, GError **error)
{
  const char *currency = tps_call_get (call, "currency");

  request->holds_runtime = tps_call_has (call, "runtime");
  request->owns_computer = tps_call_has (call, "own-computer");
  if (tps_call_has (call, "users"))
    request->batch = call->scenario.users;
  if (currency != NULL)
    request->currency = tps_currency_parse (currency, error);
  return (currency == NULL || request->currency != NULL)
         && read_volume (call, &request->tokens_a_day, error)
         && tps_call_get_number (call, "input-share", 0, 1, &request->input_share, error)
         && tps_call_get_number (call, "busy-hours", 0.1, 24, &request->busy_hours, error)
         && tps_call_get_number (call, "min-speed", 0, MAX_SPEED_TPS, &request->min_speed_tps,
                                 error)
         && tps_call_get_number (call, "years", 0.1, TPS_COST_MAX_YEARS, &request->years, error)
         && tps_call_get_number (call, "price", 0, MAX_AMOUNT, &request->price, error)
         && tps_call_get_number (call, "tariff", 0, MAX_AMOUNT, &request->tariff, error)
         && tps_call_get_number (call, "working-power", 0, MAX_POWER_W, &request->power.working_w,
                                 error)
         && tps_call_get_number (call, "idle-power", 0, MAX_POWER_W, &request->power.idle_w, error);
}

static gboolean
save_chart (const TpsCost *cost, const char *path, GError **error)
{
  g_autoptr (TpsChart) chart = tps_cost_chart_new (cost);
  g_autoptr (GBytes) picture = NULL;

  if (!tps_file_has_extension (path, "svg;png"))
    return tps_fail (error, TPS_ERROR_USAGE, _ ("--chart takes the name of a .png or .svg file"));
  picture = tps_chart_to_picture (
      chart, tps_file_has_extension (path, "svg") ? TPS_PICTURE_SVG : TPS_PICTURE_PNG, error);
  return picture != NULL
         && tps_file_replace (path, g_bytes_get_data (picture, NULL), g_bytes_get_size (picture),
                              error);
}

static gboolean
run (TpsCall *call, GError **error)
{
  TpsModel *model = tps_call_get_model (call, error);
  TpsCatalog *catalog = tps_call_get_catalog (call);
  TpsCostRequest request;
  TpsBuild build;

  if (model == NULL || !tps_call_get_build (call, &build, error))
    return FALSE;
  request = tps_cost_request_new (model, &call->scenario, &build);
  if (!read_request (call, &request, error))
    return FALSE;

  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (catalog);
  g_autoptr (TpsCost) cost = tps_cost_new (&request, cards, tps_catalog_get_hosts (catalog),
                                           tps_call_get_prices (call), NULL);
  g_autoptr (TpsSheet) sheet = call->format != TPS_SHEET_TABLE ? tps_cost_to_sheet (cost) : NULL;
  g_autoptr (GString) text =
      sheet != NULL ? tps_sheet_write (sheet, call->format) : tps_cost_write_text (cost);

  return (!tps_call_has (call, "chart") || save_chart (cost, tps_call_get (call, "chart"), error))
         && tps_call_print (call, text, error);
}

const TpsCommand tps_command_cost = {
  .name = "cost",
  .summary = N_ ("Buy, rent or call an API: what so many tokens a day cost each way"),
  .examples =
      "cost --model llama-3.3-70b --card \"2x L40S\" --tokens-a-day 50M\n"
      "cost --model gpt-oss-20b --card \"RTX 3090\" --own-computer --tokens-a-day 2M --busy-hours 8",
  .options = options,
  .takes_scenario = TRUE,
  .run = run,
};
