# Laid over the standard rules, so this needs only what differs from them.
format: 1
frag_limit: 10
time_limit: 600
body: {health: 100, speed: 6}
weapons:
  rocket: {damage: 90, radius: 2.5}
  # A new weapon is also a type of object for the level:
  # railgun: {kind: instant, damage: 80, interval: 1.5, range: 100, best_range: 20, ammo: 5}
  # plasma: remove
