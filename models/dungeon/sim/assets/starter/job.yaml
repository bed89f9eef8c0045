# Evolves a room 32 times for each preset. `playfarm describe dungeon` lists what else can be set.
#   playfarm run job.yaml -o rooms.h5
#   playfarm plot rooms.h5
#   playfarm room export rooms.h5 --where preset=small -o small.tmx
model: dungeon
runs: 32
params:
  width: 11
  height: 11
  doors: [north, south]
sweep:
  preset: [bendy, straight, small, medium, big, mixed]
