/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-card-spec.h"

/* The rows of data/engine/fitted-*.csv, which build-aux/fit/fit.py writes. */

/* What scales some terms of the time, for all that has this key in this scope. */
typedef struct
{
  const char *scope;
  const char *key;
  const char *fit;     /* a runtime's; NULL for every fit */
  const char *backend; /* NULL for every backend */
  const char *terms;   /* separated by semicolons */
  double factor;
} TpsFactorRow;

/* Something that was measured. */
typedef struct
{
  const char *scope;
  const char *key;
  const char *fit;
  const char *backend;
} TpsEvidenceRow;

typedef struct
{
  const char *name;
  double value;
} TpsConstantRow;

/* The fitted constants, from arrays of the three rows above. Immutable, so threads may share it.
 * A row that names what this program does not know is passed over: the file may be newer. */
TpsCalibration *tps_calibration_new (const GArray *factors, const GArray *evidence,
                                     const GArray *constants);
void tps_calibration_free (TpsCalibration *calibration);

double tps_calibration_get_constant (const TpsCalibration *calibration, const char *name,
                                     double fallback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsCalibration, tps_calibration_free)
