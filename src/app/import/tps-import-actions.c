/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-import-actions.h"

#include "tps-bench-dialogs.h"
#include "tps-error.h"
#include "tps-file-kind.h"
#include "tps-form.h"
#include "tps-hub-name.h"
#include "tps-import-outcome.h"
#include "tps-installed-dialog.h"
#include "tps-open.h"
#include "tps-progress.h"
#include "tps-quote-actions.h"
#include "tps-shortlist-actions.h"

#include <glib/gi18n.h>

/* Both the request and its result. */
typedef struct
{
  TpsImport *import;
  GStrv sources;
  gboolean is_on_hub;
  GError *error;
} Importing;

static void
importing_clear (gpointer data)
{
  Importing *importing = data;

  g_clear_pointer (&importing->import, tps_import_free);
  g_strfreev (importing->sources);
  g_clear_error (&importing->error);
}

static void
importing_release (gpointer importing)
{
  g_atomic_rc_box_release_full (importing, importing_clear);
}

static gpointer
read_sources (gconstpointer request, GCancellable *cancellable)
{
  Importing *importing = g_atomic_rc_box_acquire ((gpointer) request);

  for (char **source = importing->sources; *source != NULL && importing->error == NULL; source++)
    if (importing->is_on_hub)
      tps_import_hub (importing->import, *source, NULL, cancellable, &importing->error);
    else
      tps_import_any (importing->import, *source, cancellable, &importing->error);
  return importing;
}

static double
get_progress (gconstpointer data)
{
  TpsImport *import = ((const Importing *) data)->import;

  return (double) g_atomic_int_get (&import->n_read) / g_atomic_int_get (&import->n_found);
}

static void
store_sources (gpointer shell, gpointer result)
{
  Importing *importing = result;

  if (importing->error != NULL)
    tps_show_error (shell, _ ("Could Not Import"), importing->error);
  else
    tps_write (shell, &tps_import_write, g_steal_pointer (&importing->import));
  importing_release (importing);
}

static void
start (TpsShell *shell, const char *const *sources, gboolean is_on_hub)
{
  static const TpsJob job = { read_sources, store_sources, importing_release, importing_release };
  Importing importing = { tps_import_new (tps_state_get_catalog (tps_state_of (shell))),
                          g_strdupv ((char **) sources), is_on_hub };

  tps_run_with_progress (shell, is_on_hub ? _ ("Asking Hugging Face") : _ ("Reading Files"), &job,
                         g_atomic_rc_box_dup (sizeof importing, &importing), get_progress);
}

static gpointer
search_folders (gconstpointer request, GCancellable *cancellable)
{
  Importing *importing = g_atomic_rc_box_acquire ((gpointer) request);

  tps_import_installed (importing->import, cancellable, &importing->error);
  return importing;
}

static void
offer_found (gpointer shell, gpointer result)
{
  Importing *importing = result;

  if (importing->error != NULL)
    tps_show_error (shell, _ ("Could Not Import"), importing->error);
  else
    tps_offer_installed (shell, g_steal_pointer (&importing->import));
  importing_release (importing);
}

static void
find_installed (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  static const TpsJob job = { search_folders, offer_found, importing_release, importing_release };
  Importing importing = { tps_import_new (tps_state_get_catalog (tps_state_of (shell))) };

  tps_run_with_progress (shell, _ ("Looking for Models"), &job,
                         g_atomic_rc_box_dup (sizeof importing, &importing), get_progress);
}

void
tps_import_files (TpsShell *shell, GFile *const *files, guint n_files)
{
  static const TpsOpened openers[] = { [TPS_FILE_BENCH] = tps_open_bench,
                                       [TPS_FILE_QUOTES] = tps_open_quotes,
                                       [TPS_FILE_SHORTLIST] = tps_open_shortlist };
  g_autoptr (GPtrArray) entries = g_ptr_array_new_null_terminated (n_files, NULL, TRUE);

  for (guint i = 0; i < n_files; i++)
    {
      const char *path = tps_require_local_path (shell, files[i]);
      TpsFileKind kind;

      if (path == NULL)
        return;
      kind = tps_file_guess_kind (path);
      if (kind == TPS_FILE_ENTRIES)
        g_ptr_array_add (entries, (gpointer) path);
      else
        openers[kind](shell, path);
    }
  if (entries->len > 0)
    start (shell, (const char *const *) entries->pdata, FALSE);
}

static gboolean
on_drop (TpsShell *shell, const GValue *value)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (const GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    g_ptr_array_add (files, file->data);
  tps_import_files (shell, (GFile *const *) files->pdata, files->len);
  return TRUE;
}

static void
open_entries (TpsShell *shell, const char *path)
{
  start (shell, (const char *[]){ path, NULL }, FALSE);
}

static void
open_anything (TpsShell *shell, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  tps_import_files (shell, &file, 1);
}

static void
choose_any_file (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_open_file (shell, _ ("Import a File"), "gguf json jsonl csv tsv txt md", open_anything);
}

static void
choose_model_file (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_open_file (shell, _ ("Import a Model (GGUF or config.json) or Epoch AI’s CSV"),
                 "gguf json csv", open_entries);
}

static void
choose_cards_file (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_open_file (shell, _ ("Import Cards"), "csv tsv txt", open_entries);
}

static void
choose_folder (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_open_folder (shell, _ ("Import Every GGUF in a Folder"), open_entries);
}

static gboolean
fetch (TpsForm *form, gpointer shell, GError **error)
{
  const char *text = tps_form_get_text (form, "repository");
  g_auto (TpsHubName) name = { 0 };

  if (!tps_hub_name_parse (text != NULL ? text : "", g_getenv ("HF_ENDPOINT"), &name, error))
    return tps_form_reject (form, "repository");
  start (shell, (const char *[]){ text, NULL }, TRUE);
  return TRUE;
}

static void
ask_for_repository (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  TpsForm *form = tps_form_new (_ ("Hugging Face"), _ ("_Fetch"), fetch, shell, NULL);

  tps_row_page_add_group (
      tps_form_get_page (form), NULL,
      _ ("Name a model, such as Qwen/Qwen3-8B. Only its description is fetched."));
  tps_form_add_text (form, "repository", _ ("Name or Address"), NULL);
  tps_form_present (form, shell);
}

void
tps_import_actions_install (TpsShell *shell)
{
  static const GActionEntry actions[] = {
    { "import-file", choose_any_file },   { "import-model", choose_model_file },
    { "import-folder", choose_folder },   { "import-installed", find_installed },
    { "import-hub", ask_for_repository }, { "import-cards", choose_cards_file }
  };
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (shell), actions, G_N_ELEMENTS (actions), shell);
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_MODELS, _ ("_Installed Models…"),
                           "win.import-installed");
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_MODELS, _ ("_Model from a File…"),
                           "win.import-model");
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_MODELS, _ ("Models from a _Folder…"),
                           "win.import-folder");
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_MODELS, _ ("Model from _Hugging Face…"),
                           "win.import-hub");
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_CARDS, _ ("Cards from C_SV…"), "win.import-cards");
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), shell);
  gtk_widget_add_controller (GTK_WIDGET (shell), GTK_EVENT_CONTROLLER (target));
}
