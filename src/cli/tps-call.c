/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"

#include "tps-assembly.h"
#include "tps-catalog-file.h"
#include "tps-draft-model.h"
#include "tps-error.h"
#include "tps-file.h"
#include "tps-import.h"
#include "tps-machine.h"
#include "tps-match.h"
#include "tps-price-options.h"
#include "tps-scenario-text.h"
#include "tps-stated-format.h"
#include "tps-text.h"
#include "tps-units.h"
#include "tps-user-data.h"

#include <errno.h>
#include <stdio.h>

typedef struct
{
  char **texts;
  gboolean is_set;
} Value;

static const TpsOption format_option = { "format", "table|csv|json",
                                         N_ ("For people (default), or the same in every locale") };

static const TpsOption host_option = {
  "host", "ID",
  N_ ("The computer around the cards, from “list hosts”; --ram-gib and --ram-gbs override its figures")
};

static const TpsOption price_options[] = { TPS_PRICES_OPTIONS };

static const TpsOption common_options[] = {
  { "output", "FILE", N_ ("Write to this file") },
  { "help", NULL, N_ ("Show this help") },
};

static void
value_free (gpointer data)
{
  Value *value = data;

  g_strfreev (value->texts);
  g_free (value);
}

/* As file names, which GLib passes through unconverted: UTF-8 then works in the C locale too. */
static void
add_option (TpsCall *call, GOptionGroup *group, const TpsOption *option)
{
  Value *value = g_new0 (Value, 1);
  gboolean is_switch = option->value_name == NULL;
  const GOptionEntry entries[] = {
    { option->name, g_str_equal (option->name, "help") ? 'h' : 0, G_OPTION_FLAG_NONE,
      is_switch ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
      is_switch ? (gpointer) &value->is_set : (gpointer) &value->texts, option->description,
      option->value_name },
    G_OPTION_ENTRY_NULL,
  };

  g_hash_table_insert (call->values, (gpointer) option->name, value);
  g_option_group_add_entries (group, entries);
}

static GOptionContext *
describe_options (TpsCall *call, const TpsCommand *command)
{
  GOptionContext *context = g_option_context_new (command->arguments);
  GOptionGroup *own = g_option_group_new ("", "", "", NULL, NULL);
  g_autoptr (GString) examples = g_string_new (command->examples);
  g_autofree char *description = NULL;
  const TpsScenarioKey *key;

  for (const TpsOption *option = command->options; option != NULL && option->name != NULL; option++)
    add_option (call, own, option);
  for (guint i = 0; command->takes_scenario && (key = tps_scenario_key (i)) != NULL; i++)
    add_option (call, own, &(TpsOption){ key->key, key->values, key->description });
  if (command->takes_scenario)
    add_option (call, own, &host_option);
  for (guint i = 0; command->takes_scenario && i < G_N_ELEMENTS (price_options); i++)
    if (!g_hash_table_contains (call->values, price_options[i].name))
      add_option (call, own, &price_options[i]);
  if (command->formats != NULL)
    add_option (call, own, &(TpsOption){ "format", command->formats, N_ ("The kind of file") });
  else
    add_option (call, own, &format_option);
  for (guint i = 0; i < G_N_ELEMENTS (common_options); i++)
    add_option (call, own, &common_options[i]);
  g_option_group_set_translation_domain (own, GETTEXT_PACKAGE);
  g_option_context_set_main_group (context, own);
  g_option_context_set_help_enabled (context, FALSE);

  g_string_replace (g_string_prepend_c (examples, '\n'), "\n", "\n  tpscalc-cli ", 0);
  description = g_strconcat (_ ("Examples:"), examples->str, NULL);
  g_option_context_set_summary (context, _ (command->summary));
  g_option_context_set_description (context, description);
  return context;
}

static gboolean
read_format (TpsCall *call, const TpsCommand *command, GError **error)
{
  const char *name = tps_call_get (call, "format");
  g_auto (GStrv) choices =
      g_strsplit (command->formats != NULL ? command->formats : format_option.value_name, "|", -1);
  g_autofree char *lower = name != NULL ? g_ascii_strdown (name, -1) : NULL;
  g_autofree char *list = NULL;

  if (name == NULL)
    return TRUE;
  call->format = g_str_equal (lower, "csv")    ? TPS_SHEET_CSV
                 : g_str_equal (lower, "json") ? TPS_SHEET_JSON
                                               : TPS_SHEET_TABLE;
  if (g_strv_contains ((const char *const *) choices, lower))
    return TRUE;
  list = g_strjoinv (", ", choices);
  return tps_fail_choice (error, TPS_ERROR_USAGE, "format", list, name);
}

static gboolean
read_scenario (TpsCall *call, GError **error)
{
  const TpsScenarioKey *key;

  call->scenario = tps_scenario_default ();
  if (tps_call_has (call, "host"))
    {
      const TpsHostSpec *host =
          tps_match_host (tps_call_get_catalog (call), tps_call_get (call, "host"), error);

      if (host == NULL)
        return FALSE;
      call->scenario.host = tps_host_of (host);
    }
  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    {
      const char *value = tps_call_get (call, key->key);

      if (value != NULL && !tps_scenario_set (&call->scenario, key->key, value, error))
        return FALSE;
    }
  if (call->scenario.speculation.kind == TPS_SPECULATION_DRAFT)
    {
      TpsModel *draft = tps_match_model (tps_call_get_catalog (call),
                                         call->scenario.speculation.draft_id, NULL, error);

      if (draft == NULL)
        return FALSE;
      tps_scenario_set_draft (&call->scenario, draft);
    }
  return tps_scenario_validate (&call->scenario, error);
}

static gboolean
read_arguments (TpsCall *call, const TpsCommand *command, char **words, GError **error)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  guint n_arguments;

  for (; *words != NULL; words++)
    if (!g_str_equal (*words, "--"))
      g_strv_builder_add (arguments, *words);
  call->arguments = g_strv_builder_end (arguments);
  n_arguments = g_strv_length (call->arguments);

  if (n_arguments < command->min_arguments)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("“%s” needs %s"), command->name,
                     command->arguments);
  if (n_arguments > command->max_arguments)
    {
      g_autofree char *shown = tps_text_excerpt (call->arguments[command->max_arguments]);

      return tps_fail (error, TPS_ERROR_USAGE,
                       _ ("“%s” was not expected here. Put a name with spaces in quotation marks."),
                       shown);
    }
  return TRUE;
}

TpsCall *
tps_call_new (const TpsCommand *command, char **words, GError **error)
{
  g_autoptr (TpsCall) call = g_new0 (TpsCall, 1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *program = g_strconcat ("tpscalc-cli ", command->name, NULL);
  g_autoptr (GOptionContext) context = NULL;
  g_auto (GStrv) argv = NULL;

  call->values = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, value_free);
  context = describe_options (call, command);
  g_set_prgname (program);
  g_strv_builder_add (builder, program);
  g_strv_builder_addv (builder, (const char **) words);
  argv = g_strv_builder_end (builder);
  if (!g_option_context_parse_strv (context, &argv, error))
    return NULL;

  if (tps_call_has (call, "help"))
    {
      g_autofree char *help = g_option_context_get_help (context, FALSE, NULL);

      fputs (help, stdout);
      call->wants_help = TRUE;
    }
  else if (!read_arguments (call, command, argv + 1, error) || !read_format (call, command, error)
           || !read_scenario (call, error) || !tps_call_get_tax_view (call, &(TpsTax){ 0 }, error))
    return NULL;
  return g_steal_pointer (&call);
}

void
tps_call_free (TpsCall *call)
{
  g_strfreev (call->arguments);
  g_hash_table_unref (call->values);
  g_clear_object (&call->catalog);
  g_clear_object (&call->store);
  tps_price_book_unref (call->stored_prices);
  tps_price_book_unref (call->prices);
  g_free (call);
}

const char *const *
tps_call_get_all (TpsCall *call, const char *option)
{
  Value *value = g_hash_table_lookup (call->values, option);

  return value != NULL ? (const char *const *) value->texts : NULL;
}

const char *
tps_call_get (TpsCall *call, const char *option)
{
  const char *const *texts = tps_call_get_all (call, option);

  return texts != NULL ? texts[g_strv_length ((char **) texts) - 1] : NULL;
}

gboolean
tps_call_has (TpsCall *call, const char *option)
{
  Value *value = g_hash_table_lookup (call->values, option);

  return value != NULL && (value->is_set || value->texts != NULL);
}

gboolean
tps_call_get_number (TpsCall *call, const char *option, double min, double max, double *number,
                     GError **error)
{
  const char *text = tps_call_get (call, option);
  g_autofree char *shown = NULL;

  if (text == NULL || (tps_text_to_number (text, number) && *number >= min && *number <= max))
    return TRUE;
  shown = tps_text_excerpt (text);
  return tps_fail (error, TPS_ERROR_USAGE, _ ("%s must be a number from %g to %g, not “%s”"),
                   option, min, max, shown);
}

gboolean
tps_call_get_count (TpsCall *call, const char *option, guint min, guint max, guint *count,
                    GError **error)
{
  const char *text = tps_call_get (call, option);
  g_autofree char *shown = NULL;
  guint64 number = *count;

  if (text == NULL || g_ascii_string_to_unsigned (text, 10, min, max, &number, NULL))
    {
      *count = (guint) number;
      return TRUE;
    }
  shown = tps_text_excerpt (text);
  return tps_fail (error, TPS_ERROR_USAGE, _ ("%s must be a whole number from %g to %g, not “%s”"),
                   option, (double) min, (double) max, shown);
}

gboolean
tps_call_get_text (TpsCall *call, const char *option, const char **text, GError **error)
{
  if (!tps_call_has (call, option))
    return TRUE;
  *text = tps_call_get (call, option);
  return g_utf8_validate (*text, -1, NULL)
         || tps_fail (error, TPS_ERROR_USAGE, _ ("%s must be text in UTF-8"), option);
}

gboolean
tps_call_get_order (TpsCall *call, TpsOrder *order, GError **error)
{
  return !tps_call_has (call, "sort")
         || tps_order_parse (tps_call_get (call, "sort"), order, error);
}

TpsStore *
tps_call_get_store (TpsCall *call)
{
  if (call->store == NULL)
    call->store = tps_store_new (NULL);
  return call->store;
}

TpsCatalog *
tps_call_get_catalog (TpsCall *call)
{
  TpsStore *store = tps_call_get_store (call);
  g_autoptr (GError) error = NULL;

  if (call->catalog != NULL)
    return call->catalog;
  call->catalog = tps_catalog_new ();
  if (tps_catalog_file_get_problem () != NULL)
    tps_note ("tpscalc-cli: %s", tps_catalog_file_get_problem ());
  if (tps_store_exists (store)
      && !tps_user_data_load (store, call->catalog, &call->stored_prices, &error))
    tps_note ("tpscalc-cli: %s", error->message);
  return call->catalog;
}

TpsPriceBook *
tps_call_get_prices (TpsCall *call)
{
  g_autofree char *gap = NULL;
  g_autofree char *age = NULL;
  TpsPriceView view;

  if (call->prices != NULL)
    return call->prices;
  tps_call_get_catalog (call);
  if (call->stored_prices == NULL)
    call->stored_prices = tps_price_book_new_from_catalog ();
  if (!g_hash_table_contains (call->values, "prices"))
    return call->stored_prices;

  view = tps_price_book_get_view (call->stored_prices);
  tps_call_get_tax_view (call, &view.tax, NULL);
  call->prices = tps_price_book_derive (call->stored_prices, NULL, &view, NULL);
  gap = tps_price_book_describe_tax_gap (call->prices);
  if (gap != NULL)
    tps_note ("%s %s", gap, _ ("Give one with --tax-rate."));
  age = tps_price_book_describe_old_age (call->prices);
  if (age != NULL && call->format == TPS_SHEET_TABLE)
    /* Translators: %s is such as "Market prices are 3 months old". */
    tps_note (_ ("%s. “tpscalc-cli refresh” fetches newer ones."), age);
  return call->prices;
}

const char *
tps_call_require (TpsCall *call, const char *option, GError **error)
{
  const char *text = tps_call_get (call, option);

  if (text == NULL)
    g_set_error (error, TPS_ERROR, TPS_ERROR_USAGE, _ ("The option --%s is missing"), option);
  return text;
}

static void
note_doubts (TpsModel *model, const TpsScenario *scenario)
{
  const TpsShape *shape = tps_model_get_spec (model)->shape;

  if (!tps_model_has_open_weights (model))
    tps_note (_ ("%s has no open weights on record, so these figures are hypothetical."),
              tps_model_get_name (model));
  if (shape != NULL && shape->max_context > 0 && scenario->context_tokens > shape->max_context)
    {
      g_autofree char *limit = tps_format_count (shape->max_context);

      tps_note (_ ("This context is past the limit of %s, which is %s tokens."),
                tps_model_get_name (model), limit);
    }
}

/* People have a file's name from a download page before they have the file. */
static gboolean
is_bare_gguf_name (const char *name)
{
  g_autofree char *folder = g_path_get_dirname (name);

  return tps_file_has_extension (name, "gguf") && !g_file_test (name, G_FILE_TEST_EXISTS)
         && !g_path_is_absolute (name) && name[0] != '.'
         && (strchr (name, '/') == NULL || !g_file_test (folder, G_FILE_TEST_IS_DIR));
}

static TpsModel *
find_model (TpsCall *call, const char *name, TpsStatedFormat *format, GError **error)
{
  TpsCatalog *catalog = tps_call_get_catalog (call);
  g_autoptr (TpsImport) import = NULL;
  TpsModel *model;

  if (tps_catalog_find_model (catalog, name) != NULL || !tps_import_is_path (name))
    return tps_match_model_and_format (catalog, name, format, NULL, error);
  if (is_bare_gguf_name (name)
      && (model = tps_match_model_and_format (catalog, name, format, NULL, NULL)) != NULL)
    {
      tps_note (_ ("There is no such file here, so its name was taken to mean %s."),
                tps_model_get_name (model));
      return model;
    }

  import = tps_import_new (catalog);
  model = tps_import_unstored (import, name, error);
  for (guint i = 0; model != NULL && i < import->notes->len; i++)
    tps_note ("%s", (const char *) import->notes->pdata[i]);
  return model;
}

/* Options that are given win over the name. */
static void
follow_stated_format (TpsCall *call, TpsModel *model, const TpsStatedFormat *format)
{
  const char *cards = tps_call_get (call, "card");
  TpsScenario *scenario = &call->scenario;
  TpsBuild build;
  gboolean has_build;

  if (format->bits == 0 || tps_call_has (call, "quant"))
    return;
  has_build =
      cards != NULL && tps_machine_parse_build (tps_call_get_catalog (call), cards, &build, NULL);
  if (!tps_call_has (call, "runtime"))
    scenario->runtime = tps_find_runtime_for_stated (format, tps_model_get_spec (model), scenario,
                                                     has_build ? &build : NULL);
  if (!tps_scenario_pin_stated (scenario, format))
    tps_note (
        _ ("The format in the model’s name is not available here, so the nearest is used: %s."),
        scenario->quant->name);
}

TpsModel *
tps_call_get_model (TpsCall *call, GError **error)
{
  const char *name = tps_call_require (call, "model", error);
  TpsStatedFormat format = { 0 };
  TpsModel *model = name != NULL ? find_model (call, name, &format, error) : NULL;

  if (model == NULL)
    return NULL;
  follow_stated_format (call, model, &format);
  note_doubts (model, &call->scenario);
  return model;
}

static void
note_host_limits (const TpsBuild *build)
{
  const TpsHostSpec *host = build->host.spec;
  g_autofree char *most = tps_format_gib (host->max_memory_gib);

  if (!tps_host_takes_cards (host, build))
    tps_note (_ ("The computer %1$s lacks the slots or the power for %2$s."), host->id,
              tps_build_get_name (build));
  if (build->host.ram_gib > host->max_memory_gib)
    tps_note (_ ("The computer %1$s holds at most %2$s of memory."), host->id, most);
}

gboolean
tps_call_parse_build (TpsCall *call, const char *text, TpsBuild *build, GError **error)
{
  if (!tps_machine_parse_build (tps_call_get_catalog (call), text, build, error))
    return FALSE;
  /* A stored scenario names no kind of host, so the build must. */
  if (call->scenario.host.spec != NULL)
    build->host = tps_build_get_host (build, &call->scenario.host);
  if (build->host.spec != NULL)
    note_host_limits (build);
  return TRUE;
}

gboolean
tps_call_get_build (TpsCall *call, TpsBuild *build, GError **error)
{
  const char *text = tps_call_require (call, "card", error);

  return text != NULL && tps_call_parse_build (call, text, build, error);
}

gboolean
tps_call_print (TpsCall *call, const GString *text, GError **error)
{
  const char *path = tps_call_get (call, "output");

  if (path != NULL && !g_str_equal (path, "-"))
    return tps_file_replace (path, text->str, text->len, error);
  if (fwrite (text->str, 1, text->len, stdout) != text->len || fflush (stdout) != 0)
    return tps_fail (error, TPS_ERROR_FAILED, _ ("Could not write the output: %s"),
                     g_strerror (errno));
  return TRUE;
}

gboolean
tps_call_print_sheet (TpsCall *call, const TpsSheet *sheet, GError **error)
{
  g_autoptr (GString) text = tps_sheet_write (sheet, call->format);

  return tps_call_print (call, text, error);
}

void
tps_note (const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  fprintf (stderr, "%s\n", line);
}

void
tps_put_figure (TpsSheet *sheet, TpsSheetFormat format, double number,
                char *(*format_number) (double number))
{
  g_autofree char *text = format == TPS_SHEET_TABLE ? format_number (number) : NULL;

  if (format == TPS_SHEET_TABLE)
    tps_sheet_put_figure (sheet, text);
  else
    tps_sheet_put_number (sheet, number);
}
