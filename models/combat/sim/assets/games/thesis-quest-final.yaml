# Thesis Quest as it was released.
extends: thesis-quest
name: Thesis Quest (final)

options:
  statuses_stack: false
  walk_outlasts_action: false
  taunt_interrupts: true

defaults: {corpse_time: 0}
roles:
  hero: {corpse_time: 0}

monsters:
  brute: {variants: {statue: remove}}
  brute_elite: {variants: {statue: remove}}
  leader_elite: {self_healing: 0.5}
  leader_boss: {self_healing: 0.33333334}

skills:
  sleep: {range: 5}
  # The stun now comes last, and so stops the knock-back of a monster that had an action.
  power_strike:
    effects: [{damage: 2 x attack}, {knock_back: 3}, {stun: 1}, {taunt: 4}]
  to_the_rescue: {instant: false, dash: 5, cast: {windup: 0, period: 0}}
