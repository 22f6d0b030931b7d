/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-advice-words.h"

#include "tps-columns.h"
#include "tps-launch.h"
#include "tps-quality-text.h"
#include "tps-setups.h"
#include "tps-units.h"

#include <glib/gi18n.h>

static const struct
{
  const char *id;
  const char *title;
  const char *summary;
} task_words[] = {
  { "chat", NC_ ("task", "Chat"), N_ ("Questions, writing and everyday help") },
  { "coding", NC_ ("task", "Coding"), N_ ("Help with code that you paste or select") },
  { "agents", NC_ ("task", "Coding Agents"), N_ ("Tools that read and change a whole project") },
  { "maths", NC_ ("task", "Maths"), N_ ("Problems that take long reasoning") },
  { "vision", NC_ ("task", "Images"), N_ ("Questions about photos, screenshots and scans") },
};

const char *
tps_task_get_title (const TpsTask *task)
{
  for (guint i = 0; i < G_N_ELEMENTS (task_words); i++)
    if (g_str_equal (task_words[i].id, task->id))
      return g_dpgettext2 (NULL, "task", task_words[i].title);
  return task->id;
}

const char *
tps_task_get_summary (const TpsTask *task)
{
  for (guint i = 0; i < G_N_ELEMENTS (task_words); i++)
    if (g_str_equal (task_words[i].id, task->id))
      return _ (task_words[i].summary);
  return "";
}

const char *
tps_advice_role_label (TpsAdviceRole role)
{
  static const char *const labels[] = {
    NC_ ("advice", "Recommended"), NC_ ("advice", "Cheaper"),         NC_ ("advice", "Faster"),
    NC_ ("advice", "Alternative"), NC_ ("advice", "Uncertain Price"), NC_ ("advice", "Slower"),
    NC_ ("advice", "Over Budget"),
  };

  return g_dpgettext2 (NULL, "advice", labels[role]);
}

static char *
explain_absence (const TpsAdvice *advice)
{
  g_autofree char *least = NULL;

  if (!advice->has_computers)
    return g_strdup (_ ("No computer of this kind has a current price."));
  if (advice->wish.model != NULL && !tps_model_can_do_task (advice->wish.model, &advice->wish))
    return g_strdup_printf (tps_model_get_kind (advice->wish.model) == TPS_MODEL_KIND_ENCODER
                                ? _ ("%s writes no text, so there is no speed to advise by.")
                                : _ ("%s is not known to read images."),
                            tps_model_get_name (advice->wish.model));
  if (!advice->is_possible && (advice->has_setups || advice->wish.scenario.quant != NULL))
    return g_strdup (_ (
        "No computer with a current price runs this at any speed. It needs too much memory, or the software, the maker and the format do not go together."));
  if (!advice->has_setups)
    return g_strdup (_ ("No model of known quality suits these settings. Try a shorter context."));
  if (tps_advice_get_next_step (advice) == NULL)
    return g_strdup (_ (
        "No computer with a current price does this, whatever the budget. Try a lower speed, a longer wait or a shorter context."));
  least = tps_choice_dup_price (&tps_advice_get_next_step (advice)->choice);
  if (tps_build_is_set (&advice->wish.owned))
    return g_strdup_printf (
        _ ("Your computer cannot do this within the budget. The least that would do costs %s."),
        least);
  return g_strdup_printf (
      _ ("No computer within the budget does this. The cheapest that does costs %s."), least);
}

char *
tps_advice_dup_verdict (const TpsAdvice *advice)
{
  const TpsAdviceRow *best = tps_advice_get_best (advice);
  gboolean is_free = best != NULL && best->choice.bill.total.amount.units == 0;
  gboolean may_buy =
      advice->wish.limits.budget.units > 0 || !tps_money_is_known (advice->wish.limits.budget);

  if (best == NULL)
    return explain_absence (advice);
  if (advice->wish.model != NULL && tps_choice_is_squeezed (&best->choice)
      && advice->wish.scenario.quant == NULL)
    return g_strdup (_ ("It runs fast enough only when squeezed hard, which costs some quality."));
  if (advice->wish.model != NULL)
    return g_strdup (is_free ? _ ("Your computer runs it fast enough already.")
                             : _ ("The cheapest way to run it fast enough, with room for error."));
  if (!tps_wish_accepts (&advice->wish, best->choice.merit, TRUE))
    return g_strdup (
        _ ("Only weak models run fast enough on your computer. Do not expect much of this one."));
  if (is_free && !may_buy && advice->second_card_is_idle)
    return g_strdup (_ (
        "The most capable model that your computer runs fast enough. A second card would not give you a clearly better one."));
  if (is_free)
    return g_strdup (
        may_buy ? _ ("Keep your money: nothing within the budget runs a clearly better model.")
                : _ ("The most capable model that your computer runs fast enough."));
  return g_strdup (
      _ ("Nothing within the budget runs a clearly better model, and nothing as good costs less."));
}

static void
append_lines (GString *text, GStrv lines)
{
  for (char **line = lines; *line != NULL; line++)
    g_string_append_printf (text, "  %s\n", *line);
  g_strfreev (lines);
}

static void
append_bill (GString *text, const TpsBill *bill)
{
  for (const TpsBillLine *line = bill->lines; line < bill->lines + bill->n_lines; line++)
    if (tps_bill_line_is_bought (line))
      {
        TpsPrice price = tps_price_times (line->unit_price, line->quantity);
        g_autofree char *title = tps_bill_line_dup_title (line);
        g_autofree char *amount = tps_price_format_amount (&price);
        g_autofree char *facts = tps_bill_line_dup_facts (line);

        g_string_append_printf (text, "  %s: %s (%s)\n", title, amount, facts);
      }
}

void
tps_advice_append_best (const TpsAdvice *advice, GString *text)
{
  const TpsChoice *best = &tps_advice_get_best (advice)->choice;
  g_autofree char *computer = tps_choice_dup_computer (best);
  g_autofree char *price = tps_choice_dup_price (best);
  g_autofree char *verdict = tps_advice_dup_verdict (advice);
  g_autofree char *landmark =
      tps_describe_quality (advice->wish.area, tps_result_get_quality (&best->result).mean);
  g_autofree char *allowance = tps_choice_dup_allowance (best);
  g_autofree char *note = tps_launch_note (&best->result);
  g_autofree char *command = tps_launch_command (&best->result);

  g_string_append_printf (text, "%s — %s — %s\n%s\n", tps_model_get_name (best->result.model),
                          computer, price, verdict);
  if (landmark != NULL)
    g_string_append_printf (text, "  %s\n", landmark);
  append_bill (text, &best->bill);
  if (best->bill.total.cautious > best->bill.total.comparable)
    g_string_append_printf (text, "  %s\n", allowance);
  append_lines (text, tps_choice_dup_settings (best));
  append_lines (text, tps_choice_dup_cautions (best, &advice->wish));
  if (command != NULL)
    g_string_append_printf (text, "\n  %s\n", command);
  if (note != NULL)
    g_string_append_printf (text, "  %s\n", note);
  g_string_append_c (text, '\n');
}

static const char *const people_keys[] = { "model",        "quality",       "quant", "decode_tps",
                                           "decode_range", "first_token_s", NULL };
static const char *const machine_keys[] = { "quality", "power_w", "slots", "supply_w", NULL };

static void
put_for_people (TpsSheet *sheet, const TpsAdviceRow *row)
{
  g_autofree char *price = tps_price_format_amount (&row->choice.bill.total);
  g_autofree char *computer = tps_choice_dup_computer (&row->choice);
  g_autofree char *facts = tps_choice_dup_price_facts (&row->choice);

  tps_sheet_put_text (sheet, tps_advice_role_label (row->role));
  tps_sheet_put_figure (sheet, price);
  tps_columns_put (sheet, people_keys, &row->choice.result, TPS_SHEET_TABLE);
  tps_sheet_put_text (sheet, computer);
  tps_sheet_put_text (sheet, facts);
}

static void
put_amount (TpsSheet *sheet, const TpsPrice *price)
{
  g_autofree char *digits = tps_money_to_decimal (price->amount);

  tps_sheet_put_decimal (sheet, digits);
}

static const char *const own_keys[] = {
  "total_price", "cards_price", "host_price", "memory_price", "host_id",        "ram_gib",
  "ram_gbs",     "build_id",    "deal",       "supplier",     "whole_computer", "users",
  "prompt",      "images",      "misses",     "cautions",
};

static void
put_for_programs (TpsSheet *sheet, const TpsAdviceRow *row, const TpsWish *wish,
                  TpsSheetFormat format)
{
  static const char *const role_ids[] = { "best",   "cheaper", "faster", "option",
                                          "option", "option",  "option" };
  static const char *const miss_ids[] = {
    [TPS_ADVICE_BARGAIN] = "price", [TPS_ADVICE_PATIENT] = "speed", [TPS_ADVICE_UPGRADE] = "budget"
  };
  static const char *const deal_ids[] = { "keep", "add-card", "replace-card", "new-computer" };
  const TpsChoice *choice = &row->choice;
  const TpsBuild *build = &choice->result.build;
  gboolean is_one_piece = build->n_parts > 0 && build->parts[0].card->unified;
  g_auto (GStrv) cautions = tps_choice_dup_cautions (choice, wish);
  g_autofree char *joined = g_strjoinv (" ", cautions);
  const char *supplier = NULL;

  for (guint i = 0; i < choice->bill.n_lines && supplier == NULL; i++)
    if (choice->bill.lines[i].offer.kind == TPS_PRICE_QUOTED)
      supplier = choice->bill.lines[i].offer.supplier;
  tps_sheet_put_text (sheet, role_ids[row->role]);
  tps_columns_put (sheet, tps_estimate_keys, &choice->result, format);
  tps_columns_put (sheet, machine_keys, &choice->result, format);
  put_amount (sheet, &choice->bill.total);
  put_amount (sheet, &choice->bill.cards);
  put_amount (sheet, &choice->bill.host);
  put_amount (sheet, &choice->bill.memory);
  tps_sheet_put_text (sheet, build->host.spec != NULL ? build->host.spec->id : NULL);
  tps_sheet_put_number (sheet,
                        !is_one_piece && build->host.ram_gib > 0 ? build->host.ram_gib : NAN);
  tps_sheet_put_number (sheet,
                        !is_one_piece && build->host.ram_gbs > 0 ? build->host.ram_gbs : NAN);
  tps_sheet_put_text (sheet, tps_build_get_id (build));
  tps_sheet_put_text (sheet, deal_ids[choice->deal]);
  tps_sheet_put_text (sheet, supplier);
  tps_sheet_put_flag (sheet, is_one_piece);
  tps_sheet_put_number (sheet, choice->scenario.users);
  tps_sheet_put_number (sheet, choice->scenario.prompt_tokens);
  tps_sheet_put_text (sheet, choice->scenario.images ? "on" : "off");
  tps_sheet_put_text (sheet, miss_ids[row->role]);
  tps_sheet_put_text (sheet, joined[0] != '\0' ? joined : NULL);
}

TpsSheet *
tps_advice_to_sheet (const TpsAdvice *advice, gboolean with_misses, TpsSheetFormat format)
{
  GArray *lists[] = { advice->rows, with_misses ? advice->misses : NULL, NULL };
  TpsSheet *sheet = tps_sheet_new ();

  tps_sheet_add_column (sheet, "role", "");
  if (format == TPS_SHEET_TABLE)
    {
      tps_sheet_add_column (sheet, "total_price", _ ("Total"));
      tps_columns_add (sheet, people_keys);
      tps_sheet_add_column (sheet, "computer", _ ("Computer"));
      tps_sheet_add_column (sheet, "price_kind", _ ("Price"));
    }
  else
    {
      tps_columns_add (sheet, tps_estimate_keys);
      tps_columns_add (sheet, machine_keys);
      for (guint i = 0; i < G_N_ELEMENTS (own_keys); i++)
        tps_sheet_add_column (sheet, own_keys[i], NULL);
    }
  for (GArray **list = lists; *list != NULL; list++)
    for (guint i = 0; i < (*list)->len; i++)
      if (format == TPS_SHEET_TABLE)
        put_for_people (sheet, &g_array_index (*list, TpsAdviceRow, i));
      else
        put_for_programs (sheet, &g_array_index (*list, TpsAdviceRow, i), &advice->wish, format);
  return sheet;
}
