/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-result-table.h"

#include "tps-glossary.h"
#include "tps-row-list.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_WIDTH 280
#define COMPACT_BELOW_SP 500
#define MIN_HEIGHT 100
#define MIN_ROW_HEIGHT 44
#define LEAST_HEIGHT_ABOVE_ROWS 130 /* the header bar, a search field and the titles */
#define CATCH_UP_MS 150
#define COLUMN_KEY "tps-table-column"

struct _TpsResultTable
{
  AdwBreakpointBin parent_instance;

  GtkColumnView *view;
  GtkSingleSelection *selection;
  TpsRowList *rows;
  GArray *results;
  TpsTableContext context;
  AdwBreakpoint *compact_breakpoint;

  const TpsTableColumn *columns;
  guint n_columns;
  GHashTable *bound_cells; /* cell widget to its Binding */

  guint catch_up_source;
  TpsOrder order;
  gboolean is_showing_order;

  GMenuModel *(*create_menu) (const TpsResult *result);
  GtkWidget *menu_popover;
  TpsState *state; /* NULL without ticks */
};

typedef struct
{
  const TpsTableColumn *column;
  GtkColumnViewCell *cell;
  gboolean is_stale;
} Binding;

G_DEFINE_FINAL_TYPE (TpsResultTable, tps_result_table, ADW_TYPE_BREAKPOINT_BIN)

static GParamSpec *order_property;
static guint activated_signal;

static const TpsResult *
get_bound_result (TpsResultTable *self, const Binding *binding)
{
  return tps_row_list_get_result (self->rows, gtk_column_view_cell_get_position (binding->cell));
}

static void
fill_cell (gpointer widget, gpointer data, gpointer table)
{
  Binding *binding = data;
  TpsResultTable *self = table;
  const TpsResult *result = get_bound_result (self, binding);

  binding->is_stale = FALSE;
  self->context.compared = self->state != NULL ? tps_state_get_compared (self->state) : NULL;
  if (result != NULL)
    tps_table_column_fill_cell (binding->column, widget, result, &self->context);
}

static void
fill_if_stale (gpointer widget, gpointer binding, gpointer table)
{
  if (binding != NULL && ((Binding *) binding)->is_stale)
    fill_cell (widget, binding, table);
}

static void
fill_if_showing (gpointer widget, gpointer binding, gpointer table)
{
  ((Binding *) binding)->is_stale = TRUE;
  if (gtk_widget_get_mapped (widget))
    fill_cell (widget, binding, table);
}

static void
catch_up (gpointer table)
{
  TpsResultTable *self = table;

  self->catch_up_source = 0;
  g_hash_table_foreach (self->bound_cells, fill_if_stale, self);
}

/* Nine in ten of the view's rows are out of sight. Only a screen reader sees those, so they wait
 * until the slider rests. */
static void
fill_cells (TpsResultTable *self)
{
  g_hash_table_foreach (self->bound_cells, fill_if_showing, self);
  g_clear_handle_id (&self->catch_up_source, g_source_remove);
  self->catch_up_source = g_timeout_add_once (CATCH_UP_MS, catch_up, self);
}

static void
on_cell_mapped (TpsResultTable *self, GtkWidget *widget)
{
  fill_if_stale (widget, g_hash_table_lookup (self->bound_cells, widget), self);
}

static void
set_up_cell (GObject *factory, GtkColumnViewCell *cell, TpsResultTable *self)
{
  GtkWidget *widget = tps_table_column_create_cell (g_object_get_data (factory, COLUMN_KEY));

  g_signal_connect_swapped (widget, "map", G_CALLBACK (on_cell_mapped), self);
  gtk_column_view_cell_set_child (cell, widget);
}

static void
bind_cell (GObject *factory, GtkColumnViewCell *cell, TpsResultTable *self)
{
  Binding *binding =
      g_memdup2 (&(Binding){ g_object_get_data (factory, COLUMN_KEY), cell }, sizeof (Binding));

  g_hash_table_insert (self->bound_cells, gtk_column_view_cell_get_child (cell), binding);
  fill_cell (gtk_column_view_cell_get_child (cell), binding, self);
}

static void
unbind_cell (GObject *factory, GtkColumnViewCell *cell, TpsResultTable *self)
{
  g_hash_table_remove (self->bound_cells, gtk_column_view_cell_get_child (cell));
}

/* The cell at or around a widget of a row. */
static const Binding *
find_binding (TpsResultTable *self, GtkWidget *widget)
{
  const Binding *binding = NULL;

  if (widget == NULL || gtk_widget_get_parent (widget) == GTK_WIDGET (self->view)
      || !gtk_widget_is_ancestor (widget, GTK_WIDGET (self->view)))
    return NULL;
  for (GtkWidget *inner = widget; binding == NULL && inner != NULL;
       inner = gtk_widget_get_first_child (inner))
    binding = g_hash_table_lookup (self->bound_cells, inner);
  return binding != NULL ? binding
                         : g_hash_table_lookup (self->bound_cells, gtk_widget_get_parent (widget));
}

static gboolean
on_query_tooltip (TpsResultTable *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const Binding *binding =
      find_binding (self, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT));
  g_autofree char *text =
      binding != NULL && !by_keyboard
          ? tps_table_column_dup_tooltip (binding->column, get_bound_result (self, binding))
          : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static gboolean
show_menu (TpsResultTable *self, GtkWidget *widget, const graphene_point_t *point)
{
  const Binding *binding = find_binding (self, widget);
  g_autoptr (GMenuModel) menu = NULL;
  graphene_rect_t area;

  if (binding == NULL || self->create_menu == NULL
      || !gtk_widget_compute_bounds (widget, GTK_WIDGET (self->view), &area))
    return FALSE;
  if (point != NULL)
    area = GRAPHENE_RECT_INIT (point->x, point->y, 1, 1);
  menu = self->create_menu (get_bound_result (self, binding));
  g_clear_pointer (&self->menu_popover, gtk_widget_unparent);
  self->menu_popover = g_object_new (GTK_TYPE_POPOVER_MENU, "menu-model", menu, "has-arrow", FALSE,
                                     "halign", GTK_ALIGN_START, NULL);
  /* A layout manager presents popovers, and a column view has none. */
  gtk_widget_set_parent (self->menu_popover,
                         adw_breakpoint_bin_get_child (ADW_BREAKPOINT_BIN (self)));
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu_popover),
                               &(GdkRectangle){ (int) area.origin.x, (int) area.origin.y,
                                                (int) area.size.width, (int) area.size.height });
  gtk_popover_popup (GTK_POPOVER (self->menu_popover));
  return TRUE;
}

static void
on_secondary_click (TpsResultTable *self, int n_presses, double x, double y)
{
  show_menu (self, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT),
             &GRAPHENE_POINT_INIT ((float) x, (float) y));
}

static void
show_menu_at_focus (GtkWidget *widget, const char *action, GVariant *parameter)
{
  show_menu (TPS_RESULT_TABLE (widget), gtk_root_get_focus (gtk_widget_get_root (widget)), NULL);
}

static void
on_row_activated (TpsResultTable *self, guint position)
{
  g_signal_emit (self, activated_signal, 0, tps_row_list_get_result (self->rows, position));
}

static gboolean
is_same_question (const TpsResult *a, const TpsResult *b, gboolean lists_models)
{
  if (lists_models)
    return a->model == b->model;
  return a->build.n_parts > 0 && b->build.n_parts > 0
         && tps_build_get_id (&a->build) == tps_build_get_id (&b->build);
}

/* Sorts `rows` and shows them, with the selection on the same card or model as before. */
static void
show_rows (TpsResultTable *self, GPtrArray *rows)
{
  GPtrArray *old = tps_row_list_get (self->rows);
  const TpsResult *selected =
      tps_row_list_get_result (self->rows, gtk_single_selection_get_selected (self->selection));
  gboolean lists_models =
      old->len > 1 && ((TpsResult *) old->pdata[0])->model != ((TpsResult *) old->pdata[1])->model;
  guint position = GTK_INVALID_LIST_POSITION;

  if (self->order.column != NULL)
    tps_results_sort (rows, &self->order);
  self->context.full_bar_tps = NAN;
  for (guint i = 0; i < rows->len; i++)
    {
      const TpsResult *result = rows->pdata[i];

      self->context.full_bar_tps =
          fmax (self->context.full_bar_tps, result->estimate.decode_high_tps);
      if (selected != NULL && position == GTK_INVALID_LIST_POSITION
          && is_same_question (result, selected, lists_models))
        position = i;
    }
  tps_row_list_set (self->rows, rows);
  fill_cells (self);
  gtk_single_selection_set_selected (self->selection, position);
}

static GtkColumnViewColumn *
find_view_column (TpsResultTable *self, const char *key)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);

      if (g_strcmp0 (gtk_column_view_column_get_id (column), key) == 0)
        return column;
    }
  return NULL;
}

static void
set_order (TpsResultTable *self, TpsOrder order)
{
  self->order = order;
  self->is_showing_order = TRUE;
  gtk_column_view_sort_by_column (self->view, find_view_column (self, order.column->key),
                                  order.descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
  self->is_showing_order = FALSE;
  show_rows (self, tps_row_list_get (self->rows));
  tps_result_table_scroll_to_top (self);
  g_object_notify_by_pspec (G_OBJECT (self), order_property);
}

/* The view's sorter only records clicks on headers: GTK's own sorting would start every column
 * ascending, and put unknown figures first when reversed. */
static void
on_header_clicked (TpsResultTable *self, GtkSorterChange change, GtkColumnViewSorter *sorter)
{
  GtkColumnViewColumn *clicked = gtk_column_view_sorter_get_primary_sort_column (sorter);
  const TpsColumn *column;

  if (self->is_showing_order || clicked == NULL)
    return;
  column = tps_column_find (gtk_column_view_column_get_id (clicked));
  set_order (self, (TpsOrder){ column, column == self->order.column
                                           ? gtk_column_view_sorter_get_primary_sort_order (sorter)
                                                 == GTK_SORT_DESCENDING
                                           : column->sorts_descending });
}

static void
tps_result_table_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  TpsResultTable *self = TPS_RESULT_TABLE (object);

  g_value_take_string (value, self->order.column != NULL ? tps_order_to_text (&self->order)
                                                         : g_strdup (""));
}

static void
tps_result_table_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TpsOrder order;

  if (g_value_get_string (value) != NULL
      && tps_order_parse (g_value_get_string (value), &order, NULL))
    set_order (TPS_RESULT_TABLE (object), order);
}

static void
tps_result_table_dispose (GObject *object)
{
  TpsResultTable *self = TPS_RESULT_TABLE (object);

  g_clear_handle_id (&self->catch_up_source, g_source_remove);
  g_clear_pointer (&self->menu_popover, gtk_widget_unparent);

  G_OBJECT_CLASS (tps_result_table_parent_class)->dispose (object);
}

static void
tps_result_table_finalize (GObject *object)
{
  TpsResultTable *self = TPS_RESULT_TABLE (object);

  g_clear_handle_id (&self->catch_up_source, g_source_remove);
  g_clear_pointer (&self->results, g_array_unref);
  g_hash_table_unref (self->bound_cells);
  g_object_unref (self->rows);

  G_OBJECT_CLASS (tps_result_table_parent_class)->finalize (object);
}

static void
tps_result_table_class_init (TpsResultTableClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = tps_result_table_get_property;
  object_class->set_property = tps_result_table_set_property;
  object_class->dispose = tps_result_table_dispose;
  object_class->finalize = tps_result_table_finalize;

  order_property =
      g_param_spec_string ("order", NULL, NULL, "",
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, order_property);
  activated_signal = g_signal_new ("activated", TPS_TYPE_RESULT_TABLE, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_install_action (widget_class, "table.show-menu", NULL, show_menu_at_focus);
}

static void
tps_result_table_init (TpsResultTable *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GtkWidget *scroller;

  self->rows = g_object_new (TPS_TYPE_ROW_LIST, NULL);
  self->bound_cells = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->selection = g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect",
                                  TRUE, "model", self->rows, NULL);
  self->view = GTK_COLUMN_VIEW (gtk_column_view_new (GTK_SELECTION_MODEL (self->selection)));
  g_object_set (self->view, "single-click-activate", TRUE, "reorderable", FALSE,
                "show-row-separators", TRUE, "tab-behavior", GTK_LIST_TAB_ITEM, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "result-table");
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL);
  g_object_set (self, "child", g_object_new (ADW_TYPE_BIN, "child", scroller, NULL),
                "width-request", MIN_WIDTH, "height-request", MIN_HEIGHT, "has-tooltip", TRUE,
                NULL);

  /* Before a search field takes them for its own menu. */
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("<Shift>F10|Menu"),
                        gtk_named_action_new ("table.show-menu")));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_secondary_click), self);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_row_activated), self);
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_header_clicked), self, G_CONNECT_SWAPPED);
}

/* GTK has no API for a title's alignment or tooltip, so this holds back unless the header is as
 * expected. */
static void
dress_last_title (GtkColumnView *view, const TpsTableColumn *column)
{
  GtkWidget *title = gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (view)));
  GtkWidget *box = title != NULL ? gtk_widget_get_first_child (title) : NULL;

  if (!GTK_IS_BOX (box) || column->key == NULL)
    return;
  gtk_widget_set_tooltip_text (title, tps_glossary_explain (column->key));
  if (!tps_table_column_is_figure (column))
    return;
  gtk_widget_set_halign (box, GTK_ALIGN_END);
  gtk_box_reorder_child_after (GTK_BOX (box), gtk_widget_get_last_child (box), NULL);
}

static void
add_view_column (TpsResultTable *self, const TpsTableColumn *column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) view_column =
      gtk_column_view_column_new (tps_table_column_get_title (column), factory);
  g_autoptr (GtkSorter) clickable =
      column->key != NULL ? GTK_SORTER (gtk_custom_sorter_new (NULL, NULL, NULL)) : NULL;

  g_object_set_data (G_OBJECT (factory), COLUMN_KEY, (gpointer) column);
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), self);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cell), self);
  g_signal_connect (factory, "unbind", G_CALLBACK (unbind_cell), self);
  g_object_set (view_column, "id", column->key, "expand", column->expands, "sorter", clickable,
                NULL);
  gtk_column_view_append_column (self->view, view_column);
  dress_last_title (self->view, column);
}

/* The last breakpoint that holds wins, so go from wide to narrow, each hiding all that the wider
 * ones do. */
static void
add_breakpoints (TpsResultTable *self, int below_sp)
{
  AdwBreakpoint *breakpoint;
  int widest_sp = 0;

  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].hidden_below_sp < below_sp)
      widest_sp = MAX (widest_sp, self->columns[i].hidden_below_sp);
  if (widest_sp <= COMPACT_BELOW_SP)
    return;
  breakpoint = adw_breakpoint_new (adw_breakpoint_condition_new_length (
      ADW_BREAKPOINT_CONDITION_MAX_WIDTH, widest_sp, ADW_LENGTH_UNIT_SP));
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].hidden_below_sp >= widest_sp)
      adw_breakpoint_add_setters (breakpoint,
                                  G_OBJECT (find_view_column (self, self->columns[i].key)),
                                  "visible", FALSE, NULL);
  adw_breakpoint_bin_add_breakpoint (ADW_BREAKPOINT_BIN (self), breakpoint);
  add_breakpoints (self, widest_sp);
}

static void
on_breakpoint_changed (TpsResultTable *self)
{
  self->context.is_compact = adw_breakpoint_bin_get_current_breakpoint (ADW_BREAKPOINT_BIN (self))
                             == self->compact_breakpoint;
  fill_cells (self);
}

/* Keeps the speed beside the name or, in a table without one, the next column. */
static void
add_compact_breakpoint (TpsResultTable *self)
{
  const TpsTableColumn *kept = NULL;

  for (const TpsTableColumn *column = self->columns; column < self->columns + self->n_columns;
       column++)
    if (column->kind == TPS_CELL_SPEED
        || (kept == NULL && column > self->columns && column[-1].expands))
      kept = column;
  self->compact_breakpoint = adw_breakpoint_new (adw_breakpoint_condition_new_length (
      ADW_BREAKPOINT_CONDITION_MAX_WIDTH, COMPACT_BELOW_SP, ADW_LENGTH_UNIT_SP));
  for (const TpsTableColumn *column = self->columns; column < self->columns + self->n_columns;
       column++)
    if (column != kept && !column->expands && column->key != NULL && column->kind != TPS_CELL_NONE)
      adw_breakpoint_add_setters (self->compact_breakpoint,
                                  G_OBJECT (find_view_column (self, column->key)), "visible", FALSE,
                                  NULL);
  adw_breakpoint_bin_add_breakpoint (ADW_BREAKPOINT_BIN (self), self->compact_breakpoint);
  g_signal_connect (self, "notify::current-breakpoint", G_CALLBACK (on_breakpoint_changed), NULL);
}

void
tps_result_table_set_columns (TpsResultTable *self, const TpsTableColumn *columns, guint n_columns,
                              const char *label)
{
  self->columns = columns;
  self->n_columns = n_columns;
  for (guint i = 0; i < n_columns; i++)
    if (columns[i].kind != TPS_CELL_NONE)
      add_view_column (self, &columns[i]);
  add_breakpoints (self, G_MAXINT);
  add_compact_breakpoint (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
}

static void
show_all_rows (TpsResultTable *self, GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, show_all_rows, self);
  tps_row_list_set_limit (self->rows, G_MAXUINT);
}

/* The view builds two hundred rows at once, so let it paint one screenful first. */
static void
hold_back_rows (TpsResultTable *self)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));
  int height;

  if (clock == NULL)
    return;
  /* The first results can come before the window has any size but its default. */
  gtk_window_get_default_size (GTK_WINDOW (window), NULL, &height);
  height = MAX (height, gtk_widget_get_height (GTK_WIDGET (window))) - LEAST_HEIGHT_ABOVE_ROWS;
  tps_row_list_set_limit (self->rows, MAX (height, 0) / MIN_ROW_HEIGHT + 1);
  g_signal_connect_object (clock, "after-paint", G_CALLBACK (show_all_rows), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void
tps_result_table_set_rows (TpsResultTable *self, GArray *results, GPtrArray *rows)
{
  /* The old rows are read once more, to keep the selection. */
  g_autoptr (GArray) old_results = self->results;

  if (old_results == NULL)
    hold_back_rows (self);
  self->results = g_array_ref (results);
  show_rows (self, rows);
}

GPtrArray *
tps_result_table_get_rows (TpsResultTable *self)
{
  return tps_row_list_get (self->rows);
}

void
tps_result_table_scroll_to_top (TpsResultTable *self)
{
  if (tps_row_list_get (self->rows)->len > 0)
    gtk_column_view_scroll_to (self->view, 0, NULL, GTK_LIST_SCROLL_NONE, NULL);
}

void
tps_result_table_tick_compared (TpsResultTable *self, TpsState *state)
{
  self->state = state;
  g_signal_connect_object (state, "compared-changed", G_CALLBACK (fill_cells), self,
                           G_CONNECT_SWAPPED);
}

void
tps_menu_append_with_id (GMenu *menu, const char *label, const char *action, const char *id)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", id);
  g_menu_append_item (menu, item);
}

/* Made on each opening, so that the current column's item has the current direction. */
static void
create_sort_menu (GtkMenuButton *button, gpointer table)
{
  TpsResultTable *self = table;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) directions = g_menu_new ();

  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].key != NULL)
      {
        const TpsColumn *column = tps_column_find (self->columns[i].key);
        g_autofree char *order = tps_order_to_text (
            &(TpsOrder){ column, column == self->order.column ? self->order.descending
                                                              : column->sorts_descending });

        tps_menu_append_with_id (menu, tps_table_column_get_title (&self->columns[i]),
                                 "table.order", order);
      }
  for (gboolean descending = FALSE; self->order.column != NULL && descending <= TRUE; descending++)
    {
      g_autofree char *order = tps_order_to_text (&(TpsOrder){ self->order.column, descending });

      tps_menu_append_with_id (directions, descending ? _ ("_Descending") : _ ("_Ascending"),
                               "table.order", order);
    }
  g_menu_append_section (menu, NULL, G_MENU_MODEL (directions));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
tps_result_table_attach_sort_menu (TpsResultTable *self, GtkMenuButton *button)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GPropertyAction) order = g_property_action_new ("order", self, "order");

  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (order));
  gtk_widget_insert_action_group (GTK_WIDGET (button), "table", G_ACTION_GROUP (actions));
  gtk_menu_button_set_create_popup_func (button, create_sort_menu, self, NULL);
}

static gboolean
is_showing_rows (TpsResultTable *self)
{
  return gtk_widget_get_mapped (GTK_WIDGET (self)) && tps_row_list_get (self->rows)->len > 0;
}

static gboolean
on_search_key (TpsResultTable *self, guint key)
{
  if (key != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;
  if (is_showing_rows (self))
    {
      gtk_widget_grab_focus (GTK_WIDGET (self->view));
      gtk_column_view_scroll_to (self->view, 0, NULL,
                                 GTK_LIST_SCROLL_FOCUS | GTK_LIST_SCROLL_SELECT, NULL);
    }
  return GDK_EVENT_STOP;
}

static void
open_first_row (TpsResultTable *self)
{
  if (is_showing_rows (self))
    on_row_activated (self, 0);
}

static void
clear_search (TpsResultTable *self, GtkEditable *entry)
{
  gtk_editable_set_text (entry, "");
}

void
tps_result_table_attach_search (TpsResultTable *self, GtkSearchEntry *entry)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_search_key), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (entry), keys);
  g_signal_connect_object (entry, "activate", G_CALLBACK (open_first_row), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (entry, "stop-search", G_CALLBACK (clear_search), self,
                           G_CONNECT_SWAPPED);
  gtk_search_entry_set_key_capture_widget (entry, GTK_WIDGET (self));
}

void
tps_result_table_set_row_menu (TpsResultTable *self,
                               GMenuModel *(*create_menu) (const TpsResult *result))
{
  self->create_menu = create_menu;
}
