# How hard can the rocket hit before it is the only weapon that matters?
model: arena
runs: 500
params:
  level: {map: foundry.txt, entities: foundry.csv}
sweep:
  weapons.rocket.damage: [40, 60, 80, 100, 150, 200]
measures: [weapon_kill_share, weapon_kills, weapon_time, weapon_shots, time]
