/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-measurement-record.h"

#include "tps-scenario.h"

#define MOST_TOKENS (TPS_MAX_CONTEXT_TOKENS / 4.0)

#define AT(member) #member, G_STRUCT_OFFSET(TpsMeasurement, member)

static const TpsField fields[] = {
  { AT (gpu_id), TPS_FIELD_ID },
  { AT (gpu_count), TPS_FIELD_COUNT, 0, TPS_BUILD_MAX_CARDS },
  { AT (split), TPS_FIELD_TEXT },
  { AT (model_id), TPS_FIELD_ID, .required = TRUE },
  { AT (quant), TPS_FIELD_TEXT },
  { AT (nearest_quant), TPS_FIELD_TEXT },
  { AT (file_gib), TPS_FIELD_NUMBER, 0.001, 1e5 },
  { AT (engine), TPS_FIELD_TEXT, .required = TRUE },
  { AT (backend), TPS_FIELD_TEXT },
  { AT (flash_attention), TPS_FIELD_NUMBER, 0, 1 },
  { AT (kv_type), TPS_FIELD_TEXT },
  { AT (offload), TPS_FIELD_TEXT },
  { AT (host_ram_gbs), TPS_FIELD_NUMBER, 1, 1e5 },
  { AT (depth), TPS_FIELD_COUNT, 0, MOST_TOKENS },
  { AT (prompt_tokens), TPS_FIELD_COUNT, 0, MOST_TOKENS },
  { AT (gen_tokens), TPS_FIELD_COUNT, 0, MOST_TOKENS },
  { AT (concurrency), TPS_FIELD_COUNT, 1, TPS_MAX_USERS },
  { AT (outcome), TPS_FIELD_TEXT, .required = TRUE, .choices = "ok;oom" },
  { AT (decode_tps), TPS_FIELD_NUMBER, 0.001, 1e6 },
  { AT (prefill_tps), TPS_FIELD_NUMBER, 0.001, 1e8 },
  { AT (method), TPS_FIELD_TEXT },
  { AT (date), TPS_FIELD_TEXT },
  { AT (left_out), TPS_FIELD_TEXT, .choices = "old-build;suspect;unfinished" },
  { AT (note), TPS_FIELD_TEXT },
  { AT (source), TPS_FIELD_TEXT },
  { AT (url), TPS_FIELD_TEXT },
  { AT (other_gpu_ids), TPS_FIELD_TEXT },
  { AT (host_cpu), TPS_FIELD_TEXT },
  { AT (host_ram), TPS_FIELD_TEXT },
  { AT (speculation), TPS_FIELD_TEXT },
  { AT (draft_tokens), TPS_FIELD_COUNT, 0, 64 },
  { AT (acceptance), TPS_FIELD_NUMBER, 0, 1 },
  { AT (baseline_tps), TPS_FIELD_NUMBER, 0.001, 1e6 },
  { AT (watts), TPS_FIELD_NUMBER, 1, 1e5 },
  { AT (watts_of), TPS_FIELD_TEXT },
};

const TpsSchema tps_measurement_schema = {
  "measurements",
  fields,
  G_N_ELEMENTS (fields),
  sizeof (TpsMeasurement),
};
