/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-columns.h"
#include "tps-model-sweep.h"

/* After a figure that has no source. */
#define TPS_UNSOURCED_MARK "*"

/* The columns of a model's record and of an upgrade, which tps_column_find() also knows. Ends with
 * a NULL key. */
extern const TpsColumn tps_model_column_table[];

/* A model's quality in each area. */
extern const char *const tps_quality_keys[];

/* The keys of a list of models in CSV and JSON: an estimate's, then the record's, then an
 * upgrade's, then its quality. Free the array alone. */
const char **tps_model_list_keys (gboolean has_build, gboolean has_upgrade);

/* "Yours", "Closed" and the like, joined by " · "; NULL if nothing sets the model apart. */
char *tps_model_dup_badges (TpsModel *model);

/* A list of the catalogue, "a;b", as "a, b"; NULL for NULL. */
char *tps_format_list (const char *list);

/* 2.4×; NULL if unknown. */
char *tps_format_factor (double factor);

/* The columns of a list of models, and of an upgrade, in a terminal. */
extern const char *const tps_model_table_keys[];
extern const char *const tps_upgrade_table_keys[];

/* In a few sentences. */
char *tps_upgrade_describe (const TpsUpgrade *upgrade, const TpsBuild *build);
