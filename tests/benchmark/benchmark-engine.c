/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-advice.h"
#include "tps-benchmark.h"
#include "tps-card-filter.h"
#include "tps-columns.h"
#include "tps-model-sweep.h"
#include "tps-plan.h"
#include "tps-test.h"

#include <malloc.h>
#include <sys/resource.h>

#define N_SAMPLES 51
#define N_SCALING_SAMPLES 9
#define MODEL_ID "qwen3.5-9b"
#define LARGE_MODEL_ID "llama-3.3-70b"

static double
time_sweep (GPtrArray *cards, TpsModel *model)
{
  TpsScenario scenario = tps_scenario_default ();
  double start_ms = tps_now_ms ();

  g_array_unref (tps_sweep_cards (cards, 1, model, &scenario, NULL, NULL));
  return tps_now_ms () - start_ms;
}

static double
time_plan (GPtrArray *cards, TpsModel *model)
{
  g_autoptr (TpsPriceBook) prices = tps_price_book_new (NULL, 0, NULL, 0);
  TpsScenario scenario = tps_scenario_default ();
  double start_ms = tps_now_ms ();

  tps_plan_free (tps_plan_new (cards, model, &scenario, prices,
                               &(TpsPlanTarget){ .min_speed_tps = 15, .launch_prices = TRUE },
                               NULL));
  return tps_now_ms () - start_ms;
}

static void
measure_sweep_and_plan (const char *model_id)
{
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());
  TpsModel *model = tps_catalog_find_model (tps_test_catalog (), model_id);
  g_autofree char *sweep_title = g_strconcat ("sweep, ", model_id, NULL);
  g_autofree char *plan_title = g_strconcat ("plan / sweep, ", model_id, NULL);
  double sweep_ms[N_SAMPLES], plan_ms[N_SAMPLES];

  for (guint i = 0; i < N_SAMPLES; i++)
    {
      sweep_ms[i] = time_sweep (cards, model);
      plan_ms[i] = time_plan (cards, model);
    }
  tps_report_limit (sweep_title, "ms", tps_typical (sweep_ms, N_SAMPLES), 2);
  tps_report_ratio (plan_title, "ms", tps_typical (plan_ms, N_SAMPLES),
                    tps_typical (sweep_ms, N_SAMPLES), 10);
}

/* The slowest task, with no budget to cut it short, for an owner, who has the most to choose from.
 * It must run first, since its memory is the growth of the process's peak. */
static void
measure_advice (void)
{
  TpsCatalog *catalog = tps_test_catalog ();
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (catalog);
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (catalog);
  g_autoptr (TpsPriceBook) prices = tps_price_book_new_from_catalog ();
  const TpsStock stock = { models, cards, tps_catalog_get_hosts (catalog), prices };
  const GArray *tasks = tps_list_tasks ();
  double start_mib = tps_resident_mib (), slowest_ms = 0, sweep_ms[N_SAMPLES];
  struct rusage usage;

  for (guint task = 0; task < tasks->len; task++)
    {
      TpsWish wish = tps_wish_for_task (&g_array_index (tasks, TpsTask, task));
      double advice_ms[N_SCALING_SAMPLES];

      wish.legacy = TRUE;
      tps_build_parse (catalog, "RTX 3060 12GB @ am4-desktop", &wish.owned, NULL);
      for (guint i = 0; i < N_SCALING_SAMPLES; i++)
        {
          double start_ms = tps_now_ms ();

          tps_advice_free (tps_advise (&wish, &stock, NULL));
          advice_ms[i] = tps_now_ms () - start_ms;
        }
      slowest_ms = fmax (slowest_ms, tps_typical (advice_ms, N_SCALING_SAMPLES));
    }
  getrusage (RUSAGE_SELF, &usage);
  for (guint i = 0; i < N_SAMPLES; i++)
    sweep_ms[i] = time_sweep (cards, tps_catalog_find_model (catalog, MODEL_ID));
  tps_report_ratio ("advice / sweep", "ms", slowest_ms, tps_typical (sweep_ms, N_SAMPLES), 300);
  tps_report_limit ("advice: memory added", "MiB", (double) usage.ru_maxrss / 1024 - start_mib, 30);
}

static double
time_command (const char *const *arguments)
{
  double start_ms = tps_now_ms ();
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) arguments, NULL,
                               G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL,
                               NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return tps_now_ms () - start_ms;
}

static void
measure_command (void)
{
  const char *program = g_getenv ("TPSCALC_CLI");
  double cards_ms[N_SAMPLES], version_ms[N_SAMPLES];

  for (guint i = 0; i < N_SAMPLES; i++)
    {
      cards_ms[i] = time_command ((const char *[]){ program, "cards", "--model", MODEL_ID,
                                                    "--all-cards", "--format", "csv", NULL });
      version_ms[i] = time_command ((const char *[]){ program, "--version", NULL });
    }
  tps_report_ratio ("cards as CSV / --version", "ms", tps_typical (cards_ms, N_SAMPLES),
                    tps_typical (version_ms, N_SAMPLES), 4);
}

/* The built-in entries, then copies of them under other ids. */
static TpsCatalog *
create_catalog (guint scale)
{
  TpsCatalog *catalog = tps_catalog_new ();
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (catalog);
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (catalog);
  char id[32];

  for (guint i = cards->len; i < scale * cards->len; i++)
    {
      TpsCardRecord record = *tps_card_get_record (cards->pdata[i % cards->len]);

      g_snprintf (id, sizeof id, "copy-%u", i);
      record.spec.id = g_intern_string (id);
      tps_catalog_put_card (catalog, &record, TPS_ORIGIN_BUILT_IN);
    }
  for (guint i = models->len; i < scale * models->len; i++)
    {
      TpsModel *model = models->pdata[i % models->len];
      TpsModelRecord record = *tps_model_get_record (model);

      g_snprintf (id, sizeof id, "copy-%u", i);
      record.spec.id = g_intern_string (id);
      tps_catalog_put_model (catalog, &record, tps_model_get_architecture (model),
                             TPS_ORIGIN_BUILT_IN);
    }
  return catalog;
}

static double
get_heap_mib (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return (double) (heap.uordblks + heap.hblkhd) / (1024 * 1024);
}

static GString *
export_sorted (GArray *results)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_sized_new (results->len);
  g_autoptr (TpsSheet) sheet = NULL;

  for (guint i = 0; i < results->len; i++)
    g_ptr_array_add (rows, &g_array_index (results, TpsResult, i));
  tps_results_sort (rows, &(TpsOrder){ tps_column_find ("decode_tps"), TRUE });
  sheet = tps_results_to_sheet (rows, tps_estimate_keys, TPS_SHEET_CSV);
  return tps_sheet_write (sheet, TPS_SHEET_CSV);
}

/* Both directions, each swept, sorted and written as CSV. The memory includes the catalogue. */
static void
run_at_scale (guint scale, double *ms, double *mib)
{
  double start_mib = get_heap_mib ();
  g_autoptr (TpsCatalog) catalog = create_catalog (scale);
  double start_ms = tps_now_ms ();
  TpsScenario scenario = tps_scenario_default ();
  TpsBuild build =
      tps_build_of_card (tps_catalog_find_card (catalog, "nvidia-geforce-rtx-3090"), 1);
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (catalog);
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (catalog);
  g_autoptr (TpsModelSweep) sweep = tps_model_sweep_new (models, &scenario, NULL);
  g_autoptr (GArray) card_results =
      tps_sweep_cards (cards, 1, tps_catalog_find_model (catalog, MODEL_ID), &scenario, NULL, NULL);
  g_autoptr (GArray) model_results = tps_model_sweep_run (sweep, &build, NULL);
  g_autoptr (GString) cards_csv = export_sorted (card_results);
  g_autoptr (GString) models_csv = export_sorted (model_results);

  *ms = tps_now_ms () - start_ms;
  *mib = get_heap_mib () - start_mib;
  g_assert_cmpuint (cards_csv->len + models_csv->len, >, 0);
}

static void
measure_scaling (void)
{
  double ms[2][N_SCALING_SAMPLES], mib[2][N_SCALING_SAMPLES];

  for (guint i = 0; i < N_SCALING_SAMPLES; i++)
    {
      run_at_scale (10, &ms[0][i], &mib[0][i]);
      run_at_scale (1, &ms[1][i], &mib[1][i]);
    }
  tps_report_ratio ("ten times the catalogue: time", "ms", tps_typical (ms[0], N_SCALING_SAMPLES),
                    tps_typical (ms[1], N_SCALING_SAMPLES), 11);
  tps_report_ratio ("ten times the catalogue: memory", "MiB",
                    tps_typical (mib[0], N_SCALING_SAMPLES),
                    tps_typical (mib[1], N_SCALING_SAMPLES), 12);
}

int
main (void)
{
  /* The user's own data stays out of it. */
  g_setenv ("XDG_DATA_HOME", "/nonexistent", TRUE);
  measure_advice ();
  measure_sweep_and_plan (MODEL_ID);
  measure_sweep_and_plan (LARGE_MODEL_ID);
  measure_command ();
  measure_scaling ();
  return EXIT_SUCCESS;
}
