/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's types and helpers that the headers of this folder use, for the reader too. */
#ifndef SOCSTAT_TYPES_H
#define SOCSTAT_TYPES_H

#ifdef __KERNEL__
#include <linux/bitops.h>
#include <linux/compiler.h>
#include <linux/limits.h>
#include <linux/math64.h>
#include <linux/string.h>
#include <linux/types.h>
#else
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef __always_inline
#define __always_inline inline
#endif

#define unlikely(condition) __builtin_expect(!!(condition), 0)

#define u8 uint8_t
#define u16 uint16_t
#define u32 uint32_t
#define u64 uint64_t
#define U64_MAX UINT64_MAX
#define hweight64(bits) ((unsigned int)__builtin_popcountll(bits))
#define div_u64(dividend, divisor) ((u64)(dividend) / (divisor))
#define div64_u64 div_u64

static inline u64 div_u64_rem(u64 dividend, u32 divisor, u32 *remainder)
{
	*remainder = (u32)(dividend % divisor);
	return dividend / divisor;
}
#endif

#endif
