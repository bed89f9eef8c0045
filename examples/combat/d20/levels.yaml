# Party level against each monster, met alone by a rested party.
model: combat
runs: 200
measures: [wipe, difficulty, duration]
params: {rules: rules.yaml}
sweep:
  party: {levels: {from: 1, to: 10, step: 1}}
  enemies: {each: all}
