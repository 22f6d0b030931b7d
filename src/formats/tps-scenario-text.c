/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-scenario-text.h"

#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

static const char *const fit_ids[] = { "comfortable", "tight", "offloaded", "no", "unsupported" };
static const char *const confidence_ids[] = { "low", "medium", "high" };

gboolean
tps_parse_tokens (const char *text, int min, int *tokens)
{
  g_autofree char *digits = g_strstrip (g_ascii_strdown (text, -1));
  gsize length = strlen (digits);
  double unit = g_str_has_suffix (digits, "k")   ? 1024
                : g_str_has_suffix (digits, "m") ? 1024 * 1024
                                                 : 1;
  double number;

  if (unit > 1)
    {
      digits[length - 1] = '\0';
      g_strchomp (g_strdelimit (digits, ",", '.'));
    }
  else if (g_utf8_validate (digits, -1, NULL)
           && g_regex_match_simple ("^[0-9]{1,3}([^0-9a-z+-][0-9]{3})+$", digits, 0, 0))
    {
      char *end = digits;

      for (const char *c = digits; *c != '\0'; c++)
        if (g_ascii_isdigit (*c))
          *end++ = *c;
      *end = '\0';
    }
  if (!tps_text_to_number (digits, &number) || (unit == 1 && number != floor (number)))
    return FALSE;
  number = round (number * unit);
  if (number < min || number > TPS_MAX_CONTEXT_TOKENS)
    return FALSE;
  *tokens = (int) number;
  return TRUE;
}

static gboolean
parse_choice (const TpsScenarioKey *key, const char *text, int *index)
{
  const char *id;

  for (int i = 0; (id = tps_scenario_key_get_choice (key, i, NULL)) != NULL; i++)
    if (g_ascii_strcasecmp (id, text) == 0)
      {
        *index = i;
        return TRUE;
      }
  return FALSE;
}

static gboolean
parse_offload (const TpsScenarioKey *key, const char *text, TpsOffload *offload)
{
  g_auto (GStrv) parts = g_strsplit (text, "=", 2);
  guint64 layers = 0;
  int kind;

  if (parts[0] == NULL || !parse_choice (key, parts[0], &kind)
      || (kind > TPS_OFFLOAD_AUTO) != (parts[1] != NULL))
    return FALSE;
  if (parts[1] != NULL
      && !g_ascii_string_to_unsigned (parts[1], 10, 0, (guint64) key->max, &layers, NULL))
    return FALSE;
  *offload = (TpsOffload){ kind, (int) layers };
  return TRUE;
}

static gboolean
parse_speculation (const TpsScenarioKey *key, const char *text, TpsSpeculation *speculation)
{
  g_auto (GStrv) parts = g_strsplit (text, "=", 2);
  int kind;

  if (parts[0] == NULL || !parse_choice (key, parts[0], &kind)
      || (kind == TPS_SPECULATION_DRAFT) != (parts[1] != NULL)
      || (parts[1] != NULL && (parts[1][0] == '\0' || strchr (parts[1], '\n') != NULL)))
    return FALSE;
  speculation->kind = kind;
  speculation->draft_id = g_intern_string (parts[1]);
  speculation->draft = NULL;
  return TRUE;
}

static gboolean
parse_number (const TpsScenarioKey *key, const char *text, gpointer member)
{
  double number;

  if (key->has_auto && g_ascii_strcasecmp (text, "auto") == 0)
    number = key->min > 0 ? 0 : -1;
  else if (key->kind == TPS_SETTING_TOKENS)
    return tps_parse_tokens (text, (int) key->min, member);
  else if (!tps_text_to_number (text, &number) || number < key->min || number > key->max
           || (key->kind == TPS_SETTING_WHOLE && number != floor (number)))
    return FALSE;
  if (key->kind == TPS_SETTING_AMOUNT)
    *(double *) member = number;
  else
    *(int *) member = (int) number;
  return TRUE;
}

static gboolean
parse_setting (const TpsScenarioKey *key, const char *text, gpointer member)
{
  switch (key->kind)
    {
    case TPS_SETTING_CHOICE:
    case TPS_SETTING_SWITCH:
      return parse_choice (key, text, member);
    case TPS_SETTING_QUANT:
      if (tps_quant_find (text) == NULL
          && !(key->has_auto && g_ascii_strcasecmp (text, "auto") == 0))
        return FALSE;
      *(const TpsQuant **) member = tps_quant_find (text);
      return TRUE;
    case TPS_SETTING_RUNTIME:
      if (tps_runtime_find (text) == NULL)
        return FALSE;
      *(const TpsRuntime **) member = tps_runtime_find (text);
      return TRUE;
    case TPS_SETTING_OFFLOAD:
      return parse_offload (key, text, member);
    case TPS_SETTING_SPECULATION:
      return parse_speculation (key, text, member);
    default:
      return parse_number (key, text, member);
    }
}

static char *
list_choices (const TpsScenarioKey *key)
{
  GString *list = g_string_new (NULL);
  const char *id;

  for (guint i = 0; (id = tps_scenario_key_get_choice (key, i, NULL)) != NULL; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", id);
  return g_string_free (list, FALSE);
}

static char *
list_rule_quants (void)
{
  GString *list = g_string_new (NULL);
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  for (guint i = 0; i < n_quants; i++)
    if (quants[i].rule_bits > 0)
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", quants[i].name);
  return g_string_free (list, FALSE);
}

static gboolean
refuse (const TpsScenarioKey *setting, const char *text, GError **error)
{
  const char *key = setting->key;
  g_autofree char *shown = tps_text_excerpt (text);
  g_autofree char *choices = NULL;

  switch (setting->kind)
    {
    case TPS_SETTING_TOKENS:
      return tps_fail (
          error, TPS_ERROR_USAGE,
          _ ("%s must be a number of tokens from %g to 16M, such as 8192 or 32k, not “%s”"), key,
          setting->min, shown);
    case TPS_SETTING_WHOLE:
      return tps_fail (error, TPS_ERROR_USAGE,
                       _ ("%s must be a whole number from %g to %g, not “%s”"), key, setting->min,
                       setting->max, shown);
    case TPS_SETTING_AMOUNT:
      return tps_fail (error, TPS_ERROR_USAGE, _ ("%s must be a number from %g to %g, not “%s”"),
                       key, setting->min, setting->max, shown);
    case TPS_SETTING_SPECULATION:
      choices = g_strdup ("none, mtp, draft=MODEL");
      break;
    case TPS_SETTING_OFFLOAD:
      choices = g_strdup ("none, auto, ngl=N, n-cpu-moe=N");
      break;
    default:
      choices = list_choices (setting);
    }
  return tps_fail_choice (error, TPS_ERROR_USAGE, key, choices, text);
}

gboolean
tps_scenario_set (TpsScenario *scenario, const char *key, const char *value, GError **error)
{
  const TpsScenarioKey *setting = tps_scenario_key_find (key);

  if (setting == NULL)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("A scenario has no setting named %s"), key);
  return parse_setting (setting, value, G_STRUCT_MEMBER_P (scenario, setting->offset))
         || refuse (setting, value, error);
}

static char *
write_number (const TpsScenarioKey *key, double number)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (key->has_auto && number < key->min
                       ? "auto"
                       : g_ascii_formatd (buffer, sizeof buffer, "%.15g", number));
}

char *
tps_scenario_get (const TpsScenario *scenario, const char *key)
{
  const TpsScenarioKey *setting = tps_scenario_key_find (key);
  gconstpointer member;

  g_return_val_if_fail (setting != NULL, NULL);

  member = G_STRUCT_MEMBER_P (scenario, setting->offset);
  switch (setting->kind)
    {
    case TPS_SETTING_CHOICE:
    case TPS_SETTING_SWITCH:
      return g_strdup (setting->ids[*(const int *) member]);
    case TPS_SETTING_QUANT:
      {
        const TpsQuant *quant = *(const TpsQuant *const *) member;

        return g_strdup (quant != NULL ? quant->name : "auto");
      }
    case TPS_SETTING_RUNTIME:
      return g_strdup (scenario->runtime->id);
    case TPS_SETTING_OFFLOAD:
      return g_strdup (tps_offload_id (scenario->offload));
    case TPS_SETTING_SPECULATION:
      return g_strdup (tps_speculation_id (&scenario->speculation));
    case TPS_SETTING_AMOUNT:
      return write_number (setting, *(const double *) member);
    default:
      return write_number (setting, *(const int *) member);
    }
}

gboolean
tps_scenario_is_default (const TpsScenario *scenario, const char *key)
{
  TpsScenario defaults = tps_scenario_default ();
  g_autofree char *default_value = tps_scenario_get (&defaults, key);
  g_autofree char *value = tps_scenario_get (scenario, key);

  return g_str_equal (value, default_value);
}

gboolean
tps_scenario_validate (const TpsScenario *scenario, GError **error)
{
  g_autofree char *formats = NULL;

  switch (tps_scenario_check (scenario))
    {
    case TPS_SCENARIO_OK:
      break;
    case TPS_SCENARIO_QUANT_NOT_IN_RULE:
      formats = list_rule_quants ();
      return tps_fail (error, TPS_ERROR_USAGE, _ ("The bandwidth rule knows only %s, not %s"),
                       formats, scenario->quant->name);
    case TPS_SCENARIO_DEPTH_PAST_CONTEXT:
      return tps_fail (error, TPS_ERROR_USAGE, _ ("A depth of %d does not fit in a context of %d"),
                       scenario->depth_tokens, scenario->context_tokens);
    }
  return TRUE;
}

const char *
tps_kv_type_id (TpsKvType kv_type)
{
  return tps_kv_type_ids[kv_type];
}

const char *
tps_backend_id (TpsBackend backend)
{
  return tps_backend_ids[backend];
}

const char *
tps_fit_id (TpsFit fit)
{
  return fit_ids[fit];
}

const char *
tps_confidence_id (TpsConfidence confidence)
{
  return confidence_ids[confidence];
}
