/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-list-actions.h"

#include "tps-error.h"
#include "tps-form.h"
#include "tps-memo.h"
#include "tps-save.h"
#include "tps-shortlist-actions.h"
#include "tps-undo.h"

#include <glib/gi18n.h>

static gboolean
store_details (TpsStore *store, gpointer list, GError **error)
{
  return (((TpsShortlist *) list)->id != 0 ? tps_shortlists_update
                                           : tps_shortlists_insert) (store, list, error);
}

static const TpsWrite details_write = { store_details, tps_show_shortlist,
                                        (GDestroyNotify) tps_shortlist_free };

static gboolean
save_details (TpsForm *form, gpointer list, GError **error)
{
  TpsShortlist changed = *(TpsShortlist *) list;

  changed.name = tps_form_get_text (form, "name");
  changed.requester = tps_form_get_text (form, "requester");
  changed.cost_centre = tps_form_get_text (form, "cost-centre");
  if (changed.name != NULL)
    return tps_form_write (form, &details_write, tps_shortlist_copy_empty (&changed));
  g_set_error_literal (error, TPS_ERROR, TPS_ERROR_USAGE, _ ("Enter a name"));
  return tps_form_reject (form, "name");
}

void
tps_list_edit (GtkWidget *widget, const TpsShortlist *list)
{
  TpsShortlist *own = tps_shortlist_copy_empty (
      list != NULL ? list : &(TpsShortlist){ .name = "", .holds_alternatives = TRUE });
  TpsForm *form =
      tps_form_new (list != NULL ? _ ("Shortlist Details") : _ ("New Shortlist"), _ ("_Save"),
                    save_details, own, (GDestroyNotify) tps_shortlist_free);

  tps_form_add_text (form, "name", _ ("Name"), own->name);
  tps_row_page_add_group (tps_form_get_page (form), NULL,
                          _ ("For the memo and the workbook, if you need them."));
  tps_form_add_text (form, "requester", _ ("Requester"), own->requester);
  tps_form_add_text (form, "cost-centre", _ ("Cost Centre"), own->cost_centre);
  tps_form_present (form, widget);
}

void
tps_list_set_alternatives (GtkWidget *widget, const TpsShortlist *list, gboolean holds_alternatives)
{
  TpsShortlist *changed = tps_shortlist_copy_empty (list);

  changed->holds_alternatives = holds_alternatives;
  tps_write (widget, &details_write, changed);
}

static gboolean
remove_list (TpsStore *store, gpointer list, GError **error)
{
  return tps_shortlists_remove (store, ((TpsShortlist *) list)->id, error);
}

void
tps_list_remove (GtkWidget *widget, const TpsShortlist *list)
{
  static const TpsUndoable removal = { remove_list, tps_store_shortlist_as_new,
                                       (GDestroyNotify) tps_shortlist_free, tps_show_shortlist };

  tps_change_with_undo (widget, &removal, tps_shortlist_copy (list),
                        g_strdup_printf (_ ("“%s” removed"), list->name));
}

typedef struct
{
  TpsSnapshot snapshot;
  TpsPurchase *purchase;
  TpsExportKind kind;
} Export;

static GBytes *
write_export (gpointer data, GError **error)
{
  const Export *export = data;

  return tps_purchase_export (export->purchase, export->snapshot.cards, export->kind, error);
}

static void
export_free (gpointer export)
{
  tps_purchase_unref (((Export *) export)->purchase);
  tps_snapshot_free (export);
}

void
tps_list_export (GtkWidget *widget, TpsPurchase *purchase, TpsExportKind kind)
{
  Export export = { tps_state_take_snapshot (tps_state_of (widget), FALSE),
                    tps_purchase_ref (purchase), kind };
  g_autofree char *name =
      g_strconcat (purchase->list->name, ".", tps_export_kind_get_extension (kind), NULL);

  tps_save (widget, name, write_export, g_memdup2 (&export, sizeof export), export_free);
}
