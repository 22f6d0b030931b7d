/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-task-record.h"

#include "tps-scenario.h"

#define TASK(member) #member, G_STRUCT_OFFSET(TpsTask, member)

static const TpsField fields[] = {
  { TASK (id), TPS_FIELD_ID, .required = TRUE },
  { TASK (area), TPS_FIELD_TEXT, .required = TRUE,
    .choices = "general;coding;agents;maths;vision" },
  { TASK (context_tokens), TPS_FIELD_NUMBER, 1, TPS_MAX_CONTEXT_TOKENS, TRUE },
  { TASK (request_tokens), TPS_FIELD_NUMBER, 1, TPS_MAX_CONTEXT_TOKENS, TRUE },
  { TASK (min_speed_tps), TPS_FIELD_NUMBER, 0, 100000, TRUE },
  { TASK (max_wait_s), TPS_FIELD_NUMBER, 0.01, 86400, TRUE },
  { TASK (least_quality), TPS_FIELD_COUNT, 0, 200 },
  { TASK (images), TPS_FIELD_FLAG },
};

const TpsSchema tps_task_schema = { "tasks", fields, G_N_ELEMENTS (fields), sizeof (TpsTask) };
