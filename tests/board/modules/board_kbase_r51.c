// SPDX-License-Identifier: GPL-2.0-only
/* The bridge in Rockchip's r51, CSF, built so that debugfs can switch the counter set. */
#define RELEASE 51
#define CONFIG_MALI_VALHALL_PRFCNT_SET_SELECT_VIA_DEBUG_FS 1
#define MALI_USE_CSF 1
#define BASE_UK_VERSION_MAJOR 1
#define BASE_UK_VERSION_MINOR 30

#include "kbase/with_bridge.h"
