# For dice.py, or for the plug-in built from dice.c:
#   playfarm run dice.yaml --simulator "dice=python3 dice.py"
model: dice
runs: 8000
params:
  target: 8
sweep:
  dice: [1, 2, 3]
  sides: [4, 6, 8, 12, 20]
