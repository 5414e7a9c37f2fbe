# SPDX-License-Identifier: GPL-2.0-only

KERNEL_SRC ?= /lib/modules/$(shell uname -r)/build
KDIR ?= $(KERNEL_SRC)
PREFIX ?= /usr/local

.DEFAULT_GOAL := all
.PHONY: all module modules_install install clean demo test test-packages stress lint bench

all: module userspace

include userspace/build.mk

module:
	@test -e $(KDIR)/Makefile || { \
		echo "No kernel headers in $(KDIR): install them (on Debian, linux-headers-\$$(uname -r)) or set KDIR." >&2; \
		exit 1; }
	$(MAKE) -C $(KDIR) M=$(CURDIR) modules

modules_install:
	$(MAKE) -C $(KDIR) M=$(CURDIR) $(if $(DESTDIR),INSTALL_MOD_PATH=$(abspath $(DESTDIR))) modules_install

# kbuild runs depmod only beside a System.map, which packaged headers lack.
install: module install-userspace
	$(MAKE) modules_install
	$(if $(DESTDIR)$(INSTALL_MOD_PATH),,depmod -a $$(modinfo -F vermagic socstat.ko | cut -d' ' -f1))

clean:
	rm -rf build socstat.ko socstat.mod socstat.mod.c Module.symvers modules.order
	find . -path ./.git -prune -o \( -name '*.o' -o -name '.*.cmd' \) -exec rm {} +

triplet-arm64 := aarch64-linux-gnu
triplet-armhf := arm-linux-gnueabihf
triplet-amd64 := x86_64-linux-gnu

# static-arm64: one file to copy to a board. Only BPF=0 leaves that back end out.
static_bpf = $(filter-out 0,$(BPF_WANTED))
static-%:
	@scripts/install-packages tests/packages/cross.list \
		$(if $(static_bpf),tests/packages/bpf.list)
	@root=$$(scripts/sysroot $*) && $(MAKE) --no-print-directory userspace \
		OUT=build/$* CC=$(triplet-$*)-gcc BPF=$(if $(static_bpf),1,0) \
		CPPFLAGS="-isystem $$root/usr/include" \
		LDFLAGS="-static -s -L$$root/usr/lib/$(triplet-$*)"

include packaging/build.mk
# A build system may copy only what the product needs.
-include tests/build.mk
