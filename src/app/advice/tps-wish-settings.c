/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-wish-settings.h"

#include "tps-amount-text.h"
#include "tps-currency.h"
#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>

#define FIRST_BUDGET_USD 2000

static const struct
{
  const char *id;
  gsize offset;
} needs[TPS_N_NEEDS] = {
  { "context", G_STRUCT_OFFSET (TpsTask, context_tokens) },
  { "request", G_STRUCT_OFFSET (TpsTask, request_tokens) },
  { "speed", G_STRUCT_OFFSET (TpsTask, min_speed_tps) },
  { "wait", G_STRUCT_OFFSET (TpsTask, max_wait_s) },
};

const TpsTask *
tps_state_get_task (TpsState *state)
{
  g_autofree char *id = g_settings_get_string (tps_state_get_settings (state), "advice-task");
  const TpsTask *task = tps_task_find (id, NULL);

  return task != NULL ? task : &g_array_index (tps_list_tasks (), TpsTask, 0);
}

static char *
make_edit_key (TpsState *state, TpsNeed need)
{
  return g_strjoin (".", tps_state_get_task (state)->id, needs[need].id, NULL);
}

static double
get_preset (TpsState *state, TpsNeed need)
{
  return G_STRUCT_MEMBER (double, tps_state_get_task (state), needs[need].offset);
}

double
tps_state_get_need (TpsState *state, TpsNeed need)
{
  g_autoptr (GVariant) edits =
      g_settings_get_value (tps_state_get_settings (state), "advice-edits");
  g_autofree char *key = make_edit_key (state, need);
  double value = get_preset (state, need);

  g_variant_lookup (edits, key, "d", &value);
  return CLAMP (value, 1, TPS_MAX_CONTEXT_TOKENS);
}

void
tps_state_set_need (TpsState *state, TpsNeed need, double value)
{
  GSettings *settings = tps_state_get_settings (state);
  g_autoptr (GVariant) edits = g_settings_get_value (settings, "advice-edits");
  g_autofree char *key = make_edit_key (state, need);
  GVariantBuilder kept;
  GVariantIter iter;
  const char *other_key;
  double other_value;

  if (value == tps_state_get_need (state, need))
    return;
  g_variant_builder_init (&kept, G_VARIANT_TYPE ("a{sd}"));
  g_variant_iter_init (&iter, edits);
  while (g_variant_iter_next (&iter, "{&sd}", &other_key, &other_value))
    if (!g_str_equal (other_key, key))
      g_variant_builder_add (&kept, "{sd}", other_key, other_value);
  if (value != get_preset (state, need))
    g_variant_builder_add (&kept, "{sd}", key, value);
  g_settings_set_value (settings, "advice-edits", g_variant_builder_end (&kept));
}

gboolean
tps_state_has_edited_needs (TpsState *state)
{
  for (TpsNeed need = 0; need < TPS_N_NEEDS; need++)
    if (tps_state_get_need (state, need) != get_preset (state, need))
      return TRUE;
  return FALSE;
}

void
tps_state_reset_needs (TpsState *state)
{
  for (TpsNeed need = 0; need < TPS_N_NEEDS; need++)
    tps_state_set_need (state, need, get_preset (state, need));
}

const char *
tps_state_get_budget_currency (TpsState *state)
{
  g_autofree char *code = g_settings_get_string (tps_state_get_settings (state), "advice-currency");
  const char *currency = tps_currency_find (code);

  return currency != NULL ? currency : tps_price_book_get_currency (tps_state_get_prices (state));
}

char *
tps_state_dup_budget_text (TpsState *state)
{
  g_autoptr (GVariant) typed =
      g_settings_get_user_value (tps_state_get_settings (state), "advice-budget");
  TpsBuild own;
  double amount = tps_money_to_double (tps_price_book_convert (
      tps_state_get_prices (state), tps_money_of (FIRST_BUDGET_USD * TPS_MONEY_SCALE, "USD"),
      tps_state_get_budget_currency (state)));
  double step = pow (10, floor (log10 (amount)));

  if (typed != NULL)
    return g_variant_dup_string (typed, NULL);
  if (tps_state_get_own_build (state, &own))
    return g_strdup ("0");
  return isnan (amount) ? g_strdup ("") : g_strdup_printf ("%.0f", round (amount / step) * step);
}

static gboolean
read_budget (TpsState *state, TpsWish *wish, GError **error)
{
  g_autofree char *text = g_strstrip (tps_state_dup_budget_text (state));
  g_autofree char *shown = tps_text_excerpt (text);
  const char *named = tps_amount_find_currency (text, FALSE);
  gint64 units = 0;

  if (*text == '\0')
    return TRUE;
  if (!g_str_equal (text, "0") && !tps_amount_read_typed (text, &units))
    return tps_fail (error, TPS_ERROR_USAGE, _ ("“%s” is not an amount of money"), shown);
  if (named != NULL && !tps_currency_can_be (named, wish->policy.currency))
    return tps_fail (error, TPS_ERROR_USAGE, _ ("The budget must be in the chosen currency, %s"),
                     wish->policy.currency);
  wish->limits.budget = tps_money_of (units, wish->policy.currency);
  return TRUE;
}

gboolean
tps_state_read_wish (TpsState *state, TpsWish *wish, GError **error)
{
  GSettings *settings = tps_state_get_settings (state);
  g_autofree char *model_id = g_settings_get_string (settings, "advice-model");
  g_autofree char *runtime_id = g_settings_get_string (settings, "advice-runtime");

  *wish = tps_wish_for_task (tps_state_get_task (state));
  wish->model = tps_catalog_find_model (tps_state_get_catalog (state), model_id);
  wish->scenario.context_tokens = (int) tps_state_get_need (state, TPS_NEED_CONTEXT);
  wish->scenario.prompt_tokens =
      MIN ((int) tps_state_get_need (state, TPS_NEED_REQUEST), wish->scenario.context_tokens);
  wish->scenario.users =
      (int) CLAMP (g_settings_get_double (settings, "advice-users"), 1, TPS_MAX_USERS);
  wish->limits.min_speed_tps = tps_state_get_need (state, TPS_NEED_SPEED);
  wish->limits.max_wait_s = tps_state_get_need (state, TPS_NEED_WAIT);
  if (tps_runtime_find (runtime_id) != NULL)
    {
      wish->scenario.runtime = tps_runtime_find (runtime_id);
      wish->open &= ~TPS_OPEN_RUNTIME;
    }
  if (tps_state_get_own_build (state, &wish->owned))
    wish->owned.host = tps_build_get_host (&wish->owned, &tps_state_get_scenario (state)->host);
  wish->vendor = g_settings_get_uint (settings, "advice-vendor");
  wish->legacy = g_settings_get_boolean (settings, "advice-legacy");
  wish->policy = (TpsPricePolicy){
    .currency = tps_state_get_budget_currency (state),
    .new_only = !g_settings_get_boolean (settings, "advice-used"),
    .quoted_only = g_settings_get_boolean (settings, "advice-quoted-only"),
  };
  return read_budget (state, wish, error);
}
