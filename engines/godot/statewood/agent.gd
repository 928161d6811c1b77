class_name StatewoodAgent
extends "core.gd"
## One character's run of a graph. A [StatewoodNode] has one, and [method StatewoodGraph.spawn] makes one without a node.

const Capture = preload("saving/capture.gd")
const Format = preload("saving/format.gd")

const REFUSALS: Array[String] = ["moved", "held", "canExit", "canEnter", "cooldown", "claim", "noChild"]

@warning_ignore_start("unsafe_call_argument", "return_value_discarded")
## "running", "success", "failure" or "stopped".
var status: String:
	get:
		return STATUSES[_mode & ENDED]
## The seconds that it has been ticked for.
var time: float:
	get:
		return _time
var ticks: int:
	get:
		return _ticks
## The seconds of the tick or the frame that is under way.
var delta: float:
	get:
		return _dt if _is_busy else 0.0
## While it is paused, its time stands still.
var paused: bool:
	get:
		return _mode & PAUSED != 0
	set(value):
		_mode = _mode | PAUSED if value else _mode & ~PAUSED
## The ids of the active states that have no active child.
var leaves: Array[String]:
	get:
		return _tables.ids_of(_leaves())
## The active states as text, such as "Fight › Attack".
var path: String:
	get:
		return ", ".join(_leaves().map(_path_to))
## The run of the task whose function is being called.
var task: Task:
	get:
		var node: int = _caller("task")
		if node < 0 or "task" not in _tables.nodes[node] or _field(_tables.nodes[node].task.handle) == 0:
			Problems.report('"task" is known only in a task\'s function, before its first await. Keep it in a variable.')
			return Task.new()
		return _task_of(node)
## What did not fit at the latest restore or edit. Each has a "code", a "node" and a "message".
var mismatches: Array[Dictionary] = []

## Gives its group's part of a snapshot.
@warning_ignore("unused_private_class_variable")
var _save_spread: Callable


## Advances it by that many seconds.
func tick(_seconds: float) -> void:
	pass


## Runs the `frame` of each active state.
func frame(seconds: float) -> void:
	if _is_duration(seconds):
		_operate(_frame_now.bind(seconds))


## The event is delivered in the next tick.
func send(event: String, payload: Dictionary = EMPTY_MAP) -> void:
	var checked: Event = _to_event(event, payload)
	if checked:
		_post(checked)


## A variable of the blackboard, or of the context that [param node] sees.
func get_value(name: String, node: String = "") -> Variant:
	var variable: Dictionary = _find_variable(name, node)
	return _to_game(variable.type, Lost.without(_read(variable))) if variable else null


func set_value(name: String, value: Variant, node: String = "") -> void:
	var variable: Dictionary = _find_variable(name, node)
	if variable.is_empty():
		return
	if variable.isConst or variable.has("isItem"):
		Problems.report('%s: "%s" is const. Give it in a variant, or before the agent starts.' % [_tables.name, name])
		return
	var fitted: Variant = _checked(_tables.type(variable.type), value, name)
	if not Type.is_misfit(fitted):
		_write(variable, fitted)
		if _watcher:
			_watcher.note(["set", name, fitted, variable.get("node")])


## Whether the state is active, or the tree node is running.
func is_active(id: String) -> bool:
	if _is_id_active(id):
		return true
	# The built code does not note that a node is running if that is only for the length of one call.
	var node: int = _tables.by_id.get(id, -1)
	if node < 0 or not _is_busy or _place < 0 or _tables.nodes[node].kind == "state":
		return false
	var caller: int = _tables.places[_place].node
	return not _is_draining and "mark" not in _tables.nodes[node] and caller >= node and caller <= _tables.nodes[node].last


func has_tag(tag: String) -> bool:
	return _active_states().any(func(state: int) -> bool: return tag in _tables.nodes[state].tags)


## The seconds since the state was entered, or 0. Without an id it is the first leaf.
func state_time(id: String = "") -> float:
	var state: int = _state_or_leaf(id)
	if state < 0 or not _is_node_active(state):
		return 0.0
	return _round((_time - _field(_tables.nodes[state].enteredAt)) * 1e6) / 1e6


func state_ticks(id: String = "") -> int:
	var state: int = _state_or_leaf(id)
	return _field(_tables.nodes[state].ticks) if state >= 0 and _is_node_active(state) else 0


## Moves to a state. Gives "moved", or why not: "held", "canExit", "canEnter", "cooldown", "claim", "noChild", "ended",
## "unknown", or "queued" in the middle of a tick. With [param force], guards are ignored.
func go_to(id: String, force: bool = false) -> String:
	var result: Array[String] = ["unknown"]
	var state: int = _find_state(id)
	var move: Callable = func() -> void:
		_note(["goTo", id, force, _is_draining])
		result[0] = "ended" if _mode & ENDED else REFUSALS[_go_to(state, force)]
	if state >= 0:
		result[0] = "queued"
		_operate(move)
	return result[0]


## Gives a state its result. Without an id, each leaf gets it.
func finish(id: String = "", succeeded: bool = true) -> void:
	var outcome: int = SUCCESS if succeeded else FAILURE
	var states: Array[int] = _leaves()
	if id:
		states = [_find_state(id)]
	var work: Callable = func() -> void:
		for state: int in states:
			_note(["finish", _tables.nodes[state].id, STATUSES[outcome], _is_draining])
			_finish(state, outcome)
	if not states.has(-1):
		_operate(work)


## Exits every state, and gives back its claims.
func stop() -> void:
	_operate(_stop_now)


## Starts again, as it was spawned.
func reset() -> void:
	if _mode & REMOVED:
		Problems.report("%s: an agent that has left its group cannot be reset. Spawn another." % _tables.name)
	else:
		_operate(_restart)


## Calls [param listener] after each change, with the ids of the states that were exited and of those that were entered.
func on_change(listener: Callable) -> void:
	_listeners.append(listener)
	_mode |= HAS_LISTENERS


## The agent as data, which every engine reads. [param save_ref] gives JSON that stands for an object.
func snapshot(save_ref: Callable = Callable()) -> Dictionary:
	if _is_busy:
		Problems.report("%s: a snapshot cannot be taken in the middle of a tick. Use call_deferred." % _tables.name)
		return {}
	_prepare()
	var saved: Dictionary = Capture.new(self).all()
	for each: Dictionary in Format.values_in(saved):
		Format.encode(each, save_ref)
	if _save_spread.is_valid():
		saved.merge(_save_spread.call(self))
	return saved


## For a host function that cannot do its work. Once it has returned, the graph treats the call as an error.
func throw(message: String) -> void:
	if _caller("throw") >= 0:
		_thrown = message if message else "game code failed"
		_is_unusual = true


## For a host function: ends the state or the action that is calling it.
func finish_caller(succeeded: bool = true) -> void:
	var node: int = _caller("finish_caller")
	var outcome: int = SUCCESS if succeeded else FAILURE
	if node < 0:
		return
	_note(["end", STATUSES[outcome]])
	if _tables.nodes[node].kind == "state":
		_finish(node, outcome)
	elif _ending == 0:
		_ending = outcome


## For a host function: sends the event after that much of the agent's time, unless the calling state exits first.
func send_after(seconds: float, event: String, payload: Dictionary = EMPTY_MAP) -> void:
	var node: int = _caller("send_after")
	var checked: Event = _to_event(event, payload) if node >= 0 and _is_duration(seconds) else null
	if checked and _is_node_active(_tables.state_of(node)):
		_delay(_tables.state_of(node), _time + seconds, node, checked)


## For a host function: calls [param clean_up] when the calling state exits.
func on_exit(clean_up: Callable) -> void:
	var node: int = _caller("on_exit")
	if node < 0 or not _is_node_active(_tables.state_of(node)):
		clean_up.call()
		return
	var clean_ups: Array = _owned_by(_tables.state_of(node)).clean_ups
	clean_ups.append(clean_up)


## As `raise` in the graph: the event is delivered within this tick.
func raise(event: String, payload: Dictionary = EMPTY_MAP) -> void:
	var checked: Event = _to_event(event, payload)
	if checked and not _mode & ENDED:
		_note(["raise", checked])
		_raise(checked)


## The next number of the agent's own generator, from 0 up to 1.
func random() -> float:
	_note(["random"])
	return _next_random()


## For a tick that is out of the ordinary. Gives whether it goes ahead.
func _begin_tick(seconds: float) -> bool:
	if not _is_duration(seconds):
		return false
	if _is_busy:
		_operate(_tick_queued.bind(seconds))
		return false
	if _mode & STILL:
		return false
	_prepare()
	if _watcher and not _mode & STILL:
		_watcher.begin_tick(seconds)
	_dt = seconds
	return not _mode & STILL


func _tick_queued(seconds: float) -> void:
	_is_busy = false
	tick(seconds)
	_is_busy = true


func _frame_now(seconds: float) -> void:
	if not _mode & STILL:
		_note(["frame", seconds])
		_dt = seconds
		_frame()


func _begin(is_first_time: bool) -> void:
	if _squad:
		_squad.members[get_instance_id()] = true
	_random = _seed
	for name: String in _given:
		var variable: Dictionary = _tables.blackboard.get(name, EMPTY_MAP)
		var value: Variant = _tables.type(variable.type).fit(_given[name]) if variable else Type.MISFIT
		if not Type.is_misfit(value) and (is_first_time or not variable.has("shared")):
			_write(variable, value)
	_start(_tables.state_index(_first_state))


func _restart() -> void:
	_note(["reset", _is_draining])
	if not _mode & ENDED:
		_stop()
	_mode &= ~ENDED
	_wipe()
	_begin(false)


func _caller(name: String) -> int:
	if not _is_busy:
		Problems.report('%s: "%s" works only while the graph is calling the game.' % [_tables.name, name])
		return -1
	return _tables.places[_place].node if _place >= 0 else 0


func _leaves() -> Array[int]:
	var found: Array[int] = []
	for state: int in _active_states():
		if found and _tables.nodes[state].parent == found[-1]:
			found.pop_back()
		found.append(state)
	return found


func _path_to(state: int) -> String:
	var row: Dictionary = _tables.nodes[state]
	return _path_to(row.parent) + " › " + row.id if row.parent > 0 else row.id


func _state_or_leaf(id: String) -> int:
	if id:
		return _find_state(id)
	return _leaves()[0] if _leaves() else 0


func _find_state(id: String) -> int:
	var state: int = _tables.state_index(id)
	if state < 0:
		Problems.unknown("state of %s called" % _tables.name, id, _tables.by_id.keys())
	return state


func _find_variable(name: String, node: String) -> Dictionary:
	var variable: Dictionary = (
		_tables.context_variable(_tables.by_id.get(node, -1), name) if node else _tables.blackboard.get(name, EMPTY_MAP)
	)
	if variable.is_empty():
		Problems.unknown("variable of %s called" % (node if node else _tables.name), name, _tables.blackboard.keys())
	return variable


func _is_duration(seconds: float) -> bool:
	if seconds >= 0.0 and seconds < INF:
		return true
	Problems.report("%s: a time has to be 0 seconds or more, but is %s." % [_tables.name, seconds], "duration")
	return false


func _checked(type: Type, value: Variant, name: String) -> Variant:
	var fitted: Variant = type.fit(value)
	if Type.is_misfit(fitted):
		var subject: String = '%s: "%s" has to be a %s' % [_tables.name, name, type.to_gdscript(_is_3d)]
		Problems.report("%s, but is given %s." % [subject, Problems.show(value)], subject)
	return fitted


## Gives null if it is no good. Fields that no event declares are left out, unless one looks like a slip.
func _to_event(name: String, payload: Dictionary) -> Event:
	if name.is_empty():
		Problems.report("%s: an event needs a name." % _tables.name)
		return null
	var known: Dictionary = {}
	for key: Variant in payload:
		var field: String = str(key)
		if _tables.payload_types.has(field):
			known[field] = _checked(_tables.payload_types[field], payload[key], field)
			if Type.is_misfit(known[field]):
				return null
			continue
		for declared: String in _tables.payload_types:
			if not payload.has(declared) and declared.to_snake_case().similarity(field.to_snake_case()) > 0.7:
				Problems.unknown('field of the event "%s" called' % name, field, [declared])
				return null
	return _tables.new_event(name, known)
