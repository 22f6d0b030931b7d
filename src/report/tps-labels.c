/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-labels.h"

#include "tps-text.h"
#include "tps-units.h"

#include <glib/gi18n.h>

const char *
tps_fit_label (TpsFit fit)
{
  static const char *const labels[] = {
    NC_ ("fit", "Comfortable"),  NC_ ("fit", "Tight"),       NC_ ("fit", "Offloaded"),
    NC_ ("fit", "Does not fit"), NC_ ("fit", "Unsupported"),
  };

  return g_dpgettext2 (NULL, "fit", labels[fit]);
}

const char *
tps_confidence_label (TpsConfidence confidence)
{
  static const char *const labels[] = {
    NC_ ("confidence", "Low"),
    NC_ ("confidence", "Medium"),
    NC_ ("confidence", "High"),
  };

  return g_dpgettext2 (NULL, "confidence", labels[confidence]);
}

const char *
tps_confidence_phrase (TpsConfidence confidence)
{
  static const char *const phrases[] = {
    N_ ("Low confidence"),
    N_ ("Medium confidence"),
    N_ ("High confidence"),
  };

  return _ (phrases[confidence]);
}

const char *
tps_backend_label (TpsBackend backend)
{
  static const char *const names[] = { NULL, "CUDA", "ROCm", "Vulkan", "Metal", "SYCL", "CPU" };

  return backend == TPS_BACKEND_AUTO ? _ ("Automatic") : names[backend];
}

const char *
tps_segment_label (const char *segment)
{
  static const char *const labels[][2] = {
    { "desktop", NC_ ("segment", "Desktop") },
    { "workstation", NC_ ("segment", "Workstation") },
    { "datacenter", NC_ ("segment", "Data centre") },
    { "laptop", NC_ ("segment", "Laptop") },
    { "unified", NC_ ("segment", "Unified memory") },
    { "embedded", NC_ ("segment", "Embedded") },
    { "mining", NC_ ("segment", "Mining") },
    { "virtual", NC_ ("segment", "Virtual") },
    { "console", NC_ ("segment", "Console") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    if (g_strcmp0 (labels[i][0], segment) == 0)
      return g_dpgettext2 (NULL, "segment", labels[i][1]);
  return segment;
}

/* The mark does not say which figure has no source. A database of specifications gives all that an
 * estimate takes from a card, except how many chips share its board. */
static gboolean
may_sway_the_estimate (TpsCard *card)
{
  static const char *const databases[] = { "tpu-rn", "tpu-kg", "gpu-index", "epoch" };
  const TpsCardRecord *record = tps_card_get_record (card);

  for (guint i = 0; i < G_N_ELEMENTS (databases); i++)
    if (tps_text_list_has (record->sources, databases[i]))
      return record->spec.dies > 1;
  /* Products too new for them were taken whole from the press. */
  return !(tps_text_list_has (record->sources, "press") && tps_card_get_year (card) >= 2026);
}

static char *
describe_card (TpsCard *card, gboolean as_sentences)
{
  TpsCardMarks marks = tps_card_get_marks (card);
  TpsStanding standing = tps_card_get_standing (card);
  gboolean unconfirmed = (marks & TPS_CARD_MARK_UNCONFIRMED) != 0;
  const struct
  {
    gboolean applies;
    const char *badge;
    const char *sentence;
  } notes[] = {
    { tps_card_get_origin (card) == TPS_ORIGIN_USER, N_ ("Yours"),
      N_ ("You entered this card’s figures.") },
    { unconfirmed, N_ ("Unconfirmed"),
      N_ ("This is a sample, a cancelled or modified product, or a doubtful listing.") },
    { standing == TPS_STANDING_HIDDEN && !unconfirmed, N_ ("Impractical"),
      N_ ("Either nobody sells this as a card, or current runtimes do not support it.") },
    { standing == TPS_STANDING_LEGACY, N_ ("Legacy"),
      N_ ("Drivers and runtimes are leaving this card behind.") },
    { (marks & TPS_CARD_MARK_UNSOURCED) != 0,
      may_sway_the_estimate (card) ? N_ ("Unverified specs") : NULL,
      N_ ("At least one figure of this card was recalled by a language model and has no source.") },
    { (marks & TPS_CARD_MARK_ESTIMATED_PRICE) != 0, NULL,
      N_ ("The launch price is an estimate, not a confirmed list price.") },
    { (marks & TPS_CARD_MARK_DERIVED) != 0, NULL,
      N_ ("At least one figure was computed from others.") },
  };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    {
      const char *note = as_sentences ? notes[i].sentence : notes[i].badge;

      if (!notes[i].applies || note == NULL)
        continue;
      if (text->len > 0)
        g_string_append (text, as_sentences ? "\n" : " · ");
      g_string_append (text, _ (note));
    }
  return g_string_free (text, text->len == 0);
}

char *
tps_card_dup_badges (TpsCard *card)
{
  return describe_card (card, FALSE);
}

char *
tps_card_dup_remarks (TpsCard *card)
{
  return describe_card (card, TRUE);
}

char *
tps_estimate_dup_range (const TpsEstimate *estimate)
{
  g_autofree char *range =
      tps_format_speed_range (estimate->decode_low_tps, estimate->decode_high_tps);

  return range != NULL
             ? g_strjoin (" · ", range, tps_confidence_phrase (estimate->confidence), NULL)
             : NULL;
}
