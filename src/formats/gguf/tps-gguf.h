/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-gguf-header.h"
#include "tps-model-file.h"

#define TPS_GGUF_MAX_PARTS 1000

/* Reads the model from the header of a GGUF file, or from those of all its parts if it is any one
 * of a split model. The weights need not be there. Errors name the file. */
gboolean tps_gguf_read (const char *path, TpsModelFile *model, GError **error);

/* The same from a header that has all the tensors. */
gboolean tps_gguf_describe (const TpsGgufHeader *header, TpsModelFile *model, GError **error);

/* Whether this is a regular file that starts as a GGUF does, whatever its name. */
gboolean tps_gguf_is_one (const char *path);

/* "a-00002-of-00003.gguf" gives "a-00001-of-00003.gguf"; any other path gives itself. */
char *tps_gguf_first_part (const char *path);

/* The file's name without its folder, its part's number and ".gguf", for display. */
char *tps_gguf_stem (const char *path);
