/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-scenario.h"

/* The one table of a scenario's settings. The command line's options, the sidebar's rows and what
 * is stored all come from it; the defaults are tps_scenario_default(). */

typedef enum
{
  TPS_SETTING_CHOICE,
  TPS_SETTING_SWITCH,
  TPS_SETTING_TOKENS,
  TPS_SETTING_WHOLE,
  TPS_SETTING_AMOUNT,
  TPS_SETTING_QUANT,
  TPS_SETTING_RUNTIME,
  TPS_SETTING_OFFLOAD,
  TPS_SETTING_SPECULATION,
} TpsSettingKind;

/* Where the sidebar shows a setting. */
typedef enum
{
  TPS_SECTION_OWN_ROW, /* it is never folded away */
  TPS_SECTION_WORKLOAD,
  TPS_SECTION_MEMORY,
  TPS_SECTION_OFFLOAD,
  TPS_SECTION_SPECULATION,
  TPS_SECTION_SOFTWARE,
} TpsSettingSection;

/* Its texts are untranslated. */
typedef struct
{
  const char *key;
  const char *values; /* for --help, as is the description */
  const char *description;
  TpsSettingKind kind;
  gsize offset; /* in a TpsScenario */
  TpsSettingSection section;
  const char *title;
  const char *tooltip;
  const char *const *ids;    /* of the choices, in the order of their values */
  const char *const *labels; /* of those offered, ended by NULL */
  double min, max, step;
  gboolean has_auto; /* stored as no quant, as -1 where 0 is a value, and otherwise as 0 */
  int place;         /* in its section; equal ones keep the order of the table */
} TpsScenarioKey;

/* NULL past the last. */
const TpsScenarioKey *tps_scenario_key (guint index);
const TpsScenarioKey *tps_scenario_key_find (const char *key);

/* The id of a choice, and its translated label; NULL past the last. `label` may be NULL. */
const char *tps_scenario_key_get_choice (const TpsScenarioKey *key, guint index,
                                         const char **label);

/* The words of options and output, which never change and are never translated. */
const char *tps_method_id (TpsMethod method);
const char *tps_split_id (TpsSplit split);
const char *tps_offload_id (TpsOffload offload);
const char *tps_speculation_id (const TpsSpeculation *speculation);
