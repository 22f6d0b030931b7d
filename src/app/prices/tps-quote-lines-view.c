/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-lines-view.h"

#include "tps-form.h"
#include "tps-pick-row.h"
#include "tps-price-forms.h"
#include "tps-quote-row.h"
#include "tps-rows.h"

#include <glib/gi18n.h>

#define MAX_QUOTED_CHARACTERS 400

/* Each doubt is a group; these follow. */
enum
{
  GROUP_WHICH_CARD = TPS_N_DOUBTS,
  GROUP_CARDS,
  GROUP_OTHERS,
  GROUP_LEFT_OUT,
  N_GROUPS,
};

/* What the user said of one line. */
typedef struct
{
  gboolean is_typed;
  TpsCard *card;
  gboolean is_kept; /* without a card, as what it is */
  gboolean used;
  TpsMoney price; /* the one that was typed, or accepted */
  guint accepted; /* doubts */
} Mend;

/* A heading, or a line. */
typedef struct
{
  guint group;
  int line; /* an index; -1 for the heading */
  guint n_acceptable;
} Entry;

struct _TpsQuoteLinesView
{
  AdwBin parent_instance;

  GtkListView *view;
  GtkStringList *items; /* an empty text for each entry */
  GArray *entries;
  TpsQuoteList *list;
  guint sheet;
  GHashTable *mends; /* by line number */
  guint mended_position;
};

G_DEFINE_FINAL_TYPE (TpsQuoteLinesView, tps_quote_lines_view, ADW_TYPE_BIN)

static guint changed_signal;

static guint
find_group (const TpsQuoteLine *line)
{
  TpsQuoteLine priced = { .doubts = line->doubts & TPS_DOUBTS_WITHOUT_PRICE };

  if (tps_quote_line_is_kept (line))
    return line->card != NULL ? GROUP_CARDS : GROUP_OTHERS;
  if (!tps_quote_line_needs_answer (line))
    return GROUP_LEFT_OUT;
  if (line->card == NULL && line->goods.thing == TPS_THING_CARD)
    return GROUP_WHICH_CARD;
  return tps_quote_line_get_doubt (priced.doubts != 0 ? &priced : line);
}

static const char *
get_heading (guint group)
{
  static const char *const headings[N_GROUPS] = {
    [TPS_DOUBT_WORDS] = N_ ("Is It a Card?"),
    [TPS_DOUBT_BUNDLE] = N_ ("Is It the Card Alone?"),
    [TPS_DOUBT_COUNT] = N_ ("Is It One Card?"),
    [TPS_DOUBT_HEADING] = N_ ("Under Another Heading"),
    [TPS_DOUBT_REMARK] = N_ ("With a Remark"),
    [TPS_DOUBT_CONDITION] = N_ ("New or Used?"),
    [TPS_DOUBT_NO_PRICE] = N_ ("No Price"),
    [TPS_DOUBT_UNREADABLE] = N_ ("Unreadable Price"),
    [TPS_DOUBT_DECIMAL_MARK] = N_ ("Decimals or Thousands?"),
    [TPS_DOUBT_STRAY_CELLS] = N_ ("Cells Out of Place"),
    [TPS_DOUBT_CURRENCY] = N_ ("Which Currency?"),
    [TPS_DOUBT_UNLIKELY] = N_ ("Unlikely Price"),
    [TPS_DOUBT_NO_RATE] = N_ ("Unchecked Price"),
    [TPS_DOUBT_COLUMN] = N_ ("Which Price?"),
    [TPS_DOUBT_DISCOUNT] = N_ ("With a Discount"),
    [TPS_DOUBT_TOTAL] = N_ ("Does Not Add Up"),
    [TPS_DOUBT_VOLUME] = N_ ("With a Discount"),
    [TPS_DOUBT_DATE_ORDER] = N_ ("Day or Month First?"),
    [TPS_DOUBT_DATE] = N_ ("Unreadable Date"),
    [GROUP_WHICH_CARD] = N_ ("Which Card?"),
    [GROUP_CARDS] = N_ ("Ready"),
    [GROUP_OTHERS] = N_ ("Kept with the Quote"),
    [GROUP_LEFT_OUT] = N_ ("Left Out"),
  };

  return _ (headings[group]);
}

static Entry *
get_entry (TpsQuoteLinesView *self, guint position)
{
  return &g_array_index (self->entries, Entry, position);
}

static void
apply_mend (TpsQuoteLinesView *self, TpsQuoteLine *line)
{
  const Mend *mend = g_hash_table_lookup (self->mends, GUINT_TO_POINTER (line->line));

  /* With other columns it may have another price, which nobody has accepted. */
  if (mend != NULL && tps_money_equal (mend->price, tps_money_of (line->units, line->currency)))
    tps_quote_line_accept (line, mend->accepted);
  if (mend == NULL || !mend->is_typed)
    return;
  if (mend->card != NULL || !mend->is_kept)
    tps_quote_line_set_card (line, mend->card);
  line->is_left_out = mend->card == NULL && !mend->is_kept;
  if (line->is_left_out)
    return;
  line->listing.used = mend->used;
  line->units = mend->price.units;
  line->currency = g_intern_string (mend->price.currency);
  line->doubts = 0;
}

static void
list_entries (TpsQuoteLinesView *self)
{
  guint n_old = self->entries->len, n_lines = self->list->lines->len;
  g_autofree guint8 *groups = g_new (guint8, n_lines + 1);
  g_autofree const char **texts = NULL;

  gtk_string_list_splice (self->items, 0, n_old, NULL);
  g_array_set_size (self->entries, 0);
  for (guint i = 0; i < n_lines; i++)
    groups[i] = find_group (tps_quote_list_at (self->list, i));
  for (guint group = 0; group < N_GROUPS; group++)
    for (guint i = 0, heading = self->entries->len; i < n_lines; i++)
      {
        if (groups[i] != group)
          continue;
        if (heading == self->entries->len)
          g_array_append_vals (self->entries, &(Entry){ group, -1 }, 1);
        g_array_append_vals (self->entries, &(Entry){ group, (int) i }, 1);
        get_entry (self, heading)->n_acceptable +=
            group < TPS_N_DOUBTS
            && tps_quote_line_can_be_accepted (tps_quote_list_at (self->list, i));
      }
  texts = g_new0 (const char *, self->entries->len + 1);
  for (guint i = 0; i < self->entries->len; i++)
    texts[i] = "";
  gtk_string_list_splice (self->items, 0, 0, texts);
}

/* The focus stays in its place, where the next question now is. */
static void
show_change (TpsQuoteLinesView *self, guint position)
{
  list_entries (self);
  gtk_list_view_scroll_to (self->view, MIN (position, self->entries->len - 1),
                           GTK_LIST_SCROLL_FOCUS, NULL);
  g_signal_emit (self, changed_signal, 0);
}

static void
accept_group (GtkWidget *button, GtkListItem *item)
{
  TpsQuoteLinesView *self =
      TPS_QUOTE_LINES_VIEW (gtk_widget_get_ancestor (button, TPS_TYPE_QUOTE_LINES_VIEW));
  guint heading = gtk_list_item_get_position (item);

  for (guint i = heading + 1; i < self->entries->len && get_entry (self, i)->line >= 0; i++)
    {
      TpsQuoteLine *line = tps_quote_list_at (self->list, get_entry (self, i)->line);
      const Mend *old = g_hash_table_lookup (self->mends, GUINT_TO_POINTER (line->line));
      Mend mend = { .price = tps_money_of (line->units, line->currency),
                    .accepted = TPS_DOUBT_BIT (get_entry (self, i)->group)
                                | (old != NULL ? old->accepted : 0) };

      g_hash_table_insert (self->mends, GUINT_TO_POINTER (line->line),
                           g_memdup2 (&mend, sizeof mend));
      apply_mend (self, line);
    }
  show_change (self, heading);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static gboolean
save_mend (TpsForm *form, gpointer data, GError **error)
{
  TpsQuoteLinesView *self = data;
  TpsQuoteLine *line =
      tps_quote_list_at (self->list, get_entry (self, self->mended_position)->line);
  Mend mend = {
    .is_typed = TRUE,
    .card = tps_pick_row_get (tps_form_find (form, "card")),
    .is_kept = line->goods.thing != TPS_THING_CARD && tps_form_get_switch (form, "kept"),
    .used = tps_form_get_switch (form, "used"),
  };

  if ((mend.card != NULL || mend.is_kept) && !tps_form_get_money (form, TRUE, &mend.price, error))
    return FALSE;
  g_hash_table_insert (self->mends, GUINT_TO_POINTER (line->line), g_memdup2 (&mend, sizeof mend));
  apply_mend (self, line);
  show_change (self, self->mended_position);
  return TRUE;
}

static void
mend_line (TpsQuoteLinesView *self, guint position)
{
  const TpsQuoteLine *line;
  const char *currency;
  g_autofree char *title = NULL;
  g_autofree char *quoted = NULL;
  g_autofree char *shown = NULL;
  TpsPickRow *card_row;
  TpsForm *form;

  if (get_entry (self, position)->line < 0)
    return;
  line = tps_quote_list_at (self->list, get_entry (self, position)->line);
  currency = line->currency != NULL ? line->currency : tps_offered_currency (tps_state_of (self));
  title = g_strdup_printf (_ ("Line %u"), line->line);
  quoted = tps_join_parts (line->text, line->price_text);
  shown = g_utf8_truncate_middle (quoted, MAX_QUOTED_CHARACTERS);
  form = tps_form_new (title, _ ("_Done"), save_mend, self, NULL);
  card_row = tps_pick_row_new (TPS_TYPE_CARD, _ ("Card"),
                               line->goods.thing == TPS_THING_CARD ? _ ("None: leave the line out")
                                                                   : _ ("Not a card"));

  self->mended_position = position;
  for (guint i = 0; i < line->listing.n_candidates; i++)
    tps_pick_row_offer (card_row, line->listing.candidates[i]);
  tps_pick_row_set (card_row, line->card);
  tps_row_page_add_group (tps_form_get_page (form), NULL, shown);
  tps_form_add (form, "card", card_row);
  if (line->goods.thing != TPS_THING_CARD)
    tps_form_add_switch (form, "kept", _ ("Keep with the Quote"), !line->is_left_out);
  tps_form_add_money (form, _ ("Price of One"),
                      tps_money_of (line->units, line->units > 0 ? currency : NULL), currency);
  tps_form_add_switch (form, "used", _ ("Second-Hand"), line->listing.used);
  tps_form_present (form, self);
}

static GtkWidget *
make_heading (const Entry *entry, GtkListItem *item)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-top", 12, "margin-start", 6,
                                 "margin-end", 6, NULL);
  g_autofree char *label = NULL;
  GtkWidget *button;

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", get_heading (entry->group), "xalign", 0.0,
                                "wrap", TRUE, "hexpand", TRUE, "css-classes",
                                (const char *[]){ "heading", NULL }, NULL));
  if (entry->n_acceptable == 0)
    return box;
  label = entry->n_acceptable == 1
              ? g_strdup (_ ("Accept"))
              : g_strdup_printf (ngettext ("Accept All %u", "Accept All %u", entry->n_acceptable),
                                 entry->n_acceptable);
  button = g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  get_heading (entry->group), -1);
  g_signal_connect_object (button, "clicked", G_CALLBACK (accept_group), item, G_CONNECT_DEFAULT);
  gtk_box_append (GTK_BOX (box), button);
  return box;
}

/* Headings are items, as the keyboard cannot reach a button in a list's own headers. */
static void
bind_item (TpsQuoteLinesView *self, GtkListItem *item)
{
  const Entry *entry = get_entry (self, gtk_list_item_get_position (item));

  gtk_list_item_set_activatable (item, entry->line >= 0);
  if (entry->line < 0)
    {
      gtk_list_item_set_child (item, make_heading (entry, item));
      return;
    }
  if (!TPS_IS_QUOTE_ROW (gtk_list_item_get_child (item)))
    gtk_list_item_set_child (item, g_object_new (TPS_TYPE_QUOTE_ROW, NULL));
  tps_quote_row_set (TPS_QUOTE_ROW (gtk_list_item_get_child (item)),
                     tps_quote_list_at (self->list, entry->line));
}

static void
tps_quote_lines_view_finalize (GObject *object)
{
  TpsQuoteLinesView *self = TPS_QUOTE_LINES_VIEW (object);

  g_array_unref (self->entries);
  g_hash_table_unref (self->mends);
  G_OBJECT_CLASS (tps_quote_lines_view_parent_class)->finalize (object);
}

static void
tps_quote_lines_view_class_init (TpsQuoteLinesViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tps_quote_lines_view_finalize;
  changed_signal = g_signal_new ("changed", TPS_TYPE_QUOTE_LINES_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
tps_quote_lines_view_init (TpsQuoteLinesView *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->mends = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->items = gtk_string_list_new (NULL);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_item), self, G_CONNECT_SWAPPED);
  self->view = GTK_LIST_VIEW (gtk_list_view_new (
      GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->items))), factory));
  g_object_set (self->view, "single-click-activate", TRUE, "tab-behavior", GTK_LIST_TAB_ITEM, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "navigation-sidebar");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Lines of the price list"), -1);
  g_signal_connect_object (self->view, "activate", G_CALLBACK (mend_line), self, G_CONNECT_SWAPPED);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                   GTK_POLICY_NEVER, "child", self->view, NULL));
}

void
tps_quote_lines_view_set (TpsQuoteLinesView *self, TpsQuoteList *list)
{
  if (list->sheet != self->sheet)
    g_hash_table_remove_all (self->mends);
  self->sheet = list->sheet;
  self->list = list;
  for (guint i = 0; i < list->lines->len; i++)
    apply_mend (self, tps_quote_list_at (list, i));
  list_entries (self);
}
