/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-goods.h"

#include "tps-lexicon.h"
#include "tps-listing-words.h"
#include "tps-pattern.h"
#include "tps-phrase.h"

#define MAX_TEXT_BYTES 600
#define LEADING_WORDS 3
#define MAX_SLOTS 16
#define MAX_MEMORY_GIB 32768
#define GIB_PER_TIB 1024

#define PROCESSOR_WORDS                                                                            \
  " ryzen threadripper epyc xeon corei cpu cpus prozessor processeur procesador "
#define RAM_WORDS " ddr3 ddr4 ddr5 "

/* The patterns are for text in ASCII. */
#define LIMIT "(?:up ?to|max\\w*\\.?|bis(?: zu)?|jusqu.?a|hasta|fino a|tot)"
#define SIZE                                                                                       \
  "(?:(?<![\\w.])(\\d{1,2}) ?[x*] ?)?(?<![\\d.])(\\d{1,4}(?:[.,]\\d)?) ?(?:gi?b|go|(ti?b|to))\\b"
#define RAM                                                                                        \
  "(?:ram|ddr\\d|l?r?dimm|(?:system |main )?memory|arbeitsspeicher|hauptspeicher|memoire|memoria)"

static TpsPattern room_pattern = {
  "\\b(?:for|fur|fuer|pour|para|voor|per|fits|supports?|" LIMIT ") (\\d\\d?)(?: ?x|\\b)"
  "(?! ?(?:tb|gb|nvme|ssd|hdd|cpu|dimm|ddr|sata|drive|year|jahr|user|amd epyc|epyc|xeon|intel|[23][.,]5))"
};
static TpsPattern slots_pattern = {
  "(?<![\\w.])(\\d\\d?)(?: ?x)?[ -]?(?:(?:double|dual|dw|fhfl|pcie)[\\w-]* (?:\\w+ )?)?"
  "(?:gpus?\\b|pci-?e[\\w. ]{0,9}x16)"
};
static TpsPattern empty_pattern = {
  "barebone|\\b(?:without|no|ohne|sans|sin|excl\\.?) (?:gpu|grafik|graphics|carte)|gpus? not incl|\\bready\\b"
};
static TpsPattern installed_pattern = {
  "(" LIMIT " )?" SIZE "(?: ?\\([^)]{0,20}\\))?(?: (?:de|of|ecc|reg\\w*\\.?))* ?\\b" RAM
};
static TpsPattern labelled_pattern = { "(?<!gpu |video )\\b" RAM "(?:-\\d{4})?:? (" LIMIT
                                       " )?" SIZE };
static TpsPattern kit_pattern = { "()" SIZE };
static TpsPattern speed_pattern = { "(?<![\\da-z])([2-9]\\d(?:00|33|66|67))(?!\\d)" };

static guint
find_count (TpsPattern *pattern, const char *text, guint most)
{
  g_autofree char *digits = tps_pattern_find (pattern, text, 1);
  guint count = digits != NULL ? g_ascii_strtoull (digits, NULL, 10) : 0;

  return count <= most ? count : 0;
}

/* The pattern's groups are a word of limit, a count, a size and the unit TB. */
static double
find_gib (TpsPattern *pattern, const char *text, guint uncounted)
{
  g_autofree char *limit = tps_pattern_find (pattern, text, 1);
  g_autofree char *count = tps_pattern_find (pattern, text, 2);
  g_autofree char *size = tps_pattern_find (pattern, text, 3);
  g_autofree char *tebibytes = tps_pattern_find (pattern, text, 4);
  guint n_modules = count != NULL ? g_ascii_strtoull (count, NULL, 10) : 1;
  double gib;

  if (size == NULL || (limit != NULL && limit[0] != '\0'))
    return 0;
  gib = g_ascii_strtod (g_strdelimit (size, ",", '.'), NULL) * (tebibytes != NULL ? GIB_PER_TIB : 1)
        * (n_modules != uncounted ? n_modules : 1);
  return gib <= MAX_MEMORY_GIB ? gib : 0;
}

static gboolean
leads_with (const TpsPhrase *phrase, const char *vocabulary)
{
  int position = tps_phrase_find (phrase, vocabulary);

  return position >= 0 && position < LEADING_WORDS;
}

static TpsGoods
read_memory (const TpsPhrase *phrase, const char *text, guint quantity)
{
  g_autofree char *kind =
      g_ascii_strup (tps_phrase_at (phrase, tps_phrase_find (phrase, RAM_WORDS)), -1);
  g_autofree char *speed = tps_pattern_find (&speed_pattern, text, 1);
  g_autofree char *id =
      g_strconcat (kind, speed != NULL ? "-" : "", speed != NULL ? speed : "",
                   tps_phrase_has (phrase, " rdimm lrdimm reg registered ") ? " RDIMM" : "", NULL);
  /* Eight of "8x 64GB" are eight modules. */
  double gib = find_gib (&kit_pattern, text, g_ascii_isdigit (text[0]) ? quantity : 1);

  return gib > 0 ? (TpsGoods){ TPS_THING_MEMORY, g_intern_string (id), gib }
                 : (TpsGoods){ TPS_THING_OTHER, "" };
}

static TpsGoods
read_computer (const TpsPhrase *phrase, const char *text, const TpsListing *listing)
{
  guint room = find_count (&room_pattern, text, MAX_SLOTS),
        slots = find_count (&slots_pattern, text, MAX_SLOTS);
  /* 0 where some count stands elsewhere, and may or may not be the cards'. */
  guint n_cards = listing->stated_count > 0 ? listing->stated_count : listing->pack_size == 1;
  gboolean names_card =
      listing->is_one_card
      || tps_phrase_has (phrase, " rtx gtx rx nvidia geforce radeon instinct tesla arc hgx dgx ");
  gboolean has_cards =
      names_card && !tps_pattern_matches (&empty_pattern, text)
      && (room == 0 || tps_phrase_has (phrase, " with mit avec con incl inkl installed ")
          || (listing->stated_count > 0 && n_cards != room));
  TpsGoods goods = { has_cards ? TPS_THING_COMPUTER : TPS_THING_HOST, "",
                     find_gib (&installed_pattern, text, 1), room > 0 ? room : slots };
  g_autofree char *id = NULL;

  if (goods.memory_gib == 0)
    goods.memory_gib = find_gib (&labelled_pattern, text, 1);
  if (!has_cards && goods.gpu_slots == 0 && !tps_phrase_has (phrase, PROCESSOR_WORDS "barebone "))
    return (TpsGoods){ TPS_THING_OTHER, "" };
  if (has_cards && listing->is_one_card && n_cards > 0 && n_cards != room)
    {
      const char *card_id = tps_card_get_id (listing->candidates[0]);

      id = n_cards > 1 ? g_strdup_printf ("%ux %s", n_cards, card_id) : g_strdup (card_id);
      goods.thing_id = g_intern_string (id);
      goods.gpu_slots = MAX (goods.gpu_slots, n_cards);
    }
  return goods;
}

TpsGoods
tps_goods_read (const char *written, const TpsListing *listing, guint quantity)
{
  g_autofree char *valid = g_utf8_make_valid (written, (gssize) strnlen (written, MAX_TEXT_BYTES));
  g_autofree char *text = NULL;
  int computer, part;
  gboolean has_processor;
  TpsPhrase phrase;

  tps_phrase_read (&phrase, valid);
  computer = tps_phrase_find (&phrase, TPS_COMPUTER_WORDS TPS_MARKET_WORDS "servers supermicro ");
  part = tps_phrase_find (&phrase, TPS_ACCESSORY_WORDS TPS_FEATURE_WORDS
                          "*mainboard motherboard rail rails ");
  has_processor = tps_phrase_has (&phrase, PROCESSOR_WORDS);
  /* A maker's model number names it well enough where it has processors, memory and room for cards.
   */
  if (computer < 0 && has_processor && tps_phrase_has (&phrase, RAM_WORDS "ram ")
      && tps_phrase_has (&phrase, " gpu gpus gpuless "))
    computer = 0;
  if (leads_with (&phrase, TPS_SHIPPING_WORDS) && listing->kind == TPS_LISTING_NO_CARD
      && !tps_word_is_number (tps_phrase_at (&phrase, tps_phrase_find (&phrase, " port ") - 1))
      && !tps_phrase_has (&phrase, " usb switch hub cable case box "))
    return (TpsGoods){ TPS_THING_SHIPPING, "" };
  if (tps_phrase_has (&phrase, TPS_PORTABLE_WORDS TPS_BROKEN_WORDS TPS_RENTAL_WORDS "sodimm so ")
      || (computer < 0 && !tps_phrase_has (&phrase, RAM_WORDS)))
    return (TpsGoods){ TPS_THING_OTHER, "" };

  text = tps_lexicon_to_ascii (valid);
  if (tps_phrase_has (&phrase, RAM_WORDS) && !has_processor && listing->kind == TPS_LISTING_NO_CARD
      && !tps_phrase_has (&phrase,
                          " *mainboard motherboard barebone gpu gpus ssd nvme nas pcie atx "))
    return read_memory (&phrase, text, quantity);
  /* "Rails for the server", "server PSU", "server CPU"; but "server with 2 PSU". */
  if (computer < 0 || (part >= 0 && part <= computer + 1 && !tps_phrase_has (&phrase, " barebone "))
      || tps_word_is_in (tps_phrase_at (&phrase, computer + 1), " cpu processor prozessor edition ")
      || (has_processor && tps_phrase_find (&phrase, PROCESSOR_WORDS) < computer
          && !tps_phrase_has (&phrase, RAM_WORDS "ram gpu gpus barebone ")))
    return (TpsGoods){ TPS_THING_OTHER, "" };
  return read_computer (&phrase, text, listing);
}
