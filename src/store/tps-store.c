/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-store-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define BUSY_TIMEOUT_MS 10000

struct _TpsStore
{
  GObject parent_instance;

  char *path;
  sqlite3 *database; /* in memory while there is no file */
  ino_t inode;       /* of the open file; 0 if there is none */
  guint n_transactions;
  gint64 data_version;
  gboolean missed_a_change; /* because the file was replaced */
  gint64 last_id;
  int n_changes;
  GFileMonitor *monitor;
};

struct _TpsTransaction
{
  TpsStore *store;
  gboolean is_open;
};

G_DEFINE_FINAL_TYPE (TpsStore, tps_store, G_TYPE_OBJECT)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

static guint changed_signal;

GQuark
tps_store_error_quark (void)
{
  return g_quark_from_static_string ("tps-store-error");
}

static void
tps_store_finalize (GObject *object)
{
  TpsStore *self = TPS_STORE (object);

  g_clear_object (&self->monitor);
  sqlite3_close_v2 (self->database);
  g_free (self->path);

  G_OBJECT_CLASS (tps_store_parent_class)->finalize (object);
}

static void
tps_store_class_init (TpsStoreClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tps_store_finalize;

  changed_signal = g_signal_new ("changed", TPS_TYPE_STORE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
tps_store_init (TpsStore *self)
{
}

TpsStore *
tps_store_new (const char *path)
{
  TpsStore *self = g_object_new (TPS_TYPE_STORE, NULL);

  self->path = path != NULL ? g_strdup (path)
                            : g_build_filename (g_get_user_data_dir (), "tpscalc", "user.db", NULL);
  return self;
}

const char *
tps_store_get_path (TpsStore *self)
{
  return self->path;
}

static ino_t
find_inode (TpsStore *self)
{
  GStatBuf status;

  return g_stat (self->path, &status) == 0 ? status.st_ino : 0;
}

gboolean
tps_store_exists (TpsStore *self)
{
  /* A folder that cannot be entered is a failure to report, not an empty store. */
  return find_inode (self) != 0 || (errno != ENOENT && errno != ENOTDIR);
}

static void
close_database (TpsStore *self)
{
  g_clear_pointer (&self->database, sqlite3_close_v2);
}

static gboolean
fail (TpsStore *self, GError **error, TpsStoreError code, const char *message)
{
  g_set_error_literal (error, TPS_STORE_ERROR, code, message);
  tps_error_locate (error, self->path, 0);
  return FALSE;
}

static gboolean
fail_as_damaged (TpsStore *self, GError **error)
{
  /* Another process may have set it aside already, and started a sound one. */
  g_autofree char *aside =
      find_inode (self) == self->inode ? _tps_store_set_aside (self->path) : NULL;
  g_autofree char *name = aside != NULL ? g_filename_display_basename (aside) : NULL;
  g_autofree char *message = NULL;

  close_database (self);
  if (aside == NULL)
    return fail (self, error, TPS_STORE_ERROR_FAILED, _ ("Your saved data is damaged."));
  message = g_strdup_printf (
      _ ("Your saved data is damaged. It has been set aside as “%s”, and TpsCalc starts afresh."),
      name);
  return fail (self, error, TPS_STORE_ERROR_DAMAGED, message);
}

static gboolean
check (TpsStore *self, int status, GError **error)
{
  g_autofree char *message = NULL;
  int cause;

  switch (status)
    {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
      return TRUE;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return fail_as_damaged (self, error);
    case SQLITE_BUSY:
      return fail (self, error, TPS_STORE_ERROR_BUSY,
                   _ ("Another program is using your saved data. Try again in a moment."));
    case SQLITE_FULL:
      return fail (self, error, TPS_STORE_ERROR_FULL,
                   _ ("The disk is full, so the change was not saved. Earlier data is intact."));
    default:
      cause = status == SQLITE_IOERR || status == SQLITE_CANTOPEN
                  ? sqlite3_system_errno (self->database)
                  : 0;
      message = g_strdup_printf (_ ("Could not read or write your saved data: %s"),
                                 cause != 0 ? g_strerror (cause) : sqlite3_errmsg (self->database));
      return fail (self, error, TPS_STORE_ERROR_FAILED, message);
    }
}

static gboolean
execute (TpsStore *self, const char *sql, GError **error)
{
  return check (self, sqlite3_exec (self->database, sql, NULL, NULL, NULL), error);
}

static gboolean
read_integer (TpsStore *self, const char *sql, gint64 *integer, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = NULL;

  if (!check (self, sqlite3_prepare_v2 (self->database, sql, -1, &statement, NULL), error)
      || !check (self, sqlite3_step (statement), error))
    return FALSE;
  *integer = sqlite3_column_int64 (statement, 0);
  return TRUE;
}

static gboolean
read_format (TpsStore *self, gint64 *format, GError **error)
{
  if (!read_integer (self, "PRAGMA user_version", format, error))
    return FALSE;
  if (*format > _tps_schema_get_format ())
    return fail (
        self, error, TPS_STORE_ERROR_NEWER,
        _ ("Your saved data comes from a newer version of TpsCalc, and has been left as it is. Update TpsCalc to use it."));
  return TRUE;
}

static gboolean
check_soundness (TpsStore *self, GError **error)
{
  gint64 is_sound;

  /* Format 0 is a file that was created and never written; with tables, it is not ours. */
  if (!read_integer (self,
                     "SELECT quick_check = 'ok' AND user_version >= 0"
                     " AND (user_version = 0) = NOT EXISTS (SELECT 1 FROM sqlite_schema)"
                     " FROM pragma_quick_check, pragma_user_version",
                     &is_sound, error))
    return FALSE;
  return is_sound || fail_as_damaged (self, error);
}

/* Reads the format again under the lock, since another process may have got there first. */
static gboolean
migrate (TpsStore *self, GError **error)
{
  gint64 format;

  return execute (self, "BEGIN IMMEDIATE", error) && read_format (self, &format, error)
         && check (self, _tps_schema_migrate (self->database, (int) format), error)
         && execute (self, "COMMIT", error);
}

static gboolean
open_database (TpsStore *self, gboolean on_disk, GError **error)
{
  gint64 format;

  if (!check (self, sqlite3_open (on_disk ? self->path : ":memory:", &self->database), error))
    return FALSE;
  self->inode = on_disk ? find_inode (self) : 0;
  sqlite3_busy_timeout (self->database, BUSY_TIMEOUT_MS);

  return read_format (self, &format, error) && check_soundness (self, error)
         && execute (self, "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA", error)
         && (format == _tps_schema_get_format () || migrate (self, error))
         && read_integer (self, "PRAGMA data_version", &self->data_version, error);
}

static gboolean
is_empty_file (TpsStore *self)
{
  GStatBuf status;

  return g_stat (self->path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size == 0;
}

/* SQLite takes an empty file for a new database. Whoever creates the file holds a lock on its
 * folder until it has its tables, so one that is found empty under that lock has lost them. */
static gboolean
open_file (TpsStore *self, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofd int lock = -1;
  gboolean is_new;

  if (find_inode (self) != 0 && !is_empty_file (self))
    return open_database (self, TRUE, error);
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return fail (self, error, TPS_STORE_ERROR_FAILED, g_strerror (errno));
  lock = g_open (folder, O_RDONLY | O_CLOEXEC, 0);
  if (lock >= 0)
    flock (lock, LOCK_EX);

  self->inode = find_inode (self);
  is_new = self->inode == 0;
  if (is_empty_file (self))
    return fail_as_damaged (self, error);
  if (open_database (self, TRUE, error))
    return TRUE;
  close_database (self);
  if (is_new && is_empty_file (self))
    g_unlink (self->path);
  return FALSE;
}

/* Follows the path, so that a file that has been replaced or set aside is never written again. */
static gboolean
prepare_database (TpsStore *self, gboolean to_write, GError **error)
{
  gboolean on_disk;

  /* SQLite ends a transaction by itself after some failures; what follows must not be saved. */
  if (self->n_transactions > 0)
    return (self->database != NULL && !sqlite3_get_autocommit (self->database))
           || fail (self, error, TPS_STORE_ERROR_FAILED, _ ("The change was not saved."));

  on_disk = to_write || tps_store_exists (self);
  if (self->inode != find_inode (self) || is_empty_file (self))
    self->missed_a_change |= self->database != NULL;
  else if (self->database != NULL && on_disk == (self->inode != 0))
    return TRUE;

  close_database (self);
  if (on_disk ? open_file (self, error) : open_database (self, FALSE, error))
    return TRUE;
  close_database (self);
  return FALSE;
}

void
tps_store_refresh (TpsStore *self)
{
  gint64 data_version = self->data_version;
  gboolean changed;

  if (self->n_transactions > 0)
    return;
  if (self->inode != find_inode (self))
    {
      close_database (self);
      self->inode = find_inode (self);
      self->missed_a_change = TRUE;
    }
  else if (self->database != NULL)
    {
      g_autoptr (sqlite3_stmt) statement = NULL;

      /* A failure counts as a change: the read that follows reports it. */
      sqlite3_prepare_v2 (self->database, "PRAGMA data_version", -1, &statement, NULL);
      data_version =
          sqlite3_step (statement) == SQLITE_ROW ? sqlite3_column_int64 (statement, 0) : -1;
    }
  changed = self->missed_a_change || data_version != self->data_version;
  self->missed_a_change = FALSE;
  self->data_version = data_version;
  if (changed)
    g_signal_emit (self, changed_signal, 0);
}

void
tps_store_watch (TpsStore *self)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);

  g_return_if_fail (self->monitor == NULL);

  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (tps_store_refresh), self,
                             G_CONNECT_SWAPPED);
}

TpsTransaction *
tps_store_begin (TpsStore *self, GError **error)
{
  g_autoptr (TpsTransaction) transaction = g_new0 (TpsTransaction, 1);
  gboolean is_outermost = self->n_transactions == 0;
  gint64 format;

  transaction->store = g_object_ref (self);
  if (!prepare_database (self, TRUE, error)
      || !execute (self, is_outermost ? "BEGIN IMMEDIATE" : "SAVEPOINT inner_step", error))
    return NULL;
  self->n_transactions++;
  transaction->is_open = TRUE;
  /* A newer TpsCalc may have migrated the file since it was opened. */
  if (is_outermost && !read_format (self, &format, error))
    return NULL;
  return g_steal_pointer (&transaction);
}

gboolean
tps_transaction_flush (TpsTransaction *transaction, GError **error)
{
  TpsStore *self = transaction->store;
  /* The commit changes the first page, whose old contents then need room in the journal. */
  g_autofree char *touch = g_strdup_printf ("PRAGMA user_version = %d", _tps_schema_get_format ());

  return prepare_database (self, TRUE, error) && execute (self, touch, error)
         && check (self, sqlite3_db_cacheflush (self->database), error);
}

gboolean
tps_transaction_commit (TpsTransaction *transaction, GError **error)
{
  TpsStore *self = transaction->store;

  g_return_val_if_fail (transaction->is_open, FALSE);

  if (!prepare_database (self, TRUE, error)
      || !execute (self, self->n_transactions == 1 ? "COMMIT" : "RELEASE inner_step", error))
    return FALSE;
  transaction->is_open = FALSE;
  if (--self->n_transactions == 0)
    g_signal_emit (self, changed_signal, 0);
  return TRUE;
}

void
tps_transaction_free (TpsTransaction *transaction)
{
  TpsStore *self = transaction->store;

  self->n_transactions -= transaction->is_open;
  if (transaction->is_open && self->database != NULL)
    sqlite3_exec (self->database,
                  self->n_transactions == 0 ? "ROLLBACK"
                                            : "ROLLBACK TO inner_step; RELEASE inner_step",
                  NULL, NULL, NULL);
  g_object_unref (self);
  g_free (transaction);
}

static TpsRows *
query (TpsStore *self, const char *sql, const char *types, va_list arguments, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = NULL;
  TpsRows *rows;
  int status;

  if (!check (self, sqlite3_prepare_v2 (self->database, sql, -1, &statement, NULL), error))
    return NULL;
  g_assert (sqlite3_bind_parameter_count (statement) == (int) strlen (types));
  for (int i = 0; types[i] != '\0'; i++)
    if (types[i] == 's')
      sqlite3_bind_text (statement, i + 1, va_arg (arguments, const char *), -1, SQLITE_STATIC);
    else if (types[i] == 'd')
      sqlite3_bind_double (statement, i + 1, va_arg (arguments, double));
    else if (types[i] == 'l')
      sqlite3_bind_int64 (statement, i + 1, va_arg (arguments, gint64));
    else
      sqlite3_bind_int (statement, i + 1, va_arg (arguments, int));
  rows = _tps_rows_read (statement, &status);
  check (self, status, error);
  return rows;
}

gboolean
tps_store_run (TpsStore *self, GError **error, const char *sql, const char *types, ...)
{
  gboolean is_alone = self->n_transactions == 0;
  g_autoptr (TpsTransaction) transaction = is_alone ? tps_store_begin (self, error) : NULL;
  g_autoptr (TpsRows) rows = NULL;
  va_list arguments;

  if (is_alone ? transaction == NULL : !prepare_database (self, TRUE, error))
    return FALSE;
  va_start (arguments, types);
  rows = query (self, sql, types, arguments, error);
  va_end (arguments);
  if (rows == NULL)
    return FALSE;
  self->last_id = sqlite3_last_insert_rowid (self->database);
  self->n_changes = sqlite3_changes (self->database);
  return !is_alone || tps_transaction_commit (transaction, error);
}

gint64
tps_store_get_last_id (TpsStore *self)
{
  return self->last_id;
}

int
tps_store_get_n_changes (TpsStore *self)
{
  return self->n_changes;
}

TpsRows *
tps_store_select (TpsStore *self, GError **error, const char *sql, const char *types, ...)
{
  va_list arguments;
  TpsRows *rows;

  if (!prepare_database (self, FALSE, error))
    return NULL;
  va_start (arguments, types);
  rows = query (self, sql, types, arguments, error);
  va_end (arguments);
  return rows;
}
