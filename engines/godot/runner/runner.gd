extends SceneTree
## Plays conformance cases: a game with no logic of its own. conformance/README.md describes what it reads and prints.

const Agent = preload("res://ai/statewood/agent.gd")
const Graph = preload("res://ai/statewood/graph.gd")
const Graphs = preload("res://ai/statewood/graphs.gd")
const Group = preload("res://ai/statewood/group.gd")
const Json = preload("res://ai/statewood/json.gd")
const Lost = preload("res://ai/statewood/lost.gd")
const Problems = preload("res://ai/statewood/problems.gd")
const Squad = preload("res://ai/statewood/squad.gd")
const Type = preload("res://ai/statewood/type.gd")

var _built: Array
var _graphs: Array[Graph] = []
var _graph_indexes: Array
var _host_scripts: Dictionary[Graph, GDScript] = {}
## With `-- --record`, each agent's trace is printed too, and now and then it is moved to its own graph as to an edit.
var _recorder: GDScript
var _swap: GDScript
var _inputs: Array
var _next: int
var _rows: Array[String] = []
var _was_refused: bool = false
var _agents: Dictionary = {}
var _groups: Dictionary = {}
var _squads: Dictionary = {}
var _objects: Dictionary = {}
var _hosts: Array[Host] = []
## The questions that are being answered, each with its kind and its agent.
var _asking: Array[Array] = []

@warning_ignore_start("unsafe_call_argument", "unused_private_class_variable", "return_value_discarded")


## A script that extends this has the graph's host functions, each of which calls `_answer`. None can have such a name.
class Host:
	var _name: String
	var _agent: Agent
	var _asker: Callable
	## With previews, the answer was asked for before the call.
	var _offered: Array = []

	func _answer(question: Array) -> Variant:
		return _offered.pop_back() if _offered else _asker.call(question, _agent)


class GameObject:
	extends Object
	var name: String
	var read: Callable

	func _to_string() -> String:
		return name

	func _get(property: StringName) -> Variant:
		return read.call(self, property)


func _initialize() -> void:
	Problems.handler = func(_message: String) -> void: _was_refused = true
	if OS.get_cmdline_user_args().has("--record"):
		_recorder = load("res://ai/statewood/debug/recorder.gd")
		_swap = load("res://ai/statewood/debug/swap.gd")
	var file: FileAccess = FileAccess.open("res://cases.jsonl", FileAccess.READ)
	_built = Json.read(file.get_line())
	while file.get_position() < file.get_length():
		_play(Json.read(file.get_line()))
		print("\n".join(_rows + ['["done"]']))
		_rows.clear()
	Problems.handler = Callable()
	print("statewood: the runner has finished")
	quit()


func _play(script: Dictionary) -> void:
	_graph_indexes = script.graphs
	_graphs.clear()
	for index: int in _graph_indexes:
		var node: GDScript = load("res://ai/graph%d.gd" % index)
		_graphs.append(node.call(&"load_graph", _built[index].variant))
	_inputs = script.inputs
	_next = 0
	while _next < _inputs.size() and not _is_answer(_take()):
		_do(_inputs[_next - 1])
		for agent: Agent in _agents.values() if _swap and _next % 23 == 0 else []:
			# A root that is active alone would try to select again.
			if agent._active_states().size() > 1:
				_swap.call(&"move", agent, Graphs.loaded[agent._tables.code])
	for host: Host in _hosts:
		if host._agent and host._agent._watcher:
			_rows.append("trace " + str(host._agent._watcher.call(&"write_trace")).replace("\n", ""))
		host._agent = null
	for object: Variant in _objects.values():
		if object != null:
			Callable(object, &"free").call()
	for each: Variant in [_agents, _groups, _squads, _objects, _hosts, _asking, _host_scripts, Graphs.loaded]:
		Callable.create(each, &"clear").call()


func _take() -> Array:
	_rows.append('["next"]')
	_next += 1
	return _inputs[_next - 1]


func _is_answer(input: Array) -> bool:
	return input[0] in ["return", "throw", "preview"]


func _print(row: Array) -> void:
	_rows.append(Json.write(row))


func _object(name: String) -> Variant:
	if not _objects.has(name):
		var object: GameObject = GameObject.new()
		object.name = name
		object.read = _read_property
		_objects[name] = object
	return null if _objects[name] == null else _objects[name]


func _from_json(value: Variant) -> Variant:
	if value is Array:
		return Array(value).map(_from_json)
	if value is Dictionary:
		return Type.load_number(value.number) if "number" in value else _object(value.ref)
	return value


func _from_values(values: Dictionary) -> Dictionary:
	var converted: Dictionary = {}
	for name: String in values:
		converted[name] = _from_json(values[name])
	return converted


func _to_json(value: Variant) -> Variant:
	if value == null:
		return null
	if value is Vector3:
		return _to_json([value.x, value.y, value.z])
	if value is Array:
		return Array(value).map(_to_json)
	if value is Dictionary:
		return Dictionary(value).keys().map(func(key: Variant) -> Variant: return _to_json([key, value[key]]))
	if value is GameObject:
		return {"ref": str(value)}
	return {"number": Type.save_number(value)} if value is float and Type.save_number(value) is String else value


## Gives the answer in a list, or an empty list for a preview.
func _hear(question: Array, agent: Agent) -> Array:
	_print(question)
	_asking.append([question[0], agent])
	var input: Array = ["return"]
	while _next < _inputs.size():
		input = _take()
		if _is_answer(input):
			break
		_do(input)
	_asking.pop_back()
	if input[0] == "throw":
		agent.throw("thrown by the case")
	return [] if input[0] == "preview" else [_from_json(input[1]) if input.size() > 1 else null]


func _ask(question: Array, agent: Agent) -> Variant:
	question[-1] = _to_json(question[-1])
	var answer: Variant = _hear(question, agent).pop_back()
	if question[0] != "task" or question[3] != "update":
		return answer
	# A case's task is one with an `update`, for which nothing means that it is running, and only text is a status.
	if answer == null:
		return Agent.RUNNING
	return Agent.STATUS_NAMES.get(answer, answer) if answer is String else "not a status"


func _offer(name: String, arguments: Array, host: Host) -> Array:
	var answer: Array = _hear(["ask", host._name, name, _to_json(arguments)], host._agent)
	var question: int = host._agent._tables.hosts.find_custom(func(row: Dictionary) -> bool: return row.name == name)
	if question >= 0 and answer:
		var is_task: bool = Dictionary(host._agent._tables.hosts[question]).get("returns") == "task"
		host._offered = ["not a status"] if is_task and answer[0] is not String else answer
	elif answer and name.begins_with("others:"):
		host._agent._take_thrown()
	return answer


## The innermost agent that is in a call.
func _reader() -> Agent:
	var busy: Array[Host] = _hosts.filter(func(host: Host) -> bool: return host._agent and host._agent._is_busy)
	for host: Host in busy:
		if not _asking.any(func(asking: Array) -> bool: return asking[1] == host._agent):
			return host._agent
	return null


## A property answers for a field if no other type has its name, and if null cannot be the answer. A reader does otherwise.
func _read_property(object: GameObject, property: String) -> Variant:
	var agent: Agent = _reader()
	var all: Array = agent._tables.rows.objectFields if agent else []
	var fields: Array = all.filter(func(row: Dictionary) -> bool: return row.property == property)
	if fields.size() != 1 or agent._tables.type(fields[0].returns).kind == Type.Kind.REF:
		return null
	var answer: Variant = _ask(["field", fields[0].name, object], agent)
	if answer == null and fields[0].returns != "boolean":
		agent.throw("not an answer")
	return false if answer == null else answer


func _new_host(graph: Graph, has_previews: bool) -> Host:
	if not _host_scripts.has(graph):
		var source: String = 'extends "res://runner.gd".Host\n'
		for row: Dictionary in graph.tables.hosts:
			var names: Array = range(len(row.params)).map(func(at: int) -> String: return "p%d" % at)
			var parameters: String = ", ".join(names.map(func(name: String) -> String: return name + ": Variant"))
			var phases: Array = ["method"] if has_previews or not row.has("start") else ["method", "start", "resume", "cancel"]
			for phase: String in phases:
				var question: String = '"call", _name, %s' % Json.write(row.name)
				if row.has("start"):
					question = '"task", _name, %s, "%s"' % [Json.write(row.name), "update" if phase == "method" else phase]
				var words: Array = [row[phase], parameters, question, ", ".join(names)]
				source += "func %s(%s) -> Variant:\n\treturn _answer([%s, [%s]])\n" % words
		_host_scripts[graph] = GDScript.new()
		_host_scripts[graph].source_code = source
		_host_scripts[graph].reload()
	return _host_scripts[graph].new()


func _options(name: String, graph: int, placing: Dictionary) -> Dictionary:
	var has_previews: bool = _built[_graph_indexes[graph]].previews
	var host: Host = _new_host(_graphs[graph], has_previews)
	host._name = name
	host._asker = _ask
	_hosts.append(host)
	var adopt: Callable = func(agent: Agent) -> void:
		host._agent = agent
		_agents[name] = agent
		# Properties and readers are both tried.
		agent._choose_reading(_hosts.size() % 2 == 0)
	var options: Dictionary = {
		"host": host,
		"owner": _from_json(placing.get("owner")),
		"squad": _squads.get(placing.get("squad")),
		"is_3d": true,
		"on_created": adopt,
		"on_log": func(text: String) -> void: _print(["log", name, text]),
		"on_error": func(error: Dictionary) -> void: _print(["error", name, error.node, error.hook, error.code]),
	}
	if has_previews:
		return options.merged({"previews": true, "offer": _offer.bind(host)})
	options.fields = {}
	for row: Dictionary in _graphs[graph].tables.rows.objectFields:
		options.fields[row.name] = func(object: Variant) -> Variant: return _ask(["field", row.name, object], host._agent)
	return options


## The public way gives Godot's vectors, which are not exact.
func _value(agent: Agent, name: String, node: String) -> Variant:
	agent.get_value(name, node)
	return null if _was_refused else _to_json(Lost.without(agent._read(agent._find_variable(name, node))))


func _do(step: Array) -> void:
	_was_refused = false
	var row: Variant = _perform(step[0], step.slice(1) + [null, null])
	if _was_refused:
		_print(["refused"])
	elif row != null:
		_print(row)
	_was_refused = false


func _payload(given: Variant) -> Dictionary:
	return _from_values(given) if given else {}


func _perform(kind: String, step: Array) -> Variant:
	var agent: Agent = _agents.get(step[0])
	var group: Group = _groups.get(step[0])
	var squad: Squad = _squads.get(step[0])
	var caller: Agent = _asking[-1][1] if _asking else null
	var save_ref: Callable = func(object: Object) -> String: return str(object)
	match kind:
		"squad":
			squad = Squad.new()
			if step[1] == null or squad.restore(step[1], _object):
				_squads[step[0]] = squad
		"group":
			_groups[step[0]] = Group.new(_graphs[step[1]])
		"spawn", "restore":
			var options: Dictionary = _options(step[0], step[1], step[2])
			var home: Object = _groups[step[2].group] if "group" in step[2] else _graphs[step[1]]
			for key: String in ["seed", "start", "renamed", "blackboard"]:
				if key in step[2]:
					options[key] = _from_values(step[2][key]) if key == "blackboard" else step[2][key]
			if kind == "spawn":
				agent = home.call(&"spawn", options)
			else:
				agent = home.call(&"restore", step[3], options.merged({"restore_ref": _object}))
			if agent and _recorder:
				_recorder.new(agent)
			if agent and kind == "restore":
				return ["mismatches", agent.mismatches.map(func(each: Dictionary) -> String: return each.code)]
		"tick", "frame":
			agent.call(kind, _from_json(step[1]))
		"send":
			agent.send(step[1], _payload(step[2]))
		"set":
			agent.set_value(step[1], _from_json(step[2]), step[3] if step[3] else "")
		"get":
			return ["value", _value(agent, step[1], step[2] if step[2] else "")]
		"goTo":
			return ["value", agent.go_to(step[1], step[2])]
		"finish":
			agent.finish(step[1] if step[1] else "", step[2] == "success")
		"stop", "reset":
			agent.call(kind)
		"pause", "resume":
			agent.paused = kind == "pause"
		"listen":
			agent.on_change(func(exited: Array, entered: Array) -> void: _print(["change", step[0], exited, entered]))
		"look":
			var values: Dictionary = {}
			for name: String in agent._tables.blackboard:
				values[name] = _value(agent, name, "")
			return ["is", agent.status, agent.leaves, values]
		"isActive", "hasTag", "stateTime", "stateTicks":
			return ["value", agent.call(kind.to_snake_case(), step[1])]
		"snapshot":
			return ["value", agent.snapshot(save_ref)]
		"tickGroup":
			var only: Callable = func(member: Agent) -> bool: return member._host.get(&"_name") not in step[3]
			group.tick(step[1], step[2], only if step[3] else Callable())
		"frameGroup":
			group.frame(step[1])
		"sendGroup":
			group.send(step[1], _payload(step[2]))
		"remove":
			group.remove(_agents[step[1]])
		"setShared":
			squad.set_value(step[1], _from_json(step[2]))
		"snapshotSquad":
			return ["value", squad.snapshot(save_ref)]
		"destroy":
			var object: Object = _object(step[0])
			if object:
				object.free()
		"raise":
			caller.raise(step[0], _payload(step[1]))
		"after":
			caller.send_after(step[0], step[1], _payload(step[2]))
		"end":
			if _asking[-1][0] == "task":
				caller.task.call(&"finish" if step[0] == "success" else &"fail")
			else:
				caller.finish_caller(step[0] == "success")
		"random":
			return ["value", caller.random()]
	return null
