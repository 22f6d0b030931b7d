/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-window-test.h"

#include "tps-application.h"
#include "tps-config.h"
#include "tps-scenario-text.h"
#include "tps-virtual-display.h"
#include "tps-worker.h"

#include <locale.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define IGNORING_LEAKS(statement)                                                                  \
  __lsan_disable ();                                                                               \
  statement;                                                                                       \
  __lsan_enable ()
#else
#define IGNORING_LEAKS(statement) statement
#endif

#define QUIET_FRAMES 2
#define NARROW_WIDTH 360
#define NARROW_HEIGHT 720

static TpsApplication *application;
static TpsWindow *window;
static GSList *stopped_applications;
static gboolean ignores_workers;

void
tps_window_test_init (int *argc, char ***argv)
{
  tps_virtual_display_start ();
  setlocale (LC_ALL, "");
  g_test_init (argc, argv, NULL);
  adw_init ();
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-font-name",
                "Cantarell 11", "gtk-cursor-blink", FALSE, "gtk-decoration-layout", ":close", NULL);
}

static void
count_frame (guint *n_frames)
{
  (*n_frames)++;
}

void
tps_test_settle (void)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  guint n_frames = 0;
  gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (count_frame), &n_frames);

  while (n_frames < QUIET_FRAMES)
    {
      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
      g_main_context_iteration (NULL, TRUE);
      if (!ignores_workers && tps_workers_are_busy ())
        n_frames = 0;
    }
  g_signal_handler_disconnect (clock, handler);
}

void
tps_test_ignore_workers (gboolean ignore)
{
  ignores_workers = ignore;
}

static TpsWindow *
launch (void)
{
  application = tps_application_new (G_APPLICATION_NON_UNIQUE);
  g_application_set_default (G_APPLICATION (application));
  /* GTK loses its copy of the id when a process starts a second application. */
  IGNORING_LEAKS (g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL)));
  g_application_activate (G_APPLICATION (application));
  window = TPS_WINDOW (gtk_application_get_active_window (GTK_APPLICATION (application)));
  tps_test_settle ();
  return window;
}

TpsWindow *
tps_test_start (void)
{
  g_autoptr (GSettings) settings = g_settings_new (TPS_APP_ID);
  g_autoptr (GSettingsSchema) schema =
      g_settings_schema_source_lookup (g_settings_schema_source_get_default (), TPS_APP_ID, TRUE);
  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);
  g_autofree char *user_data = g_build_filename (g_get_user_data_dir (), "tpscalc", NULL);

  for (char **key = keys; *key != NULL; key++)
    g_settings_reset (settings, *key);
  tps_remove_tree (user_data);
  return launch ();
}

void
tps_test_stop (void)
{
  TpsState *state = tps_test_get_state ();
  GtkWidget *showing;

  tps_test_settle ();
  g_object_add_weak_pointer (G_OBJECT (state), (gpointer *) &state);
  showing = tps_window_get_showing (window);
  g_object_add_weak_pointer (G_OBJECT (showing), (gpointer *) &showing);
  gtk_window_destroy (GTK_WINDOW (window));
  window = NULL;
  while (g_main_context_iteration (NULL, tps_workers_are_busy ()) || tps_workers_are_busy ())
    ;
  g_signal_emit_by_name (application, "shutdown");
  g_application_set_default (NULL);
  /* Only g_application_run() can unregister it, and freeing it before that is an error. */
  stopped_applications = g_slist_prepend (stopped_applications, g_steal_pointer (&application));
  g_assert_null (state);
  g_assert_null (showing);
}

TpsWindow *
tps_test_restart (void)
{
  tps_test_stop ();
  return launch ();
}

TpsWindow *
tps_test_get_window (void)
{
  return window;
}

TpsState *
tps_test_get_state (void)
{
  return tps_state_of (window);
}

void
tps_test_action (const char *action, const char *target)
{
  g_assert_true (gtk_widget_activate_action (tps_window_get_showing (window), action,
                                             target != NULL ? "s" : NULL, target));
  tps_test_settle ();
}

void
tps_test_set_scenario (const char *model_id, ...)
{
  TpsState *state = tps_test_get_state ();
  TpsScenario scenario = *tps_state_get_scenario (state);
  va_list pairs;

  va_start (pairs, model_id);
  for (const char *key; (key = va_arg (pairs, const char *)) != NULL;)
    g_assert_true (tps_scenario_set (&scenario, key, va_arg (pairs, const char *), NULL));
  va_end (pairs);
  tps_state_set_model (state, tps_catalog_find_model (tps_state_get_catalog (state), model_id));
  tps_state_set_scenario (state, &scenario);
  tps_test_settle ();
}

void
tps_test_resize (int width, int height)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (window));

  gtk_window_set_default_size (GTK_WINDOW (window), width, height);
  tps_test_wait_until (gdk_surface_get_width (surface) == width
                       && gdk_surface_get_height (surface) == height);
  tps_test_settle ();
  tps_test_settle ();
}

void
tps_test_save_picture (const char *path)
{
  GtkWidget *widget = GTK_WIDGET (window);
  g_autoptr (GdkPaintable) paintable = gtk_widget_paintable_new (widget);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  g_autoptr (GdkTexture) texture = NULL;

  gtk_widget_queue_draw (widget);
  tps_test_settle ();
  gdk_paintable_snapshot (paintable, snapshot, gdk_paintable_get_intrinsic_width (paintable),
                          gdk_paintable_get_intrinsic_height (paintable));
  node = gtk_snapshot_free_to_node (snapshot);
  texture = gsk_renderer_render_texture (gtk_native_get_renderer (GTK_NATIVE (window)), node, NULL);
  g_assert_true (gdk_texture_save_to_png (texture, path));
}

static void
save_light_and_dark (const char *folder, const char *name, const char *size)
{
  for (gboolean is_dark = TRUE; is_dark >= FALSE; is_dark--)
    {
      g_autofree char *path =
          g_strdup_printf ("%s/%s-%s-%s.png", folder, name, is_dark ? "dark" : "light", size);

      adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                          is_dark ? ADW_COLOR_SCHEME_FORCE_DARK
                                                  : ADW_COLOR_SCHEME_FORCE_LIGHT);
      tps_test_settle ();
      tps_test_save_picture (path);
    }
}

void
tps_test_look (const char *name)
{
  const char *folder = g_getenv ("TPSCALC_SHOTS");
  int width, height;

  tps_test_assert_accessible ();
  if (folder == NULL)
    return;
  g_mkdir_with_parents (folder, 0777);
  gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  save_light_and_dark (folder, name, "wide");
  tps_test_resize (NARROW_WIDTH, NARROW_HEIGHT);
  save_light_and_dark (folder, name, "narrow");
  tps_test_resize (width, height);
}

void
tps_test_drop (const char *path)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (window));
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean is_taken = FALSE;

  g_value_take_boxed (g_value_init (&value, GDK_TYPE_FILE_LIST),
                      gdk_file_list_new_from_array (&file, 1));
  for (guint i = 0; !is_taken && i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &value, 0.0, 0.0, &is_taken);
    }
  g_assert_true (is_taken);
  tps_test_settle ();
}
