simulators:
  wesnoth:
    each_run: /usr/games/wesnoth-1.16 --userdata-dir {folder} --nogui --nosound --nodelay --noaddons
      --multiplayer --exit-at-end --controller 1:ai --controller 2:ai --side 1:{first}
      --side 2:{second} --scenario multiplayer_Sablestone_Delta --ignore-map-settings --turns 30
      --rng-seed {seed} --log-info=ai/testing
    environment: {SDL_VIDEODRIVER: dummy, SDL_AUDIODRIVER: dummy, HOME: "{folder}"}
    repeatable: false
    timeout: 600
    parameters: {first: &side {choices: [Loyalists, Undead, Drakes, Northerners, Rebels]}, second: *side}
    measures:
      first_wins: {found: 'WINNER: 1'}
      turns: {match: 'GAME_END_TURN: (\d+)', min: 1, max: 31}
