// SPDX-License-Identifier: GPL-2.0-only
/* socstat doctor: what works on this board, what doesn't, and the fix. */
#include "cmd/doctor.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "model/interval.h"
#include "model/snapshot.h"
#include "output/json.h"
#include "socstat/version.h"
#include "subjects/clock/clk.h"
#include "subjects/domain.h"
#include "subjects/gpu/gpu.h"

#define SUBJECT_COLUMN 7
#define FINDING_COLUMN 32
/* Below the working directory, which is the root of the system that is checked. */
#define DEVICE (&SNAPSHOT_DEVICE[1])
/* Long enough for a sampler to try again after a failure. */
#define WATCH_NS (5 * BILLION / 2)

void doctor_section(struct doctor *doctor, const char *title)
{
	doctor->section = title;
	if (doctor->screen.text.length)
		screen_add(&doctor->screen, INK_PLAIN, "\n");
	screen_add(&doctor->screen, INK_BOLD, "%s\n", title);
}

void doctor_say(struct doctor *doctor, enum verdict verdict, const char *subject, const char *fix,
		const char *format, ...)
{
	static const struct {
		const char *word, *name;
		enum ink ink;
	} marks[] = {
		[VERDICT_OK] = { "ok", "ok", INK_GREEN },
		[VERDICT_NONE] = { "-", "absent", INK_PLAIN },
		[VERDICT_UNKNOWN] = { "?", "unknown", INK_YELLOW },
		[VERDICT_FAIL] = { "FAIL", "fail", INK_RED },
	};
	struct screen *screen = &doctor->screen;
	va_list arguments;
	char *finding;

	va_start(arguments, format);
	finding = format_string(format, arguments);
	va_end(arguments);

	screen_add(screen, marks[verdict].ink, "  %s", marks[verdict].word);
	screen_tab(screen, SUBJECT_COLUMN);
	screen_add(screen, INK_PLAIN, "%s", subject);
	screen_tab(screen, FINDING_COLUMN);
	screen->indent = FINDING_COLUMN;
	screen_add(screen, INK_PLAIN, "%s\n", finding);
	if (fix && verdict != VERDICT_OK) {
		screen_tab(screen, SUBJECT_COLUMN);
		screen->indent = SUBJECT_COLUMN + strlen("fix: ");
		screen_add(screen, INK_CYAN, "fix: %s\n", fix);
	}
	json_begin_item(&doctor->json);
	json_add_string(&doctor->json, "section", doctor->section);
	json_add_string(&doctor->json, "subject", subject);
	json_add_string(&doctor->json, "verdict", marks[verdict].name);
	json_add_string(&doctor->json, "text", finding);
	if (fix && verdict != VERDICT_OK)
		json_add_string(&doctor->json, "fix", fix);
	text_add(&doctor->json, "}");
	doctor->failures += verdict == VERDICT_FAIL;
	free(finding);
}

static const char *fix_for_dropped(const struct model *model, const char *source)
{
	if (!strcmp(source, "cgroups"))
		return "the table overflowed into the row 'other'; load the module with a higher max_cgroups or a lower cgroup_depth, or read it more often, as 'socstat record' does";
	if (!strcmp(source, "engines"))
		return "there is room for 16 engines, and for three new ones at one moment; if the count has stopped growing, all are followed now";
	if (!strcmp(source, "devices"))
		return "load the module with a higher max_devices";
	if (!strcmp(source, "gpu-jobs"))
		return "the table of programs overflowed into the row 'other'; read it more often, as 'socstat record' does, so that idle rows make way";
	if (!model->module)
		return "run socstat with a higher --clock.max or with --clock.exclude; for events that come too fast, use the module";
	return "load the module with a higher max_clocks, or with exclude=GLOB for the clocks that you don't need";
}

static void check_sources(struct doctor *doctor, const struct model *model)
{
	doctor_section(doctor, "Sources");
	foreach(const struct status *, status, &model->statuses) {
		enum verdict verdict = VERDICT_NONE;
		const char *fix = NULL;

		if (!strcmp(status_state(status), "working")) {
			verdict = VERDICT_OK;
		} else if (!strcmp(status_state(status), "failed")) {
			verdict = VERDICT_FAIL;
			fix = model->module ?
				      "remove that cause (dmesg may say more), then: rmmod socstat; modprobe socstat" :
				      "remove that cause, such as a kernel lockdown, or use the module";
		}
		doctor_say(doctor, verdict, status->source, fix, "%s: %s", status_state(status),
			   status->why);
	}
	foreach(const struct dropped *, dropped, &model->dropped)
		if (dropped->events.value)
			doctor_say(doctor, VERDICT_FAIL, dropped->source,
				   fix_for_dropped(model, dropped->source),
				   "%" PRIu64 " events found no room", dropped->events.value);
	foreach(const struct gpu *, gpu, objects_of(gpu, model))
		if (gpu->saturated.value)
			doctor_say(
				doctor, VERDICT_FAIL, gpu->name,
				"have dumps taken at least once a second: socstat serve --gpu.sample",
				"%" PRIu64 " values stuck at their maximum, so totals are too low",
				gpu->saturated.value);
}

static void check_clks(struct doctor *doctor, const struct model *model)
{
	struct text text = { 0 };
	size_t supplied = 0;

	foreach(const struct clk *, clk, objects_of(clk, model))
		supplied += clk->debugfs_enabled.known;
	if (objects_of(clk, model)->count && clks_have_blind_spot(model, &text))
		doctor_say(doctor, VERDICT_UNKNOWN, "clks", NULL, "%s", text_string(&text));
	else if (objects_of(clk, model)->count)
		doctor_say(
			doctor, VERDICT_OK, "clks", NULL,
			"all %zu are known. For %zu that takes debugfs, so the packaged service and other users lack those",
			objects_of(clk, model)->count, supplied);
	text_free(&text);
}

static void check_totals(struct doctor *doctor, const struct model *model)
{
	if (model->module)
		doctor_say(doctor, VERDICT_OK, "module", NULL,
			   "release %s, and this reader is " SOCSTAT_VERSION, model->module);
	if (model_withholds_counters(model))
		doctor_say(doctor, VERDICT_FAIL, "permissions",
			   "run as root, or load the module with gid=GROUP_ID and join that group",
			   "GPU and CPU counters are withheld from this user");
	else
		doctor_say(doctor, VERDICT_OK, "permissions", NULL,
			   "nothing is withheld from this user");
	check_clks(doctor, model);
	check_sources(doctor, model);
}

/* Errors long ago don't make a sampler broken now, so watch the module for a moment. */
static void check_gpus(struct doctor *doctor, const struct model *model, bool live)
{
	struct model later = { 0 }, window = { 0 };
	bool tried = false;
	struct error error;
	struct stat device;

	foreach(const struct gpu *, gpu, objects_of(gpu, model))
		tried |= gpu->samples.value || gpu->errors.value;
	if (live && tried && !stat(DEVICE, &device) && S_ISCHR(device.st_mode)) {
		sleep_ns(WATCH_NS);
		if (snapshot_read(DEVICE, &later, &error))
			interval_between(&window, model, &later);
	}
	doctor_check_dumps(doctor, window.session ? &window : model, live);
	model_free(&window);
	model_free(&later);
}

static const char *fix_for_unreadable(const struct error *error)
{
	if (error->cause == EFBIG || error->cause == ENOMEM)
		return "count fewer clocks: load the module with a lower max_clocks, or with exclude=GLOB";
	return error->cause ? "try again as root; dmesg may say more" :
			      "install the module and the reader from one release";
}

static void check_module(struct doctor *doctor, struct model *model)
{
	struct error error;

	if (!access(DEVICE, R_OK)) {
		if (!snapshot_read(DEVICE, model, &error))
			doctor_say(doctor, VERDICT_FAIL, "module", fix_for_unreadable(&error), "%s",
				   error.text);
	} else if (errno == EACCES || errno == EPERM) {
		doctor_say(doctor, VERDICT_FAIL, "permissions",
			   "run as root, or: chmod 444 " SNAPSHOT_DEVICE,
			   "this user may not read " SNAPSHOT_DEVICE);
	} else if (!access("sys/kernel/socstat", F_OK)) {
		doctor_say(doctor, VERDICT_FAIL, "module",
			   "mount devtmpfs, or pass the device into the container",
			   "loaded, but " SNAPSHOT_DEVICE " is missing");
	} else {
		doctor_explain_missing_module(doctor);
	}
}

static void check_all(struct doctor *doctor, struct input *input, const char *root)
{
	struct model model = { 0 };

	doctor_section(doctor, "Totals");
	if (input->file || (input->backend_name && strcmp(input->backend_name, "module") != 0)) {
		input->watching = !input->file;
		doctor->for_bpf = !input->file;
		input_open(input, &model);
		input_close(input);
	} else {
		check_module(doctor, &model);
		if (model.session && !strcmp(root, "/")) {
			clk_kind.collect(&model, false);
			domain_kind.collect(&model, false);
		}
	}
	if (model.session) {
		check_totals(doctor, &model);
		check_gpus(doctor, &model, !input->file);
	}
	/* A saved snapshot may be of some other board. */
	if (!input->file)
		doctor_check_system(doctor);
	if (!input->backend)
		doctor_check_bpf(doctor);
	model_free(&model);
}

int doctor_main(int argc, char **argv)
{
	struct input input = { 0 };
	static const char *const formats[] = { "text", "json", NULL };
	const char *root = "/";
	bool verifies = false;
	int as_json = 0;
	const struct flag flags[] = {
		{ "format", NULL, "The default is text.", .choice = &as_json, .choices = formats },
		{ "verify", NULL,
		  "Compare socstat's totals with the kernel's own, for ten seconds.",
		  .given = &verifies },
		{ "path.rootfs", "FOLDER",
		  "Look at the system that is mounted there, as from a container.", .text = &root },
		INPUT_FLAGS(&input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "doctor [OPTIONS]",
		.summary =
			"Say what works on this board, what doesn't, and the fix. It changes nothing, and\n"
			"needs no module. The exit status is 1 if a check fails.",
		.examples = "  sudo socstat doctor\n"
			    "  sudo socstat doctor --verify\n"
			    "  socstat doctor --source from-the-field.snapshot\n",
		.flags = flags,
	};
	struct doctor doctor = { .screen = screen_for(STDOUT_FILENO) };

	flags_parse(argc, argv, &usage);
	if (!input.file && (input.since || input.until))
		die_of_usage("--since and --until need --source");
	if (verifies && (input.file || strcmp(root, "/") != 0))
		die_of_usage(
			"--verify compares totals on the board itself, so it takes no --source or --path.rootfs");
	if (!input.file && chdir(root))
		die("cannot enter %s: %s", root, strerror(errno));

	text_add(&doctor.json, "{");
	json_begin_list(&doctor.json, "checks");
	if (verifies)
		doctor_verify(&doctor, &input);
	else
		check_all(&doctor, &input, root);

	screen_add(&doctor.screen, INK_PLAIN, "\n");
	screen_add(&doctor.screen, INK_BOLD, "Failed checks: %u\n", doctor.failures);
	json_end_list(&doctor.json);
	json_add_u64(&doctor.json, "failures", doctor.failures);
	text_add(&doctor.json, "}\n");
	print_text(as_json ? &doctor.json : &doctor.screen.text);
	text_free(as_json ? &doctor.screen.text : &doctor.json);
	return doctor.failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
