# Four fights with two short rests, by party level and player.
model: combat
runs: 200
params: {rules: rules.yaml, day: goblin_caves, breakdown: true}
sweep:
  party: {levels: [1, 2, 3, 4]}
  player: [random, script, greedy]
