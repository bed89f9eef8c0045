# A dungeon is a level: who survives the crypt?
model: explore
runs: 200
params:
  level: {map: crypt.dungeon}
sweep:
  profile: [novice, explorer, aggressor]
