# Five kinds of player in a Tiled map: who finishes, who dies, and where does each spend her time?
model: explore
runs: 2000
params:
  level:
    map: levels/keep/keep.tmx
    walls: {layer: Collision}
    obstacles: {type: water}
    dark: {layer: Shadows}
  time_limit: 300
sweep:
  profile: [random, explorer, completionist, aggressor, novice]
