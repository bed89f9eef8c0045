start_weapon: blaster
weapons:
  pistol: remove
  blaster: {kind: projectile, damage: 15, interval: 0.5, speed: 25, ammo: 0}
  rocket: {radius: 4}
