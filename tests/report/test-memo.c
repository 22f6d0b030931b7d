/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The PDF memo, as Poppler reads it back. */

#include "tps-test-answers.h"

#define ADD                                                                                        \
  "shortlist add 'Chat & search' --model llama-3.3-70b --runtime server --users 20 --min-speed 15 "

static char *
read_memo (void)
{
  g_autofree char *path = tps_test_scratch_path ("memo.pdf");

  tps_test_cli_ok ("shortlist export 'Chat & search' --output %s", path);
  return tps_test_read_pdf (path);
}

static void
assert_in_order (const char *text, const char *const *parts)
{
  for (; text != NULL && *parts != NULL; parts++)
    {
      tps_assert_contains (text, *parts);
      text = strstr (text, *parts);
    }
}

static void
test_decision (void)
{
  g_autofree char *text = NULL;

  tps_test_cli_ok (
      "price set 'H200 NVL' 20000 EUR --supplier 'Müller & Söhne <b>' --tax net --tax-rate 19");
  tps_test_cli_ok ("price set 'H200 NVL' 24990 EUR --supplier Shop --tax gross --tax-rate 19");
  tps_test_cli_ok (ADD "--card rtx4090 --price 1850 --currency EUR --tax net");
  tps_test_cli_ok (ADD "--card '2x H200 NVL'");
  tps_test_cli_ok (ADD "--card '4x H200 NVL'");
  tps_test_cli_ok (
      "shortlist set 'Chat & search' --alternatives --requester 'Support team' --cost-centre 4711");
  text = read_memo ();
  assert_in_order (
      text, (const char *[]){ "Chat & search",
                              "Recommendation Buy 2× H200 NVL €40,000 before tax, €47,600 with tax",
                              "Requirement",
                              "20 users",
                              "at least 15 tokens/s",
                              "Order",
                              "Söhne <b>",
                              "Total €40,000.00 €7,600.00 €47,600.00",
                              "Alternatives",
                              "Does not run the model",
                              "Recommended",
                              "Costs €40,000 more",
                              "Competing Quotes",
                              "Shop",
                              "€21,000.00 Costs €2,000 more",
                              "Running Costs",
                              "through the API of",
                              "Accuracy",
                              "With several users or a server runtime",
                              "Approval",
                              "Support team",
                              "4711",
                              "Date and Signature",
                              "method: calibrated",
                              NULL });
}

static void
test_awkward_items (void)
{
  g_autofree char *endless = g_strnfill (5000, 'W');
  g_autofree char *text = NULL;

  tps_test_cli_ok (ADD
                   "--card '3x RTX 3090' --price 2100.55 --currency GBP --note '计算卡\nبطاقة'");
  tps_test_cli_ok (ADD "--card '4x RTX 5090' --supplier %s --note %s", endless, endless);
  tps_test_cli_ok (ADD "--card 'RTX 3090' --method bandwidth");
  tps_test_cli_ok (ADD "--card amd-aerobox-gpu");
  text = read_memo ();
  assert_in_order (text, (const char *[]){ "Buy 4 items together", "[2] Llama 3.3 70B",
                                           "3× GeForce RTX 3090", "£2,100.55",
                                           "1 part has no price", "bandwidth rule", NULL });
  g_assert_true (text == NULL
                 || (strstr (text, "cheapest") == NULL && strstr (text, "Page 4") == NULL));
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/memo/decision", test_decision);
  g_test_add_func ("/memo/awkward-items", test_awkward_items);
  return g_test_run ();
}
