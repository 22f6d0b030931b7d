/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-glossary.h"

#include "tps-text.h"

#include <glib/gi18n.h>

const TpsTerm tps_glossary[] = {
  { "decode_tps", N_ ("Tokens/s"),
    N_ ("How fast the answer is written. A token is about three quarters of a word, and people read about 10 a second.") },
  { "decode_range;confidence", N_ ("Range and Confidence"),
    N_ ("About eight in ten real measurements fall in the range under a speed. Confidence says how much like your case the measurements behind it are.") },
  { "quality", N_ ("Quality"),
    N_ ("How capable a model is, in points fitted to published tests, less what compression costs. GPT-4o has 50 and GPT-5 has 70; a gap of two or three means little.") },
  { "context;max_context", N_ ("Context"),
    N_ ("How much text one conversation can hold, your files and the answers included. More of it takes more memory, and slows the model as it fills.") },
  { "quant;min-quant", N_ ("Quantisation"),
    N_ ("How far the model is compressed. The first digit is roughly its bits for each number: Q8_0 is as good as the original, Q4_K_M is what Ollama usually fetches, and lower ones are smaller, faster and worse.") },
  { "fit", N_ ("Fit"),
    N_ ("Comfortable leaves a tenth of the memory free, and Tight less. Offloaded keeps part of the model in the computer’s own, slower memory.") },
  { "needs_gib;memory_gib", N_ ("Memory"),
    N_ ("A card’s memory, or VRAM, must hold the model and its context. The driver and the system keep some, so a model can use less than the box says.") },
  { "bandwidth_gbs", N_ ("Bandwidth"),
    N_ ("How fast a card reads its memory. It decides the speed more than anything else.") },
  { "first_token_s;fill_s", N_ ("First Token"),
    N_ ("The wait while the model reads your prompt, before its answer begins.") },
  { "kv-type", N_ ("Cache"),
    N_ ("The model’s notes on the context so far. Stored as q8_0, they take about half the memory and lose very little.") },
  { "runtime", N_ ("Runtime"),
    N_ ("The program that runs the model. Ollama, LM Studio and llama.cpp suit one person, MLX is for Macs, and vLLM and SGLang serve many people at once.") },
  { "build", N_ ("Build"), N_ ("A computer with its cards, or a Mac or the like as it comes.") },
  { "price", N_ ("Price"),
    N_ ("Your own if you have entered one, or else a recent market price, or else the price at launch.") },
  { NULL },
};

const char *
tps_glossary_explain (const char *key)
{
  for (const TpsTerm *term = tps_glossary; term->term != NULL; term++)
    if (tps_text_list_has (term->keys, key))
      return _ (term->meaning);
  return NULL;
}

const char *
tps_loss_label (double loss_points)
{
  if (loss_points < 0.15)
    return C_ ("of quality", "No loss");
  if (loss_points < 1.2)
    return C_ ("of quality", "Slight loss");
  return loss_points < 4 ? C_ ("of quality", "Some loss") : C_ ("of quality", "Heavy loss");
}
