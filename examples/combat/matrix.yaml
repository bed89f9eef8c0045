# The difficulty matrix of Thesis Quest: parties from wounded beginners to veterans, against groups
# from a few minions to several bosses.
#   playfarm run matrix.yaml -o matrix.h5
#   playfarm plot matrix.h5 --x enemy_rating --y party_strength -o matrix.png
model: combat
seed: 1
runs: 8
params:
  rules: thesis-quest
  player: simple
sweep:
  party:
    upgrades: {from: 0, to: 15, step: 1}
    strategies: [balanced, random]
    wounds: {chance: 0.5, least: 0.3}
    sample: 7
  enemies: {budgets: {from: 1, to: 11, step: 1}, sample: 80}
measures: [difficulty, wipe, duration, enemy_hp_left]
