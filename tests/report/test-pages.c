/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-card-page.h"
#include "tps-model-filter.h"
#include "tps-model-page.h"
#include "tps-model-sweep.h"
#include "tps-scenario-text.h"
#include "tps-test.h"
#include "tps-units.h"

/* Every page is written in each build, but the sanitizers make a whole sweep for each too slow. */
#ifdef __SANITIZE_ADDRESS__
#define SWEEP_STRIDE 12
#else
#define SWEEP_STRIDE 1
#endif
#define N_EXTREMES 10

static const char *const sample_models[] = { "internlm-xcomposer", "codefuse-13b", "codegeex" };

static GPtrArray *cards, *models;

static TpsPageSource
source_of (const char *settings)
{
  TpsPageSource source = { cards, models, NULL, tps_scenario_default () };
  g_auto (GStrv) words = g_strsplit (settings, " ", -1);

  for (char **pair = words; *pair != NULL; pair += 2)
    g_assert_true (tps_scenario_set (&source.scenario, pair[0], pair[1], NULL));
  g_assert_true (tps_scenario_validate (&source.scenario, NULL));
  return source;
}

static TpsModel *
find_model (const char *id)
{
  return tps_catalog_find_model (tps_test_catalog (), id);
}

static const TpsBlock *
get_block (const TpsPage *page, const char *key)
{
  const TpsBlock *block = tps_block_find (&page->root, key);

  if (block == NULL)
    g_error ("The page of %s has no “%s”", page->title, key);
  return block;
}

/* Takes the text. */
static void
assert_value (const TpsBlock *block, char *expected)
{
  g_assert_cmpstr (block->value, ==, expected);
  g_free (expected);
}

static GPtrArray *
thin_out (GPtrArray *all, guint stride)
{
  GPtrArray *some = g_ptr_array_new ();

  for (guint i = 0; i < all->len; i += stride)
    g_ptr_array_add (some, all->pdata[i]);
  return some;
}

static TpsPage *
write_card_page (const TpsPageSource *source, const TpsModelSweep *sweep, TpsCard *card)
{
  TpsBuild build = tps_build_of_card (card, 1);
  g_autoptr (GArray) results = tps_model_sweep_run (sweep, &build, NULL);
  g_autoptr (GPtrArray) running =
      tps_model_filter_apply (&(TpsModelFilter){ .only_running = TRUE }, results);

  return tps_card_page_new (source, card, running);
}

static gboolean
has_word (const char *text, const char *word)
{
  for (const char *at = text; (at = strstr (at, word)) != NULL; at++)
    if ((at == text || !g_ascii_isalpha (at[-1])) && !g_ascii_isalpha (at[strlen (word)])
        && (guchar) at[strlen (word)] < 0x80)
      return TRUE;
  return FALSE;
}

/* What is wrong with a text that a page wrote; NULL if nothing is. */
static const char *
find_flaw (const char *text)
{
  static const char *const marks[] = { "(null)", "  ", " .", ". .",   " ,", "()",
                                       "· ·",    "%s", "%u", "&amp;", "</" };

  if (*text == '\0' || *text == ' ' || g_str_has_suffix (text, " "))
    return "a blank";
  if (!g_utf8_validate (text, -1, NULL))
    return "broken UTF-8";
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (strstr (text, marks[i]) != NULL)
      return marks[i];
  return has_word (text, "nan") || has_word (text, "inf") ? "not a number" : NULL;
}

static void
check_link (const TpsLink *link)
{
  if (link->kind == TPS_LINK_WEB)
    g_assert_true (tps_is_web_address (link->target));
  else if (link->kind == TPS_LINK_MODEL)
    g_assert_nonnull (find_model (link->target));
  else if (link->kind == TPS_LINK_CARD || link->kind == TPS_LINK_CARD_MODELS)
    g_assert_nonnull (tps_catalog_find_card (tps_test_catalog (), link->target));
}

/* Names and titles that the record quotes are other people's spelling. */
static gboolean
is_quoted (const TpsBlock *block)
{
  return g_strcmp0 (block->key, "authors") == 0 || g_strcmp0 (block->key, "reference") == 0;
}

static void
check_block (const TpsPage *page, const TpsBlock *block)
{
  g_autofree char *chart = block->chart != NULL ? tps_chart_describe (block->chart) : NULL;
  const char *texts[] = { block->lead, block->title, is_quoted (block) ? NULL : block->value,
                          block->text, block->mark,  chart };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] != NULL && find_flaw (texts[i]) != NULL)
      g_error ("The page of %s has “%s” in “%s”", page->title, find_flaw (texts[i]), texts[i]);
  if (block->kind == TPS_BLOCK_PARAGRAPH || block->kind == TPS_BLOCK_QUESTION
      || block->kind == TPS_BLOCK_NOTICE)
    g_assert_true (g_str_has_suffix (block->text, "."));
  if (block->kind == TPS_BLOCK_SECTION || block->kind == TPS_BLOCK_FOLD)
    g_assert_cmpuint (tps_block_count_children (block), >, 0);
  check_link (&block->link);
  for (guint i = 0; i < tps_block_count_children (block); i++)
    check_block (page, block->children->pdata[i]);
}

/* Takes the page. */
static void
check_page (TpsPage *page)
{
  g_autoptr (GString) text = tps_page_write_text (page);

  g_assert_cmpstr (find_flaw (page->title), ==, NULL);
  g_assert_cmpstr (find_flaw (page->subtitle), ==, NULL);
  g_assert_null (strstr (text->str, "(null)"));
  g_assert_null (strstr (text->str, ") (Data centre)"));
  check_block (page, &page->root);
  tps_page_free (page);
}

static void
check_model_pages (const char *settings, guint page_stride, guint sweep_stride)
{
  g_autoptr (GPtrArray) swept = thin_out (cards, sweep_stride);
  TpsPageSource source = source_of (settings);

  source.cards = swept;
  for (guint i = 0; i < models->len; i += page_stride)
    {
      source.own_build = tps_build_of_card (cards->pdata[i % cards->len], 1);
      check_page (tps_model_page_new (&source, models->pdata[i]));
    }
}

static void
check_card_pages (const char *settings, guint page_stride, guint sweep_stride)
{
  g_autoptr (GPtrArray) swept = thin_out (models, sweep_stride);
  TpsPageSource source = source_of (settings);
  g_autoptr (TpsModelSweep) sweep = tps_model_sweep_new (swept, &source.scenario, NULL);

  for (guint i = 0; i < cards->len; i += page_stride)
    {
      source.model = models->pdata[i % models->len];
      check_page (write_card_page (&source, sweep, cards->pdata[i]));
    }
}

static void
test_every_model (void)
{
  check_model_pages ("", 1, SWEEP_STRIDE);
}

static void
test_every_card (void)
{
  check_card_pages ("", 1, 16 * SWEEP_STRIDE);
}

static void
test_other_scenarios (void)
{
  static const char *const settings[] = {
    "method bandwidth",
    "runtime server users 20",
    "runtime server quant NVFP4 kv-type fp8",
    "offload auto context 128k",
    "context 16M users 4096",
    "context 1 min-quant Q2_K",
    "backend metal quant F16 reserve-gib 64",
  };

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      check_model_pages (settings[i], 29 + i, 4 * SWEEP_STRIDE);
      check_card_pages (settings[i], 29 + i, 4 * SWEEP_STRIDE);
    }
}

static gboolean
is_recorded (const TpsField *field, gconstpointer record)
{
  return tps_field_is_text (field) ? tps_field_text (field, record) != NULL
                                   : tps_field_number (field, record) > 0;
}

static void
test_every_recorded_field (void)
{
  /* These are the page's title, or qualify another field. */
  const char *const elsewhere[] = { "id", "name", "utilisation_kind", "unsourced_fields", NULL };
  TpsPageSource source = source_of ("");

  for (guint i = 0; i < G_N_ELEMENTS (sample_models); i++)
    {
      TpsModel *model = find_model (sample_models[i]);
      g_autoptr (TpsPage) page = tps_model_page_new (&source, model);
      guint n_shown = 0;

      g_assert_cmpstr (page->title, ==, tps_model_get_name (model));
      for (guint k = 0; k < tps_model_schema.n_fields; k++)
        {
          const TpsField *field = &tps_model_schema.fields[k];

          if (g_strv_contains (elsewhere, field->key)
              || !is_recorded (field, tps_model_get_record (model)))
            continue;
          g_assert_nonnull (get_block (page, field->key)->value);
          n_shown++;
        }
      g_assert_cmpuint (n_shown, >=, 20);
    }
}

static void
test_record_wording (void)
{
  TpsPageSource source = source_of ("");
  g_autoptr (TpsPage) page = tps_model_page_new (&source, find_model ("internlm-xcomposer"));

  g_assert_cmpstr (page->subtitle, ==, "Shanghai AI Lab · 7B parameters · 26 September 2023");
  g_assert_cmpstr (get_block (page, "training_flop")->value, ==, "5.3 × 10²¹ FLOP");
  g_assert_cmpstr (get_block (page, "training_tokens")->value, ==, "126 billion");
  g_assert_cmpstr (get_block (page, "training_hours")->value, ==, "80 h (3 days)");
  g_assert_cmpstr (get_block (page, "power_w")->value, ==, "102 kW");
  g_assert_cmpstr (get_block (page, "base_model")->link.target, ==, "internlm");
  g_assert_cmpstr (get_block (page, "link")->link.target, ==, "https://arxiv.org/abs/2309.15112");
  g_assert_null (tps_block_find (&page->root, "batch_size"));
}

static double
number_in (JsonArray *rows, guint position, const char *key)
{
  return json_object_get_double_member (json_array_get_object_element (rows, position), key);
}

static const char *
text_in (JsonArray *rows, guint position, const char *key)
{
  return json_object_get_string_member (json_array_get_object_element (rows, position), key);
}

static void
assert_lists_first_rows (const TpsBlock *fold, JsonArray *rows)
{
  g_assert_cmpuint (tps_block_count_children (fold), ==, N_EXTREMES);
  for (guint i = 0; i < N_EXTREMES; i++)
    {
      const TpsBlock *entry = fold->children->pdata[i];

      g_assert_cmpstr (entry->link.target, ==, text_in (rows, i, "card_id"));
      assert_value (entry, tps_format_speed_with_unit (number_in (rows, i, "decode_tps")));
    }
}

/* The summary is worked out again here, from the table that `cards` prints. */
static void
check_summary (const char *id, const char *method)
{
  g_autofree char *settings = g_strconcat ("method ", method, NULL);
  TpsPageSource source = source_of (settings);
  g_autoptr (TpsPage) page = tps_model_page_new (&source, find_model (id));
  g_autoptr (JsonNode) shown = tps_test_cli_json ("show model %s --%s", id, settings);
  g_autoptr (JsonNode) by_speed = tps_test_cli_json ("cards --model %s --%s", id, settings);
  g_autoptr (JsonNode) by_size =
      tps_test_cli_json ("cards --model %s --%s --sort memory_gib:asc --limit 10", id, settings);
  g_autoptr (GHashTable) quants = g_hash_table_new (g_str_hash, g_str_equal);
  JsonObject *summary = json_node_get_object (shown);
  JsonArray *rows = json_node_get_array (by_speed), *smallest = json_node_get_array (by_size);
  guint n = json_array_get_length (rows), n_readable = 0;
  double median =
      (number_in (rows, (n - 1) / 2, "decode_tps") + number_in (rows, n / 2, "decode_tps")) / 2;

  for (guint i = 0; i < n; i++)
    {
      n_readable += number_in (rows, i, "decode_tps") > 10;
      g_hash_table_add (quants, (gpointer) text_in (rows, i, "quant"));
    }
  g_assert_cmpint (json_object_get_int_member (summary, "cards_running"), ==, n);
  g_assert_cmpint (json_object_get_int_member (summary, "above_reading_speed"), ==, n_readable);
  g_assert_cmpint (json_object_get_int_member (summary, "quant_levels"), ==,
                   g_hash_table_size (quants));
  tps_assert_close (json_object_get_double_member (summary, "median_tps"), median, 1e-4);
  g_assert_cmpstr (json_object_get_string_member (summary, "fastest_card_id"), ==,
                   text_in (rows, 0, "card_id"));
  g_assert_cmpstr (json_object_get_string_member (summary, "smallest_card_id"), ==,
                   text_in (smallest, 0, "card_id"));

  assert_value (get_block (page, "cards_running"), tps_format_count (n));
  assert_value (get_block (page, "above_reading_speed"), tps_format_count (n_readable));
  assert_value (get_block (page, "median_tps"), tps_format_speed_with_unit (median));
  assert_value (get_block (page, "fastest_card_id"),
                tps_format_speed_with_unit (number_in (rows, 0, "decode_tps")));
  assert_value (get_block (page, "smallest_card_id"),
                tps_format_gib (number_in (smallest, 0, "memory_gib")));
  assert_lists_first_rows (get_block (page, "fastest"), rows);
  assert_lists_first_rows (get_block (page, "smallest"), smallest);
}

static void
test_summaries_agree_with_tables (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (sample_models); i++)
    {
      check_summary (sample_models[i], "calibrated");
      check_summary (sample_models[i], "bandwidth");
    }
}

/* The figures that the bandwidth rule's own calculator publishes. */
static void
test_nearest_miss (void)
{
  static const struct
  {
    const char *id;
    double gib;
  } misses[] = { { "internlm-xcomposer", 1.3 }, { "codefuse-13b", 3.2 } };

  for (guint i = 0; i < G_N_ELEMENTS (misses); i++)
    {
      g_autoptr (JsonNode) shown =
          tps_test_cli_json ("show model %s --method bandwidth --context 4096", misses[i].id);

      g_assert_cmpfloat_with_epsilon (
          json_object_get_double_member (json_node_get_object (shown), "nearest_miss_gib"),
          misses[i].gib, 0.05);
    }
}

static void
test_answers (void)
{
  TpsPageSource source = source_of ("");
  g_autoptr (TpsPage) dense = tps_model_page_new (&source, find_model ("qwen3-32b"));
  g_autoptr (TpsPage) huge = tps_model_page_new (&source, find_model ("kimi-k2.5"));

  g_assert_true (g_str_has_prefix (get_block (dense, "on_12")->text, "No."));
  g_assert_true (g_str_has_prefix (get_block (dense, "on_24")->text, "Yes"));
  g_assert_true (g_str_has_prefix (get_block (dense, "two_cards")->text, "No."));
  tps_assert_contains (get_block (dense, "no_fit")->text, "in the computer’s memory, at about");
  tps_assert_contains (get_block (dense, "meaning_architecture")->text, "dense model:");
  g_assert_cmpuint (tps_block_count_children (get_block (dense, "steps")), ==, 6);

  tps_assert_contains (get_block (huge, "meaning_architecture")->text, "mixture of experts:");
  tps_assert_contains (get_block (huge, "which_card")->text, "No single card runs it. 2× ");
  g_assert_cmpstr (get_block (huge, "cards_running")->value, ==, "0");
  g_assert_null (tps_block_find (&huge->root, "median_tps"));
  g_assert_null (tps_block_find (&huge->root, "extremes"));
}

static void
test_closed_model (void)
{
  TpsPageSource source = source_of ("");
  g_autoptr (TpsPage) page = tps_model_page_new (&source, find_model ("gpt-4-mar-2023"));
  g_autoptr (GString) text = tps_page_write_text (page);
  g_autoptr (JsonNode) shown = tps_test_cli_json ("show model gpt-4-mar-2023");

  tps_assert_contains (get_block (page, "closed")->text, "cannot be run on your own hardware");
  g_assert_cmpstr (get_block (page, "organisation")->value, ==, "OpenAI");
  g_assert_null (strstr (text->str, "tokens/s"));
  g_assert_true (json_object_get_null_member (json_node_get_object (shown), "median_tps"));
}

static void
test_only_web_links_open (void)
{
  static const char *const refused[] = {
    "file:///tmp/model", "javascript:alert(1)", "ftp://example.org/x",  "example.org",
    "https://",          "http:example.org",    " https://example.org", ""
  };
  g_autoptr (TpsCatalog) catalog = tps_catalog_new ();
  TpsModelRecord record = *tps_model_get_record (find_model ("codegeex"));
  TpsPageSource source = source_of ("");
  g_autoptr (TpsPage) page = NULL;

  g_assert_true (tps_is_web_address ("http://example.org"));
  g_assert_true (tps_is_web_address ("HTTPS://example.org/a%20b?c#d"));
  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (tps_is_web_address (refused[i]));

  record.link = refused[0];
  tps_catalog_put_model (catalog, &record, NULL, TPS_ORIGIN_USER);
  page = tps_model_page_new (&source, tps_catalog_find_model (catalog, "codegeex"));
  g_assert_cmpstr (get_block (page, "link")->value, ==, refused[0]);
  g_assert_cmpint (get_block (page, "link")->link.kind, ==, TPS_LINK_NONE);
}

static void
test_quality_section (void)
{
  TpsPageSource source = source_of ("context 8k");
  g_autoptr (TpsPage) tested = tps_model_page_new (&source, find_model ("qwen3-32b"));
  g_autoptr (TpsPage) claimed = tps_model_page_new (&source, find_model ("inkling-2-mini"));
  g_autoptr (TpsPage) unknown = tps_model_page_new (&source, find_model ("gpt-2-124m"));

  tps_assert_contains (get_block (tested, "quality_coding")->value, " ± ");
  g_assert_cmpuint (tps_block_count_children (get_block (tested, "independent_scores")), >, 10);
  g_assert_null (tps_block_find (&tested->root, "quality_vision"));
  g_assert_cmpstr (get_block (tested, "ollama_tag")->value, ==, "ollama pull qwen3:32b");

  tps_assert_contains (get_block (claimed, "quality")->text, "Only makers’ own figures");
  tps_assert_contains (get_block (claimed, "quality_maths")->text, "Inferred");
  g_assert_null (tps_block_find (&claimed->root, "independent_scores"));

  g_assert_null (tps_block_find (&unknown->root, "quality"));
  g_assert_true (g_strv_contains (unknown->badges, "Quality unknown"));
}

static void
test_card_page (void)
{
  TpsResult result = tps_test_estimate ("qwen3-8b", "RTX 3060 12GB", "context", "16k", NULL);
  TpsPageSource source = source_of ("context 16k");
  g_autoptr (TpsPriceBook) prices = tps_price_book_new_from_catalog ();
  g_autoptr (TpsModelSweep) sweep = tps_model_sweep_new (models, &source.scenario, NULL);
  g_autoptr (JsonNode) listed = tps_test_cli_json ("models --card 'RTX 3060 12GB' --context 16k");
  g_autoptr (JsonNode) shown = tps_test_cli_json ("show card 'RTX 3060 12GB' --context 16k");
  g_autoptr (TpsRun) printed =
      tps_test_cli ("show card 'RTX 3060 12GB' --context 16k --model qwen3-8b");
  guint n_running = json_array_get_length (json_node_get_array (listed));
  g_autoptr (TpsPage) page = NULL;
  g_autoptr (GString) text = NULL;

  source.model = result.model;
  source.prices = prices;
  page = write_card_page (&source, sweep, tps_result_get_card (&result));
  text = tps_page_write_text (page);
  assert_value (get_block (page, "decode_tps"),
                tps_format_speed_with_unit (result.estimate.decode_tps));
  assert_value (get_block (page, "all_models"), tps_format_count (n_running));
  g_assert_cmpstr (get_block (page, "bandwidth_gbs")->value, ==, "360 GB/s");
  g_assert_cmpstr (get_block (page, "llama.cpp")->value, ==, "CUDA, Vulkan");
  g_assert_cmpuint (tps_block_count_children (get_block (page, "measurements")), >, 0);
  g_assert_cmpint (json_object_get_int_member (json_node_get_object (shown), "models_running"), ==,
                   n_running);
  g_assert_true (g_str_has_prefix (printed->out, text->str));
  tps_assert_contains (printed->out,
                       text_in (json_node_get_array (listed), n_running - 1, "model"));
}

static void
test_unknown_names (void)
{
  g_autoptr (TpsRun) card = tps_test_cli ("show card 'RTX 3091'");
  g_autoptr (TpsRun) model = tps_test_cli ("show model 'no such thing'");

  g_assert_cmpint (card->status, ==, 2);
  g_assert_cmpstr (card->out, ==, "");
  tps_assert_contains (card->err, "RTX 3090");
  g_assert_cmpint (model->status, ==, 2);
}

int
main (int argc, char **argv)
{
  int status;

  tps_test_init (&argc, &argv);
  cards = tps_catalog_dup_cards (tps_test_catalog ());
  models = tps_catalog_dup_models (tps_test_catalog ());
  g_test_add_func ("/pages/recorded-fields", test_every_recorded_field);
  g_test_add_func ("/pages/record-wording", test_record_wording);
  g_test_add_func ("/pages/summaries", test_summaries_agree_with_tables);
  g_test_add_func ("/pages/nearest-miss", test_nearest_miss);
  g_test_add_func ("/pages/answers", test_answers);
  g_test_add_func ("/pages/closed", test_closed_model);
  g_test_add_func ("/pages/links", test_only_web_links_open);
  g_test_add_func ("/pages/quality", test_quality_section);
  g_test_add_func ("/pages/card", test_card_page);
  g_test_add_func ("/pages/unknown-names", test_unknown_names);
  g_test_add_func ("/pages/every-model", test_every_model);
  g_test_add_func ("/pages/every-card", test_every_card);
  g_test_add_func ("/pages/other-scenarios", test_other_scenarios);
  status = g_test_run ();
  g_ptr_array_unref (cards);
  g_ptr_array_unref (models);
  return status;
}
