/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-fit-records.h"

#define AT(type, member) #member, G_STRUCT_OFFSET(type, member)
#define SCHEMA(name, fields, type)                                                                 \
  {                                                                                                \
    name, fields, G_N_ELEMENTS (fields), sizeof (type)                                             \
  }

static const TpsField factor_fields[] = {
  { AT (TpsFactorRow, scope), TPS_FIELD_TEXT, .required = TRUE },
  { AT (TpsFactorRow, key), TPS_FIELD_TEXT, .required = TRUE },
  { AT (TpsFactorRow, fit), TPS_FIELD_TEXT },
  { AT (TpsFactorRow, backend), TPS_FIELD_TEXT },
  { AT (TpsFactorRow, terms), TPS_FIELD_TEXT, .required = TRUE },
  { AT (TpsFactorRow, factor), TPS_FIELD_NUMBER, 1e-3, 1e3, .required = TRUE },
};

static const TpsField evidence_fields[] = {
  { AT (TpsEvidenceRow, scope), TPS_FIELD_TEXT, .required = TRUE },
  { AT (TpsEvidenceRow, key), TPS_FIELD_TEXT, .required = TRUE },
  { AT (TpsEvidenceRow, fit), TPS_FIELD_TEXT, .required = TRUE },
  { AT (TpsEvidenceRow, backend), TPS_FIELD_TEXT },
};

static const TpsField constant_fields[] = {
  { AT (TpsConstantRow, name), TPS_FIELD_TEXT, .required = TRUE },
  { AT (TpsConstantRow, value), TPS_FIELD_NUMBER, -100, 100, .required = TRUE },
};

static const TpsField score_fields[] = {
  { AT (TpsScore, group), TPS_FIELD_TEXT, .required = TRUE },
  { AT (TpsScore, hold_out), TPS_FIELD_TEXT, .required = TRUE },
  { AT (TpsScore, rows), TPS_FIELD_COUNT, 0, 1e6 },
  { AT (TpsScore, median_error), TPS_FIELD_NUMBER, 0, 100 },
  { AT (TpsScore, p90_error), TPS_FIELD_NUMBER, 0, 100 },
  { AT (TpsScore, range_share), TPS_FIELD_NUMBER, 0, 1 },
  { AT (TpsScore, rule_median_error), TPS_FIELD_NUMBER, 0, 100 },
  { AT (TpsScore, rule_p90_error), TPS_FIELD_NUMBER, 0, 100 },
};

const TpsSchema tps_factor_schema = SCHEMA ("fitted_factors", factor_fields, TpsFactorRow);
const TpsSchema tps_evidence_schema = SCHEMA ("fitted_evidence", evidence_fields, TpsEvidenceRow);
const TpsSchema tps_constant_schema = SCHEMA ("fitted_constants", constant_fields, TpsConstantRow);
const TpsSchema tps_accuracy_schema = SCHEMA ("fitted_scores", score_fields, TpsScore);
