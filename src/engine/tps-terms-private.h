/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* The parts of a generated token's time, each with the TpsLimit that it counts toward.
 * tps-timing.c has their formulas and docs/estimates.md explains them. */
#define TPS_DECODE_TERMS(X)                                                                        \
  X (weight_bus, WEIGHTS)                                                                          \
  X (weight_read, WEIGHTS)                                                                         \
  X (expert_read, WEIGHTS)                                                                         \
  X (batch_expert_read, WEIGHTS)                                                                   \
  X (draft_bus, WEIGHTS)                                                                           \
  X (unpack, COMPUTE)                                                                              \
  X (small_batch, COMPUTE)                                                                         \
  X (large_batch, COMPUTE)                                                                         \
  X (batch_wall, COMPUTE)                                                                          \
  X (batch_experts, COMPUTE)                                                                       \
  X (token, LATENCY)                                                                               \
  X (sampling, LATENCY)                                                                            \
  X (layer, LATENCY)                                                                               \
  X (expert_layer, LATENCY)                                                                        \
  X (recurrent_layer, LATENCY)                                                                     \
  X (unfused_layer, LATENCY)                                                                       \
  X (batch_layer, LATENCY)                                                                         \
  X (sequence, LATENCY)                                                                            \
  X (draft_step, LATENCY)                                                                          \
  X (cache_bus, CACHE)                                                                             \
  X (cache_read, CACHE)                                                                            \
  X (cache_unpack, CACHE)                                                                          \
  X (attention, CACHE)                                                                             \
  X (attention_vector, CACHE)                                                                      \
  X (unfused_scores, CACHE)                                                                        \
  X (state, CACHE)                                                                                 \
  X (batch_state, CACHE)                                                                           \
  X (hop, LINK)                                                                                    \
  X (fabric_wait, LINK)                                                                            \
  X (pcie_wait, LINK)                                                                              \
  X (reduce_bytes, LINK)                                                                           \
  X (arrivals, PROMPTS)                                                                            \
  X (host_bus, HOST)                                                                               \
  X (host_read, HOST)                                                                              \
  X (host_stream, HOST)                                                                            \
  X (host_compute, HOST)                                                                           \
  X (host_batch, HOST)                                                                             \
  X (host_attention, HOST)                                                                         \
  X (host_state, HOST)                                                                             \
  X (host_layer, HOST)                                                                             \
  X (host_turn, HOST)

/* The parts of the time to read a prompt; see tps-reading.c. */
#define TPS_PROMPT_TERMS(X)                                                                        \
  X (prompt_matrix, PROMPTS)                                                                       \
  X (prompt_vector, PROMPTS)                                                                       \
  X (prompt_experts, PROMPTS)                                                                      \
  X (prompt_weights, PROMPTS)                                                                      \
  X (prompt_activations, PROMPTS)                                                                  \
  X (prompt_request, PROMPTS)                                                                      \
  X (prompt_layer, PROMPTS)                                                                        \
  X (prompt_expert_layer, PROMPTS)                                                                 \
  X (prompt_attention, PROMPTS)                                                                    \
  X (prompt_softmax, PROMPTS)                                                                      \
  X (prompt_scores, PROMPTS)                                                                       \
  X (prompt_recurrence, PROMPTS)                                                                   \
  X (prompt_reduce, PROMPTS)                                                                       \
  X (prompt_upload, PROMPTS)                                                                       \
  X (prompt_host, PROMPTS)                                                                         \
  X (prompt_host_attention, PROMPTS)

#define TPS_TERMS(X) TPS_DECODE_TERMS (X) TPS_PROMPT_TERMS (X)

#define TPS_TERM_FIELD(name, limit) double name;
#define TPS_TERM_INDEX(name, limit) TPS_TERM_##name,

enum
{
  TPS_TERMS (TPS_TERM_INDEX) TPS_N_TERMS,
  TPS_FIRST_PROMPT_TERM = TPS_TERM_prompt_matrix,
};

/* A figure for each term: its seconds on ideal hardware, or the fitted factor that scales them. */
typedef union
{
  struct
  {
    TPS_TERMS (TPS_TERM_FIELD)
  };
  double all[TPS_N_TERMS];
} TpsTerms;
