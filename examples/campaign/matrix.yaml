# The fights that the campaign's generator is fitted to. It comes to know only the weak player.
model: combat
seed: 1
runs: 6
params:
  rules: thesis-quest
  player: simple
sweep:
  party:
    upgrades: {from: 0, to: 12, step: 1}
    strategies: [balanced, random]
    wounds: {chance: 0.7, least: 0.05}
    sample: 12
  enemies: {budgets: {from: 1, to: 12, step: 1}, sample: 40}
measures: [difficulty]
