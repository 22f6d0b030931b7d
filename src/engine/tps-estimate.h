/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-model-spec.h"
#include "tps-scenario.h"

#define TPS_READING_SPEED_TPS 10.0
#define TPS_MAX_STAGES 16

/* Best first. */
typedef enum
{
  TPS_FIT_COMFORTABLE,
  TPS_FIT_TIGHT,
  TPS_FIT_OFFLOADED,
  TPS_FIT_NO,
  TPS_FIT_UNSUPPORTED,
} TpsFit;

typedef enum
{
  TPS_CONFIDENCE_LOW,
  TPS_CONFIDENCE_MEDIUM, /* the card's generation was measured, and the range is not wide */
  TPS_CONFIDENCE_HIGH,   /* the card itself, with this kind of model, and the range is narrow */
} TpsConfidence;

/* What a reader should know before trusting an estimate. */
typedef enum
{
  TPS_CAVEAT_PAST_CONTEXT_LIMIT = 1 << 0,
  TPS_CAVEAT_SHAPE_INFERRED = 1 << 1,
  TPS_CAVEAT_TAKEN_AS_DENSE = 1 << 2,
  TPS_CAVEAT_USER_CORRECTED = 1 << 3,
  TPS_CAVEAT_SHAPE_DOUBTFUL = 1 << 4,
  TPS_CAVEAT_RATES_ASSUMED = 1 << 5, /* a card's FLOPS are not on record */
  TPS_CAVEAT_OFFLOADED = 1 << 6,
  TPS_CAVEAT_MIXED_VENDORS = 1 << 8,
  TPS_CAVEAT_SHARED_MEMORY = 1 << 9, /* the usable share of unified memory is assumed */
  TPS_CAVEAT_WEIGHTS_ONLY = 1 << 10, /* the format saves memory, but is computed in 16 bits */
  TPS_CAVEAT_OLD_SERVER_RELEASE = 1 << 11,
  TPS_CAVEAT_SEVERAL_MACHINES = 1 << 12,
  TPS_CAVEAT_SEVERAL_DIES = 1 << 13,
  TPS_CAVEAT_SPLIT_OVER_PCIE = 1 << 14,
  TPS_CAVEAT_IMAGES_LEFT_OUT = 1 << 24,
  TPS_CAVEAT_ENCODER = 1 << 25,
  TPS_CAVEAT_NOT_LOADED = 1 << 26, /* the runtime is not known to load this family */
  TPS_CAVEAT_NEEDS_CUDA_12 = 1 << 27,
  TPS_CAVEAT_NEEDS_CUDA_11 = 1 << 28,
  TPS_CAVEAT_CACHE_FORCED = 1 << 29, /* the model runs only with an FP8 cache */
} TpsCaveats;

/* How a runtime treats a model: the rules of data/engine/family-rules.csv, then what follows from
 * the build. */
typedef enum
{
  TPS_RULE_NOT_LOADED = 1 << 0,
  TPS_RULE_NO_TENSOR_SPLIT = 1 << 1,
  TPS_RULE_NEEDS_BF16 = 1 << 2,
  TPS_RULE_REMOTE_CODE = 1 << 3,
  TPS_RULE_SPARSE_ATTENTION = 1 << 4,
  TPS_RULE_PAGED_FP8_CACHE = 1 << 5,
  TPS_RULE_TRITON_ATTENTION = 1 << 6,
  TPS_RULE_EXPERT_PARALLEL = 1 << 7, /* the GPUs must hold whole experts */
  TPS_RULE_FLASHINFER = 1 << 8,
} TpsRules;

/* Why a fit is TPS_FIT_UNSUPPORTED. */
typedef enum
{
  TPS_OBSTACLE_NONE,
  TPS_OBSTACLE_NO_BACKEND,      /* nothing drives a card, or all the cards together */
  TPS_OBSTACLE_BACKEND,         /* the backend asked for does not */
  TPS_OBSTACLE_SERVER,          /* server runtimes do not run on a card, or on this mix */
  TPS_OBSTACLE_ONE_PER_MACHINE, /* several Macs, laptop chips or the like */
  TPS_OBSTACLE_FORMAT_RUNTIME,  /* the runtime does not read the format */
  TPS_OBSTACLE_FORMAT_CARD,     /* a card has no kernels for it */
  TPS_OBSTACLE_CACHE_TYPE,
  TPS_OBSTACLE_CACHE_NEEDS_FLASH_ATTENTION,
  TPS_OBSTACLE_HEADS,        /* a tensor split must divide the attention heads */
  TPS_OBSTACLE_OFFLOAD,      /* the runtime cannot offload in the way asked for */
  TPS_OBSTACLE_TENSOR_SPLIT, /* the runtime has none, or none for this model */
  TPS_OBSTACLE_SPECULATION,  /* the runtime cannot draft in the way asked for */
  TPS_OBSTACLE_NO_DRAFT,     /* the model has no draft layers, or the draft model is unknown */
  TPS_OBSTACLE_DRAFT_VOCABULARY,
  TPS_OBSTACLE_SPLIT_NEEDS_FLASH_ATTENTION,
  TPS_OBSTACLE_CACHE_BLOCKS, /* a head is not whole blocks of the cache type */
  TPS_OBSTACLE_USERS,
  TPS_OBSTACLE_NEEDS_BF16,
  TPS_OBSTACLE_SPARSE_ATTENTION,
} TpsObstacle;

/* Where a generated token's time goes. */
typedef enum
{
  TPS_LIMIT_WEIGHTS, /* reading weights from the cards' memory */
  TPS_LIMIT_CACHE,   /* attending to the context */
  TPS_LIMIT_COMPUTE,
  TPS_LIMIT_LATENCY, /* fixed costs of each layer */
  TPS_LIMIT_LINK,
  TPS_LIMIT_HOST,
  TPS_LIMIT_PROMPTS, /* a server reading other users' prompts */
  TPS_N_LIMITS
} TpsLimit;

/* The closest thing to a build that was measured. */
typedef enum
{
  TPS_BASIS_NONE,
  TPS_BASIS_GENERATION,
  TPS_BASIS_CARD,
} TpsBasis;

/* A figure that is unknown, or that the method does not give, is NAN. So is every speed of a build
 * that does not run the model; its sizes are then those of the smallest quantisation allowed. */
typedef struct
{
  TpsMethod method;
  TpsFit fit;
  TpsConfidence confidence;
  TpsCaveats caveats;
  TpsBasis basis;
  TpsObstacle obstacle;

  /* As used, with every "auto" settled. */
  const TpsRuntime *runtime;
  const char *quant_name;
  double quant_bits; /* nominal */
  TpsBackend backend;
  TpsSplit split;
  TpsOffload offload;
  TpsKvType kv_type;
  TpsSpeculation speculation;
  const char *draft_quant_name; /* of a draft model */
  int gpus;                     /* as software sees them: a board may hold several */
  int tensor_gpus;              /* how many of them share each layer */
  int context_tokens;
  int depth_tokens;
  int users;
  gboolean flash_attention;
  gboolean images;
  TpsRules rules;

  /* The layers of each GPU, or each tensor split, in turn; none unless there are several. */
  int n_stages;
  guint16 stage_layers[TPS_MAX_STAGES];

  double needs_gib;          /* all that the cards must hold */
  double usable_gib;         /* all that they can */
  double shortfall_gib;      /* by how much they miss; NAN unless the fit is TPS_FIT_NO */
  gboolean host_is_short;    /* the shortfall is the host's, not the cards' */
  double max_context_tokens; /* at this quantisation, up to the model's limit */

  double server_share; /* of each card's memory, what a server may take */

  double file_gib;    /* all text weights, wherever they are */
  double host_gib;    /* in host memory */
  double host_kv_gib; /* the part of that which is attention cache */
  double host_spare_gib;

  /* On the cards, or in host memory where there is none; these five add up to needs_gib. */
  double weights_gib;
  double kv_gib;
  double state_gib;
  double compute_gib;
  double overhead_gib;
  double encoder_gib; /* the part of the weights that reads images */
  double draft_gib;   /* what speculation adds to them all */

  double decode_tps; /* for one user */
  double decode_low_tps;
  double decode_high_tps;
  double total_tps;
  double prefill_tps;
  double prefill_low_tps;
  double prefill_high_tps;
  double first_token_s;
  double fill_s;
  double draw_w; /* of the cards, while generating */

  TpsLimit limit;     /* the largest part of a token's time */
  double limit_share; /* and how large, from 0 to 1 */
} TpsEstimate;

/* A model under a scenario, with all that does not depend on the cards worked out once. It is
 * immutable, so threads may share it. It copies its arguments but borrows their texts. */
typedef struct _TpsWorkload TpsWorkload;

TpsWorkload *tps_workload_new (const TpsModelSpec *model, const TpsScenario *scenario);
void tps_workload_free (TpsWorkload *workload);

/* The same, but far quicker: its estimates lack the longest context and each card's layers. */
TpsWorkload *tps_workload_new_for_screening (const TpsModelSpec *model,
                                             const TpsScenario *scenario);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsWorkload, tps_workload_free)

/* The one estimator: every figure that the product shows comes from here. */
void tps_estimate (const TpsWorkload *workload, const TpsBuild *build, TpsEstimate *estimate);

/* The quantisations that a scenario tries for this model, least compressed first. Pin one as the
 * scenario's quant to get its estimate; the model's own file is listed as NULL, which pins nothing.
 */
GPtrArray *tps_ladder (const TpsModelSpec *model, const TpsScenario *scenario);

/* The bandwidth rule's speed whether or not the model fits, to score the rule by. A format that is
 * not one of its five is taken as its nearest in bits, and 16 bits as 16. */
double tps_bandwidth_rule_tps (const TpsModelSpec *model, const TpsBuild *build,
                               const TpsQuant *quant);

/* The context that a scenario means for this model. */
int tps_context_tokens (const TpsModelSpec *model, const TpsScenario *scenario);

static inline gboolean
tps_estimate_runs (const TpsEstimate *estimate)
{
  return estimate->fit < TPS_FIT_NO;
}
