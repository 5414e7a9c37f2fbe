/* SPDX-License-Identifier: GPL-2.0-only */
/* Tells which GPU a DRM driver has bound to. Call these with the device's lock held. */
#ifndef SOCSTAT_MALI_IDENTIFY_H
#define SOCSTAT_MALI_IDENTIFY_H

#include "socstat/feed_uapi.h"

struct device;
struct drm_device;

/* NULL unless @dev has a render node with panfrost's ioctls. */
struct drm_device *socstat_panfrost_drm(struct device *dev);

struct socstat_mali_identity socstat_panfrost_identify(struct drm_device *drm);

/* NULL if it is not known. */
const char *socstat_panthor_model(struct device *dev);

#endif
