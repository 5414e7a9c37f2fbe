// SPDX-License-Identifier: GPL-2.0-only
#include <linux/bitfield.h>
#include <linux/device.h>
#include <linux/of.h>
#include <linux/version.h>

#include <drm/drm_device.h>
#include <drm/drm_drv.h>
#include <drm/drm_file.h>
#include <drm/drm_ioctl.h>
#include <drm/panfrost_drm.h>

#include "mali/identify.h"
#include "socstat/panfrost_cores.h"

#define MEM_FEATURES_LAST_SLICE GENMASK(11, 8)

/* The driver's own data is private, but its render node leads to public structs. */
static int find_render_node(struct device *child, void *result)
{
	struct drm_minor *minor = dev_get_drvdata(child);

	if (!child->class || strcmp(child->class->name, "drm") ||
	    !strstarts(dev_name(child), "renderD"))
		return 0;
	*(struct drm_device **)result = minor->dev;
	return 1;
}

struct drm_device *socstat_panfrost_drm(struct device *dev)
{
	struct drm_device *drm = NULL;

	device_for_each_child(dev, &drm, find_render_node);
	return drm && drm->driver->num_ioctls > DRM_PANFROST_PERFCNT_DUMP ? drm : NULL;
}

/* For these parameters the handler uses neither a file nor the hardware. */
static u64 get_param(struct drm_device *drm, enum drm_panfrost_param which)
{
	struct drm_panfrost_get_param param = { .param = which };

	if (drm->driver->ioctls[DRM_PANFROST_GET_PARAM].func(drm, &param, NULL))
		return 0;
	return param.value;
}

struct socstat_mali_identity socstat_panfrost_identify(struct drm_device *drm)
{
	u32 mem_features = get_param(drm, DRM_PANFROST_PARAM_MEM_FEATURES);
	struct socstat_mali_identity identity = {
		.product_id = get_param(drm, DRM_PANFROST_PARAM_GPU_PROD_ID),
		.l2_features = get_param(drm, DRM_PANFROST_PARAM_L2_FEATURES),
		.core_mask = get_param(drm, DRM_PANFROST_PARAM_SHADER_PRESENT),
		.l2_present = get_param(drm, DRM_PANFROST_PARAM_L2_PRESENT),
		.l2_slices = FIELD_GET(MEM_FEATURES_LAST_SLICE, mem_features) + 1,
	};

	socstat_panfrost_drop_unused_cores(&identity, LINUX_VERSION_CODE);
	return identity;
}

/* panthor's query writes only to user memory, so go by the SoC. */
const char *socstat_panthor_model(struct device *dev)
{
	if (!dev->of_node)
		return NULL;
	if (of_device_is_compatible(dev->of_node, "rockchip,rk3588-mali"))
		return "Mali-G610";
	if (of_device_is_compatible(dev->of_node, "nxp,imx95-mali"))
		return "Mali-G310";
	return NULL;
}
