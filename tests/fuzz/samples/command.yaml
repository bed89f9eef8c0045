each_run: game {seed}
dimensions: {x: 4, y: 4, hero: [a, b]}
measures:
  margin: {match: 'by (\S+)', optional: true}
  hp: {json: team.hp, dimensions: [hero]}
