// SPDX-License-Identifier: GPL-2.0-only
/*
 * Writes one message to the feed device, and prints "ok" or the error's name. It
 * is a good raw dump of a two-core G52, but for the NAME=VALUE arguments.
 */
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "socstat/feed_uapi.h"

/* Where damage tells most: the header, and the start of the first block. */
#define HEAD_BYTES (sizeof(struct socstat_feed_header) + 16)

static struct {
	struct socstat_feed_header header;
	union {
		uint32_t narrow[SOCSTAT_FEED_MAX_BYTES / 4];
		uint64_t wide[SOCSTAT_FEED_MAX_BYTES / 8];
	};
} message;

static char **arguments;

static const char *text(const char *name, const char *otherwise)
{
	size_t length = strlen(name);

	for (char **argument = arguments; *argument; argument++)
		if (!strncmp(*argument, name, length) && (*argument)[length] == '=')
			return *argument + length + 1;
	return otherwise;
}

static uint64_t number(const char *name, uint64_t otherwise)
{
	const char *digits = text(name, NULL);

	return digits ? strtoull(digits, NULL, 0) : otherwise;
}

static uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

/* @types has a digit for each block. Every value is @fill. */
static size_t fill_blocks(const char *types, uint64_t fill)
{
	uint64_t *out = message.wide;

	for (; *types; types++) {
		struct socstat_feed_block block = { *types - '0', number("words", 64) };

		memcpy(out++, &block, sizeof(block));
		for (uint32_t i = 0; i < block.count; i++)
			*out++ = fill;
	}
	return (out - message.wide) * sizeof(*out);
}

static size_t fill_raw(uint32_t fill)
{
	for (size_t i = 0; i < SOCSTAT_FEED_MAX_BYTES / 4; i++)
		message.narrow[i] = fill;
	/* The timestamp. */
	message.narrow[0] = now_ns();
	return (size_t)5 * 256;
}

static size_t fill_from_file(const char *path)
{
	int file = open(path, O_RDONLY);
	ssize_t bytes = read(file, message.narrow, sizeof(message.narrow));

	if (bytes < 0)
		err(1, "%s", path);
	close(file);
	return bytes;
}

static size_t fill_payload(void)
{
	uint64_t fill = number("fill", 1);

	if (text("payload", NULL))
		return fill_from_file(text("payload", ""));
	if (text("blocks", NULL))
		return fill_blocks(text("blocks", ""), fill);
	return fill_raw(fill);
}

static size_t compose(void)
{
	struct socstat_feed_header *header = &message.header;
	const char *device = text("device", "test.gpu");

	*header = (struct socstat_feed_header){
		.version = number("version", 1),
		.kind = number("kind", text("blocks", NULL) ? 3 : 2),
		.identity = { .product_id = number("product", 0x7212),
			      .l2_features = number("l2", 0x07000000),
			      .core_mask = number("cores", 3),
			      .l2_present = 1,
			      .l2_slices = number("slices", 1) },
		.end_ns = number("end", now_ns()),
	};
	header->start_ns = number("start", header->end_ns);
	memcpy(header->device, device, strnlen(device, sizeof(header->device)));
	return sizeof(*header) + number("bytes", fill_payload());
}

/* Good messages with a few bytes changed, and some at another length. */
static void write_damaged(int feed, uint64_t rounds)
{
	unsigned int seed = 1;

	while (rounds--) {
		size_t length = compose();

		for (int i = rand_r(&seed) % 4; i >= 0; i--) {
			size_t span = rand_r(&seed) % 2 ? HEAD_BYTES : length;

			((uint8_t *)&message)[rand_r(&seed) % span] = rand_r(&seed);
		}
		if (rand_r(&seed) % 4 == 0)
			length = rand_r(&seed) % (2 * length);
		if (write(feed, &message, length) < 0 && errno == EFAULT)
			err(1, "write");
	}
}

/* Nothing but noise, at any length up to twice the feed device's limit. */
static void write_noise(int feed, uint64_t rounds)
{
	static uint8_t noise[2 * SOCSTAT_FEED_MAX_BYTES];
	unsigned int seed = 1;

	for (size_t i = 0; rounds && i < sizeof(noise); i++)
		noise[i] = rand_r(&seed);
	while (rounds--) {
		size_t length = rand_r(&seed) % sizeof(noise);

		length >>= rand_r(&seed) % 16;
		if (write(feed, noise + sizeof(noise) - length, length) >= 0)
			errx(1, "the feed device took %zu bytes of noise", length);
	}
}

int main(int argc, char **argv)
{
	int feed = open("/dev/" SOCSTAT_FEED_NAME, O_WRONLY);

	(void)argc;
	arguments = argv + 1;
	if (feed < 0) {
		puts(strerrorname_np(errno));
		return 0;
	}
	write_noise(feed, number("noise", 0));
	write_damaged(feed, number("damaged", 0));
	if (write(feed, &message, number("length", compose())) < 0)
		puts(strerrorname_np(errno));
	else
		puts("ok");
	return 0;
}
