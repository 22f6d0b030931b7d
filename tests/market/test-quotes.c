/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-amount-text.h"
#include "tps-error.h"
#include "tps-file.h"
#include "tps-prices.h"
#include "tps-quote-list.h"
#include "tps-test.h"
#include "tps-text.h"

static const TpsListingIndex *
get_index (void)
{
  static TpsListingIndex *index;

  if (index == NULL)
    {
      g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());

      index = tps_listing_index_new (cards);
    }
  return index;
}

static const char *
sample_path (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "store", "quotes", name, NULL);
}

static void
test_listings (void)
{
  g_autofree char *text = tps_text_read (sample_path ("listings.txt"), G_MAXINT, NULL);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);

  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) parts = g_strsplit (*line, "|", 2);
      g_autofree char *upper = g_utf8_strup (parts[0], -1);
      TpsListing listing = tps_listing_read (get_index (), parts[0]);
      const char *found = listing.kind == TPS_LISTING_CARD
                              ? tps_card_get_id (listing.candidates[0])
                              : (const char *[]){ "-", "other", "?" }[listing.kind];

      if (g_str_equal (parts[1], "not") ? listing.kind == TPS_LISTING_CARD
                                        : !g_str_equal (found, parts[1]))
        {
          g_test_message ("“%s” gave %s, not %s", parts[0], found, parts[1]);
          g_test_fail ();
        }
      g_assert_cmpint (tps_listing_read (get_index (), upper).kind, ==, listing.kind);
    }
}

/* A card's own name must never lead to a card with other figures. */
static void
test_every_name (void)
{
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());
  guint n_listed = 0, n_found = 0;

  for (guint i = 0; i < cards->len; i++)
    {
      const TpsCardSpec *spec = tps_card_get_spec (cards->pdata[i]);
      g_autofree char *text = g_strdup_printf (
          "%s %s %g GB", spec->vendor_name, tps_card_get_name (cards->pdata[i]), spec->memory_gib);
      TpsListing listing = tps_listing_read (get_index (), text);

      if (tps_card_get_standing (cards->pdata[i]) == TPS_STANDING_HIDDEN
          || g_str_equal (spec->segment, "laptop"))
        continue;
      n_listed++;
      n_found += listing.kind == TPS_LISTING_CARD;
      if (listing.kind != TPS_LISTING_CARD)
        g_test_message ("“%s” is asked about", text);
      else if (fabs (tps_card_get_spec (listing.candidates[0])->bandwidth_gbs / spec->bandwidth_gbs
                     - 1)
               > 0.01)
        g_test_fail_printf ("“%s” gave %s", text, tps_card_get_id (listing.candidates[0]));
    }
  g_test_message ("%u of %u found", n_found, n_listed);
  g_assert_cmpfloat (n_found, >, 0.97 * n_listed);
}

static void
test_amounts (void)
{
  static const struct
  {
    const char *text, *amount, *currency;
  } cases[] = {
    { "749", "749" },
    { "7,850.00", "7850" },
    { "9.499,00 €", "9499", "EUR" },
    { "1 299,90 EUR HT", "1299.9", "EUR" },
    { "1\u202f299,9\u00a0€", "1299.9", "EUR" },
    { "CHF 1'299.–", "1299", "CHF" },
    { "1.299,-", "1299" },
    { "1 299€90", "1299.9", "EUR" },
    { "₹1,23,456.50", "123456.5", "INR" },
    { "$1,599", "1599", "$" },
    { "CA$ 2,199.99", "2199.99", "CAD" },
    { "1.234.567", "1234567" },
    { "1234.567", "1234.567" },
    { "12 990 kr", "12990", "kr" },
    { "449.98999999999", "449.99" },
    { "929,90 € inkl. 19% MwSt.", "929.9", "EUR" },
    { "２９９９．５０", "2999.5" },
    { "1.234", "ambiguous" },
    { "1,234 €", "ambiguous", "EUR" },
    { "on request", "none" },
    { "-50.00", "unreadable" },
    { "(50.00)", "unreadable" },
    { "499-599", "unreadable" },
    { "1.2k", "unreadable" },
    { "7.85E+03", "unreadable" },
    { "12,34,5", "unreadable" },
    { "$99 / month", "unreadable", "$" },
    { "99999999999999999999", "unreadable" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TpsAmount amount = tps_amount_read (cases[i].text, 0);
      g_autofree char *digits = tps_decimal_write (amount.units, TPS_MONEY_DECIMALS, 0);
      const char *outcomes[] = { "none", "unreadable", "ambiguous", digits };

      g_assert_cmpstr (outcomes[amount.status], ==, cases[i].amount);
      g_assert_cmpstr (tps_amount_find_currency (cases[i].text, TRUE), ==, cases[i].currency);
    }
}

/* A line for each item: "CARD QUANTITY PRICE CURRENCY", with "-" for what is unknown. */
static char *
summarise (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TpsQuoteList) list = tps_quote_list_new (bytes, "list.csv", get_index (), &error);
  GString *summary = g_string_new (NULL);

  g_assert_no_error (error);
  tps_quote_list_interpret (list, get_index (), NULL);
  for (guint i = 0; i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);
      gboolean is_sure = line->card != NULL && (line->doubts & TPS_DOUBTS_OF_PRODUCT) == 0;
      g_autofree char *price = tps_decimal_write (line->units, TPS_MONEY_DECIMALS, 2);

      g_string_append_printf (
          summary, "%s %u %s %s\n", is_sure ? tps_card_get_id (line->card) : "-", line->quantity,
          line->units > 0 ? price : "-", line->currency != NULL ? line->currency : "-");
    }
  return g_string_free (summary, FALSE);
}

static char *
read_expected (const char *file_name)
{
  g_autoptr (TpsCsv) csv = tps_csv_read (sample_path ("expected.csv"), G_MAXINT, G_MAXINT, NULL);
  GString *summary = g_string_new (NULL);

  for (guint i = 1; i < csv->n_rows; i++)
    {
      char **cells = csv->rows[i].cells;

      if (g_str_equal (cells[0], file_name))
        g_string_append_printf (summary, "%s %s %s %s\n", cells[1][0] != '\0' ? cells[1] : "-",
                                cells[2], cells[3], cells[4]);
    }
  return g_string_free (summary, FALSE);
}

static GBytes *
save_again (const TpsCsv *csv, guint variant)
{
  static const char *const encodings[] = { "UTF-8", "WINDOWS-1252", "UTF-16", "UTF-16BE" };
  static const char *const line_ends[] = { "\n", "\r\n", "\r" };
  static const char *const openings[] = { "", "sep=@\n", "Price list, autumn\n\nOur ref@17\n" };
  const char separator[] = { ",;\t|"[variant % 4], '\0' };
  g_autoptr (GString) text = g_string_new (openings[variant / 4 % 3]);
  guint letter_case = variant / 12 % 3;
  g_autofree char *cased = NULL;
  char *encoded;
  gsize size;

  g_string_replace (text, "@", separator, 0);
  for (guint i = 0; i < csv->n_rows; i++)
    for (guint j = 0; j < csv->rows[i].n_cells; j++)
      {
        if (strchr (csv->rows[i].cells[j], separator[0]) != NULL)
          g_string_append_printf (text, "\"%s\"", csv->rows[i].cells[j]);
        else
          g_string_append (text, csv->rows[i].cells[j]);
        g_string_append (text, j + 1 < csv->rows[i].n_cells ? separator : "\n");
      }
  g_string_replace (text, "\n", line_ends[variant / 36 % 3], 0);
  cased = letter_case == 0 ? g_strdup (text->str)
                           : (letter_case == 1 ? g_utf8_strup : g_utf8_strdown) (text->str, -1);
  encoded = g_convert (cased, -1, encodings[variant / 108], "UTF-8", NULL, &size, NULL);
  return g_bytes_new_take (encoded, size);
}

static void
test_sample (gconstpointer name)
{
  g_autoptr (GBytes) bytes = tps_file_read (sample_path (name), G_MAXINT, NULL);
  g_autoptr (TpsCsv) csv = tps_csv_read (sample_path (name), G_MAXINT, G_MAXINT, NULL);
  g_autofree char *expected = read_expected (name);
  g_autofree char *found = summarise (bytes);

  g_assert_cmpstr (expected, !=, "");
  g_assert_cmpstr (found, ==, expected);
  /* Every mix of 4 separators, 3 openings, 3 letter cases, 3 line ends and 4 encodings. */
  for (guint variant = 0; variant < 4 * 3 * 3 * 3 * 4; variant++)
    {
      g_autoptr (GBytes) saved = save_again (csv, variant);
      g_autofree char *again = summarise (saved);

      g_assert_cmpstr (again, ==, expected);
    }
}

#define L4 "nvidia-l4 "
#define RTX_4090 "nvidia-geforce-rtx-4090 "

static void
test_layouts (void)
{
  static const char *const cases[][2] = {
    { "Devis n° 12\nRéf.;Désignation;Qté;P.U. HT;Prix unitaire TTC;Montant HT\n"
      "A1;RTX 4090;2;1 899,00 €;2 278,80 €;3 798,00 €\n;Frais de port;1;15,00 €;18,00 €;15,00 €\n"
      ";Total HT;;;;3 813,00 €\n;TVA 20 %;;762,60;;\n",
      RTX_4090 "2 1899.00 EUR\n- 1 15.00 EUR\n" },
    { "Proveedor,Descripción,Cantidad,Precio unitario (EUR),Importe\nSur,NVIDIA L4,3,\"2.450,50\",\"7.351,50\"\n"
      ",Base imponible,,,\"7.351,50\"\n",
      L4 "3 2450.50 EUR\n" },
    { "Alle Preise in CHF\nPos.;Artikel;Bezeichnung;Anzahl;UVP;Preis brutto;Preis netto\n"
      "1;40-771;RTX 4090;2 Stk.;2'100.00;1'999.00;1'849.20\n",
      RTX_4090 "2 1849.20 CHF\n" },
    { "Item;Qty;Total\nNVIDIA L4;4;£9,000.00\n", L4 "4 2250.00 GBP\n" },
    { "Model,VRAM,Price,Amount\nRTX 5060 Ti,16,$449,2\n",
      "nvidia-geforce-rtx-5060-ti-16gb 2 449.00 USD\n" },
    { "Product,Price\nRTX 4090,$2199.00\nAll prices in CAD,\n", RTX_4090 "1 2199.00 CAD\n" },
    { "Product,Price\nRTX 4090,1599 USD\nProduct,Price\nNVIDIA L4,2300 EUR\nNVIDIA L4,2300\n",
      RTX_4090 "1 1599.00 USD\n" L4 "1 2300.00 EUR\n" L4 "1 2300.00 -\n" },
    /* Settled by another line, and not by two that disagree. */
    { "Artikel;Preis\nRTX 4090;1.899 €\nKabel;9,90 €\n", RTX_4090 "1 1899.00 EUR\n- 1 9.90 EUR\n" },
    { "Artikel;Preis\nRTX 4090;1.899 €\n", RTX_4090 "1 - EUR\n" },
    { "Item;Price\nRTX 4090;1.899 €\nCable;9,90 €\nFan;9.90 €\n",
      RTX_4090 "1 - EUR\n- 1 9.90 EUR\n- 1 9.90 EUR\n" },
    { "Item;Price\nRTX 4090;298,000 JPY\n", RTX_4090 "1 298000.00 JPY\n" },
    { "Item,Price,Currency\nRTX 4090,0.00,EUR\nNVIDIA L4,on request,EUR\nRTX 4090,€1599,USD\n",
      RTX_4090 "1 - EUR\n" L4 "1 - EUR\n" RTX_4090 "1 1599.00 -\n" },
    { "Item,Qty,Price\nRTX 4090,1,$1,599.00\nNVIDIA L4,1,$999.00\n",
      RTX_4090 "1 - USD\n" L4 "1 999.00 USD\n" },
    { "Item,Qty,Price\n2x RTX 4090,1,$3000\n2x RTX 4090,2,$1500\n",
      "- 1 3000.00 USD\n" RTX_4090 "2 1500.00 USD\n" },
    /* Pasted cells, with no header. */
    { "RTX 4090\t1599,00 €\n", RTX_4090 "1 1599.00 EUR\n" },
    { "1\tRTX 4090\t2\t1500.00\t3000.00\tUSD\n2\tNVIDIA L4\t1\t2300.00\t2300.00\tUSD\n",
      RTX_4090 "2 1500.00 USD\n" L4 "1 2300.00 USD\n" },
    { "Tuote;Määrä;Hinta\nRTX 4090;2;1899,00 €\n", RTX_4090 "2 1899.00 EUR\n" },
    { "RTX 4090\t1500.00\t1785.00\n", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (cases[i][0], strlen (cases[i][0]));
      g_autofree char *found = summarise (bytes);

      g_assert_cmpstr (found, ==, cases[i][1]);
    }
}

static void
assert_refused (const char *contents, const char *reason)
{
  g_autofree char *path = tps_test_write ("refused.csv", contents);
  g_autoptr (TpsRun) run = tps_test_cli ("import quotes %s", path);

  g_assert_cmpint (run->status, ==, 1);
  tps_assert_contains (run->err, "refused.csv");
  tps_assert_contains (run->err, reason);
}

static void
test_refusals (void)
{
  g_autofree char *huge = g_strnfill (TPS_QUOTES_MAX_BYTES + 1, 'x');
  g_autoptr (GString) many = g_string_new (NULL);
  g_autoptr (TpsStore) store = tps_store_new (NULL);

  for (guint i = 0; i <= TPS_QUOTES_MAX_ROWS; i++)
    g_string_append (many, "L4,$1\n");
  assert_refused ("PK\3\4", "damaged");
  assert_refused ("%PDF-1.7", "save it as CSV");
  assert_refused ("", "empty");
  assert_refused ("Dear customer\n", "--price-column");
  assert_refused ("Item,Price\n\"RTX 4090,1\n", "line 2");
  assert_refused (huge, "limit");
  assert_refused (many->str, "limit");
  g_assert_false (tps_store_exists (store));
}

static guint
count_prices (void)
{
  g_autoptr (JsonNode) prices = tps_test_cli_json ("price list");

  return json_array_get_length (json_node_get_array (prices));
}

static void
import (const char *path, const char *options)
{
  g_autoptr (JsonNode) rows = tps_test_cli_json ("import quotes %s %s", path, options);

  g_assert_cmpuint (json_array_get_length (json_node_get_array (rows)), >, 0);
}

static void
test_import (void)
{
  g_autofree char *next =
      tps_test_write ("next.csv", "Vendor;Item;Price\nNorthside Parts;RTX 3090;$810.10\n");
  g_autoptr (JsonNode) estimate = NULL;

  import (sample_path ("plain.csv"), "--dry-run");
  g_assert_cmpuint (count_prices (), ==, 0);
  for (int i = 0; i < 2; i++)
    {
      import (sample_path ("plain.csv"), "");
      import (sample_path ("unicode-text.txt"), "");
      g_assert_cmpuint (count_prices (), ==, 4);
    }
  import (sample_path ("unicode-text.txt"), "--match '3=RTX 5060 Ti 8GB'");
  import (next, "");
  g_assert_cmpuint (count_prices (), ==, 5);

  estimate = tps_test_cli_json ("estimate --model qwen3-32b --card '3x RTX 3090'");
  g_assert_cmpfloat (json_object_get_double_member (json_node_get_object (estimate), "price"), ==,
                     2430.3);
}

static void
test_suppliers (void)
{
  static const char *const cases[][3] = {
    { "Vendor,Item,Price\nASUS,ASUS TUF RTX 5090,$2400\n", "", ",USD,,new" },
    { "Vendor,Item,Price\nBrandco,Brandco RTX 5090 32GB,$2400\n", "", ",USD,,new" },
    { "Vendor,Item,Price\nNorthside,RTX 5090,$2400\n", "", ",USD,Northside," },
    { "Vendor,Item,Price\nBrandco,RTX 5090,$2400\n", "--supplier Acme", ",USD,Acme," },
    { "Supplier,Item,Price\nNorthside,RTX 5090,$2400\n", "--supplier Acme", ",USD,Acme," },
    { "Supplier,Item,Price\nMSI,RTX 5090,$2400\nPNY,L4,$2400\n", "--supplier Acme", ",USD,Acme," },
    { "Shop,Item,Price\nNorth,RTX 5090,$2400\n,L4,$2400\n", "--supplier Acme", ",USD,North," },
    { "Shop,Item,Price\nNorth,RTX 5090,$2400\n,L4,$2400\n", "--supplier Acme", ",USD,Acme," },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = tps_test_write ("list.csv", cases[i][0]);
      g_autoptr (TpsRun) run =
          tps_test_cli ("import quotes %s %s --dry-run --format csv", path, cases[i][1]);

      tps_assert_contains (run->out, cases[i][2]);
    }
}

static void
test_one_supplier_keeps_anothers_prices (void)
{
  g_autofree char *acme =
      tps_test_write ("acme.csv", "Vendor,Description,Price\nASUS,ASUS TUF RTX 5090,$2400\n");
  g_autofree char *bolt =
      tps_test_write ("bolt.csv", "Vendor,Description,Price\nASUS,ASUS TUF RTX 5090,$2900\n");
  guint n_before = count_prices ();

  import (acme, "--supplier Acme");
  import (bolt, "--supplier Bolt");
  g_assert_cmpuint (count_prices (), ==, n_before + 2);
}

static void
test_answers (void)
{
  g_autofree char *path = tps_test_write ("open.csv", "Tuote;A;B\nRTX 4090;1.500;1.785\n");
  g_autoptr (TpsRun) open = tps_test_cli ("import quotes %s --price-column b --format csv", path);
  g_autoptr (TpsRun) settled = tps_test_cli (
      "import quotes %s --price-column 3 --decimal-mark comma --currency eur --supplier Oy --format csv",
      path);

  tps_assert_contains (open->err, "line 2: Does “1.785” have decimals or thousands?");
  tps_assert_contains (open->out, "4090,1,,,,new,ambiguous-price");
  tps_assert_contains (settled->out, "4090,1,1785.00,EUR,Oy,new,settled");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/quotes/listings", test_listings);
  g_test_add_func ("/quotes/every-name", test_every_name);
  g_test_add_func ("/quotes/amounts", test_amounts);
  g_test_add_data_func ("/quotes/sample/plain", "plain.csv", test_sample);
  g_test_add_data_func ("/quotes/sample/german", "german-excel.csv", test_sample);
  g_test_add_data_func ("/quotes/sample/unicode", "unicode-text.txt", test_sample);
  g_test_add_func ("/quotes/layouts", test_layouts);
  g_test_add_func ("/quotes/refusals", test_refusals);
  g_test_add_func ("/quotes/import", test_import);
  g_test_add_func ("/quotes/suppliers", test_suppliers);
  g_test_add_func ("/quotes/two-suppliers", test_one_supplier_keeps_anothers_prices);
  g_test_add_func ("/quotes/answers", test_answers);
  return g_test_run ();
}
