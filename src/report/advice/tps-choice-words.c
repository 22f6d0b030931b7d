/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-choice-words.h"

#include "tps-assembly.h"
#include "tps-power.h"
#include "tps-units.h"

#include <glib/gi18n.h>

/* The names of data/catalog/hosts.csv, for translators. */
G_GNUC_UNUSED static const char *const host_names[] = {
  N_ ("DDR4 desktop"),
  N_ ("DDR5 desktop"),
  N_ ("DDR5 desktop for two cards (AMD)"),
  N_ ("DDR5 desktop for two cards (Intel)"),
  N_ ("Used Xeon E5 tower"),
  N_ ("Used dual Xeon tower"),
  N_ ("Used Threadripper PRO tower"),
  N_ ("Used EPYC build, DDR4"),
  N_ ("Threadripper workstation"),
  N_ ("Threadripper PRO workstation, used parts"),
  N_ ("EPYC server, DDR5"),
  N_ ("Refurbished 8-GPU server"),
  N_ ("Current 8-GPU server"),
};

const char *
tps_host_get_title (const TpsHostSpec *host)
{
  return tps_host_get_record (host)->offer_id != 0 ? host->name : _ (host->name);
}

/* People buy a Mac mini, not its chip. The price's note says which product it is for. */
static char *
name_card (const TpsBillLine *line)
{
  const char *list = tps_card_get_record (line->card->owner)->products;
  g_auto (GStrv) products = g_strsplit (list != NULL ? list : "", ";", -1);

  for (char **product = products; *product != NULL; product++)
    if (products[1] == NULL
        || (line->offer.note != NULL && strstr (line->offer.note, *product) != NULL))
      /* Translators: a computer such as "Mac mini", and its chip. */
      return g_strdup_printf (C_ ("computer", "%1$s with %2$s"), *product, line->name);
  return line->quantity > 1 ? g_strdup_printf ("%u× %s", line->quantity, line->name)
                            : g_strdup (line->name);
}

char *
tps_bill_line_dup_title (const TpsBillLine *line)
{
  g_autofree char *size = tps_format_gib (line->memory_gib);

  if (line->thing == TPS_THING_MEMORY)
    return line->name != NULL ? g_strdup_printf (_ ("%1$s of %2$s memory"), size, line->name)
                              : g_strdup_printf (_ ("%s of memory"), size);
  if (line->thing != TPS_THING_CARD)
    return g_strdup (line->name == NULL || line->is_owned   ? _ ("Your computer")
                     : line->offer.kind == TPS_PRICE_MARKET ? _ (line->name)
                                                            : line->name);
  return name_card (line);
}

/* Kept on one line, and told from a card's memory; NULL if unknown. */
static char *
name_ram (double ram_gib)
{
  g_autofree char *size = ram_gib > 0 ? tps_format_gib (ram_gib) : NULL;
  GString *name;

  if (size == NULL)
    return NULL;
  /* Translators: the size of a computer's own memory. */
  name = g_string_new_take (g_strdup_printf (_ ("%s RAM"), size));
  g_string_replace (name, " ", "\u00a0", 0);
  return g_string_free (name, FALSE);
}

/* NULL if nothing is. */
static char *
list_bought (const TpsBill *bill)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < bill->n_lines; i++)
    if (tps_bill_line_is_bought (&bill->lines[i]))
      {
        g_autofree char *title = tps_bill_line_dup_title (&bill->lines[i]);

        g_string_append_printf (list, "%s%s", list->len > 0 ? " + " : "", title);
      }
  return g_string_free (list, list->len == 0);
}

char *
tps_choice_dup_computer (const TpsChoice *choice)
{
  const TpsBuild *build = &choice->result.build;
  g_autofree char *bought = list_bought (&choice->bill);
  g_autofree char *memory = name_ram (build->host.ram_gib);

  if (choice->deal == TPS_DEAL_NEW_COMPUTER && build->host.spec == NULL)
    return g_steal_pointer (&bought);
  if (choice->deal == TPS_DEAL_NEW_COMPUTER)
    return g_strjoin (" · ", tps_build_get_name (build), tps_host_get_title (build->host.spec),
                      memory, NULL);
  if (bought == NULL)
    return g_strdup (_ ("Your computer as it is"));
  if (choice->deal == TPS_DEAL_REPLACE_CARD)
    /* Translators: %s is a card, and perhaps memory. */
    return g_strdup_printf (_ ("Swap your card for %s"), bought);
  /* Translators: %s is a card, memory, or both. */
  return g_strdup_printf (_ ("Add %s to your computer"), bought);
}

char *
tps_choice_dup_price (const TpsChoice *choice)
{
  return choice->bill.total.amount.units == 0 ? g_strdup (_ ("Nothing to buy"))
                                              : tps_price_format_amount (&choice->bill.total);
}

char *
tps_choice_dup_price_facts (const TpsChoice *choice)
{
  for (guint i = 0; i < choice->bill.n_lines; i++)
    if (tps_bill_line_is_bought (&choice->bill.lines[i]))
      return tps_price_describe (&choice->bill.lines[i].unit_price);
  return NULL;
}

char *
tps_choice_dup_allowance (const TpsChoice *choice)
{
  const TpsPrice *total = &choice->bill.total;
  double step = pow (10, floor (log10 (fmax (total->cautious, 10))) - 1); /* two digits */
  g_autofree char *most = tps_money_format (tps_money_of (
      llround (ceil (total->cautious / step) * step) * TPS_MONEY_SCALE, total->amount.currency));

  if (total->amount.units == 0)
    return g_strdup (_ ("Nothing to buy"));
  if (total->cautious > total->comparable)
    return g_strdup_printf (_ ("Prices vary: allow up to %s"), most);
  return tps_price_describe (total);
}

char *
tps_bill_line_dup_facts (const TpsBillLine *line)
{
  g_autofree char *facts = tps_price_describe (&line->unit_price);

  const char *detail =
      line->offer.kind == TPS_PRICE_QUOTED ? line->offer.supplier : line->example_cpu;

  return g_strjoin (" · ", facts, detail, NULL);
}

char *
tps_build_dup_summary (const TpsBuild *build)
{
  g_autofree char *memory =
      build->cpu_only || !build->parts[0].card->unified ? name_ram (build->host.ram_gib) : NULL;

  return g_strjoin (" · ", tps_build_get_name (build), memory, NULL);
}

static char *
describe_format (const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  double loss =
      tps_model_get_quant_loss (result->model, estimate->quant_name, estimate->quant_bits);

  if (loss < TPS_INDISTINCT_POINTS / 2)
    return g_strdup_printf (
        _ ("Its weights are stored in about %1$d bits each (%2$s), which costs next to no quality."),
        (int) estimate->quant_bits, estimate->quant_name);
  return g_strdup_printf (
      _ ("Its weights are squeezed to about %1$d bits each (%2$s), which costs some quality; the figure above allows for that."),
      (int) estimate->quant_bits, estimate->quant_name);
}

GStrv
tps_choice_dup_settings (const TpsChoice *choice)
{
  const TpsEstimate *estimate = &choice->result.estimate;
  g_autoptr (GStrvBuilder) settings = g_strv_builder_new ();
  g_autofree char *host = tps_format_gib (estimate->host_gib);

  g_strv_builder_take (settings, describe_format (&choice->result));
  if (estimate->kv_type != TPS_KV_F16)
    g_strv_builder_take (
        settings, g_strdup_printf (
                      _ ("The conversation is kept in a smaller form (%s cache) to save memory."),
                      tps_kv_type_ids[estimate->kv_type]));
  if (estimate->fit == TPS_FIT_OFFLOADED)
    g_strv_builder_take (
        settings, g_strdup_printf (_ ("%s of it stays in the computer’s own memory."), host));
  if (choice->result.build.cpu_only)
    g_strv_builder_add (settings, _ ("It runs on the processor alone."));
  if (estimate->speculation.kind != TPS_SPECULATION_NONE)
    g_strv_builder_add (
        settings,
        _ ("It guesses several tokens ahead and checks them, which the speed counts on."));
  return g_strv_builder_end (settings);
}

static void
caution_on_line (GStrvBuilder *cautions, const TpsBillLine *line, const TpsHostSpec *host)
{
  if (line->card != NULL && tps_card_lacks_fan (line->card))
    g_strv_builder_take (
        cautions,
        g_strdup_printf (
            _ ("The %s has no fan. Outside a server it needs one added, and it drives no screen."),
            line->name));
  if (line->card != NULL && tps_card_get_standing (line->card->owner) == TPS_STANDING_LEGACY)
    g_strv_builder_take (
        cautions, g_strdup_printf (_ ("New drivers are leaving the %s behind."), line->name));
  if (line->thing != TPS_THING_HOST)
    return;
  if (tps_host_get_record (host)->offer_id != 0 && !(tps_host_get_record (host)->included_gib > 0))
    g_strv_builder_add (
        cautions,
        _ ("The quote for the computer names no memory. Ask whether it comes with processors, memory and a disk."));
  else if (tps_host_get_record (host)->price_lacks != NULL)
    g_strv_builder_add (cautions, _ ("The computer’s price leaves out its processors and a disk."));
  else if (line->offer.kind == TPS_PRICE_MARKET)
    g_strv_builder_add (
        cautions, _ ("The computer’s price is the sum of its parts, without a disk or a cooler."));
}

GStrv
tps_choice_dup_cautions (const TpsChoice *choice, const TpsWish *wish)
{
  const TpsBuild *build = &choice->result.build;
  const TpsPrice *total = &choice->bill.total;
  g_autoptr (GStrvBuilder) cautions = g_strv_builder_new ();
  g_autofree char *context = tps_format_tokens (choice->scenario.context_tokens);
  g_autofree char *supply =
      build->n_parts > 0 ? tps_format_watts (tps_build_supply_w (build)) : NULL;

  for (guint i = 0; i < choice->bill.n_lines; i++)
    if (tps_bill_line_is_bought (&choice->bill.lines[i]))
      caution_on_line (cautions, &choice->bill.lines[i], build->host.spec);
  if (supply != NULL && choice->deal == TPS_DEAL_ADD_CARD)
    g_strv_builder_take (
        cautions,
        g_strdup_printf (_ ("Check that your computer has room for it, and a power supply of %s."),
                         supply));
  if (supply != NULL && choice->deal == TPS_DEAL_REPLACE_CARD)
    g_strv_builder_take (
        cautions,
        g_strdup_printf (
            _ ("Check that your power supply gives %s. What your old card would sell for is not counted."),
            supply));
  if (choice->deal != TPS_DEAL_NEW_COMPUTER && choice->bill.memory.amount.units > 0)
    g_strv_builder_add (
        cautions,
        _ ("Only the added memory is priced. Without free slots, you would have to replace all of it."));
  if (choice->scenario.context_tokens < wish->scenario.context_tokens)
    g_strv_builder_take (
        cautions,
        g_strdup_printf (
            _ ("The model keeps only %s tokens in mind, fewer than this purpose usually needs."),
            context));
  if (choice->deal == TPS_DEAL_NEW_COMPUTER && build->host.spec != NULL
      && tps_host_get_record (build->host.spec)->offer_id != 0)
    g_strv_builder_add (
        cautions,
        _ ("The quoted computer is taken to supply 300 W a slot, so hotter builds were left out. Shipping is added in the shortlist."));
  if (total->cautious > tps_money_to_double (wish->limits.budget))
    g_strv_builder_add (cautions,
                        _ ("Prices vary by enough that this could end up over your budget."));
  if (choice->result.estimate.confidence == TPS_CONFIDENCE_LOW)
    g_strv_builder_add (cautions,
                        _ ("Few runs like this one were measured, so its speed is less certain."));
  if (tps_model_get_quality (choice->result.model, wish->area).sd > 1.5 * TPS_INDISTINCT_POINTS)
    g_strv_builder_add (cautions, _ ("Few independent scores stand behind this model’s quality."));
  return g_strv_builder_end (cautions);
}
