// SPDX-License-Identifier: GPL-2.0-only
#include "http/page.h"

__asm__(".pushsection .rodata\n"
	".globl page_html\n"
	".hidden page_html\n"
	"page_html:\n"
	".incbin \"userspace/http/page.html\"\n"
	".byte 0\n"
	".popsection\n");
