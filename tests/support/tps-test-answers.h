/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-test.h"

/* Looking into what tpscalc-cli answers. */

/* A member of an answer that is one object, or of an array's first. */
#define tps_test_text(answer, key) json_node_get_string (tps_test_member (answer, key))
#define tps_test_number(answer, key) json_node_get_double (tps_test_member (answer, key))
JsonNode *tps_test_member (JsonNode *answer, const char *key);

/* The call must end with this status, print no answer, and have `cause` in its message. */
void tps_test_cli_fails (int status, const char *cause, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* How many of the "models" or the "cards" are the user's own. */
guint tps_test_count_own (const char *kind);

/* The call must succeed. */
void tps_test_cli_ok (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* A PDF's text with single spaces; NULL, and the case skipped, without Poppler. */
char *tps_test_read_pdf (const char *path);
