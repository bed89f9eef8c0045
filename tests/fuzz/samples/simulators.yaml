timeout: 30
simulators:
  dice: python3 dice.py
  go:
    each_run: go --size {size} --seed {seed}
    parameters:
      size: {type: integer, min: 5, max: 19}
    measures:
      won: {found: 'Result: B'}
      margin: {match: 'by ([\d.]+)', min: 0, max: 400}
