// SPDX-License-Identifier: GPL-2.0-only
#include "http/page.h"

#include "base/gzip.h"

extern const char page_start[], page_end[];

/* The build makes that file. Compressed, the page is a third of its size. */
__asm__(".pushsection .rodata\n"
	".globl page_start, page_end\n"
	".hidden page_start, page_end\n"
	"page_start:\n"
	".incbin \"page.html.gz\"\n"
	"page_end:\n"
	".popsection\n");

void page_write(struct text *out)
{
	size_t used;

	gzip_read(out, page_start, (uintptr_t)page_end - (uintptr_t)page_start, SIZE_MAX, &used);
}
