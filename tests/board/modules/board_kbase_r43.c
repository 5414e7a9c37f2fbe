// SPDX-License-Identifier: GPL-2.0-only
/* The bridge in r43, job manager: headers in hwcnt/, groups and u64. It is built with devfreq. */
#define RELEASE 43
#define CONFIG_MALI_DEVFREQ 1
#define MALI_USE_CSF 0
#define BASE_UK_VERSION_MAJOR 11
#define BASE_UK_VERSION_MINOR 38

#include "kbase/with_bridge.h"
