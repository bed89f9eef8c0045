# Two equal bots on Foundry, a map that is mirrored both ways.
model: arena
runs: 10000
params:
  level: {map: foundry.txt, entities: foundry.csv}
  players: 2
  skill: 0.5
