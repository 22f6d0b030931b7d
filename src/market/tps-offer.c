/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-offer.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *id;
  const char *label;
} Name;

static const Name things[TPS_N_THINGS] = {
  { "card", N_ ("Card") },
  { "computer", N_ ("Whole computer") },
  { "host", N_ ("Computer without cards") },
  { "memory", N_ ("Memory") },
  { "shipping", N_ ("Shipping") },
  { "other", N_ ("Other") },
  { "rental", N_ ("Rental") },
  { "hosted-model", N_ ("Hosted model") },
  { "electricity", N_ ("Electricity") },
};

static const Name all_terms[TPS_N_TERMS] = {
  { NULL, NULL },
  { "sold", N_ ("Completed sales") },
  { "retail", N_ ("Typical shop price") },
  { "list", N_ ("Maker’s price") },
  { "listing", N_ ("One seller’s price") },
  { "asking", N_ ("Asking prices") },
  { "lowest", N_ ("Cheapest offers") },
  { "estimate", N_ ("Guide price") },
  { "on-demand", N_ ("On demand") },
  { "marketplace", N_ ("Marketplace") },
  { "spot", N_ ("Spot, can be interrupted") },
};

static const Name kinds[] = {
  { NULL, NULL },
  { "estimated", N_ ("Estimated launch price") },
  { "launch", N_ ("Launch price") },
  { "market", N_ ("Market price") },
  { "quoted", N_ ("Your price") },
};

void
tps_offer_keep_texts (TpsOffer *offer, GStringChunk *texts)
{
  const char **members[] = {
    &offer->thing_id, &offer->name,        &offer->supplier,     &offer->date,
    &offer->note,     &offer->source,      &offer->product_text, &offer->quote_number,
    &offer->region,   &offer->valid_until, &offer->lead_time,    &offer->url,
  };

  if (offer->thing_id == NULL)
    offer->thing_id = "";
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    if (*members[i] != NULL)
      *members[i] = g_string_chunk_insert_const (texts, *members[i]);
}

static int
compare_to_thing (const TpsOffer *offer, TpsThing thing, const char *thing_id)
{
  if (offer->thing != thing)
    return offer->thing < thing ? -1 : 1;
  return thing_id != NULL ? strcmp (offer->thing_id, thing_id) : 0;
}

int
tps_offer_compare_things (const TpsOffer *a, const TpsOffer *b)
{
  return compare_to_thing (a, b->thing, b->thing_id);
}

const TpsOffer *
tps_offers_find (const TpsOffer *offers, guint n_offers, TpsThing thing, const char *thing_id,
                 guint *n_found)
{
  guint first = 0;

  for (guint end = n_offers; first < end;)
    {
      guint middle = first + (end - first) / 2;

      if (compare_to_thing (&offers[middle], thing, thing_id) < 0)
        first = middle + 1;
      else
        end = middle;
    }
  *n_found = 0;
  while (first + *n_found < n_offers
         && compare_to_thing (&offers[first + *n_found], thing, thing_id) == 0)
    ++*n_found;
  return *n_found > 0 ? &offers[first] : NULL;
}

gboolean
tps_offer_has_expired (const TpsOffer *offer, const char *today)
{
  return offer->valid_until != NULL && strcmp (offer->valid_until, today) < 0;
}

static guint
find_name (const Name *names, guint n_names, const char *id, guint otherwise)
{
  for (guint i = 0; i < n_names; i++)
    if (g_strcmp0 (names[i].id, id) == 0)
      return i;
  return otherwise;
}

static const char *
translate (const Name *name)
{
  return name->label != NULL ? _ (name->label) : NULL;
}

const char *
tps_thing_id (TpsThing thing)
{
  return things[thing].id;
}

TpsThing
tps_thing_from_id (const char *id)
{
  return find_name (things, TPS_N_THINGS, id, TPS_THING_OTHER);
}

const char *
tps_thing_label (TpsThing thing)
{
  return translate (&things[thing]);
}

const char *
tps_terms_id (TpsTerms terms)
{
  return all_terms[terms].id;
}

TpsTerms
tps_terms_from_id (const char *id)
{
  return find_name (all_terms, TPS_N_TERMS, id, TPS_TERMS_NONE);
}

const char *
tps_terms_label (TpsTerms terms)
{
  return translate (&all_terms[terms]);
}

const char *
tps_price_kind_id (TpsPriceKind kind)
{
  return kinds[kind].id;
}

const char *
tps_price_kind_label (TpsPriceKind kind)
{
  return translate (&kinds[kind]);
}
