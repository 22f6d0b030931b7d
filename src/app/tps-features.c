/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-features.h"

#include "tps-advice-view.h"
#include "tps-bench-dialogs.h"
#include "tps-cards-view.h"
#include "tps-compare-actions.h"
#include "tps-compare-view.h"
#include "tps-computer-dialog.h"
#include "tps-cost-dialog.h"
#include "tps-entry-forms.h"
#include "tps-estimate-dialog.h"
#include "tps-import-actions.h"
#include "tps-machine-dialog.h"
#include "tps-models-view.h"
#include "tps-page-view.h"
#include "tps-plan-dialog.h"
#include "tps-prices-dialogs.h"
#include "tps-quote-actions.h"
#include "tps-shortlist-actions.h"
#include "tps-shortlist-view.h"
#include "tps-undo.h"
#include "tps-wish-sidebar.h"

#include <glib/gi18n.h>

const TpsView tps_views[] = {
  { "cards", N_ ("Cards"), "tps-card-symbolic", tps_cards_view_new },
  { "models", N_ ("Models"), "tps-model-symbolic", tps_models_view_new },
  { "advice", N_ ("Advice"), "tps-advice-symbolic", tps_advice_view_new, tps_wish_sidebar_new,
    tps_wish_sidebar_describe },
  { "compare", N_ ("Compare"), "tps-compare-symbolic", tps_compare_view_new },
  { "shortlist", N_ ("Shortlist"), "tps-shortlist-symbolic", tps_shortlist_view_new },
  { NULL },
};

void
tps_features_install (TpsShell *shell)
{
  tps_estimate_dialog_install (shell);
  tps_pages_install (shell);
  tps_compare_actions_install (shell);
  tps_computer_dialog_install (shell);
  tps_plan_dialog_install (shell);
  tps_prices_install (shell);
  tps_quote_actions_install (shell);
  tps_shortlist_actions_install (shell);
  tps_cost_dialog_install (shell);
  tps_import_actions_install (shell);
  tps_entry_forms_install (shell);
  tps_machine_dialog_install (shell);
  tps_bench_dialogs_install (shell);
  tps_undo_install (shell);
}
