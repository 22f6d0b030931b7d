/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Every new family brings keys of its own. Most tune training or arithmetic; one that sounds like a
 * count or a width, and that the reader never looked for, makes the whole reading doubtful. */

#include "tps-config-private.h"

#include <string.h>

#define MAX_LISTED 8
#define MAX_KEY_BYTES 60

#define SIZE_WORDS                                                                                     \
  "^(n|num)_|_(num|count|size|dim|rank|width|depth|steps|cycles|passes|interval|period|freq|ratios?)$" \
  "|layer|expert|head|hidden|intermediate|ffn|mlp|moe|mla|kv|loop|recur|repeat|window|gram|lora"       \
  "|latent|shar(e|ing)|compress|index|vocab|block|mamba|ssm|linear|att(n|ention)_type|^tie|cla$"

#define HARMLESS_WORDS                                                                                  \
  "(^|_)(eps|epsilon|[a-z]*drop(out)?|bias|[a-z]*norm|ln|rope|nope|rotary|init[a-z]*|loss|aux"          \
  "|act|activation|logits?|softcapping|dtype|fp32|scal(e|es|ar|ing)|alpha|beta|limits?|lambda|mup|clip" \
  "|router|routing|renormalize|output|chunk|kernels?|dt|time_step|jitter|temperature|theta|sinks?"      \
  "|mtp|nextn|blocksparse|vision|image|video|audio|visual|mm|token|tokens|classifier|summary|dspark"    \
  "|(hidden|attention|residual|embedding|attn|key|mlp|ssm|head|in|out)_multipliers?)(_|$)"

/* Those that say again what other keys do, or that choose among weights without adding any. */
#define HARMLESS_KEYS                                                                                                                                                               \
  "^(n_group|n_groups|num_expert_groups?|num_limited_groups|ep_size|tp_size|pretraining_tp"                                                                                         \
  "|max_window_layers|_?sliding_window_pattern|use_sliding_window|full_attention_interval"                                                                                          \
  "|qk_head_dim|kv_channels|head_dim|num_query_groups|num_key_value_heads|num_hash_layers"                                                                                          \
  "|index_(topk.*|block_size|local_blocks|kpool_.*|skip_topk_offset|share_for.*)|indexer_budget"                                                                                    \
  "|intermediate_size|moe_intermediate_size|moe_layer_end_index|moe_layers?_freq|first_k_dense_replace"                                                                             \
  "|type_vocab_size|unpadded_vocab_size|vocab_size_per_layer_input|pad_vocab_size_multiple"                                                                                         \
  "|embedding_size|dim_model_base|make_.*|split_ngram_parts|heads_per_ngram|ngram_size|emb_.*_num"                                                                                  \
  "|.*conv.*|(num_)?(hidden_)?layers|num_heads|n_head|n_embd|dense_attention_every_n_layers"                                                                                        \
  "|linear_(silu|lower_bound|a_log_.*|allow_neg_eigval|attn_.*_factor)|moe_shared_expert_overlap"                                                                                   \
  "|expert_selection_fn|shared_expert_combination_strategy|shared_moe_mode|zero_expert_type"                                                                                        \
  "|prefix_dense_sliding_window_pattern|use_mambapy|mamba_(expand|proj_.*)|num_labels|num_channels"                                                                                 \
  "|num_beam.*|num_return_sequences|no_repeat_ngram_size|encoder_no_repeat_ngram_size|pruned_heads"                                                                                 \
  "|tie_encoder_decoder|block_(dim|use_swiglu|auto_.*)|use_mla.*|num_kv_heads_for_linear_attn|gqa_interval|candidate_.*|engram_.*|index_source_layer_ids|use_moe|use_mixed_mlp_moe" \
  "|altup_.*|laurel_rank|attn_res_block_size|patch_size|block_size|for_llm_compressor"                                                                                              \
  "|global_attn_every_n_layers|num_kv_heads|num_attention_heads|mamba_d_ssm|attention_types"                                                                                        \
  "|intermediate_size_mlp|(prefix_)?dense_intermediate_size|attn_layer_(period|offset)|local_layer_ids"                                                                             \
  "|num_experts_per_tok|(n|num)_shared_experts|moe_layers_enum|interleave_moe_layer_step|mlp_only_layers)$"

static gboolean
matches (const char *pattern, const char *key)
{
  return g_regex_match_simple (pattern, key, G_REGEX_CASELESS, 0);
}

/* Not a switch that is off, one of something, a fraction or an empty list. */
static gboolean
has_effect (JsonNode *node)
{
  if (JSON_NODE_HOLDS_ARRAY (node))
    return json_array_get_length (json_node_get_array (node)) > 0;
  if (!JSON_NODE_HOLDS_VALUE (node))
    return JSON_NODE_HOLDS_OBJECT (node);
  if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    return json_node_get_boolean (node);
  return json_node_get_value_type (node) == G_TYPE_STRING || json_node_get_double (node) > 1;
}

const char *
_tps_config_list_unread_keys (const TpsConfig *config)
{
  g_autoptr (GRegex) size_words = g_regex_new (SIZE_WORDS, G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_tried = 0, n_listed = 0;
  JsonObjectIter iterator;
  const char *key;
  JsonNode *node;

  json_object_iter_init_ordered (&iterator, config->object);
  while (n_listed < MAX_LISTED && n_tried < TPS_MAX_LAYERS
         && json_object_iter_next_ordered (&iterator, &key, &node))
    {
      if (strlen (key) > MAX_KEY_BYTES || !g_str_is_ascii (key) || !has_effect (node)
          || g_hash_table_contains (config->asked, key)
          || !g_regex_match (size_words, key, 0, NULL))
        continue;
      n_tried++;
      if (!matches (HARMLESS_WORDS "|" HARMLESS_KEYS, key))
        g_string_append_printf (list, "%s%s", n_listed++ > 0 ? ", " : "", key);
    }
  return tps_intern_label (list->str);
}
