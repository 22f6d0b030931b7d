/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-writer.h"

#include "tps-worker.h"

struct _TpsWriter
{
  TpsStore *store;
  TpsWorker *worker;
  GQueue waiting; /* the first is running */
  GQueue finished;
};

typedef struct
{
  char *path;
  TpsStoreChange change;
  gpointer change_data;
  TpsWritten written;
  gpointer written_data;
  GError *error;
} Write;

static gpointer
run (gconstpointer request, GCancellable *cancellable)
{
  Write *write = (Write *) request;
  g_autoptr (TpsStore) store = tps_store_new (write->path);

  write->change (store, write->change_data, &write->error);
  return write;
}

/* Only after the last of a burst, so that a held spin button is not set back to an earlier count.
 */
static void
announce (TpsWriter *self)
{
  Write *write;

  tps_store_refresh (self->store);
  while ((write = g_queue_pop_head (&self->finished)) != NULL)
    {
      write->written (write->written_data, write->error);
      g_clear_error (&write->error);
      g_free (write->path);
      g_free (write);
    }
}

static void
on_written (gpointer writer, gpointer write)
{
  TpsWriter *self = writer;

  g_queue_push_tail (&self->finished, g_queue_pop_head (&self->waiting));
  if (tps_writer_is_busy (self))
    tps_worker_submit (self->worker, g_queue_peek_head (&self->waiting));
  else
    announce (self);
}

TpsWriter *
tps_writer_new (TpsStore *store)
{
  static const TpsJob job = { run, on_written };
  TpsWriter *self = g_new0 (TpsWriter, 1);

  self->store = g_object_ref (store);
  self->worker = tps_worker_new (&job, self);
  return self;
}

void
tps_writer_free (TpsWriter *self)
{
  while (tps_writer_is_busy (self))
    g_main_context_iteration (NULL, TRUE);
  tps_worker_stop (self->worker);
  g_object_unref (self->store);
  g_free (self);
}

void
tps_writer_add (TpsWriter *self, TpsStoreChange change, gpointer change_data, TpsWritten written,
                gpointer written_data)
{
  Write write = { g_strdup (tps_store_get_path (self->store)), change, change_data, written,
                  written_data };

  g_queue_push_tail (&self->waiting, g_memdup2 (&write, sizeof write));
  if (self->waiting.length == 1)
    tps_worker_submit (self->worker, g_queue_peek_head (&self->waiting));
}

gboolean
tps_writer_is_busy (TpsWriter *self)
{
  return !g_queue_is_empty (&self->waiting);
}
