model: combat
runs: 8
sweep:
  party: {upgrades: [0, 5, 10], wounds: {chance: 0.5, least: 0.3}, sample: 2}
  enemies: {budgets: [2, 5, 9], sample: 4}
