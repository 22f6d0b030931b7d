/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-installed-dialog.h"

#include "tps-error.h"
#include "tps-form.h"
#include "tps-import-outcome.h"
#include "tps-rows.h"
#include "tps-units.h"

#include <glib/gi18n.h>

typedef struct
{
  TpsImport *import;
  GArray *found;     /* of TpsModelChange */
  GPtrArray *checks; /* one for each */
} Offer;

static void
offer_free (gpointer data)
{
  Offer *offer = data;

  tps_import_free (offer->import);
  g_array_unref (offer->found);
  g_ptr_array_unref (offer->checks);
  g_free (offer);
}

static gboolean
add_chosen (TpsForm *form, gpointer data, GError **error)
{
  Offer *offer = data;

  g_array_set_size (offer->import->models, 0);
  for (guint i = 0; i < offer->found->len; i++)
    if (gtk_check_button_get_active (offer->checks->pdata[i]))
      g_array_append_vals (offer->import->models, &g_array_index (offer->found, TpsModelChange, i),
                           1);
  if (offer->import->models->len == 0)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("Choose at least one model"));
  return tps_form_write (form, &tps_borrowed_import_write, offer->import);
}

static GtkWidget *
add_row (TpsRowPage *page, const TpsModelChange *model)
{
  const TpsModelSpec *spec = &model->entry.record.spec;
  g_autofree char *parameters = tps_format_parameters (spec->parameters);
  g_autofree char *size =
      spec->file.tensor_bytes > 0 ? tps_format_gib (spec->file.tensor_bytes / TPS_GIB) : NULL;
  g_autofree char *subtitle =
      tps_join_parts (parameters, spec->file.quant_name, size,
                      model->change != TPS_CHANGE_ADDED ? _ ("Already added") : NULL);
  AdwActionRow *row = tps_row_page_add (page, tps_row_new (model->entry.record.name, subtitle));
  GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "active", TRUE, "valign", GTK_ALIGN_CENTER, NULL);

  adw_action_row_add_prefix (row, check);
  adw_action_row_set_activatable_widget (row, check);
  return check;
}

void
tps_offer_installed (TpsShell *shell, TpsImport *import)
{
  Offer *offer;
  TpsForm *form;

  if (import->models->len == 0)
    {
      tps_alert (
          shell, _ ("No Models Found"),
          import->notes->len > 0
              ? import->notes->pdata[0]
              : _ (
                  "TpsCalc looked in the usual folders of Ollama, LM Studio, llama.cpp and Hugging Face. If yours are elsewhere, use Models from a Folder."));
      tps_import_free (import);
      return;
    }
  offer = g_memdup2 (&(Offer){ import, g_array_copy (import->models), g_ptr_array_new () },
                     sizeof (Offer));
  form = tps_form_new (_ ("Installed Models"), _ ("_Add"), add_chosen, offer, offer_free);
  tps_row_page_add_group (
      tps_form_get_page (form), NULL,
      _ ("These are on this computer already. Once added, each is estimated as the very file that you have."));
  for (guint i = 0; i < offer->found->len; i++)
    g_ptr_array_add (offer->checks, add_row (tps_form_get_page (form),
                                             &g_array_index (offer->found, TpsModelChange, i)));
  tps_form_present (form, shell);
}
