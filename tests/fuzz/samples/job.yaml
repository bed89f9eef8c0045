model: combat
seed: 1
runs: {min: 2, max: 4, ci95: {difficulty: 0.5}}
params: {player: smart, heroes: &boost {cleric: {hp: 180}}}
sweep:
  party: {upgrades: [0, 6], strategies: [balanced, random], wounds: {chance: 0.5, least: 0.4}}
  enemies: {budgets: {from: 2, to: 4, step: 2}, sample: 2}
  harder: {scale: "monsters.*.hp", by: [1, 1.5]}
  box: {sample: 3, ranges: {heroes.knight.attack: [10, 20]}}
  build: {cases: {plain: {}, final: {rules: thesis-quest-final, note.why: x}}}
  batch: {table: table.csv}
histograms: {difficulty: {from: 0, to: 3, bins: 3}}
paired: [harder]
keep_runs: true
