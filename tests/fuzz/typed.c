// SPDX-License-Identifier: GPL-2.0-only
/*
 * What people type: a power model, a table of runs, or a time. Each input goes to
 * all three parsers. The first two end the program at a mistake, so the linker
 * sends their exit() here.
 */
#include <setjmp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "subjects/energy/energy.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void __real_exit(int status);
void __wrap_exit(int status);
char *__real_text_room(struct text *text, size_t room);
char *__wrap_text_room(struct text *text, size_t room);

static jmp_buf refused;
static bool is_parsing;
static char *file_text; /* which a parser that exits has not freed */

void __wrap_exit(int status)
{
	if (is_parsing)
		longjmp(refused, 1);
	__real_exit(status);
}

char *__wrap_text_room(struct text *text, size_t room)
{
	char *end = __real_text_room(text, room);

	file_text = text->data;
	return end;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void parse_runs(const char *path, struct model *model)
{
	struct measured_runs runs = runs_read(path, &model->pool);

	foreach(const struct measured_run *, run, &runs)
		assert(run->busy_cpus >= 0 && run->watts > 0);
}

static void parse_with(void (*parse)(const char *path, struct model *model), const char *path)
{
	static struct model model;

	is_parsing = true;
	if (setjmp(refused))
		free(file_text);
	else
		parse(path, &model);
	is_parsing = false;
	model_free(&model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const int fd = memfd_create("typed", 0);
	struct text text = fuzz_text(data, size);
	char path[32];
	uint64_t ns;

	assert(write(fd, data, size) == (ssize_t)size);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	parse_with(power_file_read, path);
	parse_with(parse_runs, path);
	close(fd);

	wall_clock_parse(text.data, &ns);
	wall_clock_parse_time_of_day(text.data, wall_clock_ns(), size % 2, &ns);
	text_free(&text);
	return 0;
}
