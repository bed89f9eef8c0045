# How hard should the cove be? The share who die, by the players' skill and the strength of dangers.
model: explore
runs: 500
params:
  level:
    map: levels/cove/cove.txt
    legend: levels/cove/legend.txt
    entities: levels/cove/entities.csv
  time_limit: 300
  types:
    enemy_medium: {chase: 8}
    hazard: {damage: 0, poison: 4, poison_time: 3}
sweep:
  experience: {from: 0, to: 1, step: 0.25}
  damage_scale: [0.5, 1, 1.5, 2, 3]
paired: [experience, damage_scale]
measures: [died, finished, finish_time, health, entity_kills, death_map]
