/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-column-table.h"
#include "tps-error.h"
#include "tps-model-columns.h"
#include "tps-result-order.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* Those of the first release, right after which its commands put their own. */
#define N_FIRST_ESTIMATE_KEYS 41

const TpsColumn *
tps_column_find (const char *key)
{
  const TpsColumn *tables[] = { tps_column_table, tps_model_column_table };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const TpsColumn *column = tables[i]; column->key != NULL; column++)
      if (g_str_equal (column->key, key))
        return column;
  return NULL;
}

const char *
tps_column_get_title (const TpsColumn *column)
{
  return _ (column->title);
}

static gboolean
has_number (const TpsColumn *column)
{
  return column->get_number != NULL || column->number_offset != 0;
}

static gboolean
applies (const TpsColumn *column, const TpsResult *result)
{
  return tps_build_is_set (&result->build) || column->needs_no_build;
}

static const char *
get_text (const TpsColumn *column, const TpsResult *result)
{
  return applies (column, result) ? column->get_text (result) : NULL;
}

double
tps_column_get_number (const TpsColumn *column, const TpsResult *result)
{
  if (!applies (column, result))
    return NAN;
  if (column->get_number != NULL)
    return column->get_number (result);
  return column->number_offset != 0 ? G_STRUCT_MEMBER (double, result, column->number_offset) : NAN;
}

char *
tps_column_format (const TpsColumn *column, const TpsResult *result)
{
  if (!applies (column, result))
    return NULL;
  if (column->format != NULL)
    return column->format (result);
  if (column->format_number != NULL)
    return column->format_number (tps_column_get_number (column, result));
  return g_strdup (column->get_text (result));
}

gboolean
tps_order_parse (const char *text, TpsOrder *order, GError **error)
{
  g_autofree char *key = g_ascii_strdown (text, -1);
  char *direction = strchr (key, ':');
  const TpsColumn *column;

  if (direction != NULL)
    *direction++ = '\0';
  column = tps_column_find (key);
  if (column == NULL
      || (direction != NULL && !g_str_equal (direction, "asc") && !g_str_equal (direction, "desc")))
    {
      g_autofree char *keys = g_strjoinv (", ", (char **) tps_estimate_keys);
      g_autofree char *shown = tps_text_excerpt (text);

      return tps_fail (
          error, TPS_ERROR_USAGE,
          _ ("Cannot sort by “%s”. Give a key, with :asc or :desc after it if you like: %s"), shown,
          keys);
    }
  *order = (TpsOrder){ column, direction != NULL ? g_str_equal (direction, "desc")
                                                 : column->sorts_descending };
  return TRUE;
}

char *
tps_order_to_text (const TpsOrder *order)
{
  return g_strconcat (order->column->key, order->descending ? ":desc" : ":asc", NULL);
}

/* Without regard to case, and numbers by their value: RTX 980 before RTX 3060. */
static int
compare_naturally (const char *a, const char *b)
{
  while (*a != '\0' && *b != '\0')
    {
      gsize n_digits_a = strspn (a, "0123456789");
      gsize n_digits_b = strspn (b, "0123456789");

      if (n_digits_a > 0 && n_digits_b > 0 && n_digits_a != n_digits_b)
        return n_digits_a < n_digits_b ? -1 : 1;
      if (g_ascii_tolower (*a) != g_ascii_tolower (*b))
        break;
      a++, b++;
    }
  return (guchar) g_ascii_tolower (*a) - (guchar) g_ascii_tolower (*b);
}

static int
compare_texts (const char *a, const char *b, gboolean descending)
{
  if (a == NULL || b == NULL)
    return (a == NULL) - (b == NULL);
  return descending ? compare_naturally (b, a) : compare_naturally (a, b);
}

/* Keeps each currency together, since without a rate they have no common order. */
static int
compare_money (TpsMoney a, TpsMoney b, gboolean descending)
{
  int sign = compare_texts (tps_money_is_known (a) ? a.currency : NULL,
                            tps_money_is_known (b) ? b.currency : NULL, FALSE);

  return sign != 0
             ? sign
             : tps_compare_figures (tps_money_to_double (a), tps_money_to_double (b), descending);
}

/* What a row sorts by, read once: results are large and scattered, and some columns compute. */
typedef struct
{
  const TpsResult *result;
  const char *text;
  double number;
  TpsTieBreak tie_break;
} SortKey;

static SortKey
sort_key_of (const TpsResult *result, const TpsColumn *column)
{
  return (SortKey){
    .result = result,
    .text = has_number (column) ? NULL : get_text (column, result),
    .number = tps_column_get_number (column, result),
    .tie_break = tps_tie_break_of (result),
  };
}

static int
compare_keys (const SortKey *a, const SortKey *b, const TpsOrder *order)
{
  const TpsColumn *column = order->column;
  int sign = has_number (column) ? tps_compare_figures (a->number, b->number, order->descending)
                                 : compare_texts (a->text, b->text, order->descending);

  if (sign == 0 && column->get_money != NULL)
    sign = compare_money (column->get_money (a->result), column->get_money (b->result),
                          order->descending);
  return sign != 0 ? sign : tps_tie_break_compare (&a->tie_break, &b->tie_break);
}

int
tps_results_compare (const TpsResult *a, const TpsResult *b, const TpsOrder *order)
{
  SortKey key_a = sort_key_of (a, order->column);
  SortKey key_b = sort_key_of (b, order->column);

  return compare_keys (&key_a, &key_b, order);
}

void
tps_results_sort (GPtrArray *results, const TpsOrder *order)
{
  g_autofree SortKey *keys = g_new (SortKey, results->len);

  for (guint i = 0; i < results->len; i++)
    {
      keys[i] = sort_key_of (results->pdata[i], order->column);
      results->pdata[i] = &keys[i];
    }
  g_ptr_array_sort_values_with_data (results, (GCompareDataFunc) compare_keys, (gpointer) order);
  for (guint i = 0; i < results->len; i++)
    results->pdata[i] = (gpointer) ((const SortKey *) results->pdata[i])->result;
}

GPtrArray *
tps_results_take_first (GPtrArray *results, const char *key, gboolean descending, guint limit)
{
  const TpsOrder order = { tps_column_find (key), descending };
  GPtrArray *first = g_ptr_array_sized_new (limit + 1);

  for (guint i = 0; i < results->len; i++)
    {
      guint place = first->len;

      while (place > 0
             && tps_results_compare (results->pdata[i], first->pdata[place - 1], &order) < 0)
        place--;
      g_ptr_array_insert (first, (int) place, results->pdata[i]);
      g_ptr_array_set_size (first, (int) MIN (first->len, limit));
    }
  return first;
}

void
tps_columns_add (TpsSheet *sheet, const char *const *keys)
{
  guint n_shared = 0; /* with the start of an estimate's keys */

  for (guint i = 0; keys[i] != NULL; i++)
    {
      tps_sheet_add_column (sheet, keys[i], tps_column_get_title (tps_column_find (keys[i])));
      if (i == n_shared && g_strcmp0 (keys[i], tps_estimate_keys[i]) == 0
          && n_shared++ >= N_FIRST_ESTIMATE_KEYS)
        tps_sheet_write_last (sheet, keys[i]);
    }
}

static void
put_cell (TpsSheet *sheet, const TpsColumn *column, const TpsResult *result, TpsSheetFormat format)
{
  if (format == TPS_SHEET_TABLE)
    {
      g_autofree char *text = tps_column_format (column, result);

      (column->get_text != NULL ? tps_sheet_put_text : tps_sheet_put_figure) (sheet, text);
    }
  else if (column->get_money != NULL)
    {
      g_autofree char *digits = tps_money_to_decimal (column->get_money (result));

      tps_sheet_put_decimal (sheet, digits);
    }
  else if (column->get_text != NULL)
    tps_sheet_put_text (sheet, get_text (column, result));
  else
    tps_sheet_put_number (sheet, tps_column_get_number (column, result));
}

void
tps_columns_put (TpsSheet *sheet, const char *const *keys, const TpsResult *result,
                 TpsSheetFormat format)
{
  for (; *keys != NULL; keys++)
    put_cell (sheet, tps_column_find (*keys), result, format);
}

TpsSheet *
tps_results_to_sheet (GPtrArray *results, const char *const *keys, TpsSheetFormat format)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  TpsSheet *sheet = tps_sheet_new ();

  tps_columns_add (sheet, keys);
  for (; *keys != NULL; keys++)
    g_ptr_array_add (columns, (gpointer) tps_column_find (*keys));
  for (guint row = 0; row < results->len; row++)
    for (guint i = 0; i < columns->len; i++)
      put_cell (sheet, columns->pdata[i], results->pdata[row], format);
  return sheet;
}
