/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-records.h"

#define MAX_PARAMETERS 1e14
#define MAX_LAYERS 10000
#define MAX_WIDTH 1e7

#define CARD(member) #member, G_STRUCT_OFFSET(TpsCardRecord, member)
#define CARD_SPEC(member) #member, G_STRUCT_OFFSET(TpsCardRecord, spec.member)
#define CARD_SPEC_AS(key, member) key, G_STRUCT_OFFSET (TpsCardRecord, spec.member)

static const TpsField card_fields[] = {
  { CARD_SPEC (id), TPS_FIELD_ID, .required = TRUE },
  { CARD (name), TPS_FIELD_TEXT, .required = TRUE },
  { CARD_SPEC_AS ("vendor", vendor_name), TPS_FIELD_TEXT, .required = TRUE },
  { CARD_SPEC (chip), TPS_FIELD_TEXT },
  { CARD_SPEC_AS ("architecture", generation), TPS_FIELD_TEXT },
  { CARD_SPEC (segment), TPS_FIELD_TEXT, .required = TRUE, .choices = TPS_SEGMENTS },
  { CARD_SPEC (released), TPS_FIELD_DATE },
  { CARD_SPEC (memory_gib), TPS_FIELD_NUMBER, 0.25, 4096, TRUE },
  { CARD_SPEC (memory_type), TPS_FIELD_TEXT },
  { CARD (bus_bits), TPS_FIELD_NUMBER, 16, 131072 },
  { CARD_SPEC (bandwidth_gbs), TPS_FIELD_NUMBER, 5, 200000, TRUE },
  { CARD_SPEC_AS ("dies_per_board", dies), TPS_FIELD_NUMBER, 1, 16, TRUE },
  { CARD_SPEC (compute_units), TPS_FIELD_NUMBER, 1, 8192 },
  { CARD_SPEC (fp32_tflops), TPS_FIELD_NUMBER, 0.01, 10000 },
  { CARD_SPEC (fp16_tflops), TPS_FIELD_NUMBER, 0.001, 20000 },
  { CARD_SPEC (matrix_fp16_tflops), TPS_FIELD_NUMBER, 0.1, 200000 },
  { CARD (tdp_w), TPS_FIELD_NUMBER, 1, 10000 },
  { CARD (slot_width), TPS_FIELD_NUMBER, 1, 6 },
  { CARD (length_mm), TPS_FIELD_NUMBER, 50, 1000 },
  { CARD (power_connectors), TPS_FIELD_TEXT },
  { CARD (suggested_psu_w), TPS_FIELD_NUMBER, 50, 10000 },
  { CARD_SPEC (bus_interface), TPS_FIELD_TEXT },
  { CARD_SPEC (form), TPS_FIELD_TEXT, .choices = "pcie;sxm;oam;mxm;soldered" },
  { CARD_SPEC (cuda_capability), TPS_FIELD_NUMBER, 1, 99 },
  { CARD_SPEC (gfx_target), TPS_FIELD_TEXT },
  { CARD (launch_price_usd), TPS_FIELD_NUMBER, 1, 1e7 },
  { CARD (aliases), TPS_FIELD_TEXT },
  { CARD (sources), TPS_FIELD_TEXT },
  { CARD (marks), TPS_FIELD_TEXT },
  { CARD (products), TPS_FIELD_TEXT },
};

#define MODEL(member) #member, G_STRUCT_OFFSET(TpsModelRecord, member)
#define MODEL_SPEC(member) #member, G_STRUCT_OFFSET(TpsModelRecord, spec.member)

static const TpsField model_fields[] = {
  { MODEL_SPEC (id), TPS_FIELD_ID, .required = TRUE },
  { MODEL (name), TPS_FIELD_TEXT, .required = TRUE },
  { MODEL (organisation), TPS_FIELD_TEXT },
  { MODEL (organisation_type), TPS_FIELD_TEXT },
  { MODEL (country), TPS_FIELD_TEXT },
  { MODEL_SPEC (published), TPS_FIELD_DATE },
  { MODEL (authors), TPS_FIELD_TEXT },
  { MODEL (domain), TPS_FIELD_TEXT },
  { MODEL (task), TPS_FIELD_TEXT },
  { MODEL (approach), TPS_FIELD_TEXT },
  { MODEL (base_model), TPS_FIELD_TEXT },
  { MODEL_SPEC (parameters), TPS_FIELD_NUMBER, 1000, MAX_PARAMETERS, TRUE },
  { MODEL_SPEC (active_parameters), TPS_FIELD_NUMBER, 1000, MAX_PARAMETERS },
  { MODEL (architecture_id), TPS_FIELD_ID },
  { MODEL (training_tokens), TPS_FIELD_NUMBER, 1, 1e17 },
  { MODEL (epochs), TPS_FIELD_NUMBER, 0, 1e6 },
  { MODEL (batch_size), TPS_FIELD_NUMBER, 1, 1e11 },
  { MODEL (training_flop), TPS_FIELD_NUMBER, 1, 1e32 },
  { MODEL (flop_method), TPS_FIELD_TEXT },
  { MODEL (finetune_flop), TPS_FIELD_NUMBER, 1, 1e32 },
  { MODEL (training_hardware), TPS_FIELD_TEXT },
  { MODEL (chips), TPS_FIELD_NUMBER, 1, 1e8 },
  { MODEL (chip_hours), TPS_FIELD_NUMBER, 0, 1e12 },
  { MODEL (training_hours), TPS_FIELD_NUMBER, 0, 1e5 },
  { MODEL (utilisation), TPS_FIELD_NUMBER, 0, 1 },
  { MODEL (utilisation_kind), TPS_FIELD_TEXT, .choices = "MFU;HFU" },
  { MODEL (power_w), TPS_FIELD_NUMBER, 1, 1e11 },
  { MODEL (training_cost_usd), TPS_FIELD_NUMBER, 0, 1e12 },
  { MODEL (weights_open), TPS_FIELD_TEXT, .choices = "yes;no" },
  { MODEL (access), TPS_FIELD_TEXT },
  { MODEL (training_code), TPS_FIELD_TEXT },
  { MODEL (licence), TPS_FIELD_TEXT },
  { MODEL (hf_repo), TPS_FIELD_TEXT },
  { MODEL (downloads), TPS_FIELD_NUMBER, 0, 1e11 },
  { MODEL (foundation_model), TPS_FIELD_TEXT, .choices = "yes;no" },
  { MODEL (above_1e23_flop), TPS_FIELD_TEXT, .choices = "yes;no" },
  { MODEL (record_confidence), TPS_FIELD_TEXT },
  { MODEL (citations), TPS_FIELD_NUMBER, 0, 1e8 },
  { MODEL (reference), TPS_FIELD_TEXT },
  { MODEL (link), TPS_FIELD_TEXT },
  { MODEL (updated), TPS_FIELD_DATE },
  { MODEL (sources), TPS_FIELD_TEXT },
  { MODEL (unsourced_fields), TPS_FIELD_TEXT },
};

#define ARCHITECTURE(member) #member, G_STRUCT_OFFSET(TpsArchitectureRecord, member)
#define SHAPE(member) #member, G_STRUCT_OFFSET(TpsArchitectureRecord, shape.member)

static const TpsField architecture_fields[] = {
  { ARCHITECTURE (id), TPS_FIELD_ID, .required = TRUE },
  { SHAPE (family), TPS_FIELD_TEXT },
  { SHAPE (native_format), TPS_FIELD_TEXT },
  { SHAPE (layers), TPS_FIELD_COUNT, 1, MAX_LAYERS, TRUE },
  { SHAPE (hidden), TPS_FIELD_COUNT, 1, MAX_WIDTH, TRUE },
  { SHAPE (vocab), TPS_FIELD_COUNT, 1, MAX_WIDTH, TRUE },
  { SHAPE (max_context), TPS_FIELD_COUNT, 1, 1e9 },
  { SHAPE (tied_embeddings), TPS_FIELD_FLAG },
  { SHAPE (dense_layers), TPS_FIELD_COUNT, 0, MAX_LAYERS },
  { SHAPE (ffn), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (gated_ffn), TPS_FIELD_FLAG },
  { SHAPE (moe_layers), TPS_FIELD_COUNT, 0, MAX_LAYERS },
  { SHAPE (experts), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (experts_active), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (expert_ffn), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (expert_hidden), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (shared_expert_ffn), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (full_attention_layers), TPS_FIELD_COUNT, 0, MAX_LAYERS },
  { SHAPE (heads), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (kv_heads), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (head_dim), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (v_head_dim), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (attention_gate), TPS_FIELD_FLAG },
  { SHAPE (full_kv_values_per_layer), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (extra_kv_values_per_token), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (shared_kv_layers), TPS_FIELD_COUNT, 0, MAX_LAYERS },
  { SHAPE (sliding_layers), TPS_FIELD_COUNT, 0, MAX_LAYERS },
  { SHAPE (sliding_window), TPS_FIELD_COUNT, 0, 1e9 },
  { SHAPE (sliding_heads), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (sliding_kv_heads), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (sliding_head_dim), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (sliding_kv_values_per_layer), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (kv_lora_rank), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (q_lora_rank), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (rope_head_dim), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (nope_head_dim), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (o_lora_rank), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (o_groups), TPS_FIELD_COUNT, 0, MAX_WIDTH },
  { SHAPE (recurrent_kind), TPS_FIELD_TEXT },
  { SHAPE (recurrent_layers), TPS_FIELD_COUNT, 0, MAX_LAYERS },
  { SHAPE (recurrent_state_values_per_layer), TPS_FIELD_COUNT, 0, 1e10 },
  { SHAPE (recurrent_parameters_per_layer), TPS_FIELD_COUNT, 0, MAX_PARAMETERS },
  { SHAPE (looped_layers), TPS_FIELD_COUNT, 0, MAX_LAYERS },
  { SHAPE (loops), TPS_FIELD_COUNT, 0, MAX_LAYERS },
  { SHAPE (draft_parameters), TPS_FIELD_COUNT, 0, MAX_PARAMETERS },
  { SHAPE (vision_parameters), TPS_FIELD_COUNT, 0, MAX_PARAMETERS },
  { SHAPE (lookup_parameters), TPS_FIELD_COUNT, 0, MAX_PARAMETERS },
  { SHAPE (other_parameters), TPS_FIELD_COUNT, -MAX_PARAMETERS, MAX_PARAMETERS },
  { SHAPE (computed_parameters), TPS_FIELD_COUNT, 1, MAX_PARAMETERS, TRUE },
  { SHAPE (computed_active_parameters), TPS_FIELD_COUNT, 1, MAX_PARAMETERS, TRUE },
  { ARCHITECTURE (sources), TPS_FIELD_TEXT },
  { ARCHITECTURE (unsourced_fields), TPS_FIELD_TEXT },
};

#define STANDING(member) #member, G_STRUCT_OFFSET(TpsStandingRecord, member)

static const TpsField standing_fields[] = {
  { STANDING (field), TPS_FIELD_TEXT, .required = TRUE, .choices = "segment;architecture;marks" },
  { STANDING (value), TPS_FIELD_TEXT, .required = TRUE },
  { STANDING (standing), TPS_FIELD_TEXT, .required = TRUE, .choices = "legacy;hidden" },
};

#define SCHEMA(name, fields, Record)                                                               \
  {                                                                                                \
    name, fields, G_N_ELEMENTS (fields), sizeof (Record)                                           \
  }

const TpsSchema tps_card_schema = SCHEMA ("cards", card_fields, TpsCardRecord);
const TpsSchema tps_model_schema = SCHEMA ("models", model_fields, TpsModelRecord);
const TpsSchema tps_architecture_schema =
    SCHEMA ("architectures", architecture_fields, TpsArchitectureRecord);
const TpsSchema tps_standing_schema = SCHEMA ("standings", standing_fields, TpsStandingRecord);
