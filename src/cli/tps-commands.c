/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-command.h"

extern const TpsCommand tps_command_accuracy;
extern const TpsCommand tps_command_advise;
extern const TpsCommand tps_command_cards;
extern const TpsCommand tps_command_compare;
extern const TpsCommand tps_command_estimate;
extern const TpsCommand tps_command_plan;
extern const TpsCommand tps_command_models;
extern const TpsCommand tps_command_show_model;
extern const TpsCommand tps_command_show_card;
extern const TpsCommand tps_command_list_cards;
extern const TpsCommand tps_command_list_models;
extern const TpsCommand tps_command_list_hosts;
extern const TpsCommand tps_command_import_model;
extern const TpsCommand tps_command_import_installed;
extern const TpsCommand tps_command_import_cards;
extern const TpsCommand tps_command_import_epoch;
extern const TpsCommand tps_command_add_model;
extern const TpsCommand tps_command_add_card;
extern const TpsCommand tps_command_edit_model;
extern const TpsCommand tps_command_edit_card;
extern const TpsCommand tps_command_remove_model;
extern const TpsCommand tps_command_remove_card;
extern const TpsCommand tps_command_remove_epoch;
extern const TpsCommand tps_command_detect;
extern const TpsCommand tps_command_import_bench;
extern const TpsCommand tps_command_bench_list;
extern const TpsCommand tps_command_bench_remove;
extern const TpsCommand tps_command_bench_correction;
extern const TpsCommand tps_command_import_quotes;
extern const TpsCommand tps_command_price_set;
extern const TpsCommand tps_command_price_list;
extern const TpsCommand tps_command_price_market;
extern const TpsCommand tps_command_price_remove;
extern const TpsCommand tps_command_rate_set;
extern const TpsCommand tps_command_rate_list;
extern const TpsCommand tps_command_rate_remove;
extern const TpsCommand tps_command_refresh;
extern const TpsCommand tps_command_import_catalogue;
extern const TpsCommand tps_command_remove_catalogue;
extern const TpsCommand tps_command_cost;
extern const TpsCommand tps_command_shortlist_add;
extern const TpsCommand tps_command_shortlist_edit;
extern const TpsCommand tps_command_shortlist_remove;
extern const TpsCommand tps_command_shortlist_rename;
extern const TpsCommand tps_command_shortlist_choose;
extern const TpsCommand tps_command_shortlist_set;
extern const TpsCommand tps_command_shortlist_list;
extern const TpsCommand tps_command_shortlist_show;
extern const TpsCommand tps_command_shortlist_export;
extern const TpsCommand tps_command_shortlist_import;

/* clang-format off */
const TpsCommand *const tps_commands[] = {
  &tps_command_advise,
  &tps_command_cards,
  &tps_command_estimate,
  &tps_command_models,
  &tps_command_compare,
  &tps_command_plan,
  &tps_command_cost,
  &tps_command_show_model,
  &tps_command_show_card,
  &tps_command_list_cards,
  &tps_command_list_models,
  &tps_command_list_hosts,
  &tps_command_import_model,
  &tps_command_import_installed,
  &tps_command_import_cards,
  &tps_command_import_epoch,
  &tps_command_add_model,
  &tps_command_add_card,
  &tps_command_edit_model,
  &tps_command_edit_card,
  &tps_command_remove_model,
  &tps_command_remove_card,
  &tps_command_remove_epoch,
  &tps_command_detect,
  &tps_command_import_bench,
  &tps_command_bench_list,
  &tps_command_bench_remove,
  &tps_command_bench_correction,
  &tps_command_import_quotes,
  &tps_command_price_set,
  &tps_command_price_list,
  &tps_command_price_market,
  &tps_command_price_remove,
  &tps_command_rate_set,
  &tps_command_rate_list,
  &tps_command_rate_remove,
  &tps_command_refresh,
  &tps_command_import_catalogue,
  &tps_command_remove_catalogue,
  &tps_command_shortlist_add,
  &tps_command_shortlist_edit,
  &tps_command_shortlist_remove,
  &tps_command_shortlist_rename,
  &tps_command_shortlist_choose,
  &tps_command_shortlist_set,
  &tps_command_shortlist_list,
  &tps_command_shortlist_show,
  &tps_command_shortlist_export,
  &tps_command_shortlist_import,
  &tps_command_accuracy,
  NULL,
};
/* clang-format on */
