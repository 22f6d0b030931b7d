/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-goods.h"

/* What stands between a line and a stored price, in the order in which it is asked. */
typedef enum
{
  /* Is it one card, and nothing else? */
  TPS_DOUBT_WORDS,
  TPS_DOUBT_BUNDLE,
  TPS_DOUBT_COUNT,
  TPS_DOUBT_HEADING,
  TPS_DOUBT_REMARK,
  TPS_DOUBT_CONDITION,

  /* With these there is no price to accept. */
  TPS_DOUBT_NO_PRICE,
  TPS_DOUBT_UNREADABLE,
  TPS_DOUBT_DECIMAL_MARK,
  TPS_DOUBT_STRAY_CELLS, /* a number may be cut in two, or the cells have moved */
  TPS_DOUBT_CURRENCY,    /* `units` is known all the same */

  TPS_DOUBT_UNLIKELY,
  TPS_DOUBT_NO_RATE, /* to compare it with the market's price */
  TPS_DOUBT_COLUMN,
  TPS_DOUBT_DISCOUNT,
  TPS_DOUBT_TOTAL, /* with a cause, the price was taken for the line's total and divided */
  TPS_DOUBT_VOLUME,
  TPS_DOUBT_DATE_ORDER,
  TPS_DOUBT_DATE,
  TPS_N_DOUBTS,
} TpsDoubt;

#define TPS_DOUBT_BIT(doubt) (1u << (doubt))
#define TPS_DOUBTS_OF_PRODUCT (TPS_DOUBT_BIT (TPS_DOUBT_NO_PRICE) - 1)
#define TPS_DOUBTS_WITHOUT_PRICE (TPS_DOUBT_BIT (TPS_DOUBT_UNLIKELY) - 1 - TPS_DOUBTS_OF_PRODUCT)
#define TPS_DOUBTS_ALL (TPS_DOUBT_BIT (TPS_N_DOUBTS) - 1)

/* One line item. Its texts belong to its list; NULL is for what the list does not say. */
typedef struct
{
  guint line;
  const char *text;
  TpsListing listing;
  TpsCard *card;        /* the one that it seems to offer; NULL if none, or one of several */
  TpsGoods goods;       /* TPS_THING_CARD for a card, even if it is open which */
  gboolean is_left_out; /* by the user */
  guint quantity;       /* 0 if unreadable */
  guint minimum;        /* for TPS_DOUBT_VOLUME: how many it may take to get this price */
  gboolean has_agreeing_total;
  const char *price_text;
  gint64 units; /* of one, as in TpsMoney; 0 if unknown */
  const char *currency;
  TpsTax tax;
  TpsMoney usual_price; /* for TPS_DOUBT_UNLIKELY, if it is known */
  const char *supplier;
  const char *number;
  const char *date;
  const char *valid_until;
  const char *lead_time;
  guint doubts;
  const char *causes[TPS_N_DOUBTS]; /* the words of the list that raised each, if any did */
} TpsQuoteLine;

static inline void
tps_quote_line_add_doubt (TpsQuoteLine *line, TpsDoubt doubt, const char *cause)
{
  line->doubts |= TPS_DOUBT_BIT (doubt);
  line->causes[doubt] = cause;
}

static inline gboolean
tps_quote_line_has_doubt (const TpsQuoteLine *line, TpsDoubt doubt)
{
  return (line->doubts & TPS_DOUBT_BIT (doubt)) != 0;
}

/* Whether it is a card's price that can be stored. */
static inline gboolean
tps_quote_line_is_settled (const TpsQuoteLine *line)
{
  return line->card != NULL && line->doubts == 0 && !line->is_left_out;
}

/* The same for anything on offer. */
gboolean tps_quote_line_is_kept (const TpsQuoteLine *line);

/* Whether it would be kept but for something that the user can say. */
gboolean tps_quote_line_needs_answer (const TpsQuoteLine *line);

/* Whether it has a reading that the user need only agree to. */
gboolean tps_quote_line_can_be_accepted (const TpsQuoteLine *line);

/* Drops these of its doubts if it can be accepted. */
void tps_quote_line_accept (TpsQuoteLine *line, guint doubts);

/* The user's word that it offers this card; NULL leaves it out. */
void tps_quote_line_set_card (TpsQuoteLine *line, TpsCard *card);

/* The first of its doubts; TPS_N_DOUBTS if it has none. */
TpsDoubt tps_quote_line_get_doubt (const TpsQuoteLine *line);

/* "settled", "ambiguous-card", "no-price" and so on; never changed or translated. */
const char *tps_quote_line_get_status (const TpsQuoteLine *line);

/* The doubts that give a line this status; 0 if none does. */
guint tps_doubts_of_status (const char *status);

/* Why the line is not settled, in sentences; NULL if it is. */
char *tps_quote_line_explain (const TpsQuoteLine *line);
