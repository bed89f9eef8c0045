# Thesis Quest as it stood in April 2020, when its own difficulty matrix was measured. The game is
# Matouš Kozma's: "Procedural Generation of Combat Encounters in Role Playing Video Games",
# master's thesis, Charles University, 2020.
format: 1
name: Thesis Quest
time: real
time_limit: 300

arena: |
  .....R.C......
  ......K.......
  ..............
  ..............
  ..............
  ..............
  mmmmmmmmmmmmmm
  mmmmmmmmmmmmmm
  mmmmmmmmmmmmmm

options:
  pause: 0.017  # one display frame
  stuck_after: 1
  shared_cooldown: true
  statuses_stack: true
  walk_outlasts_action: true
  stun_ends_buffs: true
  buff_end_restarts_swing: true
  drop_extra_monsters: false  # The game leaves out those beyond its 42 start cells.
  heroes_first: true

party: fixed
party_strength: hp * attack
enemy_rating: rating

bodies:
  standard: {radius: 0.509, centre: 0.975, stretch: 0.508}
  ranger:   {radius: 0.543, centre: 1.086, stretch: 0.665}
  small:    {radius: 0.509, centre: 0.54,  stretch: 0.075}
  tall:     {radius: 0.509, centre: 1.79,  stretch: 1.32}

projectiles:
  arrow:       {speed: 10, forward: 0.94, up: 1.28, hits_within: 0.5}
  swift_arrow: {speed: 20, forward: 0.94, up: 1.28, hits_within: 0.5}
  fireball:    {speed: 10, forward: 0.55, up: 1.55, hits_within: 0.5}

defaults: {speed: 5, range: 1, windup: 0.7, period: 0.9, body: standard, corpse_time: 1.5}

heroes:
  knight: {role: hero, hp: 250, attack: 15, windup: 0.6, start: K, upgrade: {hp: 60, attack: 8}}
  ranger:
    role: hero
    hp: 50
    attack: 30
    range: 5
    period: 1
    projectile: arrow
    body: ranger
    start: R
    upgrade: {hp: 20, attack: 12}
  cleric: {role: hero, hp: 125, attack: 10, windup: 0.6, start: C, upgrade: {hp: 40, attack: 4}}

strategies:
  min_max: {hp: knight, attack: ranger}

ranks: [minion, regular, elite, boss]

monsters:
  minion:
    {role: minion, rank: minion, rating: 110, cost: 1, pack: 4, danger: 0,
     hp: 15, attack: 10, body: small, variants: {goblin: {}, imp: {}}}

  brute:
    {role: brute, rank: regular, rating: 320, cost: 1, danger: 1, variants: {
      minotaur:         {hp: 120, attack: 10},
      orc_fighter:      {hp: 90, attack: 15},
      skeleton_fighter: {hp: 90, attack: 10},
      statue:           {hp: 180, attack: 7, windup: 0.75, period: 1.25, body: tall}}}
  brute_elite:
    {role: brute, rank: elite, rating: 710, cost: 2, danger: 2, variants: {
      minotaur:         {hp: 240, attack: 20},
      orc_fighter:      {hp: 180, attack: 30},
      skeleton_fighter: {hp: 180, attack: 20},
      statue:           {hp: 360, attack: 15, windup: 0.4, period: 0.8, body: tall}}}
  brute_boss:
    {role: brute, rank: boss, rating: 1860, cost: 4, danger: 4, variants: {
      minotaur:    {hp: 500, attack: 50},
      orc_fighter: {hp: 400, attack: 60}}}

  leader_elite: {role: leader, rank: elite, rating: 790, cost: 2, danger: 3, hp: 250, attack: 20}
  leader_boss:  {role: leader, rank: boss, rating: 1470, cost: 4, danger: 6, hp: 400, attack: 40}

  lurker:       {role: lurker, rank: regular, rating: 290, cost: 1, danger: 3, hp: 50, attack: 30}
  lurker_elite: {role: lurker, rank: elite, rating: 930, cost: 2, danger: 6, hp: 150, attack: 50}
  lurker_boss:  {role: lurker, rank: boss, rating: 2060, cost: 4, danger: 12, hp: 300, attack: 80}

  sniper:
    {role: sniper, rank: regular, rating: 470, cost: 1, danger: 1.2, target: random enemy, variants: {
      evil_ranger:   {hp: 75, attack: 20},
      skeleton_mage: {hp: 50, attack: 20, windup: 0.625, period: 0.875, projectile: fireball}}}
  sniper_elite:
    {role: sniper, rank: elite, rating: 960, cost: 2, danger: 2.4, variants: {
      evil_ranger:   {hp: 175, attack: 35},
      skeleton_mage: {hp: 150, attack: 35, windup: 0.625, period: 0.875, projectile: fireball}}}
  sniper_boss:
    {role: sniper, rank: boss, rating: 2050, cost: 4, danger: 4.8, variants: {
      evil_ranger:   {hp: 450, attack: 55},
      skeleton_mage: {hp: 400, attack: 60, windup: 0.625, period: 0.875, projectile: fireball}}}

roles:
  hero: {health_layers: 2, corpse_time: 5}
  minion: {target: nearest enemy}
  brute:
    target: nearest enemy
    ai:
      - {for: boss, use: rage}
      - {for: elite, use: rage, if: {hp_below: 50%}}
  leader:
    at_most: 1
    target: {pick: first enemy, prefer: [ranger, cleric, knight], keep: true}
    ai:
      - {use: order, if: {enemies_at_least: 3, target: {is: ranger}}}
      # The game meant it to stay near wounded allies, but looks at the wrong side.
      - {move_to: {pick: weakest enemy, hp_below: 100%}, within: 2, if: {has: leader_aura}}
      - {for: boss, use: leader_aura}
      - {for: elite, use: leader_aura, if: {hp_below: 50%}}
  lurker:
    windup: 0.8
    target: {pick: first enemy, prefer: [ranger, cleric, knight], keep: true}
    ai:
      - {for: boss, use: teleport, if: {target: {farther_than: 3}}}
      - {for: boss, use: thousand_blades}
      - {for: elite, use: thousand_blades, if: {hp_below: 50%}}
  sniper:
    range: 10
    projectile: arrow
    target: {pick: random enemy, keep: true}
    ai:
      - {for: boss, use: sniper_stance}
      - {for: elite, use: sniper_stance, if: {hp_below: 50%}}

skills:
  power_strike:
    cooldown: 5
    range: 1
    swing: 3
    effects: [{damage: 2 x attack}, {stun: 1}, {taunt: 4}, {knock_back: 3}]
  taunt:
    target: self
    cooldown: 15
    instant: true
    effects: [{buff: 5, damage_taken: 0.5}, {taunt: 5, to: enemies}]
  to_the_rescue:  # He was meant to run to the ally first.
    target: ally
    cooldown: 10
    instant: true
    needs_room: true
    effects: {taunt: 5, to: enemies, radius: 3, around: self}

  sniper_shot:
    cooldown: 15
    range: 15
    projectile: swift_arrow
    effects: {damage: 4 x attack}
  rapid_stance:
    target: self
    cooldown: 5
    instant: true
    effects: {buff: 5, attack_speed: 2, damage_dealt: 0.75}
  poison_cloud:
    target: ally
    cooldown: 10
    range: 5
    cast: {windup: 0.7, period: 0.9}
    effects: {slow: 5, attack_speed: 0.5, walk_speed: 0.5, to: enemies, radius: 3}

  sleep:
    cooldown: 10
    range: 1
    cast: {windup: 0.6, period: 0.9}
    effects: {sleep: 6, waking: 0.5}
  healing_aura:
    target: self
    cooldown: 5
    instant: true
    effects: {aura: 5, every: 1, effects: {heal: 10%, to: allies, radius: 3}}
  heal_other:
    target: ally
    cooldown: 10
    range: 10
    cast: {windup: 0.6, period: 0.9}
    effects: {heal: 100%}

  rage:
    target: self
    cooldown: 10
    instant: true
    effects: {buff: 5, attack_speed: 2, walk_speed: 2}
  sniper_stance:
    target: self
    cooldown: 10
    instant: true
    effects: {buff: 5, attack_speed: 2, damage_dealt: 0.75}
  thousand_blades:
    cooldown: 5
    range: 1
    swing: 5
    repeat: 3
    effects: {damage: 1 x attack}
  teleport:
    range: any
    cast: {windup: 0.95, period: 1.7}
    effects: [{vanish: 0.5}, {teleport: beside target, after: 0.25, offset: -0.5}]
  order:
    cooldown: 10
    range: 10
    cast: {windup: 0.6, period: 0.9}
    effects: {taunt: 5, to: other allies, onto: target}
  leader_aura:
    target: self
    cooldown: 5
    instant: true
    effects: {aura: 5, every: 1, effects: {heal: 10%, to: allies, radius: 3}}

players:
  # A beginner, who mostly hits whatever is nearest.
  simple:
    knight:
      ai:
        - one_of:
            - {chance: 0.1, use: power_strike}
            - {chance: 0.1, use: to_the_rescue, on: random ally, if_self: taunt}
    ranger:
      ai:
        - one_of:
            - {chance: 0.1, use: sniper_shot}
            - {chance: 0.1, use: poison_cloud, on: random ally, if_self: rapid_stance}
    cleric:
      ai:
        - one_of:
            - {chance: 0.1, use: sleep}
            - {chance: 0.1, use: heal_other, on: random ally, if_self: healing_aura}

  # Everyone goes for the most dangerous monster that is awake.
  smart:
    knight:
      target: &top_monster {pick: most dangerous enemy, avoid: {asleep: true, awaits: sleep}}
      ai:
        - &let_the_cleric_choose_first {wait: 0.017, if: {before: 0.001}}
        - {use: taunt, if: {any_enemy: {forced_onto: ranger}}}
        - {use: taunt, if: {any_ally: {is: [ranger, cleric], hp_below: 10%}}}
        - {use: power_strike, if: {target: {danger_at_least: 3}}}
        - &get_unstuck {use: attack, on: nearest enemy, if: {stuck: true}}
    ranger:
      target: *top_monster
      ai:
        - *let_the_cleric_choose_first
        - {use: sniper_shot, if: {target: {danger_at_least: 3}}}
        - rapid_stance
        - {use: attack, on: {pick: most dangerous enemy, killable: true}}
        - *get_unstuck
    cleric:
      target: *top_monster
      ai:
        - {use: heal_other, on: {pick: first other ally, hp_below: 15%, max_hp_at_least: 50%}}
        - {use: healing_aura, if: {any_ally: {hp_below: 15%}}}
        - {move_to: weakest other ally, within: 3, if: {has: healing_aura, any_ally: {hp_below: 15%}}}
        - {use: sleep, if: {target: {danger_at_least: 3}}}
        - *get_unstuck
