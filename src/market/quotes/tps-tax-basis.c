/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-tax-basis.h"

#include "tps-currency-text.h"
#include "tps-goods.h"
#include "tps-lexicon.h"
#include "tps-pattern.h"
#include "tps-phrase.h"
#include "tps-tax-text.h"

#define MAX_TEXT_BYTES 2000
#define REACH 7 /* in words: "include the cost of delivery and 20 % VAT" */

#define AND_WORDS " and or und oder sowie et ou y e o en of och og i "
#define BUT_WORDS " but however aber jedoch sondern mais pero ma maar men ale "
#define WITH_WORDS                                                                                 \
  " contain contains enthalt beinhalten beinhaltet inbegriffen comprennent comprend incluent"      \
  " inclut inclus incluses compris incluidas incluem inclui includono comprendono comprensivi"     \
  " compreso inclusi inbegrepen bevatten inkluderar inkluderer ingar med zawieraja zawiera"        \
  " wliczony vcetne dahildir" TPS_WITH_TAX_WORDS
#define WITHOUT_WORDS                                                                              \
  TPS_WITHOUT_TAX_WORDS "added additional hinzu sus exclue excluida excluidos esclusi aparte"      \
                        " acresce tillkommer zonder uten ilman harictir "
/* These speak only of what follows them: "VAT plus shipping" says nothing of the tax. */
#define LEADING_WORDS                                                                              \
  " plus zzgl mas with mit con com avec med ohne without sans sin sem senza hors before subject pre "
/* What may stand between "plus" and the tax that it speaks of. */
#define BETWEEN_WORDS                                                                              \
  " the der die de del el la le les l d il di dell a all any applicable sales statutory local uk"  \
  " state gesetzl gesetzlich gesetzliche gesetzlicher gesetzlichen ges is are ist sind est sont"   \
  " esta in at to toutes value percent do does will be kommt yet noch already bereits also auch"   \
  " both current standard rate n podatek podatku "
#define DELIVERY_WORDS TPS_SHIPPING_WORDS "lieferkosten postage packing packaging handling "
#define COST_WORDS " cost costs charge charges frais gastos spese free "
#define GOODS_WORDS                                                                                \
  " price prices priced pricing pricelist preis preise preisen preisliste preisangaben endpreise"  \
  " nettopreis nettopreise bruttopreis bruttopreise prix tarif tarifs precio precios prezzo"       \
  " prezzi listino prijs prijzen prijslijst preco precos cena ceny cenach cennik pris priser"      \
  " priserna priserne hinnat fiyat fiyatlar fiyatlara fiyatlarimiza arak amounts betrage montants" \
  " importes importi figures quote quotation offer angebot devis presupuesto offerte goods items"  \
  " products cards gpu gpus grafikkarten "
#define FILLER_WORDS " alle alles tous todos tutti note please nb hinweis terms everything "
/* With these, it is not sure that the tax is in the listed price. */
#define HEDGE_WORDS                                                                                \
  " will would may might if when once only except invoice invoices invoiced checkout wird werden"  \
  " nur ausser rechnung sera seront sauf facture factura salvo sara fattura wordt factuur "
#define SOME_WORDS " some most marked einige manche certains algunos alcuni sommige "

static const char *
word_at (const TpsPhrase *phrase, int index, int clause)
{
  return index >= 0 && index < phrase->n_words && phrase->words[index].clause == clause
             ? phrase->words[index].text
             : "";
}

static gboolean
is_qualifier (const TpsPhrase *phrase, int index)
{
  return tps_word_is_in (tps_phrase_at (phrase, index), WITH_WORDS WITHOUT_WORDS)
         && !g_str_equal (tps_phrase_at (phrase, index - 1), "value");
}

static gboolean
is_between (const char *word)
{
  return tps_word_is_number (word)
         || tps_word_is_in (word, BETWEEN_WORDS TPS_NOT_WORDS TPS_TAX_WORDS "added ");
}

static gboolean
clause_has (const TpsPhrase *phrase, int index, const char *vocabulary)
{
  for (int i = 0; i < phrase->n_words; i++)
    if (tps_word_is_in (word_at (phrase, i, phrase->words[index].clause), vocabulary))
      return TRUE;
  return FALSE;
}

/* The "include" of "include delivery and VAT"; -1 if there is none. */
static int
find_before (const TpsPhrase *phrase, int tax)
{
  for (int i = tax - 1; i >= tax - REACH; i--)
    {
      const char *word = word_at (phrase, i, phrase->words[tax].clause);

      if (is_qualifier (phrase, i) && word[0] != '\0')
        return i;
      if (!is_between (word)
          && !tps_word_is_in (word, AND_WORDS BUT_WORDS DELIVERY_WORDS COST_WORDS))
        break;
    }
  return -1;
}

/* The "extra" of "VAT and delivery are extra" or "VAT (extra)", but not of "VAT, extra cables". */
static int
find_after (const TpsPhrase *phrase, int tax)
{
  for (int i = tax + 1; i < MIN (phrase->n_words, tax + REACH + 1); i++)
    {
      const char *word = phrase->words[i].text,
                 *next = word_at (phrase, i + 1, phrase->words[i].clause);
      gboolean is_same_clause = phrase->words[i].clause == phrase->words[tax].clause;

      if (is_qualifier (phrase, i))
        return !tps_word_is_in (word, LEADING_WORDS)
                       && (next[0] == '\0'
                           || (is_same_clause
                               && (tps_word_is_number (next)
                                   || tps_word_is_in (
                                       next, AND_WORDS BUT_WORDS TPS_NOT_WORDS
                                       "in im at to on dans nel nei w where unless as"
                                       " " TPS_FOREIGN_WORD " "))))
                   ? i
                   : -1;
      if (!is_between (word)
          && !(is_same_clause && tps_word_is_in (word, AND_WORDS DELIVERY_WORDS COST_WORDS)))
        break;
    }
  return -1;
}

typedef enum
{
  AFFIRMED,
  DENIED,
  PERHAPS_DENIED,
} Denial;

/* Of the words from `first` to `last`, by the negations in their part of the clause. */
static Denial
find_denial (const TpsPhrase *phrase, int first, int last)
{
  int clause = phrase->words[last].clause;
  const char *word;

  for (int i = last; i >= first || word_at (phrase, i, phrase->words[first].clause)[0] != '\0'; i--)
    {
      word = phrase->words[i].text;
      if (tps_word_is_in (word, TPS_NOT_WORDS))
        return DENIED;
      if (i < first
          && (tps_word_is_in (word, BUT_WORDS "and und et y ") || is_qualifier (phrase, i)))
        break;
    }
  for (int i = last + 1; i < phrase->n_words; i++)
    {
      const char *next = word_at (phrase, i + 1, phrase->words[i].clause);

      word = phrase->words[i].text;
      /* "VAT included; no" is a label and its value. */
      if (tps_word_is_in (word, TPS_NOT_WORDS) && next[0] == '\0')
        return DENIED;
      if (phrase->words[i].clause != clause || tps_word_is_in (word, AND_WORDS BUT_WORDS))
        break;
      /* "no preço" is Portuguese for "in the price". */
      if (tps_word_is_in (word, TPS_NOT_WORDS))
        return tps_word_is_in (next, DELIVERY_WORDS "preco valor ") || is_qualifier (phrase, i + 1)
                   ? AFFIRMED
                   : PERHAPS_DENIED;
    }
  return AFFIRMED;
}

/* By the words before `first`. A clause that names no subject has that of the clause before. */
static gboolean
is_about_goods (const TpsPhrase *phrase, int first, int last)
{
  gboolean has_other_subject = FALSE, has_number = FALSE;
  int i = first - 1;

  /* "VAT is included in the delivery charge." */
  if (tps_word_is_in (tps_phrase_at (phrase, last + 1), " in im on to dans en nel "))
    for (int j = last + 2; j <= last + 4; j++)
      if (tps_word_is_in (word_at (phrase, j, phrase->words[last].clause), DELIVERY_WORDS))
        return FALSE;
  /* "Delivery and VAT are extra." */
  if (tps_word_is_in (phrase->words[first].text, TPS_TAX_WORDS)
      && tps_word_is_in (tps_phrase_at (phrase, i), AND_WORDS "nor noch ni "))
    return TRUE;
  if (tps_word_is_in (phrase->words[first].text, TPS_NET_WORDS TPS_GROSS_WORDS)
      && tps_word_is_in (tps_phrase_at (phrase, first + 1), GOODS_WORDS))
    i = first + 1;
  else if (tps_word_is_in (phrase->words[first].text, GOODS_WORDS))
    i = first;
  for (; i >= 0; i--)
    {
      const char *word = phrase->words[i].text;

      /* "Prices include a delivery charge of 15 including VAT." */
      if (has_number && tps_word_is_in (word, DELIVERY_WORDS))
        return FALSE;
      has_number |=
          tps_word_is_number (word) && phrase->words[i].clause == phrase->words[first].clause;
      if (tps_word_is_in (word, GOODS_WORDS))
        {
          int clause = phrase->words[i].clause, next = i + 1;

          /* "Delivery prices", "prix de la livraison"; but not "prix port compris". */
          while (tps_word_is_in (word_at (phrase, next, clause), " of for fur de del di la the "))
            next++;
          return !tps_word_is_in (word_at (phrase, i - 1, clause), DELIVERY_WORDS)
                 && (!tps_word_is_in (word_at (phrase, next, clause), DELIVERY_WORDS)
                     || (next == i + 1 && next + 1 < first && is_qualifier (phrase, next + 1)));
        }
      has_other_subject |= !is_between (word) && !is_qualifier (phrase, i)
                           && !tps_currency_text_has_word (word)
                           && !tps_word_is_in (word, FILLER_WORDS TPS_NET_WORDS TPS_GROSS_WORDS);
      if (i == 0 || phrase->words[i - 1].clause != phrase->words[i].clause)
        {
          if (has_other_subject && tps_word_is_in (word, DELIVERY_WORDS))
            return FALSE;
          /* A clause with a sum of its own, as "assembly 50 incl. VAT" is. */
          if (has_other_subject && phrase->words[i].clause == phrase->words[first].clause)
            return FALSE;
        }
    }
  return !has_other_subject;
}

static void
add_claim (TpsTaxClaims *claims, const TpsPhrase *phrase, int first, int last, gboolean is_with)
{
  Denial denial = find_denial (phrase, first, last);

  /* "Not subject to VAT" is neither. */
  if (denial == PERHAPS_DENIED || (denial == DENIED && !is_with)
      || clause_has (phrase, first, SOME_WORDS)
      || (is_with && denial == AFFIRMED && clause_has (phrase, first, HEDGE_WORDS)))
    claims->is_unclear = TRUE;
  else if (is_with && denial == AFFIRMED)
    claims->says_gross = TRUE;
  else
    claims->says_net = TRUE;
}

/* Whether its clause says more of the tax than its rate and currency. */
static gboolean
goes_on (const TpsPhrase *phrase, int tax)
{
  int next = tax + 1;
  const char *word;

  do
    word = word_at (phrase, next++, phrase->words[tax].clause);
  while (is_between (word));
  return word[0] != '\0' && !tps_word_is_in (word, AND_WORDS BUT_WORDS)
         && !tps_currency_text_has_word (word);
}

static void
read_tax_word (TpsTaxClaims *claims, const TpsPhrase *phrase, int tax, gboolean is_note)
{
  int before = find_before (phrase, tax), after = find_after (phrase, tax), qualifier;
  gboolean follows_delivery = FALSE;

  for (int i = before + 1; before >= 0 && i < tax; i++)
    follows_delivery |= tps_word_is_in (phrase->words[i].text, DELIVERY_WORDS);
  /* In "include delivery and VAT is extra", the first is the delivery's. In "incl. VAT and delivery
   * extra", the second is. */
  qualifier = before < 0 || (follows_delivery && after >= 0) ? after : before;
  if (qualifier < 0
      || (is_note && !is_about_goods (phrase, before >= 0 ? before : tax, MAX (qualifier, tax))))
    return;
  /* "Prices include delivery and VAT is payable by the buyer." */
  if (follows_delivery && after < 0 && goes_on (phrase, tax))
    claims->is_unclear = TRUE;
  else
    add_claim (claims, phrase, MIN (qualifier, tax), MAX (qualifier, tax),
               tps_word_is_in (phrase->words[qualifier].text, WITH_WORDS));
}

static void
read_sentence (TpsTaxClaims *claims, const char *text, gboolean is_note)
{
  TpsPhrase phrase;

  tps_phrase_read (&phrase, text);
  for (int i = 0; i < phrase.n_words; i++)
    {
      const char *word = phrase.words[i].text;
      gboolean is_gross = tps_word_is_in (word, TPS_GROSS_WORDS);

      if (tps_word_is_in (word, TPS_TAX_WORDS))
        read_tax_word (claims, &phrase, i, is_note);
      /* "Net 30" and "30 Tage netto" are terms of payment; ".net" ends an address. */
      else if ((is_gross
                || (tps_word_is_in (word, TPS_NET_WORDS) && strcasestr (text, ".net") == NULL
                    && !tps_phrase_has (&phrase, " payment terms zahlung zahlbar *zahlungsziel "
                                                 "zahlungsbedingungen skonto ")))
               && !tps_word_is_in (tps_phrase_at (&phrase, i + 1),
                                   " 7 10 14 15 30 45 60 90 weight kasse ")
               && (!is_note || is_about_goods (&phrase, i, i)))
        add_claim (claims, &phrase, i, i, is_gross);
    }
}

void
tps_tax_claims_read (TpsTaxClaims *claims, const char *text, gboolean is_note)
{
  static struct
  {
    TpsPattern pattern;
    const char *replacement;
  } respellings[] = {
    { { "n['’´`]t\\b|(?<=\\bdo|\\bdoes|\\bis|\\bare)nt\\b" }, " not" },
    { { "\\b([vthi])\\.([atv])\\.(?:([tca])\\b)?" }, "\\1\\2\\3" },
    { { "(?<=\\d),(?=\\d)" }, "." },
    { { "\\(\\s*([\\d.]+\\s*%)\\s*\\)" }, " \\1 " },
    { { "[\\t)–—、，；]" }, ";" },
  };
  /* A point after "inkl" or "MwSt" ends an abbreviation, unless a new subject follows. */
  static TpsPattern end_pattern = {
    "。|(?<!\\b(?:in[ck]l|ex[ck]l|zzgl)|\\b(?:inc|exc|ges|eks)|\\bex|gesetzl|ekskl)\\.\\s+(?=(?-i)\\p{Lu})"
  };
  g_autofree char *plain = g_utf8_make_valid (text, (gssize) strnlen (text, MAX_TEXT_BYTES));
  g_auto (GStrv) sentences = NULL;
  TpsPhrase phrase;

  /* Most texts are a few plain words, and a list has many. */
  if (!is_note && strchr (plain, '.') == NULL)
    {
      tps_phrase_read (&phrase, plain);
      if (!tps_phrase_has (&phrase, TPS_TAX_WORDS TPS_NET_WORDS TPS_GROSS_WORDS))
        return;
    }
  for (guint i = 0; i < G_N_ELEMENTS (respellings); i++)
    {
      char *changed = g_regex_replace (tps_pattern_get (&respellings[i].pattern), plain, -1, 0,
                                       respellings[i].replacement, 0, NULL);

      g_free (plain);
      plain = changed;
    }
  sentences = g_regex_split (tps_pattern_get (&end_pattern), plain, 0);
  for (char **sentence = sentences; *sentence != NULL; sentence++)
    read_sentence (claims, *sentence, is_note);
}
