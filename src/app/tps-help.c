/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-help.h"

#include "tps-glossary.h"
#include "tps-row-page.h"
#include "tps-rows.h"

#include <glib/gi18n.h>

static const struct
{
  const char *question;
  const char *answer;
  const char *view;
} jobs[] = {
  { N_ ("What should I buy?"), N_ ("Give Advice a purpose and a budget"), "advice" },
  { N_ ("What does my computer run?"), N_ ("Choose your card in Models"), "models" },
  { N_ ("Which cards run this model?"), N_ ("Choose it in the sidebar, and look at Cards"),
    "cards" },
  { N_ ("Which of these is better?"), N_ ("Put up to six builds side by side in Compare"),
    "compare" },
  { N_ ("What do I order, or should I rent?"), N_ ("Add builds to the Shortlist"), "shortlist" },
};

static void
fill (TpsRowPage *page, TpsState *state, const char *unused)
{
  tps_row_page_add_group (page, _ ("Where to Start"), NULL);
  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    tps_row_set_link (
        tps_row_page_add (page, tps_row_new (_ (jobs[i].question), _ (jobs[i].answer))),
        "go-next-symbolic", "win.view", jobs[i].view);
  tps_row_page_add_group (page, _ ("What the Words Mean"), NULL);
  for (const TpsTerm *term = tps_glossary; term->term != NULL; term++)
    tps_row_page_add (page, tps_row_new (_ (term->term), _ (term->meaning)));
}

void
tps_help_present (GtkWidget *parent)
{
  tps_present_live_page (parent, _ ("Help"), fill, NULL);
}
