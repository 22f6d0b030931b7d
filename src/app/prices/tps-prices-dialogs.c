/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-prices-dialogs.h"

#include "tps-form.h"
#include "tps-price-forms.h"
#include "tps-prices.h"
#include "tps-rows.h"
#include "tps-undo.h"
#include "tps-units.h"

#include <glib/gi18n.h>

/* Rows are widgets, and a supplier's list can have thousands of lines. */
#define MAX_ROWS 200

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
      const TpsQuote *quote = selection->quotes->pdata[i];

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

/* Takes the array. */
static void
add_remove_button (AdwActionRow *row, GPtrArray *quotes)
{
  tps_row_add_button (row, "user-trash-symbolic", _ ("Remove"), on_remove_quotes, quotes,
                      (GDestroyNotify) g_ptr_array_unref);
}

static void
on_edit_quote (GtkWidget *button, gpointer quote)
{
  tps_price_form_present (button, quote);
}

static void
on_add_quote (GtkWidget *widget, gpointer card)
{
  tps_price_form_present (widget, &(TpsQuote){ .card_id = tps_card_get_id (card),
                                               .card_name = tps_card_get_name (card) });
}

static void
add_new_row (TpsRowPage *page, const char *title, TpsClicked activated, gpointer data)
{
  AdwActionRow *row = tps_row_page_add (page, tps_row_new (title, NULL));

  tps_row_set_link (row, "list-add-symbolic", NULL, NULL);
  g_signal_connect (row, "activated", G_CALLBACK (activated), data);
}

static void
add_quote_row (TpsRowPage *page, const TpsQuote *quote)
{
  g_autofree char *amount = tps_money_format (quote->amount);
  g_autofree char *date = tps_format_date (quote->date);
  g_autofree char *details =
      tps_join_parts (quote->supplier, quote->used ? _ ("Second-Hand") : NULL, date, quote->note);
  AdwActionRow *row = tps_row_page_add (page, tps_row_new (amount, details));
  GPtrArray *alone = g_ptr_array_new ();

  g_ptr_array_add (alone, (gpointer) quote);
  tps_row_add_button (row, "document-edit-symbolic", _ ("Edit"), on_edit_quote, (gpointer) quote,
                      NULL);
  add_remove_button (row, alone);
}

static void
add_card_group (TpsRowPage *page, TpsState *state, TpsCard *card)
{
  TpsBuild one = tps_build_of_card (card, 1);
  TpsPrice launch = tps_price_book_get_price (NULL, &one, NULL, FALSE);
  g_autofree char *description = tps_price_format (&launch);
  guint n_quotes;
  const TpsQuote *quotes =
      tps_price_book_get_quotes (tps_state_get_prices (state), tps_card_get_id (card), &n_quotes);

  tps_row_page_add_group (page, tps_card_get_name (card), description);
  for (guint i = 0; i < MIN (n_quotes, MAX_ROWS); i++)
    add_quote_row (page, &quotes[i]);
  tps_row_page_add_rest (page, n_quotes, MAX_ROWS);
  add_new_row (page, _ ("Add a Price"), on_add_quote, card);
}

static void
fill_build_prices (TpsRowPage *page, TpsState *state, const char *build_id)
{
  TpsBuild build;

  if (!tps_build_from_id (tps_state_get_catalog (state), build_id, &build))
    return;
  for (guint i = 0; i < build.n_parts; i++)
    add_card_group (page, state, tps_build_get_card (&build, i));
  tps_row_page_add_group (
      page, NULL,
      _ ("The lowest of your prices for a card is used everywhere, in place of its launch price."));
}

static void
edit_price (GSimpleAction *action, GVariant *id, gpointer shell)
{
  TpsBuild build;
  guint n_quotes;

  if (!tps_build_from_id (tps_state_get_catalog (tps_state_of (shell)),
                          g_variant_get_string (id, NULL), &build))
    return;
  build = tps_build_as_listed (tps_state_get_catalog (tps_state_of (shell)), &build);
  tps_price_book_get_quotes (tps_state_get_prices (tps_state_of (shell)),
                             tps_card_get_id (tps_build_get_card (&build, 0)), &n_quotes);
  if (build.n_parts == 1 && n_quotes == 0)
    on_add_quote (shell, tps_build_get_card (&build, 0));
  else
    tps_present_live_page (shell, _ ("Your Prices"), fill_build_prices, tps_build_get_id (&build));
}

static gboolean
remove_rate (TpsStore *store, gpointer rate, GError **error)
{
  return tps_rates_remove (store, ((TpsRate *) rate)->base, ((TpsRate *) rate)->quote, error);
}

static gboolean
restore_rate (TpsStore *store, gpointer rate, GError **error)
{
  return tps_rates_put (store, rate, error);
}

static void
on_remove_rate (GtkWidget *button, gpointer data)
{
  static const TpsUndoable removal = { remove_rate, restore_rate, g_free };
  const TpsRate *rate = data;
  TpsRate kept = { g_intern_string (rate->base), g_intern_string (rate->quote), rate->scaled,
                   g_intern_string (rate->date) };

  tps_change_with_undo (button, &removal, g_memdup2 (&kept, sizeof kept),
                        g_strdup (_ ("Exchange rate removed")));
}

static void
on_edit_rate (GtkWidget *widget, gpointer rate)
{
  tps_rate_form_present (widget, rate);
}

static void
add_rates_group (TpsRowPage *page, TpsState *state)
{
  guint n_rates;
  const TpsRate *rates = tps_price_book_get_rates (tps_state_get_prices (state), &n_rates);

  tps_row_page_add_group (
      page, _ ("Exchange Rates"),
      _ ("Different currencies are added and ranked only at a rate that you give. Launch prices are in US dollars."));
  for (guint i = 0; i < n_rates; i++)
    {
      g_autofree char *digits =
          tps_localise_decimal (tps_decimal_write (rates[i].scaled, TPS_RATE_DECIMALS, 0));
      g_autofree char *title =
          g_strdup_printf ("1 %s = %s %s", rates[i].base, digits, rates[i].quote);
      g_autofree char *date = tps_format_date (rates[i].date);
      AdwActionRow *row = tps_row_page_add (page, tps_row_new (title, date));

      tps_row_add_button (row, "document-edit-symbolic", _ ("Edit"), on_edit_rate,
                          (gpointer) &rates[i], NULL);
      tps_row_add_button (row, "user-trash-symbolic", _ ("Remove"), on_remove_rate,
                          (gpointer) &rates[i], NULL);
    }
  add_new_row (page, _ ("Add an Exchange Rate"), on_edit_rate, NULL);
}

static const char *
get_supplier (const TpsQuote *quote)
{
  return quote->supplier != NULL ? quote->supplier : _ ("No Supplier");
}

static const char *
get_card_id (const TpsQuote *quote)
{
  return quote->card_id;
}

/* Arrays of the prices that share a key, in the book's order. */
static GPtrArray *
group_quotes (TpsState *state, const char *(*get_key) (const TpsQuote *quote))
{
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  guint n_quotes;
  const TpsQuote *quotes =
      tps_price_book_get_quotes (tps_state_get_prices (state), NULL, &n_quotes);

  for (guint i = 0; i < n_quotes; i++)
    {
      GPtrArray *group = g_hash_table_lookup (by_key, get_key (&quotes[i]));

      if (group == NULL)
        {
          group = g_ptr_array_new ();
          g_ptr_array_add (groups, group);
          g_hash_table_insert (by_key, (gpointer) get_key (&quotes[i]), group);
        }
      g_ptr_array_add (group, (gpointer) &quotes[i]);
    }
  return groups;
}

static AdwActionRow *
add_count_row (TpsRowPage *page, const char *title, const GPtrArray *quotes)
{
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u price", "%u prices", quotes->len), quotes->len);

  return tps_row_page_add (page, tps_row_new (title, count));
}

static void
add_card_row (TpsRowPage *page, TpsState *state, GPtrArray *quotes)
{
  const char *card_id = get_card_id (quotes->pdata[0]);
  const TpsQuote *lowest = quotes->pdata[0];
  AdwActionRow *row = add_count_row (page, lowest->card_name, quotes);
  g_autofree char *amount = tps_money_format (lowest->amount);

  tps_row_add_figure (row, amount);
  if (tps_catalog_find_card (tps_state_get_catalog (state), card_id) != NULL)
    tps_row_set_link (row, "go-next-symbolic", "win.edit-price", card_id);
  else
    add_remove_button (row, g_ptr_array_ref (quotes));
}

static void
fill_all_prices (TpsRowPage *page, TpsState *state, const char *unused)
{
  g_autoptr (GPtrArray) suppliers = group_quotes (state, get_supplier);
  g_autoptr (GPtrArray) cards = group_quotes (state, get_card_id);

  add_rates_group (page, state);
  tps_row_page_add_group (page, _ ("Suppliers"), NULL);
  for (guint i = 0; i < MIN (suppliers->len, MAX_ROWS); i++)
    {
      GPtrArray *quotes = suppliers->pdata[i];

      add_remove_button (add_count_row (page, get_supplier (quotes->pdata[0]), quotes),
                         g_ptr_array_ref (quotes));
    }
  tps_row_page_add_rest (page, suppliers->len, MAX_ROWS);
  tps_row_set_link (tps_row_page_add (page, tps_row_new (_ ("Import Quotes"), NULL)),
                    "document-open-symbolic", "win.import-quotes", NULL);

  if (cards->len > 0)
    tps_row_page_add_group (page, _ ("Cards"), NULL);
  for (guint i = 0; i < MIN (cards->len, MAX_ROWS); i++)
    add_card_row (page, state, cards->pdata[i]);
  tps_row_page_add_rest (page, cards->len, MAX_ROWS);
}

static void
show_prices (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_present_live_page (shell, _ ("Your Prices"), fill_all_prices, NULL);
}

void
tps_prices_install (TpsShell *shell)
{
  static const GActionEntry actions[] = { { "edit-price", edit_price, "s" },
                                          { "prices", show_prices } };

  g_action_map_add_action_entries (G_ACTION_MAP (shell), actions, G_N_ELEMENTS (actions), shell);
  tps_shell_add_menu_item (shell, TPS_MENU_MAIN, _ ("Your _Prices"), "win.prices");
}
