/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-device-match.h"

#include "tps-error.h"
#include "tps-match.h"
#include "tps-pci-name.h"

#include <math.h>
#include <string.h>

/* Error correction, firmware and the kernel each keep a little of the nominal size. */
#define LEAST_MEMORY_SHARE 0.87
#define MOST_MEMORY_SHARE 1.03

guint
tps_card_count_devices (TpsCard *card)
{
  return (guint) fmax (1, tps_card_get_spec (card)->dies);
}

static double
memory_share (const TpsDevice *device, TpsCard *card)
{
  return device->memory_gib * tps_card_count_devices (card) / tps_card_get_spec (card)->memory_gib;
}

gboolean
tps_device_memory_suits (const TpsDevice *device, TpsCard *card)
{
  double share = memory_share (device, card);

  return !(share < LEAST_MEMORY_SHARE || share > MOST_MEMORY_SHARE);
}

static char *
replace (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);

  return g_strstrip (g_regex_replace (regex, text, -1, 0, replacement, 0, NULL));
}

static gboolean
is_twin (gconstpointer a, gconstpointer b)
{
  const TpsCardSpec *first = tps_card_get_spec ((TpsCard *) a);
  const TpsCardSpec *second = tps_card_get_spec ((TpsCard *) b);

  return a == b
         || (first->memory_gib == second->memory_gib
             && first->bandwidth_gbs == second->bandwidth_gbs
             && first->fp32_tflops == second->fp32_tflops
             && g_strcmp0 (first->segment, second->segment) == 0);
}

static void
add_card (GPtrArray *cards, const TpsDevice *device, TpsCard *card)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);

  if ((device->vendor == TPS_VENDOR_OTHER || spec->vendor == device->vendor)
      && (spec->unified || !device->integrated)
      && !g_ptr_array_find_with_equal_func (cards, card, is_twin, NULL))
    g_ptr_array_add (cards, card);
}

static void
add_matches (GPtrArray *cards, const TpsDevice *device, TpsCatalog *catalog, const char *name)
{
  g_autoptr (GPtrArray) candidates = NULL;
  g_autoptr (GError) error = NULL;
  TpsCard *card = tps_match_card (catalog, name, &candidates, &error);

  if (card != NULL)
    add_card (cards, device, card);
  else if (g_error_matches (error, TPS_ERROR, TPS_ERROR_AMBIGUOUS_NAME))
    for (guint i = 0; i < candidates->len; i++)
      add_card (cards, device, candidates->pdata[i]);
}

static gboolean
any_suits (GPtrArray *cards, const TpsDevice *device)
{
  for (guint i = 0; i < cards->len; i++)
    if (tps_device_memory_suits (device, cards->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
add_named (GPtrArray *cards, const TpsDevice *device, TpsCatalog *catalog, const char *name)
{
  g_autofree char *sized = g_strdup_printf ("%s %.0f GB", name, ceil (device->memory_gib - 0.1));

  add_matches (cards, device, catalog, name);
  /* The name alone finds only the usual size. */
  if (device->memory_gib > 0 && !any_suits (cards, device))
    add_matches (cards, device, catalog, sized);
}

static gboolean
says_laptop (const char *name)
{
  return name != NULL && g_regex_match_simple ("Laptop|Mobile|Max-Q", name, 0, 0);
}

/* Until 2021 NVIDIA's driver gave a laptop's part the desktop card's name. The PCI name tells them
 * apart; without one, either may be in a laptop. */
static void
add_by_driver_name (GPtrArray *cards, const TpsDevice *device, gboolean portable,
                    TpsCatalog *catalog)
{
  gboolean in_doubt = device->vendor == TPS_VENDOR_NVIDIA && !says_laptop (device->driver_name);
  gboolean is_mobile = in_doubt && says_laptop (device->pci_name);
  g_autofree char *mobile_name = g_strconcat (device->driver_name, " Mobile", NULL);

  if (is_mobile || (in_doubt && device->pci_name == NULL && portable && !device->removable))
    add_named (cards, device, catalog, mobile_name);
  if (!is_mobile)
    add_named (cards, device, catalog, device->driver_name);
}

static void
add_by_pci_name (GPtrArray *cards, const TpsDevice *device, TpsCatalog *catalog)
{
  g_autoptr (GPtrArray) names = tps_pci_name_list_products (device->pci_name);

  for (guint i = 0; i < names->len; i++)
    if (strpbrk (names->pdata[i], "0123456789") != NULL
        || strstr (names->pdata[i], "Graphics") == NULL)
      add_named (cards, device, catalog, names->pdata[i]);
}

/* A list that names only the chip, such as "Phoenix1", leaves the choice among that chip's cards.
 */
static void
add_by_chip (GPtrArray *cards, const TpsDevice *device, TpsCatalog *catalog)
{
  g_autoptr (GPtrArray) all = tps_catalog_dup_cards (catalog);
  g_autofree char *chip = replace (device->pci_name, "[0-9]? ?(\\[.*)?$", "");

  for (guint i = 0; i < all->len; i++)
    if (g_strcmp0 (tps_card_get_spec (all->pdata[i])->chip, chip) == 0
        && tps_card_get_standing (all->pdata[i]) != TPS_STANDING_HIDDEN)
      add_card (cards, device, all->pdata[i]);
}

/* Of cards that differ only in size, the nearest: the machine's own size then takes its place. */
static gboolean
has_nearer_sibling (GPtrArray *cards, const TpsDevice *device, TpsCard *card)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);

  for (guint i = 0; i < cards->len; i++)
    {
      const TpsCardSpec *other = tps_card_get_spec (cards->pdata[i]);

      if (other->bandwidth_gbs == spec->bandwidth_gbs && other->compute_units == spec->compute_units
          && fabs (log (memory_share (device, cards->pdata[i])))
                 < fabs (log (memory_share (device, card))))
        return TRUE;
    }
  return FALSE;
}

GPtrArray *
tps_device_find_cards (const TpsDevice *device, gboolean portable, TpsCatalog *catalog)
{
  g_autoptr (GPtrArray) cards = g_ptr_array_new ();
  GPtrArray *kept = g_ptr_array_new ();
  gboolean by_memory;

  if (device->driver_name != NULL && strstr (device->driver_name, "Radeon Graphics") == NULL)
    add_by_driver_name (cards, device, portable, catalog);
  if (cards->len == 0 && device->pci_name != NULL)
    add_by_pci_name (cards, device, catalog);
  if (cards->len == 0 && device->pci_name != NULL && device->integrated)
    add_by_chip (cards, device, catalog);

  /* The size of unified memory says nothing of its speed, so it rules out no kind. */
  by_memory = !device->integrated && any_suits (cards, device);
  for (guint i = 0; i < cards->len; i++)
    if (by_memory ? tps_device_memory_suits (device, cards->pdata[i])
                  : !has_nearer_sibling (cards, device, cards->pdata[i]))
      g_ptr_array_add (kept, cards->pdata[i]);
  return kept;
}
