/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-card-spec.h"
#include "tps-model-spec.h"
#include "tps-schema.h"

/* The rows of data/catalog/, which docs/data.md explains. An unknown number is NAN, an unknown text
 * NULL, and a list is text with ';' between its items. */

#define TPS_SEGMENTS "desktop;workstation;datacenter;laptop;unified;embedded;mining;virtual;console"

typedef struct
{
  TpsCardSpec spec;
  const char *name;
  double bus_bits;
  double tdp_w;
  double slot_width;
  double length_mm;
  const char *power_connectors;
  double suggested_psu_w;
  double launch_price_usd;
  const char *aliases;
  const char *products; /* the computers that are sold with this chip */
  const char *sources;
  const char *marks;
} TpsCardRecord;

typedef struct
{
  TpsModelSpec spec;
  const char *name;
  const char *organisation;
  const char *organisation_type;
  const char *country;
  const char *authors;
  const char *domain;
  const char *task;
  const char *approach;
  const char *base_model;
  const char *architecture_id;
  double training_tokens;
  double epochs;
  double batch_size;
  double training_flop;
  const char *flop_method;
  double finetune_flop;
  const char *training_hardware;
  double chips;
  double chip_hours;
  double training_hours;
  double utilisation;
  const char *utilisation_kind;
  double power_w;
  double training_cost_usd;
  const char *weights_open; /* "yes", "no" or unknown, as are the next two */
  const char *foundation_model;
  const char *above_1e23_flop;
  const char *access;
  const char *training_code;
  const char *licence;
  const char *hf_repo;
  double downloads;
  const char *record_confidence;
  double citations;
  const char *reference;
  const char *link;
  const char *updated;
  const char *sources;
  const char *unsourced_fields;
} TpsModelRecord;

typedef struct
{
  const char *id;
  TpsShape shape;
  const char *sources;
  const char *unsourced_fields;
} TpsArchitectureRecord;

/* Cards whose `field` is, or lists, `value` are hidden or legacy. */
typedef struct
{
  const char *field;
  const char *value;
  const char *standing;
} TpsStandingRecord;

extern const TpsSchema tps_card_schema;
extern const TpsSchema tps_model_schema;
extern const TpsSchema tps_architecture_schema;
extern const TpsSchema tps_standing_schema;
