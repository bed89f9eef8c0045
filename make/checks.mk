# Tests, linters, validation and benchmarks.
#
# A .c file in tests/bench, tests/threads or tests/tools is a program of its own. Any other under
# tests/ joins the Criterion runner. Each script in tests/validate, tests/bench and tests/accept is
# run by the target of that name.

PYTHON ?= /usr/bin/python3
TEST_FILES := $(sort $(shell find tests -name '*.c'))
TOOL_SOURCES := $(filter tests/bench/% tests/threads/% tests/tools/%,$(TEST_FILES))
TOOLS := $(TOOL_SOURCES:%.c=$(BUILD)/%)
TEST_OBJECTS := $(call objects,$(filter-out $(TOOL_SOURCES),$(TEST_FILES)))
RUNNER := $(BUILD)/run-tests

# With no store every run is played, or same-bytes tests and benchmarks would prove nothing.
CHECK_ENVIRONMENT := PLAYFARM_BUILD=$(abspath $(BUILD)) PLAYFARM_SOURCE=$(CURDIR) \
	PLAYFARM_DATA=$(abspath $(DATA)) PLAYFARM_PYTHON=$(PYTHON) PYTHONPATH=$(CURDIR)/tests/support \
	PYTHONDONTWRITEBYTECODE=1 PLAYFARM_STORE_SIZE=0

# Runs every script in a folder, even after one fails. ONLY=name picks one.
run_scripts = failed=0; for script in $(wildcard tests/$(1)/$(or $(ONLY),*).py); do \
	$(CHECK_ENVIRONMENT) $(PYTHON) $$script || failed=1; done; exit $$failed

.PHONY: test check test-programs tools lint lint-pages tidy format sanitize check-threads validate bench accept

test:
	@deploy/install-deps.sh build test
	@$(MAKE) check

# The tests without the set-up. ONLY='suite/*' picks some.
check: libraries
	@$(MAKE) -j$(JOBS) test-programs
	@$(CHECK_ENVIRONMENT) $(RUNNER) --jobs $(JOBS) $(if $(ONLY),--filter '$(ONLY)')

test-programs: programs tools $(RUNNER)
	@:

tools: $(TOOLS)
	@:

$(TEST_OBJECTS): WARNINGS := $(filter-out -Wconversion -Wshadow -W%-prototypes,$(WARNINGS))
$(TEST_OBJECTS): CFLAGS += -O0

$(RUNNER): $(TEST_OBJECTS) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) $(LIBS) -lcriterion

$(TOOLS): $(BUILD)/%: $(BUILD)/objects/%.o $(ARCHIVE)
	@mkdir -p $(@D)
	@$(LINK) $(LIBS)

tree_files = $(sort $(shell find . -path ./build -prune -o -name '$(1)' -print))
C_FILES = $(call tree_files,*.[ch])

lint:
	@deploy/install-deps.sh build test lint
	@clang-format --dry-run --Werror $(C_FILES)
	@make/check-layers.sh
	@shellcheck .ci/run $(call tree_files,*.sh)
	@flake8 $(call tree_files,*.py)
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy examples/external/*.py \
		client/python/playfarm
	@$(MAKE) -j$(JOBS) -k lint-pages tidy

lint-pages:
	@NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --format unix --no-eslintrc --config web/.eslintrc.json \
		web/assets $(wildcard models/*/page)
	@tsc --checkJs --project web/jsconfig.json

tidy: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(SOURCES) $(TEST_FILES))
	@:

# An object is rebuilt when a header changes, so depending on it tracks headers too. The analyzer
# would spend minutes inside Criterion's macros, so tests get the other checks only.
# Elsewhere its search of each function is bounded, which makes it several times faster.
$(BUILD)/tidy/%.ok: $(BUILD)/objects/%.o .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $(if $(filter tests/%,$*),--checks='-clang-analyzer-*') $*.c \
		-- $(LANGUAGE) -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=20000
	@touch $@

format:
	@clang-format -i $(C_FILES)

# These are slow, and exercise the pages' scripts or other programs rather than our C.
UNSANITIZED := design_keeping|report_notes|report_getting_around|python|python_notebook|elsewhere

sanitize:
	@deploy/install-deps.sh build test
	@echo 'skipped, as they test other programs and the pages: $(UNSANITIZED)'
	@ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 \
		LSAN_OPTIONS=suppressions=$(CURDIR)/tests/support/leaks.supp:print_suppressions=0 \
		G_SLICE=always-malloc $(MAKE) check BUILD=$(BUILD)/address ONLY='$(or $(ONLY),!($(UNSANITIZED))/*)' \
		CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-omit-frame-pointer'
	@$(MAKE) -j$(JOBS) check-threads BUILD=$(BUILD)/thread CFLAGS='-Og -g1 -fsanitize=thread -DXXH_NO_INLINE_HINTS'

# Criterion's runner cannot start under TSan, and TSan needs a fixed address space.
check-threads: $(filter $(BUILD)/tests/threads/%,$(TOOLS))
	@for program in $^; do G_SLICE=always-malloc \
		TSAN_OPTIONS=halt_on_error=1:suppressions=$(CURDIR)/tests/support/races.supp \
		setarch -R $$program || exit 1; done

validate bench accept:
	@deploy/install-deps.sh build test bench
	@$(MAKE) -j$(JOBS) programs tools
	@$(CHECK_ENVIRONMENT) $(PYTHON) -m harness
	@$(call run_scripts,$@)
