# SPDX-License-Identifier: GPL-2.0-only
# The BPF back end: built where its tools are found, unless BPF=0. BPF=1 insists.

CLANG ?= clang
BPFTOOL ?= $(firstword $(shell PATH=$$PATH:/usr/sbin:/sbin command -v bpftool) bpftool)

BPF_WANTED := $(or $(BPF),if-possible)

ifeq ($(BPF),)
override BPF := $(shell command -v $(CLANG) >/dev/null && command -v $(BPFTOOL) >/dev/null && \
	$(CC) $(CPPFLAGS) -include bpf/libbpf.h -dM -E - </dev/null 2>/dev/null | \
	grep -c 'define LIBBPF_MAJOR_VERSION [1-9]')
endif

.PHONY: userspace-generated
userspace-generated:

ifeq ($(BPF),1)
USERSPACE_SOURCES := $(filter-out userspace/backend/bpf/missing.c,$(USERSPACE_SOURCES))
USERSPACE_CPPFLAGS += -Ibpf -isystem $(OUT)/bpf
USERSPACE_LIBS += -lbpf -lelf -lz

# clang has no headers of its own for this target, so lend it the C compiler's.
bpf_includes = $(shell LC_ALL=C $(CC) $(CPPFLAGS) -E -v - </dev/null 2>&1 | \
	sed -n '/<...> search starts/,/End of search/s/^ /-idirafter /p')

# From clang 20 the default is -mcpu=v3, which turns our atomic add into an
# instruction that Linux has only from 5.12.
$(OUT)/bpf/residency.bpf.o: bpf/residency.bpf.c bpf/rate_event.h $(lastword $(MAKEFILE_LIST))
	@mkdir -p $(@D)
	$(CLANG) -target bpf -mcpu=v1 -O2 -g -fdebug-prefix-map=$(CURDIR)=. -Wall \
		$(if $(filter 1,$(WERROR)),-Werror) $(bpf_includes) -c -o $@ $<

# Linking leaves the DWARF behind. The skeleton is bpftool's code, not ours to lint.
$(OUT)/bpf/residency.skel.h: $(OUT)/bpf/residency.bpf.o
	$(BPFTOOL) gen object $(@D)/residency.o $<
	$(BPFTOOL) gen skeleton $(@D)/residency.o name residency_bpf > $@.new
	@{ echo '// NOLINTBEGIN'; cat $@.new; echo '// NOLINTEND'; } > $@

$(OUT)/userspace/backend/bpf/programs.o userspace-generated: $(OUT)/bpf/residency.skel.h
else
USERSPACE_SOURCES := $(filter-out userspace/backend/bpf/%,$(USERSPACE_SOURCES)) \
	$(addprefix userspace/backend/bpf/,missing.c privileges.c)
endif
