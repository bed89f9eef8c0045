# A matrix to generate encounters from: Thesis Quest's parties, fresh and wounded, against its groups.
# Many cells with few runs teach an estimator more than few cells with many.
#   playfarm run encounters.yaml -o encounters.h5
#   playfarm encounter generate encounters.h5 --target easy,medium,hard --verify
model: combat
seed: 1
runs: 4
params:
  rules: thesis-quest
  player: simple
sweep:
  build:
    cases:
      as designed: {heroes.knight.hp: 250}
      # The game's own sweep gave some knights the cleric's numbers, and the other way round.
      swapped:
        heroes.knight: {hp: 125, attack: 10, upgrade: {hp: 40, attack: 4}}
        heroes.cleric: {hp: 250, attack: 15, upgrade: {hp: 60, attack: 8}}
  party:
    upgrades: {from: 0, to: 12, step: 1}
    strategies: [balanced, random, knight, ranger, cleric, min_max]
    wounds: {chance: 0.45, least: 0.03}
    sample: 4
  enemies: {budgets: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16], sample: 160}
measures: [difficulty, wipe, timeout]
