/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-advice-view.h"

#include "tps-advice-words.h"
#include "tps-choice-page.h"
#include "tps-quality-text.h"
#include "tps-rows.h"
#include "tps-save.h"
#include "tps-units.h"
#include "tps-wish-settings.h"
#include "tps-worker.h"

#include <glib/gi18n.h>

#define MOST_ALTERNATIVES 5

#define TPS_TYPE_ADVICE_VIEW (tps_advice_view_get_type ())
G_DECLARE_FINAL_TYPE (TpsAdviceView, tps_advice_view, TPS, ADVICE_VIEW, AdwBin)

typedef struct
{
  TpsSnapshot state;
  GPtrArray *hosts;
  TpsWish wish;
} Request;

typedef struct
{
  TpsAdvice *advice;
  TpsPriceBook *prices; /* whose offers it borrows */
} Answer;

struct _TpsAdviceView
{
  AdwBin parent_instance;

  TpsState *state;
  TpsWorker *worker;
  Answer *answer;
  gboolean has_wish; /* the sidebar can be read */
};

G_DEFINE_FINAL_TYPE (TpsAdviceView, tps_advice_view, ADW_TYPE_BIN)

static void
request_free (gpointer request)
{
  g_ptr_array_unref (((Request *) request)->hosts);
  tps_snapshot_free (request);
}

static void
answer_free (gpointer data)
{
  Answer *answer = data;

  tps_advice_free (answer->advice);
  tps_price_book_unref (answer->prices);
  g_free (answer);
}

static gpointer
search (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  const TpsStock stock = { request->state.models, request->state.cards, request->hosts,
                           request->state.prices };
  Answer answer = { tps_advise (&request->wish, &stock, cancellable) };

  if (answer.advice == NULL)
    return NULL;
  answer.prices = tps_price_book_ref (request->state.prices);
  return g_memdup2 (&answer, sizeof answer);
}

static void
show_status (TpsAdviceView *self, const char *title, const char *description)
{
  g_autofree char *markup = g_markup_escape_text (description, -1);

  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", "tps-advice-symbolic",
                                   "title", title, "description", markup, NULL));
}

static void
on_row_activated (GtkWidget *widget, const TpsAdviceRow *row)
{
  TpsAdviceView *self = TPS_ADVICE_VIEW (gtk_widget_get_ancestor (widget, TPS_TYPE_ADVICE_VIEW));

  tps_present_choice (self, row, &self->answer->advice->wish);
}

static AdwActionRow *
make_row (TpsAdviceRow *row)
{
  const TpsResult *result = &row->choice.result;
  const char *name = tps_model_get_name (result->model);
  gboolean has_label = row->role == TPS_ADVICE_CHEAPER || row->role == TPS_ADVICE_FASTER;
  /* Translators: a word such as "Cheaper", and a model's name. */
  g_autofree char *heading = has_label ? g_strdup_printf (C_ ("alternative", "%1$s: %2$s"),
                                                          tps_advice_role_label (row->role), name)
                                       : g_strdup (name);
  g_autofree char *computer = tps_choice_dup_computer (&row->choice);
  g_autofree char *speed = tps_format_speed_with_unit (result->estimate.decode_tps);
  g_autofree char *points = tps_format_points (tps_result_get_quality (result).mean);
  g_autofree char *quality = points != NULL ? g_strdup_printf (_ ("Quality %s"), points) : NULL;
  g_autofree char *seconds = tps_format_seconds (result->estimate.first_token_s);
  /* Translators: %s is a time, such as "4 s". */
  g_autofree char *wait = g_strdup_printf (_ ("%s wait"), seconds);
  g_autofree char *figures = tps_join_parts (quality, speed, wait);
  g_autofree char *facts = tps_choice_dup_price_facts (&row->choice);
  g_autofree char *subtitle = g_strjoin ("\n", computer, figures, facts, NULL);
  g_autofree char *price = tps_price_format_amount (&row->choice.bill.total);
  AdwActionRow *widget = tps_row_new (heading, subtitle);

  tps_row_add_figure (widget, price);
  tps_row_set_link (widget, "go-next-symbolic", NULL, NULL);
  g_signal_connect (widget, "activated", G_CALLBACK (on_row_activated), row);
  return widget;
}

static void
add_rows (TpsRowPage *page, const char *title, GArray *rows, TpsAdviceRole first_role,
          TpsAdviceRole last_role)
{
  for (guint i = 0, n_shown = 0; i < rows->len && n_shown < MOST_ALTERNATIVES; i++)
    {
      TpsAdviceRow *row = &g_array_index (rows, TpsAdviceRow, i);

      if (row->role < first_role || row->role > last_role)
        continue;
      if (n_shown++ == 0)
        tps_row_page_add_group (page, title, NULL);
      tps_row_page_add (page, make_row (row));
    }
}

static void
add_upgrades (TpsRowPage *page, const TpsAdvice *advice)
{
  add_rows (page, _ ("What More Money Would Buy"), advice->misses, TPS_ADVICE_UPGRADE,
            TPS_ADVICE_UPGRADE);
}

static void
add_price_links (TpsRowPage *page, const TpsPriceBook *prices)
{
  g_autofree char *age = tps_price_book_describe_old_age (prices);

  tps_row_page_add_group (page, NULL, NULL);
  if (age != NULL)
    tps_row_set_link (tps_row_page_add (page, tps_row_new (_ ("Refresh Prices"), age)),
                      "view-refresh-symbolic", "win.refresh-prices", NULL);
  tps_row_set_link (
      tps_row_page_add (
          page,
          tps_row_new (_ ("Use Your Own Prices"),
                       _ ("Market prices are from the United States. Yours take their place."))),
      "go-next-symbolic", "win.prices", NULL);
}

static void
show_advice (TpsAdviceView *self, const TpsAdvice *advice, const TpsPriceBook *prices)
{
  const TpsAdviceRow *best = tps_advice_get_best (advice);
  g_autofree char *verdict = tps_advice_dup_verdict (advice);
  gboolean is_free = best != NULL && best->choice.cost == 0;
  TpsRowPage *page;

  if (best == NULL && advice->misses->len == 0)
    {
      show_status (self, _ ("Nothing Does This"), verdict);
      return;
    }
  page = g_object_new (TPS_TYPE_ROW_PAGE, NULL);
  if (best != NULL)
    tps_page_add_choice (page, best, &advice->wish, verdict);
  else
    tps_row_page_add_group (page, _ ("Not Within This Budget"), verdict);
  if (is_free)
    add_upgrades (page, advice);
  add_rows (page, _ ("Alternatives"), advice->rows, TPS_ADVICE_CHEAPER, TPS_ADVICE_OPTION);
  add_rows (page, _ ("If You Find It at This Price"), advice->misses, TPS_ADVICE_BARGAIN,
            TPS_ADVICE_BARGAIN);
  add_rows (page, _ ("If You Can Wait Longer"), advice->misses, TPS_ADVICE_PATIENT,
            TPS_ADVICE_PATIENT);
  if (!is_free)
    add_upgrades (page, advice);
  if (best != NULL)
    tps_page_add_cautions (page, &best->choice, &advice->wish);
  add_price_links (page, prices);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (page));
}

static char *
write_out (const TpsAdvice *advice)
{
  g_autoptr (TpsSheet) sheet = tps_advice_to_sheet (advice, TRUE, TPS_SHEET_CSV);
  g_autofree char *verdict = tps_advice_dup_verdict (advice);

  return g_string_free (g_string_append (tps_sheet_write (sheet, TPS_SHEET_CSV), verdict), FALSE);
}

static void
take_answer (gpointer view, gpointer data)
{
  TpsAdviceView *self = view;
  Answer *answer = data;
  g_autofree char *shown = self->answer != NULL ? write_out (self->answer->advice) : NULL;
  g_autofree char *found = write_out (answer->advice);

  /* Adding to a shortlist asks again, and must not move the page or the focus. */
  if (!self->has_wish || g_strcmp0 (shown, found) == 0)
    {
      answer_free (answer);
      return;
    }
  show_advice (self, answer->advice, answer->prices);
  g_clear_pointer (&self->answer, answer_free);
  self->answer = answer;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "view.export", TRUE);
}

static void
request_advice (gpointer view)
{
  TpsAdviceView *self = view;
  g_autoptr (GError) error = NULL;
  Request request;

  self->has_wish = tps_state_read_wish (self->state, &request.wish, &error);
  if (!self->has_wish)
    {
      show_status (self, _ ("Check the Budget"), error->message);
      g_clear_pointer (&self->answer, answer_free);
      gtk_widget_action_set_enabled (GTK_WIDGET (self), "view.export", FALSE);
      return;
    }
  request.state = tps_state_take_snapshot (self->state, request.wish.model == NULL);
  request.hosts = g_ptr_array_ref (tps_catalog_get_hosts (request.state.catalog));
  tps_worker_submit (self->worker, g_memdup2 (&request, sizeof request));
}

static void
on_setting_changed (TpsAdviceView *self, const char *key)
{
  if (self->worker != NULL && g_str_has_prefix (key, TPS_WISH_KEY_PREFIX))
    request_advice (self);
}

static void
export_advice (GtkWidget *view, const char *action, GVariant *parameter)
{
  g_autoptr (TpsSheet) sheet =
      tps_advice_to_sheet (TPS_ADVICE_VIEW (view)->answer->advice, TRUE, TPS_SHEET_CSV);

  /* Translators: a file's name. */
  tps_save_sheet (view, _ ("Advice.csv"), sheet);
}

static void
tps_advice_view_dispose (GObject *object)
{
  TpsAdviceView *self = TPS_ADVICE_VIEW (object);

  g_clear_pointer (&self->worker, tps_worker_stop);
  G_OBJECT_CLASS (tps_advice_view_parent_class)->dispose (object);
  g_clear_pointer (&self->answer, answer_free);
}

static void
tps_advice_view_class_init (TpsAdviceViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tps_advice_view_dispose;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "view.export", NULL, export_advice);
}

static void
tps_advice_view_init (TpsAdviceView *self)
{
  static const TpsJob job = { search, take_answer, request_free, answer_free };

  self->worker = tps_worker_new (&job, self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "view.export", FALSE);
}

GtkWidget *
tps_advice_view_new (TpsState *state)
{
  TpsAdviceView *self = g_object_new (TPS_TYPE_ADVICE_VIEW, NULL);

  self->state = state;
  g_signal_connect_object (tps_state_get_settings (state), "changed",
                           G_CALLBACK (on_setting_changed), self, G_CONNECT_SWAPPED);
  tps_state_follow (state, "changed own-build-changed", self, request_advice);
  return GTK_WIDGET (self);
}
