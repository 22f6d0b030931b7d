/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-hub-name.h"
#include "tps-import-output.h"
#include "tps-text.h"

static gboolean
import_model (TpsCall *call, GError **error)
{
  g_autoptr (TpsImport) import = tps_import_new (tps_call_get_catalog (call));
  const char *source = call->arguments[0];
  const char *name = tps_call_get (call, "name");
  gboolean is_on_hub = !g_file_test (source, G_FILE_TEST_EXISTS) && tps_hub_name_is_meant (source);

  if (!(is_on_hub ? tps_import_hub : tps_import_path) (import, source, name, NULL, error))
    return FALSE;
  return tps_call_finish_import (call, import,
                                 import->n_found > 0 ? TPS_OUTPUT_ALL : TPS_OUTPUT_ONE, error);
}

static gboolean
import_installed (TpsCall *call, GError **error)
{
  g_autoptr (TpsImport) import = tps_import_new (tps_call_get_catalog (call));

  if (!tps_import_installed (import, NULL, error))
    return FALSE;
  if (import->n_found == 0)
    tps_note (
        "%s",
        _ ("No models were found in the folders of Ollama, LM Studio, llama.cpp or Hugging Face."));
  return tps_call_finish_import (call, import, TPS_OUTPUT_ALL, error);
}

static gboolean
import_table (TpsCall *call, TpsTableReader read, GError **error)
{
  g_autoptr (TpsImport) import = tps_import_new (tps_call_get_catalog (call));
  g_autofree char *text = tps_text_read (call->arguments[0], TPS_IMPORT_MAX_CSV_BYTES, error);

  return text != NULL && read (import, text, call->arguments[0], error)
         && tps_call_finish_import (call, import, TPS_OUTPUT_CHANGED, error);
}

static gboolean
import_cards (TpsCall *call, GError **error)
{
  return import_table (call, tps_import_cards, error);
}

static gboolean
import_epoch (TpsCall *call, GError **error)
{
  return import_table (call, tps_import_epoch, error);
}

const TpsCommand tps_command_import_model = {
  .name = "import model",
  .arguments = "SOURCE",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("Add a model from a GGUF, a config.json, a folder or Hugging Face"),
  .examples = "import model Qwen3-8B-Q4_K_M.gguf\nimport model ~/models --dry-run\n"
              "import model Qwen/Qwen3-8B",
  .options = (const TpsOption[]){ { "name", "NAME", N_ ("Call the model this") },
                                  TPS_DRY_RUN_OPTION,
                                  { NULL } },
  .run = import_model,
};

const TpsCommand tps_command_import_installed = {
  .name = "import installed",
  .summary = N_ ("Add the models that Ollama, LM Studio and Hugging Face keep on this machine"),
  .examples = "import installed --dry-run",
  .options = (const TpsOption[]){ TPS_DRY_RUN_OPTION, { NULL } },
  .run = import_installed,
};

const TpsCommand tps_command_import_cards = {
  .name = "import cards",
  .arguments = "FILE",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("Add or correct cards from a CSV with name, memory_gib and bandwidth_gbs"),
  .examples = "import cards cards.csv --dry-run",
  .options = (const TpsOption[]){ TPS_DRY_RUN_OPTION, { NULL } },
  .run = import_cards,
};

const TpsCommand tps_command_import_epoch = {
  .name = "import epoch",
  .arguments = "FILE",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("Add and refresh models from Epoch AI’s CSV"),
  .examples = "import epoch all_ai_models.csv",
  .options = (const TpsOption[]){ TPS_DRY_RUN_OPTION, { NULL } },
  .run = import_epoch,
};
