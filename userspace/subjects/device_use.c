// SPDX-License-Identifier: GPL-2.0-only
/* Which devices are active for a reason that nobody would want to mend. */
#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#include "context/context.h"
#include "subjects/device.h"

/* A device tree's usual names for the parts of a display. A few letters must be the whole name. */
static const char *const display_names[] = { "display",	  "lcd",    "hdmi",	  "panel", "mixer",
					     "backlight", "bridge", "decon",	  "fimd",  "mdss",
					     "tcon",	  "dsi",    "mipi-dsi",	  "vop",   "dc",
					     "dp",	  "dpu",    "dss",	  "edp",   "ovl",
					     "rdma",	  "hvs",    "pixelvalve", "pwm",   NULL };

/* Each is held for as long as anything uses an interrupt, a clock, a line or a domain of its. */
static const char *const service_names[] = { "clock-controller",
					     "interrupt-controller",
					     "gpio",
					     "pinctrl",
					     "timer",
					     "watchdog",
					     "thermal",
					     "tmu",
					     "pcie",
					     "power-controller",
					     "power-domain",
					     NULL };

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static bool is_one_of(const char *word, const char *const *words)
{
	while (word && *words && strcmp(word, *words) != 0)
		words++;
	return word && *words;
}

/* A platform device is called ADDRESS.NODE, or NODE. */
static bool has_node_name(const struct device *device, const char *const *names)
{
	const char *node = strchr(device->name, '.') ? strchr(device->name, '.') + 1 : device->name;

	for (; *names; names++) {
		const size_t length = strlen(*names);

		if (!strncmp(node, *names, length) &&
		    (length > 3 || !islower((unsigned char)node[length])))
			return true;
	}
	return false;
}

bool device_is_active_by_design(const struct device *device, const char *sort)
{
	if (device->use || has_node_name(device, service_names))
		return true;
	/* A PHY is on for its user's sake, and a CPU's domain follows the CPU's idle states. */
	if (is_one_of(device->subsystem, WORDS("phy", "cpu")) ||
	    (is_one_of(device->subsystem, WORDS("genpd")) && strstr(device->name, ":cpu")))
		return true;
	/* These start with power/control on. An ATA port is on no bus. */
	if (is_one_of(sort, WORDS("control")))
		return is_one_of(device->subsystem, WORDS("pci", "usb", "scsi")) ||
		       (!device->subsystem && !strncmp(device->name, "ata", strlen("ata")));
	/* The PCI core leaves a port active, with no user, unless it may go to D3. */
	if (is_one_of(device->subsystem, WORDS("pci")) && is_one_of(sort, WORDS("unknown")) &&
	    !device->users.value)
		return true;
	/* These buses take a reference for each driver, which only one with runtime PM gives back. */
	return is_one_of(device->subsystem, WORDS("amba", "pci", "sdio")) &&
	       device->users.value == 1 && !is_one_of(sort, WORDS("program"));
}

/* The path of a class's entry goes through each device that it is behind. */
static void mark_path(struct model *model, int class, const char *entry, const char *use)
{
	char path[PATH_MAX] = "", *rest;

	if (readlinkat(class, entry, path, sizeof(path) - 1) < 0)
		return;
	for (char *part = strtok_r(path, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
		struct device *device =
			find_object(device, model, .name = sysfs_escape(&model->pool, part));

		if (device && device->active.value)
			device->use = use;
	}
}

static bool says(int folder, const char *file, const char *const *words)
{
	char text[SYSFS_TEXT_SIZE];

	return sysfs_read(folder, file, text) && is_one_of(text, words);
}

/* A modem's or a CAN bus's driver reports no carrier, and so is "unknown" while it is up. */
static bool is_link_up(int folder)
{
	return says(folder, "operstate", WORDS("up", "unknown", "dormant"));
}

static bool is_connector_lit(int folder)
{
	return says(folder, "enabled", WORDS("enabled")) && says(folder, "dpms", WORDS("On"));
}

/* None of these files calls a driver. Returns whether any entry is in use. */
static bool mark_class(struct model *model, const char *name, bool (*is_in_use)(int folder),
		       const char *use)
{
	const int class = sysfs_open(AT_FDCWD, "/sys/class/%s", name);
	const struct sysfs_devices entries = sysfs_devices(&model->pool, class, "", NULL);
	bool any = false;

	foreach(const struct sysfs_device *, entry, &entries) {
		const int folder = sysfs_open(class, "%s", entry->folder);

		if (is_in_use(folder)) {
			mark_path(model, class, entry->folder, use);
			any = true;
		}
		sysfs_close(folder);
	}
	sysfs_close(class);
	return any;
}

static void mark_consoles(struct model *model)
{
	const int class = sysfs_open(AT_FDCWD, "/sys/class/tty");
	char names[SYSFS_TEXT_SIZE], *rest;

	if (sysfs_read(class, "console/active", names))
		for (char *tty = strtok_r(names, " ", &rest); tty; tty = strtok_r(NULL, " ", &rest))
			mark_path(model, class, tty, "console");
	sysfs_close(class);
}

static bool any_needs_a_reason(const struct model *model)
{
	foreach(const struct device *, device, objects_of(device, model))
		if (device->active.value &&
		    !device_is_active_by_design(device,
						device->forbidden.value ? "control" : "program"))
			return true;
	return false;
}

void devices_collect_uses(struct model *model, bool watching)
{
	(void)watching;
	if (model->is_for_metrics)
		return;
	if (any_needs_a_reason(model))
		mark_consoles(model);
	if (any_needs_a_reason(model))
		mark_class(model, "net", is_link_up, "link");
	if (!any_needs_a_reason(model) || !mark_class(model, "drm", is_connector_lit, "display"))
		return;
	/* A display's parts are separate devices, and sysfs doesn't say which they are. */
	foreach(struct device *, device, objects_of(device, model))
		if (device->active.value && has_node_name(device, display_names))
			device->use = "display";
}
