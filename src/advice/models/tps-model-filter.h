/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* A kind of work, which stands for several of the catalogue's tasks. */
typedef struct
{
  const char *id;    /* for --task; never changes */
  const char *title; /* untranslated */
  gboolean (*is_for) (TpsModel *model);
} TpsTask;

/* Ends with a NULL id. */
extern const TpsTask tps_tasks[];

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

/* Pointers into `results`. */
GPtrArray *tps_model_filter_apply (const TpsModelFilter *filter, GArray *results);

/* Every organisation of these models, the one with the most open models first. */
char **tps_list_organisations (GPtrArray *models);
