# The Slurm command, and the tests that need root: a real Slurm, and hosts in network namespaces.

.PHONY: test-cluster

programs: $(BUILD)/playfarm-slurm

$(BUILD)/playfarm-slurm: deploy/slurm/playfarm-slurm.sh
	@install -D $< $@

# Each script in tests/cluster is a test. ONLY=name picks one.
test-cluster:
	@deploy/install-deps.sh build namespaces
	@$(MAKE) all
	@$(call run_scripts,cluster)
