/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-entries.h"

#define TPS_IMPORT_MAX_NAME_CHARACTERS 200
#define TPS_IMPORT_MAX_FOLDER_MODELS 2000
#define TPS_IMPORT_MAX_FOLDER_FILES 1000000
#define TPS_IMPORT_MAX_FOLDER_DEPTH 32
#define TPS_IMPORT_MAX_CSV_BYTES (50 * 1000 * 1000)
#define TPS_IMPORT_MAX_CSV_ROWS 20000

typedef enum
{
  TPS_CHANGE_ADDED,
  TPS_CHANGE_UPDATED,
  TPS_CHANGE_UNCHANGED,
} TpsChange;

typedef struct
{
  TpsChange change;
  TpsModelEntry entry;
  TpsModelEntry before; /* unless it is added */
} TpsModelChange;

typedef struct
{
  TpsChange change;
  TpsCardRecord record;
  TpsCardRecord before; /* unless it is added */
} TpsCardChange;

/* What an import would change. Make it on the catalogue's thread, fill it on any one thread, and
 * store it, or not, back on the first. After a failure to fill it, free it. */
typedef struct
{
  GArray *models;   /* of TpsModelChange */
  GArray *cards;    /* of TpsCardChange */
  GPtrArray *notes; /* sentences for the user: doubts, and what was left out */

  /* Of a folder's files; other threads may read these atomically. */
  int n_found;
  int n_read;

  struct _TpsImportIndex *index; /* private */
} TpsImport;

TpsImport *tps_import_new (TpsCatalog *catalog);
void tps_import_free (TpsImport *import);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsImport, tps_import_free)

/* In one transaction; without any change it touches no file. */
gboolean tps_import_store (TpsImport *import, TpsStore *store, GError **error);

guint tps_import_count (const TpsImport *import, TpsChange change);

/* "added", "updated" or "unchanged". */
const char *tps_change_id (TpsChange change);

/* A GGUF, a config.json, or a folder. Of a folder it reads every GGUF below it, leaving out with a
 * note those that cannot be read, or else its own config.json. `name` may be NULL; it replaces the
 * name of a single model. */
gboolean tps_import_path (TpsImport *import, const char *path, const char *name,
                          GCancellable *cancellable, GError **error);

/* Whether text that could be a model's name is the path of a file instead, or was meant as one. */
gboolean tps_import_is_path (const char *text);

/* Puts the one model at `path` into the catalogue, and not into the store. */
TpsModel *tps_import_unstored (TpsImport *import, const char *path, GError **error);

/* The models that Ollama, LM Studio, llama.cpp and Hugging Face's tools keep on this machine. It
 * may find none. */
gboolean tps_import_installed (TpsImport *import, GCancellable *cancellable, GError **error);

/* From a Hugging Face name or URL, over the network. */
gboolean tps_import_hub (TpsImport *import, const char *repository, const char *name,
                         GCancellable *cancellable, GError **error);

/* Tables, as UTF-8 text that errors call `file_name`. */
typedef gboolean (*TpsTableReader) (TpsImport *import, const char *text, const char *file_name,
                                    GError **error);

gboolean tps_import_cards (TpsImport *import, const char *text, const char *file_name,
                           GError **error);
gboolean tps_import_epoch (TpsImport *import, const char *text, const char *file_name,
                           GError **error);

/* Any of the files above, told apart by its contents. */
gboolean tps_import_any (TpsImport *import, const char *path, GCancellable *cancellable,
                         GError **error);

/* What a form starts from. */
TpsModelEntry tps_model_entry_blank (void);
TpsCardRecord tps_card_record_blank (void);

/* Another card's figures, without what names that card. */
TpsCardRecord tps_card_record_copy_of (TpsCard *card);

/* Sets a field as a person would type it, such as "8B" or "24 GB"; empty for unknown. */
gboolean tps_model_entry_set (TpsModelEntry *entry, const char *key, const char *text,
                              GError **error);
gboolean tps_card_record_set (TpsCardRecord *record, const char *key, const char *text,
                              GError **error);

/* An entry made by hand. One with an id replaces that entry; one without is new, unless it repeats
 * an entry exactly. Its name must not be another's. */
gboolean tps_import_model_entry (TpsImport *import, const TpsModelEntry *given, GError **error);
gboolean tps_import_card_record (TpsImport *import, const TpsCardRecord *given, GError **error);

/* The TpsModels that Epoch's table has added or refreshed. */
GPtrArray *tps_list_epoch_imports (TpsCatalog *catalog);
