/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-advice-words.h"
#include "tps-call.h"
#include "tps-error.h"
#include "tps-machine.h"
#include "tps-price-options.h"
#include "tps-units.h"

#define MAX_POWER_W 1000000
#define MAX_LIMIT 100000
#define ROWS_FOR_PEOPLE 8

static const TpsOption options[] = {
  { "task", "TASK",
    N_ ("chat (default), coding, agents, maths or vision; sets the context, the speed and the wait") },
  { "model", "MODEL", N_ ("Run this model (default: the most capable within the budget)") },
  { "budget", "AMOUNT", N_ ("The most that everything may cost; 0 buys nothing") },
  TPS_CURRENCY_OPTION,
  TPS_PRICES_OPTIONS,
  { "have", "CARD",
    N_ ("The cards in your computer, or “none”; describe it with --host, --ram-gib and --ram-gbs") },
  { "min-speed", "TOKENS/S", N_ ("The speed that each user must get") },
  { "max-wait", "SECONDS", N_ ("The longest wait for an answer to begin") },
  { "condition", "new|any", N_ ("Whether used parts will do (default: any)") },
  { "vendor", "NAME", N_ ("Buy only from nvidia, amd, intel or apple") },
  { "legacy", NULL, N_ ("Also consider cards that drivers are leaving behind") },
  { "max-power", "WATTS", N_ ("The most that the cards may draw together") },
  { "max-cards", "N", N_ ("The most cards in one build (default: 8)") },
  { "quoted-only", NULL, N_ ("Buy only cards that you have a price for") },
  { "launch-prices", NULL, N_ ("Also consider cards that have only a launch price") },
  { "skip-legacy", NULL, N_ ("As for “plan”; it is the default here") },
  { "all-counts", NULL, N_ ("As for “plan”; every count is tried anyway") },
  { "near-misses", NULL,
    N_ ("Add what is too slow or too dear to CSV and JSON, as the table has them") },
  { "limit", "N", N_ ("Show at most this many rows (default: 8 in a table, else all)") },
  { NULL },
};

/* `ids` are joined by ", ". Leaves the index as it is if the option was not given. */
static gboolean
read_choice (TpsCall *call, const char *option, const char *ids, guint *index, GError **error)
{
  const char *text = tps_call_get (call, option);
  g_auto (GStrv) choices = g_strsplit (ids, ", ", -1);

  for (guint i = 0; text != NULL && choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (choices[i], text) == 0)
      {
        *index = i;
        return TRUE;
      }
  return text == NULL || tps_fail_choice (error, TPS_ERROR_USAGE, option, ids, text);
}

/* A scenario option that is given is held; the task sets the others, or leaves them open. */
static gboolean
read_settings (TpsCall *call, TpsWish *wish, GError **error)
{
  static const struct
  {
    const char *option;
    TpsOpenSettings setting;
  } open_options[] = {
    { "runtime", TPS_OPEN_RUNTIME }, { "kv-type", TPS_OPEN_CACHE },
    { "offload", TPS_OPEN_OFFLOAD }, { "speculation", TPS_OPEN_SPECULATION },
    { "context", TPS_OPEN_CONTEXT },
  };
  TpsScenario preset = wish->scenario;

  wish->scenario = call->scenario;
  if (call->scenario.context_tokens == 0)
    wish->scenario.context_tokens =
        CLAMP (MAX (2 * call->scenario.prompt_tokens, call->scenario.depth_tokens),
               preset.context_tokens, TPS_MAX_CONTEXT_TOKENS);
  if (!tps_call_has (call, "prompt"))
    wish->scenario.prompt_tokens =
        MIN (preset.prompt_tokens, MAX (wish->scenario.context_tokens / 2, 1));
  if (!tps_call_has (call, "images"))
    wish->scenario.images = preset.images;
  for (guint i = 0; i < G_N_ELEMENTS (open_options); i++)
    if (tps_call_has (call, open_options[i].option))
      wish->open &= ~open_options[i].setting;
  if (wish->scenario.prompt_tokens > wish->scenario.context_tokens)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("A prompt of %d does not fit in a context of %d"),
                     wish->scenario.prompt_tokens, wish->scenario.context_tokens);
  return wish->scenario.method == TPS_METHOD_CALIBRATED
         || tps_fail (
             error, TPS_ERROR_USAGE,
             _ ("Advice needs the calibrated method: the bandwidth rule knows no waits, ranges or offload"));
}

static gboolean
read_computer (TpsCall *call, TpsWish *wish, GError **error)
{
  const TpsHost *stated = &call->scenario.host;
  gboolean has_size = tps_call_has (call, "ram-gib");

  if (!tps_call_has (call, "have"))
    {
      wish->host = (TpsHost){ has_size ? stated->ram_gib : 0,
                              tps_call_has (call, "ram-gbs") ? stated->ram_gbs : 0, stated->spec };
      wish->scenario.host = tps_scenario_default ().host;
      return TRUE;
    }
  if (!tps_machine_parse_build (tps_call_get_catalog (call), tps_call_get (call, "have"),
                                &wish->owned, error))
    return FALSE;
  if (!has_size && !(wish->owned.host.ram_gib > 0) && wish->owned.n_parts > 0
      && wish->owned.parts[0].card->original_id != NULL)
    {
      g_autoptr (TpsProbe) probe = tps_probe_new ();

      wish->owned.host.ram_gib = fmax (ceil (probe->ram_gib), 0);
    }
  if (!has_size && !(wish->owned.host.ram_gib > 0)
      && (wish->owned.cpu_only || !wish->owned.parts[0].card->unified))
    {
      g_autofree char *size = tps_format_gib (stated->ram_gib);

      tps_note (_ ("Taking your computer to have %s of memory; --ram-gib says otherwise."), size);
    }
  wish->owned.host = tps_build_get_host (&wish->owned, stated);
  wish->scenario.host = tps_scenario_default ().host;
  return TRUE;
}

static gboolean
read_purchase (TpsCall *call, TpsWish *wish, GError **error)
{
  guint new_only = FALSE, vendor = TPS_VENDOR_OTHER;

  if (!read_choice (call, "condition", "any, new", &new_only, error)
      || !read_choice (call, "vendor", "any, nvidia, amd, intel, apple", &vendor, error))
    return FALSE;
  wish->vendor = vendor;
  wish->legacy = tps_call_has (call, "legacy") && !tps_call_has (call, "skip-legacy");
  wish->policy = (TpsPricePolicy){
    .new_only = (gboolean) new_only,
    .quoted_only = tps_call_has (call, "quoted-only"),
    .launch_prices = tps_call_has (call, "launch-prices"),
  };
  return tps_call_get_budget (call, &wish->policy.currency, &wish->limits.budget, error);
}

static gboolean
read_wish (TpsCall *call, TpsWish *wish, GError **error)
{
  const TpsTask *task = tps_call_has (call, "task")
                            ? tps_task_find (tps_call_get (call, "task"), error)
                            : &g_array_index (tps_list_tasks (), TpsTask, 0);
  TpsLimits *limits = &wish->limits;

  if (task == NULL)
    return FALSE;
  *wish = tps_wish_for_task (task);
  if (tps_call_has (call, "model"))
    {
      wish->model = tps_call_get_model (call, error);
      if (wish->model == NULL)
        return FALSE;
    }
  return read_settings (call, wish, error) && read_computer (call, wish, error)
         && read_purchase (call, wish, error)
         && tps_call_get_number (call, "min-speed", 0, TPS_WISH_MAX_SPEED_TPS,
                                 &limits->min_speed_tps, error)
         && tps_call_get_number (call, "max-wait", 0.01, TPS_WISH_MAX_WAIT_S, &limits->max_wait_s,
                                 error)
         && tps_call_get_number (call, "max-power", 1, MAX_POWER_W, &limits->max_power_w, error)
         && tps_call_get_count (call, "max-cards", 1, TPS_BUILD_MAX_CARDS, &wish->max_cards, error);
}

static gboolean
print_advice (TpsCall *call, const TpsAdvice *advice, GError **error)
{
  gboolean for_people = call->format == TPS_SHEET_TABLE;
  g_autoptr (TpsSheet) sheet =
      tps_advice_to_sheet (advice, for_people || tps_call_has (call, "near-misses"), call->format);
  g_autoptr (GString) rows = tps_sheet_write (sheet, call->format);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *verdict = tps_advice_dup_verdict (advice);

  if (advice->rows->len == 0)
    tps_note ("%s", verdict);
  else if (for_people)
    tps_advice_append_best (advice, text);
  if (!for_people || advice->rows->len + advice->misses->len > 0)
    g_string_append_len (text, rows->str, (gssize) rows->len);
  return tps_call_print (call, text, error);
}

static gboolean
run (TpsCall *call, GError **error)
{
  guint limit = call->format == TPS_SHEET_TABLE ? ROWS_FOR_PEOPLE : G_MAXUINT;
  TpsWish wish;

  if (!read_wish (call, &wish, error)
      || !tps_call_get_count (call, "limit", 1, MAX_LIMIT, &limit, error))
    return FALSE;

  TpsCatalog *catalog = tps_call_get_catalog (call);
  g_autoptr (GPtrArray) models = wish.model == NULL ? tps_catalog_dup_models (catalog) : NULL;
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (catalog);
  const TpsStock stock = { models, cards, tps_catalog_get_hosts (catalog),
                           tps_call_get_prices (call) };
  g_autoptr (TpsAdvice) advice = tps_advise (&wish, &stock, NULL);

  g_array_set_size (advice->rows, MIN (advice->rows->len, limit));
  return print_advice (call, advice, error);
}

const TpsCommand tps_command_advise = {
  .name = "advise",
  .summary = N_ ("What to buy and what to run, for a purpose and a budget"),
  .examples =
      "advise --task agents --budget 2500\n"
      "advise --task coding --have \"RTX 3060 12GB\" --host am4-desktop --ram-gib 64 --budget 0\n"
      "advise --model gpt-oss-120b --vendor apple --runtime mlx",
  .options = options,
  .takes_scenario = TRUE,
  .run = run,
};
