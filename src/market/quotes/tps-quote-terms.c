/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-terms.h"

#include "tps-pattern.h"
#include "tps-tax-basis.h"
#include "tps-tax-text.h"
#include "tps-text.h"

#define MAX_NOTE_BYTES 1000
#define DAYS_A_WEEK 7

/* In a note, a tab stands between cells. */
#define QUOTE_WORD                                                                                     \
  "(?:\\b(?:quot(?:e|ation)|offer|estimate|pro ?forma|angebot(?:s-?(?:nummer|nr))?|offerte(?:nummer)?" \
  "|devis|offre|presupuesto|cotizaci[oó]n|oferta|preventivo|offerta)\\b|[报報][价價][单單]|見積|견적)"
#define LIST_WORD                                                                                  \
  "(?:" QUOTE_WORD "|price ?list|preisliste|tarif|lista de precios|listino|prijslijst)"

static TpsPattern supplier_pattern = {
  "(?:^|\\t)(?:supplier|vendor|seller|anbieter|lieferant|fournisseur|proveedor|fornitore|leverancier"
  "|供[应應]商)\\s*[:：\\t]\\s*([^\\t]{1,100})"
};
static TpsPattern company_pattern = {
  "^([\\pL\\d][^\\t:|]{1,60}?[ ,](?:GmbH(?: & Co\\.? KG)?|AG|KG|OHG|UG|e\\.K\\.|Ltd\\.?|Limited|LLC|Inc\\.?|Corp\\.?"
  "|SARL|SAS|S\\.A\\.|S\\.L\\.|S\\.r\\.l\\.|S\\.p\\.A\\.|B\\.?V\\.?|N\\.V\\.|AB|Oy|ApS))(?![\\pL.])"
};
static TpsPattern list_pattern = { LIST_WORD };
static TpsPattern customer_pattern = {
  "^(?:to|an|attn|bill|ship|customer|client|kunde)\\b|" LIST_WORD
};
static TpsPattern number_pattern = {
  QUOTE_WORD
  "[\\s.:：#-]*(?:(?:no|nr|number|nummer|n[uú]m(?:ero|éro)?|ref(?:erence)?|id|n[°º]?|番号|[编編]?[号號]|번호)"
  "[\\s.:：#]*)?((?=[a-z/_-]*\\d)[a-z\\d][a-z\\d/_.-]{0,30}[a-z\\d]|\\d)(?![\\w%])"
};
static TpsPattern validity_pattern = {
  "(?:\\b(?:valid(?:ity|it[éà]|ez|[oa]s?)?|v[á]lid[oa]s?|g(?:ü|ue)ltig(?:keit)?|gilt|bindefrist|valables?|geldig"
  "|expir\\w+|good (?:through|until|for))\\b|有[效効]期|유효기간|действител)(.*)"
};
static TpsPattern start_pattern = { "^\\W*(?:from|ab|desde|à partir|dal|vanaf)\\b" };
static TpsPattern date_label_pattern = {
  "(?:^|\\t|[,;|–-] )(?:" LIST_WORD
  "s?[ -]?|issue |document )?(?:dated?|datum|fecha|data|stand|issued|as of"
  "|updated|日期|日付|発行日|見積日|дата)(?!\\pL)[\\s.:：]*([^\\t]*\\d[^\\t]*)"
};
static TpsPattern other_date_pattern = {
  "deliver|liefer|livraison|entrega|\\bdue\\b|f[äa]llig|anfrage|request|enquiry|since|seit|\\bbis\\b|until"
};
static TpsPattern date_pattern = {
  "(?<![\\w/.-])(?:\\d{4}\\s?[-/.年년]\\s?\\d\\d?\\s?[-/.月월]\\s?\\d\\d?[日일]?|\\d\\d?[-/.] ?\\d\\d?[-/.] ?(?:\\d{4}|\\d\\d)"
  "|\\d\\d?(?:st|nd|rd|th|er|\\.)?[- ]?(?:de |of )?\\pL{3,10}\\.?,?[- ](?:de )?(?:\\d{4}|\\d\\d)"
  "|\\pL{3,10}\\.? (?:\\d\\d?(?:st|nd|rd|th)?,?\\s+)?\\d{4})(?![\\d/-])"
};
static TpsPattern days_pattern = {
  "(?<!\\d)(\\d{1,3})\\s*(?:calendar |kalender)?(?:days?|tagen?|tage|jours?|d[ií]as|giorni|dagen|日間|天|일간"
  "|(weeks?|wochen?|semaines?|semanas?|weken))"
};
static TpsPattern lead_time_pattern = {
  "(?:lead ?time|delivery time|delivery(?=\\s*:)|lieferzeit|liefertermin|d[ée]lai(?: de livraison)?|plazo de entrega"
  "|tempi di consegna|levertijd|[交納货貨]期|납기)[\\s:：]*([^\\t;]{1,60}?)(?:\\. \\p{Lu}|\\.?$|[\\t;])"
};

static const char *
keep (GStringChunk *texts, char *text)
{
  g_autofree char *tidy = text != NULL ? tps_text_tidy (text) : NULL;

  g_free (text);
  return tidy != NULL && tidy[0] != '\0' ? g_string_chunk_insert_const (texts, tidy) : NULL;
}

static char *
find_day (const char *text, const TpsTextStyle *style, gboolean is_end)
{
  g_autofree char *date = tps_text_to_date (text, style, NULL);
  guint year, month;

  if (date == NULL || strlen (date) == strlen ("YYYY-MM-DD"))
    return g_steal_pointer (&date);
  if (strlen (date) != strlen ("YYYY-MM"))
    return NULL;
  year = g_ascii_strtoull (date, NULL, 10);
  month = g_ascii_strtoull (date + strlen ("YYYY-"), NULL, 10);
  return g_strdup_printf ("%s-%02u", date, is_end ? g_date_get_days_in_month (month, year) : 1);
}

static gboolean
can_be_date (const char *text)
{
  g_autofree char *day = find_day (text, &(TpsTextStyle){ .has_day_first = TRUE }, FALSE);

  return day != NULL;
}

TpsQuoteDate
tps_quote_date_read (const char *text, const TpsTextStyle *style, gboolean is_end,
                     GStringChunk *texts)
{
  TpsQuoteDate date = { text };

  if (text == NULL || text[0] == '\0')
    return (TpsQuoteDate){ NULL };
  date.day = keep (texts, find_day (text, style, is_end));
  date.has_open_order = date.day == NULL && can_be_date (text);
  return date;
}

guint
tps_quote_read_days (const char *text)
{
  g_autofree char *count = tps_pattern_find (&days_pattern, text, 1);
  g_autofree char *weeks = count != NULL ? tps_pattern_find (&days_pattern, text, 2) : NULL;

  return count != NULL ? g_ascii_strtoull (count, NULL, 10) * (weeks != NULL ? DAYS_A_WEEK : 1) : 0;
}

const char *
tps_quote_day_after (const char *day, guint n_days)
{
  g_autofree char *noon = g_strconcat (day, "T12:00:00Z", NULL);
  g_autoptr (GDateTime) start = g_date_time_new_from_iso8601 (noon, NULL);
  g_autoptr (GDateTime) end = start != NULL ? g_date_time_add_days (start, (int) n_days) : NULL;
  g_autofree char *text = end != NULL ? g_date_time_format (end, "%F") : NULL;

  return g_intern_string (text);
}

/* The first date in a sentence, or the last. */
static char *
find_date (const char *text, gboolean takes_last)
{
  g_autofree char *found = NULL;

  for (int start = 0, end; text[start] != '\0' && (takes_last || found == NULL);)
    {
      g_autoptr (GMatchInfo) match = NULL;
      g_autofree char *candidate = NULL;

      if (!g_regex_match_full (tps_pattern_get (&date_pattern), text, -1, start, 0, &match, NULL))
        break;
      g_match_info_fetch_pos (match, 0, &start, &end);
      candidate = g_strdelimit (g_match_info_fetch (match, 0), "\t", ' ');
      if (can_be_date (candidate))
        {
          g_set_str (&found, candidate);
          start = end;
        }
      else
        start = (int) (g_utf8_next_char (text + start) - text);
    }
  return g_steal_pointer (&found);
}

static void
read_dates (TpsQuoteTerms *terms, const char *note, gboolean is_above, GStringChunk *texts)
{
  g_autofree char *validity = tps_pattern_find (&validity_pattern, note, 1);
  g_autofree char *before =
      g_strndup (note, strlen (note) - (validity != NULL ? strlen (validity) : 0));
  g_autofree char *labelled = tps_pattern_find (&date_label_pattern, note, 1);
  g_autofree char *date = find_date (labelled != NULL ? labelled : before, FALSE);

  if (validity != NULL)
    {
      g_autofree char *rest =
          g_strndup (validity, labelled != NULL && strstr (validity, labelled) != NULL
                                   ? (gsize) (strstr (validity, labelled) - validity)
                                   : strlen (validity));
      g_autofree char *first = find_date (rest, FALSE);
      g_autofree char *last = find_date (rest, TRUE);
      gboolean has_start = tps_pattern_matches (&start_pattern, rest);

      if (has_start && terms->date.text == NULL)
        terms->date.text = keep (texts, g_strdup (first));
      if (terms->valid_days == 0)
        terms->valid_days = tps_quote_read_days (rest);
      if (terms->valid_until.text == NULL && terms->valid_days == 0
          && !(has_start && g_strcmp0 (first, last) == 0))
        terms->valid_until.text = keep (texts, g_steal_pointer (&last));
    }
  if (labelled != NULL)
    terms->date.text =
        keep (texts, date != NULL ? g_steal_pointer (&date) : g_steal_pointer (&labelled));
  else if (is_above && terms->date.text == NULL
           && !tps_pattern_matches (&other_date_pattern, before))
    terms->date.text = keep (texts, g_steal_pointer (&date));
}

static char *
join_cells (const TpsCsvRow *row)
{
  g_autoptr (GString) note = g_string_new (NULL);

  for (guint i = 0; i < row->n_cells && note->len < MAX_NOTE_BYTES; i++)
    if (row->cells[i][0] != '\0')
      g_string_append_printf (note, "%s%.*s", note->len > 0 ? "\t" : "", MAX_NOTE_BYTES,
                              row->cells[i]);
  return g_utf8_make_valid (g_strdelimit (note->str, "\r\n", '\t'), -1);
}

/* A letter may as well start with the customer's address, so the name must head the quote's title.
 */
static char *
find_company (const GPtrArray *rows, guint n_above)
{
  g_autofree char *first = n_above > 0 ? join_cells (rows->pdata[0]) : g_strdup ("");
  g_autofree char *second = n_above > 1 ? join_cells (rows->pdata[1]) : g_strdup ("");
  g_autofree char *name = tps_pattern_find (&company_pattern, first, 1);

  return name != NULL && !tps_pattern_matches (&customer_pattern, name)
                 && (tps_pattern_matches (&list_pattern, first)
                     || tps_pattern_matches (&list_pattern, second))
             ? g_steal_pointer (&name)
             : NULL;
}

TpsQuoteTerms
tps_quote_terms_read (const GPtrArray *rows, guint n_above, TpsTextStyle *style,
                      GStringChunk *texts)
{
  TpsQuoteTerms terms = { NULL };
  TpsTaxClaims claims = { FALSE };
  gboolean rates_differ = FALSE;

  for (guint i = 0; i < rows->len; i++)
    {
      g_autofree char *note = join_cells (rows->pdata[i]);
      g_autofree char *number = tps_pattern_find (&number_pattern, note, 1);
      TpsTax tax = tps_tax_text_read (note);

      if (terms.supplier == NULL && i < n_above)
        terms.supplier = keep (texts, tps_pattern_find (&supplier_pattern, note, 1));
      if (terms.number == NULL && i < n_above && number != NULL
          && (strspn (number, G_CSET_DIGITS) == strlen (number)
              || strlen (number) < strlen ("1.1.2026") || !can_be_date (number)))
        terms.number = keep (texts, g_steal_pointer (&number));
      if (terms.lead_time == NULL)
        terms.lead_time = keep (texts, tps_pattern_find (&lead_time_pattern, note, 1));
      read_dates (&terms, note, i < n_above, texts);
      tps_tax_claims_read (&claims, note, TRUE);
      rates_differ |= tax.has_rate && terms.tax.has_rate && tax.rate != terms.tax.rate;
      terms.tax = tps_tax_fill (terms.tax, tax);
    }
  terms.tax.basis = tps_tax_claims_get_basis (&claims);
  terms.is_tax_unclear = claims.is_unclear || (claims.says_net && claims.says_gross);
  if (rates_differ)
    terms.tax = (TpsTax){ terms.tax.basis };
  if (terms.supplier == NULL)
    terms.supplier = keep (texts, find_company (rows, n_above));

  tps_text_style_note_date (style, terms.date.text != NULL ? terms.date.text : "");
  tps_text_style_note_date (style, terms.valid_until.text != NULL ? terms.valid_until.text : "");
  return terms;
}
