simulators:
  gnugo:
    each_run: /usr/games/gnugo --benchmark 200 --boardsize {size} --komi {komi} --level 1
      --seed {seed} --quiet
    parameters:
      size: {type: integer, min: 5, max: 19}
      komi: {default: 0}
    measures:
      black_wins: {found: 'Result: B'}
      margin: {match: 'Result: [BW]\+([\d.]+)', min: 0, max: 400}
