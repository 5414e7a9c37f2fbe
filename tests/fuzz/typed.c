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
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__wrap_realloc(void *old, size_t size);
void __real_free(void *block);
void __wrap_free(void *block);

static jmp_buf refused;
static _Thread_local bool is_parsing;
/* What a parser has not freed yet. If it exits, it never will. */
static void *blocks[1024];
static size_t block_count;

void __wrap_exit(int status)
{
	if (is_parsing)
		longjmp(refused, 1);
	__real_exit(status);
}

static void *remember(void *block)
{
	if (is_parsing) {
		assert(block_count < COUNT_OF(blocks));
		blocks[block_count++] = block;
	}
	return block;
}

static void *forget(void *block)
{
	for (size_t i = 0; is_parsing && i < block_count; i++)
		if (blocks[i] == block)
			blocks[i] = blocks[--block_count];
	return block;
}

void *__wrap_calloc(size_t count, size_t size)
{
	return remember(__real_calloc(count, size));
}

void *__wrap_realloc(void *old, size_t size)
{
	return remember(__real_realloc(forget(old), size));
}

void __wrap_free(void *block)
{
	__real_free(forget(block));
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
	if (setjmp(refused)) {
		model_free(&model);
		while (block_count)
			__wrap_free(blocks[0]);
	} else {
		parse(path, &model);
		model_free(&model);
		assert(!block_count);
	}
	is_parsing = false;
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

	wall_clock_parse(text.data, UINT64_MAX, &ns);
	wall_clock_parse_time_of_day(text.data, wall_clock_ns(), size % 2, &ns);
	text_free(&text);
	return 0;
}
