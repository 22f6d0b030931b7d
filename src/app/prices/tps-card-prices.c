/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-card-prices.h"

#include "tps-date.h"
#include "tps-price-forms.h"
#include "tps-quote-rows.h"
#include "tps-units.h"

#include <glib/gi18n.h>

static void
on_add_quote (GtkWidget *widget, gpointer card)
{
  tps_price_form_present (
      widget, &(TpsOffer){ .thing_id = tps_card_get_id (card), .name = tps_card_get_name (card) });
}

static const char *
name_condition (const TpsOffer *offer)
{
  return offer->used ? C_ ("condition", "Used") : C_ ("condition", "New");
}

/* In the book's currency and on its basis of tax, like the price itself. */
static char *
dup_restated (const TpsPriceBook *book, const TpsOffer *offer, TpsMoney amount)
{
  TpsOffer copy = *offer;
  TpsPrice price;

  if (tps_money_is_known (amount))
    copy.amount = amount;
  price = tps_price_book_price_offer (book, &copy, NULL);
  return tps_price_format_amount (&price);
}

static void
add_market_row (TpsRowPage *page, const TpsPriceBook *book, const TpsConsensus *consensus)
{
  const TpsOffer *offer = &consensus->offer;
  g_autofree char *amount = dup_restated (book, offer, offer->amount);
  g_autofree char *low = dup_restated (book, offer, offer->low);
  g_autofree char *high = dup_restated (book, offer, offer->high);
  /* Translators: two amounts of money. */
  g_autofree char *spread = g_strdup_printf (_ ("Mostly %1$s to %2$s"), low, high);
  g_autofree char *age = tps_date_describe_age (offer->date);
  g_autofree char *details =
      tps_join_parts (g_str_equal (low, high) ? NULL : spread, tps_terms_label (offer->terms),
                      offer->source, age, offer->doubtful ? _ ("Uncertain") : NULL);

  tps_row_add_figure (tps_row_page_add (page, tps_row_new (name_condition (offer), details)),
                      amount);
}

static void
add_observations (TpsRowPage *page, const TpsOffer *offers, guint n_offers)
{
  g_autofree char *title = g_strdup_printf (
      ngettext ("%u Price That Was Seen", "All %u Prices That Were Seen", n_offers), n_offers);
  AdwExpanderRow *list =
      tps_row_page_add (page, g_object_new (ADW_TYPE_EXPANDER_ROW, "title", title, NULL));

  for (const TpsOffer *offer = offers; offer < offers + n_offers; offer++)
    {
      g_autofree char *amount = tps_money_format (offer->amount);
      g_autofree char *date = tps_format_date (offer->date);
      g_autofree char *tax = tps_tax_describe (offer->tax);
      g_autofree char *details = tps_join_parts (
          name_condition (offer), tps_terms_label (offer->terms), date, offer->region,
          offer->tax.basis == TPS_TAX_GROSS ? tax : NULL, offer->note);
      AdwActionRow *row = tps_row_new (offer->source, details);

      tps_row_add_figure (row, amount);
      adw_expander_row_add_row (list, GTK_WIDGET (row));
    }
}

static void
add_market_group (TpsRowPage *page, const TpsPriceBook *book, TpsCard *card)
{
  const TpsMarket *market = tps_price_book_get_market (book);
  const char *id = tps_card_get_id (card);
  TpsPrice launch =
      tps_price_book_price_card (NULL, card, &(TpsPricePolicy){ .launch_prices = TRUE }, NULL);
  g_autofree char *launch_amount = tps_price_format_amount (&launch);
  guint n_offers;
  const TpsOffer *offers = tps_market_get_offers (market, TPS_THING_CARD, id, &n_offers);

  tps_row_page_add_group (page, _ ("Market Prices"),
                          n_offers > 0 ? _ ("From the United States; yours may differ")
                                       : _ ("None is on record"));
  for (int used = FALSE; used <= TRUE; used++)
    if (tps_market_get_consensus (market, TPS_THING_CARD, id, used) != NULL)
      add_market_row (page, book, tps_market_get_consensus (market, TPS_THING_CARD, id, used));
  if (launch_amount != NULL)
    tps_row_add_figure (
        tps_row_page_add (page, tps_row_new (tps_price_kind_label (launch.kind), NULL)),
        launch_amount);
  if (n_offers > 0)
    add_observations (page, offers, n_offers);
}

static void
add_card (TpsRowPage *page, const TpsPriceBook *book, TpsCard *card)
{
  TpsPrice price =
      tps_price_book_price_card (book, card, &(TpsPricePolicy){ .launch_prices = TRUE }, NULL);
  g_autofree char *amount = tps_price_format_amount (&price);
  g_autofree char *facts = tps_price_describe (&price);
  g_autofree char *in_use = tps_join_parts (amount, facts);
  guint n_quotes;
  const TpsOffer *quotes = tps_price_book_get_quotes (book, tps_card_get_id (card), &n_quotes);

  tps_row_page_add_group (page, tps_card_get_name (card), in_use);
  for (guint i = 0; i < MIN (n_quotes, TPS_MAX_PRICE_ROWS); i++)
    tps_add_quote_row (page, book, &quotes[i], FALSE);
  tps_row_page_add_rest (page, n_quotes, TPS_MAX_PRICE_ROWS);
  tps_add_action_row (page, _ ("Add a Price"), "list-add-symbolic", on_add_quote, card);
  add_market_group (page, book, card);
}

static void
fill (TpsRowPage *page, TpsState *state, const char *build_id)
{
  TpsBuild build;

  if (!tps_build_from_id (tps_state_get_catalog (state), build_id, &build))
    return;
  for (guint i = 0; i < build.n_parts; i++)
    add_card (page, tps_state_get_prices (state), tps_build_get_card (&build, i));
  tps_row_page_add_group (
      page, NULL,
      _ ("Your lowest price is used everywhere. Once it has expired or is half a year old, a newer market price takes over."));
  tps_row_set_link (tps_row_page_add (page, tps_row_new (_ ("Refresh Prices"), NULL)),
                    "view-refresh-symbolic", "win.refresh-prices", NULL);
}

void
tps_card_prices_present (gpointer parent, const TpsBuild *build)
{
  TpsBuild listed = tps_build_as_listed (tps_state_get_catalog (tps_state_of (parent)), build);

  tps_present_live_page (parent, _ ("Prices"), fill, tps_build_get_id (&listed));
}

void
tps_card_prices_edit (gpointer parent, const TpsBuild *build)
{
  TpsState *state = tps_state_of (parent);
  TpsBuild listed = tps_build_as_listed (tps_state_get_catalog (state), build);
  guint n_quotes;

  if (listed.n_parts == 1
      && tps_price_book_get_quotes (tps_state_get_prices (state), listed.parts[0].card->id,
                                    &n_quotes)
             == NULL)
    on_add_quote (parent, tps_build_get_card (&listed, 0));
  else if (listed.n_parts > 0)
    tps_card_prices_present (parent, build);
}
