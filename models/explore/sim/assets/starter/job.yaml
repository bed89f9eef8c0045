# Where do different players go, what do they miss, and where do they die? Try:
#   playfarm run job.yaml -o result.h5
#   playfarm plot result.h5 -o heat.png
model: explore
runs: 1000                  # players of each profile
params:
  level:
    map: level.txt          # or your own Tiled, LDtk, Moving AI or PNG map
    legend: {"~": obstacle, ",": dark}
    entities: entities.csv
    start: {x: 3, y: 15, heading: 90}
  time_limit: 180           # seconds; `playfarm describe` lists everything else
  types:
    enemy_low: {patrol_radius: 4, chase: 6}
    enemy_high: {chase: 12, speed: 4, damage: [70, 120]}
sweep:
  profile: [explorer, completionist, aggressor, novice]
  # Any number can be an axis too:
  # experience: [0, 0.5, 1]
