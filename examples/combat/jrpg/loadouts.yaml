# Which items serve one creature best against the guardians.
model: combat
runs: 100
measures: [win]
params: {rules: rules.yaml}
sweep:
  loadout: {of: cinderfox}
  enemies: {each: all}
