/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-machine.h"
#include "tps-test-machine.h"
#include "tps-test.h"

#define FIRST "0000:01:00.0"
#define SECOND "0000:02:00.0"
#define NAVI_31 "Navi 31 [Radeon RX 7900 XT/7900 XTX/7900 GRE/7900M]"

static TpsMachine *
detect (void)
{
  return tps_machine_new (tps_probe_new (), tps_test_catalog (), NULL);
}

/* The ids that the first device could be, with a space between them. */
static void
assert_candidates (const char *expected)
{
  g_autoptr (TpsMachine) machine = detect ();
  g_autoptr (GString) ids = g_string_new (NULL);

  g_assert_cmpuint (machine->n_slots, >, 0);
  for (guint i = 0; i < machine->slots[0].candidates->len; i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? " " : "",
                            tps_card_get_id (machine->slots[0].candidates->pdata[i]));
  g_assert_cmpstr (ids->str, ==, expected);
}

static TpsMachinePart
detect_only_part (const char *choice)
{
  g_autoptr (TpsMachine) machine = detect ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) parts = NULL;

  if (choice != NULL)
    g_assert_true (
        tps_machine_choose (machine, tps_catalog_find_card (tps_test_catalog (), choice), NULL));
  parts = tps_machine_dup_parts (machine, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (parts->len, ==, 1);
  return g_array_index (parts, TpsMachinePart, 0);
}

static void
test_nvidia_names (void)
{
  static const char *const cases[][3] = {
    { "NVIDIA GeForce RTX 3060,1,12288,250", NULL, "nvidia-geforce-rtx-3060-12gb" },
    { "NVIDIA GeForce RTX 3060,1,8192,-1", NULL, "nvidia-geforce-rtx-3060-8gb" },
    { "NVIDIA GeForce RTX 4060 Ti,1,16380,400", NULL, "nvidia-geforce-rtx-4060-ti-16gb" },
    { "NVIDIA A100-SXM4-40GB,1,40960,620", NULL, "nvidia-a100-sxm4-40gb" },
    { "Tesla T4,1,15360,440", NULL, "nvidia-tesla-t4" },
    { "NVIDIA GeForce RTX 3080 Laptop GPU,1,16384,200", NULL,
      "nvidia-geforce-rtx-3080-mobile-16gb" },
    { "NVIDIA GeForce RTX 2070,1,8192,200", "TU106M [GeForce RTX 2070 Mobile]",
      "nvidia-geforce-rtx-2070-mobile" },
    { "NVIDIA GeForce RTX 2070,1,8192,200", "TU106 [GeForce RTX 2070 Rev. A]",
      "nvidia-geforce-rtx-2070" },
    { "NVIDIA GeForce RTX 9990,1,65536,200", NULL, "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      tps_test_machine_start (31);
      tps_test_machine_add (FIRST, "10de:2000", "nvidia", cases[i][1]);
      tps_test_machine_add_nvml (cases[i][0]);
      assert_candidates (cases[i][2]);
    }
}

static void
test_laptop_in_doubt (void)
{
  tps_test_machine_start (15);
  tps_test_machine_append ("sys/class/dmi/id/chassis_type", "10\n");
  tps_test_machine_add (FIRST, "10de:1f10", "nvidia", NULL);
  tps_test_machine_add_nvml ("NVIDIA GeForce RTX 2070,1,8192,200");
  assert_candidates ("nvidia-geforce-rtx-2070-mobile nvidia-geforce-rtx-2070");

  tps_test_machine_append ("sys/bus/pci/devices/" FIRST "/removable", "removable\n");
  assert_candidates ("nvidia-geforce-rtx-2070");
}

static void
test_reported_memory (void)
{
  TpsMachinePart part;

  tps_test_machine_start (62);
  tps_test_machine_add (FIRST, "10de:2204", "nvidia", NULL);
  tps_test_machine_add (SECOND, "10de:2204", "nvidia", NULL);
  tps_test_machine_add_nvml (
      "NVIDIA GeForce RTX 3090,1,24576,256;NVIDIA GeForce RTX 3090,2,24576,512");
  part = detect_only_part (NULL);
  g_assert_cmpuint (part.count, ==, 2);
  g_assert_cmpfloat (part.usable_gib, ==, 23.5);
  g_assert_true (isnan (part.memory_gib));

  /* A card with more memory soldered on, seen only by the library, as under WSL. */
  tps_test_machine_start (62);
  tps_test_machine_add_nvml ("NVIDIA GeForce RTX 3070,1,16384,256");
  g_assert_cmpfloat (detect_only_part (NULL).memory_gib, ==, 16);

  tps_test_machine_start (62);
  tps_test_machine_add_nvml ("Tesla K80,1,11441,0;Tesla K80,2,11441,0");
  part = detect_only_part (NULL);
  g_assert_cmpuint (part.count, ==, 1);
  tps_assert_close (part.usable_gib, 22.35, 0.001);
}

static void
test_unified_memory (void)
{
  TpsMachinePart part;

  tps_test_machine_start (31);
  tps_test_machine_add_amd (
      FIRST, "1002:1586",
      "Strix Halo [Radeon Graphics / Radeon 8050S Graphics / Radeon 8060S Graphics]", 96, 15.5,
      TRUE);
  tps_test_machine_append ("usr/share/libdrm/amdgpu.ids",
                           "1.0.0\n1586,\tC1,\tAMD Radeon 8060S Graphics\n");
  part = detect_only_part (NULL);
  g_assert_cmpstr (part.card_id, ==, "amd-ryzen-ai-max-plus-395-radeon-8060s-128gb");
  g_assert_cmpfloat (part.usable_gib, ==, 96);

  /* Nothing that an ordinary user can read gives the memory's speed, so that is a choice. */
  tps_test_machine_start (93.5);
  tps_test_machine_add_amd (FIRST, "1002:150e", "Strix [Radeon 880M / 890M]", 0.5, 90, TRUE);
  assert_candidates (
      "amd-radeon-880m-ddr5-5600-64gb amd-radeon-890m-ddr5-5600-96gb amd-radeon-890m-lpddr5x-8000-64gb");
  g_assert_cmpfloat (detect_only_part ("amd-radeon-890m-ddr5-5600-96gb").usable_gib, ==, 90);
  g_assert_cmpfloat (detect_only_part ("amd-radeon-890m-lpddr5x-8000-64gb").memory_gib, ==, 96);

  tps_test_machine_start (60);
  tps_test_machine_add_amd (FIRST, "1002:15bf", "Phoenix1", 2, 128, FALSE);
  part = detect_only_part ("amd-radeon-780m-ddr5-5600-64gb");
  g_assert_cmpstr (part.card_id, ==, "amd-radeon-780m-ddr5-5600-64gb");
  g_assert_cmpfloat (part.usable_gib, ==, 60);

  tps_test_machine_start (119.7);
  tps_test_machine_add_nvml ("NVIDIA GB10,1,0,0");
  part = detect_only_part (NULL);
  g_assert_cmpstr (part.card_id, ==, "nvidia-dgx-spark-gb10-128gb");
  g_assert_true (isnan (part.usable_gib));

  tps_test_machine_start (30.8);
  tps_test_machine_add ("0000:00:02.0", "8086:64a0", "xe",
                        "Lunar Lake [Intel Arc Graphics 130V / 140V]");
  assert_candidates ("intel-arc-130v-lunar-lake-32gb intel-arc-140v-lunar-lake-32gb");
}

static void
test_integrated_beside_card (void)
{
  TpsMachinePart part;

  tps_test_machine_start (62);
  tps_test_machine_add_amd (FIRST, "1002:744c", NAVI_31, 23.984, 31, FALSE);
  tps_test_machine_add_amd (SECOND, "1002:164e", NULL, 0.5, 31, TRUE);
  tps_test_machine_add ("0000:00:02.0", "8086:a780", "i915", NULL);
  tps_test_machine_add ("0000:05:00.0", "1a03:2000", "ast", "ASPEED Graphics Family");
  part = detect_only_part (NULL);
  g_assert_cmpstr (part.card_id, ==, "amd-radeon-rx-7900-xtx");
  g_assert_cmpuint (part.count, ==, 1);
  tps_assert_close (part.usable_gib, 24.0, 0.001);
}

static void
test_pci_names (void)
{
  tps_test_machine_start (31);
  tps_test_machine_add_amd (FIRST, "1002:73bf", "Navi 21 [Radeon RX 6800/6800 XT / 6900 XT]", 15.98,
                            15, FALSE);
  assert_candidates ("amd-radeon-rx-6800 amd-radeon-rx-6800-xt amd-radeon-rx-6900-xt");
  tps_test_machine_append (
      "usr/share/libdrm/amdgpu.ids",
      "\n73BF,\tC0,\tAMD Radeon RX 6900 XT\n73BF,\tC1,\tAMD Radeon RX 6800 XT\n");
  assert_candidates ("amd-radeon-rx-6800-xt");

  tps_test_machine_start (31);
  tps_test_machine_add (FIRST, "10de:2520", "nouveau", "GA106M [GeForce RTX 3060 Mobile / Max-Q]");
  assert_candidates ("nvidia-geforce-rtx-3060-mobile nvidia-geforce-rtx-3060-max-q");

  tps_test_machine_start (31);
  tps_test_machine_add (FIRST, "8086:56a0", "xe", "DG2 [Arc A770]");
  assert_candidates ("intel-arc-a770-8gb intel-arc-a770-16gb");
  tps_test_machine_append ("sys/bus/pci/devices/" FIRST "/tile0/physical_vram_size_bytes",
                           "0x400000000\n");
  assert_candidates ("intel-arc-a770-16gb");
}

static void
test_ordinary_absence (void)
{
  g_autofree char *nowhere = tps_test_scratch_path ("nowhere");
  g_autoptr (TpsRun) no_card = NULL;
  g_autoptr (TpsRun) hidden = NULL;
  g_autoptr (TpsRun) no_driver = NULL;
  g_autoptr (TpsRun) sandbox = NULL;

  tps_test_machine_start (31);
  tps_test_machine_add_nvml (NULL);
  no_card = tps_test_cli ("detect --format json");
  g_assert_cmpint (no_card->status, ==, 0);
  g_assert_cmpstr (g_strstrip (no_card->out), ==, "[]");
  tps_assert_contains (no_card->err, "has no graphics card");

  tps_test_machine_add (FIRST, "10de:2684", NULL, "AD102 [GeForce RTX 4090]");
  no_driver = tps_test_cli ("detect");
  tps_assert_contains (no_driver->err, "No driver is loaded");
  g_assert_true (isnan (detect_only_part (NULL).usable_gib));

  tps_test_machine_start (31);
  tps_test_machine_append (".flatpak-info", "[Application]\n");
  tps_test_machine_add (FIRST, "10de:2684", "nvidia", NULL);
  tps_test_machine_append ("proc/driver/nvidia/gpus/" FIRST "/information",
                           "Model: \t\t NVIDIA GeForce RTX 4090\nIRQ: 1\n");
  sandbox = tps_test_cli ("detect --format csv");
  tps_assert_contains (sandbox->out, ",nvidia-geforce-rtx-4090,");
  tps_assert_contains (sandbox->err, "sandbox cannot reach");

  g_setenv ("TPSCALC_SYSROOT", nowhere, TRUE);
  hidden = tps_test_cli ("detect");
  g_assert_cmpint (hidden->status, ==, 0);
  tps_assert_contains (hidden->err, "does not show its devices");
}

static int
run_status (const char *line)
{
  g_autoptr (TpsRun) run = tps_test_cli ("%s", line);

  return run->status;
}

static char *
estimate_on (const char *card)
{
  g_autoptr (TpsRun) run =
      tps_test_cli ("estimate --model qwen3-32b --quant Q8_0 --format json --card '%s'", card);

  g_assert_cmpint (run->status, ==, 0);
  return g_steal_pointer (&run->out);
}

static void
test_catalogue_is_left_alone (void)
{
  const char *id = "amd-ryzen-ai-max-plus-395-radeon-8060s-128gb";
  g_autofree char *before = estimate_on (id);
  g_autofree char *after = NULL;
  g_autofree char *own = NULL;

  /* It is set up to lend too little for a model that it could hold. */
  tps_test_machine_start (118);
  tps_test_machine_add_amd (
      FIRST, "1002:1586",
      "Strix Halo [Radeon Graphics / Radeon 8050S Graphics / Radeon 8060S Graphics]", 8, 16, TRUE);
  g_assert_cmpint (run_status ("detect --save"), ==, 2);
  g_assert_cmpint (run_status ("detect --save --card 'RTX 4090'"), ==, 2);
  g_assert_cmpint (run_status ("detect --save --card 'Strix Halo 128GB'"), ==, 0);
  g_assert_cmpint (run_status ("detect --save"), ==, 0);

  own = estimate_on ("this-machine");
  after = estimate_on ("Strix Halo 128GB");
  tps_assert_contains (own, "\"fit\": \"no\"");
  tps_assert_contains (before, "\"fit\": \"comfortable\"");
  g_assert_cmpstr (before, ==, after);

  g_assert_cmpint (run_status ("detect --forget"), ==, 0);
  g_assert_cmpint (run_status ("estimate --model llama-3.1-8b --card this-machine"), ==, 2);
}

static void
test_copy_runs_like_its_card (void)
{
  g_autoptr (JsonNode) own = NULL;
  g_autoptr (JsonNode) listed = NULL;

  tps_test_machine_start (31);
  tps_test_machine_add_nvml ("NVIDIA GeForce RTX 3090,1,24576,256");
  own = tps_test_cli_json ("estimate --model llama-3.1-8b --card this-machine");
  listed = tps_test_cli_json ("estimate --model llama-3.1-8b --card 'RTX 3090'");
  g_assert_cmpstr (json_object_get_string_member (json_node_get_object (own), "card_id"), ==,
                   "nvidia-geforce-rtx-3090.this-machine");
  for (const char *const *key =
           (const char *const[]){ "decode_tps", "decode_low", "confidence", NULL };
       *key != NULL; key++)
    g_assert_true (json_node_equal (json_object_get_member (json_node_get_object (own), *key),
                                    json_object_get_member (json_node_get_object (listed), *key)));
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/detect/nvidia-names", test_nvidia_names);
  g_test_add_func ("/detect/laptop-in-doubt", test_laptop_in_doubt);
  g_test_add_func ("/detect/reported-memory", test_reported_memory);
  g_test_add_func ("/detect/unified-memory", test_unified_memory);
  g_test_add_func ("/detect/integrated-beside-card", test_integrated_beside_card);
  g_test_add_func ("/detect/pci-names", test_pci_names);
  g_test_add_func ("/detect/ordinary-absence", test_ordinary_absence);
  g_test_add_func ("/detect/catalogue-is-left-alone", test_catalogue_is_left_alone);
  g_test_add_func ("/detect/copy-runs-like-its-card", test_copy_runs_like_its_card);
  return g_test_run ();
}
