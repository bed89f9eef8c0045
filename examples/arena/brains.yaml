# Bots that play like people, beside state machines that know everything.
model: arena
runs: 1000
params:
  level: {map: foundry.txt, entities: foundry.csv}
sweep:
  brain: [human, classic]
