/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-prose-private.h"

#include <string.h>

const char *
_tps_join (TpsPage *page, const char *separator, const char *const *texts, guint n_texts)
{
  GString *joined = g_string_new (NULL);

  for (guint i = 0; i < n_texts; i++)
    if (texts[i] != NULL)
      g_string_append_printf (joined, "%s%s", joined->len > 0 ? separator : "", texts[i]);
  return tps_page_keep (page, g_string_free (joined, joined->len == 0));
}

static char *
format_scientific (double number)
{
  static const char *const superscripts[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  /* From 9.95 up, two digits round to the next power. */
  int exponent = (int) floor (log10 (number / 0.995));
  g_autofree char *digits = g_strdup_printf ("%d", exponent);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%.1f × 10", fmax (1, number / pow (10, exponent)));
  for (const char *digit = digits; *digit != '\0'; digit++)
    g_string_append (text, superscripts[*digit - '0']);
  return g_string_free_and_steal (text);
}

const char *
_tps_as_flop (TpsPage *page, double flop)
{
  g_autofree char *figure = flop >= 1 ? format_scientific (flop) : NULL;

  return figure != NULL ? say (page, _ ("%s FLOP"), figure) : NULL;
}

const char *
_tps_as_large_count (TpsPage *page, double count)
{
  int thousands = count >= 1 ? (int) MIN (floor (log10 (count / 0.9995) / 3), 4) : 0;
  g_autofree char *figure = NULL;

  if (thousands < 2)
    return as_count (page, count);
  figure = tps_format_number (count / pow (1000, thousands), 3);
  if (thousands == 2)
    /* Translators: 10⁶. */
    return say (page, _ ("%s million"), figure);
  if (thousands == 3)
    /* Translators: 10⁹. */
    return say (page, _ ("%s billion"), figure);
  /* Translators: 10¹². */
  return say (page, _ ("%s trillion"), figure);
}

/* A source that is not here goes by its key, which is its repository's name. */
static const char *
name_source (const char *key)
{
  static const struct
  {
    const char *prefix;
    const char *name;
  } sources[] = {
    { "epoch", N_ ("Epoch AI (CC BY 4.0)") },
    { "tpu-", N_ ("copies of TechPowerUp’s database") },
    { "hf", N_ ("Hugging Face") },
    { "wiki", N_ ("Wikipedia") },
    { "rocm", N_ ("AMD’s ROCm documentation") },
    { "gfx-map", N_ ("tables of AMD’s compiler targets") },
    { "nv-driver", N_ ("NVIDIA’s list of supported cards") },
    { "press", N_ ("press reports") },
    { "calc", N_ ("a web calculator") },
    { "code-excerpt", N_ ("values quoted in public code") },
    { "base-model", N_ ("its base model") },
    { "same-architecture", N_ ("a model of the same architecture") },
    { "notes", N_ ("second-hand quotations of the model’s card") },
    { "computed", N_ ("computation") },
    { "recalled", N_ ("a language model’s recall") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    if (g_str_has_prefix (key, sources[i].prefix))
      return _ (sources[i].name);
  return key;
}

const char *
_tps_name_sources (TpsPage *page, const char *sources)
{
  g_auto (GStrv) keys = g_strsplit (sources != NULL ? sources : "", ";", -1);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (char **key = keys; *key != NULL; key++)
    if (!g_ptr_array_find (names, name_source (*key), NULL))
      g_ptr_array_add (names, (gpointer) name_source (*key));
  return _tps_join (page, C_ ("list", ", "), (const char *const *) names->pdata, names->len);
}

const char *
_tps_name_with_kind (TpsPage *page, const TpsResult *result)
{
  const char *segment = result->build.parts[0].card->segment;
  const char *name = name_of (result);

  if (g_str_equal (segment, "desktop") || g_str_equal (segment, "workstation")
      || tps_build_card_count (&result->build) > 1)
    return name;
  /* One pair of brackets: "GB200 (one GPU, Data centre)". */
  if (g_str_has_suffix (name, ")"))
    return say (page, "%.*s%s%s)", (int) strlen (name) - 1, name, C_ ("list", ", "),
                tps_segment_label (segment));
  /* Translators: a card and its segment, such as "Apple M4 (Unified memory)". */
  return say (page, _ ("%s (%s)"), name, tps_segment_label (segment));
}

const char *
_tps_describe_scenario (TpsPage *page, const TpsScenario *scenario, int context_tokens)
{
  const char *context = as_tokens (page, context_tokens);
  guint users = (guint) scenario->users;

  return join_sentences (
      page,
      users > 1 ? say (
          page,
          ngettext (
              "For %u user with a context of %s tokens.",
              "For %u users at once, each with a context of %s tokens. Speeds are for one of them.",
              users),
          users, context)
                : say (page, _ ("For one user with a context of %s tokens."), context),
      scenario->method == TPS_METHOD_BANDWIDTH ? _ ("The figures follow the bandwidth rule.")
      : scenario->runtime->name == NULL
          ? _ ("The figures are for a server such as vLLM.")
          /* Translators: %s is a program that runs models, such as Ollama. */
          : say (page, _ ("The figures are for %s."), scenario->runtime->name));
}

TpsBlock *
_tps_add_section (TpsPage *page, const char *key, const char *title, const char *text)
{
  return tps_block_add (&page->root,
                        (TpsBlock){ TPS_BLOCK_SECTION, key, .title = title, .text = text });
}

void
_tps_add_notice (TpsPage *page, const char *key, const char *text)
{
  tps_block_add (&page->root, (TpsBlock){ TPS_BLOCK_NOTICE, key, .text = text });
}
