model: explore
runs: 8
params:
  level:
    map: ../../../examples/campaign/crypt.txt
    legend: {S: start, X: final_goal, e: enemy_low, M: enemy_low, B: boss, $: collectible, "!": collectible}
  profile: completionist
  campaign: {rules: thesis-quest}
  types:
    enemy_low: {radius: 4, group: 2 brute + 1 sniper}
    boss: {radius: 4, group: 1 brute_boss + 2 lurker}
