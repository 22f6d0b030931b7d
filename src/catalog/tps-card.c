/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-card.h"

#include "tps-accuracy.h"
#include "tps-search.h"
#include "tps-text.h"

struct _TpsCard
{
  GObject parent_instance;

  TpsCardRecord record;
  TpsOrigin origin;
  TpsStanding standing;
  double year;
  char *search_words; /* made on first use */
};

G_DEFINE_FINAL_TYPE (TpsCard, tps_card, G_TYPE_OBJECT)

static void
tps_card_finalize (GObject *object)
{
  g_free (TPS_CARD (object)->search_words);

  G_OBJECT_CLASS (tps_card_parent_class)->finalize (object);
}

static void
tps_card_class_init (TpsCardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tps_card_finalize;
}

static void
tps_card_init (TpsCard *self)
{
}

TpsCard *
tps_card_new (const TpsCardRecord *record, TpsOrigin origin, TpsStanding standing)
{
  TpsCard *self = g_object_new (TPS_TYPE_CARD, NULL);

  self->record = *record;
  self->record.spec.owner = self;
  self->record.spec.calibration = tps_calibration_get ();
  self->record.spec.rated_w = record->tdp_w;
  tps_card_spec_prepare (&self->record.spec);
  self->origin = origin;
  self->standing = standing;
  self->year = tps_text_to_year (record->spec.released);
  return self;
}

const TpsCardRecord *
tps_card_get_record (TpsCard *self)
{
  return &self->record;
}

const TpsCardSpec *
tps_card_get_spec (TpsCard *self)
{
  return &self->record.spec;
}

const char *
tps_card_get_id (TpsCard *self)
{
  return self->record.spec.id;
}

const char *
tps_card_get_name (TpsCard *self)
{
  return self->record.name;
}

TpsOrigin
tps_card_get_origin (TpsCard *self)
{
  return self->origin;
}

TpsStanding
tps_card_get_standing (TpsCard *self)
{
  return self->standing;
}

TpsCardMarks
tps_card_get_marks (TpsCard *self)
{
  static const char *const names[] = { "unsourced", "estimated-price", "unconfirmed", "derived" };
  TpsCardMarks marks = 0;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (tps_text_list_has (self->record.marks, names[i]))
      marks |= 1 << i;
  return marks;
}

double
tps_card_get_year (TpsCard *self)
{
  return self->year;
}

const char *
tps_card_get_search_words (TpsCard *self)
{
  if (g_once_init_enter_pointer (&self->search_words))
    {
      const TpsCardRecord *record = &self->record;
      g_autofree char *text = g_strdup_printf (
          "%s %s %g GB %s %s", record->spec.vendor_name, record->name, record->spec.memory_gib,
          record->spec.generation != NULL ? record->spec.generation : "",
          record->aliases != NULL ? record->aliases : "");
      g_auto (GStrv) products =
          g_strsplit (record->products != NULL ? record->products : "", ";", -1);
      GString *words = g_string_new_take (tps_words (text));

      for (char **product = products; *product != NULL; product++)
        {
          g_autofree char *phrase = tps_words (*product);

          g_string_append_printf (words, "\n%s", phrase);
        }
      g_once_init_leave_pointer (&self->search_words, g_string_free_and_steal (words));
    }
  return self->search_words;
}
