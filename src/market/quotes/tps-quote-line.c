/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-line.h"

#include "tps-text.h"

#include <glib/gi18n.h>

static const char *
get_status (TpsDoubt doubt)
{
  static const char *const statuses[] = {
    [TPS_DOUBT_NO_PRICE] = "no-price",
    [TPS_DOUBT_UNREADABLE] = "unreadable-price",
    [TPS_DOUBT_DECIMAL_MARK] = "ambiguous-price",
    [TPS_DOUBT_STRAY_CELLS] = "stray-cells",
    [TPS_DOUBT_CURRENCY] = "no-currency",
    [TPS_DOUBT_UNLIKELY] = "unlikely-price",
    [TPS_DOUBT_NO_RATE] = "unchecked-price",
    [TPS_DOUBT_COLUMN] = "ambiguous-column",
    [TPS_DOUBT_DISCOUNT] = "discounted-price",
    [TPS_DOUBT_TOTAL] = "wrong-total",
    [TPS_DOUBT_VOLUME] = "volume-price",
    [TPS_DOUBT_DATE_ORDER] = "ambiguous-date",
    [TPS_DOUBT_DATE] = "unreadable-date",
    [TPS_N_DOUBTS] = "settled",
  };

  return statuses[doubt] != NULL ? statuses[doubt] : "ambiguous-card";
}

static gboolean
is_identified (const TpsQuoteLine *line)
{
  return !line->is_left_out && (line->card != NULL || line->goods.thing != TPS_THING_CARD);
}

gboolean
tps_quote_line_is_kept (const TpsQuoteLine *line)
{
  return is_identified (line) && line->doubts == 0;
}

gboolean
tps_quote_line_can_be_accepted (const TpsQuoteLine *line)
{
  return is_identified (line) && line->doubts != 0
         && (line->doubts & TPS_DOUBTS_WITHOUT_PRICE) == 0;
}

gboolean
tps_quote_line_needs_answer (const TpsQuoteLine *line)
{
  return !line->is_left_out && !tps_quote_line_is_kept (line)
         && line->goods.thing != TPS_THING_OTHER;
}

void
tps_quote_line_accept (TpsQuoteLine *line, guint doubts)
{
  if (tps_quote_line_can_be_accepted (line))
    line->doubts &= ~doubts;
}

void
tps_quote_line_set_card (TpsQuoteLine *line, TpsCard *card)
{
  line->card = card;
  line->is_left_out = card == NULL;
  line->goods = (TpsGoods){ card != NULL ? TPS_THING_CARD : TPS_THING_OTHER, "" };
  line->doubts &= ~TPS_DOUBTS_OF_PRODUCT;
}

TpsDoubt
tps_quote_line_get_doubt (const TpsQuoteLine *line)
{
  return line->doubts != 0 ? (TpsDoubt) g_bit_nth_lsf (line->doubts, -1) : TPS_N_DOUBTS;
}

const char *
tps_quote_line_get_status (const TpsQuoteLine *line)
{
  if (line->card != NULL)
    return get_status (tps_quote_line_get_doubt (line));
  if (line->goods.thing == TPS_THING_CARD)
    return "ambiguous-card";
  return line->is_left_out || line->listing.kind == TPS_LISTING_NO_CARD ? "no-card"
                                                                        : "other-product";
}

guint
tps_doubts_of_status (const char *status)
{
  guint doubts = 0;

  for (TpsDoubt doubt = 0; doubt < TPS_N_DOUBTS; doubt++)
    if (g_str_equal (get_status (doubt), status))
      doubts |= TPS_DOUBT_BIT (doubt);
  return doubts;
}

static char *
explain_card (const TpsListing *listing)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < listing->n_candidates; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            tps_card_get_name (listing->candidates[i]));
  /* Translators: %s is one or more cards' names. */
  return g_strdup_printf (_ ("Which card is it? Perhaps: %s."), names->str);
}

static char *
explain_doubt (const TpsQuoteLine *line, TpsDoubt doubt)
{
  g_autofree char *price = tps_text_excerpt (line->price_text);
  g_autofree char *cause =
      tps_text_excerpt (line->causes[doubt] != NULL ? line->causes[doubt] : "");
  g_autofree char *usual = tps_money_format (line->usual_price);

  switch (doubt)
    {
    case TPS_DOUBT_WORDS:
      return g_strdup (_ ("Its other words may name a computer or an accessory."));
    case TPS_DOUBT_BUNDLE:
      return g_strdup (_ ("Something else seems to come with the card."));
    case TPS_DOUBT_COUNT:
      return g_strdup (_ ("The price could be that of one card or of several."));
    case TPS_DOUBT_HEADING:
      return g_strdup_printf (_ ("It is listed under “%s”."), cause);
    case TPS_DOUBT_REMARK:
      return g_strdup_printf (_ ("The line also says “%s”."), cause);
    case TPS_DOUBT_CONDITION:
      return g_strdup_printf (_ ("Its condition is “%s”, which is taken for second-hand."), cause);
    case TPS_DOUBT_NO_PRICE:
      return g_strdup (_ ("It has no price."));
    case TPS_DOUBT_UNREADABLE:
      return g_strdup_printf (_ ("“%s” cannot be read as the price of one card."), price);
    case TPS_DOUBT_DECIMAL_MARK:
      return g_strdup_printf (_ ("Does “%s” have decimals or thousands?"), price);
    case TPS_DOUBT_STRAY_CELLS:
      return g_strdup (_ ("Its cells do not match the header, so its price may be cut in two."));
    case TPS_DOUBT_CURRENCY:
      return g_strdup_printf (_ ("Which currency is “%s” in?"), price);
    case TPS_DOUBT_UNLIKELY:
      return usual != NULL ? g_strdup_printf (_ ("This card usually costs about %s."), usual)
                           : g_strdup (_ ("That is an unlikely price for it."));
    case TPS_DOUBT_NO_RATE:
      return g_strdup_printf (_ ("Without an exchange rate for %s, the price cannot be checked."),
                              line->currency);
    case TPS_DOUBT_COLUMN:
      return g_strdup_printf (_ ("The price could also be in the column “%s”."), cause);
    case TPS_DOUBT_DISCOUNT:
      return g_strdup_printf (
          _ ("It lists “%s” with a discount of “%s”. Is this what you would pay?"), price, cause);
    case TPS_DOUBT_TOTAL:
      return cause[0] != '\0' ? g_strdup_printf (
                 _ ("By the list’s total, “%s” is for the whole line, so it was divided by the quantity."),
                 cause)
                              : g_strdup (_ ("Its total is not its quantity times its price."));
    case TPS_DOUBT_VOLUME:
      return g_strdup_printf (_ ("This price may hold only if you buy %u or more."), line->minimum);
    case TPS_DOUBT_DATE_ORDER:
      return g_strdup_printf (_ ("Does “%s” start with the day or the month?"), cause);
    default:
      return g_strdup_printf (_ ("“%s” cannot be read as a date."), cause);
    }
}

char *
tps_quote_line_explain (const TpsQuoteLine *line)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) sentences = NULL;

  if (line->is_left_out)
    return NULL;
  if (line->card == NULL && line->goods.thing == TPS_THING_CARD)
    return explain_card (&line->listing);
  if (line->goods.thing == TPS_THING_OTHER)
    return g_strdup (line->listing.kind == TPS_LISTING_NO_CARD
                         ? _ ("Not a card in the catalogue.")
                         : _ ("Names a card, but is not a working card for sale by itself."));
  for (TpsDoubt doubt = 0; doubt < TPS_N_DOUBTS; doubt++)
    if (tps_quote_line_has_doubt (line, doubt))
      g_strv_builder_take (builder, explain_doubt (line, doubt));
  sentences = g_strv_builder_end (builder);
  return sentences[0] != NULL ? g_strjoinv (" ", sentences) : NULL;
}
