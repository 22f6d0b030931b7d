/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-picker.h"

#include "tps-error.h"
#include "tps-labels.h"
#include "tps-match.h"
#include "tps-model-filter.h"
#include "tps-result-order.h"
#include "tps-search.h"
#include "tps-shell.h"
#include "tps-stated-format.h"
#include "tps-units.h"

#include <glib/gi18n.h>

struct _TpsPicker
{
  AdwDialog parent_instance;

  TpsState *state;
  GtkSearchEntry *search_entry;
  GtkStack *stack;
  GtkListView *list_view;
  GtkSingleSelection *selection;

  gboolean picks_models;
  GPtrArray *entries; /* likeliest first */
  GListStore *found;
  gpointer parent;        /* weak */
  TpsPicked picked;       /* NULL: the model becomes the state's */
  TpsStatedFormat format; /* of the name that is typed */
};

G_DEFINE_FINAL_TYPE (TpsPicker, tps_picker, ADW_TYPE_DIALOG)

/* Takes `part`, which may be NULL. */
static void
append_part (GString *line, char *part)
{
  if (part != NULL)
    g_string_append_printf (line, "%s%s", line->len > 0 ? " · " : "", part);
  g_free (part);
}

char *
tps_model_dup_subtitle (TpsModel *model)
{
  const TpsModelRecord *record = tps_model_get_record (model);
  GString *line = g_string_new (NULL);

  if (tps_model_get_origin (model) == TPS_ORIGIN_USER)
    append_part (line, g_strdup (_ ("Yours")));
  if (!tps_model_has_open_weights (model))
    append_part (line, g_strdup (_ ("No open weights")));
  if (tps_model_get_kind (model) == TPS_MODEL_KIND_ENCODER)
    append_part (line, g_strdup (_ ("Encoder")));
  append_part (line, tps_format_parameters (record->spec.parameters));
  append_part (line, tps_format_month (record->spec.published));
  if (record->organisation != NULL)
    append_part (line, g_strndup (record->organisation, strcspn (record->organisation, ";")));
  return g_string_free (line, FALSE);
}

char *
tps_card_dup_subtitle (TpsCard *card)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);
  GString *line = g_string_new (spec->vendor_name);

  append_part (line, g_strdup (tps_segment_label (spec->segment)));
  append_part (line, tps_format_gib (spec->memory_gib));
  append_part (line, tps_format_gbs (spec->bandwidth_gbs));
  append_part (line, tps_card_dup_badges (card));
  return g_string_free (line, FALSE);
}

static gboolean
is_out_of_the_way (gpointer entry)
{
  if (TPS_IS_CARD (entry))
    return tps_card_get_standing (entry) == TPS_STANDING_HIDDEN;
  return tps_model_get_origin (entry) != TPS_ORIGIN_USER
         && (!tps_model_has_open_weights (entry)
             || tps_model_get_kind (entry) != TPS_MODEL_KIND_CHAT);
}

/* What the command line would take the text for, so that Enter picks the same; or the entries that
 * it would ask about. */
static GPtrArray *
find_named (TpsPicker *self, const char *text)
{
  TpsCatalog *catalog = tps_state_get_catalog (self->state);
  g_autoptr (GPtrArray) candidates = NULL;
  g_autoptr (GError) error = NULL;
  GPtrArray *named = g_ptr_array_new ();
  gpointer exact = self->picks_models ? (gpointer) tps_match_model_and_format (
                       catalog, text, &self->format, &candidates, &error)
                                      : tps_match_card (catalog, text, &candidates, &error);

  if (exact != NULL)
    g_ptr_array_add (named, exact);
  else if (g_error_matches (error, TPS_ERROR, TPS_ERROR_AMBIGUOUS_NAME))
    g_ptr_array_extend (named, candidates, NULL, NULL);
  if (exact == NULL && self->picks_models)
    {
      g_auto (TpsModelName) name = tps_model_name_parse (text);

      self->format = name.format;
    }
  return named;
}

static int
compare_qualities (gconstpointer a, gconstpointer b, gpointer task)
{
  TpsArea area = ((const TpsTask *) task)->area;

  return tps_compare_figures (tps_model_get_quality ((TpsModel *) a, area).mean,
                              tps_model_get_quality ((TpsModel *) b, area).mean, TRUE);
}

static void
search (TpsPicker *self)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->search_entry)));
  const TpsTask *task = self->picks_models ? tps_model_task_take_word (text) : NULL;
  g_autoptr (TpsSearch) words = tps_search_new (text);
  gboolean is_browsing = tps_search_is_empty (words);
  g_autoptr (GPtrArray) named = NULL;
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  self->format = (TpsStatedFormat){ 0 };
  named = is_browsing ? g_ptr_array_new () : find_named (self, text);
  for (guint i = 0; i < self->entries->len; i++)
    {
      gpointer entry = self->entries->pdata[i];

      if (task != NULL && !task->is_for (entry))
        continue;
      if (g_ptr_array_find (named, entry, NULL))
        g_ptr_array_insert (found, named->len > 1 || is_out_of_the_way (entry) ? -1 : 0, entry);
      else if (is_browsing ? !is_out_of_the_way (entry)
                           : tps_search_matches (words, self->picks_models
                                                            ? tps_model_get_search_words (entry)
                                                            : tps_card_get_search_words (entry)))
        g_ptr_array_add (found, entry);
    }
  if (task != NULL)
    g_ptr_array_sort_values_with_data (found, compare_qualities, (gpointer) task);
  g_list_store_splice (self->found, 0, g_list_model_get_n_items (G_LIST_MODEL (self->found)),
                       found->pdata, found->len);
  gtk_stack_set_visible_child_name (self->stack, found->len > 0 ? "list" : "empty");
  if (found->len > 0)
    gtk_list_view_scroll_to (self->list_view, 0, GTK_LIST_SCROLL_SELECT, NULL);
}

static void
use_model (gpointer parent, TpsModel *model, const TpsStatedFormat *format)
{
  TpsState *state = tps_state_of (parent);
  const TpsRuntime *runtime = tps_state_get_scenario (state)->runtime;
  TpsScenario scenario;

  tps_state_set_model (state, model);
  /* One of the user's files runs as what it is. */
  if (format->bits == 0 || tps_model_get_spec (model)->file.tensor_bytes > 0)
    return;
  scenario = *tps_state_get_scenario (state);
  scenario.runtime =
      tps_find_runtime_for_stated (format, tps_model_get_spec (model), &scenario, NULL);
  tps_scenario_pin_stated (&scenario, format);
  tps_state_set_scenario (state, &scenario);
  if (scenario.runtime != runtime)
    /* Translators: a format such as AWQ, and a program such as vLLM. */
    tps_toast (parent, _ ("Using %1$s under %2$s"), scenario.quant->name, scenario.runtime->name);
  else
    /* Translators: a format such as Q4_K_M. */
    tps_toast (parent, _ ("Using %s, from the name"), scenario.quant->name);
}

static void
pick (TpsPicker *self, guint position)
{
  g_autoptr (GObject) entry = g_list_model_get_item (G_LIST_MODEL (self->found), position);
  gpointer parent = self->parent;
  TpsPicked picked = self->picked;
  TpsStatedFormat format = self->format;

  if (entry == NULL)
    return;
  adw_dialog_close (ADW_DIALOG (self));
  if (parent != NULL && picked != NULL)
    picked (entry, parent);
  else if (parent != NULL)
    use_model (parent, TPS_MODEL (entry), &format);
}

static void
pick_selected (TpsPicker *self)
{
  pick (self, gtk_single_selection_get_selected (self->selection));
}

/* The arrows move the selection while the focus stays in the search field. */
static gboolean
on_key_pressed (TpsPicker *self, guint key)
{
  int step = key == GDK_KEY_Down ? 1 : key == GDK_KEY_Up ? -1 : 0;
  guint position = gtk_single_selection_get_selected (self->selection) + step;

  if (step != 0 && position < g_list_model_get_n_items (G_LIST_MODEL (self->found)))
    gtk_list_view_scroll_to (self->list_view, position, GTK_LIST_SCROLL_SELECT, NULL);
  return step != 0;
}

static void
set_up_row (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                 "margin-top", 6, "margin-bottom", 6, NULL);
  GtkWidget *subtitle = gtk_inscription_new (NULL);
  GtkWidget *title = gtk_inscription_new (NULL);

  gtk_widget_set_css_classes (subtitle, (const char *[]){ "caption", "dim-label", NULL });
  gtk_inscription_set_text_overflow (GTK_INSCRIPTION (title),
                                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  gtk_inscription_set_text_overflow (GTK_INSCRIPTION (subtitle),
                                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  gtk_box_append (GTK_BOX (box), title);
  gtk_box_append (GTK_BOX (box), subtitle);
  gtk_list_item_set_child (item, box);
}

static void
bind_row (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  gpointer entry = gtk_list_item_get_item (item);
  GtkWidget *box = gtk_list_item_get_child (item);
  const char *name = TPS_IS_MODEL (entry) ? tps_model_get_name (entry) : tps_card_get_name (entry);
  g_autofree char *subtitle =
      TPS_IS_MODEL (entry) ? tps_model_dup_subtitle (entry) : tps_card_dup_subtitle (entry);

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_first_child (box)), name);
  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_last_child (box)), subtitle);
  gtk_list_item_set_accessible_label (item, name);
  gtk_list_item_set_accessible_description (item, subtitle);
}

static void
tps_picker_dispose (GObject *object)
{
  TpsPicker *self = TPS_PICKER (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), TPS_TYPE_PICKER);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_clear_object (&self->found);
  g_clear_weak_pointer (&self->parent);

  G_OBJECT_CLASS (tps_picker_parent_class)->dispose (object);
}

static void
tps_picker_class_init (TpsPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_picker_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/example/TpsCalc/tps-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsPicker, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TpsPicker, stack);
  gtk_widget_class_bind_template_child (widget_class, TpsPicker, list_view);
  gtk_widget_class_bind_template_child (widget_class, TpsPicker, selection);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, pick);
  gtk_widget_class_bind_template_callback (widget_class, pick_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, adw_dialog_close);
}

static void
tps_picker_init (TpsPicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->found = g_list_store_new (G_TYPE_OBJECT);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->found));
  gtk_search_entry_set_key_capture_widget (self->search_entry, GTK_WIDGET (self));
}

static void
present (GPtrArray *entries, const char *title, const char *placeholder, gpointer parent,
         TpsPicked picked)
{
  TpsPicker *self = g_object_new (TPS_TYPE_PICKER, "title", title, NULL);

  self->state = tps_state_of (parent);
  self->entries = entries;
  self->picks_models = TPS_IS_MODEL (entries->pdata[0]);
  self->picked = picked;
  g_set_weak_pointer (&self->parent, parent);
  gtk_search_entry_set_placeholder_text (self->search_entry, placeholder);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->search_entry),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, placeholder, -1);
  search (self);
  adw_dialog_present (ADW_DIALOG (self), parent);
}

void
tps_pick_model (gpointer parent, TpsPicked picked)
{
  GPtrArray *models = tps_catalog_dup_models (tps_state_get_catalog (tps_state_of (parent)));

  g_ptr_array_sort_values (models, (GCompareFunc) tps_model_compare_by_appeal);
  present (models, _ ("Choose a Model"), _ ("Search models"), parent, picked);
}

/* The user's own, then what is current, then cards for a desk before the rest; newest first. */
static double
rank_card (TpsCard *card)
{
  double year = tps_card_get_year (card);
  gboolean is_desktop = g_str_equal (tps_card_get_spec (card)->segment, "desktop");
  /* Such as "(GA104)", which came later but is not the one that people mean. */
  gboolean is_variant = strchr (tps_card_get_name (card), '(') != NULL;

  return (tps_card_get_origin (card) == TPS_ORIGIN_USER ? 0 : 1e4)
         + 1e3 * tps_card_get_standing (card) + (is_desktop ? 0 : 1e2) + (is_variant ? 1 : 0)
         - (year > 0 ? year : 2000);
}

static int
compare_cards (gconstpointer a, gconstpointer b)
{
  double lead = rank_card ((TpsCard *) a) - rank_card ((TpsCard *) b);

  return (lead > 0) - (lead < 0);
}

void
tps_pick_card (gpointer parent, TpsPicked picked)
{
  GPtrArray *cards = tps_catalog_dup_cards (tps_state_get_catalog (tps_state_of (parent)));

  g_ptr_array_sort_values (cards, compare_cards);
  present (cards, _ ("Choose a Card"), _ ("Search cards"), parent, picked);
}
