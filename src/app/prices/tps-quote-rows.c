/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-rows.h"

#include "tps-price-forms.h"
#include "tps-prices.h"
#include "tps-undo.h"
#include "tps-units.h"

#include <glib/gi18n.h>

/* Some of a book's prices. */
typedef struct
{
  TpsPriceBook *book;
  GPtrArray *quotes;
} Selection;

static void
selection_free (gpointer data)
{
  Selection *selection = data;

  tps_price_book_unref (selection->book);
  g_ptr_array_unref (selection->quotes);
  g_free (selection);
}

static gboolean
change_quotes (TpsStore *store, const Selection *selection, gboolean restore, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  for (guint i = 0; transaction != NULL && i < selection->quotes->len; i++)
    {
      const TpsOffer *quote = selection->quotes->pdata[i];

      if (!(restore ? tps_prices_put (store, quote, error)
                    : tps_prices_remove (store, quote->id, error)))
        return FALSE;
    }
  return transaction != NULL && tps_transaction_commit (transaction, error);
}

static gboolean
remove_quotes (TpsStore *store, gpointer selection, GError **error)
{
  return change_quotes (store, selection, FALSE, error);
}

static gboolean
restore_quotes (TpsStore *store, gpointer selection, GError **error)
{
  return change_quotes (store, selection, TRUE, error);
}

/* The rows are made anew with each book, so their pointers into it hold. */
static void
on_remove_quotes (GtkWidget *button, gpointer data)
{
  static const TpsUndoable removal = { remove_quotes, restore_quotes, selection_free };
  GPtrArray *quotes = data;
  Selection selection = { tps_price_book_ref (tps_state_get_prices (tps_state_of (button))),
                          g_ptr_array_ref (quotes) };

  tps_change_with_undo (
      button, &removal, g_memdup2 (&selection, sizeof selection),
      g_strdup_printf (ngettext ("%u price removed", "%u prices removed", quotes->len),
                       quotes->len));
}

void
tps_add_remove_quotes_button (AdwActionRow *row, GPtrArray *quotes)
{
  tps_row_add_button (row, "user-trash-symbolic", _ ("Remove"), on_remove_quotes, quotes,
                      (GDestroyNotify) g_ptr_array_unref);
}

static void
on_edit_quote (GtkWidget *button, gpointer quote)
{
  tps_price_form_present (button, quote);
}

AdwActionRow *
tps_add_action_row (TpsRowPage *page, const char *title, const char *icon_name,
                    TpsClicked activated, gpointer data)
{
  AdwActionRow *row = tps_row_page_add (page, tps_row_new (title, NULL));

  tps_row_set_link (row, icon_name, NULL, NULL);
  g_signal_connect (row, "activated", G_CALLBACK (activated), data);
  return row;
}

static char *
describe_validity (const TpsPriceBook *book, const TpsOffer *quote)
{
  g_autofree char *date = tps_format_date (quote->valid_until);
  gboolean is_outdated = tps_price_book_is_outdated (book, quote);

  if (date == NULL)
    return g_strdup (is_outdated ? _ ("Outdated") : NULL);
  /* Translators: %s is a date. */
  return g_strdup_printf (is_outdated ? _ ("Expired on %s") : _ ("Valid until %s"), date);
}

void
tps_add_quote_row (TpsRowPage *page, const TpsPriceBook *book, const TpsOffer *quote,
                   gboolean names_thing)
{
  g_autofree char *amount = tps_money_format (quote->amount);
  g_autofree char *tax = tps_tax_describe (quote->tax);
  g_autofree char *taxed = g_strjoin (" ", amount, tax, NULL);
  g_autofree char *date = tps_format_date (quote->date);
  g_autofree char *validity = describe_validity (book, quote);
  g_autofree char *details = tps_join_parts (
      names_thing ? taxed : quote->supplier,
      quote->thing != TPS_THING_CARD && quote->thing != TPS_THING_OTHER
          ? tps_thing_label (quote->thing)
          : NULL,
      quote->used ? C_ ("condition", "Used") : NULL, date, validity, quote->lead_time,
      g_strcmp0 (quote->note, quote->name) != 0 ? quote->note : NULL);
  AdwActionRow *row =
      tps_row_page_add (page, tps_row_new (names_thing ? quote->name : taxed, details));
  GPtrArray *alone = g_ptr_array_new ();

  g_ptr_array_add (alone, (gpointer) quote);
  tps_row_add_button (row, "document-edit-symbolic", _ ("Edit"), on_edit_quote, (gpointer) quote,
                      NULL);
  tps_add_remove_quotes_button (row, alone);
}
