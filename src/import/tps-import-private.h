/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-import.h"
#include "tps-model-file.h"

/* The models, or the cards, as they will be: the catalogue's with this import's laid over them. */
typedef struct
{
  GHashTable *by_id;       /* to a TpsModelEntry or a TpsCardRecord */
  GHashTable *ids_by_name; /* by the name's words */
} TpsEntryIndex;

struct _TpsImportIndex
{
  TpsCatalog *catalog; /* keeps its texts alive; no other thread may use it */
  TpsEntryIndex models;
  TpsEntryIndex cards;
};

/* An import that knows only these of the catalogue's models and cards. */
TpsImport *_tps_import_new_over (TpsCatalog *catalog, const GPtrArray *models,
                                 const GPtrArray *cards);

/* NULL if there is none. Names are compared without case and punctuation. */
gconstpointer _tps_entry_index_find (const TpsEntryIndex *entries, const char *id);
gconstpointer _tps_entry_index_find_named (const TpsEntryIndex *entries, const char *name);

/* "Qwen3 8B+" gives "qwen3-8b-plus", as in the catalogue's ids. */
char *_tps_slug (const char *name);

/* The prefix and the name's slug, with "_2" and so on if that is taken; interned. */
const char *_tps_entry_index_new_id (const TpsEntryIndex *entries, const char *prefix,
                                     const char *name);

/* Checks an entry that has its id, and records how it differs from what is there. */
gboolean _tps_import_put_model (TpsImport *import, const TpsModelEntry *entry, GError **error);
gboolean _tps_import_put_card (TpsImport *import, const TpsCardRecord *record, GError **error);

/* Puts a model that was read from a file. `record` has its name, and what else its source tells. */
gboolean _tps_import_put_file (TpsImport *import, const TpsModelFile *file,
                               const TpsModelRecord *record, GError **error);

/* One GGUF, or one config.json. */
gboolean _tps_import_gguf (TpsImport *import, const char *path, const char *name, GError **error);
gboolean _tps_import_config (TpsImport *import, const char *path, const char *name, GError **error);

typedef void (*TpsVisitFile) (const char *path, gpointer data);

/* Visits every file under a folder, within the limits. */
gboolean _tps_import_walk (TpsImport *import, const char *folder, TpsVisitFile visit, gpointer data,
                           GCancellable *cancellable, GError **error);

/* The models of a folder with Ollama's "manifests" and "blobs". It may find none. */
gboolean _tps_import_ollama_folder (TpsImport *import, const char *folder,
                                    GCancellable *cancellable, GError **error);

/* Sets how many models there are to read, unless that is past the limit. */
gboolean _tps_import_expect (TpsImport *import, guint n_models, GError **error);

void _tps_import_note (TpsImport *import, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Guesses a missing vendor from the card's name. */
void _tps_card_record_settle_vendor (TpsCardRecord *record);

/* Whether a table has Epoch's columns. */
gboolean _tps_is_epoch_table (const char *text);
/* Whether it has the columns of cards, and none for a supplier's price. */
gboolean _tps_is_card_table (const char *text);

/* Hugging Face's folder on this machine, with the token and the downloads. */
char *_tps_hub_dup_home (void);
