extends SceneTree
## Times each workload by hand and as built, in turns, and prints a line of JSON for each. bench/godot.ts runs it.

const Agent = preload("res://ai/statewood/agent.gd")
const ByHand = preload("by_hand.gd")
const Graph = preload("res://ai/statewood/graph.gd")
const Recorder = preload("res://ai/statewood/debug/recorder.gd")

const DELTA: float = 1.0 / 64.0
const ROUNDS: int = 60
const CANDIDATES: int = 20

var _brains: Dictionary[String, GDScript] = {
	"Soldier": ByHand.Soldier, "Fighter": ByHand.Fighter, "Courier": ByHand.Courier, "Hunter": ByHand.Hunter
}
var _foes: Array[ByHand.Body] = []

@warning_ignore_start("unsafe_call_argument")


func _initialize() -> void:
	for at: int in CANDIDATES:
		_foes.append(ByHand.Body.new())
		_foes[at].hp = (at * 37) % 100
		_foes[at].position = Vector3((at * 53) % 101, (at * 71) % 103, 0)
	for workload: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://workloads.json")):
		for count: int in [10, 2000]:
			print("result ", JSON.stringify(_race(workload, count)))
	quit()


func _body(at: int) -> ByHand.Body:
	var body: ByHand.Body = ByHand.Body.new()
	body.foes = _foes
	body.position = Vector3(at % 97, at % 89, 0)
	return body


func _race(workload: Dictionary, count: int) -> Dictionary:
	var node: GDScript = load("res://ai/%s.gd" % workload.brain)
	var graph: Graph = node.call(&"load_graph")
	var brains: Array[ByHand.Brain] = []
	for at: int in count:
		brains.append(_brains[workload.brain].new())
		brains[at].body = _body(at)
		for name: String in workload.values[at]:
			brains[at].set(name.to_snake_case(), workload.values[at][name])
	var bodies: Array = range(count).map(_body)
	var agents: Array[Agent] = []
	var memory: int = OS.get_static_memory_usage()
	for at: int in count:
		agents.append(graph.spawn({"owner": bodies[at], "blackboard": workload.values[at]}))
	var result: Dictionary = {"name": workload.name, "count": count}
	result.bytes = float(OS.get_static_memory_usage() - memory) / count

	# Short slices, of which the fastest run counts, so that a busy computer does not.
	var size: int = mini(count, workload.ticksInSlice)
	var ticks: int = int(workload.ticksInSlice / size)
	var by_hand: Dictionary[int, int] = {}
	var built: Dictionary[int, int] = {}
	for _round: int in ROUNDS:
		for first: int in range(0, count, size):
			_keep_least(by_hand, first, _time_brains(brains.slice(first, first + size), ticks))
		for first: int in range(0, count, size):
			_keep_least(built, first, _time_agents(agents.slice(first, first + size), ticks))
	result.byHand = _nanoseconds(by_hand) / (ticks * count)
	result.built = _nanoseconds(built) / (ticks * count)
	result.isSameWork = true
	for at: int in count:
		if brains[at].work + brains[at].body.work != agents[at].get_value("work") + bodies[at].work:
			result.isSameWork = false

	# Whole pieces, so that they have their share of keyframes and checksums.
	var _recorder: Recorder = Recorder.new(agents[0])
	var recorded: Dictionary[int, int] = {}
	for tick: int in range(0, 8 * Recorder.PIECE_TICKS, 4):
		_keep_least(recorded, tick % Recorder.PIECE_TICKS, _time_agents(agents.slice(0, 1), 4))
	result.recorded = _nanoseconds(recorded) / Recorder.PIECE_TICKS
	return result


func _keep_least(times: Dictionary[int, int], slice: int, microseconds: int) -> void:
	times[slice] = mini(times.get(slice, microseconds), microseconds)


func _nanoseconds(times: Dictionary[int, int]) -> float:
	return 1000.0 * times.values().reduce(func(sum: int, each: int) -> int: return sum + each)


func _time_brains(brains: Array[ByHand.Brain], ticks: int) -> int:
	var began: int = Time.get_ticks_usec()
	for _tick: int in ticks:
		for brain: ByHand.Brain in brains:
			brain.tick(DELTA)
	return Time.get_ticks_usec() - began


func _time_agents(agents: Array[Agent], ticks: int) -> int:
	var began: int = Time.get_ticks_usec()
	for _tick: int in ticks:
		for agent: Agent in agents:
			agent.tick(DELTA)
	return Time.get_ticks_usec() - began
