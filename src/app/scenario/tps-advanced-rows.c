/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-advanced-rows.h"

#include "tps-scenario-text.h"
#include "tps-text.h"

#include <glib/gi18n.h>

#define SETTING_KEY "tps-setting"
#define SECTION_KEY "tps-section"
#define MAX_CHOICES 8
#define MAX_SETTINGS 6

typedef enum
{
  CHOICE,
  QUANT,
  SWITCH,
  NUMBER,
  OFFLOAD_KIND,
  OFFLOAD_LAYERS,
  DEPTH,
} Kind;

typedef struct
{
  const char *key;
  Kind kind;
  const char *title;
  const char *tooltip;
  const char *choices[MAX_CHOICES][2]; /* a value and its label */
  double min, max, step;
} Setting;

typedef struct
{
  const char *title;
  Setting settings[MAX_SETTINGS];
} Section;

static const Section sections[] = {
  { N_ ("Memory"),
    {
        { "quant", QUANT, N_ ("Quantisation"),
          N_ ("Hold every card to one format, instead of the best that fits") },
        { "kv-type",
          CHOICE,
          N_ ("Cache Type"),
          N_ ("A smaller type leaves room for more context, at a slight cost in quality"),
          { { "f16", "f16" }, { "q8_0", "q8_0" }, { "q4_0", "q4_0" }, { "fp8", "fp8" } } },
        { "reserve-gib", NUMBER, N_ ("Desktop (GiB)"),
          N_ ("Memory that the desktop holds on the first card; 0 is a machine without a display"),
          .min = 0, .max = 64, .step = 0.5 },
    } },
  { N_ ("Workload"),
    {
        { "users", NUMBER, N_ ("Users at Once"), N_ ("Each has a context of their own"), .min = 1,
          .max = TPS_MAX_USERS, .step = 1 },
        { "prompt", NUMBER, N_ ("Prompt (Tokens)"),
          N_ ("What is read before the first token of an answer"), .min = 1, .max = 999999,
          .step = 512 },
        { "depth", DEPTH, N_ ("Depth (Empty: Halfway)"),
          N_ ("Tokens already in context where speed is taken") },
    } },
  { N_ ("Software"),
    {
        { "runtime",
          CHOICE,
          N_ ("Runtime"),
          N_ ("Server stands for vLLM, SGLang and TensorRT-LLM"),
          { { "llama.cpp", "llama.cpp" }, { "server", N_ ("Server") } } },
        { "backend",
          CHOICE,
          N_ ("Backend"),
          NULL,
          { { "auto", N_ ("Automatic") },
            { "cuda", "CUDA" },
            { "rocm", "ROCm" },
            { "vulkan", "Vulkan" },
            { "metal", "Metal" },
            { "sycl", "SYCL" } } },
        { "flash-attention", SWITCH, N_ ("Flash Attention") },
        { "split",
          CHOICE,
          N_ ("Split"),
          N_ ("How several cards share a model"),
          { { "auto", N_ ("Automatic") },
            { "layer", N_ ("By Layer") },
            { "tensor", N_ ("By Tensor") } } },
        { "method",
          CHOICE,
          N_ ("Method"),
          N_ ("The bandwidth rule is what most calculators use; it is far less accurate"),
          { { "calibrated", N_ ("Calibrated") }, { "bandwidth", N_ ("Bandwidth Rule") } } },
    } },
  { N_ ("Offload"),
    {
        { "offload",
          OFFLOAD_KIND,
          N_ ("Offload"),
          N_ ("Keep part of the model in the computer’s own memory, which is much slower"),
          { { "none", NC_ ("offload", "None") },
            { "auto", N_ ("Automatic") },
            { "ngl=20", N_ ("Layers") },
            { "n-cpu-moe=20", N_ ("Experts") } } },
        { "offload", OFFLOAD_LAYERS, N_ ("Layers on the Card"), .min = 0, .max = 999, .step = 1 },
        { "ram-gib", NUMBER, N_ ("RAM (GiB)"), N_ ("The computer’s own memory"), .min = 1,
          .max = 65536, .step = 8 },
        { "ram-gbs", NUMBER, N_ ("RAM (GB/s)"),
          N_ ("About 50 for two channels of DDR4, 80 for two of DDR5"), .min = 1, .max = 10000,
          .step = 10 },
    } },
};

#define FOR_EACH_SETTING(setting, section)                                                         \
  for (const Setting *(setting) = (section)->settings; (setting)->key != NULL; (setting)++)

static const TpsScenario *
get_scenario (gpointer row)
{
  return tps_state_get_scenario (tps_state_of (row));
}

static const char *
get_choice_label (const Setting *setting, guint index)
{
  return _ (setting->choices[index][1]);
}

/* The position of the scenario's value in a combo row's list. */
static guint
find_choice (const Setting *setting, const TpsScenario *scenario)
{
  g_autofree char *value = tps_scenario_get (scenario, setting->key);
  guint index = 0, n_quants;

  if (setting->kind == OFFLOAD_KIND)
    return scenario->offload.kind;
  if (setting->kind == QUANT)
    return scenario->quant != NULL ? 1 + scenario->quant - tps_quants (&n_quants) : 0;
  while (!g_str_equal (setting->choices[index][0], value))
    index++;
  return index;
}

static char *
read_row (const Setting *setting, gpointer row)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  guint index = ADW_IS_COMBO_ROW (row) ? adw_combo_row_get_selected (row) : 0;
  guint n_quants;

  switch (setting->kind)
    {
    case QUANT:
      return g_strdup (index > 0 ? tps_quants (&n_quants)[index - 1].name : "auto");
    case SWITCH:
      return g_strdup (adw_switch_row_get_active (row) ? "on" : "off");
    case NUMBER:
      return g_strdup (g_ascii_formatd (number, sizeof number, "%g", adw_spin_row_get_value (row)));
    case OFFLOAD_LAYERS:
      return g_strdup (tps_offload_id (
          (TpsOffload){ get_scenario (row)->offload.kind, (int) adw_spin_row_get_value (row) }));
    case DEPTH:
      return g_strdup (gtk_editable_get_text (row)[0] != '\0' ? gtk_editable_get_text (row)
                                                              : "auto");
    default:
      return g_strdup (setting->choices[index][0]);
    }
}

static void
on_row_changed (GtkWidget *row)
{
  const Setting *setting = g_object_get_data (G_OBJECT (row), SETTING_KEY);
  g_autofree char *value = read_row (setting, row);
  TpsScenario scenario = *get_scenario (row);

  if (tps_scenario_set (&scenario, setting->key, value, NULL))
    tps_state_set_scenario (tps_state_of (row), &scenario);
  else
    gtk_widget_add_css_class (row, "error");
}

/* Leaves "2k" as it was typed. */
static void
show_depth (GtkEditable *row, int depth_tokens, const char *value)
{
  int shown_tokens;

  if (!tps_parse_tokens (gtk_editable_get_text (row), 0, &shown_tokens)
      || shown_tokens != depth_tokens)
    gtk_editable_set_text (row, depth_tokens >= 0 ? value : "");
}

static void
update_row (gpointer row)
{
  const Setting *setting = g_object_get_data (row, SETTING_KEY);
  const TpsScenario *scenario = get_scenario (row);
  g_autofree char *value = tps_scenario_get (scenario, setting->key);

  g_signal_handlers_block_by_func (row, on_row_changed, NULL);
  gtk_widget_remove_css_class (row, "error");
  if (ADW_IS_COMBO_ROW (row))
    adw_combo_row_set_selected (row, find_choice (setting, scenario));
  else if (setting->kind == SWITCH)
    adw_switch_row_set_active (row, g_str_equal (value, "on"));
  else if (setting->kind == NUMBER)
    adw_spin_row_set_value (row, g_ascii_strtod (value, NULL));
  else if (setting->kind == DEPTH)
    show_depth (row, scenario->depth_tokens, value);
  else
    {
      adw_spin_row_set_value (row, scenario->offload.layers);
      adw_preferences_row_set_title (row, scenario->offload.kind == TPS_OFFLOAD_CPU_MOE
                                              ? _ ("Expert Layers in RAM")
                                              : _ (setting->title));
      gtk_widget_set_sensitive (row, scenario->offload.kind > TPS_OFFLOAD_AUTO);
    }
  g_signal_handlers_unblock_by_func (row, on_row_changed, NULL);
}

static GtkWidget *
create_combo_row (const Setting *setting)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  if (setting->kind == QUANT)
    gtk_string_list_append (labels, _ ("Best Fit"));
  for (guint i = 0; setting->kind == QUANT && i < n_quants; i++)
    gtk_string_list_append (labels, quants[i].name);
  for (guint i = 0; setting->choices[i][0] != NULL; i++)
    gtk_string_list_append (labels, get_choice_label (setting, i));
  return g_object_new (ADW_TYPE_COMBO_ROW, "model", labels, NULL);
}

static GtkWidget *
create_row (const Setting *setting, TpsState *state)
{
  const char *signal = "notify::selected";
  GtkWidget *row;

  if (setting->kind == SWITCH)
    {
      row = adw_switch_row_new ();
      signal = "notify::active";
    }
  else if (setting->kind == DEPTH)
    {
      row = g_object_new (ADW_TYPE_ENTRY_ROW, "show-apply-button", TRUE, NULL);
      signal = "apply";
    }
  else if (setting->step > 0)
    {
      row = adw_spin_row_new_with_range (setting->min, setting->max, setting->step);
      adw_spin_row_set_snap_to_ticks (ADW_SPIN_ROW (row), FALSE);
      gtk_editable_set_width_chars (GTK_EDITABLE (row), setting->max > 99999 ? 6 : 4);
      signal = "notify::value";
    }
  else
    row = create_combo_row (setting);

  g_object_set (row, "title", _ (setting->title), "tooltip-text",
                setting->tooltip != NULL ? _ (setting->tooltip) : NULL, NULL);
  g_object_set_data (G_OBJECT (row), SETTING_KEY, (gpointer) setting);
  g_signal_connect (row, signal, G_CALLBACK (on_row_changed), NULL);
  tps_state_follow (state, "changed", row, update_row);
  return row;
}

/* Most runs never unfold these, so they are made only then. */
static void
on_first_unfolded (AdwExpanderRow *expander)
{
  const Section *section = g_object_get_data (G_OBJECT (expander), SECTION_KEY);

  g_signal_handlers_disconnect_by_func (expander, on_first_unfolded, NULL);
  FOR_EACH_SETTING (setting, section)
    adw_expander_row_add_row (expander, create_row (setting, tps_state_of (expander)));
}

/* A folded section still says what in it has been changed. */
static void
update_summary (gpointer expander)
{
  const Section *section = g_object_get_data (expander, SECTION_KEY);
  g_autoptr (GString) summary = g_string_new (NULL);

  FOR_EACH_SETTING (setting, section)
    if (setting->kind != OFFLOAD_LAYERS
        && !tps_scenario_is_default (get_scenario (expander), setting->key))
      {
        g_autofree char *value = tps_scenario_get (get_scenario (expander), setting->key);
        const char *shown =
            setting->choices[0][0] != NULL
                ? get_choice_label (setting, find_choice (setting, get_scenario (expander)))
            : setting->kind == SWITCH ? _ ("Off")
                                      : value;

        if (summary->len > 0)
          g_string_append_c (summary, '\n');
        /* Translators: a setting's name and its value. */
        g_string_append_printf (summary, _ ("%s: %s"),
                                setting->kind == DEPTH ? _ ("Depth") : _ (setting->title), shown);
      }
  adw_expander_row_set_subtitle (expander, summary->str);
}

void
tps_advanced_rows_add (AdwPreferencesGroup *group, TpsState *state)
{
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    {
      GtkWidget *expander =
          g_object_new (ADW_TYPE_EXPANDER_ROW, "title", _ (sections[i].title), NULL);

      g_object_set_data (G_OBJECT (expander), SECTION_KEY, (gpointer) &sections[i]);
      g_signal_connect (expander, "notify::expanded", G_CALLBACK (on_first_unfolded), NULL);
      tps_state_follow (state, "changed", expander, update_summary);
      adw_preferences_group_add (group, expander);
    }
}

gboolean
tps_advanced_rows_are_changed (const TpsScenario *scenario)
{
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    FOR_EACH_SETTING (setting, &sections[i])
      if (!tps_scenario_is_default (scenario, setting->key))
        return TRUE;
  return FALSE;
}

void
tps_advanced_rows_reset (TpsState *state)
{
  TpsScenario scenario = tps_scenario_default ();

  scenario.context_tokens = tps_state_get_scenario (state)->context_tokens;
  scenario.min_quant = tps_state_get_scenario (state)->min_quant;
  tps_state_set_scenario (state, &scenario);
}
