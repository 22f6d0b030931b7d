/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-card-page-private.h"
#include "tps-model-page.h"
#include "tps-prose-private.h"
#include "tps-quality-text.h"

#define N_BEST_MODELS 10

static void
write_header (TpsPage *page, TpsCard *card)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);
  g_autofree char *badges = tps_card_dup_badges (card);
  g_auto (GStrv) each = g_strsplit (badges != NULL ? badges : "", " · ", -1);

  page->title = tps_card_get_name (card);
  page->subtitle = join_details (page, spec->vendor_name, tps_segment_label (spec->segment),
                                 as_date (page, spec->released));
  for (char **badge = each; *badge != NULL; badge++)
    tps_page_add_badge (page, tps_page_keep (page, g_strdup (*badge)));
}

static const char *
describe_price (TpsPage *page, const TpsPrice *price, const TpsOffer *offer)
{
  if (price->kind == TPS_PRICE_UNKNOWN)
    return _ ("None is on record");
  if (tps_price_is_from_launch (price))
    return price->kind == TPS_PRICE_ESTIMATED ? _ ("An estimate; today’s may differ widely")
                                              : _ ("Today’s may differ widely");
  return join_details (page, tps_page_keep (page, tps_price_describe (price)),
                       price->kind == TPS_PRICE_QUOTED ? offer->supplier : offer->source);
}

static void
add_glance (TpsPage *page, const TpsPageSource *source, TpsCard *card)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);
  TpsOffer offer;
  TpsPrice price = tps_price_book_price_card (source->prices, card,
                                              &(TpsPricePolicy){ .launch_prices = TRUE }, &offer);
  TpsBlock *section = _tps_add_section (page, "glance", _ ("At a Glance"), NULL);
  const char *amount = tps_page_keep (page, tps_price_format_amount (&price));

  tps_block_add (section, (TpsBlock){ TPS_BLOCK_TILE, .title = _ ("Memory"),
                                      .value = as_gib (page, spec->memory_gib),
                                      .text = spec->unified    ? _ ("Shared with the system")
                                              : spec->dies > 1 ? _ ("Divided between its GPUs")
                                                               : _ ("Decides what fits") });
  tps_block_add (section, (TpsBlock){ TPS_BLOCK_TILE, .title = _ ("Bandwidth"),
                                      .value = as_gbs (page, spec->bandwidth_gbs),
                                      .text = spec->dies > 1 ? _ ("Divided between its GPUs")
                                                             : _ ("Decides much of the speed") });
  tps_block_add (
      section,
      (TpsBlock){ TPS_BLOCK_TILE, "price",
                  .title = tps_price_is_from_launch (&price) ? _ ("Launch Price") : _ ("Price"),
                  .value = amount != NULL ? amount : C_ ("price", "Unknown"),
                  .text = describe_price (page, &price, &offer) });
}

static void
add_current_model (TpsPage *page, const TpsPageSource *source, TpsCard *card)
{
  TpsBuild build = tps_build_of_card (card, 1);
  TpsScenario scenario = tps_page_source_within_limit (source, source->model).scenario;
  TpsResult result = tps_result_of (source->model, &build, &scenario, NULL);
  TpsBlock *section = _tps_add_section (
      /* Translators: %s is a model. */
      page, "current_model", say (page, _ ("With %s"), tps_model_get_name (source->model)),
      _tps_describe_scenario (page, &scenario, result.estimate.context_tokens));

  _tps_add_outcome (page, section, &result, &scenario);
}

static void
add_model_entry (TpsPage *page, TpsBlock *section, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  const char *longest = as_token_limit (page, estimate->max_context_tokens);

  tps_block_add (
      section,
      (TpsBlock){
          TPS_BLOCK_ENTRY, .title = tps_model_get_name (result->model),
          .text = join_details (
              page, tps_page_keep (page, tps_label_quality (tps_result_get_quality (result).mean)),
              tps_page_keep (page, tps_column_format (tps_column_find ("parameters"), result)),
              estimate->quant_name,
              estimate->fit != TPS_FIT_COMFORTABLE ? tps_fit_label (estimate->fit) : NULL,
              longest != NULL ? say (page, _ ("Up to %s tokens"), longest) : NULL,
              tps_page_keep (page, tps_model_dup_badges (result->model))),
          .value = as_speed (page, estimate->decode_tps),
          .link = { TPS_LINK_MODEL, tps_model_get_id (result->model) } });
}

static void
add_models (TpsPage *page, TpsCard *card, GPtrArray *running)
{
  g_autoptr (GPtrArray) best = tps_results_take_first (running, "rank", TRUE, N_BEST_MODELS);
  TpsBlock *section;

  if (running->len == 0)
    {
      _tps_add_notice (page, "no_models", _ ("With these settings, this card runs no model."));
      return;
    }
  section = _tps_add_section (page, "models", _ ("What It Runs"),
                              _ ("The most capable of those that are fast enough to use."));
  for (guint i = 0; i < best->len; i++)
    add_model_entry (page, section, best->pdata[i]);
  tps_block_add (section,
                 (TpsBlock){ TPS_BLOCK_ENTRY, "all_models", .title = _ ("Every Model That It Runs"),
                             .value = as_count (page, running->len),
                             .link = { TPS_LINK_CARD_MODELS, tps_card_get_id (card) } });
}

TpsPage *
tps_card_page_new (const TpsPageSource *source, TpsCard *card, GPtrArray *running)
{
  TpsPage *page = tps_page_new ();

  write_header (page, card);
  add_glance (page, source, card);
  if (source->model != NULL && !tps_model_is_closed (source->model))
    add_current_model (page, source, card);
  add_models (page, card, running);
  _tps_add_card_specification (page, card);
  _tps_add_card_runtimes (page, card);
  _tps_add_card_measurements (page, card, source->models);
  tps_block_prune (&page->root);
  return page;
}
