// SPDX-License-Identifier: GPL-2.0-only

#define ZLIB_CONST
#include <zlib.h>

#include "base/file.h"

#define WITH_GZIP_HEADER (16 + MAX_WBITS)
#define MEMORY_LEVEL 6
#define STEP_BYTES 16384

/* Z_FILTERED, since short matches among random digits cost more than they save. */
void gzip_write(struct text *out, const struct text *plain, enum gzip_effort effort)
{
	z_stream stream = { .next_in = (const Bytef *)plain->data, .avail_in = plain->length };

	if (deflateInit2(&stream, effort == GZIP_FAST ? Z_BEST_SPEED : Z_DEFAULT_COMPRESSION,
			 Z_DEFLATED, WITH_GZIP_HEADER, MEMORY_LEVEL, Z_FILTERED) != Z_OK)
		allocated(NULL);
	stream.avail_out = deflateBound(&stream, plain->length);
	stream.next_out = (Bytef *)text_room(out, stream.avail_out);
	deflate(&stream, Z_FINISH);
	out->length += stream.total_out;
	deflateEnd(&stream);
}

enum gzip_result gzip_read(struct text *out, const char *data, size_t length, size_t limit,
			   size_t *used)
{
	z_stream stream = { .next_in = (const Bytef *)data, .avail_in = length };
	int status = inflateInit2(&stream, WITH_GZIP_HEADER);

	while (status == Z_OK && stream.total_out <= limit) {
		stream.next_out = (Bytef *)text_room(out, STEP_BYTES);
		stream.avail_out = STEP_BYTES;
		status = inflate(&stream, Z_NO_FLUSH);
		out->length += STEP_BYTES - stream.avail_out;
	}
	*used = stream.total_in;
	inflateEnd(&stream);
	if (status == Z_STREAM_END)
		return GZIP_DONE;
	return status == Z_BUF_ERROR ? GZIP_CUT_OFF : GZIP_DAMAGED;
}
