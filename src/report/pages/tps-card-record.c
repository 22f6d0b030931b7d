/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-card-page-private.h"
#include "tps-explanation.h"
#include "tps-measurement.h"
#include "tps-prose-private.h"
#include "tps-support.h"

static TpsBlock *
add_fact (TpsBlock *parent, const char *key, const char *title, const char *value)
{
  return tps_block_add (parent, (TpsBlock){ TPS_BLOCK_FACT, key, .title = title, .value = value });
}

static TpsBlock *
add_fold (TpsBlock *section, const char *title, const char *text, gboolean is_open)
{
  return tps_block_add (
      section, (TpsBlock){ TPS_BLOCK_FOLD, .title = title, .text = text, .is_open = is_open });
}

/* A macro, so that the compiler still checks the format. */
#define with_unit(page, format, figure, digits)                                                    \
  (isnan (figure) ? NULL                                                                           \
                  : say (page, format, tps_page_keep (page, tps_format_number (figure, digits))))

static void
add_memory (TpsPage *page, TpsBlock *section, const TpsCardRecord *record)
{
  const TpsCardSpec *spec = &record->spec;
  TpsBlock *fold =
      add_fold (section, _ ("Memory"),
                _ ("Its size decides what fits, and its bandwidth how fast that writes."), TRUE);

  add_fact (fold, "memory_gib", _ ("Size"), as_gib (page, spec->memory_gib));
  if (spec->reported_usable_gib > 0)
    add_fact (fold, "reported_usable_gib", _ ("Usable, as this machine reports it"),
              as_gib (page, spec->reported_usable_gib));
  add_fact (fold, "bandwidth_gbs", _ ("Bandwidth"), as_gbs (page, spec->bandwidth_gbs));
  add_fact (fold, "memory_type", _ ("Type"), spec->memory_type);
  add_fact (fold, "bus_bits", _ ("Bus width in bits"), as_count (page, record->bus_bits));
}

static void
add_processor (TpsPage *page, TpsBlock *section, const TpsCardSpec *spec)
{
  TpsBlock *fold =
      add_fold (section, _ ("Processor"),
                _ ("Arithmetic decides how fast it reads a prompt and serves many users."), FALSE);

  add_fact (fold, "architecture", _ ("Architecture"), spec->generation);
  add_fact (fold, "chip", _ ("Chip"), spec->chip);
  add_fact (fold, "dies_per_board", _ ("GPUs on the board"), as_count (page, spec->dies));
  add_fact (fold, "compute_units", _ ("Compute units"), as_count (page, spec->compute_units));
  add_fact (fold, "fp32_tflops", _ ("32-bit arithmetic"),
            with_unit (page, _ ("%s TFLOPS"), spec->fp32_tflops, 3));
  add_fact (fold, "fp16_tflops", _ ("16-bit arithmetic"),
            with_unit (page, _ ("%s TFLOPS"), spec->fp16_tflops, 3));
  add_fact (fold, "matrix_fp16_tflops", _ ("16-bit matrix arithmetic"),
            with_unit (page, _ ("%s TFLOPS"), spec->matrix_fp16_tflops, 3));
  if (!isnan (spec->cuda_capability))
    {
      char version[G_ASCII_DTOSTR_BUF_SIZE];

      g_ascii_formatd (version, sizeof version, "%.1f", spec->cuda_capability);
      add_fact (fold, "cuda_capability", _ ("CUDA compute capability"), say (page, "%s", version));
    }
  add_fact (fold, "gfx_target", _ ("Compiler target"), spec->gfx_target);
}

static const char *
name_form (const char *form)
{
  static const char *const names[][2] = {
    { "pcie", N_ ("PCIe card") },
    { "sxm", N_ ("SXM module, for a server made for it") },
    { "oam", N_ ("OAM module, for a server made for it") },
    { "mxm", N_ ("MXM module") },
    { "soldered", N_ ("Built into its machine") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_strcmp0 (names[i][0], form) == 0)
      return _ (names[i][1]);
  return form;
}

static void
add_fitting (TpsPage *page, TpsBlock *section, const TpsCardRecord *record)
{
  TpsBlock *fold =
      add_fold (section, _ ("Power and Fitting"),
                _ ("What your computer must offer. Board partners’ versions vary."), FALSE);

  add_fact (fold, "form", _ ("Form"), name_form (record->spec.form));
  add_fact (fold, "bus_interface", _ ("Interface"), record->spec.bus_interface);
  add_fact (fold, "tdp_w", _ ("Power"), with_unit (page, _ ("%s W"), record->tdp_w, 4));
  add_fact (fold, "suggested_psu_w", _ ("Suggested power supply"),
            with_unit (page, _ ("%s W"), record->suggested_psu_w, 4));
  add_fact (fold, "power_connectors", _ ("Power connectors"), record->power_connectors);
  add_fact (fold, "slot_width", _ ("Slots"),
            tps_page_keep (page, tps_format_number (record->slot_width, 2)));
  add_fact (fold, "length_mm", _ ("Length"), with_unit (page, _ ("%s mm"), record->length_mm, 3));
}

static void
add_origin (TpsPage *page, TpsBlock *section, TpsCard *card)
{
  const TpsCardRecord *record = tps_card_get_record (card);
  TpsBuild build = tps_build_of_card (card, 1);
  TpsPrice launch = tps_price_book_get_price (NULL, &build, NULL, FALSE);
  TpsBlock *fold =
      add_fold (section, _ ("Release and Sources"), _ ("Where these figures come from."), FALSE);

  add_fact (fold, "released", _ ("Released"), as_date (page, record->spec.released));
  tps_block_add (fold,
                 (TpsBlock){ TPS_BLOCK_FACT, "launch_price_usd",
                             .title = g_str_equal (record->spec.segment, "unified")
                                          ? _ ("Launch price of the whole machine")
                                          : _ ("Launch price"),
                             .value = tps_page_keep (page, tps_money_format (launch.amount)),
                             .mark = launch.kind == TPS_PRICE_ESTIMATED ? _ ("Estimated") : NULL });
  add_fact (fold, "aliases", _ ("Also known as"), as_list (page, record->aliases));
  add_fact (fold, "sources", _ ("Figures from"), _tps_name_sources (page, record->sources));
}

void
_tps_add_card_specification (TpsPage *page, TpsCard *card)
{
  const TpsCardRecord *record = tps_card_get_record (card);
  TpsBlock *section = _tps_add_section (page, "specification", _ ("Specification"),
                                        tps_page_keep (page, tps_card_dup_remarks (card)));

  add_memory (page, section, record);
  add_processor (page, section, &record->spec);
  add_fitting (page, section, record);
  add_origin (page, section, card);
}

static const char *
list_backends (TpsPage *page, const TpsCardSpec *spec, const TpsRuntime *runtime)
{
  TpsBackend usual = tps_card_default_backend (spec, runtime);
  const char *names[TPS_BACKEND_SYCL + 1] = { NULL };

  if (usual == TPS_BACKEND_AUTO)
    return _ ("Not supported");
  names[0] = tps_backend_label (usual);
  for (TpsBackend backend = TPS_BACKEND_CUDA; backend < G_N_ELEMENTS (names); backend++)
    if (backend != usual && tps_card_supports_backend (spec, runtime, backend))
      names[backend] = tps_backend_label (backend);
  return _tps_join (page, C_ ("list", ", "), names, G_N_ELEMENTS (names));
}

static const char *
list_server_formats (TpsPage *page, const TpsCardSpec *spec, TpsFormatSupport support)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  for (const TpsQuant *quant = quants; quant < quants + n_quants; quant++)
    if (tps_card_format_support (spec, tps_runtime_find ("server"), quant) == support)
      g_ptr_array_add (names, (gpointer) quant->name);
  return _tps_join (page, C_ ("list", ", "), (const char *const *) names->pdata, names->len);
}

void
_tps_add_card_runtimes (TpsPage *page, TpsCard *card)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);
  TpsBlock *section = _tps_add_section (
      page, "runtimes", _ ("Software That Runs on It"),
      _ ("A runtime is the program that runs a model, and a backend its way to the card. Estimates take the first backend named, unless you choose another."));

  add_fact (section, "llama.cpp", "llama.cpp",
            list_backends (page, spec, tps_runtime_find ("llama.cpp")));
  add_fact (section, "server", _ ("Servers such as vLLM"),
            list_backends (page, spec, tps_runtime_find ("server")));
  if (!tps_card_supports_backend (spec, tps_runtime_find ("server"), TPS_BACKEND_AUTO))
    return;
  add_fact (section, "server_formats", _ ("Server formats"),
            list_server_formats (page, spec, TPS_FORMAT_SUPPORTED));
  add_fact (section, "unpacked_formats", _ ("Server formats that only save memory"),
            list_server_formats (page, spec, TPS_FORMAT_WEIGHTS_ONLY));
}

static const char *
name_model (GPtrArray *models, const char *id)
{
  for (guint i = 0; i < models->len; i++)
    if (g_str_equal (tps_model_get_id (models->pdata[i]), id))
      return tps_model_get_name (models->pdata[i]);
  return id;
}

static void
add_measurement (TpsPage *page, TpsBlock *fold, const TpsMeasurement *measurement)
{
  guint n_cards = (guint) measurement->gpu_count;

  tps_block_add (
      fold,
      (TpsBlock){
          TPS_BLOCK_ENTRY,
          .title = tps_page_keep (page, tps_measurement_dup_settings (measurement)),
          .text = join_details (
              page,
              n_cards > 1 ? say (page, ngettext ("%u card", "%u cards", n_cards), n_cards) : NULL,
              measurement->source),
          .value = as_speed (page, measurement->decode_tps),
          .link = { tps_is_web_address (measurement->url) ? TPS_LINK_WEB : TPS_LINK_NONE,
                    measurement->url } });
}

void
_tps_add_card_measurements (TpsPage *page, TpsCard *card, GPtrArray *models)
{
  g_autoptr (GPtrArray) measurements = tps_measurements_of_card (card);
  g_autoptr (GHashTable) folds = g_hash_table_new (g_str_hash, g_str_equal);
  TpsBlock *section = _tps_add_section (
      page, "measurements", _ ("Measurements on Record"),
      _ ("Speeds that people published for this card. Each row opens its source."));

  for (guint i = 0; i < measurements->len; i++)
    {
      const TpsMeasurement *measurement = measurements->pdata[i];
      TpsBlock *fold = g_hash_table_lookup (folds, measurement->model_id);

      if (fold == NULL)
        {
          fold = add_fold (section, name_model (models, measurement->model_id), NULL, FALSE);
          g_hash_table_insert (folds, (gpointer) measurement->model_id, fold);
        }
      add_measurement (page, fold, measurement);
    }
  for (guint i = 0; i < tps_block_count_children (section); i++)
    {
      TpsBlock *fold = section->children->pdata[i];
      guint n_runs = tps_block_count_children (fold);

      fold->text = say (page, ngettext ("%u measurement", "%u measurements", n_runs), n_runs);
    }
}
