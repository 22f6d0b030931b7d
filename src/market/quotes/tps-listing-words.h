/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* The words of suppliers' product names, as TpsPhrase spells them. */

/* Those that speak against a line being a card by itself. */

#define TPS_ACCESSORY_WORDS                                                                        \
  " *block *bloc bloque waterblocks *wasserkuhler *wasserkuehler cable *kabel cordon cord cavo"    \
  " cabo *adapter adaptor adaptateur adaptador *netzteil psu alimentation fuente alimentacion"     \
  " alimentatore voeding zasilacz riser bridge *brucke *bruecke pont puente holder *halter"        \
  " *halterung *stutze stand mount soporte *gehause *gehaeuse case boitier caja carcasa chassis"   \
  " enclosure egpu dock sleeve cover coque housse funda hulle shroud *pad *pads paste pate pasta"  \
  " screws schrauben tornillos sticker shirt keychain replacement *ersatz ersatzlufter"            \
  " ersatzteil rechange remplacement repuesto licence license *lizenz licencia subscription"       \
  " abonnement suscripcion installation einbau montage instalacion repair reparatur reparation"    \
  " reparacion garantieverlangerung garantieerweiterung packaging leerkarton charger ladegerat"    \
  " monitor ekwb ek alphacool bykski eisblock heatkiller cablemod cables blocks waterblock"        \
  " accessories accessory *zubehor *zubehoer accessoires accesorios adapters *netzteile"           \
  " *kuhlung watercooling brackets replica dummy "

/* Whatever else the line says, its price is not that of a working card. */
#define TPS_BROKEN_WORDS                                                                                         \
  " defective defect *defekt defekte faulty broken damaged dead artifacts artefacts untested"                    \
  " kaputt bastler spares cracked ungetestet defectueux defectueuse panne defectuoso defectuosa averiada guasta" \
  " uszkodzona "
#define TPS_RENTAL_WORDS                                                                           \
  " rental rentals rent rented hire lease miete mieten leasing alquiler noleggio monthly hourly"   \
  " cloud instance instances hosting colocation reservation reserved "
#define TPS_NOT_FOR_SALE_WORDS                                                                     \
  TPS_BROKEN_WORDS TPS_RENTAL_WORDS                                                                \
      " deposit anzahlung acompte discount *rabatt remise descuento cashback voucher coupon"       \
      " *gutschein surcharge *aufpreis wanted wtb suche ankauf shipping *versand versandkosten "

/* An accessory by themselves, but also things that a card has. */
#define TPS_FEATURE_WORDS                                                                          \
  " fan fans *lufter *luefter ventilateur ventilateurs ventilador ventiladores cooler *kuhler"     \
  " *kuehler *kuhlkorper heatsink refroidisseur dissipateur disipador backplate bracket *blende"   \
  " warranty *garantie garantia support service nvlink kit upgrade "

#define TPS_PORTABLE_WORDS                                                                         \
  " mobile laptops notebooks portable portables portatil portatiles portatile zoll inch pouces"    \
  " pulgadas thinkpad legion loq omen victus zephyrus zbook katana scar vivobook zenbook raider"   \
  " cyborg helios blade "
#define TPS_COMPUTER_WORDS                                                                         \
  " pc *rechner computer computers ordinateur ordinateurs ordenador ordenadores computadora"       \
  " *system systems *systeme sistema barebone barebones tower prebuilt poweredge proliant"         \
  " thinksystem thinkstation precision alienware superserver sys dgx hgx "
#define TPS_COMPUTER_PART_WORDS                                                                    \
  " ryzen threadripper epyc xeon corei cpu prozessor processeur procesador ssd nvme ddr4 ddr5"     \
  " lpddr5 lpddr5x dimm *mainboard motherboard windows baseboard "

/* A computer before the card's name, and often just its market after it. */
#define TPS_MARKET_WORDS " workstation *server serveur servidor desktop station "

#define TPS_PACK_WORDS " bundle *pack lot lote pair paar set combo gift both "

/* Those that speak for it. */

#define TPS_CARD_NOUNS                                                                             \
  " gpu gpus graphics graphic *grafikkarte *grafikkarten grafik graphique graphiques grafica"      \
  " graficas video vga card cards karte karten carte cartes tarjeta tarjetas scheda schede placa"  \
  " placas karta karty graficzna graficzne graficka videokaart videokaarten grafische kaart"       \
  " grafikkort skjermkort naytonohjain videokartya ekran karti accelerator accelerators"           \
  " *beschleuniger accelerateur acelerador "

#define TPS_SERIES_WORDS                                                                           \
  " rtx gtx rx quadro tesla arc instinct mac macbook imac ti super xt xtx gre pcie sxm nvl "

/* Makers of cards and nothing that has one inside; and those that make computers too. */
#define TPS_CARD_MAKERS                                                                            \
  " palit gainward inno pny evga kfa galax manli leadtek sapphire powercolor xfx sparkle maxsun"   \
  " biostar yeston gunnir afox elsa kuroutoshikou emtek founders fe "
#define TPS_COMPUTER_MAKERS " asus msi gigabyte aorus zotac colorful asrock acer "

/* Makers' lines that name only cards; and those that may name anything. */
#define TPS_CARD_LINES                                                                             \
  " ventus suprim vanguard inspire shadow trio mech windforce eagle waterforce astral matrix dual" \
  " turbo noctua trinity amp solid airo jetstream gamerock gamingpro stormx phantom phoenix ghost" \
  " python pegasus ichill verto xlr ftw xc kingpin igame vulcan neptune pulse toxic vapor devil"   \
  " hellhound fighter reaper speedster merc mercury swft qick swift quicksilver taichi challenger" \
  " bifrost "
#define TPS_OTHER_LINES                                                                            \
  " rog strix tuf prime proart gaming nitro master xtreme extreme elite aero ice creator legend"   \
  " steel red black white weiss schwarz pure twin edge infinity titan slim liquid expert evo mini" \
  " itx pro ai top max ultra core boost sg ex hof epic argb rgb btf lc advanced ko soc gs"         \
  " battle ax duo nb sff lightning limited "

#define TPS_USED_WORDS                                                                             \
  " used secondhand refurbished refurb renewed preowned gebraucht gebrauchte gebrauchtware"        \
  " generaluberholt aufbereitet occasion occasions reconditionne reconditionnee usado usada"       \
  " usados usato usata ricondizionato reacondicionado reacondicionada seminuevo gebruikt"          \
  " tweedehands uzywana uzywany begagnad brugt brukt recertified pulled "
#define TPS_NEW_WORDS                                                                              \
  " new neu neuware neuf neuve nuevo nueva nuovo nuova novo nova nieuw nowa nowy ny unused"        \
  " unbenutzt sealed ovp bnib nib retail bulk oem brand factory original genuine "

/* Those that say nothing either way. */
#define TPS_SPECIFICATION_WORDS                                                                    \
  " oc o lhr ecc hdmi dp displayport dvi mdp bit bits mhz ghz gbps w watt watts gen x lp low"      \
  " profile slot dualslot dualfan single triple blower passive passiv passif active aktiv oam"     \
  " fhfl hhhl full height length memory vram speicher memoire memoria tensor cuda dlss ray"        \
  " tracing sff ready blackwell ada lovelace ampere hopper turing volta pascal rdna cdna"          \
  " professional datacenter data center centre enterprise computing module series reference"       \
  " version cooling cooled pb sb smallbox rev mm cm radiator lite box boxed "
#define TPS_SMALL_WORDS                                                                            \
  " the a and by of in de d di du la le el y e und et stock sale offer special only free tested "
