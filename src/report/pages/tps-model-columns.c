/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-columns.h"

#include "tps-model-rank.h"
#include "tps-quality-text.h"
#include "tps-text.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

char *
tps_format_list (const char *list)
{
  GString *text;

  if (list == NULL)
    return NULL;
  text = g_string_new (list);
  /* Translators: what stands between the items of a list. */
  g_string_replace (text, ";", C_ ("list", ", "), 0);
  return g_string_free_and_steal (text);
}

char *
tps_format_factor (double factor)
{
  /* Translators: so many times as fast, such as "2.4×". */
  return isfinite (factor) ? g_strdup_printf (_ ("%.*f×"), factor < 9.95 ? 1 : 0, factor) : NULL;
}

char *
tps_model_dup_badges (TpsModel *model)
{
  const TpsModelRecord *record = tps_model_get_record (model);
  const char *badges[4] = { NULL }, **next = badges;

  if (tps_model_get_origin (model) == TPS_ORIGIN_USER)
    *next++ = _ ("Yours");
  if (!tps_model_has_open_weights (model))
    *next++ = record->weights_open != NULL ? _ ("Closed weights") : _ ("Openness unknown");
  if (tps_text_list_has (record->unsourced_fields, "parameters"))
    *next++ = _ ("Size unsourced");
  return next > badges ? g_strjoinv (" · ", (char **) badges) : NULL;
}

static const TpsModelRecord *
record_of (const TpsResult *result)
{
  return tps_model_get_record (result->model);
}

/* Takes the text. A figure without a source is never shown as if it had one. */
static char *
mark_if_unsourced (const TpsResult *result, const char *field, char *text)
{
  g_autofree char *plain = text;

  if (text == NULL || !tps_text_list_has (record_of (result)->unsourced_fields, field))
    return g_steal_pointer (&plain);
  return g_strconcat (text, TPS_UNSOURCED_MARK, NULL);
}

static double
get_parameters (const TpsResult *result)
{
  return record_of (result)->spec.parameters;
}

static char *
format_parameters (const TpsResult *result)
{
  return mark_if_unsourced (result, "parameters", tps_format_parameters (get_parameters (result)));
}

static double
get_active_parameters (const TpsResult *result)
{
  return tps_model_get_active_parameters (result->model);
}

static char *
format_active_parameters (const TpsResult *result)
{
  return mark_if_unsourced (result, "active_parameters",
                            tps_format_parameters (get_active_parameters (result)));
}

static const char *
get_published (const TpsResult *result)
{
  return record_of (result)->spec.published;
}

static double
get_year (const TpsResult *result)
{
  return tps_model_get_year (result->model);
}

static char *
format_published (const TpsResult *result)
{
  return mark_if_unsourced (result, "published", tps_format_month (get_published (result)));
}

static const char *
get_organisation (const TpsResult *result)
{
  return record_of (result)->organisation;
}

static char *
format_organisation (const TpsResult *result)
{
  return tps_format_list (get_organisation (result));
}

static const char *
get_licence (const TpsResult *result)
{
  return record_of (result)->licence;
}

static char *
format_licence (const TpsResult *result)
{
  return mark_if_unsourced (result, "licence", g_strdup (get_licence (result)));
}

static const char *
get_task (const TpsResult *result)
{
  return record_of (result)->task;
}

static char *
format_task (const TpsResult *result)
{
  return tps_format_list (get_task (result));
}

static const char *
get_weights_open (const TpsResult *result)
{
  return record_of (result)->weights_open;
}

static char *
format_weights_open (const TpsResult *result)
{
  if (get_weights_open (result) == NULL)
    return NULL;
  return g_strdup (tps_model_has_open_weights (result->model) ? C_ ("weights", "Open")
                                                              : C_ ("weights", "Closed"));
}

static const char *
get_hf_repo (const TpsResult *result)
{
  return record_of (result)->hf_repo;
}

static const char *
get_unsourced_fields (const TpsResult *result)
{
  return record_of (result)->unsourced_fields;
}

static char *
format_badges (const TpsResult *result)
{
  return tps_model_dup_badges (result->model);
}

/* To the tenth of a point that the fit is kept in. */
static double
get_quality (const TpsResult *result)
{
  return round (tps_result_get_quality (result).mean * 10) / 10;
}

#define DEFINE_AREA(name, area)                                                                    \
  static double name (const TpsResult *result)                                                     \
  {                                                                                                \
    return tps_model_get_quality (result->model, area).mean;                                       \
  }

DEFINE_AREA (get_general, TPS_AREA_GENERAL)
DEFINE_AREA (get_coding, TPS_AREA_CODING)
DEFINE_AREA (get_agents, TPS_AREA_AGENTS)
DEFINE_AREA (get_maths, TPS_AREA_MATHS)
DEFINE_AREA (get_vision, TPS_AREA_VISION)

static const char *
get_change (const TpsResult *result)
{
  static const char *const ids[] = { "gained", "kept", "lost", NULL };

  return ids[tps_result_get_change (result)];
}

/* Of the two speeds in the row, whatever their quantisations. */
static double
get_speed_ratio (const TpsResult *result)
{
  return result->before.runs ? result->estimate.decode_tps / result->before.decode_tps : NAN;
}

/* Gained models first, then by how much faster the others run. */
static double
get_change_rank (const TpsResult *result)
{
  static const double ranks[] = { INFINITY, 0, -1, NAN };

  return fmax (ranks[tps_result_get_change (result)], get_speed_ratio (result));
}

static char *
format_change (const TpsResult *result)
{
  switch (tps_result_get_change (result))
    {
    case TPS_CHANGE_GAINED:
      return g_strdup (C_ ("upgrade", "Gained"));
    case TPS_CHANGE_LOST:
      return g_strdup (C_ ("upgrade", "Lost"));
    case TPS_CHANGE_KEPT:
      return tps_format_factor (get_speed_ratio (result));
    default:
      return NULL;
    }
}

static double
get_speed_up (const TpsResult *result)
{
  return result->before.is_set ? result->before.speed_up : NAN;
}

static const char *
get_quant_before (const TpsResult *result)
{
  return result->before.runs ? result->before.quant_name : NULL;
}

static double
get_speed_before (const TpsResult *result)
{
  return result->before.runs ? result->before.decode_tps : NAN;
}

static char *
format_before (const TpsResult *result)
{
  g_autofree char *speed = tps_format_speed (get_speed_before (result));

  /* Translators: a speed in tokens a second and a quantisation, such as "37 at Q4_K_M". */
  return speed != NULL ? g_strdup_printf (_ ("%s at %s"), speed, result->before.quant_name) : NULL;
}

#define QUALITY(getter)                                                                            \
  .get_number = (getter), .format_number = tps_format_points, .sorts_descending = TRUE,            \
  .needs_no_build = TRUE

const TpsColumn tps_model_column_table[] = {
  { "rank", N_ ("Recommended"), .get_number = tps_result_get_rank,
    .format_number = tps_format_count, .sorts_descending = TRUE, .needs_no_build = TRUE },
  { "quality", N_ ("Quality"), QUALITY (get_quality) },
  { "quality_general", N_ ("General Use"), QUALITY (get_general) },
  { "quality_coding", N_ ("Coding"), QUALITY (get_coding) },
  { "quality_agents", N_ ("Agents"), QUALITY (get_agents) },
  { "quality_maths", N_ ("Maths"), QUALITY (get_maths) },
  { "quality_vision", N_ ("Reading Images"), QUALITY (get_vision) },
  { "parameters", N_ ("Parameters"), .get_number = get_parameters, .format = format_parameters,
    .sorts_descending = TRUE, .needs_no_build = TRUE },
  { "active_parameters", N_ ("Active"), .get_number = get_active_parameters,
    .format = format_active_parameters, .sorts_descending = TRUE, .needs_no_build = TRUE },
  { "published", N_ ("Published"), .get_text = get_published, .get_number = get_year,
    .format = format_published, .sorts_descending = TRUE, .needs_no_build = TRUE },
  { "organisation", N_ ("Organisation"), .get_text = get_organisation,
    .format = format_organisation, .needs_no_build = TRUE },
  { "licence", N_ ("Licence"), .get_text = get_licence, .format = format_licence,
    .needs_no_build = TRUE },
  { "task", N_ ("Task"), .get_text = get_task, .format = format_task, .needs_no_build = TRUE },
  { "weights_open", N_ ("Weights"), .get_text = get_weights_open, .format = format_weights_open,
    .needs_no_build = TRUE },
  { "hf_repo", N_ ("Repository"), .get_text = get_hf_repo, .needs_no_build = TRUE },
  { "unsourced_fields", N_ ("Notes"), .get_text = get_unsourced_fields, .format = format_badges,
    .needs_no_build = TRUE },
  { "change", N_ ("Upgrade"), .get_text = get_change, .get_number = get_change_rank,
    .format = format_change, .sorts_descending = TRUE },
  { "speed_up", N_ ("Speed-Up"), .get_number = get_speed_up, .format_number = tps_format_factor,
    .sorts_descending = TRUE },
  { "before_quant", N_ ("Quantisation Before"), .get_text = get_quant_before },
  { "before_tps", N_ ("Before"), .get_number = get_speed_before, .format = format_before,
    .sorts_descending = TRUE },
  { NULL },
};

const char *const tps_quality_keys[] = {
  "quality_general", "quality_coding", "quality_agents", "quality_maths", "quality_vision", NULL,
};

static void
add_keys (GPtrArray *list, const char *const *keys)
{
  for (; *keys != NULL; keys++)
    g_ptr_array_add (list, (gpointer) *keys);
}

const char **
tps_model_list_keys (gboolean has_build, gboolean has_upgrade)
{
  static const char *const name_keys[] = { "model_id", "model", NULL };
  static const char *const record_keys[] = {
    "parameters", "active_parameters", "published", "organisation",     "licence",
    "task",       "weights_open",      "hf_repo",   "unsourced_fields", NULL,
  };
  static const char *const upgrade_keys[] = { "change", "speed_up", "before_quant", "before_tps",
                                              NULL };
  GPtrArray *keys = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  add_keys (keys, has_build ? tps_estimate_keys : name_keys);
  add_keys (keys, record_keys);
  if (has_upgrade)
    add_keys (keys, upgrade_keys);
  add_keys (keys, tps_quality_keys);
  if (has_build)
    g_ptr_array_add (keys, (gpointer) "quality");
  return (const char **) g_ptr_array_free (keys, FALSE);
}

const char *const tps_model_table_keys[] = {
  "model",   "quality",          "decode_tps",  "decode_range", "quant",
  "fit",     "needs_gib",        "max_context", "parameters",   "published",
  "licence", "unsourced_fields", NULL,
};

const char *const tps_upgrade_table_keys[] = {
  "model", "quality",     "change",     "before_tps", "decode_tps", "quant",
  "fit",   "max_context", "parameters", "published",  NULL,
};

static void
describe_best (GString *text, const TpsUpgrade *upgrade)
{
  const TpsResult *best = upgrade->best, *before = upgrade->best_before;

  if (best == NULL || before == NULL)
    return;
  g_string_append_c (text, ' ');
  if (best == before)
    g_string_append_printf (text, _ ("The best choice is still %s."),
                            tps_model_get_name (best->model));
  else
    g_string_append_printf (text, _ ("The best choice goes from %s (quality %.0f) to %s (%.0f)."),
                            tps_model_get_name (before->model),
                            tps_result_get_quality_before (before),
                            tps_model_get_name (best->model), tps_result_get_quality (best).mean);
}

char *
tps_upgrade_describe (const TpsUpgrade *upgrade, const TpsBuild *build)
{
  g_autofree char *speed_up = tps_format_factor (upgrade->median_speed_up);
  GString *text = g_string_new (NULL);

  if (upgrade->best_gained == NULL)
    g_string_printf (text, _ ("%s adds no model."), tps_build_get_name (build));
  else
    g_string_printf (
        text,
        ngettext ("%s adds %u model: %s.", "%s adds %u models, such as %s.", upgrade->n_gained),
        tps_build_get_name (build), upgrade->n_gained,
        tps_model_get_name (upgrade->best_gained->model));
  describe_best (text, upgrade);
  if (speed_up != NULL)
    g_string_append_printf (
        g_string_append_c (text, ' '),
        _ ("At the same quantisation, its median speed is %s that of the present build."),
        speed_up);
  if (upgrade->n_better_quant > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u model moves to a better quantisation.",
                                      "%u models move to a better quantisation.",
                                      upgrade->n_better_quant),
                            upgrade->n_better_quant);
  if (upgrade->n_lost > 0)
    g_string_append_printf (
        g_string_append_c (text, ' '),
        ngettext ("%u model no longer runs.", "%u models no longer run.", upgrade->n_lost),
        upgrade->n_lost);
  return g_string_free_and_steal (text);
}
