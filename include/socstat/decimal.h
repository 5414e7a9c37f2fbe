/* SPDX-License-Identifier: GPL-2.0-only */
/* Numbers as text, which is a large part of a scrape in both the module and the reader. */
#ifndef SOCSTAT_DECIMAL_H
#define SOCSTAT_DECIMAL_H

#include "socstat/types.h"

static inline u32 socstat_decimal_length(u64 value)
{
	static const u64 powers_of_ten[] = {
		0, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000,
		10000000000ULL, 100000000000ULL, 1000000000000ULL, 10000000000000ULL,
		100000000000000ULL, 1000000000000000ULL, 10000000000000000ULL,
		100000000000000000ULL, 1000000000000000000ULL, 10000000000000000000ULL,
	};
	/* 1233 / 4096 is log10(2), so this is the length or one less. */
	u32 guess = (u32)fls64(value | 1) * 1233 >> 12;

	return guess + (value >= powers_of_ten[guess]);
}

/* The ten pairs of digits that start with @d. */
#define SOCSTAT_PAIRS(d) #d "0" #d "1" #d "2" #d "3" #d "4" #d "5" #d "6" #d "7" #d "8" #d "9"

/* In 32 bits, a division is far cheaper. */
static inline void socstat_decimal_write32(char *out, u32 length, u32 value)
{
	static const char pairs[] = SOCSTAT_PAIRS(0) SOCSTAT_PAIRS(1) SOCSTAT_PAIRS(2)
		SOCSTAT_PAIRS(3) SOCSTAT_PAIRS(4) SOCSTAT_PAIRS(5) SOCSTAT_PAIRS(6)
		SOCSTAT_PAIRS(7) SOCSTAT_PAIRS(8) SOCSTAT_PAIRS(9);
	size_t left;

	for (left = length; left >= 2; left -= 2, value /= 100)
		memcpy(out + left - 2, &pairs[2 * (size_t)(value % 100)], 2);
	if (left)
		*out = (char)('0' + value);
}

/* Writes @value in exactly @length digits, with zeros in front and no terminator. */
static inline void socstat_decimal_write(char *out, u32 length, u64 value)
{
	u32 low;

	while (length > 9) {
		value = div_u64_rem(value, 100000000, &low);
		length -= 8;
		socstat_decimal_write32(out + length, 8, low);
	}
	socstat_decimal_write32(out, length, (u32)value);
}

#endif
