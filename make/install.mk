# Installing and packaging. The man page and the completion are made from the programs' --help.

PREFIX ?= /usr/local
INSTALLED_PROGRAMS := playfarm playfarm-worker playfarm-slurm
MANUAL := $(BUILD)/manual
PYTHON_PACKAGES ?= $(PREFIX)/lib/python3/dist-packages
INTO = $(DESTDIR)$(PREFIX)

.PHONY: install install-files install-encounter deb wheel

$(MANUAL)/help.txt: $(INSTALLED_PROGRAMS:%=$(BUILD)/%) deploy/manual/all-help.sh
	@mkdir -p $(@D)
	@for name in $(INSTALLED_PROGRAMS); do deploy/manual/all-help.sh $(BUILD)/$$name || exit; done >$@

$(MANUAL)/playfarm.1: deploy/manual/man.awk deploy/manual/read-help.awk $(MANUAL)/help.txt
	@awk -v version=$(VERSION) -f deploy/manual/read-help.awk -f $< $(MANUAL)/help.txt >$@

$(MANUAL)/playfarm.bash: deploy/manual/completion.awk deploy/manual/read-help.awk $(MANUAL)/help.txt
	@awk -f deploy/manual/read-help.awk -f $< $(MANUAL)/help.txt >$@

install: all
	@$(MAKE) install-files install-encounter
	@echo "installed playfarm in $(INTO)"

# Copies files, with their paths, into a folder.
install_tree = find $(1) -type f -not -name '*.h5' -not -name '*.journal*' \
	-exec install -D -m 644 {} "$(2)/{}" \;

install-files: $(MANUAL)/playfarm.1 $(MANUAL)/playfarm.bash
	@install -D -t "$(INTO)/bin" $(INSTALLED_PROGRAMS:%=$(BUILD)/%)
	@for name in $(INSTALLED_PROGRAMS); do \
		install -D -m 644 $(MANUAL)/playfarm.1 "$(INTO)/share/man/man1/$$name.1" && \
		install -D -m 644 $(MANUAL)/playfarm.bash \
			"$(INTO)/share/bash-completion/completions/$$name" || exit; done
	@for unit in $(notdir $(wildcard deploy/systemd/*.service)); do \
		sed 's|=/usr/bin/|=$(PREFIX)/bin/|' deploy/systemd/$$unit >$(MANUAL)/$$unit && \
		install -D -m 644 -t "$(INTO)/lib/systemd/system" $(MANUAL)/$$unit || exit; done
	@$(call install_tree,LICENSE $(wildcard README.md) docs examples,$(INTO)/share/doc/playfarm)
	@install -D -m 644 -t "$(DESTDIR)$(PYTHON_PACKAGES)/playfarm" client/python/playfarm/*.py \
		client/python/playfarm/py.typed
	@$(if $(wildcard include),$(call install_tree,include,$(INTO)))

deb:
	@deploy/install-deps.sh build package
	@rm -rf $(BUILD)/debian
	@$(MAKE) install PREFIX=/usr DESTDIR=$(abspath $(BUILD))/debian
	@deploy/debian/pack.sh $(BUILD)/debian $(VERSION) $(BUILD)

# From a copy, since setuptools leaves its work beside the source.
wheel:
	@deploy/install-deps.sh wheel
	@rm -rf $(BUILD)/python && mkdir -p $(BUILD) && cp -R client/python $(BUILD)/python
	@$(PYTHON) -m pip wheel --quiet --no-index --no-deps --no-build-isolation -w $(BUILD) $(abspath $(BUILD))/python
