# libplayfarm-encounter, for games. It is position-independent, so it can go into a plug-in too.

PREFIX ?= /usr/local
LANGUAGE += -Iinclude

ENCOUNTER_LIBRARY := $(BUILD)/libplayfarm-encounter.a
ENCOUNTER_OBJECTS := $(call objects,$(wildcard models/combat/sim/encounter/*.c) common/base/portable_math.c)

.PHONY: install-encounter

programs: $(ENCOUNTER_LIBRARY)

$(ENCOUNTER_OBJECTS): LANGUAGE += -fPIC -fno-semantic-interposition
$(ENCOUNTER_OBJECTS): QUICK_FLAGS :=

$(ENCOUNTER_LIBRARY): $(ENCOUNTER_OBJECTS)
	@echo "archive $@"
	@rm -f $@
	@$(AR) qcs $@ $^

install-encounter: $(ENCOUNTER_LIBRARY)
	install -D -m 644 $< "$(DESTDIR)$(PREFIX)/lib/$(<F)"
	install -D -m 644 include/playfarm/encounter.h "$(DESTDIR)$(PREFIX)/include/playfarm/encounter.h"
	sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|' models/combat/sim/encounter/playfarm-encounter.pc.in | \
		install -D -m 644 /dev/stdin "$(DESTDIR)$(PREFIX)/lib/pkgconfig/playfarm-encounter.pc"
