/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-computers.h"

#include "tps-assembly.h"
#include "tps-build-spelling.h"

#define USUAL_PRICE_MARGIN 0.12

/* Smaller cards are not worth buying alone, as a pair, or by the handful. */
#define LEAST_GIB_ALONE 8
#define LEAST_GIB_IN_A_PAIR 12
#define LEAST_GIB_IN_A_STACK 16

/* Taken of a computer that the user owns, where its kind says less. */
#define OWNED_SLOTS 2
#define OWNED_MOST_RAM_GIB 128

typedef struct
{
  const TpsWish *wish;
  const TpsPriceBook *prices;
  GPtrArray *hosts;
  GArray *computers;
  guint cards_index;
} Listing;

double
tps_bill_get_cost (const TpsBill *bill)
{
  if (bill->total.outdated || isnan (bill->total.cautious))
    return NAN;
  return bill->total.comparable
         + fmax (bill->cards.cautious / (1 + USUAL_PRICE_MARGIN) - bill->cards.comparable, 0);
}

TpsBill
tps_computer_bill (const TpsComputer *computer, const TpsBuild *build, const TpsWish *wish,
                   const TpsPriceBook *prices)
{
  return tps_bill_of (build, computer->deal != TPS_DEAL_NEW_COMPUTER ? &wish->owned : NULL, prices,
                      &wish->policy);
}

static gboolean
fit_owned_memory (const TpsComputer *computer, double needed_gib, TpsBuild *build)
{
  /* The sizes that memory comes in: 16, 24, 32, 48 and so on. */
  for (int gib = 16; build->host.ram_gib < needed_gib && gib <= computer->most_ram_gib;
       gib = gib % 3 == 0 ? gib / 3 * 4 : gib / 2 * 3)
    build->host.ram_gib = MAX (build->host.ram_gib, gib);
  return build->host.ram_gib >= needed_gib;
}

gboolean
tps_computer_fit_memory (const TpsComputer *computer, const TpsWish *wish, double host_gib,
                         TpsBuild *build)
{
  *build = computer->build;
  if (!(host_gib > 0))
    return TRUE;
  if (computer->deal != TPS_DEAL_NEW_COMPUTER || wish->host.ram_gib > 0)
    return fit_owned_memory (computer, tps_ram_needed_for_gib (host_gib), build);
  if (!tps_build_house (build, build->host.spec, host_gib))
    return FALSE;
  build->host.ram_gbs = computer->build.host.ram_gbs;
  return TRUE;
}

/* NAN if it has no price. */
static double
find_cost (const Listing *listing, const TpsComputer *computer)
{
  TpsBill bill = tps_computer_bill (computer, &computer->build, listing->wish, listing->prices);

  return tps_bill_get_cost (&bill);
}

static void
add_computer (Listing *listing, TpsComputer computer)
{
  computer.cost = find_cost (listing, &computer);
  computer.cards_index = listing->cards_index;
  if (!isnan (computer.cost))
    g_array_append_val (listing->computers, computer);
}

static int
by_cost (gconstpointer first, gconstpointer second)
{
  const TpsComputer *a = first, *b = second;

  return (a->cost > b->cost) - (a->cost < b->cost);
}

/* Of the computers from `first` on, which have the same cards, keeps those whose host is faster or
 * roomier than every cheaper one. */
static void
drop_pointless_hosts (GArray *computers, guint first)
{
  TpsComputer *all = &g_array_index (computers, TpsComputer, first);
  guint n_all = computers->len - first, n_kept = 0;

  qsort (all, n_all, sizeof *all, by_cost);
  for (guint i = 0; i < n_all; i++)
    {
      gboolean is_pointless = FALSE;

      for (guint j = 0; j < n_kept; j++)
        is_pointless |= all[j].build.host.ram_gbs >= all[i].build.host.ram_gbs
                        && all[j].most_ram_gib >= all[i].most_ram_gib;
      if (!is_pointless)
        all[n_kept++] = all[i];
    }
  g_array_set_size (computers, first + n_kept);
}

static void
add_in_each_host (Listing *listing, const TpsBuild *cards)
{
  const TpsHost *held = &listing->wish->host;
  guint first = listing->computers->len;

  listing->cards_index++;
  for (guint i = 0; i < listing->hosts->len; i++)
    {
      const TpsHostSpec *host = listing->hosts->pdata[i];
      TpsComputer computer = { *cards, TPS_DEAL_NEW_COMPUTER,
                               .most_ram_gib = tps_host_most_memory_gib (host) };

      /* A price that leaves out a part is no price of a whole computer. */
      gboolean is_allowed =
          held->spec != NULL ? held->spec == host : tps_host_get_record (host)->price_lacks == NULL;

      if (!is_allowed || held->ram_gib > host->max_memory_gib
          || !tps_build_house (&computer.build, host, 0))
        continue;
      if (held->ram_gib > 0)
        computer.most_ram_gib = computer.build.host.ram_gib = held->ram_gib;
      if (held->ram_gbs > 0)
        computer.build.host.ram_gbs = held->ram_gbs;
      add_computer (listing, computer);
    }
  if (listing->computers->len > first)
    drop_pointless_hosts (listing->computers, first);
}

static gboolean
has_slots (const TpsBuild *owned)
{
  return tps_build_is_set (owned)
         && (owned->cpu_only || tps_card_goes_in_a_slot (owned->parts[0].card));
}

static void
add_to_owned (Listing *listing, TpsBuild build, TpsDeal deal)
{
  const TpsBuild *owned = &listing->wish->owned;
  const TpsHostSpec *host = owned->host.spec;
  double slots = fmax (OWNED_SLOTS, host != NULL ? host->gpu_slots : 0);
  double most_ram_gib = host != NULL ? tps_host_most_memory_gib (host) : OWNED_MOST_RAM_GIB;

  if (deal != TPS_DEAL_KEEP
      && tps_build_card_count (&build) > MAX (slots, tps_build_card_count (owned)))
    return;
  build.host = owned->host;
  listing->cards_index++;
  add_computer (listing,
                (TpsComputer){ build, deal,
                               .most_ram_gib = fmax (owned->host.ram_gib,
                                                     has_slots (owned) ? most_ram_gib : 0) });
}

static gboolean
is_worth_buying (const TpsCardSpec *card, guint count)
{
  return card->memory_gib >= (count == 1   ? LEAST_GIB_ALONE
                              : count == 2 ? LEAST_GIB_IN_A_PAIR
                                           : LEAST_GIB_IN_A_STACK);
}

static void
add_slotted_card (Listing *listing, const TpsCardSpec *card)
{
  static const guint counts[] = { 1, 2, 3, 4, 6, 8 };
  const TpsWish *wish = listing->wish;
  const TpsBuild *owned = &wish->owned;

  for (guint i = 0; i < G_N_ELEMENTS (counts) && counts[i] <= wish->max_cards
                    && is_worth_buying (card, counts[i]);
       i++)
    {
      TpsBuild alone = tps_build_of (card, counts[i]);
      TpsBuild beside = *owned;

      add_in_each_host (listing, &alone);
      if (!has_slots (owned))
        continue;
      if (owned->cpu_only || owned->parts[0].card != card)
        add_to_owned (listing, alone, owned->cpu_only ? TPS_DEAL_ADD_CARD : TPS_DEAL_REPLACE_CARD);
      /* Cards of two makers share only the slower Vulkan backend. */
      if (!owned->cpu_only && owned->parts[0].card->vendor == card->vendor
          && tps_build_add (&beside, card, counts[i])
          && tps_build_card_count (&beside) <= wish->max_cards)
        add_to_owned (listing, beside, TPS_DEAL_ADD_CARD);
    }
}

static gboolean
is_wanted (const TpsWish *wish, TpsCard *card)
{
  return tps_card_get_standing (card) <= (wish->legacy ? TPS_STANDING_LEGACY : TPS_STANDING_CURRENT)
         && (wish->vendor == TPS_VENDOR_OTHER || wish->vendor == tps_card_get_spec (card)->vendor);
}

static void
add_card (Listing *listing, TpsCard *card)
{
  const TpsWish *wish = listing->wish;
  const TpsCardSpec *spec = tps_card_get_spec (card);

  if (!is_wanted (wish, card)
      || tps_price_book_price_card (listing->prices, card, &wish->policy, NULL).kind
             == TPS_PRICE_UNKNOWN)
    return;
  listing->cards_index++;
  if (spec->unified && wish->host.spec == NULL)
    add_computer (listing, (TpsComputer){ tps_build_of (spec, 1), TPS_DEAL_NEW_COMPUTER });
  else if (tps_card_goes_in_a_slot (spec))
    add_slotted_card (listing, spec);
}

/* A supplier's computer with its cards, which need have no price of their own. */
static void
add_quoted_computer (Listing *listing, const TpsHostSpec *host, GPtrArray *cards)
{
  g_autoptr (TpsBuildSpelling) spelling =
      tps_build_spelling_parse (tps_host_get_record (host)->included_cards, NULL);
  TpsComputer computer = { .deal = TPS_DEAL_NEW_COMPUTER,
                           .most_ram_gib = tps_host_most_memory_gib (host) };

  for (guint part = 0; spelling != NULL && part < spelling->n_parts; part++)
    for (guint i = 0; i < cards->len; i++)
      if (g_str_equal (tps_card_get_id (cards->pdata[i]), spelling->parts[part].name)
          && is_wanted (listing->wish, cards->pdata[i]))
        tps_build_add (&computer.build, tps_card_get_spec (cards->pdata[i]),
                       spelling->parts[part].count);
  listing->cards_index++;
  if (computer.build.n_parts > 0
      && tps_build_card_count (&computer.build) <= listing->wish->max_cards
      && tps_build_house (&computer.build, host, 0))
    add_computer (listing, computer);
}

GArray *
tps_list_computers (const TpsWish *wish, const TpsStock *stock)
{
  g_autoptr (GPtrArray) for_sale = tps_hosts_for_sale (stock->hosts, stock->prices, &wish->policy);
  g_autoptr (GPtrArray) bare_hosts = g_ptr_array_new ();
  Listing listing = { wish, stock->prices, bare_hosts,
                      g_array_new (FALSE, FALSE, sizeof (TpsComputer)) };

  for (guint i = 0; i < for_sale->len; i++)
    if (tps_host_get_record (for_sale->pdata[i])->included_cards != NULL)
      add_quoted_computer (&listing, for_sale->pdata[i], stock->cards);
    else
      g_ptr_array_add (bare_hosts, for_sale->pdata[i]);
  if (tps_build_is_set (&wish->owned))
    add_to_owned (&listing, wish->owned, TPS_DEAL_KEEP);
  if (wish->vendor == TPS_VENDOR_OTHER && !wish->policy.quoted_only)
    add_in_each_host (&listing, &(TpsBuild){ .cpu_only = TRUE });
  for (guint i = 0; i < stock->cards->len; i++)
    add_card (&listing, stock->cards->pdata[i]);
  g_array_sort (listing.computers, by_cost);
  return listing.computers;
}
