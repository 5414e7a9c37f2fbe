// SPDX-License-Identifier: GPL-2.0-only
/* The bridge in r25, job manager: like r32, with other block types and no clock counts. */
#define RELEASE 25
#define CONFIG_MALI_MIDGARD_DVFS 1
#define MALI_USE_CSF 0
#define BASE_UK_VERSION_MAJOR 11
#define BASE_UK_VERSION_MINOR 21

#include "kbase/with_bridge.h"
