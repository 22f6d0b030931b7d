/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-state.h"
#include "tps-test.h"
#include "tps-window.h"

/* Drives the real application, in this process, on a virtual display of its own. */

/* In place of tps_test_init(). Exits as skipped if there is no Xvfb. */
void tps_window_test_init (int *argc, char ***argv);

/* Starts the application with no settings and no user data; stop it at the end of the case. */
TpsWindow *tps_test_start (void);
void tps_test_stop (void);
TpsWindow *tps_test_get_window (void);
TpsState *tps_test_get_state (void);

/* Stops and starts it, keeping what it has stored. */
TpsWindow *tps_test_restart (void);

/* Runs the main loop until no worker is busy and the window is drawn. */
void tps_test_settle (void);
/* For work that is meant not to end. */
void tps_test_ignore_workers (gboolean ignore);

/* Settles until the condition holds, and fails if it never does. */
#define tps_test_wait_until(condition)                                                             \
  for (gint64 deadline_ = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND; !(condition);         \
       tps_test_settle ())                                                                         \
  g_assert_cmpint (g_get_monotonic_time (), <, deadline_)

/* The first widget on screen of this type that shows this text, or has it as its title, tooltip,
 * placeholder or id in a template; any text if NULL. An open dialog is searched before the window.
 * The first fails the test if there is none, the second returns NULL. */
gpointer tps_test_find (GType type, const char *text);
gpointer tps_test_try_find (GType type, const char *text);

/* All the text on screen inside a widget, a line for each label. */
char *tps_test_dup_text (gpointer widget);
/* Fails unless the widget that tps_test_find() finds has `part` in its text. */
void tps_test_assert_shows (GType type, const char *name, const char *part);

/* Each of these settles afterwards. */
void tps_test_click (const char *text); /* a button, a row or a menu item */
void tps_test_type (const char *field,
                    const char *text); /* replaces the text; "\n" at the end is Enter */
void tps_test_choose (const char *combo, const char *choice);
void tps_test_action (const char *action, const char *target); /* target may be NULL */
void tps_test_set_scenario (const char *model_id,
                            ...) G_GNUC_NULL_TERMINATED; /* then keys and values */
void tps_test_resize (int width, int height);
void tps_test_click_in (gpointer parent, const char *text);
void tps_test_close_dialog (void);
void tps_test_drop (const char *path);

/* Answers the file dialog that is open, or about to open, with this path. */
void tps_test_answer_file_dialog (const char *path);

/* Saves by this item of the Export menu into a scratch file, and returns its path. */
char *tps_test_export (const char *menu_item, const char *file_name);

/* Fails if a control on screen has no accessible name. */
void tps_test_assert_accessible (void);

void tps_test_save_picture (const char *path);

/* Checks accessible names. With TPSCALC_SHOTS set to a folder, also saves the window there as
 * NAME-light-wide.png and so on, light and dark, wide and narrow. */
void tps_test_look (const char *name);
