# One dungeon with fixed and with generated encounters, for a weak and a strong player.
# README.md has the commands.
model: explore
seed: 1
runs: 2000
params:
  level:
    map: crypt.txt
    legend:
      {S: start, X: final_goal, e: enemy_low, M: enemy_medium, B: boss, $: collectible, "!": potion}
  profile: completionist
  time_limit: 600
  campaign: {rules: thesis-quest, estimator: thesis-quest.encounter}
  resources:
    potions: {start: 1}
    hp_upgrades: {start: 0}
    attack_upgrades: {start: 0}
  types:
    enemy_low: {radius: 4, group: 2 brute + 1 sniper, difficulty: 0.25}
    enemy_medium: {radius: 4, group: 1 brute_elite + 1 sniper_elite + 4 minion, difficulty: 0.5}
    boss: {radius: 4, group: 1 brute_boss + 1 leader_elite + 2 lurker, difficulty: 1.2}
    collectible: {gives: {hp_upgrades: 1, attack_upgrades: 1}}
    potion: {like: none, gives: {potions: 1}}
sweep:
  encounters:
    cases:
      fixed: {campaign.prefer: group}
      generated: {campaign.prefer: difficulty}
      learning: {campaign.prefer: difficulty, campaign.learn: true}
  skill:
    cases:
      weak: {player: simple}
      strong: {player: smart}
