/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-schema.h"

/* A row of data/catalog/tasks.csv: what a purpose asks of a model and a computer. */
typedef struct
{
  const char *id;
  const char *area; /* of quality */
  double context_tokens;
  double request_tokens; /* read afresh for each answer; the earlier turns are cached */
  double min_speed_tps;
  double max_wait_s;
  double least_quality; /* below which a model is not worth buying anything for */
  gboolean images;
} TpsTask;

extern const TpsSchema tps_task_schema;
