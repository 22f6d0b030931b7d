/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whole price lists through "import quotes". */
#include "tps-csv.h"
#include "tps-date.h"
#include "tps-test.h"

#define FIRST_KEY_COLUMN 2

static const char *
sample_path (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "market", "quotes", name, NULL);
}

static TpsCsv *
read_list (const char *path, const char *options)
{
  g_autoptr (TpsRun) run =
      tps_test_cli ("import quotes '%s' %s --dry-run --format csv", path, options);

  g_assert_cmpint (run->status, ==, 0);
  return tps_csv_parse (run->out, path, G_MAXINT, NULL);
}

static const char *
get (const TpsCsv *csv, guint row, const char *key)
{
  int column = tps_csv_find_column (&csv->rows[0], key);

  g_assert_cmpint (column, >=, 0);
  g_assert_cmpuint (row, <, csv->n_rows);
  return tps_csv_cell (&csv->rows[row], column);
}

static gboolean
is_as_expected (const char *found, const char *expected)
{
  if (g_str_equal (expected, "not settled"))
    return !g_str_equal (found, "settled");
  return g_str_equal (expected, "*")
         || g_str_equal (found, g_str_equal (expected, "today") ? tps_today () : expected);
}

/* expected.csv has a row for each line item of each list. */
static void
test_samples (void)
{
  g_autoptr (TpsCsv) expected =
      tps_csv_read (sample_path ("expected.csv"), G_MAXINT, G_MAXINT, NULL);

  g_assert_cmpuint (expected->n_rows, >, 1);
  for (guint row = 1; row < expected->n_rows;)
    {
      const char *file = get (expected, row, "file");
      g_autoptr (TpsCsv) found = read_list (sample_path (file), get (expected, row, "options"));
      guint item = 1;

      for (; row < expected->n_rows && g_str_equal (get (expected, row, "file"), file);
           row++, item++)
        for (guint i = FIRST_KEY_COLUMN; i < expected->rows[0].n_cells; i++)
          {
            const char *key = expected->rows[0].cells[i];

            if (!is_as_expected (get (found, item, key), get (expected, row, key)))
              g_test_fail_printf ("%s, line %s: %s is “%s”, not “%s”", file,
                                  get (expected, row, "line"), key, get (found, item, key),
                                  get (expected, row, key));
          }
      g_assert_cmpuint (item, ==, found->n_rows);
    }
}

/* The values of some keys in a list's last line, joined by spaces. */
static void
assert_reads (const char *contents, const char *options, const char *keys, const char *expected)
{
  g_autofree char *path = tps_test_write ("list.csv", contents);
  g_autoptr (TpsCsv) csv = read_list (path, options);
  g_auto (GStrv) values = g_strsplit (keys, " ", -1);
  g_autofree char *found = NULL;

  for (char **key = values; *key != NULL; key++)
    g_set_str (key, get (csv, csv->n_rows - 1, *key));
  found = g_strjoinv (" ", values);
  if (!g_str_equal (found, expected))
    {
      g_test_message ("“%s” gave “%s”, not “%s”", contents, found, expected);
      g_test_fail ();
    }
}

static void
test_tax (void)
{
  static const char *const cases[][3] = {
    { "Item;Price\nL4;2380,00 €\n", "", "  " },
    { "Item;Price\nL4;2380,00 €\n", "--tax gross --tax-rate 19", "gross 19 2000.00" },
    { "Item;Price excl. VAT\nL4;2380,00 €\n", "--tax gross --tax-rate 19", "net 19 2380.00" },
    { "Item;Price\nL4;2380,00 € inkl. 19% MwSt.\n", "--tax-rate 7", "gross 19 2000.00" },
    { "Item;Price;Price incl. VAT\nL4;2000,00 €;2400,00 €\n", "", "net 20 2000.00" },
    { "Item;Price;VAT\nL4;2000,00 €;net\n", "", "net  2000.00" },
    { "Item;Price;VAT\nL4;2000,00 €;0.19\nPrices do not include VAT\n", "", "net 19 2000.00" },
    { "Item;Price\nL4;2000,00 €\nVAT not included\n", "", "net  2000.00" },
    { "Item;Prix TTC\nL4;2400,00 €\nTVA 20 %\n", "", "gross 20 2000.00" },
    { "Item;Prezzo\nL4;2000,00 €\nPrezzi IVA 22% esclusa\n", "", "net 22 2000.00" },
    { "Item;Price\nL4;2000,00 €\nPayment: 30 days net\nsales@example.net\n", "", "  " },
    { "Item;Price\nL4;2000,00 €\nVAT 19 %;380,00 €\n", "", "net 19 2000.00" },
    { "Item;Price\nL4;2380,00 €\nenthaltene MwSt. 19 %;380,00 €\n", "", "gross 19 2000.00" },
    { "Item;Price\nL4;2000,00 €\nSumme netto;2000,00 €\nSumme brutto;2380,00 €\n", "",
      "net  2000.00" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_reads (cases[i][0], cases[i][1], "tax tax_rate net_price", cases[i][2]);
}

static void
test_tax_notes (void)
{
  static const char *const cases[][2] = {
    { "Prices don't include VAT", "net" },
    { "Prices don’t include V.A.T.", "net" },
    { "VAT isn't included", "net" },
    { "Prices do not include shipping or VAT", "net" },
    { "Prices include shipping but not VAT", "net" },
    { "Prices include delivery; VAT extra", "net" },
    { "Prices include delivery and VAT is extra", "net" },
    { "Prices include delivery. VAT will be added.", "net" },
    { "Neither VAT nor shipping is included", "net" },
    { "Delivery and VAT not included", "net" },
    { "VAT included: no", "net" },
    { "All prices ex VAT. Delivery is £15 including VAT.", "net" },
    { "Prices exclude VAT and include delivery", "net" },
    { "Die Preise enthalten keine MwSt.", "net" },
    { "In den Preisen ist die MwSt. nicht enthalten.", "net" },
    { "Preise inkl. Versand zzgl. MwSt.", "net" },
    { "Es handelt sich um Nettopreise", "net" },
    { "Les prix n'incluent pas la TVA", "net" },
    { "Prix port compris, TVA en sus", "net" },
    { "Prix H.T.", "net" },
    { "Los precios no incluyen IVA", "net" },
    { "I prezzi non includono l'IVA", "net" },
    { "Os preços não incluem IVA", "net" },
    { "Prijzen zijn niet inclusief btw", "net" },
    { "Ceny nie zawierają VAT", "net" },
    { "Moms ingår ej", "net" },
    { "Fiyatlara KDV dahil değildir", "net" },
    { "Цены не включают НДС", "net" },
    { "以上价格不包含税", "net" },
    { "価格は税込ではありません", "net" },
    { "부가세 불포함", "net" },
    { "Prices include VAT but not delivery", "gross" },
    { "Prices include VAT and do not include delivery", "gross" },
    { "Prices don't include delivery but include VAT", "gross" },
    { "Prices are not binding and include VAT", "gross" },
    { "Delivery extra; all prices include VAT", "gross" },
    { "Prices include delivery and VAT", "gross" },
    { "VAT (20%) included", "gross" },
    { "Alle Preise inkl. MwSt., Versand nicht enthalten", "gross" },
    { "IVA incluído no preço", "gross" },
    { "Цены указаны с учетом НДС", "gross" },
    { "Delivery is charged at £15 including VAT", "" },
    { "Delivery: £15, VAT included", "" },
    { "Delivery prices include VAT", "" },
    { "VAT is included in the delivery charge", "" },
    { "Free shipping on orders over 500 ex VAT", "" },
    { "Assembly is available at 50 including VAT", "" },
    { "Versandkosten 9,90 € inkl. MwSt.", "" },
    { "Frais de port : 15 € TTC", "" },
    { "Gastos de envío 10 € IVA incluido", "" },
    { "VAT will be included on the invoice", "" },
    { "Some prices include VAT", "" },
    { "Prices include a delivery charge of €15 including VAT", "" },
    { "Prices include delivery and VAT is payable by the buyer", "" },
    { "Prices are inclusive of freight and GST @ 18% extra as applicable", "net" },
    { "Podane ceny nie zawierają podatku VAT", "net" },
    { "Prices are not subject to VAT", "" },
  };
  static const char noted[] = "Item;Price\nL4;2380,00 €\nPrices exclude 20% VAT\n";

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *list = g_strdup_printf ("Item;Price\nL4;2000,00 €\n\"%s\"\n", cases[i][0]);

      assert_reads (list, "", "tax", cases[i][1]);
    }
  assert_reads (noted, "--tax gross --tax-rate 19", "tax tax_rate net_price", "gross 19 2000.00");
  assert_reads ("Item;Price incl. cable\nL4;2000,00 €\n", "", "tax", "");
}

static void
test_tax_columns (void)
{
  static const char *const cases[][2] = {
    { "L4;2100.00;399.00\nArc A380;150.00;28.50\n", "net 19" },
    { "L4;2100.00;441.00\nArc A380;100.00;21.00\n", "net 21" },
    { "L4;2380.00;380.00\nArc A380;119.00;19.00\n", "gross 19" },
    /* 20 % on top, or 25 % within. */
    { "L4;2100.00;420.00\nArc A380;125.00;25.00\n", " " },
    { "Arc A380;125.00;25.00\n", " " },
    { "L4;2100.00;25.00\nArc A380;125.00;25.00\nTotal;2225.00;556.25\n", " 25" },
    { "L4;2100.00;8.10\nArc A380;125.00;8.10\n", " 8.1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *list = g_strconcat ("Item;Price EUR;VAT\n", cases[i][0], NULL);

      assert_reads (list, "", "tax tax_rate", cases[i][1]);
    }
}

static void
test_quantities (void)
{
  static const char *const cases[][2] = {
    { "Item;Price;Min order qty\nL4;$2100;1\nL4;$1900;50\n", "volume-price 1900.00" },
    { "Item;Price;Min order qty\nL4;$1900;50\nL4;$2100;1\n", "settled 2100.00" },
    { "Item;Price;MOQ\nL4;$1900;10 pcs\n", "volume-price 1900.00" },
    { "Artikel;ab Menge;Preis\nL4;5;1900 €\n", "volume-price 1900.00" },
    { "Article;Qté min.;Prix\nL4;5;1900 €\n", "volume-price 1900.00" },
    { "Producto;Pedido mínimo;Precio\nL4;5;1900 €\n", "volume-price 1900.00" },
    { "产品名称;起订量;单价\nL4;5;$1900\n", "volume-price 1900.00" },
    { "Item;Qty;Price\nL4;10-49;$1900\n", "volume-price 1900.00" },
    { "Producto;Cantidad;Precio\nL4;de 5 a 9;1900 €\n", "volume-price 1900.00" },
    { "Descrizione;Q.tà;Prezzo\nL4;2;4200 €\nImponibile;;4200 €\n", "wrong-total 2100.00" },
    { "Item;Qty;Price\nL4;2;£4200\nAmount payable;;£4200\n", "wrong-total 2100.00" },
    { "Item;Qty;Price\nL4;1-9;$2100\n", "settled 2100.00" },
    { "Item;Price 10+\nL4;$1900\n", "volume-price 1900.00" },
    { "Item;Price;Note\nL4;$1900;ab 10 Stück\n", "volume-price 1900.00" },
    { "Item;Price\nL4;$1900\nPrices apply to orders of 10 units or more\n",
      "volume-price 1900.00" },
    { "Item;Price\nL4;$2100\nAsk for a discount on 10 units or more\n", "settled 2100.00" },
    { "Item;Price;Stock\nL4;$2100;10+ pcs\n", "settled 2100.00" },
    { "Item;Qty;Price\nL4;1;$2100\nL4;8;$1900\n", "volume-price 1900.00" },
    { "Item;Qty;Price\nL4;1;$2100\nL4;8;$2100\n", "settled 2100.00" },
    { "Item;Qty;Price;Supplier\nL4;1;$2100;Acme\nL4;8;$1900;Bolt\n", "settled 1900.00" },
    { "Item;Qty;Price\nRTX 5090;1;$3100\nL4;2;$4200\nTotal;;$7300\n", "wrong-total 2100.00" },
    { "Item;Qty;Price\nRTX 5090;1;$3100\nL4;2;$2100\nTotal;;$7300\n", "settled 2100.00" },
    { "Item;Qty;Unit price\nRTX 5090;1;$3100\nL4;2;$2100\nTotal;;$5200\n", "wrong-total 2100.00" },
    { "Item;Qty;Price;Total\nL4;2;$2100;$4200\nTotal;$2100\n", "settled 2100.00" },
    { "Artikel;Menge;Preis\nL4;2;4200 €\nMwSt. 19 %;;798 €\n", "wrong-total 2100.00" },
    { "Item;Qty;Price\nRTX 5090;1;$3100\nSubtotal;;$3100\nL4;2;$4200\nSubtotal;;$4200\n",
      "wrong-total 2100.00" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_reads (cases[i][0], "", "status unit_price", cases[i][1]);
  assert_reads (cases[0][0], "--accept volume-price", "status", "settled");
}

/* An order adds them up, so they must not be lost among the other lines. */
static void
test_surcharges (void)
{
  static const char *const charges[] = { "Shipping insurance",         "Freight fuel surcharge",
                                         "Versand-Versicherung",       "Shipping and insurance",
                                         "Versand inkl. Versicherung", "Insured shipping" };

  for (guint i = 0; i < G_N_ELEMENTS (charges); i++)
    {
      g_autofree char *list = g_strdup_printf ("Item;Price\nL4;$2000\n%s;$12\n", charges[i]);

      assert_reads (list, "", "thing", "shipping");
    }
}

static void
test_dates (void)
{
  static const char *const spellings[] = {
    "2025-03-04",
    "4.3.25",
    "04-Mar-2025",
    "4th March 2025",
    "Tuesday, March 4, 2025",
    "4. März 2025",
    "4 mars 2025",
    "4 de marzo de 2025",
    "2025年3月4日",
    "20250304",
    "2025-03-04T09:30",
    "4 maart 2025",
    "45720",
  };

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autofree char *list = g_strdup_printf ("Item;Date;Price\nL4;%s;$2000\n", spellings[i]);

      assert_reads (list, "", "status date", "settled 2025-03-04");
    }
  assert_reads ("Item;Date;Price\nL4;03/04/2025;$2000\n", "", "status date", "ambiguous-date ");
  assert_reads ("Item;Date;Price\nL4;03/04/2025;$2000\n", "--date-order month", "status date",
                "settled 2025-03-04");
  assert_reads ("Item;Date;Qty;Price\n;;pcs;EUR\nL4;2025-03-04;1;2000\n", "", "status date",
                "settled 2025-03-04");
  assert_reads ("Item;Date;Price\nL4;Q1;$2000\n", "--accept 2", "status date", "settled ");
  assert_reads ("Date: 03/04/2025\nItem;Price\nL4;$2000\n", "", "status date", "settled ");
  assert_reads ("Date: 03/04/2025\nValid until 30/04/2025\nItem;Price\nL4;$2000\n", "",
                "date valid_until", "2025-04-03 2025-04-30");
  assert_reads ("Valid from 1 May 2025 to 31 May 2025\nItem;Price\nL4;$2000\n", "",
                "date valid_until", "2025-05-01 2025-05-31");
  assert_reads ("Item;Price;Date;Valid until\nL4;$2000;2028-01-05;Feb 2028\n", "", "valid_until",
                "2028-02-29");
}

static void
test_accepting (void)
{
  static const char list[] = "Item;Price\nRTX 4090;on request\nRTX 4090;$19\nRTX 3090 x2;$15\n";
  static const char *const cases[][2] = {
    { "", "ambiguous-card" },
    { "--accept 2-3", "ambiguous-card" },
    { "--accept 2,4", "settled" },
    { "--accept all", "settled" },
    { "--accept unlikely-price", "ambiguous-card" },
    { "--accept ambiguous-card", "unlikely-price" },
    { "--match '4=RTX 3090'", "unlikely-price" },
    { "--match 4=none --accept all", "no-card" },
  };
  g_autofree char *path = tps_test_write ("open.csv", list);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_reads (list, cases[i][0], "status", cases[i][1]);
  assert_reads ("Item;Price\nRTX 4090;on request\n", "--accept all", "status", "no-price");
  for (const char *const *wrong = (const char *const[]){ "9", "4-2", "no-price", "x", NULL };
       *wrong != NULL; wrong++)
    {
      g_autoptr (TpsRun) run = tps_test_cli ("import quotes %s --accept %s", path, *wrong);

      g_assert_cmpint (run->status, ==, 2);
    }
}

static void
test_says_what_it_replaces (void)
{
  g_autofree char *first = tps_test_write ("first.csv", "Item,Price\nRTX 5090,$2400\nL4,$2000\n");
  g_autofree char *next = tps_test_write ("next.csv", "Item,Price\nRTX 5090,$2500\n");
  g_autoptr (TpsRun) stored = tps_test_cli ("import quotes %s --supplier Acme", first);
  g_autoptr (TpsRun) other = tps_test_cli ("import quotes %s --supplier Bolt", next);
  g_autoptr (TpsRun) tried = tps_test_cli ("import quotes %s --supplier Acme --dry-run", next);
  g_autoptr (TpsRun) replacing = tps_test_cli ("import quotes %s --supplier Acme", next);

  g_assert_null (strstr (stored->err, "replace"));
  g_assert_null (strstr (other->err, "replace"));
  tps_assert_contains (tried->err, "would replace GeForce RTX 5090 at $2,400, from Acme.");
  tps_assert_contains (replacing->err, "replaces GeForce RTX 5090 at $2,400, from Acme.");
  g_assert_null (strstr (replacing->err, "L4"));
}

static void
test_tax_is_asked_where_it_matters (void)
{
  static const char *const cases[][2] = {
    { "Item;Price\nL4;2000,00 €\n", "include tax?" },
    { "Item;Price incl. VAT\nL4;2000,00 €\n", "tax rate?" },
    { "Item;Price incl. 20% VAT\nL4;2000,00 €\n", NULL },
    { "Item;Price\nL4;$2000\n", NULL },
    { "Item;Price\nL4;$2000\nSome prices include tax\n", "include tax?" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = tps_test_write ("list.csv", cases[i][0]);
      g_autoptr (TpsRun) run = tps_test_cli ("import quotes %s --dry-run", path);

      if (cases[i][1] != NULL)
        tps_assert_contains (run->err, cases[i][1]);
      else
        g_assert_null (strstr (run->err, "--tax"));
    }
}

/* LibreOffice saved all three from one sheet, with formats, formulas, a comment and a hidden sheet.
 */
static void
test_workbooks_are_their_csv (void)
{
  g_autoptr (TpsCsv) csv = read_list (sample_path ("workbooks/offer.csv"), "");

  g_assert_cmpstr (get (csv, 2, "unit_price"), ==, "7394.12");
  g_assert_cmpstr (get (csv, 2, "valid_until"), ==, "2027-02-01");
  for (const char *const *name =
           (const char *const[]){ "workbooks/offer.xlsx", "workbooks/offer.ods", NULL };
       *name != NULL; name++)
    {
      g_autoptr (TpsCsv) found = read_list (sample_path (*name), "");

      g_assert_cmpuint (found->n_rows, ==, csv->n_rows);
      /* But for the line: a title with a line break takes two in CSV. */
      for (guint row = 0; row < csv->n_rows; row++)
        for (int i = 1; i < (int) csv->rows[0].n_cells; i++)
          g_assert_cmpstr (tps_csv_cell (&found->rows[row], i), ==,
                           tps_csv_cell (&csv->rows[row], i));
    }
}

static void
test_sheets (void)
{
  const char *path = sample_path ("workbooks/two-sheets.xlsx");
  g_autoptr (TpsRun) open = tps_test_cli ("import quotes %s", path);
  g_autoptr (TpsRun) locked =
      tps_test_cli ("import quotes %s", sample_path ("workbooks/encrypted.ods"));
  g_autoptr (TpsCsv) chosen = read_list (path, "--sheet gebraucht");
  g_autoptr (JsonNode) prices = tps_test_cli_json ("price list");

  g_assert_cmpint (open->status, ==, 1);
  tps_assert_contains (open->err, "--sheet: Angebot, Gebraucht");
  g_assert_cmpint (locked->status, ==, 1);
  tps_assert_contains (locked->err, "encrypted.ods: The workbook is encrypted");
  g_assert_cmpuint (json_array_get_length (json_node_get_array (prices)), ==, 0);
  g_assert_cmpstr (get (chosen, 1, "unit_price"), ==, "6000.00");
  g_assert_cmpstr (get (chosen, 1, "condition"), ==, "used");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/quote-lists/samples", test_samples);
  g_test_add_func ("/quote-lists/tax", test_tax);
  g_test_add_func ("/quote-lists/tax-question", test_tax_is_asked_where_it_matters);
  g_test_add_func ("/quote-lists/tax-notes", test_tax_notes);
  g_test_add_func ("/quote-lists/tax-columns", test_tax_columns);
  g_test_add_func ("/quote-lists/quantities", test_quantities);
  g_test_add_func ("/quote-lists/surcharges", test_surcharges);
  g_test_add_func ("/quote-lists/dates", test_dates);
  g_test_add_func ("/quote-lists/accepting", test_accepting);
  g_test_add_func ("/quote-lists/replacing", test_says_what_it_replaces);
  g_test_add_func ("/quote-lists/workbooks", test_workbooks_are_their_csv);
  g_test_add_func ("/quote-lists/sheets", test_sheets);
  return g_test_run ();
}
