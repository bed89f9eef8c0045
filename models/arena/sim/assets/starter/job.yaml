# Where do players die, which spawn is unfair, and which weapon dominates? Try:
#   playfarm run job.yaml -o result.h5
#   playfarm findings result.h5
#   playfarm plot result.h5 --measure death_map -o deaths.png
model: arena
runs: 500                   # matches in each cell
params:
  rules: rules.yaml         # your changes to the standard rules
  level:
    map: level.txt          # or your own Tiled, LDtk, Moving AI or PNG map
    legend: {S: spawn, h: health, a: armour, m: ammo, g: shotgun, p: plasma, R: rocket}
  players: 2                # up to 16; add `teams: 2` for a team match
  skill: 0.5                # everyone's; `playfarm describe` lists everything else
sweep:
  player.1.skill: [0.25, 0.5, 0.75]
  # Any number can be an axis too:
  # weapons.rocket.damage: [60, 90, 120]
