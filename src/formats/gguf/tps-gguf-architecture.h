/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* What llama.cpp knows of an architecture that its files do not say. Without a period or a pattern
 * it gives every layer a full cache, whatever window the file names. */
typedef struct
{
  const char *name;
  double sliding_period;
  gboolean full_comes_first;
  double default_window;
  guint shared_kv_from;
  const char *layout;   /* "compressed", "lightning" or "encoder"; NULL for the usual */
  const char *families; /* of config.json, those that it runs beside its namesake */
} TpsGgufArchitecture;

/* A row of data/formats/gguf-architectures.csv; NULL if there is none. */
const TpsGgufArchitecture *tps_gguf_architecture_find (const char *name);

/* Whether llama.cpp files a family of the catalogue under this word, as it does Mistral under
 * "llama". */
gboolean tps_gguf_architecture_runs_family (const char *architecture, const char *family);
