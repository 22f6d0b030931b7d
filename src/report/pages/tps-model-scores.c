/* SPDX-License-Identifier: GPL-3.0-or-later */

/* "How Good It Is" and "Where to Get It". */

#include "tps-downloads.h"
#include "tps-model-page-private.h"
#include "tps-quality-text.h"
#include "tps-scores.h"

static void
add_area_tile (TpsPage *page, TpsBlock *section, TpsModel *model, TpsArea area)
{
  TpsQuality quality = tps_model_get_quality (model, area);

  tps_block_add (
      section,
      (TpsBlock){ TPS_BLOCK_TILE, tps_quality_keys[area], .title = tps_area_get_title (area),
                  .value = tps_page_keep (page, tps_format_quality (quality)),
                  .text = tps_model_is_scored_in (model, area)
                              ? tps_page_keep (page, tps_describe_quality (area, quality.mean))
                              : _ ("Inferred from its other scores") });
}

static void
add_score (TpsPage *page, TpsBlock *fold, const TpsScore *score, gboolean names_variant)
{
  const TpsScoreRecord *record = score->record;
  gboolean is_link = record->url != NULL && tps_is_web_address (record->url);

  tps_block_add (
      fold,
      (TpsBlock){ TPS_BLOCK_ENTRY, .title = score->benchmark->name,
                  .text =
                      join_details (page, names_variant ? record->variant : NULL,
                                    g_str_equal (record->source, "notes") ? _ ("As others cite it")
                                                                          : score->source_name,
                                    tps_page_keep (page, tps_format_month (record->date))),
                  .value = tps_page_keep (page, g_str_equal (score->benchmark->unit, "percent")
                                                    ? tps_format_percent (record->score / 100)
                                                    : tps_format_number (record->score, 4)),
                  .link = { is_link ? TPS_LINK_WEB : TPS_LINK_NONE, record->url } });
}

static guint
count_scores (GArray *scores, gboolean are_independent, const TpsBenchmarkRecord *benchmark)
{
  guint n_scores = 0;

  for (guint i = 0; i < scores->len; i++)
    {
      const TpsScore *score = &g_array_index (scores, TpsScore, i);

      n_scores += score->is_independent == are_independent
                  && (benchmark == NULL || score->benchmark == benchmark);
    }
  return n_scores;
}

static void
add_scores (TpsPage *page, TpsBlock *section, GArray *scores, gboolean are_independent)
{
  guint n_scores = count_scores (scores, are_independent, NULL);
  TpsBlock *fold = tps_block_add (
      section,
      (TpsBlock){ TPS_BLOCK_FOLD, are_independent ? "independent_scores" : "maker_scores",
                  .title = are_independent ? _ ("Independent Tests") : _ ("Makers’ Own Figures"),
                  .text = say (page, ngettext ("%u score", "%u scores", n_scores), n_scores) });

  for (guint i = 0; i < scores->len; i++)
    {
      const TpsScore *score = &g_array_index (scores, TpsScore, i);

      if (score->is_independent == are_independent)
        add_score (page, fold, score, count_scores (scores, are_independent, score->benchmark) > 1);
    }
}

void
_tps_add_quality (TpsPage *page, TpsModel *model)
{
  g_autoptr (GArray) scores = tps_model_list_scores (model);
  TpsBlock *section;

  if (scores->len == 0)
    {
      if (tps_model_has_open_weights (model) && tps_model_get_kind (model) == TPS_MODEL_KIND_CHAT)
        tps_page_add_badge (page, _ ("Quality unknown"));
      return;
    }
  section = _tps_add_section (
      page, "quality", _ ("How Good It Is"),
      join_sentences (
          page, _ ("Points from published tests, where GPT-4o has 50 and GPT-5 has 70."),
          count_scores (scores, TRUE, NULL) == 0 ? _ (
              "Only makers’ own figures are on record, so these are marked down and less sure.")
          : scores->len == 1 ? _ ("Only one score is on record, so these are less sure.")
                             : NULL));
  for (TpsArea area = TPS_AREA_GENERAL; area < TPS_N_AREAS; area++)
    add_area_tile (page, section, model, area);
  add_scores (page, section, scores, TRUE);
  add_scores (page, section, scores, FALSE);
}

static void
add_repository (TpsPage *page, TpsBlock *section, const char *key, const char *title,
                const char *repository)
{
  if (repository != NULL)
    tps_block_add (section,
                   (TpsBlock){ TPS_BLOCK_ENTRY, key, .title = title, .text = repository,
                               .link = { TPS_LINK_WEB,
                                         say (page, "https://huggingface.co/%s", repository) } });
}

void
_tps_add_downloads (TpsPage *page, TpsModel *model)
{
  const TpsDownloads *downloads = tps_model_get_downloads (model);
  TpsBlock *section = _tps_add_section (page, "downloads", _ ("Where to Get It"), NULL);

  if (downloads->ollama_tag != NULL)
    tps_block_add (section,
                   (TpsBlock){ TPS_BLOCK_COMMAND, "ollama_tag", .title = _ ("For Ollama"),
                               .value = say (page, "ollama pull %s", downloads->ollama_tag) });
  add_repository (page, section, "gguf_repo", _ ("For llama.cpp and LM Studio"),
                  downloads->gguf_repo);
  add_repository (page, section, "mlx_repo", _ ("For MLX"), downloads->mlx_repo);
  add_repository (page, section, "server_repo", _ ("For vLLM and SGLang"), downloads->server_repo);
}
