/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-columns.h"
#include "tps-command.h"
#include "tps-store.h"

#include <glib/gi18n.h>

#define TPS_MODEL_OPTION                                                                           \
  {                                                                                                \
    "model", "MODEL", N_ ("The model: an id, a name such as “llama 3.1 8b”, or a file")            \
  }
#define TPS_CARD_OPTION                                                                            \
  {                                                                                                \
    "card", "CARD", N_ ("A card, or a build such as “2x RTX 3090” or “RTX 3090 + RTX 3060 12GB”")  \
  }
#define TPS_DRY_RUN_OPTION                                                                         \
  {                                                                                                \
    "dry-run", NULL, N_ ("Show what would be stored, and store nothing")                           \
  }

/* One run of a command: its parsed arguments, its catalogue and its output. */
struct _TpsCall
{
  TpsScenario scenario;
  TpsSheetFormat format;
  char **arguments;    /* NULL-terminated */
  gboolean wants_help; /* and has been shown it */

  /* private */
  GHashTable *values;
  TpsCatalog *catalog;
  TpsStore *store;
  TpsPriceBook *stored_prices;
  TpsPriceBook *prices; /* as the options want them */
};

/* `words` are those after the command's name. */
TpsCall *tps_call_new (const TpsCommand *command, char **words, GError **error);
void tps_call_free (TpsCall *call);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsCall, tps_call_free)

/* An option's last value, or all of its values; NULL if it was not given. */
const char *tps_call_get (TpsCall *call, const char *option);
const char *const *tps_call_get_all (TpsCall *call, const char *option);
gboolean tps_call_has (TpsCall *call, const char *option);

/* These leave the value as it is if the option was not given. */
gboolean tps_call_get_number (TpsCall *call, const char *option, double min, double max,
                              double *number, GError **error);
gboolean tps_call_get_count (TpsCall *call, const char *option, guint min, guint max, guint *count,
                             GError **error);
gboolean tps_call_get_text (TpsCall *call, const char *option, const char **text, GError **error);
gboolean tps_call_get_order (TpsCall *call, TpsOrder *order, GError **error);

TpsStore *tps_call_get_store (TpsCall *call);

/* With the user's own data over them. A store that cannot be read is reported and left out. */
TpsCatalog *tps_call_get_catalog (TpsCall *call);
TpsPriceBook *tps_call_get_prices (TpsCall *call);

/* The value of an option that must be there. */
const char *tps_call_require (TpsCall *call, const char *option, GError **error);

/* In the computer of --host, with a note if that cannot hold it. */
gboolean tps_call_parse_build (TpsCall *call, const char *text, TpsBuild *build, GError **error);

/* From --model and --card, which must be there. A model is an id, a name, or the path of a GGUF or
 * a config.json, which is not stored. A format in its name changes the call's scenario. */
TpsModel *tps_call_get_model (TpsCall *call, GError **error);
gboolean tps_call_get_build (TpsCall *call, TpsBuild *build, GError **error);

/* The answer, to --output or standard output. Call one of these once. */
gboolean tps_call_print (TpsCall *call, const GString *text, GError **error);
gboolean tps_call_print_sheet (TpsCall *call, const TpsSheet *sheet, GError **error);

/* A line on standard error, always in UTF-8. */
void tps_note (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* A cell: the number for programs, or what `format_number` makes of it for people. */
void tps_put_figure (TpsSheet *sheet, TpsSheetFormat format, double number,
                     char *(*format_number) (double number));
