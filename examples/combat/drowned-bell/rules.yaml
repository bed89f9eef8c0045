# The Drowned Bell: a turn-based crawl through a flooded abbey, with four heroes and a dozen
# monsters. The stats are in the sheets beside this file. Times are in rounds.
format: 1
name: The Drowned Bell
time: turns
time_limit: 60

# Heroes come down the stairs (h). Monsters wait in the nave (m), or rise from the font (w).
arena: |
  ###hhhh###
  #........#
  ...#..#...
  ..........
  w..#..#..w
  mmmmmmmmmm
  mmmmmmmmmm

damage_types: [steel, fire, frost, venom, holy]
defaults: {speed: 4, range: 1, damage_type: steel, hit_chance: 80%, crit_chance: 5%}
party_strength: (hp + 6 * armour) * attack * hit_chance
enemy_rating: (hp + 6 * armour) * attack * hit_chance / (1 - dodge_chance)

heroes:
  table: heroes.csv
  columns: {Hero: name, Damage: attack, To hit: hit_chance, Dodge: dodge_chance, Crit: crit_chance}
  ignore: [Notes]
  ferryman:
    ai:
      - {use: bellow, if: {any_ally: {is: [lamplighter, bellringer], hp_below: 50%}}}
      - {use: sweep_oar, if: {enemies_at_least: 2}}
  eel_catcher:
    target: lowest hp enemy
    ai:
      - {use: weighted_net, on: {pick: highest hp enemy, is: [elite, boss]}}
      - {use: barbed_dart, on: {pick: target, hp_at_least: 50%, lacks: barbed_dart}}
  lamplighter:
    ai:
      - {use: burning_oil, if: {enemies_at_least: 3}}
      - spark
  bellringer:
    ai:
      - {use: knit, on: {pick: weakest ally, hp_below: 45%}}
      - {use: ward, on: {pick: weakest ally, hp_below: 80%, lacks: ward}}
      - {use: toll, if: {any_enemy: {is: drowned, within: 3}}}

growth:
  table: growth.csv

ranks: [common, elite, boss]

monsters:
  table: monsters.csv
  columns:
    Monster: name
    Damage: attack
    Type: damage_type
    Dodge: dodge_chance
    Fire: resist.fire
    Holy: resist.holy
    Skills: ai
  ignore: [Notes]

roles:
  beast: {resist: {venom: 25%}}
  drowned: {speed: 3, resist: {venom: 100%}}
  cultist: {target: weakest enemy}

# Empty unless a job fills it: --set waves.high_tide.enemies.drowned_monk=2
waves:
  high_tide: {after: 3, start: w}

skills:
  bellow:
    target: self
    cooldown: 4
    instant: true
    effects: [{taunt: 2, to: enemies}, {buff: 2, armour: 2}]
  sweep_oar:
    cooldown: 2
    effects: {damage: 1 x attack, to: enemies, radius: 1.5, around: self}
  weighted_net:
    cooldown: 4
    effects: {stun: 1}
  barbed_dart:
    effects: [{damage: 1d4}, {damage: 3, type: venom, lasts: 3}]
  burning_oil:
    mana: 6
    effects: {damage: 2d6, type: fire, to: enemies, radius: 1.5}
  spark:
    mana: 2
    never_misses: true
    effects: {damage: 1d6+2, type: fire}
  knit:
    target: ally
    mana: 4
    effects: [{heal: 2d4+2}, {heal: 2, lasts: 2}]
  ward:
    target: ally
    mana: 3
    cooldown: 3
    effects: {shield: 8, lasts: 3}
  toll:
    target: self
    mana: 3
    effects: {damage: 1d8, type: holy, to: enemies, radius: 3}

  latch:
    effects: [{damage: 1 x attack}, {heal: 2, to: self}]
  venom_bite:
    cooldown: 2
    effects: [{damage: 1 x attack}, {damage: 2, type: venom, lasts: 3, chance: 50%}]
  chill:
    cooldown: 3
    effects: [{damage: 1 x attack}, {slow: 2, walk_speed: 0.5, damage_dealt: 0.75}]
  brine_blessing:
    target: ally
    cooldown: 2
    effects: {heal: 25%}
  undertow:
    cooldown: 3
    effects: [{damage: 1 x attack}, {knock_back: 2}, {stun: 1, chance: 40%}]
  dirge:
    target: self
    cooldown: 5
    instant: true
    effects: {aura: 3, every: 1, effects: {damage: 1d4, type: frost, to: enemies, radius: 3}}
