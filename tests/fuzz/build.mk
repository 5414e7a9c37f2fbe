# SPDX-License-Identifier: GPL-2.0-only
# The reader, built for libFuzzer, and a program for each tests/fuzz/*.c.

OUT := build/fuzz
BPF := 0
CC := clang
CFLAGS := -O1 -g -Werror=incompatible-pointer-types -Werror=implicit-function-declaration \
	-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all

include userspace/build.mk

$(OUT)/reader.a: $(USERSPACE_OBJECTS)
	rm -f $@
	$(AR) qcs $@ $(filter-out %/main.o,$^)

$(OUT)/targets/%: tests/fuzz/%.c $(OUT)/reader.a
	@mkdir -p $(@D)
	$(userspace_compile) -fsanitize=fuzzer -MMD -MP -MF $@.d -o $@ $< \
		$(OUT)/reader.a $(USERSPACE_LIBS) $(WRAPPED:%=-Wl,--wrap=%)

$(OUT)/targets/typed: private WRAPPED := exit calloc realloc free

-include $(wildcard $(OUT)/targets/*.d)
