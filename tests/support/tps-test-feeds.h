/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Made-up editions of the feeds, in tests/fuzz/inputs/feeds/, and a server for them on loopback.
 * Starting it points TPSCALC_FEEDS at it, so do that before anything else makes a thread. */
void tps_test_feeds_start (void);

/* One file's text, with `text` replaced unless that is NULL. */
char *tps_test_feed_text (const char *name, const char *text, const char *replacement);

/* From now on the server answers for this file so; with the status 0, never. It takes `body`. A
 * NULL name makes it serve every file as it is again. */
void tps_test_feeds_answer (const char *name, guint status, char *body);
