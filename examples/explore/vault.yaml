# Keys, doors and ammunition: how many arrows should the player start with?
model: explore
runs: 500
params:
  level:
    map: levels/vault/vault.txt
    legend: {S: start, X: final_goal, D: door, k: key, a: quiver, g: goblin, $: collectible}
  resources:
    key: {start: 0}
    arrows: {start: 0, max: 12}
  types:
    door: {costs: {key: 1}}
    key: {like: collectible, gives: {key: 1}}
    quiver: {like: none, gives: {arrows: 4}}
    goblin: {like: enemy_low, costs: {arrows: 3}, chase: 8, speed: 3}
sweep:
  resources.arrows.start: [0, 3, 6, 9, 12]
  profile: [novice, explorer, aggressor]
