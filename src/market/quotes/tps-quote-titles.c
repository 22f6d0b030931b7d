/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-titles.h"

#include "tps-currency-text.h"
#include "tps-phrase.h"
#include "tps-tax-text.h"

#define MAX_TITLE_WORDS 9

#define PRICE                                                                                       \
  " price prices *preis preise prix precio precios cost costs coste costo cout tarif pricing quote" \
  " prezzo *prijs preco cena pris hinta fiyat pu ep unitprice "
#define UNIT                                                                                       \
  " unit each ea per einzel einzelpreis *stuckpreis stueckpreis stuck stueck stk st unitaire"      \
  " unitario unidad unite ud pu ep unitprice piece pc pcs card item gpu stuk stuksprijs "
#define TOTAL                                                                                      \
  " total totals subtotal gesamt gesamtpreis *betrag *summe gp sum amount extended ext montant"    \
  " importe linetotal positionspreis totale importo totaal bedrag wartosc "
#define LIST_PRICE                                                                                 \
  " list msrp srp rrp retail regular old was previous last original launch compare uvp evp statt"  \
  " listenpreis alter public conseille catalogue lista recomendado listino adviesprijs "
#define BUYERS_PRICE                                                                               \
  " trade dealer reseller wholesale hek ek handler haendler handlerpreis haendlerpreis"            \
  " einkaufspreis angebotspreis aktionspreis sonderpreis your our ihr unser votre su revendeur"    \
  " sale special offer oferta promo now final discounted "
#define NOT_A_PRICE                                                                                 \
  " change diff difference differenz *anderung *aenderung variation saving savings save ersparnis"  \
  " margin marge profit increase decrease drop delta trend rank score ratio performance perf"       \
  " index gb gib tflop tflops watt token tokens kg fps hourly monthly hour month rental rent lease" \
  " miete leasing deposit thousand thousands k teur keur tsd cents "
#define DISCOUNT                                                                                   \
  " discount disc *rabatt nachlass remise descuento dto sconto korting desconto rabat "
#define SURCHARGE                                                                                  \
  " shipping delivery freight versand versandkosten port livraison envio weight gewicht fee levy "
#define CODE                                                                                       \
  " no nr number nummer numero num n code codigo codice id sku ean upc gtin mpn pn ref reference"  \
  " referencia pos "
#define QUANTITY                                                                                   \
  " quantity qty qnty units pcs count *menge *anzahl stuck stueck stuckzahl stk anz quantite qte"  \
  " nb cantidad cant unidades uds quantita qta aantal quantidade qtd ilosc antal antall"           \
  " maara adet miktar pocet mnozstvi "
#define STOCK                                                                                      \
  " stock inventory available avail *bestand lager verfugbar disponible dispo existencias"         \
  " disponibilita giacenza voorraad "
#define DATE " date dated *datum fecha data updated stand "
#define DELIVERY " delivery liefer livraison entrega consegna ship shipping "

static const struct
{
  const char *words;
  TpsQuoteRole role;
  int rank;
} plain_titles[] = {
  { " currency curr ccy wahrung waehrung devise monnaie moneda divisa valuta moeda waluta ",
    TPS_QUOTE_CURRENCY, 1 },
  { QUANTITY, TPS_QUOTE_QUANTITY, 1 },
  { " supplier seller reseller dealer distributor shop store retailer anbieter lieferant handler"
    " haendler verkaufer fournisseur vendeur revendeur proveedor vendedor distribuidor tienda"
    " fornitore leverancier fornecedor dostawca ",
    TPS_QUOTE_SUPPLIER, 2 },
  { " vendor company firma societe empresa source ", TPS_QUOTE_SUPPLIER, 1 },
  { " condition zustand etat estado condicion condizione conditie ", TPS_QUOTE_CONDITION, 1 },
  { " category *kategorie categorie categoria *gruppe group famille familia ", TPS_QUOTE_CATEGORY,
    2 },
  { " memory vram speicher grafikspeicher memoire memoria ", TPS_QUOTE_MEMORY, 1 },
  { " type typ tipo ", TPS_QUOTE_CATEGORY, 1 },
  { " description *bezeichnung *beschreibung designation libelle descripcion concepto denominacion"
    " product produkt produktname artikelname produit producto descrizione prodotto omschrijving"
    " descricao produto nazwa ",
    TPS_QUOTE_PRODUCT, 2 },
  { " item items article artikel articulo articolo model modell modele modelo name nom nombre title"
    " gpu card grafikkarte karte carte tarjeta hardware details text ",
    TPS_QUOTE_PRODUCT, 1 },
};

/* Those that may have a word such as "price" or "quote" in them, and are no price. */
static TpsQuoteTitle
read_terms (const TpsPhrase *phrase)
{
  gboolean says_date = tps_phrase_has (phrase, DATE);

  if (tps_phrase_has (phrase, " valid validity expires expiry expiration gultig gueltig gultigkeit"
                              " validite valable validez valido validita geldig "))
    return (TpsQuoteTitle){ tps_phrase_has (phrase, " from ab desde ") ? TPS_QUOTE_DATE
                                                                       : TPS_QUOTE_VALID_UNTIL,
                            1 };
  if (tps_phrase_has (phrase,
                      " lead leadtime lieferzeit liefertermin lieferdatum delai plazo levertijd ")
      || (tps_phrase_has (phrase, DELIVERY)
          && (says_date || tps_phrase_has (phrase, " time days weeks "))))
    return (TpsQuoteTitle){ TPS_QUOTE_LEAD_TIME, 2 };
  if (tps_phrase_has (phrase, " eta availability verfugbarkeit disponibilite disponibilidad "))
    return (TpsQuoteTitle){ TPS_QUOTE_LEAD_TIME, 1 };
  if (says_date && !tps_phrase_has (phrase, " rate center sheet "))
    return (TpsQuoteTitle){
      TPS_QUOTE_DATE,
      !tps_phrase_has (phrase, " release released launch due erscheinungsdatum sortie available "),
      TRUE
    };
  if (tps_phrase_has (phrase, " angebotsnummer angebotsnr offertenummer ")
      || (tps_phrase_has (phrase, " quote quotation offer angebot angebots devis presupuesto ")
          && tps_phrase_has (phrase, CODE)))
    return (TpsQuoteTitle){ TPS_QUOTE_NUMBER, 1 };
  return (TpsQuoteTitle){ 0 };
}

/* "MOQ", "Min. order qty", "ab Menge", "Price break". */
static gboolean
names_minimum (const TpsPhrase *phrase)
{
  if (tps_phrase_has (phrase, " break breaks "))
    return TRUE;
  if (tps_phrase_has (phrase, PRICE STOCK "value wert "))
    return FALSE;
  return tps_phrase_has (phrase, " moq mindestmenge mindestbestellmenge mindestabnahme"
                                 " mindestabnahmemenge staffel staffelmenge tier ")
         || (tps_phrase_has (phrase,
                             " min mini minimum minimal minimale minimo minima minimalna minsta"
                             " mindest ab from desde partir vanaf od ")
             && (phrase->n_words == 1
                     ? phrase->words[0].text[0] == 'm'
                     : tps_phrase_has (phrase, QUANTITY "order purchase buy commande pedido compra"
                                                        " ordine afname bestelling zamowienie ")));
}

/* "Price excl.", with the tax understood; but not "Price incl. cable". */
static TpsTaxBasis
read_bare_basis (const TpsPhrase *phrase)
{
  int at = tps_phrase_find (phrase, " ex excl exkl inc incl inkl ");
  const char *next = tps_phrase_at (phrase, at + 1);

  if (at < 0 || tps_phrase_has (phrase, SURCHARGE DISCOUNT TPS_NOT_WORDS TPS_TAX_WORDS)
      || (next[0] != '\0' && !tps_word_is_number (next) && !tps_currency_text_has_word (next)))
    return TPS_TAX_UNKNOWN;
  return phrase->words[at].text[0] == 'e' ? TPS_TAX_NET : TPS_TAX_GROSS;
}

/* A unit price before a bare one, net before gross, the buyer's before any, and a list price last.
 */
static TpsQuoteTitle
read_price (const TpsPhrase *phrase, const char *text)
{
  TpsQuoteTitle title = { .tax = tps_tax_text_read (text),
                          .currency = tps_amount_find_currency (text, TRUE) };
  gboolean is_unit = tps_phrase_has (phrase, UNIT);
  int per = tps_phrase_find (phrase, " per pro par por je "), tax_rank;

  if (tps_phrase_has (phrase, NOT_A_PRICE) || strstr (text, "000") != NULL
      || (strchr (text, '%') != NULL && !tps_phrase_has (phrase, TPS_TAX_WORDS))
      || (per >= 0 && !tps_word_is_in (tps_phrase_at (phrase, per + 1), UNIT)))
    return (TpsQuoteTitle){ .is_no_price = TRUE };
  if (title.tax.basis == TPS_TAX_UNKNOWN)
    title.tax.basis = read_bare_basis (phrase);
  title.is_unit = is_unit;
  tax_rank = title.tax.basis == TPS_TAX_NET ? 2 : title.tax.basis == TPS_TAX_GROSS ? 0 : 1;
  title.role = tps_phrase_has (phrase, TOTAL) && !is_unit ? TPS_QUOTE_TOTAL : TPS_QUOTE_PRICE;
  title.is_list_price = tps_phrase_has (phrase, LIST_PRICE);
  title.is_discounted = tps_phrase_has (phrase, DISCOUNT "discounted final ");
  title.rank =
      title.is_list_price
          ? 1
          : 2 + 4 * tax_rank + 2 * tps_phrase_has (phrase, BUYERS_PRICE DISCOUNT) + is_unit;
  return title;
}

TpsQuoteTitle
tps_quote_title_read (const char *text, gboolean heads_amounts)
{
  gboolean says_price, says_basis;
  TpsQuoteTitle title;
  TpsPhrase phrase;

  tps_phrase_read (&phrase, text);
  title = phrase.n_words <= MAX_TITLE_WORDS ? read_terms (&phrase) : (TpsQuoteTitle){ 0 };
  if (title.rank > 0 || title.is_no_price || phrase.n_words > MAX_TITLE_WORDS)
    return title;

  if (names_minimum (&phrase))
    return (TpsQuoteTitle){ .is_no_price = TRUE, .is_minimum = TRUE };
  says_price = tps_phrase_has (&phrase, PRICE);
  says_basis = tps_tax_text_read (text).basis != TPS_TAX_UNKNOWN;
  if (tps_phrase_has (&phrase, DISCOUNT)
      && !tps_phrase_has (&phrase, " after nach apres con incl inkl "))
    return (TpsQuoteTitle){ TPS_QUOTE_DISCOUNT, !says_price, TRUE };
  if (tps_phrase_has (&phrase, SURCHARGE)
      && !(says_price && tps_phrase_has (&phrase, TPS_WITH_TAX_WORDS TPS_WITHOUT_TAX_WORDS)))
    return (TpsQuoteTitle){ .is_no_price = TRUE };
  if (tps_phrase_has (&phrase, TPS_TAX_WORDS "*steuersatz ") && !says_price
      && (!says_basis || !heads_amounts))
    return (TpsQuoteTitle){ TPS_QUOTE_TAX, !tps_phrase_has (&phrase, TOTAL CODE), TRUE,
                            .tax = tps_tax_text_read (text) };
  if (says_price || says_basis
      || tps_phrase_has (&phrase, TOTAL "each msrp srp rrp uvp unitaire unitario ")
      || (heads_amounts && tps_phrase_has (&phrase, BUYERS_PRICE LIST_PRICE)))
    return read_price (&phrase, text);
  for (guint i = 0; i < G_N_ELEMENTS (plain_titles); i++)
    if (tps_phrase_has (&phrase, plain_titles[i].words)
        && (!tps_phrase_has (&phrase, CODE) || plain_titles[i].role == TPS_QUOTE_CURRENCY
            || plain_titles[i].role == TPS_QUOTE_QUANTITY))
      return (TpsQuoteTitle){ plain_titles[i].role, plain_titles[i].rank };
  title.currency = tps_amount_find_currency (text, TRUE);
  if (phrase.n_words <= 1 && title.currency != NULL)
    return (TpsQuoteTitle){ TPS_QUOTE_PRICE, 1, .currency = title.currency };
  title.is_stock = tps_phrase_has (&phrase, STOCK);
  title.is_no_price = tps_phrase_has (&phrase, CODE NOT_A_PRICE
                                      "*nummer stock bestand tdp w mhz cores mm year rating ");
  return title;
}
