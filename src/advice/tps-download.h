/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* Where a runtime gets a model in the format estimated. No name is ever guessed. */
typedef enum
{
  TPS_DOWNLOAD_UNKNOWN,    /* the user must find the files */
  TPS_DOWNLOAD_REPOSITORY, /* on Hugging Face */
  TPS_DOWNLOAD_CONVERTED,  /* the maker's repository, which the runtime quantises */
  TPS_DOWNLOAD_LIBRARY,    /* a tag of Ollama's */
} TpsDownloadKind;

typedef struct
{
  TpsDownloadKind kind;
  const char *name;
  const char *file_tag; /* picks the file in a repository of GGUFs; NULL where any will do */
  double gib;           /* with the image encoder where it comes along, but without a draft model */
} TpsDownload;

TpsDownload tps_result_get_download (const TpsResult *result);

/* The draft model on its own, in the format in which it drafts. FALSE if there is none. */
gboolean tps_result_get_draft (const TpsResult *result, TpsResult *draft);

/* All that must be fetched, a draft model included. NAN if the model does not run. */
double tps_result_get_download_gib (const TpsResult *result);

/* Why no command is given for a result. */
typedef enum
{
  TPS_START_POSSIBLE,
  TPS_START_DOES_NOT_RUN,
  TPS_START_CLOSED_WEIGHTS,
  TPS_START_NOT_LOADED, /* the runtime is not known to load the model */
  TPS_START_PAST_CONTEXT_LIMIT,
  TPS_START_NOT_FETCHED, /* the runtime starts only what it fetches itself */
} TpsStart;

TpsStart tps_result_get_start (const TpsResult *result);
