/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <libsoup/soup.h>

/* The only code that uses the network. */

typedef struct
{
  GUri *address;
  const char *token; /* may be NULL; sent to the origin of `address` and nowhere else */
  gsize max_bytes;
  guint timeout_s; /* for all of it */

  /* May be NULL. Sets a better error for an answer other than 200, or none. */
  void (*explain_refusal) (SoupMessage *message, gconstpointer data, GError **error);
  gconstpointer data;
} TpsHttpRequest;

/* NULL unless it is an http or https address. */
GUri *_tps_http_parse_address (const char *text);

/* Blocks. It follows redirects, but never from https to http. */
GBytes *_tps_http_get (const TpsHttpRequest *request, GCancellable *cancellable, GError **error);
