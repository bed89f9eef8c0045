# playfarm. `make` builds, `make demo` shows it at work and `make test` checks it.

VERSION := 0.1.0
BUILD ?= build
DATA ?= ../shared
JOBS ?= $(shell nproc)
MAKEFLAGS += --no-print-directory

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all demo clean

include make/build.mk
include make/encounter.mk
include make/checks.mk
include make/fuzz.mk
include make/cluster.mk
include make/install.mk

all: libraries
	@$(MAKE) -j$(JOBS) programs

demo:
	@deploy/install-deps.sh demo
	@$(MAKE) all QUICK=yes
	$(BUILD)/playfarm run examples/combat/matrix.yaml -o $(BUILD)/matrix.h5
	$(BUILD)/playfarm show $(BUILD)/matrix.h5 --x enemy_rating --y party_strength --bins 16
	$(BUILD)/playfarm plot $(BUILD)/matrix.h5 --x enemy_rating --y party_strength -o $(BUILD)/matrix.png --force

clean:
	rm -rf $(BUILD)
