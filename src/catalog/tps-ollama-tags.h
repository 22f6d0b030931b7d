/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-catalog.h"

/* The models that a tag such as "deepseek-r1:14b-qwen-distill" can stand for, by the tags on
 * record: several if it leaves a choice. `tag` is without its format. */
GPtrArray *tps_find_tagged_models (TpsCatalog *catalog, const char *tag);
