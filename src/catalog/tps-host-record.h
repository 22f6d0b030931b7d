/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build.h"
#include "tps-schema.h"

/* A row of data/catalog/hosts.csv. */
typedef struct
{
  TpsHostSpec spec;
  const char *example_cpu;
  double pcie_generation;
  double pcie_lanes;
  double price_usd; /* without cards and memory */
  const char *price_date;
  const char *condition;
  const char *price_lacks; /* a part that it needs and that the price leaves out */
  const char *sources;
  const char *link;
  const char *note;

  /* Of a computer that a supplier has quoted. */
  gint64 offer_id;
  double included_gib;        /* 0 if the quote names no memory */
  const char *included_cards; /* their id as a build's; NULL if it comes without */
} TpsHostRecord;

extern const TpsSchema tps_host_schema;

/* Every host of a catalogue is the first member of its record. */
static inline const TpsHostRecord *
tps_host_get_record (const TpsHostSpec *spec)
{
  return (const TpsHostRecord *) spec;
}
