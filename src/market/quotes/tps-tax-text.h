/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-tax.h"

/* Vocabularies for TpsPhrase. */
#define TPS_TAX_WORDS                                                                              \
  " vat tax taxes gst hst mwst ust *steuer tva iva igic btw moms mva alv dph kdv afa impuestos "
#define TPS_NET_WORDS                                                                              \
  " net netto nett *nettopreis nettopreise nettobetrag ht htva neto imponible imponibile "
#define TPS_GROSS_WORDS                                                                            \
  " gross brutto *bruttopreis bruttopreise bruttobetrag ttc tvac bruto pvp ivato "
#define TPS_WITHOUT_TAX_WORDS                                                                      \
  " excl excluding exclusive excluded exclude excludes ex exc exkl exklusive ekskl eks exclusief"  \
  " zzgl zuzuglich zuzueglich ohne hors sin sem senza esclusa escluso excluido before without"     \
  " plus mas extra bez utan uden haric subject pre "
#define TPS_WITH_TAX_WORDS                                                                         \
  " incl including inclusive included include includes inc inkl inklusive inclusief mit enthalten" \
  " con com avec comprise comprises incluse incluido incluidos incluida incluyen incluye inclusa"  \
  " incluso compresa with dahil vc sis "
#define TPS_NOT_WORDS                                                                                \
  " not no never neither nor none cannot nicht kein keine keinen keiner keinerlei weder nein ne pas" \
  " non ni aucune niet geen nee nao nem nie ikke inte ej ingen ei neni nejsou degil degildir "

/* What a title, or a price says of tax: "Unit price incl. 19% VAT", "P.U. HT", "税込". A
 * text that says both net and gross gives no basis. */
TpsTax tps_tax_text_read (const char *text);

/* A cell of a column of rates: "21", "8,1 %", "0.19"; or "net" or "gross". */
TpsTax tps_tax_text_read_cell (const char *text);

/* The rate that leads from one amount to the other, if it is a plausible one. Its basis is unknown.
 */
TpsTax tps_tax_between (gint64 net_units, gint64 gross_units);

/* `tax`, with what it leaves open taken from `fallback`. */
TpsTax tps_tax_fill (TpsTax tax, TpsTax fallback);
