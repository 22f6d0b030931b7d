/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What must hold of every estimate, tried on random cases with a fixed seed. */

#include "tps-remedy.h"
#include "tps-test.h"

#define SEED 20261225
#define N_CASES 20000
#define ROUNDING 1e-9

typedef struct
{
  const TpsModelSpec *model;
  TpsCardSpec card;
  guint count;
  TpsScenario scenario;
} Case;

typedef struct
{
  /* Says whether the case put it to the test. */
  gboolean (*holds) (Case *c, GRand *rand);
  guint n_cases;
} Property;

static int
below (GRand *rand, guint limit)
{
  return g_rand_int_range (rand, 0, (int) limit);
}

static gboolean
one_in (GRand *rand, guint n)
{
  return below (rand, n) == 0;
}

/* Every order of magnitude is as likely as any other. */
static int
up_to (GRand *rand, double most)
{
  return (int) pow (most, g_rand_double (rand));
}

static TpsScenario
random_scenario (GRand *rand)
{
  TpsScenario scenario = tps_scenario_default ();
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);
  guint n_runtimes;
  const TpsRuntime *runtimes = tps_runtimes (&n_runtimes);

  scenario.runtime = one_in (rand, 2) ? &runtimes[below (rand, n_runtimes)] : runtimes;
  scenario.images = one_in (rand, 3);
  scenario.context_tokens = up_to (rand, TPS_MAX_CONTEXT_TOKENS / 8.0);
  scenario.prompt_tokens = up_to (rand, 65536);
  scenario.users = one_in (rand, 3) ? up_to (rand, TPS_MAX_USERS) : 1;
  scenario.quant = one_in (rand, 3) ? &quants[below (rand, n_quants)] : NULL;
  scenario.kv_type = one_in (rand, 3) ? below (rand, TPS_KV_FP8 + 1) : TPS_KV_F16;
  scenario.flash_attention = !one_in (rand, 5);
  scenario.backend = one_in (rand, 5) ? below (rand, TPS_BACKEND_SYCL + 1) : TPS_BACKEND_AUTO;
  scenario.split = below (rand, TPS_SPLIT_TENSOR + 1);
  scenario.reserve_gib = below (rand, 3);
  if (one_in (rand, 3))
    scenario.offload = (TpsOffload){ below (rand, TPS_OFFLOAD_CPU_MOE + 1), below (rand, 60) };
  return scenario;
}

static TpsEstimate
estimate_of (const Case *c)
{
  g_autoptr (TpsWorkload) workload = tps_workload_new (c->model, &c->scenario);
  TpsBuild build = tps_build_of (&c->card, c->count);
  TpsEstimate estimate;

  tps_estimate (workload, &build, &estimate);
  return estimate;
}

/* Holds the quantisation and the placement, which the estimator would otherwise choose anew. */
static TpsEstimate
settle (Case *c)
{
  TpsEstimate estimate = estimate_of (c);

  c->scenario.quant = tps_quant_find (estimate.quant_name);
  c->scenario.offload = estimate.offload;
  return estimate_of (c);
}

static gboolean
is_sound (const TpsEstimate *e)
{
  double parts = e->weights_gib + e->kv_gib + e->state_gib + e->compute_gib + e->overhead_gib;
  gboolean sizes = isfinite (parts + e->file_gib + e->host_gib + e->usable_gib) && e->file_gib > 0
                   && e->weights_gib >= 0 && e->kv_gib >= 0 && e->state_gib >= 0
                   && e->compute_gib >= 0 && e->host_gib >= 0 && e->usable_gib >= 0
                   && fabs (parts / e->needs_gib - 1) < ROUNDING;

  if (tps_estimate_runs (e) && (e->caveats & TPS_CAVEAT_ENCODER) != 0)
    return sizes && isnan (e->decode_tps) && isnan (e->total_tps) && e->prefill_tps > 0;
  if (!tps_estimate_runs (e))
    return sizes && isnan (e->decode_tps) && isnan (e->prefill_tps)
           && (e->fit == TPS_FIT_UNSUPPORTED
               || (e->shortfall_gib > 0 && e->max_context_tokens >= 0));
  return sizes && e->needs_gib <= e->usable_gib && e->max_context_tokens > 0
         && isfinite (e->decode_high_tps + e->total_tps + e->prefill_tps + e->first_token_s
                      + e->fill_s)
         && e->decode_low_tps > 0 && e->decode_low_tps < e->decode_tps
         && e->decode_tps <= e->decode_high_tps && e->prefill_tps > 0 && e->first_token_s > 0
         && e->fill_s > 0;
}

static gboolean
figures_are_sound (Case *c, GRand *rand)
{
  TpsEstimate estimate = estimate_of (c);

  g_assert_true (is_sound (&estimate));
  return tps_estimate_runs (&estimate);
}

static gboolean
more_context_costs_more (Case *c, GRand *rand)
{
  TpsEstimate shorter = settle (c);
  TpsEstimate longer;

  c->scenario.context_tokens += up_to (rand, 65536);
  longer = estimate_of (c);
  g_assert_cmpfloat (longer.needs_gib, >=, shorter.needs_gib);
  if (!tps_estimate_runs (&longer))
    return FALSE;
  g_assert_cmpfloat (longer.decode_tps, <=, shorter.decode_tps);
  g_assert_cmpfloat (longer.fill_s, >=, shorter.fill_s);
  return TRUE;
}

static gboolean
more_users_cost_more (Case *c, GRand *rand)
{
  TpsEstimate fewer = settle (c);
  TpsEstimate more;

  c->scenario.users += up_to (rand, 64);
  more = estimate_of (c);
  g_assert_cmpfloat (more.needs_gib, >=, fewer.needs_gib);
  if (!tps_estimate_runs (&more))
    return FALSE;
  g_assert_cmpfloat (more.decode_tps, <=, fewer.decode_tps * (1 + ROUNDING));
  return TRUE;
}

static gboolean
more_bandwidth_is_never_slower (Case *c, GRand *rand)
{
  TpsEstimate narrow, wide;

  /* What stands in for a gap in the record must keep to this too. */
  if (one_in (rand, 3))
    {
      c->card.generation = c->card.memory_type = NULL;
      c->card.fp32_tflops = c->card.matrix_fp16_tflops = NAN;
      tps_card_spec_prepare (&c->card);
    }
  /* Automatic offload would spend the gain on quality. */
  narrow = settle (c);
  if (!tps_estimate_runs (&narrow))
    return FALSE;
  c->card.bandwidth_gbs *= g_rand_double_range (rand, 1.001, 3);
  tps_card_spec_prepare (&c->card);
  wide = estimate_of (c);
  g_assert_cmpfloat (wide.decode_tps, >=, narrow.decode_tps);
  if (wide.offload.kind == narrow.offload.kind)
    g_assert_cmpfloat (wide.prefill_tps, >=, narrow.prefill_tps);
  return TRUE;
}

/* A dense model reads all its weights on the cards for each token, whatever a user has measured. */
static gboolean
never_past_the_bus (Case *c, GRand *rand)
{
  TpsEstimate estimate;

  c->card.decode_correction = up_to (rand, 10);
  estimate = estimate_of (c);
  if (!tps_estimate_runs (&estimate) || c->scenario.runtime->is_server || c->card.unified
      || c->model->shape == NULL || c->model->shape->moe_layers > 0)
    return FALSE;
  g_assert_cmpfloat (estimate.decode_high_tps * (estimate.weights_gib - estimate.encoder_gib)
                         * (1 << 30),
                     <=, estimate.tensor_gpus * c->card.bandwidth_gbs * 1e9 * (1 + ROUNDING));
  return TRUE;
}

static gboolean
stages_hold_every_layer (Case *c, GRand *rand)
{
  TpsEstimate estimate;
  int layers = 0;

  c->count = 2 + below (rand, 7);
  c->scenario.split = TPS_SPLIT_LAYER;
  c->scenario.context_tokens = up_to (rand, 65536);
  estimate = estimate_of (c);
  if (!tps_estimate_runs (&estimate) || estimate.n_stages == 0 || c->model->shape == NULL)
    return FALSE;
  for (int i = 0; i < estimate.n_stages; i++)
    layers += estimate.stage_layers[i];
  g_assert_cmpint (layers, ==,
                   estimate.offload.kind == TPS_OFFLOAD_GPU_LAYERS
                       ? MAX (estimate.offload.layers - 1, 0)
                       : (int) c->model->shape->layers);
  return TRUE;
}

static gboolean
longest_context_fits (Case *c, GRand *rand)
{
  TpsEstimate estimate = estimate_of (c);

  if (!(estimate.max_context_tokens > 0))
    return FALSE;
  c->scenario.quant = tps_quant_find (estimate.quant_name);
  c->scenario.context_tokens = (int) estimate.max_context_tokens;
  g_assert_cmpint (estimate_of (c).fit, <, TPS_FIT_NO);
  return TRUE;
}

static gboolean
remedies_work (Case *c, GRand *rand)
{
  TpsBuild build = tps_build_of (&c->card, c->count);
  g_autoptr (GArray) remedies = tps_find_remedies (c->model, &build, &c->scenario);

  for (guint i = 0; i < remedies->len; i++)
    {
      const TpsRemedy *remedy = &g_array_index (remedies, TpsRemedy, i);
      Case mended = { c->model, c->card, tps_build_card_count (&remedy->build), remedy->scenario };

      g_assert_cmpint (estimate_of (c).fit, >=, TPS_FIT_NO);
      g_assert_cmpfloat (estimate_of (&mended).decode_tps, ==, remedy->estimate.decode_tps);
    }
  return remedies->len > 0;
}

static void
test_property (gconstpointer data)
{
  const Property *property = data;
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (tps_test_catalog ());
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  guint n_tested = 0;

  for (guint i = 0; i < property->n_cases; i++)
    {
      Case c;

      do
        c.model = tps_model_get_spec (models->pdata[below (rand, models->len)]);
      while (c.model->is_encoder);
      c.card = *tps_card_get_spec (cards->pdata[below (rand, cards->len)]);
      c.count = one_in (rand, 3) ? up_to (rand, TPS_BUILD_MAX_CARDS) : 1;
      c.scenario = random_scenario (rand);
      n_tested += property->holds (&c, rand);
    }
  g_assert_cmpuint (n_tested, >, property->n_cases / 50);
}

static void
test_every_card_and_model (void)
{
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (tps_test_catalog ());
  TpsScenario scenario = tps_scenario_default ();

  for (guint m = 0; m < models->len; m++)
    {
      const TpsModelSpec *model = tps_model_get_spec (models->pdata[m]);
      g_autoptr (TpsWorkload) workload = tps_workload_new (model, &scenario);

      for (guint c = 0; c < cards->len; c++)
        {
          TpsBuild build = tps_build_of_card (cards->pdata[c], 1);
          TpsEstimate estimate;

          tps_estimate (workload, &build, &estimate);
          if (!is_sound (&estimate))
            g_error ("Unsound figures for %s on %s", model->id, tps_card_get_id (cards->pdata[c]));
        }
    }
}

int
main (int argc, char **argv)
{
  static const Property sound = { figures_are_sound, N_CASES };
  static const Property context = { more_context_costs_more, N_CASES };
  static const Property users = { more_users_cost_more, N_CASES };
  static const Property bandwidth = { more_bandwidth_is_never_slower, N_CASES };
  static const Property bus = { never_past_the_bus, N_CASES };
  static const Property stages = { stages_hold_every_layer, N_CASES / 2 };
  static const Property longest = { longest_context_fits, N_CASES / 2 };
  static const Property remedies = { remedies_work, N_CASES / 10 };

  tps_test_init (&argc, &argv);
  g_test_add_data_func ("/properties/stages-hold-every-layer", &stages, test_property);
  g_test_add_data_func ("/properties/longest-context-fits", &longest, test_property);
  g_test_add_func ("/properties/every-card-and-model", test_every_card_and_model);
  g_test_add_data_func ("/properties/figures-are-sound", &sound, test_property);
  g_test_add_data_func ("/properties/more-context-costs-more", &context, test_property);
  g_test_add_data_func ("/properties/more-users-cost-more", &users, test_property);
  g_test_add_data_func ("/properties/more-bandwidth-is-never-slower", &bandwidth, test_property);
  g_test_add_data_func ("/properties/never-past-the-bus", &bus, test_property);
  g_test_add_data_func ("/properties/remedies-work", &remedies, test_property);
  return g_test_run ();
}
