/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-column-table.h"

#include "tps-download.h"
#include "tps-explanation.h"
#include "tps-labels.h"
#include "tps-launch.h"
#include "tps-power.h"
#include "tps-scenario-text.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

static const char *
get_model_id (const TpsResult *result)
{
  return tps_model_get_id (result->model);
}

static const char *
get_model (const TpsResult *result)
{
  return tps_model_get_name (result->model);
}

static const char *
get_card_id (const TpsResult *result)
{
  return tps_build_get_cards_id (&result->build);
}

static const char *
get_card (const TpsResult *result)
{
  return tps_build_get_name (&result->build);
}

static const char *
get_vendor (const TpsResult *result)
{
  return tps_build_get_vendor (&result->build);
}

static const char *
get_segment (const TpsResult *result)
{
  return result->build.cpu_only ? NULL : result->build.parts[0].card->segment;
}

static char *
format_segment (const TpsResult *result)
{
  return result->build.cpu_only ? NULL : g_strdup (tps_segment_label (get_segment (result)));
}

static const char *
get_marks (const TpsResult *result)
{
  return result->build.cpu_only ? NULL : tps_card_get_record (tps_result_get_card (result))->marks;
}

static char *
format_marks (const TpsResult *result)
{
  return result->build.cpu_only ? NULL : tps_card_dup_badges (tps_result_get_card (result));
}

static double
get_card_count (const TpsResult *result)
{
  return tps_build_card_count (&result->build);
}

static double
get_memory (const TpsResult *result)
{
  return tps_build_memory_gib (&result->build);
}

static double
get_bandwidth (const TpsResult *result)
{
  return tps_build_bandwidth_gbs (&result->build);
}

static const char *
get_released (const TpsResult *result)
{
  return result->build.cpu_only ? NULL : result->build.parts[0].card->released;
}

static double
get_release_year (const TpsResult *result)
{
  return result->build.cpu_only ? NAN : tps_card_get_year (tps_result_get_card (result));
}

static char *
format_released (const TpsResult *result)
{
  return tps_format_month (get_released (result));
}

static const char *
get_method (const TpsResult *result)
{
  return tps_method_id (result->estimate.method);
}

static double
get_context (const TpsResult *result)
{
  return result->estimate.context_tokens;
}

static double
get_depth (const TpsResult *result)
{
  return result->estimate.depth_tokens;
}

static gboolean
is_past_limit (const TpsResult *result)
{
  return (result->estimate.caveats & TPS_CAVEAT_PAST_CONTEXT_LIMIT) != 0;
}

static const char *
get_past_limit (const TpsResult *result)
{
  return is_past_limit (result) ? "yes" : "no";
}

static const char *
get_quant (const TpsResult *result)
{
  return result->estimate.quant_name;
}

static const char *
get_fit (const TpsResult *result)
{
  return tps_fit_id (result->estimate.fit);
}

/* Within a kind of fit, by how full the memory is. */
static double
get_fit_rank (const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;

  return estimate->fit
         + fmin (estimate->needs_gib / (estimate->needs_gib + estimate->usable_gib), 0.999);
}

static char *
format_fit (const TpsResult *result)
{
  g_autofree char *shortfall = tps_format_gib (result->estimate.shortfall_gib);

  if (shortfall == NULL)
    return g_strdup (tps_fit_label (result->estimate.fit));
  /* Translators: by how much memory a card misses, such as "1.3 GiB short". */
  return g_strdup_printf (_ ("%s short"), shortfall);
}

static char *
format_range (const TpsResult *result)
{
  return tps_format_speed_range (result->estimate.decode_low_tps, result->estimate.decode_high_tps);
}

static const char *
get_confidence (const TpsResult *result)
{
  return tps_confidence_id (result->estimate.confidence);
}

static double
get_confidence_rank (const TpsResult *result)
{
  return result->estimate.confidence;
}

static char *
format_confidence (const TpsResult *result)
{
  return g_strdup (tps_confidence_label (result->estimate.confidence));
}

static TpsMoney
get_price (const TpsResult *result)
{
  return result->price.amount;
}

static char *
format_price (const TpsResult *result)
{
  return tps_price_format (&result->price);
}

static const char *
get_currency (const TpsResult *result)
{
  return tps_money_is_known (result->price.amount) ? result->price.amount.currency : NULL;
}

static const char *
get_price_kind (const TpsResult *result)
{
  return tps_price_kind_id (result->price.kind);
}

static char *
format_price_kind (const TpsResult *result)
{
  return tps_price_describe (&result->price);
}

static const char *
get_price_date (const TpsResult *result)
{
  return result->price.date;
}

static const char *
get_condition (const TpsResult *result)
{
  return tps_price_get_condition (&result->price);
}

static const char *
get_tax (const TpsResult *result)
{
  return tps_tax_basis_id (result->price.tax.basis);
}

/* Like file_gib, wherever it lies. */
static double
get_whole_cache (const TpsResult *result)
{
  return result->estimate.kv_gib + fmax (0, result->estimate.host_kv_gib);
}

static const char *
get_backend (const TpsResult *result)
{
  TpsBackend backend = result->estimate.backend;

  return backend != TPS_BACKEND_AUTO ? tps_backend_id (backend) : NULL;
}

static char *
format_backend (const TpsResult *result)
{
  return get_backend (result) != NULL ? g_strdup (tps_backend_label (result->estimate.backend))
                                      : NULL;
}

static const char *
get_offload (const TpsResult *result)
{
  return tps_offload_id (result->estimate.offload);
}

static const char *
get_runtime (const TpsResult *result)
{
  return result->estimate.runtime->id;
}

static char *
format_runtime (const TpsResult *result)
{
  return g_strdup (tps_runtime_get_name (result->estimate.runtime));
}

static const char *
get_kv_type (const TpsResult *result)
{
  return tps_kv_type_id (result->estimate.kv_type);
}

static const char *
get_speculation (const TpsResult *result)
{
  return tps_speculation_id (&result->estimate.speculation);
}

static const char *
get_command (const TpsResult *result)
{
  g_autofree char *command = tps_launch_command (result);

  return g_intern_string (command);
}

static double
get_power (const TpsResult *result)
{
  return tps_build_power_w (&result->build);
}

static double
get_supply (const TpsResult *result)
{
  return tps_build_supply_w (&result->build);
}

static double
get_slots (const TpsResult *result)
{
  return tps_build_slots (&result->build);
}

static double
get_length (const TpsResult *result)
{
  return tps_build_length_mm (&result->build);
}

static const char *
get_connectors (const TpsResult *result)
{
  return tps_build_get_connectors (&result->build);
}

#define FIGURE(member, formatter)                                                                  \
  .number_offset = G_STRUCT_OFFSET (TpsResult, estimate.member), .format_number = (formatter)

const TpsColumn tps_column_table[] = {
  { "model_id", N_ ("Model Id"), .get_text = get_model_id, .needs_no_build = TRUE },
  { "model", N_ ("Model"), .get_text = get_model, .needs_no_build = TRUE },
  { "card_id", N_ ("Card Id"), .get_text = get_card_id },
  { "card", N_ ("Card"), .get_text = get_card },
  { "vendor", N_ ("Vendor"), .get_text = get_vendor },
  { "segment", N_ ("Segment"), .get_text = get_segment, .format = format_segment },
  { "card_marks", N_ ("Notes"), .get_text = get_marks, .format = format_marks },
  { "card_count", N_ ("Cards"), .get_number = get_card_count, .format_number = tps_format_count },
  { "memory_gib", N_ ("Memory"), .get_number = get_memory, .format_number = tps_format_gib },
  { "bandwidth_gbs", N_ ("Bandwidth"), .get_number = get_bandwidth, .format_number = tps_format_gbs,
    .sorts_descending = TRUE },
  { "released", N_ ("Released"), .get_text = get_released, .get_number = get_release_year,
    .format = format_released, .sorts_descending = TRUE },
  { "method", N_ ("Method"), .get_text = get_method },
  { "context", N_ ("Context"), .get_number = get_context, .format_number = tps_format_tokens },
  { "past_context_limit", N_ ("Past the Model’s Limit"), .get_text = get_past_limit },
  { "depth", N_ ("Speed Taken at Depth"), .get_number = get_depth,
    .format_number = tps_format_tokens },
  { "quant", N_ ("Quantisation"), .get_text = get_quant,
    .number_offset = G_STRUCT_OFFSET (TpsResult, estimate.quant_bits), .sorts_descending = TRUE },
  { "fit", N_ ("Fit"), .get_text = get_fit, .get_number = get_fit_rank, .format = format_fit },
  { "needs_gib", N_ ("Needs"), FIGURE (needs_gib, tps_format_gib) },
  { "usable_gib", N_ ("Usable Memory"), FIGURE (usable_gib, tps_format_gib) },
  { "shortfall_gib", N_ ("Short By"), FIGURE (shortfall_gib, tps_format_gib) },
  { "decode_tps", N_ ("Tokens/s"), FIGURE (decode_tps, tps_format_speed),
    .sorts_descending = TRUE },
  { "decode_low", N_ ("Low End"), FIGURE (decode_low_tps, tps_format_speed),
    .sorts_descending = TRUE },
  { "decode_high", N_ ("High End"), FIGURE (decode_high_tps, tps_format_speed),
    .sorts_descending = TRUE },
  { "decode_range", N_ ("Range"), FIGURE (decode_low_tps, NULL), .format = format_range,
    .sorts_descending = TRUE },
  { "confidence", N_ ("Confidence"), .get_text = get_confidence, .get_number = get_confidence_rank,
    .format = format_confidence, .sorts_descending = TRUE },
  { "file_gib", N_ ("Weights"), FIGURE (file_gib, tps_format_gib) },
  { "kv_gib", N_ ("Cache"), .get_number = get_whole_cache, .format_number = tps_format_gib },
  { "backend", N_ ("Backend"), .get_text = get_backend, .format = format_backend },
  { "offload", N_ ("Offload"), .get_text = get_offload },
  { "runtime", N_ ("Runtime"), .get_text = get_runtime, .format = format_runtime },
  { "kv_type", N_ ("Cache Type"), .get_text = get_kv_type },
  { "speculation", N_ ("Speculative Decoding"), .get_text = get_speculation },
  { "encoder_gib", N_ ("Image Encoder"), FIGURE (encoder_gib, tps_format_gib) },
  { "download_gib", N_ ("Download"), .get_number = tps_result_get_download_gib,
    .format_number = tps_format_gib },
  { "command", N_ ("Command"), .get_text = get_command },
  { "weights_gib", N_ ("Weights on the Cards"), FIGURE (weights_gib, tps_format_gib) },
  { "state_gib", N_ ("Recurrent State"), FIGURE (state_gib, tps_format_gib) },
  { "compute_gib", N_ ("Buffers"), FIGURE (compute_gib, tps_format_gib) },
  { "overhead_gib", N_ ("Overhead"), FIGURE (overhead_gib, tps_format_gib) },
  { "host_gib", N_ ("In Host Memory"), FIGURE (host_gib, tps_format_gib) },
  { "prefill_tps", N_ ("Prompt Speed"), FIGURE (prefill_tps, tps_format_speed_with_unit),
    .sorts_descending = TRUE },
  { "prefill_low", N_ ("Prompt Speed, Low End"), FIGURE (prefill_low_tps, tps_format_speed),
    .sorts_descending = TRUE },
  { "prefill_high", N_ ("Prompt Speed, High End"), FIGURE (prefill_high_tps, tps_format_speed),
    .sorts_descending = TRUE },
  { "first_token_s", N_ ("First Token"), FIGURE (first_token_s, tps_format_seconds) },
  { "fill_s", N_ ("Reading a Whole Context"), FIGURE (fill_s, tps_format_seconds) },
  { "total_tps", N_ ("All Users Together"), FIGURE (total_tps, tps_format_speed_with_unit),
    .sorts_descending = TRUE },
  { "max_context", N_ ("Longest Context"), FIGURE (max_context_tokens, tps_format_token_limit),
    .sorts_descending = TRUE },
  { "power_w", N_ ("Rated Power"), .get_number = get_power, .format_number = tps_format_watts },
  { "draw_w", N_ ("Power While Generating"), FIGURE (draw_w, tps_format_watts) },
  { "supply_w", N_ ("Suggested Supply"), .get_number = get_supply,
    .format_number = tps_format_watts },
  { "slots", N_ ("Slots"), .get_number = get_slots, .format_number = tps_format_count },
  { "length_mm", N_ ("Length"), .get_number = get_length, .format_number = tps_format_mm },
  { "connectors", N_ ("Power Connectors"), .get_text = get_connectors },
  { "kwh_per_million_tokens", N_ ("Energy for a Million Tokens"),
    .get_number = tps_result_kwh_per_million_tokens, .format_number = tps_format_kwh },
  { "price", N_ ("Price"), .number_offset = G_STRUCT_OFFSET (TpsResult, price.comparable),
    .format = format_price, .get_money = get_price },
  { "currency", N_ ("Currency"), .get_text = get_currency },
  { "price_kind", N_ ("Kind of Price"), .get_text = get_price_kind, .format = format_price_kind },
  { "price_date", N_ ("Date of Price"), .get_text = get_price_date },
  { "condition", N_ ("Condition"), .get_text = get_condition },
  { "tax", N_ ("Net or Gross"), .get_text = get_tax },
  { NULL },
};

const char *const tps_estimate_keys[] = {
  "model_id",     "model",         "card_id",
  "card",         "vendor",        "card_count",
  "memory_gib",   "bandwidth_gbs", "released",
  "method",       "context",       "quant",
  "fit",          "needs_gib",     "decode_tps",
  "decode_low",   "decode_high",   "confidence",
  "file_gib",     "kv_gib",        "state_gib",
  "compute_gib",  "prefill_tps",   "first_token_s",
  "fill_s",       "total_tps",     "max_context",
  "usable_gib",   "shortfall_gib", "overhead_gib",
  "host_gib",     "depth",         "past_context_limit",
  "segment",      "card_marks",    "price",
  "currency",     "price_kind",    "weights_gib",
  "backend",      "offload",       "price_date",
  "condition",    "tax",           "runtime",
  "kv_type",      "speculation",   "encoder_gib",
  "download_gib", "command",       "draw_w",
  "prefill_low",  "prefill_high",  NULL,
};
