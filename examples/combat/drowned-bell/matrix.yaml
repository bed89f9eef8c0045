# Every party of three or four, at every level, against groups of rising cost.
#   playfarm run matrix.yaml -o bell.h5
#   playfarm plot bell.h5 --x enemy_rating --y party_strength -o bell.png
model: combat
runs: 16
params:
  rules: rules.yaml
sweep:
  party: {choose: [3, 4], levels: {from: 1, to: 6, step: 1}}
  enemies: {budgets: {from: 4, to: 20, step: 1}, sample: 30}
