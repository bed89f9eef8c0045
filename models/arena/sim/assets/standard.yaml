# The arena's rules. Conroy, Wyeth and Johnson give the structure of the bots and no numbers, so
# every number here is playfarm's own choice, and none was fitted to human play.
# `playfarm describe arena` explains each. A rules file of yours needs only what it changes.
format: 1

frag_limit: 10
time_limit: 600
respawn_time: 2
spawning: safe
early_death: 5

body:
  health: 100
  max_armour: 100
  absorption: 0.6
  speed: 6
  radius: 0.45
  sight: 60
  dark_sight: 8
  view_angle: 110
  footsteps: 4
  switch_time: 0.3

pickups:
  health: {amount: 25, respawn: 25}
  armour: {amount: 50, respawn: 25}
  ammo: {amount: 1, respawn: 15}
  weapon: {amount: 1, respawn: 20}

start_weapon: pistol
weapons:
  pistol: {kind: instant, damage: 12, interval: 0.4, spread: 1.5, range: 40, best_range: 8, ammo: 0, loudness: 25}
  shotgun: {kind: instant, damage: 9, pellets: 8, interval: 1, spread: 6, range: 18, best_range: 4, ammo: 8, max_ammo: 24}
  plasma: {kind: projectile, damage: 20, interval: 0.2, spread: 1.5, range: 40, best_range: 7, speed: 30, ammo: 40, max_ammo: 120}
  rocket: {kind: splash, damage: 90, interval: 1, range: 60, best_range: 9, speed: 22, radius: 2.5, ammo: 5, max_ammo: 10, loudness: 50}

# Each runs in a straight line from `novice` at skill 0 to `expert` at skill 1.
abilities:
  reaction: {novice: 0.6, expert: 0.15}
  turning: {novice: 200, expert: 720}
  aim_error: {novice: 6, expert: 1.5}
  leading: {novice: 0.2, expert: 0.9}
  memory: {novice: 5, expert: 12}
  hearing_error: {novice: 0.3, expert: 0.1}
  wrong_turns: {novice: 0.3, expert: 0}

threat:
  shock: 1.2
  relief: 0.6
  wounds: 0.55
  enemy: 0.3
  armour: 0.15
  settling: 3

choices:
  calm_interval: 5
  alarmed_interval: 0.25
  persistence: 4
  poor: 0.2
  detours: 0.35

# A state is possible while threat is within from..to, and follows only states whose range overlaps
# its own. Its priority is `calm` at threat 0, 1 at threat 0.5 and `alarmed` at threat 1, times `urgency`.
states:
  look_for_enemy: {from: 0, to: 0.45, calm: 2, alarmed: 0, urgency: 1}
  check_places: {from: 0, to: 0.4, calm: 1.2, alarmed: 0, urgency: 1}
  fire_blind: {from: 0.05, to: 0.65, calm: 1, alarmed: 0.3, urgency: 1}
  find_ammo: {from: 0, to: 0.6, calm: 2, alarmed: 0, urgency: 1}
  find_weapon: {from: 0, to: 0.6, calm: 2.5, alarmed: 0, urgency: 1}
  find_health: {from: 0, to: 1, calm: 0.8, alarmed: 2, urgency: 1}
  find_armour: {from: 0, to: 0.6, calm: 1.5, alarmed: 0.5, urgency: 0.6}
  engage: {from: 0, to: 1, calm: 4, alarmed: 0.7, urgency: 1}
  flee: {from: 0.5, to: 1, calm: 0, alarmed: 2, urgency: 1}
  roam: {from: 0, to: 0.15, calm: 1, alarmed: 0, urgency: 0.25}
