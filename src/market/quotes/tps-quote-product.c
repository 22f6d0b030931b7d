/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-listing-words.h"
#include "tps-phrase.h"
#include "tps-quote-reader-private.h"

#define SHORT_DETAIL_BYTES 60

#define RENTAL_WORDS " hourly monthly rental rent lease leasing miete "
#define WORN_WORDS " good fair excellent mint grade b c tested demo gut sehr bon bueno "
#define SOUND_WORDS " a active available stock boxed box tray open na n "

static TpsListing
read_listing (const TpsQuoteReader *reader, const TpsCsvRow *row, const char *text)
{
  const char *memory = _tps_quote_cell (reader, row, TPS_QUOTE_MEMORY);
  const char *detail = _tps_quote_cell (reader, row, TPS_QUOTE_DETAIL);
  g_autofree char *sized = g_strconcat (text, memory[0] != '\0' ? " " : "", memory,
                                        tps_word_is_number (memory) ? " GB" : "", NULL);
  TpsListing listing = tps_listing_read (reader->index, sized), with_detail;
  g_autofree char *longer = NULL;

  if (detail[0] == '\0' || detail == text || listing.kind == TPS_LISTING_OTHER_PRODUCT)
    return listing;
  longer = listing.kind == TPS_LISTING_NO_CARD ? g_strconcat (detail, " ", sized, NULL)
                                               : g_strconcat (sized, " ", detail, NULL);
  with_detail = tps_listing_read (reader->index, longer);
  if (listing.kind != TPS_LISTING_CARD)
    return with_detail;
  /* A long description mentions anything, so it can cast doubt on a bare name but not overrule it.
   */
  if (strlen (detail) > SHORT_DETAIL_BYTES && listing.is_evident)
    return listing;
  if (with_detail.kind == TPS_LISTING_OTHER_PRODUCT
      || with_detail.doubt == TPS_LISTING_DOUBT_BUNDLE)
    {
      listing.kind = TPS_LISTING_UNSURE;
      listing.doubt = MAX (with_detail.doubt, TPS_LISTING_DOUBT_WORDS);
    }
  if (strlen (detail) <= SHORT_DETAIL_BYTES)
    {
      listing.used |= with_detail.used;
      listing.pack_size = MAX (listing.pack_size, with_detail.pack_size);
    }
  return listing;
}

static void
read_condition (const char *text, TpsQuoteLine *line)
{
  TpsPhrase phrase;

  tps_phrase_read (&phrase, text);
  if (tps_phrase_has (&phrase, TPS_BROKEN_WORDS "parts spares repair salvage ersatzteile hs "))
    line->listing.kind = MIN (line->listing.kind, TPS_LISTING_OTHER_PRODUCT);
  else if (tps_phrase_has (&phrase, TPS_USED_WORDS WORN_WORDS))
    line->listing.used = TRUE;
  else if (phrase.n_words > 0 && !tps_phrase_has (&phrase, TPS_NEW_WORDS SOUND_WORDS))
    {
      line->listing.used = TRUE;
      tps_quote_line_add_doubt (line, TPS_DOUBT_CONDITION, text);
    }
}

static void
read_heading (const char *text, TpsHeading heading, gboolean needs_sense, TpsQuoteLine *line)
{
  line->listing.used |= heading.used;
  if (heading.is_other
      || (needs_sense && !heading.is_understood && !heading.names_cards
          && !line->listing.is_evident))
    tps_quote_line_add_doubt (line, TPS_DOUBT_HEADING, text);
}

/* "per hour", "for parts" or "price for 2", in a column of notes or of units. */
static void
read_remark (const char *text, TpsQuoteLine *line)
{
  TpsPhrase phrase;
  int count;

  if (text[strspn (text, "0123456789.,- ")] == '\0' || strstr (text, "://") != NULL)
    return;
  tps_phrase_read (&phrase, text);
  count = tps_phrase_find (&phrase, " 2 3 4 5 6 8 10 two ");
  if (tps_phrase_has (&phrase, TPS_BROKEN_WORDS RENTAL_WORDS "pair paar bundle deposit packaging ")
      || (phrase.n_words == 1
          && tps_phrase_has (
              &phrase, " hour hours hr h month stunde std monat set lot laptop mobile waterblock "))
      || (count >= 0
          && (tps_word_is_in (tps_phrase_at (&phrase, count + 1), " pack er ")
              || (count + 2 >= phrase.n_words
                  && tps_word_is_in (tps_phrase_at (&phrase, count - 1), " for fur of ")
                  && tps_word_is_in (count + 1 < phrase.n_words ? phrase.words[count + 1].text
                                                                : "cards",
                                     " cards units pcs stuck ")))))
    tps_quote_line_add_doubt (line, TPS_DOUBT_REMARK, text);
  line->listing.used |= phrase.n_words <= 3 && tps_phrase_has (&phrase, TPS_USED_WORDS);
}

static void
read_surroundings (const TpsQuoteReader *reader, const TpsCsvRow *row, TpsQuoteLine *line)
{
  const char *category = _tps_quote_cell (reader, row, TPS_QUOTE_CATEGORY);

  if (reader->heading_text != NULL)
    read_heading (reader->heading_text, reader->heading, TRUE, line);
  if (category[0] != '\0')
    read_heading (category, tps_listing_read_heading (category), FALSE, line);
  for (guint i = 0; i < MIN (row->n_cells, TPS_QUOTES_MAX_TITLES); i++)
    if (reader->titles[i].rank == 0 && row->cells[i] != line->text
        && (int) i != reader->columns.of[_tps_quote_price_role (reader)])
      read_remark (row->cells[i], line);
}

void
_tps_quote_read_product (const TpsQuoteReader *reader, const TpsCsvRow *row, TpsQuoteLine *line)
{
  TpsListing *listing = &line->listing;

  *listing = read_listing (reader, row, line->text);
  read_condition (_tps_quote_cell (reader, row, TPS_QUOTE_CONDITION), line);
  if (listing->kind < TPS_LISTING_UNSURE)
    {
      line->goods = tps_goods_read (line->text, listing, line->quantity);
      if (line->goods.thing == TPS_THING_HOST || line->goods.thing == TPS_THING_COMPUTER)
        {
          read_surroundings (reader, row, line);
          /* A heading such as "Servers" is just what these belong under. */
          if (!reader->heading.is_not_for_sale)
            line->doubts &= ~TPS_DOUBT_BIT (TPS_DOUBT_HEADING);
        }
      return;
    }

  line->goods = (TpsGoods){ TPS_THING_CARD, "" };
  line->card = listing->is_one_card ? listing->candidates[0] : NULL;
  if (listing->doubt != TPS_LISTING_DOUBT_NONE)
    tps_quote_line_add_doubt (
        line, listing->doubt == TPS_LISTING_DOUBT_BUNDLE ? TPS_DOUBT_BUNDLE : TPS_DOUBT_WORDS,
        NULL);
  /* "2x RTX 3090" at one price: of each, or of both? */
  if (listing->pack_size > 1
      && (listing->pack_size != line->quantity || !g_ascii_isdigit (line->text[0])))
    tps_quote_line_add_doubt (line, TPS_DOUBT_COUNT, NULL);
  read_surroundings (reader, row, line);
}
