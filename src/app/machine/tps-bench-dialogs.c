/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-bench-dialogs.h"

#include "tps-bench-match.h"
#include "tps-error.h"
#include "tps-form.h"
#include "tps-open.h"
#include "tps-own-run-text.h"
#include "tps-pick-row.h"
#include "tps-progress.h"
#include "tps-rows.h"
#include "tps-undo.h"
#include "tps-units.h"

#include <glib/gi18n.h>

/* Rows are widgets, and a sweep can have thousands of runs. */
#define MAX_RUN_ROWS 100
#define RUN_KEY "tps-run"
#define COUNT_KEY "tps-count-row"
#define REVIEW_KEY "tps-review"

typedef struct
{
  TpsCatalog *catalog;
  TpsBenchFile *file;
  GArray *runs;
  GPtrArray *run_rows;
  guint n_new; /* once they are stored */
} Review;

static TpsOwnRun *
run_at (GArray *runs, guint index)
{
  return &g_array_index (runs, TpsOwnRun, index);
}

static char *
describe_test (const TpsBenchRun *bench)
{
  g_autofree char *code = tps_bench_run_dup_test (bench);

  /* Translators: %s is llama-bench's name for a test, such as pp512. */
  return g_strdup_printf (bench->gen_tokens == 0      ? _ ("Reading a prompt (%s)")
                          : bench->prompt_tokens == 0 ? _ ("Generating (%s)")
                                                      : _ ("Reading and generating (%s)"),
                          code);
}

static void
show_run (AdwActionRow *row, const TpsOwnRun *run)
{
  const char *model = tps_own_run_get_model_name (run);
  g_autofree char *test = describe_test (&run->bench);
  g_autofree char *quant = tps_bench_run_dup_quant (&run->bench);
  g_autofree char *measured = tps_format_speed_with_unit (run->bench.speed_tps);
  g_autofree char *estimated = tps_format_speed (run->estimated_tps);
  g_autofree char *difference = tps_format_difference (run->bench.speed_tps / run->estimated_tps);
  /* Translators: a speed with its unit, and one without. */
  g_autofree char *beside =
      estimated != NULL ? g_strdup_printf (_ ("%1$s measured, %2$s estimated"), measured, estimated)
                        : NULL;
  g_autofree char *subtitle = tps_join_parts (
      difference, model != NULL ? model : tps_bench_run_get_model_name (&run->bench), quant, test,
      tps_run_verdict_label (run->verdict));

  g_object_set (row, "title", beside != NULL ? beside : measured, "subtitle", subtitle, NULL);
}

static void
review_free (gpointer data)
{
  Review *review = data;

  g_ptr_array_unref (review->run_rows);
  g_array_unref (review->runs);
  tps_bench_file_free (review->file);
  g_free (review);
}

static gboolean
share_devices (const TpsBenchRun *a, const TpsBenchRun *b)
{
  return g_strcmp0 (a->devices, b->devices) == 0;
}

static void
check_again (Review *review, guint index)
{
  TpsOwnRun *run = run_at (review->runs, index);

  run->build_id = run->build.n_parts > 0 ? tps_build_get_id (&run->build) : NULL;
  run->model_id = run->model != NULL ? tps_model_get_id (run->model) : NULL;
  tps_own_run_check (run, review->catalog);
  if (index < review->run_rows->len)
    show_run (review->run_rows->pdata[index], run);
}

static void
on_build_chosen (TpsPickRow *row)
{
  Review *review = g_object_get_data (G_OBJECT (row), REVIEW_KEY);
  const TpsOwnRun *first = g_object_get_data (G_OBJECT (row), RUN_KEY);
  guint count = (guint) adw_spin_row_get_value (g_object_get_data (G_OBJECT (row), COUNT_KEY));
  TpsCard *card = tps_pick_row_get (row);

  for (guint i = 0; i < review->runs->len; i++)
    if (share_devices (&run_at (review->runs, i)->bench, &first->bench))
      {
        run_at (review->runs, i)->build =
            card != NULL ? tps_build_of_card (card, count) : (TpsBuild){ 0 };
        check_again (review, i);
      }
}

static void
on_model_chosen (TpsPickRow *row, GParamSpec *property, Review *review)
{
  const TpsOwnRun *first = g_object_get_data (G_OBJECT (row), RUN_KEY);

  for (guint i = 0; i < review->runs->len; i++)
    if (tps_bench_runs_share_model (&run_at (review->runs, i)->bench, &first->bench))
      {
        run_at (review->runs, i)->model = tps_pick_row_get (row);
        check_again (review, i);
      }
}

static gboolean
is_first_of_its_kind (GArray *runs, guint index,
                      gboolean (*are_alike) (const TpsBenchRun *a, const TpsBenchRun *b))
{
  for (guint i = 0; i < index; i++)
    if (are_alike (&run_at (runs, i)->bench, &run_at (runs, index)->bench))
      return FALSE;
  return TRUE;
}

static TpsPickRow *
add_question (TpsForm *form, TpsOwnRun *run, GType type, const char *title, gpointer answer)
{
  TpsPickRow *row =
      tps_row_page_add (tps_form_get_page (form), tps_pick_row_new (type, title, _ ("Not chosen")));

  tps_pick_row_set (row, answer);
  g_object_set_data (G_OBJECT (row), RUN_KEY, run);
  g_signal_connect_swapped (row, "notify::selected", G_CALLBACK (tps_form_clear_error), form);
  return row;
}

static void
ask_for_build (TpsForm *form, Review *review, TpsOwnRun *run)
{
  const char *title = run->bench.devices != NULL ? run->bench.devices : _ ("Card");
  TpsPickRow *row;
  GtkWidget *count_row;

  if (run->build.n_parts > 1)
    {
      tps_row_page_add (tps_form_get_page (form),
                        tps_row_new (tps_build_get_name (&run->build), title));
      return;
    }
  row = add_question (form, run, TPS_TYPE_CARD, title,
                      run->build.n_parts > 0 ? tps_build_get_card (&run->build, 0) : NULL);
  count_row = tps_row_page_add (tps_form_get_page (form),
                                adw_spin_row_new_with_range (1, TPS_BUILD_MAX_CARDS, 1));
  g_object_set (count_row, "title", _ ("Number of Cards"), "value",
                (double) MAX (tps_build_card_count (&run->build), 1), NULL);
  g_object_set_data (G_OBJECT (row), COUNT_KEY, count_row);
  g_object_set_data (G_OBJECT (row), REVIEW_KEY, review);
  g_signal_connect (row, "notify::selected", G_CALLBACK (on_build_chosen), NULL);
  g_signal_connect_object (count_row, "notify::value", G_CALLBACK (on_build_chosen), row,
                           G_CONNECT_SWAPPED);
}

static void
ask_for_model (TpsForm *form, Review *review, TpsOwnRun *run)
{
  g_signal_connect (add_question (form, run, TPS_TYPE_MODEL,
                                  tps_bench_run_get_model_name (&run->bench), run->model),
                    "notify::selected", G_CALLBACK (on_model_chosen), review);
}

static gboolean
write_runs (TpsStore *store, gpointer data, GError **error)
{
  Review *review = data;

  return tps_own_runs_save (store, review->runs, &review->n_new, error);
}

static void
announce_runs (TpsShell *shell, gpointer review)
{
  guint n_new = ((Review *) review)->n_new;

  tps_toast_set_link (
      tps_toast (shell, ngettext ("%u new run stored", "%u new runs stored", n_new), n_new),
      _ ("_Show"), "win.measurements", NULL);
}

static gboolean
store_runs (TpsForm *form, gpointer data, GError **error)
{
  static const TpsWrite write = { write_runs, announce_runs };
  Review *review = data;

  for (guint i = 0; i < review->runs->len; i++)
    if (run_at (review->runs, i)->build.n_parts == 0 || run_at (review->runs, i)->model == NULL)
      return tps_fail (error, TPS_ERROR_USAGE, _ ("Choose the card and the model that ran"));
  return tps_form_write (form, &write, review);
}

static void
present_review (TpsShell *shell, TpsBenchFile *file)
{
  TpsCatalog *catalog = tps_state_get_catalog (tps_state_of (shell));
  Review *review;
  TpsForm *form;
  TpsRowPage *page;

  review = g_memdup2 (
      &(Review){ catalog, file, tps_bench_match (file, catalog, NULL, NULL), g_ptr_array_new () },
      sizeof (Review));
  form = tps_form_new (_ ("Review Runs"), _ ("_Import"), store_runs, review, review_free);
  page = tps_form_get_page (form);

  tps_row_page_add_group (page, _ ("What Ran"), NULL);
  for (guint i = 0; i < review->runs->len; i++)
    if (is_first_of_its_kind (review->runs, i, share_devices))
      ask_for_build (form, review, run_at (review->runs, i));
  for (guint i = 0; i < review->runs->len; i++)
    if (is_first_of_its_kind (review->runs, i, tps_bench_runs_share_model))
      ask_for_model (form, review, run_at (review->runs, i));

  tps_row_page_add_group (
      page, _ ("Runs"),
      _ ("They will correct that card’s estimates. You can turn this off in Your Measurements."));
  for (guint i = 0; i < MIN (review->runs->len, MAX_RUN_ROWS); i++)
    {
      g_ptr_array_add (review->run_rows, tps_row_page_add (page, tps_row_new ("", NULL)));
      show_run (review->run_rows->pdata[i], run_at (review->runs, i));
    }
  tps_row_page_add_rest (page, review->runs->len, MAX_RUN_ROWS);
  for (guint i = 0; i < file->notes->len; i++)
    tps_row_page_add_group (page, NULL, file->notes->pdata[i]);
  tps_form_present (form, shell);
}

typedef struct
{
  TpsBenchFile *file;
  GError *error;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_clear_pointer (&reading->file, tps_bench_file_free);
  g_clear_error (&reading->error);
  g_free (reading);
}

static gpointer
read_file (gconstpointer path, GCancellable *cancellable)
{
  Reading *reading = g_new0 (Reading, 1);

  reading->file = tps_bench_file_read (path, &reading->error);
  return reading;
}

static void
review_file (gpointer shell, gpointer result)
{
  Reading *reading = result;

  if (reading->file != NULL)
    present_review (shell, g_steal_pointer (&reading->file));
  else
    tps_show_error (shell, _ ("Could Not Import"), reading->error);
  reading_free (reading);
}

void
tps_open_bench (TpsShell *shell, const char *path)
{
  static const TpsJob job = { read_file, review_file, g_free, reading_free };

  tps_run_with_progress (shell, _ ("Reading Files"), &job, g_strdup (path), NULL);
}

static gboolean
remove_runs (TpsStore *store, gpointer runs, GError **error)
{
  return tps_own_runs_remove (store, runs, error);
}

static gboolean
restore_runs (TpsStore *store, gpointer runs, GError **error)
{
  guint n_new;

  return tps_own_runs_save (store, runs, &n_new, error);
}

static void
on_remove_runs (GtkWidget *button, gpointer data)
{
  static const TpsUndoable removal = { remove_runs, restore_runs, (GDestroyNotify) g_array_unref };
  GArray *runs = data;

  tps_change_with_undo (
      button, &removal, g_array_ref (runs),
      g_strdup_printf (ngettext ("%u run removed", "%u runs removed", runs->len), runs->len));
}

static void
add_remove_button (AdwActionRow *row, const char *tooltip, const TpsOwnRun *runs, guint n_runs)
{
  tps_row_add_button (row, "user-trash-symbolic", tooltip, on_remove_runs,
                      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *runs), runs, n_runs),
                      (GDestroyNotify) g_array_unref);
}

static gboolean
enable_correction (TpsStore *store, gpointer card, GError **error)
{
  return tps_correction_set_enabled (store, tps_card_get_id (card), TRUE, error);
}

static gboolean
disable_correction (TpsStore *store, gpointer card, GError **error)
{
  return tps_correction_set_enabled (store, tps_card_get_id (card), FALSE, error);
}

static void
on_correction_switched (AdwSwitchRow *row, GParamSpec *property, TpsCard *card)
{
  static const TpsWrite enabling = { enable_correction }, disabling = { disable_correction };

  tps_write (row, adw_switch_row_get_active (row) ? &enabling : &disabling, card);
}

static void
add_correction (TpsRowPage *page, const TpsCorrection *correction)
{
  g_autofree char *description = tps_correction_describe (correction);
  AdwSwitchRow *row =
      g_object_new (ADW_TYPE_SWITCH_ROW, "use-markup", FALSE, "active", correction->enabled, NULL);

  g_object_set (row, "title", tps_card_get_name (correction->card), "subtitle", description, NULL);
  g_signal_connect (row, "notify::active", G_CALLBACK (on_correction_switched), correction->card);
  tps_row_page_add (page, row);
}

static int
compare_builds (gconstpointer a, gconstpointer b)
{
  return strcmp (((const TpsOwnRun *) a)->build_id, ((const TpsOwnRun *) b)->build_id);
}

static void
add_runs_of_build (TpsRowPage *page, const TpsOwnRun *runs, guint n_runs)
{
  g_autofree char *count = g_strdup_printf (ngettext ("%u run", "%u runs", n_runs), n_runs);

  tps_row_page_add_group (page, tps_own_run_get_build_name (runs), NULL);
  for (guint i = 0; i < MIN (n_runs, MAX_RUN_ROWS); i++)
    {
      AdwActionRow *row = tps_row_page_add (page, tps_row_new ("", NULL));

      show_run (row, &runs[i]);
      add_remove_button (row, _ ("Remove"), &runs[i], 1);
    }
  if (n_runs > 1)
    add_remove_button (tps_row_page_add (page, tps_row_new (_ ("Remove All"), count)),
                       _ ("Remove All"), runs, n_runs);
}

static void
fill_measurements (TpsRowPage *page, TpsState *state, const char *unused)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) runs =
      tps_own_runs_load (tps_state_get_store (state), tps_state_get_catalog (state), &error);
  g_autoptr (GArray) corrections =
      runs != NULL ? tps_corrections_load (tps_state_get_store (state), runs, &error) : NULL;

  if (corrections == NULL)
    {
      tps_row_page_add_group (page, _ ("Could Not Read Your Data"), error->message);
      return;
    }
  tps_row_page_add_group (
      page, _ ("Corrections"),
      _ ("Results from llama-bench correct the estimates for the card that they ran on. Switch one off to get the published figures back."));
  for (guint i = 0; i < corrections->len; i++)
    add_correction (page, &g_array_index (corrections, TpsCorrection, i));
  tps_row_set_link (tps_row_page_add (page, tps_row_new (_ ("Import llama-bench Results"), NULL)),
                    "document-open-symbolic", "win.import-bench", NULL);

  g_array_sort (runs, compare_builds);
  for (guint first = 0, end = 1; first < runs->len; end++)
    if (end == runs->len || compare_builds (run_at (runs, first), run_at (runs, end)) != 0)
      {
        add_runs_of_build (page, run_at (runs, first), end - first);
        first = end;
      }
}

static void
show_measurements (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_present_live_page (shell, _ ("Your Measurements"), fill_measurements, NULL);
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_open_file (shell, _ ("Import llama-bench Results"), "json jsonl csv md txt log",
                 tps_open_bench);
}

void
tps_bench_dialogs_install (TpsShell *shell)
{
  static const GActionEntry actions[] = { { "import-bench", choose_file },
                                          { "measurements", show_measurements } };

  g_action_map_add_action_entries (G_ACTION_MAP (shell), actions, G_N_ELEMENTS (actions), shell);
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_DATA, _ ("Results from _llama-bench…"),
                           "win.import-bench");
  tps_shell_add_menu_item (shell, TPS_MENU_MAIN, _ ("Your _Measurements"), "win.measurements");
}
