# SPDX-License-Identifier: GPL-2.0-only
# The socstat program. Run make from the top of the tree.

OUT ?= build
PREFIX ?= /usr/local
# Small, for a board. With -g a debugger still has its unwind tables.
CFLAGS ?= -Os -g -fno-asynchronous-unwind-tables -fno-unwind-tables
ifeq ($(origin CC),default)
CC = $(CROSS_COMPILE)gcc
endif

USERSPACE_SOURCES := $(wildcard userspace/*/*.c userspace/*/*/*.c)
USERSPACE_CPPFLAGS := -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Iuserspace -Iinclude
USERSPACE_CFLAGS := -std=gnu11 -pthread -fno-strict-aliasing -ffunction-sections -fdata-sections \
	-Wall -Wextra -Wshadow -Wformat=2 -Werror=incompatible-pointer-types \
	-Wmissing-prototypes -Wstrict-prototypes $(if $(filter 1,$(WERROR)),-Werror)
USERSPACE_LIBS := -levent_extra -levent_core -lz -lm

# TINY=1 has only serve, metrics and snapshot. The linker drops what those don't use.
ifeq ($(TINY),1)
override BPF := 0
USERSPACE_SOURCES := $(filter-out userspace/cmd/% userspace/http/page.c userspace/http/worker.c \
	userspace/page/% userspace/backend/recording.c userspace/backend/remote.c,$(USERSPACE_SOURCES)) \
	$(patsubst %,userspace/cmd/%.c,main metrics sampling serve snapshot)
endif

.PHONY: userspace userspace-sanitized install-userspace userspace-force
userspace: $(OUT)/socstat

# This adds to, or filters, the four variables above.
include userspace/backend/bpf/build.mk

USERSPACE_OBJECTS := $(USERSPACE_SOURCES:%.c=$(OUT)/%.o)
userspace_compile = $(CC) $(USERSPACE_CPPFLAGS) $(CPPFLAGS) $(USERSPACE_CFLAGS) $(CFLAGS)
userspace_link = $(CC) -pthread -Wl,--gc-sections $(CFLAGS) $(LDFLAGS)
userspace_recipe = $(subst ','\'',$(shell $(CC) --version | head -n 1) \
	$(userspace_compile) $(userspace_link) $(USERSPACE_SOURCES))

# Another compiler or other flags must not find the old objects up to date.
$(OUT)/userspace/recipe: userspace-force
	@mkdir -p $(@D)
	@echo '$(userspace_recipe)' | cmp -s - $@ || echo '$(userspace_recipe)' > $@

$(USERSPACE_OBJECTS): $(OUT)/%.o: %.c $(OUT)/userspace/recipe
	@mkdir -p $(@D)
	$(userspace_compile) $(PAGE_FLAGS) -MMD -MP -c -o $@ $<

$(OUT)/userspace/page/document.o: $(OUT)/userspace/page.html.gz
$(OUT)/userspace/page/document.o: private PAGE_FLAGS := -I$(OUT)/userspace -fno-lto

$(OUT)/userspace/page.html.gz: $(sort $(wildcard userspace/page/web/*))
	@mkdir -p $(@D)
	cat $^ | gzip -9n > $@

$(OUT)/socstat: $(USERSPACE_OBJECTS)
	$(userspace_link) -o $@ $^ $(USERSPACE_LIBS) $(LDLIBS)

userspace-sanitized:
	$(MAKE) -f userspace/build.mk userspace OUT=$(OUT)/sanitized \
		CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

install-userspace: $(OUT)/socstat
	install -D -m 755 $< $(DESTDIR)$(PREFIX)/bin/socstat
	install -D -m 644 docs/socstat.1 $(DESTDIR)$(PREFIX)/share/man/man1/socstat.1
	install -D -m 644 userspace/socstat.bash \
		$(DESTDIR)$(PREFIX)/share/bash-completion/completions/socstat

-include $(USERSPACE_OBJECTS:.o=.d)
