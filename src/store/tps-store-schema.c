/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-store-private.h"

/* docs/user-data.md describes the tables. Amounts are in TpsMoney's units. */
static const char *const format_1[] = {
  "CREATE TABLE entries ("
  " kind TEXT NOT NULL, id TEXT NOT NULL, fields TEXT NOT NULL, PRIMARY KEY (kind, id)) STRICT",

  "CREATE TABLE prices ("
  " id INTEGER PRIMARY KEY AUTOINCREMENT, card_id TEXT NOT NULL, card_name TEXT NOT NULL,"
  " amount INTEGER NOT NULL CHECK (amount >= 0), currency TEXT NOT NULL, supplier TEXT, date TEXT,"
  " used INTEGER NOT NULL, note TEXT, source TEXT) STRICT",

  "CREATE INDEX prices_by_card ON prices (card_id)",

  "CREATE TABLE rates ("
  " base TEXT NOT NULL, quote TEXT NOT NULL, rate INTEGER NOT NULL CHECK (rate > 0), date TEXT,"
  " PRIMARY KEY (base, quote)) STRICT",

  "CREATE TABLE shortlists ("
  " id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE) STRICT",

  "CREATE TABLE shortlist_items ("
  " id INTEGER PRIMARY KEY AUTOINCREMENT,"
  " shortlist_id INTEGER NOT NULL REFERENCES shortlists ON DELETE CASCADE,"
  " build_id TEXT NOT NULL, build_name TEXT NOT NULL, model_id TEXT NOT NULL,"
  " model_name TEXT NOT NULL,"
  " scenario TEXT NOT NULL, target_tps REAL, quantity INTEGER NOT NULL CHECK (quantity > 0),"
  " amount INTEGER, currency TEXT, supplier TEXT, used INTEGER NOT NULL, note TEXT,"
  " price_date TEXT) STRICT",

  "CREATE TABLE runs ("
  " id INTEGER PRIMARY KEY AUTOINCREMENT, fingerprint TEXT NOT NULL UNIQUE,"
  " build_id TEXT NOT NULL, model_id TEXT NOT NULL, devices TEXT, backends TEXT, build TEXT,"
  " time TEXT, model_file TEXT, model_type TEXT, model_bytes REAL, model_parameters REAL,"
  " type_k TEXT, type_v TEXT, split_mode TEXT, flash_attention INTEGER NOT NULL, gpu_layers REAL,"
  " cpu_moe_layers REAL, batch_tokens REAL, unusual_options TEXT, prompt_tokens REAL NOT NULL,"
  " gen_tokens REAL NOT NULL, depth_tokens REAL NOT NULL,"
  " speed_tps REAL NOT NULL CHECK (speed_tps > 0), deviation_tps REAL) STRICT",

  "CREATE TABLE corrections_off (card_id TEXT PRIMARY KEY) STRICT",

  "CREATE TABLE machine_parts ("
  " card_id TEXT NOT NULL UNIQUE, count INTEGER NOT NULL CHECK (count > 0), memory_gib REAL,"
  " usable_gib REAL) STRICT",

  NULL,
};

static const char *const format_2[] = {
  /* A price is of any thing, not only of a card. Rates of tax are in thousandths of a percent. */
  "ALTER TABLE prices RENAME COLUMN card_id TO thing_id",
  "ALTER TABLE prices RENAME COLUMN card_name TO name",
  "ALTER TABLE prices ADD COLUMN thing TEXT NOT NULL DEFAULT 'card'",
  "ALTER TABLE prices ADD COLUMN tax TEXT",
  "ALTER TABLE prices ADD COLUMN tax_rate INTEGER CHECK (tax_rate >= 0)",
  "ALTER TABLE prices ADD COLUMN quote_number TEXT",
  "ALTER TABLE prices ADD COLUMN valid_until TEXT",
  "ALTER TABLE prices ADD COLUMN lead_time TEXT",
  "ALTER TABLE prices ADD COLUMN quantity INTEGER CHECK (quantity > 0)",
  "ALTER TABLE prices ADD COLUMN product_text TEXT",
  "ALTER TABLE prices ADD COLUMN memory_gib REAL",
  "ALTER TABLE prices ADD COLUMN gpu_slots INTEGER",

  ("CREATE TABLE price_view ("
   " id INTEGER PRIMARY KEY CHECK (id = 1), currency TEXT, tax TEXT,"
   " tax_rate INTEGER CHECK (tax_rate >= 0)) STRICT"),

  /* What the last refresh of each feed brought, in US dollars. */
  ("CREATE TABLE feed_prices ("
   " feed TEXT NOT NULL, thing TEXT NOT NULL, thing_id TEXT NOT NULL,"
   " amount INTEGER NOT NULL CHECK (amount > 0), low INTEGER, terms TEXT NOT NULL, supplier TEXT,"
   " quantity INTEGER, observations INTEGER, doubtful INTEGER NOT NULL, date TEXT NOT NULL) STRICT"),

  ("CREATE TABLE feed_rates ("
   " currency TEXT PRIMARY KEY, per_usd INTEGER NOT NULL CHECK (per_usd > 0),"
   " date TEXT NOT NULL) STRICT"),

  /* A shortlist is a decision. Those of format 1 were summed, so their items are bought together.
   */
  "ALTER TABLE shortlists ADD COLUMN holds_alternatives INTEGER NOT NULL DEFAULT 0",
  "ALTER TABLE shortlists ADD COLUMN requester TEXT",
  "ALTER TABLE shortlists ADD COLUMN cost_centre TEXT",
  "ALTER TABLE shortlist_items ADD COLUMN chosen INTEGER NOT NULL DEFAULT 0",
  "ALTER TABLE shortlist_items ADD COLUMN owned_id TEXT",
  "ALTER TABLE shortlist_items ADD COLUMN tax TEXT",
  "ALTER TABLE shortlist_items ADD COLUMN tax_rate INTEGER CHECK (tax_rate >= 0)",

  NULL,
};

/* Each brings the format before it to its own. One that has been released never changes. */
static const char *const *const migrations[] = { format_1, format_2 };

int
_tps_schema_get_format (void)
{
  return G_N_ELEMENTS (migrations);
}

int
_tps_schema_migrate (sqlite3 *database, int format)
{
  g_autofree char *stamp = g_strdup_printf ("PRAGMA user_version = %d", _tps_schema_get_format ());

  for (; format < _tps_schema_get_format (); format++)
    for (const char *const *sql = migrations[format]; *sql != NULL; sql++)
      {
        int status = sqlite3_exec (database, *sql, NULL, NULL, NULL);

        if (status != SQLITE_OK)
          return status;
      }
  return sqlite3_exec (database, stamp, NULL, NULL, NULL);
}
