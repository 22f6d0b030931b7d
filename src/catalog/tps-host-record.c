/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-host-record.h"

#define HOST(member) #member, G_STRUCT_OFFSET(TpsHostRecord, member)
#define HOST_SPEC(member) #member, G_STRUCT_OFFSET(TpsHostRecord, spec.member)

static const TpsField fields[] = {
  { HOST_SPEC (id), TPS_FIELD_ID, .required = TRUE },
  { HOST_SPEC (name), TPS_FIELD_TEXT, .required = TRUE },
  { HOST (example_cpu), TPS_FIELD_TEXT },
  { HOST_SPEC (sockets), TPS_FIELD_NUMBER, 1, 8 },
  { HOST_SPEC (cores), TPS_FIELD_NUMBER, 1, 4096 },
  { HOST_SPEC (memory_type), TPS_FIELD_TEXT, .required = TRUE },
  { HOST_SPEC (channels), TPS_FIELD_NUMBER, 1, 64, TRUE },
  { HOST_SPEC (memory_gbs), TPS_FIELD_NUMBER, 1, 10000, TRUE },
  { HOST_SPEC (max_memory_gib), TPS_FIELD_NUMBER, 1, 65536 },
  { HOST_SPEC (gpu_slots), TPS_FIELD_NUMBER, 0, TPS_BUILD_MAX_CARDS, TRUE },
  { HOST (pcie_generation), TPS_FIELD_NUMBER, 1, 9 },
  { HOST (pcie_lanes), TPS_FIELD_NUMBER, 1, 1024 },
  { HOST_SPEC (supply_w), TPS_FIELD_NUMBER, 100, 100000 },
  { HOST_SPEC (idle_w), TPS_FIELD_NUMBER, 1, 10000 },
  { HOST (price_usd), TPS_FIELD_NUMBER, 1, 1e7 },
  { HOST (price_date), TPS_FIELD_DATE },
  { HOST (condition), TPS_FIELD_TEXT, .choices = "new;used" },
  { HOST (price_lacks), TPS_FIELD_TEXT, .choices = "processors" },
  { HOST (sources), TPS_FIELD_TEXT },
  { HOST (link), TPS_FIELD_TEXT },
  { HOST (note), TPS_FIELD_TEXT },
};

const TpsSchema tps_host_schema = { "hosts", fields, G_N_ELEMENTS (fields),
                                    sizeof (TpsHostRecord) };
