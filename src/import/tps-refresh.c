/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-refresh.h"

#include "tps-error.h"
#include "tps-feed-prices.h"
#include "tps-file.h"
#include "tps-http-private.h"
#include "tps-text.h"

#include <glib/gi18n.h>

#define TIMEOUT_S 30

typedef struct
{
  TpsRefresh *refresh;
  TpsMarket *before;
  TpsRefreshProgress progress;
  gpointer data;
  GCancellable *cancellable;
} Run;

static void
outcome_clear (gpointer data)
{
  TpsFeedOutcome *outcome = data;

  g_free (outcome->problem);
  g_clear_pointer (&outcome->edition, tps_edition_free);
}

void
tps_refresh_free (TpsRefresh *refresh)
{
  g_array_unref (refresh->outcomes);
  g_clear_pointer (&refresh->changes, g_array_unref);
  tps_market_unref (refresh->market);
  g_object_unref (refresh->catalog);
  g_free (refresh);
}

guint
tps_refresh_count_failures (const TpsRefresh *refresh)
{
  guint n_failures = 0;

  for (guint i = 0; i < refresh->outcomes->len; i++)
    n_failures += tps_refresh_outcome_at (refresh, i)->status == TPS_FEED_FAILED;
  return n_failures;
}

/* Takes the edition, or else the error. */
static void
add_outcome (const Run *run, TpsFeed feed, TpsEdition *edition, GError *error)
{
  TpsFeedOutcome outcome = { edition != NULL ? edition->feed : feed,
                             edition != NULL ? TPS_FEED_UPDATED : TPS_FEED_FAILED,
                             edition != NULL ? NULL : g_utf8_make_valid (error->message, -1),
                             edition };

  g_clear_error (&error);
  g_array_append_val (run->refresh->outcomes, outcome);
}

static char *
download_text (const char *address, GCancellable *cancellable, GError **error)
{
  g_autoptr (GUri) uri = _tps_http_parse_address (address);
  g_autoptr (GBytes) body = NULL;
  char *text = NULL;

  if (uri == NULL)
    g_set_error_literal (
        error, TPS_ERROR, TPS_ERROR_FAILED,
        _ ("TPSCALC_FEEDS must be an address that starts with https:// or http://"));
  else
    body = _tps_http_get (&(TpsHttpRequest){ uri, NULL, TPS_FEED_MAX_BYTES, TIMEOUT_S },
                          cancellable, error);
  if (body == NULL || (text = tps_text_decode (body, error)) == NULL)
    tps_error_locate (error, address, 0);
  return text;
}

static void
fetch_feed (const Run *run, TpsFeed feed)
{
  const char *home = tps_feed_get_info (feed)->address, *mirror = g_getenv ("TPSCALC_FEEDS");
  g_autofree char *address = mirror != NULL && mirror[0] != '\0'
                                 ? g_build_path ("/", mirror, strrchr (home, '/'), NULL)
                                 : g_strdup (home);
  GError *error = NULL;
  g_autofree char *text = download_text (address, run->cancellable, &error);
  TpsEdition *edition =
      text != NULL ? tps_feed_read (text, address, run->refresh->catalog, run->before, &error)
                   : NULL;

  if (edition != NULL && edition->feed != feed)
    {
      g_clear_pointer (&edition, tps_edition_free);
      g_set_error_literal (&error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                           _ ("This address now has another feed"));
      tps_error_locate (&error, address, 0);
    }
  add_outcome (run, feed, edition, error);
}

static gboolean
begin_step (const Run *run, const char *what, guint n_done, guint n_all)
{
  if (g_cancellable_is_cancelled (run->cancellable))
    return FALSE;
  if (run->progress != NULL)
    run->progress (what, n_done, n_all, run->data);
  return TRUE;
}

static void
fetch_feeds (const Run *run)
{
  for (guint feed = 0; feed < TPS_N_FEEDS; feed++)
    if (begin_step (run, _ (tps_feed_get_info (feed)->title), feed, TPS_N_FEEDS))
      fetch_feed (run, feed);
}

/* A folder may hold notes and pictures too. Only what starts or is named like a feed counts as a
 * failure when it is none. */
static void
read_file (const Run *run, const char *path)
{
  GError *error = NULL;
  g_autofree char *text = tps_text_read (path, TPS_FEED_MAX_BYTES, &error);
  TpsEdition *edition =
      text != NULL ? tps_feed_read (text, path, run->refresh->catalog, run->before, &error) : NULL;

  if (edition != NULL && edition->feed == TPS_N_FEEDS)
    tps_edition_free (edition);
  else if (edition != NULL || tps_file_has_extension (path, "json;xml;csv")
           || (text != NULL && (text[0] == '{' || g_str_has_prefix (text, "<?xml"))))
    add_outcome (run, TPS_N_FEEDS, edition, error);
  else
    g_error_free (error);
}

static GPtrArray *
list_files (const char *folder, GError **error)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, error);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  if (entries == NULL)
    return NULL;
  for (const char *name; paths->len <= TPS_REFRESH_MAX_FILES && (name = g_dir_read_name (entries));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (name[0] != '.' && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  if (paths->len > TPS_REFRESH_MAX_FILES)
    {
      g_set_error (error, TPS_ERROR, TPS_ERROR_TOO_LARGE,
                   _ ("This folder has more than %d files. Put the feeds in one of their own."),
                   TPS_REFRESH_MAX_FILES);
      tps_error_locate (error, folder, 0);
      return NULL;
    }
  g_ptr_array_sort_values (paths, (GCompareFunc) strcmp);
  return g_steal_pointer (&paths);
}

static gboolean
read_folder (const Run *run, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = list_files (folder, error);

  if (paths == NULL)
    return FALSE;
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = g_filename_display_basename (paths->pdata[i]);

      if (!begin_step (run, name, i, paths->len))
        return TRUE;
      read_file (run, paths->pdata[i]);
    }
  if (run->refresh->outcomes->len > 0)
    return TRUE;
  g_set_error_literal (error, TPS_ERROR, TPS_ERROR_BAD_DATA, _ ("This folder has no saved feed"));
  tps_error_locate (error, folder, 0);
  return FALSE;
}

static gboolean
store_editions (TpsStore *store, TpsRefresh *refresh, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  for (guint i = 0; transaction != NULL && i < refresh->outcomes->len; i++)
    {
      TpsFeedOutcome *outcome = tps_refresh_outcome_at (refresh, i);
      gboolean is_older = FALSE;

      if (outcome->edition != NULL
          && !tps_feed_prices_put (store, outcome->edition, &is_older, error))
        return FALSE;
      if (is_older)
        outcome->status = TPS_FEED_OLDER;
    }
  return transaction != NULL && (refresh->market = tps_feed_prices_load (store, error)) != NULL
         && tps_transaction_commit (transaction, error);
}

static guint
count_changed (const Run *run, const TpsEdition *edition)
{
  GArray *changes = run->refresh->changes;
  guint n_changed = 0;

  if (edition->feed == TPS_FEED_RATES)
    return tps_market_count_changed_rates (run->before, run->refresh->market);
  for (guint i = 0; i < changes->len; i++)
    for (guint j = 0; j < edition->offers->len; j++)
      if (tps_offer_compare_things (g_array_index (changes, TpsPriceChange, i).offer,
                                    &g_array_index (edition->offers, TpsOffer, j))
          == 0)
        {
          n_changed++;
          break;
        }
  return n_changed;
}

TpsRefresh *
tps_refresh (TpsStore *store, const char *folder, TpsRefreshProgress progress, gpointer data,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (TpsRefresh) refresh = g_new0 (TpsRefresh, 1);
  g_autoptr (TpsMarket) before = tps_feed_prices_load (store, error);
  const Run run = { refresh, before, progress, data, cancellable };

  refresh->catalog = tps_catalog_new ();
  refresh->outcomes = g_array_new (FALSE, FALSE, sizeof (TpsFeedOutcome));
  g_array_set_clear_func (refresh->outcomes, outcome_clear);
  if (before == NULL || (folder != NULL && !read_folder (&run, folder, error)))
    return NULL;
  if (folder == NULL)
    fetch_feeds (&run);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  if (tps_refresh_count_failures (refresh) == refresh->outcomes->len)
    refresh->market = tps_market_ref (before);
  else if (!store_editions (store, refresh, error))
    return NULL;
  refresh->changes = tps_market_find_changes (before, refresh->market);
  for (guint i = 0; i < refresh->outcomes->len; i++)
    {
      TpsFeedOutcome *outcome = tps_refresh_outcome_at (refresh, i);

      if (outcome->status == TPS_FEED_UPDATED)
        outcome->n_changed = count_changed (&run, outcome->edition);
    }
  return g_steal_pointer (&refresh);
}
