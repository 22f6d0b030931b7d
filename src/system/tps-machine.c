/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-machine.h"

#include "tps-build-spelling.h"
#include "tps-device-match.h"
#include "tps-error.h"

#include <glib/gi18n.h>
#include <math.h>

/* Memory is sold in such steps, and the kernel always sees a little less. */
#define RAM_STEP_GIB 8

static gboolean
has_dedicated_card (const TpsProbe *probe)
{
  for (guint i = 0; i < probe->devices->len; i++)
    if (!((TpsDevice *) probe->devices->pdata[i])->integrated)
      return TRUE;
  return FALSE;
}

static void
recall_choice (TpsSlot *slot, TpsCatalog *catalog, GArray *saved_parts)
{
  for (guint i = 0; saved_parts != NULL && i < saved_parts->len; i++)
    {
      TpsCard *card =
          tps_catalog_find_card (catalog, g_array_index (saved_parts, TpsMachinePart, i).card_id);

      if (card == NULL)
        continue;
      if (g_ptr_array_find (slot->candidates, card, NULL)
          || (slot->candidates->len == 0 && slot->counts
              && tps_card_get_spec (card)->vendor == slot->device->vendor
              && tps_device_memory_suits (slot->device, card)))
        {
          slot->card = card;
          slot->counts = TRUE;
          return;
        }
    }
}

TpsMachine *
tps_machine_new (TpsProbe *probe, TpsCatalog *catalog, GArray *saved_parts)
{
  TpsMachine *machine = g_new (TpsMachine, 1);

  *machine = (TpsMachine){ probe, g_new0 (TpsSlot, probe->devices->len), probe->devices->len };
  for (guint i = 0; i < machine->n_slots; i++)
    {
      TpsSlot *slot = &machine->slots[i];

      slot->device = probe->devices->pdata[i];
      slot->candidates = tps_device_find_cards (slot->device, probe->portable, catalog);
      slot->card = slot->candidates->len == 1 ? slot->candidates->pdata[0] : NULL;
      slot->counts = !slot->device->integrated || !has_dedicated_card (probe);
      recall_choice (slot, catalog, saved_parts);
    }
  return machine;
}

void
tps_machine_free (TpsMachine *machine)
{
  for (guint i = 0; i < machine->n_slots; i++)
    g_ptr_array_unref (machine->slots[i].candidates);
  g_free (machine->slots);
  tps_probe_free (machine->probe);
  g_free (machine);
}

/* How well a card goes with a slot; 0 if not at all. */
static int
rate_choice (const TpsSlot *slot, TpsCard *card)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);

  if (spec->vendor != slot->device->vendor || spec->unified != slot->device->integrated)
    return 0;
  return 1 + (slot->card == NULL) + 2 * tps_device_memory_suits (slot->device, card)
         + 4 * g_ptr_array_find (slot->candidates, card, NULL);
}

gboolean
tps_machine_choose (TpsMachine *machine, TpsCard *card, GError **error)
{
  int best = 0;

  for (guint i = 0; i < machine->n_slots; i++)
    best = MAX (best, rate_choice (&machine->slots[i], card));
  if (best == 0 || tps_card_get_origin (card) == TPS_ORIGIN_DETECTED)
    return tps_fail (error, TPS_ERROR_USAGE,
                     _ ("None of this machine’s devices can be the card %s"),
                     tps_card_get_name (card));
  for (guint i = 0; i < machine->n_slots; i++)
    if (rate_choice (&machine->slots[i], card) == best)
      {
        machine->slots[i].card = card;
        machine->slots[i].counts = TRUE;
      }
  return TRUE;
}

/* Counts devices; the caller turns them into boards. */
static void
add_slot (GArray *parts, const TpsSlot *slot)
{
  const TpsDevice *device = slot->device;
  guint n_devices = tps_card_count_devices (slot->card);
  double step_gib = device->integrated ? RAM_STEP_GIB : 1;
  TpsMachinePart part = {
    .card_id = tps_card_get_id (slot->card),
    .count = 1,
    .memory_gib = tps_device_memory_suits (device, slot->card)
                      ? NAN
                      : n_devices * step_gib * ceil (device->memory_gib / step_gib - 0.01),
    .usable_gib = n_devices * device->usable_gib,
  };

  for (guint i = 0; i < parts->len; i++)
    {
      TpsMachinePart *same = &g_array_index (parts, TpsMachinePart, i);

      if (g_str_equal (same->card_id, part.card_id))
        {
          same->count++;
          same->usable_gib = fmin (same->usable_gib, part.usable_gib);
          return;
        }
    }
  g_array_append_val (parts, part);
}

static void
fail_as_unsettled (const TpsSlot *slot, GError **error)
{
  g_autoptr (GString) message = g_string_new (NULL);

  if (slot->candidates->len == 0)
    {
      g_set_error (error, TPS_ERROR, TPS_ERROR_UNKNOWN_NAME,
                   _ ("“%s” is not in the catalogue. Choose a card like it, or add your own."),
                   tps_device_get_name (slot->device));
      return;
    }
  g_string_printf (message, _ ("“%s” could be any of these cards:"),
                   tps_device_get_name (slot->device));
  for (guint i = 0; i < slot->candidates->len; i++)
    g_string_append_printf (message, "\n  %s: %s", tps_card_get_name (slot->candidates->pdata[i]),
                            tps_card_get_id (slot->candidates->pdata[i]));
  g_set_error_literal (error, TPS_ERROR, TPS_ERROR_AMBIGUOUS_NAME, message->str);
}

/* A board of which only some processors are here becomes a whole one with their share of memory. */
static void
count_boards (TpsMachinePart *part, const TpsMachine *machine)
{
  const TpsSlot *slot = machine->slots;
  guint n_devices = part->count;
  guint per_board;

  while (slot->card == NULL || !g_str_equal (tps_card_get_id (slot->card), part->card_id))
    slot++;
  per_board = tps_card_count_devices (slot->card);
  part->count = (n_devices + per_board - 1) / per_board;
  part->usable_gib *= (double) n_devices / (part->count * per_board);
}

GArray *
tps_machine_dup_parts (const TpsMachine *machine, GError **error)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (TpsMachinePart));
  guint n_boards = 0;

  for (const TpsSlot *slot = machine->slots;
       slot != NULL && slot < machine->slots + machine->n_slots; slot++)
    {
      if (slot->counts && slot->card == NULL)
        {
          fail_as_unsettled (slot, error);
          return NULL;
        }
      if (slot->counts)
        add_slot (parts, slot);
    }
  for (guint i = 0; i < parts->len; i++)
    {
      count_boards (&g_array_index (parts, TpsMachinePart, i), machine);
      n_boards += g_array_index (parts, TpsMachinePart, i).count;
    }

  if (machine->n_slots == 0)
    g_set_error_literal (error, TPS_ERROR, TPS_ERROR_FAILED, tps_machine_explain_absence (machine));
  else if (parts->len == 0 || parts->len > TPS_BUILD_MAX_PARTS || n_boards > TPS_BUILD_MAX_CARDS)
    g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED,
                 _ ("A build has 1 to %d cards, of up to %d kinds"), TPS_BUILD_MAX_CARDS,
                 TPS_BUILD_MAX_PARTS);
  else
    return g_steal_pointer (&parts);
  return NULL;
}

const char *
tps_machine_explain_absence (const TpsMachine *machine)
{
  if (!machine->probe->sees_buses)
    return _ (
        "This system or sandbox does not show its devices. Any card can still be chosen by name.");
  return _ (
      "This machine has no graphics card from NVIDIA, AMD or Intel. Any card can still be chosen by name.");
}

const char *
tps_slot_get_remark (const TpsSlot *slot, const TpsMachine *machine)
{
  const TpsDevice *device = slot->device;

  if (device->driver == NULL)
    return _ ("No driver is loaded, so its memory is taken from the catalogue.");
  if (g_str_equal (device->driver, "vfio-pci"))
    return _ ("It is set aside for a virtual machine, so its memory is taken from the catalogue.");
  if (isnan (device->memory_gib))
    return machine->probe->sandboxed && g_str_equal (device->driver, "nvidia")
               ? _ (
                   "The sandbox cannot reach NVIDIA’s driver, so its memory is taken from the catalogue.")
               : _ ("Its driver does not report its memory, which is taken from the catalogue.");
  if (slot->card != NULL && !tps_device_memory_suits (device, slot->card))
    return _ ("It reports another memory size than the catalogue has. The reported size is used.");
  return NULL;
}

static gboolean
detect_cards (TpsCatalog *catalog, GError **error)
{
  g_autoptr (TpsMachine) machine = tps_machine_new (tps_probe_new (), catalog, NULL);
  g_autoptr (GArray) detected = tps_machine_dup_parts (machine, error);

  if (detected != NULL)
    tps_machine_parts_apply (detected, catalog);
  return detected != NULL;
}

gboolean
tps_machine_parse_build (TpsCatalog *catalog, const char *text, TpsBuild *build, GError **error)
{
  g_autoptr (TpsBuildSpelling) spelling = tps_build_spelling_parse (text, NULL);

  for (guint i = 0; spelling != NULL && i < spelling->n_parts; i++)
    if (tps_spelled_part_is_this_machine (&spelling->parts[i])
        && tps_catalog_get_detected_cards (catalog).n_parts == 0 && !detect_cards (catalog, error))
      return FALSE;
  return tps_build_parse (catalog, text, build, error);
}
