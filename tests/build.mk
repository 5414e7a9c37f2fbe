# SPDX-License-Identifier: GPL-2.0-only
# The targets that test the product. Each installs what it needs.

packages = @scripts/install-packages $(patsubst %,tests/packages/%.list,$(1))

OS_RELEASE := /etc/os-release
host_release := $(shell test -r $(OS_RELEASE) && . $(OS_RELEASE) && echo $$ID-$$VERSION_CODENAME)
in_debian = @scripts/in-debian make $@ $(filter-out OS_RELEASE=%,$(MAKEOVERRIDES))

.PHONY: test-kernels test-cfi

# These run directly on Debian 12 and 13, and elsewhere in a Debian 12 root.
ifeq ($(filter debian-bookworm debian-trixie,$(host_release)),)
demo test stress:
	$(in_debian)
else
# The demo uses the module, and clang would take a minute to install.
# With exec, a signal that make passes on reaches the demo.
demo:
	$(call packages,cross board)
	@BPF=0 exec tests/board/demo

test:
	$(call packages,*)
	+@tests/run.sh $(TESTS)

# The stress test of make test, at full length.
stress:
	$(call packages,*)
	+@STRESS=full JOBS=$${JOBS:-$$(nproc)} tests/run.sh tests/guest/stress*.bats tests/stress/*.bats
endif

# These depend on the versions of Debian 12's compilers, linters and libraries.
ifneq ($(host_release),debian-bookworm)
test-kernels test-cfi test-packages lint bench:
	$(in_debian)
else
test-kernels:
	$(call packages,* kernels/*)
	+@KERNELS='$(or $(KERNELS),5.10 6.1 6.12 backports armhf amd64)' \
		tests/run.sh $(or $(TESTS),tests/kernels/builds.bats tests/kernels/real-boards.bats tests/guest/*.bats)

cfi-tests := active capped clk cpu* kbase-* limits mali-* module scaling
test-cfi:
	$(call packages,* kernels/clang)
	+@KERNELS=cfi tests/run.sh \
		$(or $(TESTS),tests/kernels/builtin.bats $(cfi-tests:%=tests/guest/%.bats))

test-packages:
	$(call packages,* deb/*)
	+@JOBS=1 tests/run.sh $(or $(TESTS),tests/packaging/*.bats)

lint:
	$(call packages,cross board lint bpf)
	+@tests/lint.sh

bench:
	$(call packages,*)
	+@tests/bench/run.sh $(BENCHES)
endif

# guest-arm64: the programs of the virtual board.
guest-%: static-%
	@$(MAKE) --no-print-directory GUEST=$* \
		$(patsubst tests/board/%.c,build/$*/%,$(wildcard tests/board/tools/*.c))

build/$(GUEST)/tools/%: tests/board/tools/%.c
	@mkdir -p $(@D) $(@D).d
	$(triplet-$(GUEST))-gcc -O2 -Wall -Wextra -Werror -static -s -pthread \
		-Iinclude -MMD -MP -MF $(@D).d/$*.d -o $@ $<

-include $(wildcard build/$(GUEST)/tools.d/*.d)

print-%:
	@:$(info $($*))
