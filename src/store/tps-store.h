/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#define TPS_STORE_ERROR (tps_store_error_quark ())

typedef enum
{
  TPS_STORE_ERROR_FAILED,
  TPS_STORE_ERROR_DAMAGED, /* the file has been set aside, and the next call starts afresh */
  TPS_STORE_ERROR_NEWER,   /* written by a later TpsCalc, and left untouched */
  TPS_STORE_ERROR_BUSY,
  TPS_STORE_ERROR_FULL,
} TpsStoreError;

GQuark tps_store_error_quark (void);

/* The user's own SQLite file. It reads as empty until the first write creates it. A store belongs
 * to one thread; another thread makes its own for the same path. Errors name the file.
 *
 * Signal: "changed", after a commit, and when tps_store_refresh() finds another's. */
#define TPS_TYPE_STORE (tps_store_get_type ())
G_DECLARE_FINAL_TYPE (TpsStore, tps_store, TPS, STORE, GObject)

/* Touches no file. A NULL path means $XDG_DATA_HOME/tpscalc/user.db. */
TpsStore *tps_store_new (const char *path);
const char *tps_store_get_path (TpsStore *self);
gboolean tps_store_exists (TpsStore *self);

/* Emits "changed" if another process or store has written since the last call. */
void tps_store_refresh (TpsStore *self);

/* Calls tps_store_refresh() from the main loop whenever the file changes. */
void tps_store_watch (TpsStore *self);

/* All or nothing: freeing a transaction that was not committed undoes it. They may nest. */
typedef struct _TpsTransaction TpsTransaction;

TpsTransaction *tps_store_begin (TpsStore *self, GError **error);
/* Writes what there is so far, still undoably, so that a full disk shows before the commit. */
gboolean tps_transaction_flush (TpsTransaction *transaction, GError **error);
gboolean tps_transaction_commit (TpsTransaction *transaction, GError **error);
void tps_transaction_free (TpsTransaction *transaction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsTransaction, tps_transaction_free)

/* `types` has a letter for each "?" of the statement, and its argument follows: 's' const char *,
 * 'i' int, 'l' gint64, 'd' double. NULL and NAN are stored as NULL. */

/* A statement that writes, in a transaction of its own unless one is open. */
gboolean tps_store_run (TpsStore *self, GError **error, const char *sql, const char *types, ...);

/* Of the last tps_store_run(). */
gint64 tps_store_get_last_id (TpsStore *self);
int tps_store_get_n_changes (TpsStore *self);

/* The whole answer to a query, already read: `while (tps_rows_next (rows))` cannot fail. */
typedef struct _TpsRows TpsRows;

TpsRows *tps_store_select (TpsStore *self, GError **error, const char *sql, const char *types, ...);
gboolean tps_rows_next (TpsRows *rows);
const char *tps_rows_text (TpsRows *rows, int column); /* valid UTF-8, or NULL */
gint64 tps_rows_integer (TpsRows *rows, int column);   /* 0 for NULL */
double tps_rows_number (TpsRows *rows, int column);    /* NAN for NULL */
void tps_rows_free (TpsRows *rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsRows, tps_rows_free)
