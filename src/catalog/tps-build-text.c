/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-build-text.h"

#include "tps-build-spelling.h"
#include "tps-error.h"
#include "tps-match.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <string.h>

const TpsHostSpec *
tps_match_host (TpsCatalog *catalog, const char *id, GError **error)
{
  GPtrArray *hosts = tps_catalog_get_hosts (catalog);
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < hosts->len; i++)
    {
      const TpsHostSpec *host = hosts->pdata[i];

      if (g_ascii_strcasecmp (host->id, id) == 0)
        return host;
      g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "", host->id);
    }
  tps_fail_choice (error, TPS_ERROR_USAGE, "host", ids->str, id);
  return NULL;
}

static gboolean
add_cards (TpsBuild *build, const TpsCardSpec *card, guint count, GError **error)
{
  return tps_build_add (build, card, count)
         || tps_fail (error, TPS_ERROR_USAGE, _ ("A build has 1 to %d cards, of up to %d kinds"),
                      TPS_BUILD_MAX_CARDS, TPS_BUILD_MAX_PARTS);
}

static gboolean
add_part (TpsCatalog *catalog, const TpsSpelledPart *part, gboolean by_id, TpsBuild *build,
          GError **error)
{
  TpsBuild detected = tps_catalog_get_detected_cards (catalog);
  TpsCard *card;

  if (detected.n_parts > 0 && tps_spelled_part_is_this_machine (part))
    {
      for (guint i = 0; i < detected.n_parts; i++)
        if (!add_cards (build, detected.parts[i].card, detected.parts[i].count, error))
          return FALSE;
      return TRUE;
    }
  card = by_id ? tps_catalog_find_card (catalog, part->name)
               : tps_match_card (catalog, part->name, NULL, error);
  return card != NULL && add_cards (build, tps_card_get_spec (card), part->count, error);
}

static gboolean
resolve (TpsCatalog *catalog, const char *text, gboolean by_id, TpsBuild *build, GError **error)
{
  g_autoptr (TpsBuildSpelling) spelling = tps_build_spelling_parse (text, error);
  TpsBuild parsed = { 0 };

  if (spelling == NULL)
    return FALSE;
  parsed.cpu_only = spelling->cpu_only;
  for (guint i = 0; i < spelling->n_parts; i++)
    if (!add_part (catalog, &spelling->parts[i], by_id, &parsed, error))
      return FALSE;
  if (!tps_build_is_set (&parsed))
    return tps_fail (error, TPS_ERROR_USAGE, _ ("The card’s name is empty"));
  if (spelling->host_id != NULL)
    {
      const TpsHostSpec *host = tps_match_host (catalog, spelling->host_id, error);

      if (host == NULL)
        return FALSE;
      parsed.host = tps_host_of (host);
    }
  if (spelling->ram_gib > 0)
    parsed.host.ram_gib = spelling->ram_gib;
  if (spelling->ram_gbs > 0)
    parsed.host.ram_gbs = spelling->ram_gbs;
  *build = parsed;
  return TRUE;
}

gboolean
tps_build_parse (TpsCatalog *catalog, const char *text, TpsBuild *build, GError **error)
{
  return resolve (catalog, text, FALSE, build, error);
}

gboolean
tps_build_from_id (TpsCatalog *catalog, const char *id, TpsBuild *build)
{
  return resolve (catalog, id, TRUE, build, NULL);
}

static const char *
join (const TpsBuild *build, const char *(*get_text) (TpsCard *card), const char *times)
{
  g_autoptr (GString) text = NULL;

  if (tps_build_card_count (build) == 1)
    return get_text (tps_build_get_card (build, 0));
  text = g_string_new (NULL);
  for (guint i = 0; i < build->n_parts; i++)
    {
      if (i > 0)
        g_string_append (text, TPS_BUILD_JOINER);
      if (build->parts[i].count > 1)
        g_string_append_printf (text, "%u%s ", build->parts[i].count, times);
      g_string_append (text, get_text (tps_build_get_card (build, i)));
    }
  return g_intern_string (text->str);
}

const char *
tps_build_get_cards_id (const TpsBuild *build)
{
  return build->cpu_only ? TPS_BUILD_NO_CARDS : join (build, tps_card_get_id, "x");
}

static void
append_figure (GString *id, double figure, const char *unit)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (id, " %s%s", g_ascii_formatd (digits, sizeof digits, "%.15g", figure),
                          unit);
}

const char *
tps_build_get_id (const TpsBuild *build)
{
  const TpsHost *host = &build->host;
  g_autoptr (GString) id = NULL;

  if (host->spec == NULL && !(host->ram_gib > 0) && !(host->ram_gbs > 0))
    return tps_build_get_cards_id (build);
  id = g_string_new (tps_build_get_cards_id (build));
  g_string_append (id, " @");
  if (host->spec != NULL)
    g_string_append_printf (id, " %s", host->spec->id);
  if (host->ram_gib > 0)
    append_figure (id, host->ram_gib, "GiB");
  if (host->ram_gbs > 0 && (host->spec == NULL || host->ram_gbs != host->spec->memory_gbs))
    append_figure (id, host->ram_gbs, "GB/s");
  return g_intern_string (id->str);
}

const char *
tps_build_get_name (const TpsBuild *build)
{
  return build->cpu_only ? _ ("Processor only") : join (build, tps_card_get_name, "×");
}

const char *
tps_build_get_vendor (const TpsBuild *build)
{
  const char *vendors = build->n_parts > 0 ? build->parts[0].card->vendor_name : NULL;

  for (guint i = 1; i < build->n_parts; i++)
    if (strstr (vendors, build->parts[i].card->vendor_name) == NULL)
      {
        g_autofree char *joined =
            g_strconcat (vendors, TPS_BUILD_JOINER, build->parts[i].card->vendor_name, NULL);

        vendors = g_intern_string (joined);
      }
  return vendors;
}

TpsBuild
tps_build_as_listed (TpsCatalog *catalog, const TpsBuild *build)
{
  TpsBuild listed = { .cpu_only = build->cpu_only, .host = build->host };

  for (guint i = 0; i < build->n_parts; i++)
    {
      const TpsCardSpec *card = build->parts[i].card;
      TpsCard *original =
          card->original_id != NULL ? tps_catalog_find_card (catalog, card->original_id) : NULL;

      tps_build_add (&listed, original != NULL ? tps_card_get_spec (original) : card,
                     build->parts[i].count);
    }
  return listed;
}
