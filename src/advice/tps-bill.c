/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-bill.h"

#include "tps-assembly.h"

static TpsPricePolicy
in_one_currency (const TpsPricePolicy *policy, const TpsPriceBook *prices)
{
  TpsPricePolicy settled = *policy;

  if (settled.currency == NULL)
    settled.currency = tps_price_book_get_currency (prices);
  return settled;
}

static void
add_line (TpsBill *bill, TpsPrice *sum, TpsBillLine line, const char *currency)
{
  if (line.quantity == 0)
    return;
  if (line.is_owned || line.is_included)
    line.unit_price = tps_price_free_of_charge (currency);
  *sum = tps_price_add (*sum, tps_price_times (line.unit_price, line.quantity));
  bill->lines[bill->n_lines++] = line;
}

static guint
count_owned (const TpsBuild *owned, const TpsCardSpec *card)
{
  for (guint i = 0; owned != NULL && i < owned->n_parts; i++)
    if (owned->parts[i].card == card)
      return owned->parts[i].count;
  return 0;
}

static void
add_cards (TpsBill *bill, const TpsBuild *build, const TpsBuild *owned, const TpsPriceBook *prices,
           const TpsPricePolicy *policy)
{
  const TpsHostSpec *host = build->host.spec;

  for (guint i = 0; i < build->n_parts; i++)
    {
      TpsCard *card = tps_build_get_card (build, i);
      TpsBillLine line = { TPS_THING_CARD, tps_card_get_name (card), build->parts[i].card };

      line.is_owned = TRUE;
      line.quantity = MIN (build->parts[i].count, count_owned (owned, line.card));
      add_line (bill, &bill->cards, line, policy->currency);

      line.is_owned = FALSE;
      line.is_included = host != NULL && tps_host_get_record (host)->included_cards != NULL;
      line.quantity = build->parts[i].count - line.quantity;
      if (line.quantity > 0 && !line.is_included)
        line.unit_price = tps_price_book_price_card (prices, card, policy, &line.offer);
      add_line (bill, &bill->cards, line, policy->currency);
    }
}

static TpsPrice
price_host (const TpsHostSpec *host, const TpsPriceBook *prices, const TpsPricePolicy *policy,
            TpsOffer *offer)
{
  const TpsHostRecord *record = tps_host_get_record (host);
  TpsThing thing = record->included_cards != NULL ? TPS_THING_COMPUTER : TPS_THING_HOST;
  guint n_quotes;
  const TpsOffer *quotes = tps_price_book_get_quotes_for (prices, thing, NULL, &n_quotes);

  if (record->offer_id == 0)
    return tps_price_book_price_thing (prices, TPS_THING_HOST, host->id, policy, offer);
  for (guint i = 0; i < n_quotes; i++)
    if (quotes[i].id == record->offer_id && !(policy->new_only && quotes[i].used))
      {
        *offer = quotes[i];
        return tps_price_book_price_offer (prices, offer, policy->currency);
      }
  return TPS_NO_PRICE;
}

static void
add_host (TpsBill *bill, const TpsHostSpec *host, gboolean is_owned, const TpsPriceBook *prices,
          const TpsPricePolicy *policy)
{
  TpsBillLine line = { TPS_THING_HOST, host != NULL ? host->name : NULL, .quantity = 1,
                       .is_owned = is_owned };

  if (host != NULL && tps_host_get_record (host)->included_cards != NULL)
    line.thing = TPS_THING_COMPUTER;
  if (!is_owned)
    {
      line.unit_price = price_host (host, prices, policy, &line.offer);
      line.example_cpu = tps_host_get_record (host)->example_cpu;
    }
  add_line (bill, &bill->host, line, policy->currency);
}

static void
add_memory (TpsBill *bill, const TpsHost *host, const TpsBuild *owned, const TpsPriceBook *prices,
            const TpsPricePolicy *policy)
{
  TpsBillLine line = { TPS_THING_MEMORY, tps_host_get_memory_type (host), .is_owned = owned != NULL,
                       .is_included = owned == NULL };

  line.memory_gib =
      owned != NULL ? owned->host.ram_gib : tps_host_get_record (host->spec)->included_gib;
  line.quantity = line.memory_gib > 0;
  add_line (bill, &bill->memory, line, policy->currency);

  line.is_owned = line.is_included = FALSE;
  line.memory_gib = host->ram_gib - line.memory_gib;
  line.quantity = line.memory_gib > 0;
  if (line.quantity > 0)
    line.unit_price =
        tps_price_book_price_memory (prices, line.name, line.memory_gib, policy, &line.offer);
  add_line (bill, &bill->memory, line, policy->currency);
}

TpsBill
tps_bill_of (const TpsBuild *build, const TpsBuild *owned, const TpsPriceBook *prices,
             const TpsPricePolicy *policy)
{
  TpsPricePolicy settled = in_one_currency (policy, prices);
  gboolean is_one_piece = build->n_parts > 0 && build->parts[0].card->unified;
  TpsBill bill = { 0 };

  bill.cards = bill.host = bill.memory = tps_price_free_of_charge (settled.currency);
  add_cards (&bill, build, owned, prices, &settled);
  settled.quoted_only = FALSE;
  if (!is_one_piece && (owned != NULL || build->host.spec != NULL))
    {
      add_host (&bill, build->host.spec, owned != NULL, prices, &settled);
      add_memory (&bill, &build->host, owned, prices, &settled);
    }
  bill.total = tps_price_add (bill.cards, tps_price_add (bill.host, bill.memory));
  return bill;
}

GPtrArray *
tps_hosts_for_sale (GPtrArray *hosts, const TpsPriceBook *prices, const TpsPricePolicy *policy)
{
  TpsPricePolicy settled = in_one_currency (policy, prices);
  GPtrArray *for_sale = g_ptr_array_new ();

  for (guint i = 0; i < hosts->len; i++)
    {
      TpsOffer offer;
      TpsPrice price = price_host (hosts->pdata[i], prices, &settled, &offer);

      if (!isnan (price.cautious) && !price.outdated)
        g_ptr_array_add (for_sale, hosts->pdata[i]);
    }
  if (for_sale->len > 0 || !policy->quoted_only)
    return for_sale;
  g_ptr_array_unref (for_sale);
  settled.quoted_only = FALSE;
  return tps_hosts_for_sale (hosts, prices, &settled);
}

gboolean
tps_build_choose_host (TpsBuild *build, double host_gib, GPtrArray *hosts,
                       const TpsPriceBook *prices, const TpsPricePolicy *policy)
{
  g_autoptr (GPtrArray) for_sale = tps_hosts_for_sale (hosts, prices, policy);
  double least = INFINITY;

  for (guint i = 0; i < for_sale->len; i++)
    {
      TpsBuild housed = *build;
      TpsBill bill;
      double cost;

      if (!tps_build_house (&housed, for_sale->pdata[i], host_gib))
        continue;
      bill = tps_bill_of (&housed, NULL, prices, policy);
      /* Cards without a price leave the choice of a host open. */
      cost = bill.host.cautious + bill.memory.cautious + fmax (bill.cards.cautious, 0);
      if (cost < least)
        {
          least = cost;
          build->host = housed.host;
        }
    }
  return isfinite (least);
}
