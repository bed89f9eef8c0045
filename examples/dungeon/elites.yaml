# The best room for each mix of symmetry and intricacy. Try `plot --kind elites`.
model: dungeon
runs: 8
params:
  algorithm: map_elites
  preset: mixed
  doors: [west, east]
  elites: {x: symmetry, y: spatial_patterns, bins: 5}
