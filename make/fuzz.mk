# `make fuzz` runs each target in tests/fuzz/targets.c under libFuzzer, ASan and UBSan. ONLY=name
# picks one. Corpora, logs and findings stay in build/fuzz.

FUZZ_SECONDS ?= 300
FUZZ := $(BUILD)/fuzz
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz

fuzz:
	@deploy/install-deps.sh build test fuzz
	@$(MAKE) -j$(JOBS) $(FUZZ)/fuzzer BUILD=$(FUZZ) CC=clang CFLAGS='$(FUZZ_CFLAGS)'
	@$(MAKE) -j$(JOBS) -k $$(for name in $(or $(ONLY),$$($(FUZZ)/fuzzer)); do echo fuzz-$$name; done)

$(BUILD)/fuzzer: $(call objects,$(filter-out %/seeded.c,$(wildcard tests/fuzz/*.c))) $(ARCHIVE)
	@$(LINK) -fsanitize=fuzzer $(LIBS)

fuzz-%:
	@mkdir -p $(FUZZ)/$*
	@$(CHECK_ENVIRONMENT) G_SLICE=always-malloc FUZZ_TARGET=$* FUZZ_CORPUS=$(FUZZ)/$* \
		$(FUZZ)/fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=60 -rss_limit_mb=4096 \
		-dict=tests/fuzz/edges.dict -artifact_prefix=$(FUZZ)/$*- $(FUZZ)/$* 2>$(FUZZ)/$*.log; \
		status=$$?; echo "$*: $$(tail -n 1 $(FUZZ)/$*.log)"; exit $$status
