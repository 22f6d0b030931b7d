/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-stored-record.h"

#include "tps-scenario-text.h"
#include "tps-tax.h"

#include <math.h>
#include <sqlite3.h>

#define MEMBER(type) G_STRUCT_MEMBER (type, record, field->offset)

/* Every key, so that a default that changes later leaves saved items as they were. */
static char *
write_scenario (const TpsScenario *scenario)
{
  GString *text = g_string_new (NULL);
  const TpsScenarioKey *key;

  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    {
      g_autofree char *value = tps_scenario_get (scenario, key->key);

      g_string_append_printf (text, "%s=%s\n", key->key, value);
    }
  return g_string_free (text, FALSE);
}

static TpsScenario
read_scenario (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);
  TpsScenario scenario = tps_scenario_default ();

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) pair = g_strsplit (*line, "=", 2);

      if (g_strv_length (pair) == 2)
        tps_scenario_set (&scenario, pair[0], pair[1], NULL);
    }
  return scenario;
}

char *
tps_stored_dup_columns (const TpsStoredField *fields)
{
  GString *columns = g_string_new (fields->column);

  while ((++fields)->column != NULL)
    g_string_append_printf (columns, ", %s", fields->column);
  return g_string_free (columns, FALSE);
}

/* To be freed with sqlite3_free(); NULL for SQL's NULL. */
static char *
quote (const TpsStoredField *field, gconstpointer record)
{
  g_autofree char *scenario = NULL;

  switch (field->type)
    {
    case TPS_STORED_ID:
      return MEMBER (gint64) != 0 ? sqlite3_mprintf ("%lld", (sqlite3_int64) MEMBER (gint64))
                                  : NULL;
    case TPS_STORED_COUNT:
      return sqlite3_mprintf ("%u", MEMBER (guint));
    case TPS_STORED_FLAG:
      return sqlite3_mprintf ("%d", MEMBER (gboolean) != FALSE);
    case TPS_STORED_NUMBER:
      return isfinite (MEMBER (double)) ? sqlite3_mprintf ("%!.17g", MEMBER (double)) : NULL;
    case TPS_STORED_NAME:
      return sqlite3_mprintf ("%Q", MEMBER (const char *));
    case TPS_STORED_TEXT:
      return sqlite3_mprintf ("nullif (%Q, '')", MEMBER (const char *));
    case TPS_STORED_MONEY:
      return tps_money_is_known (MEMBER (TpsMoney)) ? sqlite3_mprintf (
                 "%lld, %Q", (sqlite3_int64) MEMBER (TpsMoney).units, MEMBER (TpsMoney).currency)
                                                    : sqlite3_mprintf ("NULL, NULL");
    case TPS_STORED_TAX:
      return sqlite3_mprintf ("%Q, nullif (%d, -1)", tps_tax_basis_id (MEMBER (TpsTax).basis),
                              MEMBER (TpsTax).has_rate ? MEMBER (TpsTax).rate : -1);
    case TPS_STORED_SCENARIO:
      scenario = write_scenario (&MEMBER (TpsScenario));
      return sqlite3_mprintf ("%Q", scenario);
    default:
      g_assert_not_reached ();
    }
}

char *
tps_stored_dup_values (const TpsStoredField *fields, gconstpointer record)
{
  GString *values = g_string_new (NULL);

  for (const TpsStoredField *field = fields; field->column != NULL; field++)
    {
      char *literal = quote (field, record);

      g_string_append_printf (values, "%s%s", field > fields ? ", " : "",
                              literal != NULL ? literal : "NULL");
      sqlite3_free (literal);
    }
  return g_string_free (values, FALSE);
}

TpsTax
tps_stored_read_tax (TpsRows *rows, int column)
{
  TpsTax tax = { .has_rate = tps_rows_text (rows, column + 1) != NULL,
                 .rate =
                     (int) CLAMP (tps_rows_integer (rows, column + 1), 0, 100 * TPS_TAX_PERCENT) };

  if (tps_rows_text (rows, column) != NULL)
    tps_tax_parse_basis ("tax", tps_rows_text (rows, column), &tax, NULL);
  return tax;
}

int
tps_stored_read (const TpsStoredField *fields, TpsRows *rows, int column, gpointer record)
{
  for (const TpsStoredField *field = fields; field->column != NULL; field++, column++)
    switch (field->type)
      {
      case TPS_STORED_ID:
        MEMBER (gint64) = tps_rows_integer (rows, column);
        break;
      case TPS_STORED_COUNT:
        MEMBER (guint) = (guint) tps_rows_integer (rows, column);
        break;
      case TPS_STORED_FLAG:
        MEMBER (gboolean) = tps_rows_integer (rows, column) != 0;
        break;
      case TPS_STORED_NUMBER:
        MEMBER (double) = tps_rows_number (rows, column);
        break;
      case TPS_STORED_NAME:
      case TPS_STORED_TEXT:
        MEMBER (const char *) = tps_rows_text (rows, column);
        break;
      case TPS_STORED_MONEY:
        MEMBER (TpsMoney) =
            tps_money_of (tps_rows_integer (rows, column), tps_rows_text (rows, column + 1));
        column++;
        break;
      case TPS_STORED_TAX:
        MEMBER (TpsTax) = tps_stored_read_tax (rows, column++);
        break;
      case TPS_STORED_SCENARIO:
        MEMBER (TpsScenario) = read_scenario (tps_rows_text (rows, column));
        break;
      default:
        g_assert_not_reached ();
      }
  return column;
}

void
tps_stored_keep_texts (const TpsStoredField *fields, gpointer record, GStringChunk *texts)
{
  for (const TpsStoredField *field = fields; field->column != NULL; field++)
    if (field->type == TPS_STORED_NAME || field->type == TPS_STORED_TEXT)
      {
        const char *text = MEMBER (const char *);

        MEMBER (const char *) = text == NULL || (field->type == TPS_STORED_TEXT && *text == '\0')
                                    ? NULL
                                    : g_string_chunk_insert_const (texts, text);
      }
}
