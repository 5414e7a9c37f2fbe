// SPDX-License-Identifier: GPL-2.0-only
/* The bridge in r32, job manager: headers at the top, groups, u32 and no watchdog. */
#define RELEASE 32
#define MALI_USE_CSF 0
#define BASE_UK_VERSION_MAJOR 11
#define BASE_UK_VERSION_MINOR 31

#include "kbase/with_bridge.h"
