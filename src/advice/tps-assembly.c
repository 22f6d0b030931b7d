/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-assembly.h"

#include "tps-power.h"
#include "tps-support.h"

#include <math.h>
#include <string.h>

#define SLOT_POWER_W 300 /* the most that PCI Express has long allowed a card */

#define SYSTEM_GIB 6 /* the desktop, a browser and an editor */
#define SPARE_RAM_SHARE 0.03
#define LEAST_RAM_GIB 16
#define LEAST_REGISTERED_MODULE_GIB 16
#define MOST_GIB_PER_CHANNEL 64 /* more takes dearer modules, or slows the channel down */

/* Two channels of DDR4-2133 and DDR4-3600, then of DDR5-8400. */
#define LEAST_DDR4_GBS 34
#define MOST_DDR4_GBS 58
#define MOST_DDR5_GBS 135

gboolean
tps_card_is_server_module (const TpsCardSpec *card)
{
  return g_strcmp0 (card->form, "sxm") == 0 || g_strcmp0 (card->form, "oam") == 0;
}

gboolean
tps_card_goes_in_a_slot (const TpsCardSpec *card)
{
  return tps_card_can_be_multiplied (card)
         && (card->form == NULL || g_str_equal (card->form, "pcie"));
}

gboolean
tps_card_lacks_fan (const TpsCardSpec *card)
{
  return g_strcmp0 (card->segment, "datacenter") == 0 && tps_card_goes_in_a_slot (card);
}

gboolean
tps_host_takes_cards (const TpsHostSpec *host, const TpsBuild *build)
{
  const char *included = tps_host_get_record (host)->included_cards;

  if (included != NULL)
    return g_str_equal (included, tps_build_get_cards_id (build));
  for (guint i = 0; i < build->n_parts; i++)
    if (!tps_card_goes_in_a_slot (build->parts[i].card))
      return FALSE;
  if (tps_build_card_count (build) > host->gpu_slots)
    return FALSE;
  if (build->n_parts == 0)
    return TRUE;
  if (host->supply_w > 0)
    return tps_build_supply_w (build) <= host->supply_w;
  return tps_build_power_w (build) <= SLOT_POWER_W * MAX (host->gpu_slots, 2);
}

double
tps_ram_needed_for_gib (double host_gib)
{
  return (1 + SPARE_RAM_SHARE) * fmax (host_gib, 0) + SYSTEM_GIB;
}

double
tps_host_most_memory_gib (const TpsHostSpec *host)
{
  const TpsHostRecord *record = tps_host_get_record (host);

  if (record->offer_id != 0)
    return record->included_gib;
  return fmin (MOST_GIB_PER_CHANNEL * host->channels, host->max_memory_gib);
}

double
tps_host_round_memory_gib (const TpsHostSpec *host, double needed_gib)
{
  static const int module_sizes_gib[] = { 8, 16, 24, 32, 48, 64 };
  double most_gib = tps_host_most_memory_gib (host);

  if (tps_host_get_record (host)->offer_id != 0)
    return needed_gib <= most_gib ? most_gib : NAN;
  for (guint i = 0; i < G_N_ELEMENTS (module_sizes_gib); i++)
    {
      int size_gib = module_sizes_gib[i];
      gboolean is_made = (size_gib % 3 != 0 || g_str_has_prefix (host->memory_type, "DDR5"))
                         && (size_gib >= LEAST_REGISTERED_MODULE_GIB
                             || strstr (host->memory_type, "RDIMM") == NULL);

      if (is_made && size_gib * host->channels >= needed_gib
          && size_gib * host->channels <= most_gib)
        return size_gib * host->channels;
    }
  return NAN;
}

gboolean
tps_build_house (TpsBuild *build, const TpsHostSpec *host, double host_gib)
{
  const TpsHostRecord *record = tps_host_get_record (host);
  /* Weights pass through the host's memory on their way to the cards. */
  double least_gib = MAX (LEAST_RAM_GIB, tps_build_memory_gib (build) / 2);

  build->host = tps_host_of (host);
  /* Whatever memory a quoted computer has is taken to do for a model that stays on the cards. */
  build->host.ram_gib =
      record->offer_id != 0 && !(host_gib > 0)
          ? record->included_gib
          : tps_host_round_memory_gib (host, MAX (tps_ram_needed_for_gib (host_gib), least_gib));
  return !isnan (build->host.ram_gib) && tps_host_takes_cards (host, build);
}

const char *
tps_host_get_memory_type (const TpsHost *host)
{
  if (host->spec != NULL)
    return host->spec->memory_type;
  if (host->ram_gbs < LEAST_DDR4_GBS || host->ram_gbs > MOST_DDR5_GBS)
    return NULL;
  return host->ram_gbs <= MOST_DDR4_GBS ? "DDR4" : "DDR5";
}
