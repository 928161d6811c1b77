extends RefCounted
## Describes an agent by ids and names. The values in the result are the agent's own, and not yet JSON.

const Core = preload("../core.gd")
const Event = preload("../event.gd")
const Tables = preload("../tables.gd")
const Task = preload("../task.gd")
const Type = preload("../type.gd")

## The running field of a wait whose event has been delivered.
const HEARD: int = 2

var _agent: Core
var _tables: Tables

@warning_ignore_start("unsafe_call_argument")


func _init(agent: Core) -> void:
	_agent = agent
	_tables = agent._tables


func all() -> Dictionary:
	var nodes: Array = Array(_agent._active_nodes(), TYPE_NIL, &"", null)
	var states: Array = nodes.filter(func(node: int) -> bool: return _tables.nodes[node].kind == "state")
	var variables: Array = _tables.rows.variables
	var caches: Array = _tables.rows.caches
	var saved: Dictionary = {
		"statewoodSnapshot": 1,
		"status": Core.STATUSES[_agent._mode & Core.ENDED],
		"paused": _agent._mode & Core.PAUSED != 0,
		"time": _agent._time,
		"ticks": _agent._ticks,
		"seed": _agent._seed,
		"random": _agent._random,
		"variables": variables.filter(_is_own).map(_variable),
		"states": states.map(_state),
		"running": nodes.filter(func(node: int) -> bool: return _tables.nodes[node].kind != "state").map(_tree_node),
		"history": [],
		"cooldowns": [],
		"caches": caches.filter(func(cache: Dictionary) -> bool: return _has_started(cache.clock)).map(_cache),
		"events": _agent._events.map(_waiting_event),
		"raised": _agent._raised.map(_event),
		"instances": [],
		"given": _given(),
		"variants": Array(_tables.rows.variants).duplicate(),
		"names": _tables.rows.names,
	}
	var history: Array = saved.history
	var cooldowns: Array = saved.cooldowns
	for row: Dictionary in _tables.nodes:
		if row.has("history") and _agent._field(row.history) != 0:
			history.append({"id": row.id, "child": _tables.nodes[(_agent._field(row.history) >> 2) - 1].id})
		if row.has("cooldown") and _has_started(row.cooldown):
			cooldowns.append(_clock(row.id, row.cooldown))
	_add(saved, "claims", nodes.filter(func(node: int) -> bool: return "claim" in _tables.nodes[node]).map(_claim))
	_add(saved, "start", _agent._first_state)
	_add(saved, "reused", Array(_tables.rows.reused).duplicate(true))
	_add_owned(saved)
	return saved


## A key is left out when it has nothing to say.
func _add(saved: Dictionary, key: String, value: Variant) -> void:
	if value:
		saved[key] = value


func _number(field: int) -> Variant:
	return Type.save_number(_agent._field(field))


func _has_started(clock: Dictionary) -> bool:
	return _agent._field(clock.due) != -INF


func _clock(key: String, clock: Dictionary) -> Dictionary:
	return {"key": key, "due": _number(clock.due), "length": _number(clock.length)}


func _is_own(row: Dictionary) -> bool:
	if row.has("shared"):
		return not row.isConst or _agent._cells[row.shared].is_given
	return not row.has("isItem") and (not row.has("given") or _agent._field(row.given))


func _variable(row: Dictionary) -> Dictionary:
	var saved: Dictionary = {"name": row.name, "type": row.type, "value": _agent._read(row)}
	_add(saved, "node", row.get("node"))
	if row.has("shared") and row.type == "flag":
		saved.counts = [_agent._cells[row.shared].value, _agent._field(row.fields[0])]
	return saved


func _given() -> Array:
	var saved: Array = []
	for name: String in _agent._given:
		var row: Dictionary = _tables.blackboard.get(name, {})
		if row and not Type.is_misfit(_tables.type(row.type).fit(_agent._given[name])):
			saved.append({"name": name, "type": row.type, "value": _agent._given[name]})
	return saved


func _cache(row: Dictionary) -> Dictionary:
	var saved: Dictionary = {"clock": _clock(row.key, row.clock), "result": _variable(row.result)}
	if row.has("totals"):
		saved.totals = Array(_agent._field(row.totals)).map(Type.save_number)
	return saved


func _event(event: Event, with_until: bool = true) -> Dictionary:
	var payload: Array = []
	for field: String in event.payload:
		payload.append({"name": field, "type": _tables.payload_types[field].text, "value": event.payload[field]})
	var saved: Dictionary = {"name": event.name, "payload": payload}
	if with_until and not is_nan(event.until):
		saved.until = Type.save_number(event.until)
	return saved


func _waiting_event(event: Event) -> Dictionary:
	var saved: Dictionary = _event(event)
	_add(saved, "heard", _tables.can_handle(event.name))
	return saved


func _state(state: int) -> Dictionary:
	var row: Dictionary = _tables.nodes[state]
	var saved: Dictionary = {
		"id": row.id,
		"enteredAt": _agent._field(row.enteredAt),
		"ticks": _agent._field(row.ticks),
		"clocks": Array(row.clocks).map(_state_clock),
	}
	if _agent._field(row.lane) & 3:
		saved.result = Core.STATUSES[_agent._field(row.lane) & 3]
	if row.has("previous"):
		saved.previous = _agent._field(row.previous)
	return saved


func _state_clock(row: Dictionary) -> Dictionary:
	var saved: Dictionary = _clock(row.key, row)
	saved.position = row.position
	if is_nan(_agent._field(row.due)):
		saved.length = 0
	if row.has("armedBy") and _agent._field(row.armedBy):
		saved.event = _event(_agent._field(row.armedBy), false)
	return saved


func _tree_node(node: int) -> Dictionary:
	var row: Dictionary = _tables.nodes[node]
	var position: int = _agent._field(row.running)
	var is_heard: bool = len(row.events) > 0 and position == HEARD
	var saved: Dictionary = {
		"id": row.id, "sort": row.sort, "state": _tables.nodes[row.state].id, "position": 1 if is_heard else position
	}
	var marks: Array = []
	for child: int in row.children:
		if "mark" in _tables.nodes[child]:
			marks.append({"id": _tables.nodes[child].id, "value": _number(_tables.nodes[child].mark)})
	_add(saved, "parent", _tables.nodes[row.parent].id if row.parent >= 0 else "")
	_add(saved, "heard", is_heard)
	_add(saved, "data", Array(row.get("data", [])).map(_number))
	_add(saved, "marks", marks)
	if row.has("each"):
		var name: String = _tables.rows.variables[row.each.item].name
		saved.items = {"name": name, "type": row.each.type, "value": _agent._field(row.each.items)}
	if row.has("task") and _agent._field(row.task.handle) != 0:
		saved.task = _task(row.task, _agent._tasks.get(node))
	return saved


func _task(row: Dictionary, task: Task) -> Dictionary:
	var host: Dictionary = _tables.hosts[row.host]
	var arguments: Array = []
	for at: int in len(row.args):
		arguments.append({"name": host.params[at].name, "type": host.params[at].type, "value": _agent._field(row.args[at])})
	var saved: Dictionary = {"name": host.name, "args": arguments, "startedAt": _agent._field(row.startedAt)}
	if task:
		var outcome: int = task.outcome
		if outcome == 0 and task.late_answer:
			outcome = Core.SUCCESS if _agent._status_of(task.late_answer[0]) == Core.SUCCESS else Core.FAILURE
		_add(saved, "result", Core.STATUSES[outcome] if outcome else "")
		_add(saved, "awaited", task.is_awaited)
	return saved


func _claim(node: int) -> Dictionary:
	var row: Dictionary = _tables.nodes[node].claim
	var saved: Dictionary = {"node": _tables.nodes[node].id, "name": row.name}
	var key: Variant = _agent._field(row.held)
	if row.has("keyType"):
		saved.key = {"name": row.name, "type": "ref" if key == null else row.keyType, "value": key}
	_add(saved, "as", row.get("as"))
	return saved


func _add_owned(saved: Dictionary) -> void:
	var delayed: Array = []
	var callbacks: Array = []
	for state: int in _agent._owned:
		var id: String = _tables.nodes[state].id
		for each: Array in _agent._owned[state].delayed:
			delayed.append({"node": _tables.nodes[each[1]].id, "state": id, "due": each[0], "event": _waiting_event(each[2])})
		if _agent._owned[state].clean_ups:
			callbacks.append({"node": id, "name": "onExit"})
	_add(saved, "delayed", delayed)
	_add(saved, "callbacks", callbacks)
