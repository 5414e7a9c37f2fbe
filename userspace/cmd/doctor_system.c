// SPDX-License-Identifier: GPL-2.0-only
/* The doctor's checks of the kernel and its drivers. */
#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

#include "base/file.h"
#include "cmd/doctor.h"

#define FILE_BYTES_MAX (16 << 20)
#define DRIVERS "sys/bus/platform/drivers/"
#define UNSTABLE_IOCTLS "sys/module/panfrost/parameters/unstable_ioctls"

static bool file_has(const char *path, const char *part)
{
	struct text text = { 0 };
	bool has = file_read(path, FILE_BYTES_MAX, &text) && strstr(text_string(&text), part);

	text_free(&text);
	return has;
}

/* The caller frees it. */
static char *kernel_release(void)
{
	struct text text = { 0 };

	file_read("proc/sys/kernel/osrelease", FILE_BYTES_MAX, &text);
	text_string(&text)[strcspn(text_string(&text), "\n")] = '\0';
	return text.data;
}

/* The first path that matches, which the caller frees, or NULL. */
static char *first_match(const char *pattern)
{
	char *path = NULL;
	glob_t paths;

	if (!glob(pattern, 0, NULL, &paths))
		path = allocated(strdup(paths.gl_pathv[0]));
	globfree(&paths);
	return path;
}

void doctor_explain_missing_module(struct doctor *doctor)
{
	char *release = kernel_release();
	struct text index = { 0 };

	text_printf(&index, "lib/modules/%s/modules.dep", release);
	if (file_has(text_string(&index), "/socstat.ko"))
		doctor_say(doctor, VERDICT_FAIL, "module", "modprobe socstat",
			   "installed, but not loaded");
	else
		doctor_say(
			doctor, VERDICT_FAIL, "module",
			"install this kernel's headers; in socstat's source, run: make && make install; then: modprobe socstat",
			"not loaded, and not installed for this kernel");

	if (file_has("proc/sys/kernel/modules_disabled", "1"))
		doctor_say(doctor, VERDICT_FAIL, "module loading",
			   "load socstat at boot, before that is set",
			   "kernel.modules_disabled is set");
	if (file_has("sys/module/module/parameters/sig_enforce", "Y") ||
	    file_has("sys/kernel/security/lockdown", "[integrity]") ||
	    file_has("sys/kernel/security/lockdown", "[confidentiality]"))
		doctor_say(doctor, VERDICT_FAIL, "module signing",
			   "sign socstat.ko with a key that the kernel trusts, or do with BPF",
			   "the kernel loads only signed modules");
	text_free(&index);
	free(release);
}

static void check_release(struct doctor *doctor, const char *release)
{
	char *end;
	const unsigned long major = strtoul(release, &end, 10);
	const unsigned long minor = *end ? strtoul(end + 1, NULL, 10) : 0;

	if (major > 5 || (major == 5 && minor >= 10))
		doctor_say(doctor, VERDICT_OK, "release", NULL, "%s", release);
	else if (*release)
		doctor_say(doctor, VERDICT_FAIL, "release", "use Linux 5.10 or later",
			   "%s is too old", release);
}

static bool read_config(struct text *config, const char *release)
{
	struct text path = { 0 };
	gzFile gzip = gzopen("proc/config.gz", "rbe");
	int length;

	if (gzip) {
		while (config->length < FILE_BYTES_MAX &&
		       (length = gzread(gzip, text_room(config, BUFSIZ), BUFSIZ)) > 0)
			config->length += length;
		gzclose(gzip);
	}
	text_printf(&path, "boot/config-%s", release);
	if (!config->length)
		file_read(text_string(&path), FILE_BYTES_MAX, config);
	text_free(&path);
	return config->length;
}

static void check_options(struct doctor *doctor, const char *release)
{
	const struct {
		const char *name;
		const char *purpose;
		enum verdict without;
	} options[] = {
		{ "CONFIG_MODULES", "loading the module",
		  doctor->for_bpf ? VERDICT_NONE : VERDICT_FAIL },
		{ "CONFIG_TRACEPOINTS", "following rates", VERDICT_FAIL },
		{ "CONFIG_COMMON_CLK", "clk residency", VERDICT_NONE },
		{ "CONFIG_CPU_FREQ", "cpufreq residency", VERDICT_NONE },
		{ "CONFIG_PM_DEVFREQ", "devfreq residency", VERDICT_NONE },
		{ "CONFIG_KRETPROBES", "counting a profiler's panfrost dumps", VERDICT_NONE },
		{ "CONFIG_PERF_EVENTS", "CPU counters", VERDICT_NONE },
	};
	struct text config = { 0 };
	char line[64], fix[128];

	if (!read_config(&config, release))
		doctor_say(doctor, VERDICT_UNKNOWN, "options",
			   "modprobe configs, or build the kernel with CONFIG_IKCONFIG_PROC=y",
			   "found neither /proc/config.gz nor /boot/config-%s", release);
	for (size_t i = 0; config.length && i < COUNT_OF(options); i++) {
		bool set;

		snprintf(line, sizeof(line), "\n%s=y", options[i].name);
		set = strstr(text_string(&config), line);
		/* Nothing but a tracer turns tracepoints on. */
		snprintf(fix, sizeof(fix), "build the kernel with %s",
			 strstr(line, "TRACEPOINTS") ?
				 "CONFIG_FTRACE=y and CONFIG_ENABLE_DEFAULT_TRACERS=y" :
				 line + 1);
		doctor_say(doctor, set ? VERDICT_OK : options[i].without, options[i].name, fix,
			   "%s for %s", set ? "set," : "not set; needed", options[i].purpose);
	}
	text_free(&config);
}

static void check_tracepoints(struct doctor *doctor)
{
	static const struct {
		const char *system, *name, *without, *fix;
	} points[] = {
		{ "clk", "clk_set_rate_complete", "no clk residency",
		  "build the kernel with CONFIG_COMMON_CLK=y" },
		{ "power", "cpu_frequency", "no cpufreq residency",
		  "build the kernel with CONFIG_CPU_FREQ=y" },
		{ "devfreq", "devfreq_frequency", "the module doesn't need it", NULL },
		{ "power", "clock_set_rate", "only vendors' drivers would fire it", NULL },
	};
	const char *events = "sys/kernel/tracing/events";
	char path[128];

	doctor_section(doctor, "Tracepoints");
	if (access(events, X_OK) && errno != EACCES)
		events = "sys/kernel/debug/tracing/events";
	if (access(events, X_OK)) {
		doctor_say(
			doctor, VERDICT_UNKNOWN, "tracefs",
			"to check them, run as root after: mount -t tracefs none /sys/kernel/tracing",
			"can't be read; the module doesn't need it");
		return;
	}
	for (size_t i = 0; i < COUNT_OF(points); i++) {
		snprintf(path, sizeof(path), "%s/%s/%s", events, points[i].system, points[i].name);
		if (!access(path, F_OK))
			doctor_say(doctor, VERDICT_OK, points[i].name, NULL, "present");
		else
			doctor_say(doctor, VERDICT_NONE, points[i].name, points[i].fix,
				   "absent: %s", points[i].without);
	}
}

static void check_node(struct doctor *doctor, const char *node)
{
	if (!access(node, R_OK | W_OK))
		doctor_say(doctor, VERDICT_OK, "device node", NULL, "this user may open /%s", node);
	else if (errno == ENOENT)
		doctor_say(doctor, VERDICT_FAIL, "device node",
			   "mount devtmpfs, or pass the device into the container",
			   "/%s is missing", node);
	else
		doctor_say(doctor, VERDICT_NONE, "device node",
			   "for --gpu.sample, run as root or join the group that owns it",
			   "this user may not open /%s", node);
}

static void check_panfrost(struct doctor *doctor)
{
	char *render = first_match(DRIVERS "panfrost/*/drm/renderD*");
	char node[64];

	if (render) {
		snprintf(node, sizeof(node), "dev/dri/%s", basename(render));
		check_node(doctor, node);
	}
	free(render);

	if (file_has(UNSTABLE_IOCTLS, "Y"))
		doctor_say(doctor, VERDICT_OK, "unstable_ioctls", NULL, "on");
	else if (access(UNSTABLE_IOCTLS, R_OK))
		doctor_say(doctor, VERDICT_UNKNOWN, "unstable_ioctls", "to check it, run as root",
			   "can't be read");
	else
		doctor_say(
			doctor, VERDICT_NONE, "unstable_ioctls",
			"for --gpu.sample, though it taints the kernel: echo 1 > /" UNSTABLE_IOCTLS,
			"off, as by default, so panfrost gives no counters");
}

static void check_kbase(struct doctor *doctor)
{
	/* Its number goes up at each rebind. */
	char *node = first_match("dev/mali[0-9]*");

	check_node(doctor, node ? node : "dev/mali0");
	free(node);
}

static void check_gpu(struct doctor *doctor)
{
	static const struct {
		const char *name, *bound;
		void (*check)(struct doctor *doctor); /* NULL: no counters */
	} drivers[] = {
		{ "panfrost", DRIVERS "panfrost/*/driver", check_panfrost },
		{ "kbase", DRIVERS "mali*/*/driver", check_kbase },
		{ "panthor", DRIVERS "panthor/*/driver", NULL },
		{ "lima", DRIVERS "lima/*/driver", NULL },
	};
	bool any = false;

	doctor_section(doctor, "GPU");
	for (size_t i = 0; i < COUNT_OF(drivers); i++) {
		char *link = first_match(drivers[i].bound);

		if (!link)
			continue;
		doctor_say(doctor, drivers[i].check ? VERDICT_OK : VERDICT_NONE, drivers[i].name,
			   NULL, "drives %s%s", basename(dirname(link)),
			   drivers[i].check ?
				   "" :
				   ", and offers no counters; its frequency is still counted");
		if (drivers[i].check)
			drivers[i].check(doctor);
		free(link);
		any = true;
	}
	if (!any)
		doctor_say(doctor, VERDICT_NONE, "driver",
			   "if the board has a Mali, load panfrost or the vendor's kbase",
			   "no Mali driver has a GPU");
}

static void check_pmu(struct doctor *doctor)
{
	glob_t paths;

	doctor_section(doctor, "CPU counters");
	/* Only a CPU's own PMU lists the cycles event. */
	if (glob("sys/bus/event_source/devices/*/events/cpu[-_]cycles", 0, NULL, &paths))
		doctor_say(
			doctor, VERDICT_NONE, "PMU",
			"check the device tree's pmu node and CONFIG_ARM_PMU; a virtual machine needs its host to pass one in",
			"none, so only software events count");
	else
		for (size_t i = 0; i < paths.gl_pathc; i++)
			doctor_say(doctor, VERDICT_OK, "PMU", NULL, "%s",
				   basename(dirname(dirname(paths.gl_pathv[i]))));
	globfree(&paths);
	if (!access("sys/kernel/socstat/cpu", F_OK))
		doctor_say(doctor, VERDICT_OK, "events", NULL,
			   "each one's state, and why, is in /sys/kernel/socstat/cpu/cpuN/status");
}

void doctor_check_system(struct doctor *doctor)
{
	char *release = kernel_release();

	doctor_section(doctor, "Kernel");
	check_release(doctor, release);
	check_options(doctor, release);
	free(release);
	check_tracepoints(doctor);
	if (doctor->for_bpf)
		return;
	check_gpu(doctor);
	check_pmu(doctor);
}
