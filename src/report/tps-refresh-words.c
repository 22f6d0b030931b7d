/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-refresh-words.h"

#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

char *
tps_refresh_dup_summary (const TpsRefresh *refresh)
{
  guint n_changes = refresh->changes->len, n_failures = tps_refresh_count_failures (refresh);
  GString *text = g_string_new (NULL);

  if (n_changes == 0)
    g_string_append (text, _ ("No price changed."));
  else
    g_string_append_printf (text, ngettext ("%u price changed.", "%u prices changed.", n_changes),
                            n_changes);
  if (n_failures > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u source could not be read, and keeps its old prices.",
                                      "%u sources could not be read, and keep their old prices.",
                                      n_failures),
                            n_failures);
  return g_string_free (text, FALSE);
}

const char *
tps_feed_get_title (TpsFeed feed)
{
  return feed < TPS_N_FEEDS ? _ (tps_feed_get_info (feed)->title) : NULL;
}

char *
tps_feed_dup_credit (TpsFeed feed)
{
  return feed < TPS_N_FEEDS ? g_strjoin (", ", tps_feed_get_info (feed)->source,
                                         tps_feed_get_info (feed)->licence, NULL)
                            : NULL;
}

char *
tps_feed_outcome_describe (const TpsFeedOutcome *outcome)
{
  g_autofree char *date = NULL;
  guint n_read;

  if (outcome->status == TPS_FEED_FAILED)
    return g_strdup (outcome->problem);
  date = tps_format_date (outcome->edition->date);
  n_read = outcome->edition->offers->len + outcome->edition->rates->len;
  if (outcome->status == TPS_FEED_OLDER)
    /* Translators: %s is a date. */
    return g_strdup_printf (_ ("Of %s, which is older than what you have"), date);
  /* Translators: %2$s is a date. */
  return g_strdup_printf (
      ngettext ("%1$u price of %2$s, %3$u changed", "%1$u prices of %2$s, %3$u changed", n_read),
      n_read, date, outcome->n_changed);
}

char *
tps_price_change_dup_name (const TpsPriceChange *change, TpsCatalog *catalog)
{
  const TpsOffer *offer = change->offer;
  TpsCard *card = tps_catalog_find_card (catalog, offer->thing_id);
  const char *name = card != NULL ? tps_card_get_name (card) : offer->thing_id;

  if (offer->thing == TPS_THING_MEMORY)
    /* Translators: %s is a type of memory, such as DDR5. */
    return g_strdup_printf (_ ("A GiB of %s memory"), name);
  if (offer->thing == TPS_THING_RENTAL)
    /* Translators: a card, who rents it out, and on what terms, such as "On demand". */
    return g_strdup_printf (_ ("An hour of %1$s at %2$s (%3$s)"), name, offer->supplier,
                            tps_terms_label (offer->terms));
  return g_strjoin (C_ ("between the facts of a price", ", "), name,
                    offer->used ? C_ ("condition", "used") : C_ ("condition", "new"), NULL);
}

char *
tps_price_change_describe (const TpsPriceChange *change)
{
  g_autofree char *before = tps_money_format (change->before);
  g_autofree char *now = tps_money_format (change->offer->amount);
  double share = tps_price_change_get_share (change);
  g_autofree char *size = tps_format_percent (fabs (share));

  if (before == NULL)
    /* Translators: %s is an amount of money. */
    return g_strdup_printf (_ ("%s, where there was no price"), now);
  return g_strdup_printf ("%s → %s (%s%s)", before, now, share < 0 ? "−" : "+", size);
}
