// SPDX-License-Identifier: GPL-2.0-only
/* A second maker of requests, with a name of its own. */
#include "board_requests.c"
