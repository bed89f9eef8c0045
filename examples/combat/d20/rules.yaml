# Fifth-edition fights without a grid: four classes at levels 1 to 10, and a sheet of monsters.
# docs/combat-examples.md says what is left out.
#
# This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of
# the Coast LLC, available at https://dnd.wizards.com/resources/systems-reference-document. The
# SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License, available at
# https://creativecommons.org/licenses/by/4.0/legalcode.
name: Fifth edition
time: turns
time_limit: 50
damage_types: [slashing, piercing, bludgeoning, fire, cold, radiant, force]
party_strength: level
enemy_rating: challenge

stats:
  challenge: 0
  ac: 10
  to_hit: 0
  dc: 10                  # of its spells, its breath or its venom
  dex: 0                  # these four are modifiers and saving throws
  dex_save: 0
  con_save: 0
  wis_save: 0
  ability: 0              # a hero's best modifier
  crit_on: 20
  advantage: 0
  exposed: 0              # attacks on it have advantage
  helpless: 0             # and are critical if they hit
  blessing: 0
  magic_resistance: 0
  evasion: 0
  second_attack: 0        # the other half of a multiattack
  second_attacks: 0
  breath: 0
  venom: 0
  hit_die: 8

tables:
  spell_slots:            # by level and circle; a level without a row has the one before
    1: {1: 2, 2: 0, 3: 0, 4: 0, 5: 0}
    2: {1: 3, 2: 0, 3: 0, 4: 0, 5: 0}
    3: {1: 4, 2: 2, 3: 0, 4: 0, 5: 0}
    4: {1: 4, 2: 3, 3: 0, 4: 0, 5: 0}
    5: {1: 4, 2: 3, 3: 2, 4: 0, 5: 0}
    6: {1: 4, 2: 3, 3: 3, 4: 0, 5: 0}
    7: {1: 4, 2: 3, 3: 3, 4: 1, 5: 0}
    8: {1: 4, 2: 3, 3: 3, 4: 2, 5: 0}
    9: {1: 4, 2: 3, 3: 3, 4: 3, 5: 1}
    10: {1: 4, 2: 3, 3: 3, 4: 3, 5: 2}

resources:
  slots_1: 0
  slots_2: 0
  slots_3: 0
  slots_4: 0
  slots_5: 0
  wind: 0
  surge: 0
  hit_dice: 0
  dodges: 0
  breaths: 0
  successes: {max: 0, start: 0}
  failures: {max: 0, start: 0}

formulas:
  roll: if(a.advantage or b.exposed, 2d20kh1, d20)
  hit: roll >= a.crit_on or roll > 1 and roll + a.to_hit + a.blessing >= b.ac
  critical: roll >= a.crit_on or roll and b.helpless
  damage: (amount + if(critical, extra_dice, 0)) / if(roll and b.dodges, 2, 1)
  order: d20 + a.dex
  proficiency: 2 + floor((level - 1) / 4)
  cantrip_dice: 1 + (level >= 5)
  save_roll: if(b.magic_resistance, 2d20kh1, d20) + b.blessing
  saves_dex: not b.helpless and save_roll + b.dex_save >= a.dc
  saves_con: save_roll + b.con_save >= a.dc
  saves_wis: save_roll + b.wis_save >= a.dc

statuses:
  dying:
    on_apply: [{successes: -3}, {failures: -3}]
    on_turn:
      if: successes < 3
      then:
        - {roll: d20}
        - {successes: 1, if: roll >= 10}
        - {failures: 1 + (roll == 1), if: roll < 10}
        - {kill: self, if: failures >= 3}
        - {heal: 1, if: roll == 20}
  cast: {lasts: 1, counts: round_end, forbids: spell}    # after a bonus action spell, only cantrips
  blessed: {lasts: 10, changes: {blessing: +1d4}}
  marked:
    lasts: 2
    counts: round_end
    changes: {exposed: 1}
    on_struck: {remove: marked, to: self}
    on_missed: {remove: marked, to: self}
  guardians:
    lasts: 50
    on_turn: {use: guardians_strike}
    on_hurt: {remove: guardians, to: self, if: "d20 + a.con_save < max(10, amount / 2)"}
  paralysed:
    lasts: 10
    forbids: act
    changes: {exposed: 1, helpless: 1}
    until: saves_con
  prone: {lasts: 1, counts: turn_start, changes: {exposed: 1}}
  burnt: {lasts: 1}

  # What the monsters' sheet calls traits.
  pack_tactics: {changes: {advantage: allies > 1}}
  reckless: {changes: {advantage: 1, exposed: 1}}
  magic_resistance: {changes: {magic_resistance: 1}}
  recharge:
    changes: {breaths: 1}
    on_turn: {breaths: 1, if: not breaths and d6 >= 5}
  regeneration:
    on_hurt: {apply: burnt, to: self, if: type == fire}
    on_turn: {heal: 10, if: not has(burnt)}
  undead_fortitude:
    on_lethal:
      heal: 1
      to: self
      if: not critical and type != radiant and d20 + a.con_save >= 5 + amount
  knocks_prone: {on_hit: {apply: prone, to: target, save: saves_con}}
  paralyses: {on_hit: {apply: paralysed, to: target, save: saves_con}}
  venomous: {on_hit: {damage: a.venom, save: saves_con, saved: 50%, if: skill.is(attack)}}

skills:
  multiattack: {effects: [{use: attack}, {use: second_attack, times: second_attacks}]}
  second_attack: {effects: {damage: a.second_attack}}
  breathe:
    cost: {breaths: 1}
    effects:
      damage: a.breath / if(b.evasion, 2, 1)
      to: enemies
      at_most: 3
      save: saves_dex
      saved: if(b.evasion, 0, 50%)

  second_wind: {target: self, instant: true, cost: {wind: 1}, effects: {heal: 1d10 + level}}
  action_surge: {target: self, instant: true, cost: {surge: 1}, effects: {extra_actions: 1}}

  sacred_flame: {effects: {damage: (cantrip_dice)d8, type: radiant, save: saves_dex}}
  healing_word:
    tags: spell
    target: ally
    instant: true
    cost: {slots_1: 1}
    effects: [{heal: 1d4 + ability + 3}, {apply: cast, to: self}]
  cure_wounds: {tags: spell, target: ally, cost: {slots_2: 1}, effects: {heal: 2d8 + ability + 4}}
  bless: {tags: spell, target: self, cost: {slots_1: 1}, effects: {apply: blessed, to: allies, at_most: 3}}
  guiding_bolt:
    tags: spell
    cost: {slots_1: 1}
    effects: [{damage: 4d6, type: radiant}, {apply: marked, after: 0.001}]
  spirit_guardians: {tags: spell, target: self, cost: {slots_3: 1}, effects: {apply: guardians}}
  guardians_strike:
    effects: {damage: 3d8, type: radiant, to: enemies, at_most: 2, save: saves_wis, saved: 50%}

  fire_bolt: {effects: {damage: (cantrip_dice)d10, type: fire}}
  magic_missile:
    cost: {slots_1: 1}
    never_misses: true
    repeat: 3
    retarget: if fallen
    effects: {damage: 1d4+1, type: force}
  scorching_ray: {cost: {slots_2: 1}, repeat: 3, retarget: if fallen, effects: {damage: 2d6, type: fire}}
  fireball:
    cost: {slots_3: 1}
    effects: {damage: 8d6, type: fire, to: enemies, at_most: 4, save: saves_dex, saved: 50%}
  ice_storm:
    cost: {slots_4: 1}
    effects: {damage: 2d8 + 4d6, type: cold, to: enemies, at_most: 4, save: saves_dex, saved: 50%}
  cone_of_cold:
    cost: {slots_5: 1}
    effects: {damage: 8d8, type: cold, to: enemies, at_most: 6, save: saves_con, saved: 50%}

roles:
  hero: &hero
    down: dying
    successes: 3
    failures: 3
    hit_dice: level
    hp: hit_die + 2 + (level - 1) * (hit_die / 2 + 3)
    ability: 3 + (level >= 4) + (level >= 8)
    to_hit: ability + proficiency
    dc: 8 + ability + proficiency
    con_save: 2
    target: lowest hp enemy
  caster:
    <<: *hero
    slots_1: spell_slots(level, 1)
    slots_2: spell_slots(level, 2)
    slots_3: spell_slots(level, 3)
    slots_4: spell_slots(level, 4)
    slots_5: spell_slots(level, 5)

heroes:
  fighter:                # a champion with longsword and shield
    role: hero
    hit_die: 10
    ac: 18 + (level >= 3) + (level >= 5)
    con_save: 2 + proficiency
    attack: 1d8 + ability + 2
    attacks: 1 + (level >= 5)
    damage_type: slashing
    crit_on: 20 - (level >= 3)
    wind: 1
    surge: level >= 2
    ai: [{use: second_wind, if: {hp_below: 50%}}, action_surge]
  rogue:                  # with a rapier; any standing ally allows a sneak attack
    role: hero
    ac: 12 + ability
    dex: ability
    dex_save: ability + proficiency
    attack: 1d8 + ability + if(allies > 1, (ceil(level / 2))d6, 0)
    damage_type: piercing
    evasion: level >= 7
    dodges: level >= 5
    on_turn: {dodges: 1}
    on_struck: {dodges: -1, to: self}
  cleric:                 # of life
    role: caster
    ac: 18
    wis_save: ability + proficiency
    attack: 1d6+2
    damage_type: bludgeoning
    ai:
      - {use: healing_word, on: first downed ally}
      - {use: cure_wounds, on: {pick: weakest ally, hp_below: 30%}}
      - spirit_guardians
      - {use: bless, if: round == 1 and level >= 3}
      - {use: guiding_bolt, if: slots_1 > 1}
      - sacred_flame
  wizard:                 # in mage armour
    role: caster
    hit_die: 6
    ac: 15
    dex: 2
    dex_save: 2
    wis_save: 1 + proficiency
    attack: 1d4+2
    damage_type: piercing
    ai:
      - {use: cone_of_cold, if: b.resist.cold < 1}
      - {use: fireball, if: b.resist.fire < 1}
      - {use: ice_storm, if: b.resist.cold < 1}
      - {use: scorching_ray, if: b.resist.fire < 1}
      - magic_missile
      - {use: fire_bolt, if: b.resist.fire < 1}

monsters:
  table: monsters.csv

rests:
  short_rest:
    - {times: level, if: hit_dice and hp < max_hp - 5, then: [{hit_dice: -1}, {heal: 1d(hit_die) + 2}]}
    - {wind: 1}
    - {surge: 1}

days:
  goblin_caves: [4 goblin, 2 wolf + 2 goblin, short_rest, 2 hobgoblin + 2 goblin, short_rest, 1 bugbear + 1 worg + 2 goblin]
  three_fights: [enemies, short_rest, enemies, short_rest, enemies]
