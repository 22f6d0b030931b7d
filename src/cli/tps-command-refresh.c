/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-catalog-file.h"
#include "tps-error.h"
#include "tps-refresh-words.h"

#include <math.h>

/* The commands "refresh", "import catalogue" and "remove catalogue". */

#define MOST_CHANGES_SHOWN 20

static void
note_progress (const char *what, guint n_done, guint n_all, gpointer unused)
{
  tps_note ("%u/%u %s", n_done + 1, n_all, what);
}

static void
put_outcome (TpsSheet *sheet, const TpsFeedOutcome *outcome)
{
  static const char *const statuses[] = { "updated", "older", "failed" };
  const TpsFeedInfo *info = outcome->feed < TPS_N_FEEDS ? tps_feed_get_info (outcome->feed) : NULL;
  const TpsEdition *edition = outcome->edition;
  g_autofree char *words = tps_feed_outcome_describe (outcome);
  g_autofree char *credit = tps_feed_dup_credit (outcome->feed);

  tps_sheet_put_text (sheet, info != NULL ? info->id : NULL);
  tps_sheet_put_text (sheet, tps_feed_get_title (outcome->feed));
  tps_sheet_put_text (sheet, statuses[outcome->status]);
  tps_sheet_put_text (sheet, edition != NULL ? edition->date : NULL);
  tps_sheet_put_number (
      sheet, edition != NULL ? (double) (edition->offers->len + edition->rates->len) : NAN);
  tps_sheet_put_number (sheet, outcome->n_changed);
  tps_sheet_put_number (sheet, edition != NULL ? (double) edition->n_left_out : NAN);
  tps_sheet_put_text (sheet, credit);
  tps_sheet_put_text (sheet, info != NULL ? info->link : NULL);
  tps_sheet_put_text (sheet, words);
}

static void
note_changes (const TpsRefresh *refresh)
{
  for (guint i = 0; i < MIN (refresh->changes->len, MOST_CHANGES_SHOWN); i++)
    {
      const TpsPriceChange *change = &g_array_index (refresh->changes, TpsPriceChange, i);
      g_autofree char *name = tps_price_change_dup_name (change, refresh->catalog);
      g_autofree char *amounts = tps_price_change_describe (change);

      tps_note ("%s: %s", name, amounts);
    }
}

static gboolean
run_refresh (TpsCall *call, GError **error)
{
  const char *const columns[][2] = {
    { "feed", NULL },     { "title", _ ("Prices") },
    { "status", NULL },   { "date", NULL },
    { "prices", NULL },   { "changed", NULL },
    { "left_out", NULL }, { "source", _ ("Source") },
    { "link", NULL },     { "outcome", _ ("Outcome") },
  };
  gboolean for_people = call->format == TPS_SHEET_TABLE;
  g_autoptr (TpsRefresh) refresh =
      tps_refresh (tps_call_get_store (call), tps_call_get (call, "from"),
                   for_people ? note_progress : NULL, NULL, NULL, error);
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();
  g_autofree char *summary = NULL;

  if (refresh == NULL)
    return FALSE;
  tps_sheet_add_columns (sheet, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < refresh->outcomes->len; i++)
    put_outcome (sheet, tps_refresh_outcome_at (refresh, i));
  if (!tps_call_print_sheet (call, sheet, error))
    return FALSE;

  if (for_people)
    note_changes (refresh);
  for (guint i = 0; i < refresh->outcomes->len; i++)
    if (tps_refresh_outcome_at (refresh, i)->status == TPS_FEED_FAILED)
      tps_note ("tpscalc-cli: %s", tps_refresh_outcome_at (refresh, i)->problem);
  summary = tps_refresh_dup_summary (refresh);
  if (tps_refresh_count_failures (refresh) > 0)
    return tps_fail (error, TPS_ERROR_FAILED, "%s", summary);
  if (for_people)
    tps_note ("%s", summary);
  return TRUE;
}

static gboolean
print_catalogue (TpsCall *call, const TpsCatalogEdition *edition, GError **error)
{
  g_autoptr (TpsSheet) sheet = tps_sheet_new_record ();

  tps_sheet_add_column (sheet, "edition", _ ("Catalogue"));
  tps_sheet_put_text (sheet, edition->time);
  tps_sheet_add_column (sheet, "catalogue_version", _ ("Version"));
  tps_sheet_put_text (sheet, edition->version);
  tps_sheet_add_column (sheet, "cards", _ ("Cards"));
  tps_sheet_put_number (sheet, edition->n_cards);
  tps_sheet_add_column (sheet, "models", _ ("Models"));
  tps_sheet_put_number (sheet, edition->n_models);
  return tps_call_print_sheet (call, sheet, error);
}

static gboolean
run_import (TpsCall *call, GError **error)
{
  TpsCatalogEdition edition;

  return tps_catalog_file_import (call->arguments[0], tps_call_has (call, "dry-run"), &edition,
                                  error)
         && print_catalogue (call, &edition, error);
}

static gboolean
run_remove (TpsCall *call, GError **error)
{
  TpsCatalogEdition edition;

  return tps_catalog_file_remove (&edition, error) && print_catalogue (call, &edition, error);
}

const TpsCommand tps_command_refresh = {
  .name = "refresh",
  .summary = N_ ("Fetch today’s prices of new cards, memory and rentals, and exchange rates"),
  .examples = "refresh\nrefresh --from ~/Downloads/feeds",
  .options =
      (const TpsOption[]){
          { "from", "DIRECTORY", N_ ("Read the feeds’ saved files, and stay offline") }, { NULL } },
  .run = run_refresh,
};

const TpsCommand tps_command_import_catalogue = {
  .name = "import catalogue",
  .arguments = "FILE",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("Use a newer catalogue of cards, models and prices"),
  .examples = "import catalogue tpscalc.catalogue",
  .options = (const TpsOption[]){ TPS_DRY_RUN_OPTION, { NULL } },
  .run = run_import,
};

const TpsCommand tps_command_remove_catalogue = {
  .name = "remove catalogue",
  .summary = N_ ("Go back to the built-in catalogue"),
  .examples = "remove catalogue",
  .run = run_remove,
};
