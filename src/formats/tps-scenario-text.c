/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-scenario-text.h"

#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_OFFLOAD_LAYERS 9999

static const char *const method_ids[] = { "calibrated", "bandwidth", NULL };
static const char *const switch_ids[] = { "off", "on", NULL };
static const char *const split_ids[] = { "auto", "layer", "tensor", NULL };
static const char *const offload_ids[] = { "none", "auto", "ngl", "n-cpu-moe", NULL };
static const char *const fit_ids[] = { "comfortable", "tight", "offloaded", "no", "unsupported" };
static const char *const confidence_ids[] = { "low", "medium", "high" };

typedef enum
{
  CHOICE,
  TOKENS,
  WHOLE,
  AMOUNT,
  QUANT,
  RUNTIME,
  OFFLOAD,
} Kind;

typedef struct
{
  TpsScenarioKey about;
  gsize offset;
  Kind kind;
  const char *const *choices;
  double min, max;
  gboolean has_auto; /* stored as one less than the minimum, or as no quant */
} Setting;

#define AT(member) G_STRUCT_OFFSET (TpsScenario, member)

static const Setting settings[] = {
  { { "method", "calibrated|bandwidth",
      N_ ("Fitted to measurements (default), or the usual rule of thumb") },
    AT (method),
    CHOICE,
    method_ids },
  { { "context", "TOKENS",
      N_ ("Context for each user, such as 8192 or 32k (default: 8k, or the model’s limit)") },
    AT (context_tokens),
    TOKENS,
    .min = 1,
    .has_auto = TRUE },
  { { "min-quant", "QUANT", N_ ("The lowest quality to consider (default: Q3_K_M)") },
    AT (min_quant),
    QUANT },
  { { "quant", "QUANT", N_ ("Use this quantisation (default: the best that fits)") },
    AT (quant),
    QUANT,
    .has_auto = TRUE },
  { { "depth", "TOKENS",
      N_ ("Tokens in context where speed is taken (default: half the context)") },
    AT (depth_tokens),
    TOKENS,
    .min = 0,
    .has_auto = TRUE },
  { { "prompt", "TOKENS", N_ ("Tokens read before the first answer token (default: 512)") },
    AT (prompt_tokens),
    TOKENS,
    .min = 1 },
  { { "kv-type", "f16|q8_0|q4_0|fp8", N_ ("How the cache is stored (default: f16)") },
    AT (kv_type),
    CHOICE,
    tps_kv_type_ids },
  { { "flash-attention", "on|off", N_ ("Whether flash attention is used (default: on)") },
    AT (flash_attention),
    CHOICE,
    switch_ids },
  { { "users", "N", N_ ("Requests at once, each with its own context (default: 1)") },
    AT (users),
    WHOLE,
    .min = 1,
    .max = TPS_MAX_USERS },
  { { "runtime", "llama.cpp|server", N_ ("llama.cpp (default), or a server such as vLLM") },
    AT (runtime),
    RUNTIME },
  { { "backend", "NAME", N_ ("auto (default), cuda, rocm, vulkan, metal or sycl") },
    AT (backend),
    CHOICE,
    tps_backend_ids },
  { { "split", "layer|tensor",
      N_ ("How several cards share a model (default: layer, or tensor for servers)") },
    AT (split),
    CHOICE,
    split_ids },
  { { "offload", "HOW", N_ ("Use host memory too: none (default), auto, ngl=N or n-cpu-moe=N") },
    AT (offload),
    OFFLOAD },
  { { "ram-gib", "GIB", N_ ("Host memory for offload (default: 64)") },
    AT (host.ram_gib),
    AMOUNT,
    .min = 1,
    .max = 65536 },
  { { "ram-gbs", "GB/S", N_ ("Bandwidth of host memory (default: 80)") },
    AT (host.ram_gbs),
    AMOUNT,
    .min = 1,
    .max = 10000 },
  { { "reserve-gib", "GIB", N_ ("Memory that the desktop holds on the first card (default: 0.5)") },
    AT (reserve_gib),
    AMOUNT,
    .min = 0,
    .max = 1024 },
};

const TpsScenarioKey *
tps_scenario_key (guint index)
{
  return index < G_N_ELEMENTS (settings) ? &settings[index].about : NULL;
}

static const Setting *
find_setting (const char *key)
{
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (g_str_equal (settings[i].about.key, key))
      return &settings[i];
  return NULL;
}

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
parse_choice (const char *const *choices, const char *text, int *index)
{
  for (int i = 0; choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (choices[i], text) == 0)
      {
        *index = i;
        return TRUE;
      }
  return FALSE;
}

static gboolean
parse_offload (const char *text, TpsOffload *offload)
{
  g_auto (GStrv) parts = g_strsplit (text, "=", 2);
  guint64 layers = 0;
  int kind;

  if (parts[0] == NULL || !parse_choice (offload_ids, parts[0], &kind)
      || (kind > TPS_OFFLOAD_AUTO) != (parts[1] != NULL))
    return FALSE;
  if (parts[1] != NULL
      && !g_ascii_string_to_unsigned (parts[1], 10, 0, MAX_OFFLOAD_LAYERS, &layers, NULL))
    return FALSE;
  *offload = (TpsOffload){ kind, (int) layers };
  return TRUE;
}

static gboolean
parse_setting (const Setting *setting, const char *text, gpointer member)
{
  gboolean is_auto = setting->has_auto && g_ascii_strcasecmp (text, "auto") == 0;
  const TpsQuant *quant;
  double number;

  switch (setting->kind)
    {
    case CHOICE:
      return parse_choice (setting->choices, text, member);
    case TOKENS:
      if (is_auto)
        *(int *) member = (int) setting->min - 1;
      return is_auto || tps_parse_tokens (text, (int) setting->min, member);
    case QUANT:
      quant = tps_quant_find (text);
      if (quant == NULL && !is_auto)
        return FALSE;
      *(const TpsQuant **) member = quant;
      return TRUE;
    case RUNTIME:
      if (tps_runtime_find (text) == NULL)
        return FALSE;
      *(const TpsRuntime **) member = tps_runtime_find (text);
      return TRUE;
    case OFFLOAD:
      return parse_offload (text, member);
    default:
      if (!tps_text_to_number (text, &number) || number < setting->min || number > setting->max
          || (setting->kind == WHOLE && number != floor (number)))
        return FALSE;
      if (setting->kind == WHOLE)
        *(int *) member = (int) number;
      else
        *(double *) member = number;
      return TRUE;
    }
}

static char *
list_quants (gboolean only_of_the_rule)
{
  GString *list = g_string_new (NULL);
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  for (guint i = 0; i < n_quants; i++)
    if (!only_of_the_rule || quants[i].rule_bits > 0)
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", quants[i].name);
  return g_string_free (list, FALSE);
}

static char *
list_runtimes (void)
{
  GString *list = g_string_new (NULL);
  guint n_runtimes;
  const TpsRuntime *runtimes = tps_runtimes (&n_runtimes);

  for (guint i = 0; i < n_runtimes; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", runtimes[i].id);
  return g_string_free (list, FALSE);
}

static gboolean
refuse (const Setting *setting, const char *text, GError **error)
{
  const char *key = setting->about.key;
  g_autofree char *shown = tps_text_excerpt (text);
  g_autofree char *choices = NULL;

  switch (setting->kind)
    {
    case TOKENS:
      return tps_fail (
          error, TPS_ERROR_USAGE,
          _ ("%s must be a number of tokens from %g to 16M, such as 8192 or 32k, not “%s”"), key,
          setting->min, shown);
    case WHOLE:
      return tps_fail (error, TPS_ERROR_USAGE,
                       _ ("%s must be a whole number from %g to %g, not “%s”"), key, setting->min,
                       setting->max, shown);
    case AMOUNT:
      return tps_fail (error, TPS_ERROR_USAGE, _ ("%s must be a number from %g to %g, not “%s”"),
                       key, setting->min, setting->max, shown);
    case QUANT:
      choices = list_quants (FALSE);
      break;
    case RUNTIME:
      choices = list_runtimes ();
      break;
    case OFFLOAD:
      choices = g_strdup ("none, auto, ngl=N, n-cpu-moe=N");
      break;
    default:
      choices = g_strjoinv (", ", (char **) setting->choices);
    }
  return tps_fail_choice (error, TPS_ERROR_USAGE, key, choices, text);
}

gboolean
tps_scenario_set (TpsScenario *scenario, const char *key, const char *value, GError **error)
{
  const Setting *setting = find_setting (key);

  if (setting == NULL)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("A scenario has no setting named %s"), key);
  return parse_setting (setting, value, G_STRUCT_MEMBER_P (scenario, setting->offset))
         || refuse (setting, value, error);
}

char *
tps_scenario_get (const TpsScenario *scenario, const char *key)
{
  const Setting *setting = find_setting (key);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const TpsQuant *quant;
  int whole;

  g_return_val_if_fail (setting != NULL, NULL);

  switch (setting->kind)
    {
    case QUANT:
      quant = G_STRUCT_MEMBER (const TpsQuant *, scenario, setting->offset);
      return g_strdup (quant != NULL ? quant->name : "auto");
    case RUNTIME:
      return g_strdup (scenario->runtime->id);
    case OFFLOAD:
      return g_strdup (tps_offload_id (scenario->offload));
    case AMOUNT:
      return g_strdup (g_ascii_formatd (buffer, sizeof buffer, "%.15g",
                                        G_STRUCT_MEMBER (double, scenario, setting->offset)));
    default:
      whole = G_STRUCT_MEMBER (int, scenario, setting->offset);
      if (setting->kind == CHOICE)
        return g_strdup (setting->choices[whole]);
      return whole < setting->min ? g_strdup ("auto") : g_strdup_printf ("%d", whole);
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
      formats = list_quants (TRUE);
      return tps_fail (error, TPS_ERROR_USAGE, _ ("The bandwidth rule knows only %s, not %s"),
                       formats, scenario->quant->name);
    case TPS_SCENARIO_DEPTH_PAST_CONTEXT:
      return tps_fail (error, TPS_ERROR_USAGE, _ ("A depth of %d does not fit in a context of %d"),
                       scenario->depth_tokens, scenario->context_tokens);
    }
  return TRUE;
}

const char *
tps_method_id (TpsMethod method)
{
  return method_ids[method];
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
tps_split_id (TpsSplit split)
{
  return split_ids[split];
}

const char *
tps_offload_id (TpsOffload offload)
{
  char id[32];

  if (offload.kind <= TPS_OFFLOAD_AUTO)
    return offload_ids[offload.kind];
  g_snprintf (id, sizeof id, "%s=%d", offload_ids[offload.kind], offload.layers);
  return g_intern_string (id);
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
