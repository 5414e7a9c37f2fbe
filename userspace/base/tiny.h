/* SPDX-License-Identifier: GPL-2.0-only */
/* The tiny build. Every file is compiled as usual, and the linker drops what IS_TINY cuts off. */
#ifndef SOCSTAT_BASE_TINY_H
#define SOCSTAT_BASE_TINY_H

#ifdef SOCSTAT_TINY
#define IS_TINY 1
#else
#define IS_TINY 0
#endif

#define UNLESS_TINY(pointer) (IS_TINY ? NULL : (pointer))

/* As in: die("--record" NOT_IN_TINY) */
#define NOT_IN_TINY " is not in this tiny build of socstat; build it without TINY=1"

#endif
