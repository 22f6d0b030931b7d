/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* A kind of work, which stands for several of the catalogue's tasks. */
typedef struct
{
  const char *id;    /* for --task; never changes */
  const char *alias; /* what Advice calls it; may be NULL */
  const char *title; /* untranslated */
  TpsArea area;      /* what its models are judged for */
  gboolean (*is_for) (TpsModel *model);
} TpsTask;

/* Ends with a NULL id. */
extern const TpsTask tps_tasks[];

/* By its id or its alias, in any letter case; NULL if there is none. */
const TpsTask *tps_model_task_find (const char *name);

/* Blanks a task's name out of typed words, unless it is a usual part of models' names, as "code"
 * is. NULL if they name none. */
const TpsTask *tps_model_task_take_word (char *typed);

/* Which rows of a list of models are shown. All zeros lets every row through. */
typedef struct
{
  const char *search;
  const TpsTask *task;
  const char *organisation; /* any part of its name, in any letter case */
  double min_parameters;
  double max_parameters;
  double since_year;     /* with a fraction; models without a date are then left out */
  gboolean only_running; /* on either build of an upgrade; no effect without a build */
} TpsModelFilter;

/* Pointers into `results`, which are from then on judged for the filter's task, or else for one
 * that its search names, such as "coding". */
GPtrArray *tps_model_filter_apply (const TpsModelFilter *filter, GArray *results);

/* Every organisation of these models, the one with the most open models first. */
char **tps_list_organisations (GPtrArray *models);
