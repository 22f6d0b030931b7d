/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-draft-model.h"

static GHashTable *copies; /* by interned id */
G_LOCK_DEFINE_STATIC (copies);

/* With all that sizes it and names its files. */
static TpsModel *
copy_for_good (TpsModel *model)
{
  TpsModelRecord record = {
    .spec = *tps_model_get_spec (model),
    .name = g_intern_string (tps_model_get_name (model)),
    .hf_repo = g_intern_string (tps_model_get_record (model)->hf_repo),
  };
  TpsArchitectureRecord architecture = { 0 };

  record.spec.id = g_intern_string (record.spec.id);
  record.spec.published = g_intern_string (record.spec.published);
  record.spec.file.quant_name = g_intern_string (record.spec.file.quant_name);
  if (record.spec.shape == NULL)
    return tps_model_new (&record, NULL, tps_model_get_origin (model));
  architecture.shape = *record.spec.shape;
  architecture.shape.family = g_intern_string (architecture.shape.family);
  architecture.shape.native_format = g_intern_string (architecture.shape.native_format);
  architecture.shape.recurrent_kind = g_intern_string (architecture.shape.recurrent_kind);
  return tps_model_new (&record, &architecture, tps_model_get_origin (model));
}

void
tps_scenario_set_draft (TpsScenario *scenario, TpsModel *model)
{
  const char *id = g_intern_string (tps_model_get_id (model));

  G_LOCK (copies);
  if (copies == NULL)
    copies = g_hash_table_new (NULL, NULL);
  if (!g_hash_table_contains (copies, id))
    g_hash_table_insert (copies, (gpointer) id, copy_for_good (model));
  scenario->speculation.draft = tps_model_get_spec (g_hash_table_lookup (copies, id));
  G_UNLOCK (copies);
  scenario->speculation.kind = TPS_SPECULATION_DRAFT;
  scenario->speculation.draft_id = id;
}

void
tps_scenario_find_draft (TpsScenario *scenario, TpsCatalog *catalog)
{
  TpsModel *model = scenario->speculation.kind == TPS_SPECULATION_DRAFT
                        ? tps_catalog_find_model (catalog, scenario->speculation.draft_id)
                        : NULL;

  if (model != NULL)
    tps_scenario_set_draft (scenario, model);
}

TpsModel *
tps_speculation_get_model (const TpsSpeculation *speculation)
{
  TpsModel *model = NULL;

  G_LOCK (copies);
  if (copies != NULL && speculation->draft != NULL)
    model = g_hash_table_lookup (copies, speculation->draft_id);
  G_UNLOCK (copies);
  return model;
}
