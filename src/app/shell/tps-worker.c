/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-worker.h"

#define NOTICEABLE_MS 250

struct _TpsWorker
{
  GObject parent_instance;

  TpsJob job;
  gpointer owner;
  GCancellable *running; /* NULL while idle */
  gpointer running_request;
  gpointer waiting_request;
  guint slow_source;
  gboolean is_slow;
};

G_DEFINE_FINAL_TYPE (TpsWorker, tps_worker, G_TYPE_OBJECT)

static GParamSpec *slow_property;
static guint n_running;

static void start (TpsWorker *self, gpointer request);

static void
set_slow (TpsWorker *self, gboolean is_slow)
{
  g_clear_handle_id (&self->slow_source, g_source_remove);
  if (self->is_slow == is_slow)
    return;
  self->is_slow = is_slow;
  g_object_notify_by_pspec (G_OBJECT (self), slow_property);
}

static void
become_slow (gpointer self)
{
  set_slow (self, TRUE);
}

static void
free_request (TpsWorker *self, gpointer request)
{
  if (self->job.free_request != NULL)
    self->job.free_request (request);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer request, GCancellable *cancellable)
{
  const TpsJob *job = &TPS_WORKER (source)->job;

  g_task_return_pointer (task, job->run (request, cancellable), job->free_result);
}

static void
on_finished (GObject *source, GAsyncResult *task, gpointer unused)
{
  TpsWorker *self = TPS_WORKER (source);
  /* NULL if cancelled, even after the thread had finished. */
  gpointer result = g_task_propagate_pointer (G_TASK (task), NULL);

  n_running--;
  g_clear_object (&self->running);
  free_request (self, g_steal_pointer (&self->running_request));
  if (self->waiting_request != NULL)
    {
      start (self, g_steal_pointer (&self->waiting_request));
      return;
    }
  set_slow (self, FALSE);
  if (result != NULL)
    self->job.deliver (self->owner, result);
}

static void
start (TpsWorker *self, gpointer request)
{
  g_autoptr (GTask) task = NULL;

  n_running++;
  self->running = g_cancellable_new ();
  task = g_task_new (self, self->running, on_finished, NULL);
  self->running_request = request;
  g_task_set_task_data (task, request, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

static void
abandon_work (TpsWorker *self)
{
  g_cancellable_cancel (self->running);
  if (self->waiting_request != NULL)
    free_request (self, g_steal_pointer (&self->waiting_request));
}

void
tps_worker_submit (TpsWorker *self, gpointer request)
{
  abandon_work (self);
  if (self->running != NULL)
    {
      self->waiting_request = request;
      return;
    }
  self->slow_source = g_timeout_add_once (NOTICEABLE_MS, become_slow, self);
  start (self, request);
}

void
tps_worker_stop (TpsWorker *self)
{
  abandon_work (self);
  set_slow (self, FALSE);
  g_object_unref (self);
}

gboolean
tps_workers_are_busy (void)
{
  return n_running > 0;
}

static void
tps_worker_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, TPS_WORKER (object)->is_slow);
}

static void
tps_worker_class_init (TpsWorkerClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = tps_worker_get_property;

  slow_property =
      g_param_spec_boolean ("slow", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, slow_property);
}

static void
tps_worker_init (TpsWorker *self)
{
}

TpsWorker *
tps_worker_new (const TpsJob *job, gpointer owner)
{
  TpsWorker *self = g_object_new (TPS_TYPE_WORKER, NULL);

  self->job = *job;
  self->owner = owner;
  return self;
}
