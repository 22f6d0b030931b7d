/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-bench-match.h"
#include "tps-call.h"
#include "tps-error.h"
#include "tps-match.h"
#include "tps-own-run-text.h"
#include "tps-text.h"
#include "tps-units.h"

#include <math.h>

static void
put_run (TpsSheet *sheet, TpsSheetFormat format, const TpsOwnRun *run)
{
  const TpsBenchRun *bench = &run->bench;
  g_autofree char *quant = tps_bench_run_dup_quant (bench);
  g_autofree char *test = tps_bench_run_dup_test (bench);
  const char *reason = tps_run_verdict_label (run->verdict);

  tps_sheet_put_number (sheet, run->id > 0 ? (double) run->id : NAN);
  tps_sheet_put_text (sheet, run->build_id);
  tps_sheet_put_text (sheet, tps_own_run_get_build_name (run));
  tps_sheet_put_text (sheet, run->model_id);
  tps_sheet_put_text (sheet, tps_own_run_get_model_name (run));
  tps_sheet_put_text (sheet, quant);
  tps_sheet_put_text (sheet, test);
  tps_put_figure (sheet, format, bench->speed_tps, tps_format_speed);
  tps_put_figure (sheet, format, run->estimated_tps, tps_format_speed);
  tps_put_figure (sheet, format, bench->speed_tps / run->estimated_tps, tps_format_difference);
  tps_sheet_put_text (sheet, format != TPS_SHEET_TABLE ? tps_run_verdict_id (run->verdict)
                             : reason != NULL          ? reason
                                                       : _ ("Counts"));
  tps_sheet_put_number (sheet, bench->deviation_tps);
  tps_sheet_put_number (sheet, bench->prompt_tokens);
  tps_sheet_put_number (sheet, bench->gen_tokens);
  tps_sheet_put_number (sheet, bench->depth_tokens);
  tps_sheet_put_text (sheet, bench->backends);
  tps_sheet_put_flag (sheet, bench->flash_attention);
  tps_sheet_put_text (sheet, bench->type_k);
  tps_sheet_put_text (sheet, bench->type_v);
  tps_sheet_put_number (sheet, bench->gpu_layers);
  tps_sheet_put_text (sheet, bench->devices);
  tps_sheet_put_text (sheet, bench->model_file);
  tps_sheet_put_number (sheet, bench->model_bytes);
  tps_sheet_put_number (sheet, bench->model_parameters);
  tps_sheet_put_text (sheet, bench->time);
}

static gboolean
print_runs (TpsCall *call, GArray *runs, GError **error)
{
  const char *const columns[][2] = {
    { "run_id", _ ("Run") },
    { "card_id" },
    { "card", _ ("Card") },
    { "model_id" },
    { "model", _ ("Model") },
    { "quant", _ ("Quant") },
    { "test", _ ("Test") },
    { "measured_tps", _ ("Measured") },
    { "estimated_tps", _ ("Estimated") },
    { "ratio", _ ("Difference") },
    { "verdict", _ ("For the Correction") },
    { "deviation_tps" },
    { "prompt_tokens" },
    { "gen_tokens" },
    { "depth" },
    { "backend" },
    { "flash_attention" },
    { "type_k" },
    { "type_v" },
    { "gpu_layers" },
    { "devices" },
    { "model_file" },
    { "model_bytes" },
    { "model_parameters" },
    { "time" },
  };
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();

  tps_sheet_add_columns (sheet, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < runs->len; i++)
    put_run (sheet, call->format, &g_array_index (runs, TpsOwnRun, i));
  return tps_call_print_sheet (call, sheet, error);
}

static GArray *
load_runs (TpsCall *call, GError **error)
{
  return tps_own_runs_load (tps_call_get_store (call), tps_call_get_catalog (call), error);
}

static GArray *
load_corrections (TpsCall *call, GError **error)
{
  g_autoptr (GArray) runs = load_runs (call, error);

  return runs != NULL ? tps_corrections_load (tps_call_get_store (call), runs, error) : NULL;
}

static gboolean
require_assignment (GArray *runs, const char *path, GError **error)
{
  g_autoptr (GString) message = g_string_new (NULL);
  const TpsBenchRun *no_card = NULL, *no_model = NULL;

  for (guint i = runs->len; i-- > 0;)
    {
      const TpsOwnRun *run = &g_array_index (runs, TpsOwnRun, i);

      no_card = run->build.n_parts == 0 ? &run->bench : no_card;
      no_model = run->model == NULL ? &run->bench : no_model;
    }
  if (no_card != NULL && no_card->devices == NULL)
    g_string_append (message, _ ("The file names no card. Give it with --card."));
  else if (no_card != NULL)
    {
      g_autofree char *shown = tps_text_excerpt (no_card->devices);

      g_string_append_printf (message, _ ("“%s” does not settle the card. Give it with --card."),
                              shown);
    }
  if (no_model != NULL)
    {
      g_autofree char *shown = tps_text_excerpt (tps_bench_run_get_model_name (no_model));

      g_string_append (message, message->len > 0 ? "\n" : "");
      g_string_append_printf (
          message,
          _ ("“%s” does not settle the model. Give it with --model, or import its GGUF file first."),
          shown);
    }
  if (message->len == 0)
    return TRUE;
  g_set_error_literal (error, TPS_ERROR, TPS_ERROR_USAGE, message->str);
  tps_error_locate (error, path, 0);
  return FALSE;
}

static void
note_outcome (TpsCall *call, GArray *runs, guint n_new)
{
  g_autoptr (GArray) touched = tps_corrections_fit (runs);
  g_autoptr (GArray) corrections = load_corrections (call, NULL);

  tps_note (ngettext ("Stored %u new run.", "Stored %u new runs.", n_new), n_new);
  for (guint i = 0; corrections != NULL && i < corrections->len; i++)
    {
      const TpsCorrection *correction = &g_array_index (corrections, TpsCorrection, i);
      g_autoptr (GString) text = g_string_new_take (tps_correction_describe (correction));
      const char *id = tps_card_get_id (correction->card);

      if (tps_corrections_find (touched, id) == NULL)
        continue;
      g_string_replace (text, "\n", "\n  ", 0);
      tps_note ("%s:\n  %s", tps_card_get_name (correction->card), text->str);
      if (correction->decode.n_runs + correction->prefill.n_runs > 0)
        tps_note (
            correction->enabled
                ? _ (
                    "Its estimates now follow this. To undo: tpscalc-cli bench correction off --card %s")
                : _ ("Its correction is off. To use it: tpscalc-cli bench correction on --card %s"),
            id);
    }
}

static gboolean
import_bench (TpsCall *call, GError **error)
{
  const char *model_name = tps_call_get (call, "model");
  g_autoptr (TpsBenchFile) file = tps_bench_file_read (call->arguments[0], error);
  g_autoptr (GArray) runs = NULL;
  TpsModel *model = NULL;
  TpsBuild build = { 0 };
  guint n_new;

  if (file == NULL || (tps_call_has (call, "card") && !tps_call_get_build (call, &build, error)))
    return FALSE;
  if (model_name != NULL
      && (model = tps_match_model (tps_call_get_catalog (call), model_name, NULL, error)) == NULL)
    return FALSE;
  runs =
      tps_bench_match (file, tps_call_get_catalog (call), build.n_parts > 0 ? &build : NULL, model);
  for (guint i = 0; i < file->notes->len; i++)
    tps_note ("%s", (const char *) file->notes->pdata[i]);

  if (tps_call_has (call, "dry-run"))
    {
      g_autoptr (GError) doubt = NULL;

      if (!require_assignment (runs, call->arguments[0], &doubt))
        tps_note ("%s", doubt->message);
      return print_runs (call, runs, error);
    }
  if (!require_assignment (runs, call->arguments[0], error)
      || !tps_own_runs_save (tps_call_get_store (call), runs, &n_new, error)
      || !print_runs (call, runs, error))
    return FALSE;
  note_outcome (call, runs, n_new);
  return TRUE;
}

/* The catalogue's card that --card means, also when it names this machine's copy; NULL, without an
 * error, if the option is not there. */
static gboolean
get_card_id (TpsCall *call, const char **id, GError **error)
{
  TpsBuild build;

  *id = NULL;
  if (!tps_call_has (call, "card"))
    return TRUE;
  if (!tps_call_get_build (call, &build, error))
    return FALSE;
  if (build.n_parts > 1)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("Give one kind of card here"));
  *id = tps_card_spec_get_listed_id (build.parts[0].card);
  return TRUE;
}

static GArray *
load_runs_of_card (TpsCall *call, GError **error)
{
  const char *card_id;
  GArray *runs = get_card_id (call, &card_id, error) ? load_runs (call, error) : NULL;

  for (guint i = runs != NULL && card_id != NULL ? runs->len : 0; i-- > 0;)
    {
      const TpsBuild *build = &g_array_index (runs, TpsOwnRun, i).build;
      gboolean has_card = FALSE;

      for (guint j = 0; j < build->n_parts; j++)
        has_card |= g_str_equal (build->parts[j].card->id, card_id);
      if (!has_card)
        g_array_remove_index (runs, i);
    }
  return runs;
}

static gboolean
list_runs (TpsCall *call, GError **error)
{
  g_autoptr (GArray) runs = load_runs_of_card (call, error);

  return runs != NULL && print_runs (call, runs, error);
}

static gboolean
pick_run (GArray *runs, const char *id_text, GArray *picked, GError **error)
{
  g_autofree char *shown = tps_text_excerpt (id_text);
  gint64 id = 0;

  g_ascii_string_to_signed (id_text, 10, 1, G_MAXINT64, &id, NULL);
  for (guint i = 0; i < runs->len; i++)
    if (g_array_index (runs, TpsOwnRun, i).id == id)
      return g_array_append_vals (picked, &g_array_index (runs, TpsOwnRun, i), 1) != NULL;
  return tps_fail (error, TPS_ERROR_UNKNOWN_NAME,
                   _ ("There is no run “%s”. “bench list” shows them all."), shown);
}

static gboolean
remove_runs (TpsCall *call, GError **error)
{
  g_autoptr (GArray) runs = NULL;
  g_autoptr (GArray) picked = g_array_new (FALSE, FALSE, sizeof (TpsOwnRun));

  if ((call->arguments[0] != NULL) + tps_call_has (call, "card") + tps_call_has (call, "all") != 1)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("Give the numbers of runs, or --card, or --all"));
  runs = load_runs_of_card (call, error);
  if (runs == NULL)
    return FALSE;
  for (char **id = call->arguments; *id != NULL; id++)
    if (!pick_run (runs, *id, picked, error))
      return FALSE;
  if (call->arguments[0] == NULL)
    g_array_append_vals (picked, runs->data, runs->len);
  return (picked->len == 0 || tps_own_runs_remove (tps_call_get_store (call), picked, error))
         && print_runs (call, picked, error);
}

static gboolean
print_corrections (TpsCall *call, GArray *corrections, const char *card_id, GError **error)
{
  const char *const columns[][2] = {
    { "card_id" },
    { "card", _ ("Card") },
    { "enabled", _ ("In Use") },
    { "decode_factor", _ ("Generation") },
    { "decode_runs", _ ("Runs") },
    { "decode_ratio" },
    { "prefill_factor", _ ("Prompt") },
    { "prefill_runs", _ ("Runs") },
    { "prefill_ratio" },
  };
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();

  tps_sheet_add_columns (sheet, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < corrections->len; i++)
    {
      const TpsCorrection *correction = &g_array_index (corrections, TpsCorrection, i);
      const TpsSpeedCorrection *speeds[] = { &correction->decode, &correction->prefill };

      if (card_id != NULL && !g_str_equal (card_id, tps_card_get_id (correction->card)))
        continue;
      tps_sheet_put_text (sheet, tps_card_get_id (correction->card));
      tps_sheet_put_text (sheet, tps_card_get_name (correction->card));
      tps_sheet_put_flag (sheet, correction->enabled);
      for (guint j = 0; j < G_N_ELEMENTS (speeds); j++)
        {
          tps_put_figure (sheet, call->format, speeds[j]->factor, tps_format_difference);
          tps_sheet_put_number (sheet, speeds[j]->n_runs);
          tps_sheet_put_number (sheet, speeds[j]->ratio);
        }
    }
  return tps_call_print_sheet (call, sheet, error);
}

static gboolean
switch_correction (TpsCall *call, GError **error)
{
  const char *word = call->arguments[0];
  gboolean on = word != NULL && g_ascii_strcasecmp (word, "on") == 0;
  g_autoptr (GArray) corrections = NULL;
  const char *card_id;

  if (word != NULL && !on && g_ascii_strcasecmp (word, "off") != 0)
    return tps_fail_choice (error, TPS_ERROR_USAGE, "correction", "on, off", word);
  if (!get_card_id (call, &card_id, error))
    return FALSE;
  if (word != NULL && tps_call_require (call, "card", error) == NULL)
    return FALSE;
  if (word != NULL && !tps_correction_set_enabled (tps_call_get_store (call), card_id, on, error))
    return FALSE;
  corrections = load_corrections (call, error);
  return corrections != NULL && print_corrections (call, corrections, card_id, error);
}

#define ONLY_CARD_OPTION                                                                           \
  {                                                                                                \
    "card", "CARD", N_ ("Only this card")                                                          \
  }

const TpsCommand tps_command_import_bench = {
  .name = "import bench",
  .arguments = "FILE",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("Keep llama-bench’s results, and correct that card’s estimates by them"),
  .examples =
      "import bench results.json\nimport bench results.md --card \"RTX 3060 12GB\" --model qwen3-8b --dry-run",
  .options =
      (const TpsOption[]){
          { "card", "CARD", N_ ("The card or build that ran, if the file does not settle it") },
          { "model", "MODEL", N_ ("The model that ran, if the file does not settle it") },
          TPS_DRY_RUN_OPTION,
          { NULL },
      },
  .run = import_bench,
};

const TpsCommand tps_command_bench_list = {
  .name = "bench list",
  .summary = N_ ("Your measurements, beside the estimates"),
  .examples = "bench list --card \"RTX 3090\"",
  .options = (const TpsOption[]){ ONLY_CARD_OPTION, { NULL } },
  .run = list_runs,
};

const TpsCommand tps_command_bench_remove = {
  .name = "bench remove",
  .arguments = "[RUN…]",
  .max_arguments = G_MAXUINT,
  .summary = N_ ("Remove some of your measurements"),
  .examples = "bench remove 3 4\nbench remove --card \"RTX 3090\"",
  .options =
      (const TpsOption[]){
          { "card", "CARD", N_ ("Every run of this card") },
          { "all", NULL, N_ ("Every run") },
          { NULL },
      },
  .run = remove_runs,
};

const TpsCommand tps_command_bench_correction = {
  .name = "bench correction",
  .arguments = "[on|off]",
  .max_arguments = 1,
  .summary = N_ ("Show how your measurements correct each card, or switch that on or off"),
  .examples = "bench correction\nbench correction off --card \"RTX 3090\"",
  .options = (const TpsOption[]){ ONLY_CARD_OPTION, { NULL } },
  .run = switch_correction,
};
