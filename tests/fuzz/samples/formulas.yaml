time: turns
stats: {ac: 10, luck: "clamp(level ^ 2 / 3, 1, 5)"}
constants: {k: 1/4}
tables: {bonus: {1: 2, 5: 3}}
formulas:
  roll: "let n = a.luck - b.luck; n > 0 ? 2d20kh1 : n < 0 ? 2d20kl1 : d20"
  hit: roll == 20 or not (roll + bonus(level) < b.ac) && chance(95%)
  damage: max(1, round(amount * (1 + k) + sqrt(abs(4d6dl1 - 10)) - mod(random(7), 3)))
heroes: {ann: {hp: 7 (2d6), attack: 5-10}}
monsters: {orc: {hp: 10 + (level / 2)d8, attack: "if(hp < max_hp x 50%, 2d(luck + 1), d%/50)"}}
