/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the columns of llama-bench mean, from its first version to today's. */
#include "tps-error.h"
#include "tps-field-text.h"
#include "tps-llama-bench-private.h"
#include "tps-scenario.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_DEVICES 128
#define DEFAULT_BATCH_TOKENS 512

/* clang-format off */
#define FIELD(member, ...) { #member, G_STRUCT_OFFSET (TpsBenchRun, member), __VA_ARGS__ }
static const TpsField fields[] = {
  FIELD (devices, TPS_FIELD_TEXT),
  FIELD (backends, TPS_FIELD_TEXT),
  FIELD (build, TPS_FIELD_TEXT),
  FIELD (time, TPS_FIELD_TEXT),
  FIELD (model_file, TPS_FIELD_TEXT),
  FIELD (model_type, TPS_FIELD_TEXT),
  FIELD (model_bytes, TPS_FIELD_NUMBER, 1, 1e15),
  FIELD (model_parameters, TPS_FIELD_NUMBER, 1, 1e15),
  FIELD (type_k, TPS_FIELD_TEXT),
  FIELD (type_v, TPS_FIELD_TEXT),
  FIELD (split_mode, TPS_FIELD_TEXT),
  FIELD (flash_attention, TPS_FIELD_FLAG),
  FIELD (gpu_layers, TPS_FIELD_NUMBER, 0, G_MAXINT),
  FIELD (cpu_moe_layers, TPS_FIELD_COUNT, 0, G_MAXINT),
  FIELD (batch_tokens, TPS_FIELD_COUNT, 0, G_MAXINT),
  FIELD (unusual_options, TPS_FIELD_TEXT),
  FIELD (prompt_tokens, TPS_FIELD_COUNT, 0, TPS_MAX_CONTEXT_TOKENS),
  FIELD (gen_tokens, TPS_FIELD_COUNT, 0, TPS_MAX_CONTEXT_TOKENS),
  FIELD (depth_tokens, TPS_FIELD_COUNT, 0, TPS_MAX_CONTEXT_TOKENS),
  FIELD (speed_tps, TPS_FIELD_NUMBER, 1e-6, 1e7, TRUE),
  FIELD (deviation_tps, TPS_FIELD_NUMBER, 0, 1e7),
};
/* clang-format on */

const TpsSchema tps_bench_run_schema = { "runs", fields, G_N_ELEMENTS (fields),
                                         sizeof (TpsBenchRun) };

static const char *
get (const TpsBenchRow *row, const char *key, const char *fallback)
{
  const char *text = g_hash_table_lookup (row->values, key);

  return text != NULL && text[0] != '\0' ? text : fallback;
}

static gboolean
is_on (const TpsBenchRow *row, const char *key)
{
  g_autofree char *text = g_ascii_strdown (get (row, key, "0"), -1);

  double number;

  if (tps_text_to_number (g_strdelimit (text, ",", '.'), &number))
    return number != 0;
  return !g_strv_contains ((const char *const[]){ "false", "off", "no", "none", NULL }, text);
}

/* Leaves the number as it is if the row has none. */
static gboolean
read_number (const TpsBenchRow *row, const char *key, double *number, GError **error)
{
  const TpsField field = { key, 0, TPS_FIELD_NUMBER, -G_MAXINT, 1e15, TRUE };
  const char *text = get (row, key, NULL);
  /* Which settles "1.024": only speeds have decimals. */
  gboolean has_comma = text != NULL && strchr (text, ',') != NULL;
  gboolean comma_is_decimal =
      g_str_has_suffix (key, "_ts") ? has_comma && row->decimal_comma : !has_comma;

  return text == NULL
         || tps_field_read (&field, number, text,
                            &(TpsTextStyle){ !comma_is_decimal, comma_is_decimal }, error);
}

static const char *
keep (TpsBenchFile *file, const char *text)
{
  g_autofree char *tidy = tps_text_tidy (text != NULL ? text : "");

  return tidy[0] != '\0' ? g_string_chunk_insert_const (file->texts, tidy) : NULL;
}

/* The last part of a path from any system. */
static const char *
skip_folder (const char *path)
{
  for (const char *p = path; p != NULL && *p != '\0'; p++)
    if (*p == '/' || *p == '\\')
      path = p + 1;
  return path;
}

/* Whether the options -dev, -sm, -mg and -ts left work for the device with this index. */
static gboolean
takes_part (const TpsBenchRow *row, guint index)
{
  g_auto (GStrv) chosen = g_strsplit_set (get (row, "devices", "auto"), "/,", MAX_DEVICES);
  g_auto (GStrv) shares = g_strsplit_set (get (row, "tensor_split", "0"), "/;", MAX_DEVICES);
  gboolean any_share = FALSE;
  guint place = index;

  if (g_str_equal (chosen[0], "none"))
    return FALSE;
  if (!g_str_equal (chosen[0], "auto"))
    {
      for (place = 0; chosen[place] != NULL; place++)
        {
          const char *digits = strpbrk (chosen[place], "0123456789");

          if ((digits != NULL ? g_ascii_strtoull (digits, NULL, 10) : 0) == index)
            break;
        }
      if (chosen[place] == NULL)
        return FALSE;
    }
  if (g_str_equal (get (row, "split_mode", ""), "none"))
    return place == g_ascii_strtoull (get (row, "main_gpu", "0"), NULL, 10);
  for (guint i = 0; shares[i] != NULL; i++)
    any_share |= g_ascii_strtod (shares[i], NULL) > 0;
  return !any_share || (place < g_strv_length (shares) && g_ascii_strtod (shares[place], NULL) > 0);
}

/* Commas part the names; slashes did before 2025. Inside brackets neither does. */
static char *
list_devices (const TpsBenchRow *row)
{
  g_autofree char *text = g_strdup (get (row, "gpu_info", ""));
  GString *list = g_string_new (NULL);
  g_auto (GStrv) names = NULL;
  int depth = 0;

  for (char *p = text; *p != '\0'; p++)
    {
      depth += (*p == '(') - (*p == ')' && depth > 0);
      if (depth == 0 && (*p == ',' || (*p == '/' && p[1] != ' ')))
        *p = ';';
    }
  names = g_strsplit (text, ";", MAX_DEVICES);
  for (guint i = 0; names[i] != NULL; i++)
    if (g_strstrip (names[i])[0] != '\0' && takes_part (row, i))
      g_string_append_printf (list, "%s%s", list->len > 0 ? ";" : "", names[i]);
  return g_string_free (list, FALSE);
}

/* Before 2025 each backend had a column of its own. */
static const char *
find_backends (const TpsBenchRow *row)
{
  static const char *const columns[][2] = {
    { "cuda", "CUDA" }, { "vulkan", "Vulkan" }, { "metal", "Metal" },
    { "sycl", "SYCL" }, { "opencl", "OpenCL" }, { "kompute", "Kompute" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    if (is_on (row, columns[i][0]))
      return columns[i][1];
  return get (row, "backends", get (row, "cuda", NULL) != NULL ? "CPU" : NULL);
}

static char *
list_unusual_options (const TpsBenchRow *row)
{
  static const char *const options[][2] = {
    { "no_kv_offload", "-nkvo" },
    { "tensor_buft_overrides", "-ot" },
    { "embeddings", "-embd" },
    { "fit_target", "-fitt" },
  };
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (is_on (row, options[i][0]))
      g_string_append_printf (list, "%s%s", list->len > 0 ? " " : "", options[i][1]);
  return g_string_free (list, FALSE);
}

static void
read_texts (TpsBenchFile *file, const TpsBenchRow *row, TpsBenchRun *run)
{
  g_autofree char *devices = list_devices (row);
  g_autofree char *unusual_options = list_unusual_options (row);

  run->devices = keep (file, devices);
  run->backends = keep (file, find_backends (row));
  run->build = keep (file, get (row, "build_number", NULL));
  run->time = keep (file, get (row, "test_time", NULL));
  run->model_file = keep (file, skip_folder (get (row, "model_filename", NULL)));
  run->model_type = keep (file, get (row, "model_type", NULL));
  run->type_k = keep (file, get (row, "type_k", "f16"));
  run->type_v = keep (file, get (row, "type_v", "f16"));
  run->split_mode = keep (file, get (row, "split_mode", "layer"));
  run->unusual_options = keep (file, unusual_options);
}

static gboolean
read_numbers (const TpsBenchRow *row, TpsBenchRun *run, GError **error)
{
  double batch_tokens = INFINITY;

  run->batch_tokens = DEFAULT_BATCH_TOKENS;
  if (!read_number (row, "model_size", &run->model_bytes, error)
      || !read_number (row, "model_n_params", &run->model_parameters, error)
      || !read_number (row, "n_gpu_layers", &run->gpu_layers, error)
      || !read_number (row, "n_cpu_moe", &run->cpu_moe_layers, error)
      || !read_number (row, "n_batch", &batch_tokens, error)
      || !read_number (row, "n_ubatch", &run->batch_tokens, error)
      || !read_number (row, "n_prompt", &run->prompt_tokens, error)
      || !read_number (row, "n_gen", &run->gen_tokens, error)
      || !read_number (row, "n_depth", &run->depth_tokens, error)
      || !read_number (row, "avg_ts", &run->speed_tps, error)
      || !read_number (row, "stddev_ts", &run->deviation_tps, error))
    return FALSE;

  run->batch_tokens = fmin (run->batch_tokens, batch_tokens);
  /* Markdown leaves defaults out. The versions whose -ngl is -1 turn flash attention on themselves.
   */
  run->flash_attention =
      get (row, "flash_attn", NULL) != NULL ? is_on (row, "flash_attn") : run->gpu_layers < 0;
  if (run->gpu_layers < 0)
    run->gpu_layers = NAN;
  if (g_str_equal (get (row, "devices", ""), "none"))
    run->gpu_layers = 0;
  return TRUE;
}

gboolean
_tps_bench_row_check_length (const TpsBenchRow *row, GError **error)
{
  GHashTableIter iter;
  gpointer key, value;

  g_hash_table_iter_init (&iter, row->values);
  while (g_hash_table_iter_next (&iter, &key, &value))
    if (strlen (value) > TPS_BENCH_MAX_TEXT_BYTES)
      {
        g_autofree char *shown = tps_text_excerpt (key);

        return tps_fail (error, TPS_ERROR_TOO_LARGE, _ ("%s is longer than the limit of %d bytes"),
                         shown, TPS_BENCH_MAX_TEXT_BYTES);
      }
  return TRUE;
}

gboolean
_tps_bench_file_add (TpsBenchFile *file, const TpsBenchRow *row, GError **error)
{
  TpsBenchRun run;

  if (file->runs->len == TPS_BENCH_MAX_RUNS)
    return tps_fail (error, TPS_ERROR_TOO_LARGE, _ ("There are more results than the limit of %d"),
                     TPS_BENCH_MAX_RUNS);

  tps_schema_clear (&tps_bench_run_schema, &run);
  read_texts (file, row, &run);
  if (!read_numbers (row, &run, error) || !tps_schema_check (&tps_bench_run_schema, &run, error))
    return FALSE;
  if (run.prompt_tokens < 1 && run.gen_tokens < 1)
    return tps_fail (error, TPS_ERROR_BAD_DATA,
                     _ ("This result names no test, such as pp512 or tg128"));
  g_array_append_val (file->runs, run);
  return TRUE;
}

char *
tps_bench_run_dup_quant (const TpsBenchRun *run)
{
  g_autoptr (GRegex) regex = g_regex_new (
      "\\b((?:I|T)?Q[0-9]\\w*|B?F16|F32|(?:MX|NV)FP4)\\b(?:\\s[-–—]\\s(S|M|L)|.*(mix))?", 0, 0,
      NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *type = NULL;
  g_autofree char *size = NULL;

  if (run->model_type == NULL || !g_regex_match (regex, run->model_type, 0, &match))
    return NULL;
  type = g_match_info_fetch (match, 1);
  size = g_match_info_fetch (match, 2);
  /* llama.cpp describes IQ3_M as "IQ3_S mix", and Q2_K as "Q2_K - Medium". */
  if (g_match_info_get_match_count (match) > 3 && g_str_equal (type, "IQ3_S"))
    return g_strdup ("IQ3_M");
  if (size == NULL || size[0] == '\0' || (g_str_equal (type, "Q2_K") && size[0] == 'M'))
    return g_steal_pointer (&type);
  return g_strconcat (type, "_", size, NULL);
}

char *
tps_bench_run_dup_test (const TpsBenchRun *run)
{
  GString *name = g_string_new (NULL);

  if (run->prompt_tokens > 0)
    g_string_append_printf (name, "pp%.0f", run->prompt_tokens);
  if (run->gen_tokens > 0)
    g_string_append_printf (name, "%stg%.0f", name->len > 0 ? "+" : "", run->gen_tokens);
  if (run->depth_tokens > 0)
    g_string_append_printf (name, " @ d%.0f", run->depth_tokens);
  return g_string_free (name, FALSE);
}
