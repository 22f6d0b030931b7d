/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-listing-private.h"
#include "tps-text.h"

/* The vocabularies are English, German, French and Spanish, as TpsPhrase spells them. */

#define ACCESSORIES                                                                                \
  " *block *bloc bloque waterblocks *wasserkuhler *wasserkuehler cable cables *kabel cordon cord"  \
  " *adapter adaptor adaptateur adaptador *netzteil psu alimentation fuente alimentacion riser"    \
  " bridge *brucke *bruecke pont puente holder *halter *halterung *stutze stand mount soporte"     \
  " *gehause *gehaeuse case boitier caja carcasa chassis enclosure egpu dock sleeve cover coque"   \
  " housse funda hulle shroud *pad *pads paste pate pasta screws schrauben tornillos sticker"      \
  " shirt keychain replacement *ersatz ersatzlufter ersatzteil rechange remplacement repuesto"     \
  " licence license *lizenz licencia subscription abonnement suscripcion installation einbau"      \
  " montage instalacion repair reparatur reparation reparacion garantieverlangerung"               \
  " garantieerweiterung packaging leerkarton charger ladegerat monitor ekwb alphacool bykski"      \
  " eisblock heatkiller cablemod "

/* Whatever else the line says, its price is not that of a working card. */
#define NOT_FOR_SALE                                                                               \
  " defective defekt faulty broken defectueux defectueuse defectuoso defectuosa rental rent"       \
  " miete leasing alquiler monthly hourly deposit anzahlung acompte discount *rabatt remise"       \
  " descuento cashback shipping *versand versandkosten "

/* An accessory by themselves, but also things that a card has. */
#define FEATURES                                                                                   \
  " fan fans *lufter *luefter ventilateur ventilateurs ventilador ventiladores cooler *kuhler"     \
  " *kuehler *kuhlkorper heatsink refroidisseur dissipateur disipador backplate bracket *blende"   \
  " warranty *garantie garantia support service nvlink kit upgrade "

#define COMPUTERS                                                                                  \
  " pc *rechner computer ordinateur ordenador computadora *system systeme sistema barebone tower"  \
  " mobile portable portatil ryzen threadripper epyc xeon corei cpu prozessor processeur"          \
  " procesador ssd nvme ddr4 ddr5 lpddr5 lpddr5x dimm *mainboard motherboard windows zoll inch"    \
  " pouces pulgadas poweredge proliant thinksystem thinkstation thinkpad precision legion"         \
  " alienware omen zephyrus zbook dgx hgx baseboard "

/* A computer before the card's name, and often just its market after it. */
#define MARKETS " workstation *server serveur servidor desktop station "

#define CARD_WORDS                                                                                 \
  " gpu graphics graphic *grafikkarte grafik graphique grafica video vga card karte carte tarjeta" \
  " accelerator *beschleuniger accelerateur acelerador edition tensor "

#define MAKERS                                                                                     \
  " rtx gtx rx quadro tesla arc instinct mac macbook imac asus msi gigabyte aorus zotac palit"     \
  " gainward inno pny evga kfa galax colorful manli leadtek sapphire powercolor xfx asrock acer"   \
  " sparkle maxsun biostar founders fe ti super xt xtx gre pcie sxm nvl "

#define CONDITIONS " used new neu neuf nuevo gebraucht occasion usado refurbished secondhand "
#define FOR_WORDS " for fur fuer pour para fits "
#define COMPATIBLE_WORDS " compatible kompatibel passend suitable "
#define WITH_WORDS                                                                                 \
  " with w incl including includes inkl inklusive mit avec con plus without no ohne sans sin "
#define COUNT_WORDS                                                                                \
  " single dual twin triple tri three two drei zwei trois deux doble tres dos x blower radial"     \
  " axial passive year years yr y jahr jahre j an ans ano anos month months monate mois meses de "
#define PACK_WORDS " bundle pack lot lote pair paar "

static gboolean
is_named (const TpsSighting *sighting, int index)
{
  return index >= 0 && (sighting->words & TPS_WORD_BIT (index)) != 0;
}

gboolean
_tps_listing_is_bare (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  for (int i = 0; i < phrase->n_words; i++)
    if (!is_named (sighting, i)
        && !tps_word_is_in (phrase->words[i].text, TPS_FILLER_WORDS CONDITIONS))
      return FALSE;
  return TRUE;
}

static gboolean
states_graphics_memory (const TpsPhrase *phrase)
{
  for (int i = 0; i < phrase->n_words; i++)
    if (g_str_has_prefix (phrase->words[i].text, "gddr")
        || g_str_has_prefix (phrase->words[i].text, "hbm"))
      return TRUE;
  return FALSE;
}

/* An "A4" may be paper, and a "7600" anything. */
static gboolean
speaks_of_graphics (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  return __builtin_popcountll (sighting->words) > 2 || phrase->n_sizes > 0
         || !tps_word_is_number (tps_phrase_at (phrase, sighting->position))
         || tps_phrase_has (phrase, TPS_FILLER_WORDS CARD_WORDS MAKERS)
         || states_graphics_memory (phrase) || _tps_listing_is_bare (phrase, sighting);
}

static gboolean
is_a_computer (TpsCard *card)
{
  return tps_text_list_has ("unified;embedded", tps_card_get_spec (card)->segment);
}

static TpsListingKind
judge_feature (const TpsPhrase *phrase, const TpsSighting *sighting, int index)
{
  const char *before = tps_phrase_at (phrase, index - 1);

  /* "Triple Fan", "3 Jahre Garantie". */
  if (phrase->n_sizes > 0 || tps_word_is_in (before, " single dual twin triple blower "))
    if (tps_word_is_in (before, COUNT_WORDS) || tps_word_is_in (before, " 1 2 3 "))
      return TPS_LISTING_CARD;
  if (index < sighting->position || phrase->n_sizes == 0)
    return TPS_LISTING_OTHER_PRODUCT;
  return states_graphics_memory (phrase) ? TPS_LISTING_CARD : TPS_LISTING_UNSURE;
}

static TpsListingKind
judge_market (const TpsPhrase *phrase, const TpsSighting *sighting, int index)
{
  if (tps_word_is_in (tps_phrase_at (phrase, index + 1), CARD_WORDS))
    return TPS_LISTING_CARD;
  if (index < sighting->position)
    return TPS_LISTING_OTHER_PRODUCT;
  if (g_strcmp0 (phrase->words[index].text, tps_card_get_spec (sighting->card)->segment) == 0
      && (phrase->n_sizes > 0 || tps_phrase_has (phrase, " blackwell ada ")))
    return TPS_LISTING_CARD;
  return states_graphics_memory (phrase) ? TPS_LISTING_CARD : TPS_LISTING_UNSURE;
}

static TpsListingKind
judge_word (const TpsPhrase *phrase, const TpsSighting *sighting, int index, gboolean is_included)
{
  const char *word = phrase->words[index].text;

  if (index < sighting->position && tps_word_is_in (word, FOR_WORDS COMPATIBLE_WORDS))
    return TPS_LISTING_OTHER_PRODUCT;
  if (tps_word_is_in (word, NOT_FOR_SALE) && !is_included
      && !tps_word_is_in (tps_phrase_at (phrase, index - 1), " free kostenloser gratis "))
    return TPS_LISTING_OTHER_PRODUCT;
  if (tps_word_is_in (word, ACCESSORIES) && !is_included)
    return TPS_LISTING_OTHER_PRODUCT;
  if (tps_word_is_in (word, FEATURES) && !is_included)
    return judge_feature (phrase, sighting, index);
  if (tps_word_is_in (word, PACK_WORDS))
    return TPS_LISTING_UNSURE;
  if (is_a_computer (sighting->card))
    return TPS_LISTING_CARD;
  if (tps_word_is_in (word, COMPUTERS))
    return TPS_LISTING_OTHER_PRODUCT;
  return tps_word_is_in (word, MARKETS) ? judge_market (phrase, sighting, index) : TPS_LISTING_CARD;
}

TpsListingKind
_tps_listing_judge_product (const TpsPhrase *phrase, const TpsSighting *sighting)
{
  TpsListingKind kind =
      speaks_of_graphics (phrase, sighting) ? TPS_LISTING_CARD : TPS_LISTING_UNSURE;
  gboolean is_included = FALSE;

  /* A laptop's chip is not for sale; the laptop is. */
  if (g_strcmp0 (tps_card_get_spec (sighting->card)->segment, "laptop") == 0
      && !_tps_listing_is_bare (phrase, sighting))
    return TPS_LISTING_OTHER_PRODUCT;

  for (int i = 0; i < phrase->n_words; i++)
    {
      const char *word = phrase->words[i].text;
      TpsListingKind verdict;

      /* "L40S for ProLiant servers". */
      if (i > sighting->position && tps_word_is_in (word, FOR_WORDS))
        break;
      /* "RTX 4090 with water block"; but the W of "450W" includes nothing. */
      is_included |=
          i > sighting->position && tps_word_is_in (word, WITH_WORDS)
          && !(g_str_equal (word, "w") && tps_word_is_number (tps_phrase_at (phrase, i - 1))
               && !is_named (sighting, i - 1));
      verdict =
          is_named (sighting, i) ? TPS_LISTING_CARD : judge_word (phrase, sighting, i, is_included);
      kind = MIN (kind, verdict);
    }
  return kind;
}

gboolean
tps_listing_names_maker (const char *name)
{
  TpsPhrase phrase;

  tps_phrase_read (&phrase, name);
  return tps_word_is_in (tps_phrase_at (&phrase, 0), MAKERS
                         "nvidia amd intel apple asustek dell hp hpe lenovo supermicro corsair ");
}
