# What does each preset make, and how much does a longer search help?
model: dungeon
runs: 16
sweep:
  search.generations: [100, 400]
  preset: [bendy, straight, small, medium, big, mixed]
