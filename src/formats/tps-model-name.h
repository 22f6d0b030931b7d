/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* The format that a model's name states. */
typedef struct
{
  char label[16]; /* "UD-Q4_K_XL", "MLX4", "AWQ"; empty where only the bits are stated */
  double bits;    /* nominal; 0 if the name states no format */
} TpsStatedFormat;

/* A name as people have it, taken apart: an Ollama tag, a GGUF's file name, or a repository or its
 * address. */
typedef struct
{
  char *model; /* without site, owner, extension and format; a tag keeps its colon */
  TpsStatedFormat format;
} TpsModelName;

/* `text` is valid UTF-8, and any text will do. */
TpsModelName tps_model_name_parse (const char *text);
void tps_model_name_clear (TpsModelName *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TpsModelName, tps_model_name_clear)
