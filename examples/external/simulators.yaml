# A worker's config file. Commands start in this file's folder.
#   playfarm worker --connect tcp://127.0.0.1:7700 --config simulators.yaml
simulators:
  dice: python3 dice.py
  minefield:
    command: godot3-server -s minefield.gd --port={port}
    timeout: 30
