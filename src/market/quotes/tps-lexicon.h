/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* What stands for a word of another script that the lexicon lacks, so that it is not overlooked. */
#define TPS_FOREIGN_WORD "foreign"

/* Text in ASCII: Latin letters lose their accents, and the words of price lists in Chinese,
 * Japanese, Korean, Russian and Ukrainian become English ones. `text` is valid UTF-8. */
char *tps_lexicon_to_ascii (const char *text);
