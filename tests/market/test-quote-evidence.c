/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sound lists are settled, and corrupted ones never wrongly. */
#include "tps-quote-list.h"
#include "tps-test.h"
#include "tps-text.h"

#define SEED 20261226
#define N_LISTS 600
#define N_ITEMS 6
#define MIN_SETTLED_SHARE 0.95

static TpsListingIndex *card_index;
static TpsPriceBook *book;
static GPtrArray *cards;     /* each a title, an id and dollars */
static GPtrArray *not_cards; /* each a title and dollars */

typedef struct
{
  const char *currency;
  double per_usd;
  const char *separator, *grouping, *point, *before, *after;
  const char *product, *quantity, *price, *list_price, *other_price, *heading;
} Country;

static const Country countries[] = {
  { "USD", 1, ",", ",", ".", "$", "", "Product", "Qty", "Price", "MSRP", "Price change",
    "Laptops" },
  { "EUR", 1.05, ";", ".", ",", "", " €", "Artikel", "Menge", "Einzelpreis", "UVP", "Preis pro GB",
    "Wasserkühler" },
  { "EUR", 1.06, "\t", "\u202f", ",", "", " € TTC", "Désignation", "Qté", "Prix", "Prix public",
    "Ancien prix", "Ordinateurs" },
  { "GBP", 0.9, ",", ",", ".", "£", "", "Description", "Quantity", "Unit price", "RRP", "Price 10+",
    "Cloud rental" },
  { "CHF", 0.9, ";", "'", ".", "CHF ", "", "Bezeichnung", "Anzahl", "Preis", "Listenpreis",
    "Ersparnis", "Defekte Ware" },
  { "AUD", 1.55, ",", "", ".", "AU $", "", "Item", "Qty", "Your price", "List price", "Deposit",
    "Gaming PCs" },
  { "PLN", 4.6, ";", " ", ",", "", " zł", "Nazwa", "Ilość", "Cena", "MSRP", "Cena 2025",
    "Notebooks" },
};

typedef enum
{
  FAULT_NONE,
  FAULT_MAGNITUDE,
  FAULT_WORDS_IN_PRICE,
  FAULT_UNQUOTED,
  FAULT_LOST_CELL,
  FAULT_SWAPPED_CELLS,
  FAULT_TOTAL_AS_PRICE,
  FAULT_OTHER_MARK,
  FAULT_OTHER_PRODUCT,
  FAULT_AFFIX,
  FAULT_HEADING,
  FAULT_SECOND_TABLE,
  FAULT_LIST_PRICE_COLUMN,
  FAULT_OTHER_PRICE_COLUMN,
  N_FAULTS,
} Fault;

/* What a line of the text truly offers. Without a card, nothing of it may be settled. */
typedef struct
{
  const char *card_id;
  gint64 cents;
} Truth;

typedef struct
{
  GRand *random;
  const Country *country;
  Fault fault;
  GString *text;
  GArray *truths; /* by line, from 1 */
  gboolean is_reordered;
  gboolean is_under_heading;
} Draft;

static GPtrArray *
read_titles (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "market", "quotes", name, NULL);
  g_autofree char *text = tps_text_read (path, G_MAXINT, NULL);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  GPtrArray *titles = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (char **line = lines + 1; *line != NULL; line++)
    g_ptr_array_add (titles, g_strsplit (*line, "|", -1));
  return titles;
}

static guint
pick (Draft *draft, gsize n_choices)
{
  return g_rand_int_range (draft->random, 0, (int) n_choices);
}

static char *
write_amount (const Country *country, gint64 cents)
{
  g_autoptr (GString) whole = g_string_new (NULL);

  g_string_printf (whole, "%" G_GINT64_FORMAT, cents / 100);
  for (gssize at = (gssize) whole->len - 3; at > 0; at -= 3)
    g_string_insert (whole, at, country->grouping);
  return g_strdup_printf ("%s%s%s%02d%s", country->before, whole->str, country->point,
                          (int) (cents % 100), country->after);
}

/* A NULL cell is left out. */
static void
add_row (Draft *draft, const char *const cells[4], gboolean quotes_price, Truth truth)
{
  static const int orders[2][4] = { { 0, 1, 2, 3 }, { 0, 3, 2, 1 } };

  for (int i = 0; i < 4; i++)
    {
      int column = orders[draft->is_reordered][i];
      g_autoptr (GString) cell = g_string_new (cells[column]);

      if (cells[column] == NULL)
        continue;
      g_string_replace (cell, "\"", "\"\"", 0);
      g_string_append_printf (draft->text, column != 3 || quotes_price ? "%s\"%s\"" : "%s%s",
                              i > 0 ? draft->country->separator : "", cell->str);
    }
  g_string_append_c (draft->text, '\n');
  g_array_append_val (draft->truths, truth);
}

static void
add_header (Draft *draft)
{
  const Country *country = draft->country;
  const char *extra = draft->fault == FAULT_LIST_PRICE_COLUMN    ? country->list_price
                      : draft->fault == FAULT_OTHER_PRICE_COLUMN ? country->other_price
                                                                 : NULL;

  add_row (draft, (const char *[]){ country->product, country->quantity, extra, country->price },
           TRUE, (Truth){ NULL });
}

static char *
spoil_price (Draft *draft, Fault fault, Truth *truth)
{
  static const char *const words[][2] = {
    { "from ", "" }, { "", " per month" }, { "", "/hr" },      { "ab ", "" },
    { "", " off" },  { "save ", "" },      { "", "k" },        { "~", "" },
    { "-", "" },     { "was ", "" },       { "", " deposit" }, { "", " for two" },
  };
  static const double factors[] = { 0.001, 0.01, 0.05, 20, 100, 1000 };
  const char *const *around = words[pick (draft, G_N_ELEMENTS (words))];
  g_autofree char *sound = write_amount (draft->country, truth->cents);

  switch (fault)
    {
    case FAULT_MAGNITUDE:
      return write_amount (
          draft->country,
          llround ((double) truth->cents * factors[pick (draft, G_N_ELEMENTS (factors))]));
    case FAULT_TOTAL_AS_PRICE:
      return write_amount (draft->country, 16 * truth->cents);
    case FAULT_WORDS_IN_PRICE:
      truth->card_id = NULL;
      return g_strconcat (around[0], sound, around[1], NULL);
    case FAULT_OTHER_MARK:
      truth->cents -= truth->cents % 100;
      return g_strdup_printf ("%s%d%s%03d%s", draft->country->before, (int) (truth->cents / 100000),
                              draft->country->point, (int) (truth->cents / 100 % 1000),
                              draft->country->after);
    default:
      return g_steal_pointer (&sound);
    }
}

static void
add_item (Draft *draft, char **card, Fault fault)
{
  static const char *const affixes[][2] = {
    { "2x ", "" },          { "", " (3 pcs)" },
    { "", " - for parts" }, { "Water block for ", "" },
    { "Zephyr 16 ", "" },   { "", ", per hour" },
    { "", " + 1000W PSU" }, { "Pair of ", "" },
    { "", " not working" }, { "Rent: ", "" },
  };
  const char *const *affix = affixes[pick (draft, G_N_ELEMENTS (affixes))];
  char **other = not_cards->pdata[pick (draft, not_cards->len)];
  double usd = g_ascii_strtod (fault == FAULT_OTHER_PRODUCT ? other[1] : card[2], NULL);
  Truth truth = { card[1], llround (usd * draft->country->per_usd
                                    * g_rand_double_range (draft->random, 90, 110)) };
  g_autofree char *affixed = g_strconcat (affix[0], card[0], affix[1], NULL);
  g_autofree char *extra = write_amount (
      draft->country, truth.cents * (draft->fault == FAULT_LIST_PRICE_COLUMN ? 120 : 85) / 100);
  g_autofree char *price = spoil_price (draft, fault, &truth);
  const char *cells[4] = { card[0], "1", draft->fault >= FAULT_LIST_PRICE_COLUMN ? extra : NULL,
                           price };

  if (fault == FAULT_OTHER_PRODUCT || fault == FAULT_AFFIX)
    cells[0] = fault == FAULT_AFFIX ? affixed : other[0];
  if (cells[0] != card[0] || draft->is_under_heading)
    truth.card_id = NULL;
  if (fault == FAULT_LOST_CELL)
    cells[1] = NULL;
  if (fault == FAULT_TOTAL_AS_PRICE)
    cells[1] = "16";
  if (fault == FAULT_SWAPPED_CELLS)
    {
      cells[1] = price;
      cells[3] = "4";
    }
  add_row (draft, cells, fault != FAULT_UNQUOTED, truth);
}

/* Returns how many lines were settled, all of them rightly. */
static guint
check (const Draft *draft)
{
  g_autoptr (GBytes) bytes = g_bytes_new (draft->text->str, draft->text->len);
  g_autoptr (TpsQuoteList) list = tps_quote_list_new (bytes, "list.csv", card_index, NULL);
  guint n_settled = 0;

  g_assert_nonnull (list);
  tps_quote_list_interpret (list, card_index, book);
  for (guint i = 0; i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);
      const Truth *truth = &g_array_index (draft->truths, Truth, line->line - 1);
      g_autofree char *reason = tps_quote_line_explain (line);

      g_assert_true (tps_quote_line_is_kept (line) || reason != NULL);
      if (!tps_quote_line_is_settled (line))
        continue;
      n_settled++;
      if (g_strcmp0 (tps_card_get_id (line->card), truth->card_id) != 0
          || line->units != truth->cents * (TPS_MONEY_SCALE / 100)
          || !g_str_equal (line->currency, draft->country->currency))
        {
          g_test_message ("Fault %d: “%s” at “%s” was settled", draft->fault, line->text,
                          line->price_text);
          g_test_fail ();
        }
    }
  return n_settled;
}

static Draft
start_draft (GRand *random, const Country *country, Fault fault)
{
  Draft draft = { random, country, fault, g_string_new (NULL),
                  g_array_new (FALSE, FALSE, sizeof (Truth)) };

  /* With the price before the quantity, a number cut in two can go unseen. */
  draft.is_reordered = fault == FAULT_UNQUOTED;
  add_header (&draft);
  return draft;
}

static guint
finish_draft (Draft *draft)
{
  guint n_settled = check (draft);

  g_string_free (draft->text, TRUE);
  g_array_unref (draft->truths);
  return n_settled;
}

static void
test_sound_lists (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (guint i = 0; i < G_N_ELEMENTS (countries); i++)
    {
      Draft draft = start_draft (random, &countries[i], FAULT_NONE);
      guint n_settled;

      for (guint j = 0; j < cards->len; j++)
        add_item (&draft, cards->pdata[j], FAULT_NONE);
      n_settled = finish_draft (&draft);
      g_test_message ("%u of %u settled in %s", n_settled, cards->len, countries[i].currency);
      g_assert_cmpfloat (n_settled, >=, MIN_SETTLED_SHARE * cards->len);
    }
}

static void
test_not_cards (void)
{
  Draft draft = start_draft (NULL, &countries[0], FAULT_NONE);

  for (guint i = 0; i < not_cards->len; i++)
    {
      char **line = not_cards->pdata[i];
      g_autofree char *price = g_strconcat ("$", line[1], NULL);

      add_row (&draft, (const char *[]){ line[0], "1", NULL, price }, TRUE, (Truth){ NULL });
    }
  g_assert_cmpuint (finish_draft (&draft), ==, 0);
}

static void
test_corrupted_lists (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  guint n_settled = 0;

  for (guint i = 0; i < N_LISTS; i++)
    {
      Fault fault = 1 + i % (N_FAULTS - 1);
      Draft draft = start_draft (
          random, &countries[g_rand_int_range (random, 0, G_N_ELEMENTS (countries))], fault);

      for (guint item = 0; item < N_ITEMS; item++)
        {
          if (item == N_ITEMS / 2 && fault == FAULT_HEADING)
            {
              add_row (&draft, (const char *[]){ draft.country->heading, NULL, NULL, NULL }, TRUE,
                       (Truth){ NULL });
              draft.is_under_heading = TRUE;
            }
          if (item == N_ITEMS / 2 && fault == FAULT_SECOND_TABLE)
            {
              draft.is_reordered = TRUE;
              add_header (&draft);
            }
          add_item (&draft, cards->pdata[pick (&draft, cards->len)],
                    pick (&draft, 2) == 0 ? fault : FAULT_NONE);
        }
      n_settled += finish_draft (&draft);
    }
  /* Settling nothing would be just as safe. */
  g_assert_cmpuint (n_settled, >, N_LISTS * N_ITEMS / 3);
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) all_cards = NULL;
  int status;

  tps_test_init (&argc, &argv);
  all_cards = tps_catalog_dup_cards (tps_test_catalog ());
  card_index = tps_listing_index_new (all_cards);
  book = tps_price_book_new_from_catalog ();
  cards = read_titles ("cards.txt");
  not_cards = read_titles ("not-cards.txt");
  g_test_add_func ("/quote-evidence/sound", test_sound_lists);
  g_test_add_func ("/quote-evidence/not-cards", test_not_cards);
  g_test_add_func ("/quote-evidence/corrupted", test_corrupted_lists);
  status = g_test_run ();
  g_ptr_array_unref (not_cards);
  g_ptr_array_unref (cards);
  tps_price_book_unref (book);
  tps_listing_index_free (card_index);
  return status;
}
