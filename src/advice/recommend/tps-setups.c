/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-setups.h"

#include "tps-quality.h"

#include <math.h>

/* More cost speed, and nobody can tell what they add. Servers have no format of six. */
#define MOST_USEFUL_BITS 6
#define MOST_USEFUL_SERVER_BITS 8

/* More bits in slow memory cost much speed, and add little. */
#define MOST_OFFLOADED_BITS 4

/* Past these, nobody has measured anything but servers, or speculation. */
#define MOST_USERS_WITHOUT_A_SERVER 32
#define MOST_SPECULATING_USERS 4

typedef struct
{
  TpsSetup setup;
  double merit;
} RankedSetup;

double
tps_setup_get_merit (const TpsSetup *setup, TpsArea area)
{
  const TpsQuant *quant = setup->scenario.quant;
  double points = fmax (tps_model_get_quality (setup->model, area).mean, 0);

  if (quant != NULL)
    points -= tps_model_get_quant_loss (setup->model, quant->name, quant->nominal_bits);
  return points - tps_model_get_cache_loss (setup->model, setup->scenario.kv_type);
}

gboolean
tps_model_can_do_task (TpsModel *model, const TpsWish *wish)
{
  const TpsShape *shape = tps_model_get_spec (model)->shape;

  return tps_model_get_kind (model) != TPS_MODEL_KIND_ENCODER
         && (!wish->scenario.images || tps_model_sees_images (model)
             || (shape != NULL && shape->vision_parameters > 0));
}

static gboolean
may_be_recommended (const TpsWish *wish, TpsModel *model)
{
  const TpsShape *shape = tps_model_get_spec (model)->shape;

  return tps_model_has_open_weights (model)
         && !isnan (tps_model_get_quality (model, wish->area).mean)
         && tps_model_get_kind (model) == TPS_MODEL_KIND_CHAT
         && tps_model_can_do_task (model, wish)
         /* Without a known architecture, the memory that it needs is a guess. */
         && shape != NULL && shape->max_context >= wish->scenario.context_tokens;
}

/* Of const TpsQuant, where NULL is the model's own file. */
static GPtrArray *
list_formats (const TpsSetup *setup)
{
  const TpsRuntime *runtime = setup->scenario.runtime;
  g_autoptr (GPtrArray) ladder = tps_ladder (tps_model_get_spec (setup->model), &setup->scenario);
  const TpsQuant *top = ladder->pdata[0];
  double most_bits = runtime->is_server ? MOST_USEFUL_SERVER_BITS : MOST_USEFUL_BITS;
  GPtrArray *formats = g_ptr_array_new ();
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  /* Some programs default to four bits, but read better formats. */
  if (setup->scenario.quant == NULL && top != NULL && !runtime->is_server
      && tps_quant_set_has (runtime->ladder_set, top))
    for (const TpsQuant *quant = quants; quant < quants + n_quants; quant++)
      if (quant->is_usual && tps_runtime_reads (runtime, quant)
          && quant->nominal_bits > top->nominal_bits && quant->nominal_bits <= most_bits)
        g_ptr_array_add (formats, (gpointer) quant);
  for (guint i = 0; i < ladder->len; i++)
    {
      const TpsQuant *quant = ladder->pdata[i];

      if (ladder->len == 1 || quant == NULL || quant->nominal_bits <= most_bits)
        g_ptr_array_add (formats, (gpointer) quant);
    }
  return formats;
}

static void
add_speculations (GArray *ranked, const TpsWish *wish, TpsSetup setup)
{
  const TpsShape *shape = tps_model_get_spec (setup.model)->shape;
  RankedSetup row = { setup, tps_setup_get_merit (&setup, wish->area) };

  g_array_append_val (ranked, row);
  row.setup.scenario.speculation.kind = TPS_SPECULATION_MTP;
  if (wish->open & TPS_OPEN_SPECULATION && setup.scenario.users <= MOST_SPECULATING_USERS
      && setup.scenario.runtime->drafts_by_layers && shape != NULL && shape->draft_parameters > 0)
    g_array_append_val (ranked, row);
}

static void
add_caches (GArray *ranked, const TpsWish *wish, TpsSetup setup)
{
  /* A four-bit cache loses more than the memory that it saves can win back. */
  static const TpsKvType types[] = { TPS_KV_F16, TPS_KV_Q8_0, TPS_KV_FP8 };

  if (!(wish->open & TPS_OPEN_CACHE))
    {
      add_speculations (ranked, wish, setup);
      return;
    }
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (setup.scenario.runtime->cache_type_set & 1u << types[i])
      {
        setup.scenario.kv_type = types[i];
        add_speculations (ranked, wish, setup);
      }
}

static void
add_formats (GArray *ranked, const TpsWish *wish, TpsSetup setup)
{
  g_autoptr (GPtrArray) formats = list_formats (&setup);

  for (guint i = 0; i < formats->len; i++)
    {
      const TpsQuant *quant = formats->pdata[i];
      gboolean may_offload = setup.scenario.runtime->offloads
                             && (formats->len == 1 || quant->nominal_bits <= MOST_OFFLOADED_BITS);

      setup.scenario.quant = quant;
      if (wish->open & TPS_OPEN_OFFLOAD)
        setup.scenario.offload.kind = may_offload ? TPS_OFFLOAD_AUTO : TPS_OFFLOAD_NONE;
      add_caches (ranked, wish, setup);
    }
}

/* A server is for several users, or for settings that the default runtime cannot take. */
static gboolean
suits (const TpsRuntime *runtime, const TpsWish *wish, const TpsRuntime *usual)
{
  const TpsScenario *scenario = &wish->scenario;
  const TpsQuant *quant = scenario->quant;
  gboolean needs_another = (quant != NULL && !tps_runtime_reads (usual, quant))
                           || !(usual->cache_type_set & 1u << scenario->kv_type);

  if (quant != NULL && !tps_runtime_reads (runtime, quant))
    return FALSE;
  if (runtime->is_server)
    return scenario->users > 1 || needs_another;
  return scenario->users <= MOST_USERS_WITHOUT_A_SERVER
         || (quant != NULL && !quant->as_safetensors);
}

/* The first runtime for each kind of weights, if it suits. */
static GPtrArray *
list_runtimes (const TpsWish *wish)
{
  GPtrArray *chosen = g_ptr_array_new ();
  guint n_runtimes;
  const TpsRuntime *runtimes = tps_runtimes (&n_runtimes);
  guint kinds = 0;

  if (!(wish->open & TPS_OPEN_RUNTIME))
    {
      g_ptr_array_add (chosen, (gpointer) wish->scenario.runtime);
      return chosen;
    }
  for (const TpsRuntime *runtime = runtimes; runtime < runtimes + n_runtimes; runtime++)
    {
      if (!(kinds & 1u << runtime->file_kind) && suits (runtime, wish, runtimes))
        g_ptr_array_add (chosen, (gpointer) runtime);
      kinds |= 1u << runtime->file_kind;
    }
  return chosen;
}

static void
add_model (GArray *ranked, const TpsWish *wish, TpsModel *model, GPtrArray *runtimes)
{
  const TpsShape *shape = tps_model_get_spec (model)->shape;
  TpsSetup setup = { model, wish->scenario };

  setup.scenario.reserve_gib += TPS_SPARE_GIB;
  if (wish->open & TPS_OPEN_CONTEXT && shape != NULL && shape->max_context > 0)
    setup.scenario.context_tokens = (int) fmin (setup.scenario.context_tokens, shape->max_context);
  for (guint i = 0; i < runtimes->len; i++)
    {
      setup.scenario.runtime = runtimes->pdata[i];
      add_formats (ranked, wish, setup);
    }
}

static int
by_merit (gconstpointer first, gconstpointer second)
{
  const RankedSetup *a = first, *b = second;

  return (a->merit < b->merit) - (a->merit > b->merit);
}

GArray *
tps_list_setups (const TpsWish *wish, GPtrArray *models)
{
  g_autoptr (GArray) ranked = g_array_new (FALSE, FALSE, sizeof (RankedSetup));
  g_autoptr (GPtrArray) runtimes = list_runtimes (wish);
  GArray *setups;

  if (wish->model != NULL && tps_model_can_do_task (wish->model, wish))
    add_model (ranked, wish, wish->model, runtimes);
  for (guint i = 0; wish->model == NULL && i < models->len; i++)
    if (may_be_recommended (wish, models->pdata[i]))
      add_model (ranked, wish, models->pdata[i], runtimes);
  g_array_sort (ranked, by_merit);

  setups = g_array_sized_new (FALSE, FALSE, sizeof (TpsSetup), ranked->len);
  for (guint i = 0; i < ranked->len; i++)
    g_array_append_val (setups, g_array_index (ranked, RankedSetup, i).setup);
  return setups;
}
