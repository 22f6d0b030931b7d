/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-prices-dialogs.h"

#include "tps-card-prices.h"
#include "tps-catalog-file.h"
#include "tps-date.h"
#include "tps-form.h"
#include "tps-picker.h"
#include "tps-price-forms.h"
#include "tps-prices.h"
#include "tps-quote-rows.h"
#include "tps-refresh-actions.h"
#include "tps-undo.h"
#include "tps-units.h"

#include <glib/gi18n.h>

#define SHOWN_RATE_STEP (TPS_RATE_SCALE / 10000)

static void
add_link_row (TpsRowPage *page, const char *title, const char *subtitle, const char *icon_name,
              const char *action)
{
  tps_row_set_link (tps_row_page_add (page, tps_row_new (title, subtitle)), icon_name, action,
                    NULL);
}

static void
show_picked_card (gpointer card, gpointer shell)
{
  TpsBuild build = tps_build_of_card (card, 1);

  tps_card_prices_present (shell, &build);
}

static void
on_look_up (GtkWidget *row, gpointer unused)
{
  tps_pick_card (tps_shell_of (row), show_picked_card);
}

static void
on_edit_view (GtkWidget *row, gpointer unused)
{
  tps_view_form_present (row);
}

static void
add_market_group (TpsRowPage *page, const TpsPriceBook *book)
{
  g_autofree char *date = tps_format_date (tps_market_get_date (tps_price_book_get_market (book)));
  g_autofree char *age =
      tps_date_describe_age (tps_market_get_date (tps_price_book_get_market (book)));
  /* Translators: a date, and an age such as "4 weeks old". */
  g_autofree char *newest = g_strdup_printf (_ ("The newest are from %1$s (%2$s)"), date, age);
  g_autofree char *tax = tps_tax_describe (tps_price_book_get_tax (book));
  g_autofree char *view = g_strjoin (C_ ("between the facts of a price", ", "),
                                     tps_price_book_get_currency (book), tax, NULL);
  g_autofree char *gap = tps_price_book_describe_tax_gap (book);
  g_autofree char *details = g_strjoin ("\n", view, gap, NULL);

  tps_row_page_add_group (
      page, NULL,
      _ ("Where you have no price of your own, TpsCalc uses what things sell for in the United States."));
  adw_action_row_set_subtitle (
      tps_add_action_row (page, _ ("Currency and Tax"), "go-next-symbolic", on_edit_view, NULL),
      details);
  tps_add_action_row (page, _ ("Look Up a Card"), "system-search-symbolic", on_look_up, NULL);
  add_link_row (page, _ ("Refresh Prices"), newest, "view-refresh-symbolic", "win.refresh-prices");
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

static AdwActionRow *
add_rate_row (TpsRowPage *page, const TpsRate *rate, gint64 scaled)
{
  g_autofree char *digits = tps_localise_decimal (tps_decimal_write (scaled, TPS_RATE_DECIMALS, 0));
  g_autofree char *title = g_strdup_printf ("1 %s = %s %s", rate->base, digits, rate->quote);
  g_autofree char *date = tps_format_date (rate->date);
  g_autofree char *details = tps_join_parts (date, rate->source);

  return tps_row_page_add (page, tps_row_new (title, details));
}

/* The one that turns market prices into the user's currency, unless they have overridden it. */
static const TpsRate *
find_market_rate (const TpsPriceBook *book)
{
  const char *currency = tps_price_book_get_currency (book);
  guint n_rates;
  const TpsRate *rates = tps_price_book_get_rates (book, &n_rates);

  for (guint i = 0; i < n_rates; i++)
    if ((g_str_equal (rates[i].base, "USD") && g_str_equal (rates[i].quote, currency))
        || (g_str_equal (rates[i].quote, "USD") && g_str_equal (rates[i].base, currency)))
      return NULL;
  rates = tps_market_get_rates (tps_price_book_get_market (book), &n_rates);
  for (guint i = 0; i < n_rates; i++)
    if (g_str_equal (rates[i].quote, currency))
      return &rates[i];
  return NULL;
}

static void
add_rates_group (TpsRowPage *page, const TpsPriceBook *book)
{
  const TpsRate *in_use = find_market_rate (book);
  guint n_rates;
  const TpsRate *rates = tps_price_book_get_rates (book, &n_rates);

  tps_row_page_add_group (page, _ ("Exchange Rates"),
                          _ ("A rate of your own takes the place of the published one"));
  if (in_use != NULL)
    add_rate_row (page, in_use,
                  (in_use->scaled + SHOWN_RATE_STEP / 2) / SHOWN_RATE_STEP * SHOWN_RATE_STEP);
  for (guint i = 0; i < n_rates; i++)
    {
      AdwActionRow *row = add_rate_row (page, &rates[i], rates[i].scaled);

      tps_row_add_button (row, "document-edit-symbolic", _ ("Edit"), on_edit_rate,
                          (gpointer) &rates[i], NULL);
      tps_row_add_button (row, "user-trash-symbolic", _ ("Remove"), on_remove_rate,
                          (gpointer) &rates[i], NULL);
    }
  tps_add_action_row (page, _ ("Add an Exchange Rate"), "list-add-symbolic", on_edit_rate, NULL);
}

static const char *
get_supplier (const TpsOffer *quote)
{
  return quote->supplier != NULL ? quote->supplier : _ ("No Supplier");
}

static const char *
get_card_id (const TpsOffer *quote)
{
  return quote->thing == TPS_THING_CARD ? quote->thing_id : NULL;
}

/* Arrays of the prices that share a key, in the book's order. */
static GPtrArray *
group_quotes (TpsState *state, const char *(*get_key) (const TpsOffer *quote))
{
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  guint n_quotes;
  const TpsOffer *quotes =
      tps_price_book_get_quotes (tps_state_get_prices (state), NULL, &n_quotes);

  for (guint i = 0; i < n_quotes; i++)
    {
      GPtrArray *group;

      if (get_key (&quotes[i]) == NULL)
        continue;
      group = g_hash_table_lookup (by_key, get_key (&quotes[i]));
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
fill_supplier (TpsRowPage *page, TpsState *state, const char *supplier)
{
  const TpsPriceBook *book = tps_state_get_prices (state);
  guint n_quotes, n_found = 0;
  const TpsOffer *quotes = tps_price_book_get_quotes (book, NULL, &n_quotes);

  for (guint i = 0; i < n_quotes; i++)
    if (g_str_equal (get_supplier (&quotes[i]), supplier) && ++n_found <= TPS_MAX_PRICE_ROWS)
      tps_add_quote_row (page, book, &quotes[i], TRUE);
  tps_row_page_add_rest (page, n_found, TPS_MAX_PRICE_ROWS);
  if (n_found == 0)
    tps_row_page_add_group (page, NULL, _ ("No price from this supplier is left."));
}

static void
on_show_supplier (GtkWidget *row, gpointer supplier)
{
  tps_present_live_page (row, supplier, fill_supplier, supplier);
}

static void
add_suppliers_group (TpsRowPage *page, TpsState *state)
{
  g_autoptr (GPtrArray) suppliers = group_quotes (state, get_supplier);

  tps_row_page_add_group (page, _ ("Your Suppliers"), NULL);
  for (guint i = 0; i < MIN (suppliers->len, TPS_MAX_PRICE_ROWS); i++)
    {
      GPtrArray *quotes = suppliers->pdata[i];
      const char *supplier = get_supplier (quotes->pdata[0]);
      AdwActionRow *row = add_count_row (page, supplier, quotes);

      tps_add_remove_quotes_button (row, g_ptr_array_ref (quotes));
      tps_row_set_link (row, "go-next-symbolic", NULL, NULL);
      g_signal_connect (row, "activated", G_CALLBACK (on_show_supplier), (gpointer) supplier);
    }
  tps_row_page_add_rest (page, suppliers->len, TPS_MAX_PRICE_ROWS);
  add_link_row (page, _ ("Import Quotes"), NULL, "document-open-symbolic", "win.import-quotes");
}

static void
add_card_row (TpsRowPage *page, TpsState *state, GPtrArray *quotes)
{
  const TpsOffer *first = quotes->pdata[0];
  TpsPrice best =
      tps_price_book_price_thing (tps_state_get_prices (state), TPS_THING_CARD, first->thing_id,
                                  &(TpsPricePolicy){ .quoted_only = TRUE }, NULL);
  AdwActionRow *row = add_count_row (page, first->name, quotes);
  g_autofree char *amount = tps_price_format_amount (&best);

  tps_row_add_figure (row, best.outdated ? _ ("Outdated") : amount);
  if (tps_catalog_find_card (tps_state_get_catalog (state), first->thing_id) != NULL)
    tps_row_set_link (row, "go-next-symbolic", "win.edit-price", first->thing_id);
  else
    tps_add_remove_quotes_button (row, g_ptr_array_ref (quotes));
}

static void
add_cards_group (TpsRowPage *page, TpsState *state)
{
  g_autoptr (GPtrArray) cards = group_quotes (state, get_card_id);

  if (cards->len > 0)
    tps_row_page_add_group (page, _ ("Your Lowest Prices"), NULL);
  for (guint i = 0; i < MIN (cards->len, TPS_MAX_PRICE_ROWS); i++)
    add_card_row (page, state, cards->pdata[i]);
  tps_row_page_add_rest (page, cards->len, TPS_MAX_PRICE_ROWS);
}

static void
add_files_group (TpsRowPage *page)
{
  tps_row_page_add_group (page, _ ("Updates From Files"), tps_catalog_file_get_problem ());
  add_link_row (page, _ ("Read Saved Price Feeds"), _ ("Refreshes prices without the internet"),
                "folder-open-symbolic", "win.import-feeds");
  add_link_row (page, _ ("Import a Catalogue"), _ ("Newer cards, models and prices in one file"),
                "document-open-symbolic", "win.import-catalogue");
  if (tps_catalog_file_exists ())
    add_link_row (page, _ ("Go Back to the Built-In Catalogue"), NULL, "edit-undo-symbolic",
                  "win.remove-catalogue");
}

static void
fill_all_prices (TpsRowPage *page, TpsState *state, const char *unused)
{
  add_market_group (page, tps_state_get_prices (state));
  add_suppliers_group (page, state);
  add_rates_group (page, tps_state_get_prices (state));
  add_cards_group (page, state);
  add_files_group (page);
}

static void
show_prices (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_present_live_page (shell, _ ("Prices"), fill_all_prices, NULL);
}

static void
edit_price (GSimpleAction *action, GVariant *id, gpointer shell)
{
  TpsBuild build;

  if (tps_build_from_id (tps_state_get_catalog (tps_state_of (shell)),
                         g_variant_get_string (id, NULL), &build))
    tps_card_prices_edit (shell, &build);
}

void
tps_prices_install (TpsShell *shell)
{
  static const GActionEntry actions[] = { { "edit-price", edit_price, "s" },
                                          { "prices", show_prices } };

  g_action_map_add_action_entries (G_ACTION_MAP (shell), actions, G_N_ELEMENTS (actions), shell);
  tps_shell_add_menu_item (shell, TPS_MENU_MAIN, _ ("_Prices"), "win.prices");
  tps_refresh_actions_install (shell);
}
