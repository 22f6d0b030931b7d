/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-memory-rows.h"

#include "tps-choice-words.h"
#include "tps-units.h"

#include <glib/gi18n.h>

#define CHANNEL_BYTES 8

static const int sizes_gib[] = { 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024 };

/* Of desktops and laptops. Hosts of more channels follow these among the choices. */
static const struct
{
  const char *generation;
  int transfers_mts;
  int channels;
} kinds[] = {
  { "DDR4", 3200, 1 }, { "DDR4", 2400, 2 }, { "DDR4", 2666, 2 },
  { "DDR4", 3200, 2 }, { "DDR4", 3600, 2 }, { "DDR5", 4800, 2 },
  { "DDR5", 5600, 2 }, { "DDR5", 6000, 2 }, { "DDR5", 6400, 2 },
};

/* An array of TpsHost, whose sizes are not set. */
static GArray *
list_kinds (TpsCatalog *catalog)
{
  GPtrArray *hosts = tps_catalog_get_hosts (catalog);
  GArray *list = g_array_new (FALSE, FALSE, sizeof (TpsHost));

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_array_append_vals (list,
                         &(TpsHost){ .ram_gbs = kinds[i].channels * CHANNEL_BYTES
                                                * kinds[i].transfers_mts / 1000.0 },
                         1);
  for (guint i = 0; i < hosts->len; i++)
    {
      TpsHost host = tps_host_of (hosts->pdata[i]);

      if (host.spec->channels > 2)
        g_array_append_val (list, host);
    }
  return list;
}

static char *
name_kind (guint position, const TpsHost *host)
{
  if (host->spec != NULL)
    return g_strdup (tps_host_get_title (host->spec));
  /* Translators: a kind of memory, such as DDR4-3200. */
  return g_strdup_printf (kinds[position].channels == 1 ? _ ("%1$s-%2$d, one module")
                                                        : _ ("%1$s-%2$d, two channels"),
                          kinds[position].generation, kinds[position].transfers_mts);
}

static void
add_choice (TpsForm *form, const char *key, const char *title, GtkStringList *choices,
            guint selected)
{
  AdwComboRow *row = g_object_new (ADW_TYPE_COMBO_ROW, "title", title, "model", choices,
                                   "use-subtitle", TRUE, NULL);

  adw_combo_row_set_selected (row, selected);
  gtk_widget_add_css_class (GTK_WIDGET (row), "property");
  tps_form_add (form, key, row);
}

void
tps_form_add_memory (TpsForm *form, TpsCatalog *catalog, const TpsHost *host)
{
  g_autoptr (GArray) hosts = list_kinds (catalog);
  g_autoptr (GtkStringList) sizes = gtk_string_list_new (NULL);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint size = 0, kind = 0;

  for (guint i = 0; i < G_N_ELEMENTS (sizes_gib); i++)
    {
      gtk_string_list_take (sizes, tps_format_gib (sizes_gib[i]));
      if (fabs (sizes_gib[i] - host->ram_gib) < fabs (sizes_gib[size] - host->ram_gib))
        size = i;
    }
  for (guint i = 0; i < hosts->len; i++)
    {
      const TpsHost *each = &g_array_index (hosts, TpsHost, i);

      gtk_string_list_take (names, name_kind (i, each));
      if (fabs (each->ram_gbs - host->ram_gbs)
              < fabs (g_array_index (hosts, TpsHost, kind).ram_gbs - host->ram_gbs)
          || (each->spec != NULL && each->spec == host->spec))
        kind = i;
    }
  tps_row_page_add_group (tps_form_get_page (form), _ ("The Computer’s Own Memory"),
                          _ ("What does not fit on the card can run from here, more slowly."));
  add_choice (form, "ram-size", _ ("Size"), sizes, size);
  add_choice (form, "ram-kind", _ ("Kind"), names, kind);
}

TpsHost
tps_form_get_memory (TpsForm *form, TpsCatalog *catalog)
{
  g_autoptr (GArray) hosts = list_kinds (catalog);
  TpsHost host =
      g_array_index (hosts, TpsHost, adw_combo_row_get_selected (tps_form_find (form, "ram-kind")));

  host.ram_gib = sizes_gib[adw_combo_row_get_selected (tps_form_find (form, "ram-size"))];
  return host;
}

void
tps_own_computer (TpsState *state, const TpsBuild *build)
{
  TpsScenario scenario = *tps_state_get_scenario (state);

  scenario.host.ram_gib = build->host.ram_gib;
  scenario.host.ram_gbs = build->host.ram_gbs;
  tps_state_set_scenario (state, &scenario);
  tps_state_set_own_build (state, build);
}
