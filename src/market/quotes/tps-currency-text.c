/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-currency-text.h"

#include "tps-currency.h"
#include "tps-phrase.h"
#include "tps-text.h"

#define COMMON_CODES                                                                               \
  " usd eur gbp chf jpy cny cad aud nzd sek nok dkk pln czk huf ron inr brl mxn ars clp sgd hkd"   \
  " twd krw zar aed ils uah bgn thb myr idr vnd "
#define DOLLAR_WORDS " dollar dollars dolar dolares dollari "

static const struct
{
  const char *sign, *codes, *usual;
} shared_signs[] = {
  { "$", "USD;CAD;AUD;NZD;SGD;HKD;TWD;MXN;ARS;CLP;COP;UYU;BRL", "USD" },
  { "peso", "MXN;ARS;CLP;COP;UYU;PHP" },
  { "¥", "JPY;CNY;元" },
  { "元", "CNY;TWD;HKD", "CNY" },
  { "kr", "SEK;NOK;DKK;ISK" },
  { "Rs", "INR;PKR;LKR;NPR" },
};

static const char *const signs[][2] = {
  { "€", "EUR" },  { "£", "GBP" },   { "￡", "GBP" }, { "₹", "INR" }, { "₩", "KRW" },
  { "￦", "KRW" }, { "₽", "RUB" }, { "₺", "TRY" },  { "₪", "ILS" }, { "₴", "UAH" },
  { "₫", "VND" },  { "฿", "THB" },   { "₱", "PHP" },  { "¥", "¥" },   { "￥", "¥" },
  { "$", "$" },    { "＄", "$" },    { "¤", "EUR" }, /* the euro sign of ISO 8859-15, read as
                                                        Windows-1252 */
};

/* Whose dollar or peso: "AU $", "$CA", "Canadian dollars". */
static const char *const countries[][2] = {
  { " us u american ", "USD" },
  { " c ca can cdn canadian canadiens kanadische ", "CAD" },
  { " a au aus australian australische ", "AUD" },
  { " nz zealand ", "NZD" },
  { " s sg singapore ", "SGD" },
  { " hk kong ", "HKD" },
  { " nt taiwan ", "TWD" },
  { " mx mex mexican mexicanos ", "MXN" },
  { " ar argentinos ", "ARS" },
  { " chilenos ", "CLP" },
  { " col colombianos ", "COP" },
  { " r ", "BRL" },
};

static const struct
{
  const char *words, *currency;
  gboolean needs_amount; /* in prose it is more often something else */
} names[] = {
  { " euro euros ", "EUR" },  { " sterling ", "GBP" },
  { " sfr franken ", "CHF" }, { " rmb renminbi ", "CNY" },
  { " yuan ", "元" },         { " yen ", "JPY" },
  { " zl zloty ", "PLN" },    { " kc ", "CZK" },
  { " ntd ", "TWD" },         { " rub ", "RUB" },
  { " reais ", "BRL" },       { " peso pesos ", "peso", TRUE },
  { " pesos ", "peso" },      { " kr kronor kroner ", "kr" },
  { " rs rupees ", "Rs" },    { DOLLAR_WORDS, "$" },
  { " fr ", "CHF", TRUE },    { " ft ", "HUF", TRUE },
  { " lei ", "RON", TRUE },   { " tl ", "TRY", TRUE },
  { " rm ", "MYR", TRUE },    { " rp ", "IDR", TRUE },
};

gboolean
tps_currency_can_be (const char *mention, const char *other)
{
  for (guint i = 0; i < G_N_ELEMENTS (shared_signs); i++)
    if (g_str_equal (mention, shared_signs[i].sign))
      return g_str_equal (mention, other) || tps_text_list_has (shared_signs[i].codes, other)
             || (i == 0 && g_str_equal (other, "peso"));
  return g_str_equal (mention, other);
}

const char *
tps_currency_text_combine (const char *known, const char *found)
{
  if (known == NULL || found == NULL)
    return known != NULL ? known : found;
  if (known[0] != '\0' && tps_currency_can_be (known, found))
    return found;
  return found[0] != '\0' && tps_currency_can_be (found, known) ? known : "";
}

const char *
tps_currency_text_settle (const char *mention)
{
  for (guint i = 0; mention != NULL && i < G_N_ELEMENTS (shared_signs); i++)
    if (g_str_equal (mention, shared_signs[i].sign))
      mention = shared_signs[i].usual;
  return mention != NULL ? tps_currency_find (mention) : NULL;
}

static const char *
find_country (const char *word)
{
  for (guint i = 0; i < G_N_ELEMENTS (countries); i++)
    if (tps_word_is_in (word, countries[i][0]))
      return countries[i][1];
  return NULL;
}

/* The country that stands next to a dollar sign. In prose, "a $50 coupon" names none. */
static const char *
find_beside_sign (const char *text, const char *sign, gboolean is_prose)
{
  const char *end = sign, *start;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  const char *currency;

  while (end > text && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  for (start = end; start > text && g_ascii_isalpha (start[-1]);)
    start--;
  before = g_ascii_strdown (start, end - start);
  sign += 1 + (sign[1] == ' ');
  after = g_ascii_strdown (sign, (gssize) strspn (sign, G_CSET_a_2_z G_CSET_A_2_Z));
  currency = is_prose && end - start == 1 && *end != '$' ? NULL : find_country (before);
  return currency != NULL || strlen (after) < 2 ? currency : find_country (after);
}

static const char *
read_word (const TpsPhrase *phrase, int index, gboolean is_amount)
{
  const char *word = phrase->words[index].text, *currency = NULL;

  if (tps_currency_find (word) != NULL
      && ((is_amount && !tps_word_is_in (word, " all amd top try cup "))
          || tps_word_is_in (word, COMMON_CODES) || (is_amount && phrase->n_words <= 3)))
    return tps_currency_find (word);
  for (guint i = 0; currency == NULL && i < G_N_ELEMENTS (names); i++)
    if ((is_amount || !names[i].needs_amount) && tps_word_is_in (word, names[i].words))
      currency = names[i].currency;
  for (int i = index - 1; tps_word_is_in (word, DOLLAR_WORDS "pesos ") && i <= index + 1; i += 2)
    if (strlen (tps_phrase_at (phrase, i)) > 1 && find_country (tps_phrase_at (phrase, i)) != NULL)
      currency = find_country (tps_phrase_at (phrase, i));
  return currency;
}

const char *
tps_amount_find_currency (const char *text, gboolean is_prose)
{
  const char *dollar = strchr (text, '$'), *mention = NULL;
  TpsPhrase phrase;

  if (text[strspn (text, "0123456789., ")] == '\0')
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (strstr (text, signs[i][0]) != NULL)
      mention = tps_currency_text_combine (mention, signs[i][1]);
  /* Shift-JIS has the yen sign where ASCII has this. */
  if (text[0] == '\\' && g_ascii_isdigit (text[1]))
    mention = tps_currency_text_combine (mention, "¥");
  if (dollar != NULL)
    mention = tps_currency_text_combine (mention, find_beside_sign (text, dollar, is_prose));
  tps_phrase_read (&phrase, text);
  for (int i = 0; i < phrase.n_words; i++)
    mention = tps_currency_text_combine (mention, read_word (&phrase, i, !is_prose));
  return mention;
}

gboolean
tps_currency_text_has_word (const char *word)
{
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (tps_word_is_in (word, names[i].words))
      return TRUE;
  return tps_currency_find (word) != NULL || find_country (word) != NULL;
}
