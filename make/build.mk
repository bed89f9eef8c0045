# Compiling and linking. Every .c file in a layer's folder is found by itself.

LAYERS := $(wildcard cli models web search analysis client coordinator worker common)
WORKER_PACKAGES := glib-2.0 libzmq libprotobuf-c libzstd yaml-0.1 jansson libxml-2.0 libpng zlib
PACKAGES := $(WORKER_PACKAGES) sqlite3 hdf5 cairo libdeflate libmicrohttpd libarchive

package_flags = $(shell pkg-config $(1) 2>/dev/null)

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror
# Clang takes a variable that exists for its clean-up for an unused one, and an enum for an unsigned
# number. gcc still checks all three.
WARNINGS += $(if $(findstring clang,$(CC)),-Wno-unused-variable -Wno-missing-field-initializers \
	-Wno-sign-conversion)

# Baking meshes takes Assimp, Recast and a C++ compiler. Without them, all else still builds.
MESHES ?= $(shell pkg-config --exists assimp 2>/dev/null && $(CC) $(CPPFLAGS) $(CFLAGS) -x c++ -E \
	-include recastnavigation/Recast.h /dev/null >/dev/null 2>&1 && echo yes)
override MESHES := $(filter yes,$(MESHES))
MESH_LIBS := $(if $(MESHES),$(call package_flags,--libs assimp) -lRecast -lstdc++)

# No fused multiply-add: results must not depend on the processor.
LANGUAGE := -std=gnu17 -ffp-contract=off -fno-math-errno -pthread -D_GNU_SOURCE \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68 \
	-DPF_VERSION='"$(VERSION)"' -I. -isystem $(BUILD)/generated \
	$(patsubst -I%,-isystem %,$(call package_flags,--cflags $(PACKAGES)))
WORKER_LIBS := $(call package_flags,--libs $(WORKER_PACKAGES)) -lcsv -lm
LIBS := $(call package_flags,--libs $(PACKAGES)) $(MESH_LIBS) -lhdf5_hl -lcsv -lm
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,--as-needed -o $@ $^

MAINS := cli/main.c cli/worker_main.c
SOURCES := $(sort $(shell find $(LAYERS) -name '*.c' -not -path '*/assets/*'))
ASSETS := $(sort $(shell find $(LAYERS) -type f \( -path '*/assets/*' -o -path 'models/*/page/*' \)))
PROTOS := $(wildcard proto/*.proto)
PROTO_HEADERS := $(PROTOS:%.proto=$(BUILD)/generated/%.pb-c.h)
GENERATED := $(PROTO_HEADERS:.h=.c) $(BUILD)/generated/assets.c

objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
ARCHIVE := $(BUILD)/libplayfarm.a
MESH_OBJECTS := $(BUILD)/objects/models/level/tools/mesh/%
ARCHIVED := $(filter-out $(if $(MESHES),,$(MESH_OBJECTS)),$(GENERATED:.c=.o) \
	$(call objects,$(filter-out $(MAINS),$(SOURCES)) models/level/tools/mesh/voxels.c))

.PHONY: programs libraries
.SECONDARY: $(GENERATED) $(PROTO_HEADERS)

programs: $(BUILD)/playfarm $(if $(wildcard cli/worker_main.c),$(BUILD)/playfarm-worker)
	@:

libraries:
	@make/check-libraries.sh "$(CC) $(CPPFLAGS)" $(PACKAGES)

$(BUILD)/playfarm: $(call objects,cli/main.c) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) $(LIBS)

$(BUILD)/playfarm-worker: $(call objects,cli/worker_main.c) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) $(WORKER_LIBS)

$(ARCHIVE): $(ARCHIVED)
	@rm -f $@
	@$(AR) qcs $@ $^

# QUICK=yes halves a build from nothing, and makes the same code: it leaves out debugging
# information, and parses the commonest headers once. A newer compiler's warnings do not stop it.
ifdef QUICK
PRECOMPILED := $(BUILD)/generated/common_headers.h.gch
QUICK_FLAGS = -g0 -Wno-error -include $(basename $(PRECOMPILED))

$(PRECOMPILED): make/common_headers.h
	@mkdir -p $(@D)
	@cp $< $(basename $@)
	@$(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) -g0 -x c-header $< -o $@
endif

$(BUILD)/objects/%.o: %.c | $(PROTO_HEADERS) $(PRECOMPILED)
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(QUICK_FLAGS) $(TUNING) -MD -MP -c $< -o $@

$(BUILD)/objects/%.o: %.cpp
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(CC) $(subst gnu17,gnu++17,$(filter-out -DPF_VERSION%,$(LANGUAGE))) $(filter-out %-prototypes,$(WARNINGS)) $(CPPFLAGS) $(CFLAGS) -MD -MP -c $< -o $@

# This object is made again when the libraries for meshes come or go.
$(BUILD)/objects/models/level/tools/tools.o: TUNING := $(if $(MESHES),-DPF_MESHES)
$(BUILD)/objects/models/level/tools/tools.o: $(BUILD)/generated/meshes-$(or $(MESHES),no)

$(BUILD)/generated/meshes-%:
	@mkdir -p $(@D) && rm -f $(@D)/meshes-* && touch $@

# Silences gcc's note on passing wide vectors, which no pragma can.
$(BUILD)/objects/models/dungeon/sim/score/kernel/%.o: WARNINGS += -Wno-psabi

# In the fight's event loop, these passes of gcc make more values than there are registers for.
$(BUILD)/objects/models/combat/sim/engine/real_time.o: TUNING := \
	$(if $(findstring clang,$(CC)),,-fno-tree-pre -fno-tree-reassoc -fno-tree-slp-vectorize)

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c $(PROTO_HEADERS)
	@$(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/generated/%.pb-c.c $(BUILD)/generated/%.pb-c.h: %.proto
	@mkdir -p $(@D)
	@protoc-c --c_out=$(BUILD)/generated $<

$(BUILD)/generated/assets.c: make/embed.sh $(ASSETS)
	@mkdir -p $(@D)
	@make/embed.sh $(ASSETS) >$@

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
