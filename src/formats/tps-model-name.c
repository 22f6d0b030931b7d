/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-name.h"

#include <math.h>
#include <string.h>

/* What surrounds a name in a command, an address or a file system. */
#define WRAPPING                                                                                   \
  "^ollama (run|pull) +|(?<=\\S)[?#]\\S*$|/(tree|commits)/[^/]+|/+$|/tags$"                        \
  "|(-[0-9]{5}-of-[0-9]{5})?\\.(gguf|llamafile)(\\.part[0-9]+of[0-9]+)?(?=$|\\?)"

/* One word of a format, with the mark before it. The groups are those of the enum below. */
#define FORMAT_WORD                                                                                \
  "(?:[-_.@ (]+|(?<=:))(?:"                                                                        \
  "([it]?q[1-8])(?:[-_]?(k|[01]|nl)(?![0-9]?[.b]))?(?:[-_]?(xxs|xs|xxl|xl|s|m|l))?(?:_[48]_[48])?" \
  "|(bf16|fp?16|fp?32|(?:mx|nv)?fp[48]|int[48]|nf4)(?:_moe)?"                                      \
  "|(?|([0-9](?:\\.[0-9]+)?)[-_ ]?(?:bits?|bpw)|oq([2-8])e?)|w([48])a(?:4|8|16)"                   \
  "|(awq|gptq|mlx|qat)"                                                                            \
  "|(ud)|gguf|i1|imat(?:rix)?|mtp|dwq|bnb|unsloth|exl[23]|autoround|dynamic|quantized|marlin"      \
  "|gs?(?:32|64|128)|(?:32|64|128)g"                                                               \
  ")\\)?(?![^-_.:@ ()])"

enum
{
  GGUF_TYPE = 1,
  GGUF_KIND,
  GGUF_SIZE,
  NUMBER_TYPE,
  BITS,
  INTEGER_BITS,
  METHOD,
  UNSLOTH_MIX,
};

/* The words of a name may each say a part: "GPTQ-Int4", "MLX-8bit". */
typedef struct
{
  GString *type;
  GString *method;
  double bits;
  gboolean is_unsloth_mix;
} Words;

static const GRegex *
get_regex (GRegex **regex, const char *pattern)
{
  if (g_once_init_enter_pointer (regex))
    g_once_init_leave_pointer (regex, g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL));
  return *regex;
}

static gboolean
take_group (const GMatchInfo *match, int group, const char *before, GString *text)
{
  g_autofree char *word = g_match_info_fetch (match, group);

  if (word == NULL || word[0] == '\0')
    return FALSE;
  if (before == NULL)
    g_string_truncate (text, 0);
  g_string_append_printf (text, "%s%s", before != NULL ? before : "", word);
  g_string_ascii_up (text);
  return TRUE;
}

/* Puts nothing in the word's place. */
static gboolean
take_word (const GMatchInfo *match, GString *rest, gpointer data)
{
  Words *words = data;
  g_autoptr (GString) number = g_string_new (NULL);

  /* gpt-oss keeps its own MXFP4 whatever is done to the rest. */
  if (!g_str_equal (words->type->str, "MXFP4") && take_group (match, GGUF_TYPE, NULL, words->type))
    {
      take_group (match, GGUF_KIND, "_", words->type);
      take_group (match, GGUF_SIZE, "_", words->type);
    }
  /* In "BF16-Q4_K_M" and "BF16-mlx-4bit" the wide type is only the source's. */
  else if (words->type->len == 0)
    take_group (match, NUMBER_TYPE, NULL, words->type);
  if (words->type->len == 0)
    take_group (match, INTEGER_BITS, "INT", words->type);
  words->is_unsloth_mix |= take_group (match, UNSLOTH_MIX, NULL, number);
  if (take_group (match, BITS, NULL, number))
    words->bits = floor (g_ascii_strtod (number->str, NULL));
  if (!g_str_equal (words->method->str, "MLX"))
    take_group (match, METHOD, NULL, words->method);
  return FALSE;
}

static TpsStatedFormat
settle_format (const Words *words)
{
  const char *type = words->type->str, *method = words->method->str;
  const char *digits = strpbrk (type, "0123456789");
  TpsStatedFormat format = { .bits = words->bits };
  gboolean is_integer = type[0] == '\0' || g_str_has_prefix (type, "INT");

  if (format.bits == 0 && digits != NULL)
    format.bits = g_ascii_strtod (digits, NULL);
  if (format.bits == 0 && method[0] != '\0')
    format.bits = 4;

  if (g_str_equal (method, "MLX") && format.bits < 16 && strstr (type, "FP4") == NULL)
    g_snprintf (format.label, sizeof format.label, "MLX%.0f", format.bits);
  else if (g_str_equal (method, "QAT") && type[0] == '\0' && words->bits == 0)
    g_strlcpy (format.label, "Q4_0", sizeof format.label);
  else if (is_integer && format.bits == 4 && method[0] != '\0' && !g_str_equal (method, "QAT"))
    g_strlcpy (format.label, method, sizeof format.label);
  else if (words->bits == 0 || (digits != NULL && g_ascii_strtod (digits, NULL) == words->bits))
    g_snprintf (format.label, sizeof format.label, "%s%s",
                words->is_unsloth_mix && strchr (type, 'Q') != NULL ? "UD-" : "",
                g_str_equal (type, "FP16")  ? "F16"
                : g_str_equal (type, "FP4") ? "NVFP4"
                                            : type);
  return format;
}

TpsModelName
tps_model_name_parse (const char *text)
{
  static GRegex *wrapping, *format_word;
  g_autofree char *bare =
      g_regex_replace_literal (get_regex (&wrapping, WRAPPING), text, -1, 0, "", 0, NULL);
  const char *slash = strrchr (g_strdelimit (bare, "\\", '/'), '/');
  g_autoptr (GString) type = g_string_new (NULL);
  g_autoptr (GString) method = g_string_new (NULL);
  Words words = { type, method };
  TpsModelName name = { 0 };

  name.model =
      g_regex_replace_eval (get_regex (&format_word, FORMAT_WORD), slash != NULL ? slash + 1 : bare,
                            -1, 0, 0, take_word, &words, NULL);
  if (g_str_has_suffix (name.model, ":"))
    name.model[strlen (name.model) - 1] = '\0';
  /* Its copies without bits in their names are of any format. */
  if (strcasestr (bare, "mlx-community/") != NULL && (words.bits > 0 || type->len > 0))
    g_string_assign (method, "MLX");
  name.format = settle_format (&words);
  return name;
}

void
tps_model_name_clear (TpsModelName *name)
{
  g_clear_pointer (&name->model, g_free);
}
