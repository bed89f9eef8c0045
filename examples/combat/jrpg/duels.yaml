# Every creature against every other.
model: combat
runs: 100
measures: [win, duration]
params: {rules: rules.yaml}
sweep:
  team: {of: heroes}
  rivals: {of: heroes}
