# Eighteen creatures of eighteen types. All their numbers are in game.xlsx.
name: Creature duels
time: turns
order: declared
time_limit: 60
damage_types: [plain, flame, tide, leaf, spark, frost, brawl, venom, earth, gale, mind, swarm, stone,
               spirit, wyrm, shade, iron, charm]

stats: {element: damage_types, atk: 0, def: 1, speed_stat: 0}
skill_stats: {accuracy: 100%}
constants: {same_type_bonus: 1.5}
tables:
  chart: {table: game.xlsx#Types, default: 1}

formulas:
  order: a.speed_stat + random()
  hit: skill.accuracy
  damage: >
    (amount * 0.45 * a.atk / b.def + 2) * chart(type, b.element)
    * if(type == a.element, same_type_bonus, 1) * (85 + random(16)) / 100
party_strength: hp * atk * def / 10000
enemy_rating: hp * atk * def / 10000

statuses:
  burning: {lasts: 4, changes: {atk: x0.75}, each: {damage: 6%}}
  poisoned: {lasts: 4, each: {damage: 10%}}
  numb: {lasts: 3, changes: {speed_stat: x0.5}}
  dazed: {lasts: 1, forbids: act}

skills:
  table: game.xlsx#Moves
  columns: {Move: name, Power: damage, Status: apply}
  attack: {effects: {damage: 40, type: plain}}

equipment:
  table: game.xlsx#Items
  columns: {Item: name, Speed: speed_stat}
  sprig: {on_turn: {heal: 6%}}

defaults: {crit_chance: 5%, crit_multiplier: 1.5, ai: [{play: greedy}]}
party: [cinderfox, brinetail, mossback]
heroes:
  table: game.xlsx#Creatures
  columns: &columns {Creature: name, Type: element, Speed: speed_stat, Moves: skills}
  ignore: &ignore [Total]
monsters:
  table: game.xlsx#Guardians
  columns: *columns
  ignore: *ignore
