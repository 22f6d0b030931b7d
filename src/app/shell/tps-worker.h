/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* Runs one kind of job off the main thread. An immutable request goes in and an owned result comes
 * out. A newer request cancels the one that is running and replaces the one that is waiting, so
 * work never queues and a stale result is never delivered.
 *
 * Property: "slow" is TRUE once an answer has been awaited for long enough to notice. */
#define TPS_TYPE_WORKER (tps_worker_get_type ())
G_DECLARE_FINAL_TYPE (TpsWorker, tps_worker, TPS, WORKER, GObject)

typedef struct
{
  /* On another thread. It may return NULL once cancelled. */
  gpointer (*run) (gconstpointer request, GCancellable *cancellable);
  /* On the main thread. It takes the result. */
  void (*deliver) (gpointer owner, gpointer result);
  GDestroyNotify free_request; /* on the main thread */
  GDestroyNotify free_result;
} TpsJob;

TpsWorker *tps_worker_new (const TpsJob *job, gpointer owner);

/* Takes the request. */
void tps_worker_submit (TpsWorker *self, gpointer request);

/* For the owner's dispose: nothing more is delivered, and its reference is dropped. */
void tps_worker_stop (TpsWorker *self);

/* Whether any worker has a job running. */
gboolean tps_workers_are_busy (void);
