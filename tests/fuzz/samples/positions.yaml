each_run: game {seed}
dimensions: {x: 4, y: 4}
measures:
  heat: {positions: output, dimensions: [y, x]}
