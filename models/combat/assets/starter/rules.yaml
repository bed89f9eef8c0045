# A small game to turn into your own. Every number here is also a parameter that a job can sweep,
# named by where it stands: heroes.mage.hp, skills.fireball.cooldown.
format: 1
time: real                # or `turns`, in order of each unit's `initiative`

# Remove the arena, and everyone is within reach of everyone.
# h and m are start cells for heroes and monsters, and # is an obstacle.
arena: |
  ...hhhhhh...
  ............
  ..##....##..
  ............
  mmmmmmmmmmmm
  mmmmmmmmmmmm

# For every unit that does not say otherwise. `period` is the seconds between its attacks.
defaults: {speed: 4, range: 1, period: 1, hit_chance: 90%}

heroes:
  warrior:
    hp: 120
    attack: 2d6+3
    armour: 2
    upgrade: {hp: 25, attack: 2}  # what one upgrade of each sort adds
    ai: [shield_bash]             # tried in order; a basic attack comes last
  mage:
    hp: 55
    attack: 6
    range: 6
    mana: 30
    upgrade: {hp: 10, attack: 3}
    target: lowest hp enemy
    ai:
      - {use: mend, on: {pick: weakest ally, hp_below: 40%}}
      - {use: fireball, if: {enemies_at_least: 2}}

skills:
  shield_bash:
    cooldown: 6
    effects: [{damage: 1 x attack}, {stun: 1.5}]
  fireball:
    mana: 10
    cooldown: 4
    effects: {damage: 3d6, to: enemies, radius: 2}
  mend:
    target: ally
    mana: 10
    effects: {heal: 30%}

# A row for each monster. With a sheet of your own, say what its columns mean:
#   columns: {Monster: name, Life: hp, Damage: attack}
monsters:
  table: monsters.csv
  ignore: [Notes]
