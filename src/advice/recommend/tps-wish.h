/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-query.h"
#include "tps-task-record.h"

#define TPS_WISH_MAX_SPEED_TPS 100000
#define TPS_WISH_MAX_WAIT_S 86400

/* Settings that the search may choose. */
typedef enum
{
  TPS_OPEN_RUNTIME = 1 << 0,
  TPS_OPEN_CACHE = 1 << 1,
  TPS_OPEN_OFFLOAD = 1 << 2,
  TPS_OPEN_SPECULATION = 1 << 3,
  TPS_OPEN_CONTEXT = 1 << 4, /* only shortened, and only to the limit of a named model */
  TPS_OPEN_ALL = (1 << 5) - 1,
} TpsOpenSettings;

/* What someone asks advice on. A plain value that borrows from the catalogue. */
typedef struct
{
  TpsModel *model; /* NULL: the most capable */
  TpsArea area;
  double least_quality;
  TpsScenario scenario; /* the quantisation is open unless it pins one */
  TpsOpenSettings open;
  TpsLimits limits; /* its budget is in the policy's currency, and covers all that is bought */

  TpsBuild owned; /* not set if they have no computer; its host has both figures */
  TpsHost host;   /* what is set of it holds for any computer that is bought */
  TpsPricePolicy policy;
  TpsVendor vendor; /* of what is bought; TPS_VENDOR_OTHER is any */
  guint max_cards;
  gboolean legacy;
} TpsWish;

/* An array of TpsTask, the default first. */
const GArray *tps_list_tasks (void);

/* In any letter case. The error lists the ids. */
const TpsTask *tps_task_find (const char *id, GError **error);

/* A model that is not named must reach the least quality to be worth money, and half of it to be
 * worth running at all. */
static inline gboolean
tps_wish_accepts (const TpsWish *wish, double quality, gboolean costs_money)
{
  return wish->model != NULL || quality >= wish->least_quality / (costs_money ? 1 : 2);
}

/* The task's preset, with every setting open and no budget. */
TpsWish tps_wish_for_task (const TpsTask *task);
