model: toy
runs: {min: 20, max: 160, ci95: {hit: 0.1}}
params: {pause: 9000}
sweep:
  size: [1, 2]
  kind: {cases: {rare: {chance: 0.02, note.why: kept}, even: {chance: 0.5}}}
histograms: {value: {from: 0, to: 1, bins: 2}}
keep_runs: true
