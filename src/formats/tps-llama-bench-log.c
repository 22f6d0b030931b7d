/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a pasted terminal says beside the results: the cards, their memory, and the command. */
#include "tps-llama-bench-private.h"

#include <math.h>
#include <string.h>

#define MAX_DEVICE_NAMES 128

/* Each backend logs its devices as it starts. The groups are the index, the name and the MiB. */
#define DEVICE_LINE                                                                                \
  "^(?|Device ([0-9]+): ([^,]+),(?:.*VRAM: ([0-9]+) MiB)?"                                         \
  "|ggml_vulkan: ([0-9]+) = ([^|]+)\\||Vulkan([0-9]+): ([^|]+)\\|"                                 \
  "|(?:CUDA|ROCm|Vulkan|SYCL)([0-9]+): (.+) \\(([0-9]+) MiB, [0-9]+ MiB free\\)"                   \
  "|ggml_metal\\w*: GPU name:() +(.+))"

static void
note_memory (TpsBenchFile *file, const char *name, double gib)
{
  double *known = g_hash_table_lookup (file->device_gib, name);

  /* Two of a kind differ by what a display takes. */
  if (known != NULL && fabs (log (gib / *known)) > log (1.1))
    *known = NAN;
  if (known == NULL && g_hash_table_size (file->device_gib) < MAX_DEVICE_NAMES)
    g_hash_table_insert (file->device_gib, g_strdup (name), g_memdup2 (&gib, sizeof gib));
}

static void
read_device (TpsBenchLog *log, TpsBenchFile *file, const char *line)
{
  static GRegex *regex;
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *index = NULL;
  g_autofree char *name = NULL;
  g_autofree char *mib = NULL;

  if (g_once_init_enter_pointer (&regex))
    g_once_init_leave_pointer (&regex, g_regex_new (DEVICE_LINE, 0, 0, NULL));
  if (!g_regex_match (regex, line, 0, &match))
    return;
  index = g_match_info_fetch (match, 1);
  name = g_strstrip (g_match_info_fetch (match, 2));
  mib = g_match_info_fetch (match, 3);
  if (g_ascii_strtoull (index, NULL, 10) == 0)
    g_string_truncate (log->devices, 0);
  if (log->devices->len <= TPS_BENCH_MAX_TEXT_BYTES)
    g_string_append_printf (log->devices, "%s%s", log->devices->len > 0 ? ", " : "", name);
  if (mib != NULL && g_ascii_strtod (mib, NULL) > 0)
    note_memory (file, name, g_ascii_strtod (mib, NULL) / 1024);
}

/* Options that move work off the cards, for a table that has lost their columns. */
static void
read_command (TpsBenchLog *log, const char *command)
{
  static const char *const options[][3] = {
    { "-ot", "--override-tensor", "tensor_buft_overrides" },
    { "-ncmoe", "--n-cpu-moe", "n_cpu_moe" },
    { "-nkvo", "--no-kv-offload", "no_kv_offload" },
  };
  g_auto (GStrv) words = g_strsplit (command, " ", -1);

  g_hash_table_remove_all (log->options);
  for (char **word = words; word[0] != NULL && word[1] != NULL; word++)
    for (guint i = 0; i < G_N_ELEMENTS (options); i++)
      if ((g_str_equal (*word, options[i][0]) || g_str_equal (*word, options[i][1]))
          && (i == 0 || word[1][strspn (word[1], G_CSET_DIGITS)] == '\0'))
        g_hash_table_insert (log->options, (gpointer) options[i][2], g_strdup (word[1]));
}

void
_tps_bench_log_read_line (TpsBenchLog *log, TpsBenchFile *file, const char *line)
{
  if (strlen (line) > TPS_BENCH_MAX_TEXT_BYTES)
    return;
  if (strstr (line, "llama-bench") != NULL)
    read_command (log, line);
  else if (g_str_has_prefix (line, "build:"))
    g_hash_table_remove_all (log->options);
  else if (strchr (line, ':') != NULL)
    read_device (log, file, line);
}

double
tps_bench_file_get_device_gib (const TpsBenchFile *file, const char *name)
{
  const double *gib = g_hash_table_lookup (file->device_gib, name);

  return gib != NULL ? *gib : NAN;
}
