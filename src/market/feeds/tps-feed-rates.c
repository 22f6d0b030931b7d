/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The European Central Bank's reference rates: in XML, a Cube for each day, and in it a Cube for
 * each currency with what a euro is worth. A file of many days gives its latest. */

#include "tps-currency.h"
#include "tps-feed-private.h"
#include "tps-text.h"

#include <math.h>

typedef struct
{
  TpsFeedReader *reader;
  const char *day;     /* of the Cube that is open */
  GHashTable *per_eur; /* of the latest day, by currency */
} Rates;

static const char *
find_attribute (const char **names, const char **values, const char *name)
{
  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_equal (names[i], name))
      return values[i];
  return NULL;
}

static void
read_cube (GMarkupParseContext *context, const char *element, const char **names,
           const char **values, gpointer data, GError **error)
{
  Rates *rates = data;
  TpsEdition *edition = rates->reader->edition;
  const char *time = find_attribute (names, values, "time");
  const char *code = find_attribute (names, values, "currency");
  const char *digits = find_attribute (names, values, "rate");
  double rate;

  if (!g_str_equal (element, "Cube"))
    return;
  if (time != NULL)
    rates->day = _tps_feed_keep_date (rates->reader, time);
  if (g_strcmp0 (rates->day, edition->date) > 0)
    {
      edition->date = rates->day;
      g_hash_table_remove_all (rates->per_eur);
    }
  if (code == NULL)
    return;
  if (rates->day == NULL || digits == NULL || !tps_text_to_number (digits, &rate) || rate <= 0)
    _tps_feed_fail_changed (rates->day == NULL ? "time" : "rate", error);
  else if (rates->day == edition->date && tps_currency_find (code) != NULL)
    g_hash_table_insert (rates->per_eur, (gpointer) tps_currency_find (code),
                         g_memdup2 (&rate, sizeof rate));
}

static void
add_rate (TpsEdition *edition, const char *currency, double per_usd)
{
  if (per_usd >= 1e-4 && per_usd <= 1e8)
    {
      TpsRate rate = { "USD", currency, llround (per_usd * TPS_RATE_SCALE), edition->date,
                       tps_feed_get_info (TPS_FEED_RATES)->source };

      g_array_append_val (edition->rates, rate);
    }
  else
    edition->n_left_out++;
}

gboolean
_tps_feed_read_rates (TpsFeedReader *reader, const char *text, GError **error)
{
  static const GMarkupParser parser = { read_cube };
  g_autoptr (GHashTable) per_eur = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  Rates rates = { reader, NULL, per_eur };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, &rates, NULL);
  const double *usd_per_eur, *rate;
  const char *currency;

  reader->edition->feed = TPS_FEED_RATES;
  if (!g_markup_parse_context_parse (context, text, -1, error)
      || !g_markup_parse_context_end_parse (context, error))
    return FALSE;
  usd_per_eur = g_hash_table_lookup (per_eur, "USD");
  if (usd_per_eur == NULL)
    return _tps_feed_fail_changed ("USD", error);

  add_rate (reader->edition, "EUR", 1 / *usd_per_eur);
  for (guint i = 0; (currency = tps_currency_at (i)) != NULL; i++)
    if (!tps_text_list_has ("EUR;USD", currency)
        && (rate = g_hash_table_lookup (per_eur, currency)) != NULL)
      add_rate (reader->edition, currency, *rate / *usd_per_eur);
  return TRUE;
}
