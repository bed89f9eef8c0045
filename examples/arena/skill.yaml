# Skill against skill: how large a gap still makes a contest?
model: arena
runs: 400
params:
  level: {map: foundry.txt, entities: foundry.csv}
sweep:
  player.1.skill: {from: 0.1, to: 0.9, step: 0.2}
  player.2.skill: {from: 0.1, to: 0.9, step: 0.2}
measures: [win, frags, accuracy, timeout]
