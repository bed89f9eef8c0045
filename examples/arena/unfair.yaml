# The duel, with the rocket launcher moved from the centre to beside the north-west spawn.
model: arena
runs: 2000
params:
  level: {map: foundry.txt, entities: foundry-unfair.csv}
