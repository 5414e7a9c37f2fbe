/* SPDX-License-Identifier: GPL-2.0-only */
/* Programs that feed dumps were told to include this path, so it stays. */
#include "../../include/socstat/feed_uapi.h"
