# A Godot 3 game as a playfarm simulator: a scout staggers east across a minefield.
# Godot cannot read a pipe, so it connects to the port that playfarm puts in place of {port}:
#
#   playfarm run minefield.yaml --simulator "minefield=godot3-server -s minefield.gd --port={port}"
extends SceneTree

const FIELD = Rect2(0, 0, 32, 16)
const HELLO = {
	"playfarm": 1,
	"version": "1.0",
	"summary": "A scout crosses a minefield",
	"parameters": {
		"danger": {"default": 0.02, "min": 0, "max": 1, "help": "The chance of a mine at a step"},
		"stagger": {"default": 2, "min": 0, "max": 8, "unit": "m", "help": "The widest sidestep"},
	},
	"dimensions": {
		"x": {"from": 0, "to": 32, "bins": 32, "unit": "m"},
		"y": {"from": 0, "to": 16, "bins": 16, "unit": "m"},
	},
	"measures": {
		"survived": {"min": 0, "max": 1, "help": "chance to cross"},
		"steps": {"min": 0, "max": 32, "help": "steps taken"},
		"death_map": {"grid": true, "dimensions": ["y", "x"], "help": "deaths"},
	},
}


func play(params, run_seed):
	var chance = RandomNumberGenerator.new()
	chance.seed = run_seed
	var scout = Vector2(0.5, FIELD.size.y / 2)
	var steps = 0
	while FIELD.has_point(scout):
		steps += 1
		if chance.randf() < params.danger:
			return {"survived": 0, "steps": steps, "death_map": {"points": [[scout.x, scout.y]]}}
		scout += Vector2(1, chance.randf_range(-params.stagger, params.stagger))
		scout.y = clamp(scout.y, 0.25, FIELD.size.y - 0.25)
	return {"survived": 1, "steps": steps}


func answer(request):
	var runs = []
	for run_seed in request.seeds:
		runs.append(play(request.params, int(run_seed)))
	return {"runs": runs}


# The rest serves any game.

var farm = StreamPeerTCP.new()


func _init():
	for argument in OS.get_cmdline_args():
		if argument.begins_with("--port="):
			farm.connect_to_host("127.0.0.1", int(argument.trim_prefix("--port=")))
	while farm.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	send(HELLO)
	var request = receive()
	while request != null:
		send(answer(request))
		request = receive()
	quit()


# JSON.print keeps six decimals. Scale any measure that needs more.
func send(message):
	farm.put_data((JSON.print(message) + "\n").to_utf8())


# Returns null once the farm has hung up.
func receive():
	var line = PoolByteArray()
	while line.size() == 0 or line[line.size() - 1] != ord("\n"):
		var got = farm.get_data(int(max(farm.get_available_bytes(), 1)))
		if got[0] != OK:
			return null
		line.append_array(got[1])
	return parse_json(line.get_string_from_utf8())
