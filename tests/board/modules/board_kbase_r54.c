// SPDX-License-Identifier: GPL-2.0-only
/* The bridge in r54, which supports only CSF and does not define MALI_USE_CSF. */
#define RELEASE 54
#define CONFIG_MALI_DEVFREQ 1
#define BASE_UK_VERSION_MAJOR 1
#define BASE_UK_VERSION_MINOR 38

#include "kbase/with_bridge.h"
