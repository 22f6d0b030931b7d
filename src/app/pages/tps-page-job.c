/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-page-job.h"

#include "tps-card-page.h"
#include "tps-model-filter.h"
#include "tps-model-page.h"
#include "tps-model-sweep.h"

struct _TpsPageRequest
{
  TpsSnapshot state;
  TpsPageSource source;
  gpointer subject;
};

TpsPageRequest *
tps_page_request_new (TpsState *state, gpointer subject)
{

  TpsPageRequest *request = g_new0 (TpsPageRequest, 1);

  request->state = tps_state_take_snapshot (state, TRUE);
  request->subject = subject;
  request->source = (TpsPageSource){
    .cards = request->state.cards,
    .models = request->state.models,
    .prices = request->state.prices,
    .scenario = request->state.scenario,
    .model = request->state.model,
  };
  if (!tps_state_get_own_build (state, &request->source.own_build))
    request->source.own_build = (TpsBuild){ 0 };
  return request;
}

static TpsPage *
write_card_page (const TpsPageSource *source, TpsCard *card, GCancellable *cancellable)
{
  g_autoptr (TpsModelSweep) sweep = tps_model_sweep_new (source->models, &source->scenario, NULL);
  TpsBuild build = tps_build_of_card (card, 1);
  g_autoptr (GArray) results = tps_model_sweep_run (sweep, &build, cancellable);
  g_autoptr (GPtrArray) running = NULL;

  if (results == NULL)
    return NULL;
  running = tps_model_filter_apply (&(TpsModelFilter){ .only_running = TRUE }, results);
  return tps_card_page_new (source, card, running);
}

gpointer
tps_page_request_run (gconstpointer data, GCancellable *cancellable)
{
  const TpsPageRequest *request = data;

  if (TPS_IS_CARD (request->subject))
    return write_card_page (&request->source, request->subject, cancellable);
  return tps_model_page_new (&request->source, request->subject);
}
