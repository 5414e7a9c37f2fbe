# SPDX-License-Identifier: GPL-2.0-only
# The targets that package the product: docs/bsp.md.

# Where systemd and udev look, which some systems keep apart from PREFIX.
SYSTEM_LIBDIR ?= $(PREFIX)/lib

.PHONY: install-service deb android-symbols generate

# Install only from regular files: under Yocto's pseudo, /dev/stdin can't be opened.
install-service:
	install -D -m 644 -t $(DESTDIR)$(SYSTEM_LIBDIR)/systemd/system packaging/system/socstat.service
	sed -i 's|/usr/bin/|$(PREFIX)/bin/|' $(DESTDIR)$(SYSTEM_LIBDIR)/systemd/system/socstat.service
	install -D -m 644 -t $(DESTDIR)$(SYSTEM_LIBDIR)/udev/rules.d packaging/system/60-socstat.rules

deb:
	@scripts/install-packages tests/packages/bpf.list tests/packages/deb/build.list
	@scripts/make-deb $(ARCHES)

android-symbols:
	@scripts/install-packages tests/packages/cross.list tests/packages/board.list
	@scripts/android-symbols $(GKI_LISTS)

# The recording rules and the dashboard, from the PromQL beside each figure's formula; and the
# reference's tables, from the lists of fields, figures and findings.
GENERATED ?= .
generate: $(OUT)/promql.txt $(OUT)/reference.txt
	python3 -B packaging/generate/rules.py <$< >$(GENERATED)/packaging/prometheus/socstat.rules.yml
	python3 -B packaging/generate/dashboard.py <$< >$(GENERATED)/packaging/grafana/socstat.json
	python3 -B packaging/generate/reference.py docs/reference.md <$(OUT)/reference.txt >$(OUT)/reference.md
	cp $(OUT)/reference.md $(GENERATED)/docs/

$(OUT)/promql.txt $(OUT)/reference.txt: $(OUT)/%.txt: $(OUT)/list-%
	$< >$@

listed_sources := $(wildcard $(patsubst %,userspace/%/*.c,base schema model context figures \
	findings metrics output recording subjects subjects/*))
$(OUT)/list-promql $(OUT)/list-reference: $(OUT)/list-%: packaging/generate/list_%.c \
		$(listed_sources) $(wildcard include/*/*.h userspace/*/*.h userspace/*/*/*.h)
	@mkdir -p $(@D)
	$(CC) $(USERSPACE_CPPFLAGS) $(USERSPACE_CFLAGS) -DSOCSTAT_WITH_PROMQL -o $@ $< $(listed_sources) -lz -lm
