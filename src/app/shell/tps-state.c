/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-state.h"

#include "tps-config.h"
#include "tps-draft-model.h"
#include "tps-power.h"
#include "tps-program.h"
#include "tps-scenario-text.h"

/* A dragged slider must not write settings on every step. */
#define SAVE_DELAY_MS 500

struct _TpsState
{
  GObject parent_instance;

  GSettings *settings;
  TpsCatalog *catalog;
  TpsStore *store;
  TpsWriter *writer;
  TpsPriceBook *prices;
  GError *problem;
  TpsModel *model;
  TpsScenario scenario;
  int wanted_context_tokens; /* as the user last set it */
  char **compared;
  guint save_source;
};

G_DEFINE_FINAL_TYPE (TpsState, tps_state, G_TYPE_OBJECT)

enum
{
  CHANGED,
  DATA_CHANGED,
  PROBLEM,
  OWN_BUILD_CHANGED,
  COMPARED_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

/* From the build directory or from any prefix, whatever XDG_DATA_DIRS says. */
static GSettings *
open_settings (void)
{
  g_autofree char *built = tps_program_find_beside ("data");
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory (
      built != NULL ? built : TPS_DATA_DIR "/glib-2.0/schemas", system, TRUE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source != NULL ? g_settings_schema_source_lookup (source, TPS_APP_ID, TRUE) : NULL;

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (TPS_APP_ID);
}

static TpsModel *
find_model_or_default (TpsState *self, const char *id)
{
  g_autoptr (GVariant) default_id = g_settings_get_default_value (self->settings, "model");
  TpsModel *model = tps_catalog_find_model (self->catalog, id);

  return model != NULL
             ? model
             : tps_catalog_find_model (self->catalog, g_variant_get_string (default_id, NULL));
}

static void
load (TpsState *self)
{
  g_autofree char *model_id = g_settings_get_string (self->settings, "model");
  g_autoptr (GVariantIter) pairs = NULL;
  const char *key, *value;

  self->model = find_model_or_default (self, model_id);
  self->compared = g_settings_get_strv (self->settings, "compared");
  self->scenario = tps_scenario_default ();
  g_settings_get (self->settings, "scenario", "a{ss}", &pairs);
  /* A setting that this version cannot read keeps its default. */
  while (g_variant_iter_next (pairs, "{&s&s}", &key, &value))
    tps_scenario_set (&self->scenario, key, value, NULL);
  tps_scenario_find_draft (&self->scenario, self->catalog);
  self->wanted_context_tokens = self->scenario.context_tokens;
}

static void
save (TpsState *self)
{
  const TpsScenarioKey *key;
  GVariantBuilder pairs;

  if (self->save_source == 0)
    return;
  g_clear_handle_id (&self->save_source, g_source_remove);
  g_variant_builder_init (&pairs, G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    if (!tps_scenario_is_default (&self->scenario, key->key))
      {
        g_autofree char *value = tps_scenario_get (&self->scenario, key->key);

        g_variant_builder_add (&pairs, "{ss}", key->key, value);
      }
  g_settings_set_value (self->settings, "scenario", g_variant_builder_end (&pairs));
  g_settings_set_string (self->settings, "model", tps_model_get_id (self->model));
}

static void
announce_change (TpsState *self)
{
  g_clear_handle_id (&self->save_source, g_source_remove);
  self->save_source = g_timeout_add_once (SAVE_DELAY_MS, (GSourceOnceFunc) save, self);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_catalog_changed (TpsState *self)
{
  self->model = find_model_or_default (self, tps_model_get_id (self->model));
  announce_change (self);
  g_signal_emit (self, signals[DATA_CHANGED], 0);
}

static void
load_user_data (TpsState *self)
{
  g_clear_error (&self->problem);
  if (!tps_user_data_load (self->store, self->catalog, &self->prices, &self->problem))
    g_signal_emit (self, signals[PROBLEM], 0);
}

static void
on_store_changed (TpsState *self)
{
  g_signal_handlers_block_by_func (self->catalog, on_catalog_changed, self);
  load_user_data (self);
  g_signal_handlers_unblock_by_func (self->catalog, on_catalog_changed, self);
  on_catalog_changed (self);
}

static void
tps_state_dispose (GObject *object)
{
  g_clear_pointer (&TPS_STATE (object)->writer, tps_writer_free);

  G_OBJECT_CLASS (tps_state_parent_class)->dispose (object);
}

static void
tps_state_finalize (GObject *object)
{
  TpsState *self = TPS_STATE (object);

  save (self);
  g_strfreev (self->compared);
  g_clear_error (&self->problem);
  tps_price_book_unref (self->prices);
  g_object_unref (self->store);
  g_object_unref (self->catalog);
  g_object_unref (self->settings);

  G_OBJECT_CLASS (tps_state_parent_class)->finalize (object);
}

static void
tps_state_class_init (TpsStateClass *klass)
{
  static const char *const names[N_SIGNALS] = { "changed", "data-changed", "problem",
                                                "own-build-changed", "compared-changed" };

  G_OBJECT_CLASS (klass)->dispose = tps_state_dispose;
  G_OBJECT_CLASS (klass)->finalize = tps_state_finalize;

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], TPS_TYPE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
tps_state_init (TpsState *self)
{
}

TpsState *
tps_state_new (TpsCatalog *catalog, TpsPriceBook *prices)
{
  TpsState *self = g_object_new (TPS_TYPE_STATE, NULL);

  self->settings = open_settings ();
  self->catalog = g_object_ref (catalog);
  self->store = tps_store_new (NULL);
  self->writer = tps_writer_new (self->store);
  self->prices = tps_price_book_ref (prices);
  if (tps_store_exists (self->store))
    load_user_data (self);
  load (self);
  tps_store_watch (self->store);
  g_signal_connect_object (self->store, "changed", G_CALLBACK (on_store_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->catalog, "changed", G_CALLBACK (on_catalog_changed), self,
                           G_CONNECT_SWAPPED);

  return self;
}

GSettings *
tps_state_get_settings (TpsState *self)
{
  return self->settings;
}

TpsCatalog *
tps_state_get_catalog (TpsState *self)
{
  return self->catalog;
}

TpsStore *
tps_state_get_store (TpsState *self)
{
  return self->store;
}

TpsWriter *
tps_state_get_writer (TpsState *self)
{
  return self->writer;
}

TpsPriceBook *
tps_state_get_prices (TpsState *self)
{
  return self->prices;
}

GError *
tps_state_take_problem (TpsState *self)
{
  return g_steal_pointer (&self->problem);
}

TpsModel *
tps_state_get_model (TpsState *self)
{
  return self->model;
}

/* A context that was set for another model gives way to this one's limit, and comes back later. */
static void
fit_context_to_model (TpsState *self)
{
  const TpsShape *shape = tps_model_get_spec (self->model)->shape;
  TpsScenario *scenario = &self->scenario;

  scenario->context_tokens = self->wanted_context_tokens;
  if (shape == NULL || !(shape->max_context > 0 && shape->max_context < scenario->context_tokens))
    return;
  scenario->context_tokens = (int) shape->max_context;
  scenario->depth_tokens = MIN (scenario->depth_tokens, scenario->context_tokens);
}

void
tps_state_set_model (TpsState *self, TpsModel *model)
{
  g_return_if_fail (TPS_IS_MODEL (model));

  if (self->model == model)
    return;
  self->model = model;
  fit_context_to_model (self);
  announce_change (self);
}

const TpsScenario *
tps_state_get_scenario (TpsState *self)
{
  return &self->scenario;
}

void
tps_state_set_scenario (TpsState *self, const TpsScenario *scenario)
{
  if (scenario->context_tokens != self->scenario.context_tokens)
    self->wanted_context_tokens = scenario->context_tokens;
  self->scenario = *scenario;
  tps_scenario_find_draft (&self->scenario, self->catalog);
  announce_change (self);
}

gboolean
tps_state_get_own_build (TpsState *self, TpsBuild *build)
{
  g_autofree char *id = g_settings_get_string (self->settings, "own-build");

  return id[0] != '\0' && tps_build_from_id (self->catalog, id, build);
}

void
tps_state_set_own_build (TpsState *self, const TpsBuild *build)
{
  TpsBuild old, new = build != NULL ? *build : (TpsBuild){ 0 };

  if (new.host.spec == NULL && !(new.host.ram_gib > 0) && build != NULL
      && !tps_build_is_whole_computer (build) && tps_state_get_own_build (self, &old))
    new.host = old.host;
  g_settings_set_string (self->settings, "own-build", build != NULL ? tps_build_get_id (&new) : "");
  g_signal_emit (self, signals[OWN_BUILD_CHANGED], 0);
}

const char *const *
tps_state_get_compared (TpsState *self)
{
  return (const char *const *) self->compared;
}

void
tps_state_set_compared (TpsState *self, const char *const *build_ids)
{
  g_auto (GStrv) old = g_steal_pointer (&self->compared);

  self->compared = g_strdupv ((char **) build_ids);
  g_settings_set_strv (self->settings, "compared", build_ids);
  g_signal_emit (self, signals[COMPARED_CHANGED], 0);
}

gboolean
tps_state_set_is_compared (TpsState *self, const char *build_id, gboolean is_compared)
{
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  TpsBuild build;

  if (g_strv_contains (tps_state_get_compared (self), build_id) == is_compared)
    return TRUE;
  /* A build whose card has been removed must not hold a place. */
  for (char **id = self->compared; *id != NULL; id++)
    if (!g_str_equal (*id, build_id) && tps_build_from_id (self->catalog, *id, &build))
      g_ptr_array_add (ids, *id);
  if (is_compared && ids->len >= TPS_MAX_COMPARED)
    return FALSE;
  if (is_compared)
    g_ptr_array_add (ids, (gpointer) build_id);
  g_ptr_array_add (ids, NULL);
  tps_state_set_compared (self, (const char *const *) ids->pdata);
  return TRUE;
}

typedef struct
{
  GtkWidget *widget;
  void (*refresh) (gpointer widget);
  gboolean is_stale;
} Follower;

static void
refresh_if_stale (Follower *follower)
{
  if (!follower->is_stale || !gtk_widget_get_mapped (follower->widget))
    return;
  follower->is_stale = FALSE;
  follower->refresh (follower->widget);
}

static void
mark_stale (Follower *follower)
{
  follower->is_stale = TRUE;
  refresh_if_stale (follower);
}

static void
free_follower (gpointer follower, GClosure *closure)
{
  g_free (follower);
}

void
tps_state_follow (TpsState *self, const char *signal_names, gpointer widget,
                  void (*refresh) (gpointer widget))
{
  Follower *follower = g_memdup2 (&(Follower){ widget, refresh, TRUE }, sizeof (Follower));
  GClosure *closure = g_cclosure_new_swap (G_CALLBACK (mark_stale), follower, free_follower);
  g_auto (GStrv) names = g_strsplit (signal_names, " ", -1);

  /* Disposing of the widget disconnects both, and so frees the follower. */
  g_object_watch_closure (widget, closure);
  for (char **name = names; *name != NULL; name++)
    g_signal_connect_closure (self, *name, closure, FALSE);
  g_signal_connect_data (widget, "map", G_CALLBACK (refresh_if_stale), follower, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  refresh_if_stale (follower);
}

TpsSnapshot
tps_state_take_snapshot (TpsState *self, gboolean with_models)
{
  return (TpsSnapshot){ g_object_ref (self->catalog),
                        tps_catalog_dup_cards (self->catalog),
                        with_models ? tps_catalog_dup_models (self->catalog) : NULL,
                        tps_price_book_ref (self->prices),
                        self->model,
                        self->scenario };
}

void
tps_snapshot_free (gpointer request)
{
  TpsSnapshot *snapshot = request;

  g_ptr_array_unref (snapshot->cards);
  g_clear_pointer (&snapshot->models, g_ptr_array_unref);
  tps_price_book_unref (snapshot->prices);
  g_object_unref (snapshot->catalog);
  g_free (request);
}
