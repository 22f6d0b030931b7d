/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* The products that a name of the PCI list stands for, alone or in a line of lspci's: two for
 * "Navi 31 [Radeon RX 7900 XT/7900 XTX]". `text` is valid UTF-8. */
GPtrArray *tps_pci_name_list_products (const char *text);
