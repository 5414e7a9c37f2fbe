// SPDX-License-Identifier: GPL-2.0-only
#include "page.h"

__asm__(".pushsection .rodata\n"
	".globl page_html\n"
	".hidden page_html\n"
	"page_html:\n"
	".incbin \"userspace/page.html\"\n"
	".byte 0\n"
	".popsection\n");
