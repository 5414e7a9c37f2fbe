// SPDX-License-Identifier: GPL-2.0-only
/* The bridge in r49, CSF: no groups, and blocks for the firmware. */
#define RELEASE 49
#define MALI_USE_CSF 1
#define BASE_UK_VERSION_MAJOR 1
#define BASE_UK_VERSION_MINOR 30

#include "kbase/with_bridge.h"
