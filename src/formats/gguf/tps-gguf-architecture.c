/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-gguf-architecture.h"

#include "tps-text.h"

static const TpsGgufArchitecture architectures[] = {
#include "gguf-architectures.inc"
};

const TpsGgufArchitecture *
tps_gguf_architecture_find (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (architectures); i++)
    if (g_str_equal (architectures[i].name, name))
      return &architectures[i];
  return NULL;
}

/* "qwen35moe" and "qwen3_5_moe_text" are one. */
static char *
dup_letters (const char *name)
{
  GString *letters = g_string_new (name);

  g_string_replace (letters, "_text", "", 0);
  g_string_replace (letters, "_", "", 0);
  g_string_replace (letters, "-", "", 0);
  return g_string_free_and_steal (letters);
}

gboolean
tps_gguf_architecture_runs_family (const char *architecture, const char *family)
{
  const TpsGgufArchitecture *known = tps_gguf_architecture_find (architecture);
  g_autofree char *ours = dup_letters (architecture);
  g_autofree char *theirs = dup_letters (family);

  return (known != NULL && tps_text_list_has (known->families, family))
         || g_ascii_strcasecmp (ours, theirs) == 0;
}
