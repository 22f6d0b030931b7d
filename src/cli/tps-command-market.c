/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-match.h"
#include "tps-price-options.h"

/* The command "price market". */

static TpsSheet *
new_sheet (void)
{
  const char *const columns[][2] = {
    { "card_id", NULL },
    { "card", _ ("Card") },
    { "condition", _ ("Condition") },
    { "price", _ ("Price") },
    { "low", _ ("Low") },
    { "high", _ ("High") },
    { "currency", NULL },
    { "tax", NULL },
    { "region", _ ("Region") },
    { "price_date", _ ("Date") },
    { "terms", _ ("Basis") },
    { "source", _ ("Source") },
    { "url", NULL },
    { "note", NULL },
    { "cautious_price", NULL },
  };
  TpsSheet *sheet = tps_sheet_new ();

  tps_sheet_add_columns (sheet, columns, G_N_ELEMENTS (columns));
  return sheet;
}

static void
put_offer (TpsCall *call, TpsSheet *sheet, const TpsOffer *offer, double cautious)
{
  TpsCard *card = tps_catalog_find_card (tps_call_get_catalog (call), offer->thing_id);

  tps_sheet_put_text (sheet, offer->thing_id);
  tps_sheet_put_text (sheet, card != NULL ? tps_card_get_name (card) : offer->thing_id);
  tps_put_condition (sheet, call->format, offer->used);
  tps_put_money (sheet, call->format, offer->amount);
  tps_put_money (sheet, call->format, offer->low);
  tps_put_money (sheet, call->format, offer->high);
  tps_sheet_put_text (sheet, offer->amount.currency);
  tps_sheet_put_text (sheet, tps_tax_basis_id (offer->tax.basis));
  tps_sheet_put_text (sheet, offer->region);
  tps_sheet_put_text (sheet, offer->date);
  tps_sheet_put_text (sheet, call->format == TPS_SHEET_TABLE ? tps_terms_label (offer->terms)
                                                             : tps_terms_id (offer->terms));
  tps_sheet_put_text (sheet, offer->source);
  tps_sheet_put_text (sheet, offer->url);
  tps_sheet_put_text (sheet, offer->note);
  tps_sheet_put_number (sheet, cautious);
}

static void
put_prices (TpsCall *call, TpsSheet *sheet, const char *card_id)
{
  const TpsPriceBook *book = tps_call_get_prices (call);

  for (int used = FALSE; used <= TRUE; used++)
    {
      const TpsConsensus *consensus = tps_market_get_consensus (tps_price_book_get_market (book),
                                                                TPS_THING_CARD, card_id, used);

      if (consensus != NULL)
        put_offer (call, sheet, &consensus->offer,
                   round (tps_money_to_double (consensus->offer.amount)
                          * (1 + tps_price_book_get_margin (book, consensus))));
    }
}

static gboolean
run (TpsCall *call, GError **error)
{
  const char *name = call->arguments[0];
  TpsCard *card =
      name != NULL ? tps_match_card (tps_call_get_catalog (call), name, NULL, error) : NULL;
  g_autoptr (TpsSheet) sheet = new_sheet ();
  guint n_offers;
  const TpsOffer *offers =
      tps_market_get_offers (tps_price_book_get_market (tps_call_get_prices (call)), TPS_THING_CARD,
                             card != NULL ? tps_card_get_id (card) : NULL, &n_offers);

  if (name != NULL && card == NULL)
    return FALSE;
  for (guint i = 0; i < n_offers; i++)
    if (tps_call_has (call, "all"))
      put_offer (call, sheet, &offers[i], NAN);
    else if (i == 0 || tps_offer_compare_things (&offers[i - 1], &offers[i]) != 0)
      put_prices (call, sheet, offers[i].thing_id);
  return tps_call_print_sheet (call, sheet, error);
}

const TpsCommand tps_command_price_market = {
  .name = "price market",
  .arguments = "[CARD]",
  .max_arguments = 1,
  .summary = N_ ("What cards sell for, new and used, with dates and sources"),
  .examples = "price market\nprice market \"RTX 3090\" --all",
  .options = (const TpsOption[]){ { "all", NULL, N_ ("Every price that was seen, in any region") },
                                  { NULL } },
  .run = run,
};
