/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-explanation.h"

#include "tps-accuracy.h"
#include "tps-labels.h"
#include "tps-scenario-text.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

guint
tps_explain_memory (const TpsEstimate *estimate, TpsMemoryPart parts[TPS_N_MEMORY_PARTS])
{
  const TpsMemoryPart all[TPS_N_MEMORY_PARTS] = {
    { "weights", estimate->encoder_gib > 0 ? _ ("Weights and Image Encoder") : _ ("Weights"),
      estimate->weights_gib },
    { "cache", _ ("Cache"), estimate->kv_gib },
    { "state", _ ("Recurrent State"), estimate->state_gib },
    { "buffers", _ ("Buffers"), estimate->compute_gib },
    { "overhead", _ ("Overhead"), estimate->overhead_gib },
    { "free", C_ ("memory", "Free"), estimate->usable_gib - estimate->needs_gib },
  };
  guint n_parts = 0;

  for (guint i = 0; i < TPS_N_MEMORY_PARTS; i++)
    if (all[i].gib > 0)
      parts[n_parts++] = all[i];
  return n_parts;
}

char *
tps_explain_fit (const TpsResult *result, const TpsScenario *scenario)
{
  const TpsEstimate *estimate = &result->estimate;
  g_autofree char *needs = tps_format_gib (estimate->needs_gib);
  g_autofree char *usable = tps_format_gib (estimate->usable_gib);
  g_autofree char *host = tps_format_gib (estimate->host_gib);
  g_autofree char *shortfall = tps_format_gib (estimate->shortfall_gib);

  switch (estimate->fit)
    {
    case TPS_FIT_COMFORTABLE:
      /* Translators: a quantisation, then two amounts of memory */
      return g_strdup_printf (_ ("At %s it needs %s of the %s available."), estimate->quant_name,
                              needs, usable);
    case TPS_FIT_TIGHT:
      return g_strdup_printf (_ ("At %s it needs %s of the %s available, which leaves little for "
                                 "anything else."),
                              estimate->quant_name, needs, usable);
    case TPS_FIT_OFFLOADED:
      return g_strdup_printf (_ ("At %s it keeps %s in graphics memory and %s in system memory."),
                              estimate->quant_name, needs, host);
    case TPS_FIT_NO:
      if (estimate->host_is_short)
        return g_strdup_printf (_ ("At %s it would leave %s in system memory, which is %s more "
                                   "than the computer can spare."),
                                estimate->quant_name, host, shortfall);
      return g_strdup_printf (_ ("At %s it needs %s, which is %s more than the %s available."),
                              estimate->quant_name, needs, shortfall, usable);
    case TPS_FIT_UNSUPPORTED:
    default:
      return tps_explain_obstacle (result, scenario);
    }
}

char *
tps_explain_limit (const TpsEstimate *estimate)
{
  g_autofree char *share = tps_format_percent (round (100 * estimate->limit_share) / 100);

  if (!tps_estimate_runs (estimate) || isnan (estimate->decode_tps))
    return NULL;
  if (estimate->method == TPS_METHOD_BANDWIDTH)
    return g_strdup (_ ("The bandwidth rule counts only the time to read the weights."));
  switch (estimate->limit)
    {
    case TPS_LIMIT_WEIGHTS:
      /* Translators: here and below, a percentage */
      return g_strdup_printf (_ ("Memory bandwidth sets the pace: %s of each token’s time goes to "
                                 "reading the weights. A smaller quantisation would be faster."),
                              share);
    case TPS_LIMIT_CACHE:
      return g_strdup_printf (_ ("The context sets the pace: %s of each token’s time goes to "
                                 "reading it back. It is faster while the context is emptier."),
                              share);
    case TPS_LIMIT_COMPUTE:
      return g_strdup_printf (_ ("Arithmetic sets the pace: it takes %s of each token’s time, so "
                                 "more bandwidth alone would add little."),
                              share);
    case TPS_LIMIT_LATENCY:
      return g_strdup_printf (_ ("The fixed cost of starting each layer sets the pace: it takes %s "
                                 "of each token’s time, so a larger card would add little."),
                              share);
    case TPS_LIMIT_LINK:
      return g_strdup_printf (_ ("The link between the cards sets the pace: they spend %s of each "
                                 "token’s time waiting for each other."),
                              share);
    case TPS_LIMIT_HOST:
      if (estimate->gpus == 0)
        return g_strdup (_ ("The processor and the speed of system memory set the pace."));
      return g_strdup_printf (_ ("System memory sets the pace: the offloaded part takes %s of each "
                                 "token’s time."),
                              share);
    case TPS_LIMIT_PROMPTS:
    default:
      return g_strdup_printf (_ ("Other users set the pace: the server spends %s of its time "
                                 "reading their new prompts."),
                              share);
    }
}

static const char *
explain_basis (const TpsResult *result)
{
  gboolean mixed = result->build.n_parts > 1;

  if (result->build.n_parts == 0)
    return _ ("Few computers were measured without a card, and they differ widely.");
  if (result->estimate.caveats & TPS_CAVEAT_USER_CORRECTED && !mixed)
    return _ ("It rests on your own measurements of this card.");
  switch (result->estimate.basis)
    {
    case TPS_BASIS_CARD:
      return mixed ? _ ("Each of these cards was measured, but not together.")
                   : _ ("It rests on published measurements of this very card.");
    case TPS_BASIS_GENERATION:
      return mixed
                 ? _ ("Cards of these generations were measured, but not this mix.")
                 : _ (
                     "It rests on measurements of this card’s generation. The card itself was not measured with this software and this kind of model.");
    case TPS_BASIS_NONE:
    default:
      return mixed ? _ ("One of these cards is of a generation not measured with this software.")
                   : _ ("No card of this generation was measured with this software.");
    }
}

char *
tps_explain_confidence (const TpsResult *result, const TpsScenario *scenario)
{
  const TpsEstimate *estimate = &result->estimate;
  const char *doubt = NULL;

  if (!tps_estimate_runs (estimate) || isnan (estimate->decode_tps))
    return NULL;
  if (estimate->method == TPS_METHOD_BANDWIDTH)
    return g_strdup (_ ("The bandwidth rule is a rule of thumb, not fitted to measurements."));
  if (estimate->confidence == TPS_CONFIDENCE_LOW && estimate->basis != TPS_BASIS_NONE)
    doubt = _ (
        "The confidence is low all the same: runs like this one vary widely, or were seldom measured.");
  else if (estimate->confidence == TPS_CONFIDENCE_MEDIUM && estimate->basis == TPS_BASIS_CARD
           && result->build.n_parts == 1)
    doubt = _ ("Runs like this one differ from one computer to the next.");
  return g_strjoin (" ", explain_basis (result),
                    _ ("About eight in ten measurements of like cases fall within the range."),
                    doubt, NULL);
}

GStrv
tps_explain_caveats (const TpsEstimate *estimate)
{
  static const struct
  {
    TpsCaveats caveat;
    const char *text;
  } notes[] = {
    { TPS_CAVEAT_PAST_CONTEXT_LIMIT,
      N_ ("This context is longer than the model was made for, so its answers may suffer.") },
    { TPS_CAVEAT_NOT_LOADED, N_ ("This runtime is not known to load models of this family.") },
    { TPS_CAVEAT_ENCODER,
      N_ ("This model reads text but writes none, so it has no generation speed.") },
    { TPS_CAVEAT_IMAGES_LEFT_OUT,
      N_ ("This model can also read images, which takes more memory than is counted here.") },
    { TPS_CAVEAT_CACHE_FORCED,
      N_ ("The cache is FP8, because servers run this model with no other.") },
    { TPS_CAVEAT_NEEDS_CUDA_12,
      N_ ("This card needs a build for CUDA 12: CUDA 13 leaves it out.") },
    { TPS_CAVEAT_NEEDS_CUDA_11,
      N_ ("This card needs a build for CUDA 11: later releases leave it out.") },
    { TPS_CAVEAT_SHAPE_INFERRED,
      N_ ("The model’s architecture is not on record, so it is inferred from its size and date.") },
    { TPS_CAVEAT_TAKEN_AS_DENSE,
      N_ ("It is taken as a dense model. If it is a mixture of experts, it will be faster.") },
    { TPS_CAVEAT_SHAPE_DOUBTFUL,
      N_ ("The model is of an unfamiliar family, so its architecture may have been misread.") },
    { TPS_CAVEAT_USER_CORRECTED, N_ ("The speed is corrected by your own measurements.") },
    { TPS_CAVEAT_RATES_ASSUMED,
      N_ ("The card’s arithmetic speed is not on record, so a typical one is assumed.") },
    { TPS_CAVEAT_OFFLOADED,
      N_ ("The speed depends on the processor and on the speed of system memory.") },
    { TPS_CAVEAT_SPLIT_OVER_PCIE,
      N_ ("The cards are taken to exchange data over PCIe, each in a full-speed slot.") },
    { TPS_CAVEAT_MIXED_VENDORS,
      N_ ("Cards of different makers work together only through Vulkan, and only one such mix was measured.") },
    { TPS_CAVEAT_SHARED_MEMORY,
      N_ ("This memory is shared with the system, so only a part of it counts. You may have to "
          "raise the system’s limit for graphics memory to get that much.") },
    { TPS_CAVEAT_WEIGHTS_ONLY,
      N_ ("The quantisation saves memory on this card, but the arithmetic is done in 16 bits.") },
    { TPS_CAVEAT_OLD_SERVER_RELEASE,
      N_ ("Current releases of vLLM no longer support this card: it needs an older one.") },
    { TPS_CAVEAT_SEVERAL_MACHINES,
      N_ ("So many cards need several computers, and the network between them is not counted.") },
    { TPS_CAVEAT_SEVERAL_DIES,
      N_ ("This board holds several GPUs, which split the model as separate cards would.") },
  };
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    if (estimate->caveats & notes[i].caveat)
      g_strv_builder_add (texts, _ (notes[i].text));
  return g_strv_builder_end (texts);
}

char *
tps_explain_accuracy (void)
{
  const TpsScore *score = tps_score_headline ();
  g_autofree char *rows = tps_format_count (score->rows);
  g_autofree char *median = tps_format_percent (score->median_error);
  g_autofree char *worst = tps_format_percent (score->p90_error);
  g_autofree char *rule = tps_format_percent (score->rule_median_error);

  /* Translators: a count in the hundreds, then three percentages */
  return g_strdup_printf (
      _ ("Against %s published llama.cpp runs, each estimated without any measurement by the person who made it, half of the speeds were within %s and "
         "nine in ten within %s. The bandwidth rule’s median error is %s."),
      rows, median, worst, rule);
}
