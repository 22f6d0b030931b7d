/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-tax-text.h"

#include "tps-phrase.h"
#include "tps-tax-basis.h"

#include <math.h>

#define MAX_PERCENT 30
#define MIN_INFERRED_PERCENT 2

static TpsTax
of_percent (double percent)
{
  return percent >= 0 && percent <= MAX_PERCENT
             ? (TpsTax){ .has_rate = TRUE, .rate = (int) lround (percent * TPS_TAX_PERCENT) }
             : (TpsTax){ 0 };
}

static double
read_decimal (const char *start, gsize length)
{
  g_autofree char *digits = g_strdelimit (g_strndup (start, length), ",", '.');

  return g_ascii_isdigit (digits[0]) ? g_ascii_strtod (digits, NULL) : NAN;
}

/* Of a text with one percentage. */
static TpsTax
read_rate (const char *text)
{
  const char *end = strchr (text, '%'), *start;

  if (end == NULL || strchr (end + 1, '%') != NULL)
    return (TpsTax){ 0 };
  while (end > text && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  for (start = end; start > text && strchr ("0123456789.,", start[-1]) != NULL;)
    start--;
  start += strspn (start, ".,");
  return of_percent (start < end ? read_decimal (start, end - start) : NAN);
}

TpsTax
tps_tax_text_read (const char *text)
{
  g_autofree char *plain = NULL;
  TpsTaxClaims claims = { FALSE };
  TpsTax tax = { 0 };
  TpsPhrase phrase;

  if (text[strspn (text, "0123456789.,$ ")] == '\0')
    return tax;
  tps_phrase_read (&phrase, text);
  plain = g_utf8_normalize (text, -1, G_NORMALIZE_ALL_COMPOSE);
  if (tps_phrase_has (&phrase, TPS_TAX_WORDS "ttc ")
      && !tps_phrase_has (&phrase, " discount *rabatt skonto remise descuento off deposit "))
    tax = read_rate (plain);
  tps_tax_claims_read (&claims, text, FALSE);
  tax.basis = tps_tax_claims_get_basis (&claims);
  return tax;
}

TpsTax
tps_tax_text_read_cell (const char *text)
{
  gsize length = strspn (text, "0123456789.,");
  double number = read_decimal (text, length);
  g_autofree char *worded = NULL;

  /* A spreadsheet keeps 19 % as 0.19. */
  if (length > 0 && text[length] == '\0')
    return of_percent (number < 1 ? 100 * number : number);
  worded = g_strconcat (text, " tax", NULL);
  return tps_tax_text_read (worded);
}

TpsTax
tps_tax_between (gint64 net_units, gint64 gross_units)
{
  double percent =
      net_units > 0 ? 100.0 * (double) (gross_units - net_units) / (double) net_units : NAN;
  double tenths = round (10 * percent) / 10;
  /* Either may have been rounded to the cent. */
  double slack = 100.0 * 0.011 * TPS_MONEY_SCALE / (double) MAX (net_units, 1);

  if (fabs (percent - round (percent)) <= fmax (slack, 0.02))
    tenths = round (percent);
  else if (!(fabs (percent - tenths) <= slack))
    return (TpsTax){ 0 };
  return of_percent (tenths >= MIN_INFERRED_PERCENT ? tenths : NAN);
}

TpsTax
tps_tax_fill (TpsTax tax, TpsTax fallback)
{
  if (tax.basis == TPS_TAX_UNKNOWN)
    tax.basis = fallback.basis;
  return tax.has_rate ? tax : (TpsTax){ tax.basis, fallback.has_rate, fallback.rate };
}
