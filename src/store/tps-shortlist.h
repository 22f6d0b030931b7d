/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-scenario.h"
#include "tps-store.h"
#include "tps-tax.h"

#define TPS_SHORTLIST_MAX_QUANTITY 100000
#define TPS_SHORTLIST_MAX_ITEMS 1000

/* A build, and what it was chosen for. It keeps names beside ids, so that it still reads well once
 * a card or the model has left the catalogue. */
typedef struct
{
  gint64 id;
  const char *build_id;
  const char *build_name;
  const char *model_id;
  const char *model_name;
  TpsScenario scenario;
  double target_tps; /* for each user; NAN if there is none */
  guint quantity;
  TpsMoney price;         /* of one whole build; unknown to follow the price book */
  const char *supplier;   /* NULL likewise */
  gboolean used;          /* only with a price of its own */
  const char *price_date; /* likewise; YYYY-MM-DD, or NULL */
  TpsTax tax;             /* likewise */
  const char *note;
  const char *owned_id; /* the build that the user has and makes this one from, or NULL */
  gboolean chosen;      /* by the user, among alternatives */
} TpsShortlistItem;

/* A copy of a stored list, which owns its items' texts. */
typedef struct
{
  gint64 id;
  const char *name;
  gboolean holds_alternatives; /* of which one is bought; otherwise all its items are */
  const char *requester;       /* may be NULL, as may the next */
  const char *cost_centre;
  GArray *items;
  GStringChunk *texts;
} TpsShortlist;

TpsShortlist *tps_shortlist_new (gint64 id, const char *name);
void tps_shortlist_append (TpsShortlist *list, const TpsShortlistItem *item);
TpsShortlist *tps_shortlist_copy (const TpsShortlist *list);
TpsShortlist *tps_shortlist_copy_empty (const TpsShortlist *list); /* without its items */
void tps_shortlist_free (TpsShortlist *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsShortlist, tps_shortlist_free)

static inline TpsShortlistItem *
tps_shortlist_at (const TpsShortlist *list, guint index)
{
  return &g_array_index (list->items, TpsShortlistItem, index);
}

/* Whether they differ in no more than their quantity, ids and dates, and being chosen. */
gboolean tps_shortlist_items_are_alike (const TpsShortlistItem *a, const TpsShortlistItem *b);

/* Every list with its items, by name. */
GPtrArray *tps_shortlists_load (TpsStore *store, GError **error);

/* By name, in any letter case; NULL if there is none. */
TpsShortlist *tps_shortlists_find (GPtrArray *lists, const char *name);

/* Stores a list and its items, under their ids unless those are 0. Its name must be free. */
gboolean tps_shortlists_insert (TpsStore *store, const TpsShortlist *list, GError **error);

/* Stores all of a list but its items. */
gboolean tps_shortlists_update (TpsStore *store, const TpsShortlist *list, GError **error);

/* Makes the list one of alternatives, with this item chosen, or none if the id is 0. */
gboolean tps_shortlists_choose (TpsStore *store, gint64 list_id, gint64 item_id, GError **error);

gboolean tps_shortlists_remove (TpsStore *store, gint64 id, GError **error);

/* Takes the place of the item with its id, or brings it back where it was. */
gboolean tps_shortlists_put_item (TpsStore *store, gint64 list_id, const TpsShortlistItem *item,
                                  GError **error);
gboolean tps_shortlists_remove_item (TpsStore *store, gint64 item_id, GError **error);
