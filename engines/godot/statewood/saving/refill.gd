extends RefCounted
## Makes a blank agent carry on from a snapshot that has been checked, as far as that fits.

const Capture = preload("capture.gd")
const Core = preload("../core.gd")
const Event = preload("../event.gd")
const Fit = preload("fit.gd")
const Format = preload("format.gd")
const Renames = preload("renames.gd")
const Tables = preload("../tables.gd")
const Type = preload("../type.gd")

var mismatches: Array[Dictionary] = []
var renames: Renames
var fit: Fit
var _agent: Core
var _tables: Tables
var _saved: Dictionary
## The shared variables of other members, which are newer than what was saved.
var _in_use: Array

@warning_ignore_start("unsafe_call_argument")


func _init(agent: Core, saved: Dictionary, renamed: Dictionary, in_use: Array) -> void:
	_agent = agent
	_tables = agent._tables
	_saved = saved
	_in_use = in_use
	renames = Renames.new(saved, _tables, renamed)
	fit = Fit.new(saved, _tables, renames)
	mismatches.append_array(renames.doubts)


func restore() -> void:
	if _saved.has("variants") and _saved.variants != _tables.rows.variants:
		_note("other-variant", "", str(_saved.variants))
	fill()
	_agent._mode |= Core.STATUSES.find(_saved.status) | (Core.PAUSED if _saved.paused else 0)
	if _saved.status == "running" and _agent._squad:
		_agent._squad.members[_agent.get_instance_id()] = true
	_note_lost_states()
	for each: Dictionary in _saved.running:
		if fit.running.has(each.id):
			if each.has("task") and "task" in _tables.nodes[fit.running[each.id]]:
				_restart_task(each)
		elif not fit.dissolved.has(each.id):
			_leave_out(each.id)
	delay_events()
	for each: Dictionary in _saved.instances:
		if each.has("saved") or each.has("fields"):
			_leave_out(each.id)
	for each: Dictionary in _saved.get("callbacks", []):
		_note("lost-callback", each.node, each.name)
	for each: Dictionary in Format.values_in(_saved):
		if each.get("lost"):
			_note("lost-ref", each.get("node", ""), each.name)


## Enters whatever an edit has left missing.
func resume() -> void:
	_agent._kept = fit.path.duplicate()
	_agent._resume()
	_agent._kept.clear()


func fill() -> void:
	_agent._time = _saved.time
	_agent._ticks = int(_saved.ticks)
	_agent._seed = int(_saved.seed)
	_agent._random = int(_saved.random)
	_agent._mode |= Core.HAS_FINISHED | Core.HAS_EVENTS | Core.HAS_RAISED
	_agent._first_state = renames.node(_saved.start) if _saved.has("start") else ""
	_agent._given = {}
	for each: Dictionary in _saved.given:
		_agent._given[renames.variable(each.name)] = each.value
	for each: Dictionary in _saved.variables:
		_variable(each, _find_variable(each))
	for each: Dictionary in _saved.caches:
		_cache(each)
	_agent._events.assign(Array(_saved.events).map(_event))
	_agent._raised.assign(Array(_saved.raised).map(_event))
	for each: Dictionary in _saved.history:
		_history(each.id, each.child)
	for clock: Dictionary in _saved.cooldowns:
		var node: int = _tables.by_id.get(renames.node(clock.key), -1)
		if node >= 0 and "cooldown" in _tables.nodes[node]:
			_put_clock(_tables.nodes[node].cooldown, clock)
	var new_clocks: Dictionary[int, Array] = {}
	for each: Dictionary in _saved.states:
		if fit.states.has(each.id):
			new_clocks[fit.states[each.id]] = _state(each, fit.states[each.id])
	for each: Dictionary in _saved.running:
		if fit.running.has(each.id):
			_tree_node(each, fit.running[each.id])
	for node: int in (new_clocks.keys() + Array(fit.running.values(), TYPE_NIL, &"", null)).filter(_lacks_claim):
		_agent._take_claim(node)
	# A clock that an edit has added counts from when its state was entered.
	for state: int in new_clocks:
		var row: Dictionary = _tables.nodes[state]
		for position: int in new_clocks[state]:
			_agent._start_clock(state, position)
			var clock: Dictionary = row.clocks[position]
			_agent._set_field(clock.due, _agent._field(row.enteredAt) + _agent._field(clock.length))


## Gives false if the task's parameters have changed. It then starts afresh at its next tick.
func put_task(saved: Dictionary, handle: int) -> bool:
	var node: int = fit.running[saved.id]
	var row: Dictionary = _tables.nodes[node].task
	if not fit.takes_same_arguments(node, saved.task):
		return false
	for at: int in len(row.args):
		_agent._set_field(row.args[at], saved.task.args[at].value)
	_agent._set_field(row.startedAt, float(saved.task.startedAt))
	_agent._set_field(row.handle, handle)
	return true


func delay_events() -> void:
	for each: Dictionary in _saved.get("delayed", []):
		var state: int = fit.states.get(each.state, -1)
		if state >= 0:
			_agent._delay(state, each.due, _tables.by_id.get(renames.node(each.node), state), _event(each.event))
		else:
			_leave_out(each.event.name, each.node)


func _note(code: String, node: String, name: String) -> void:
	var found: Dictionary = Format.mismatch(code, node, name)
	if not mismatches.has(found):
		mismatches.append(found)


func _leave_out(name: String, node: String = "") -> void:
	_note("no-longer-fits", node, name)


## The root behind a link goes when its states move out, and nothing is lost with it.
func _note_lost_states() -> void:
	var ids: Array = Array(_saved.states).map(func(each: Dictionary) -> String: return each.id)
	for at: int in ids.size():
		var inside: Array = ids.slice(at, at + 2).filter(func(id: String) -> bool: return id.begins_with(ids[at - 1] + "/"))
		if not fit.states.has(ids[at]) and not (at > 0 and inside.size() == 2 and fit.states.has(inside[1])):
			_leave_out(ids[at])


func _restart_task(saved: Dictionary) -> void:
	var node: int = fit.running[saved.id]
	var index: int = _tables.nodes[node].task.host
	var host: Dictionary = _tables.hosts[index]
	if not put_task(saved, Core.RESTORED):
		_leave_out(saved.id)
	elif "result" in saved.task:
		_agent._task_of(node)._end(Core.STATUSES.find(saved.task.result))
	elif _agent._supplied[index] != 0 and not _agent._host.has_method(host.resume):
		if "awaited" in saved.task or _agent._supplied[index] == Core.NEW:
			_note("task-restarts", _tables.nodes[node].id, host.name)


func _put_clock(row: Dictionary, saved: Dictionary) -> void:
	_agent._set_field(row.due, Type.load_number(saved.due))
	_agent._set_field(row.length, Type.load_number(saved.length))


## Where a node's context and history may be now. A link and the root behind it hand them to each other.
func _holders(saved_id: String) -> Array[String]:
	var id: String = renames.node(saved_id)
	var node: int = _tables.by_id.get(id, -1)
	if node >= 0 and Dictionary(_tables.nodes[node]).get("isLink"):
		return [id, _tables.nodes[_tables.nodes[node].children[0]].id]
	if node < 0 and "/" in id:
		return [id, id.left(id.rfind("/"))]
	return [id]


func _find_variable(saved: Dictionary) -> Dictionary:
	if not saved.has("node"):
		return _tables.blackboard.get(renames.variable(saved.name), {})
	for id: String in _holders(saved.node):
		var row: Dictionary = _tables.variables.get([id, renames.context(saved.name, id)], {})
		if row and not row.has("isItem"):
			return row
	return {}


func _variable(saved: Dictionary, row: Dictionary) -> void:
	var cell: Core.Cell = _agent._cells[row.shared] if row.has("shared") else null
	var is_in_use: bool = cell != null and _in_use.has(cell)
	if row.is_empty() or not _tables.carries_over(saved.type, row.type):
		_leave_out(saved.name, saved.get("node", ""))
	elif cell and row.type == "flag" and len(saved.get("counts", [])) == 2:
		var count: float = saved.counts[0]
		var cleared: float = saved.counts[1]
		# If the flag has moved on since the save, it is seen as a newcomer sees it.
		if not is_in_use or count == cell.value:
			cell.value = count
			cell.cleared = maxf(minf(cell.cleared, absf(count)), cleared)
			_agent._set_field(row.fields[0], cleared)
	elif not is_in_use:
		_agent._write(row, saved.value)
	if is_in_use:
		saved.lost = false


func _cache(saved: Dictionary) -> void:
	for row: Dictionary in _tables.rows.caches:
		if row.key != saved.clock.key or not _tables.carries_over(saved.result.type, row.result.type):
			continue
		# A condition and a query are not the same thing, whatever their names.
		if row.has("totals") != saved.has("totals") or (row.has("totals") and len(saved.totals) != len(saved.result.value)):
			continue
		if row.has("totals"):
			_agent._set_field(row.totals, Array(saved.totals).map(Type.load_number))
		_put_clock(row.clock, saved.clock)
		_variable(saved.result, row.result)


func _event(saved: Dictionary) -> Event:
	if saved.get("heard") and not _tables.can_handle(saved.name):
		_leave_out(saved.name)
	var payload: Dictionary = {}
	for field: Dictionary in saved.payload:
		if _tables.payload_types.has(field.name) and _tables.carries_over(field.type, _tables.payload_types[field.name].text):
			payload[field.name] = field.value
		else:
			_leave_out(saved.name + "." + field.name)
	return _tables.new_event(saved.name, payload, Type.load_number(saved.get("until", NAN)))


func _history(id: String, child: String) -> void:
	var state: int = _tables.state_index(renames.node(child))
	if state > 0 and _holders(id).has(_tables.nodes[_tables.nodes[state].parent].id):
		_remember(state)
		return
	# A link that is no longer one remembers nothing but the root that was behind it.
	var is_shell: bool = child.begins_with(id + "/")
	is_shell = is_shell and Array(_saved.history).any(func(each: Dictionary) -> bool: return each.id == child)
	if _tables.by_id.has(renames.node(child)) or not is_shell:
		_leave_out(child, id)


func _remember(state: int) -> void:
	var parent: Dictionary = _tables.nodes[_tables.nodes[state].parent]
	if state > 0 and parent.has("history"):
		_agent._set_field(parent.history, (state + 1) << 2)


## Gives the positions of the clocks that the state did not have before.
func _state(saved: Dictionary, state: int) -> Array:
	var row: Dictionary = _tables.nodes[state]
	_agent._set_field(row.lane, ((state + 1) << 2) + Core.STATUSES.find(saved.get("result", "running")))
	_agent._set_field(row.ticks, int(saved.ticks))
	_agent._set_field(row.enteredAt, float(saved.enteredAt))
	_remember(state)
	if row.has("previous") and saved.get("previous"):
		_agent._set_field(row.previous, renames.node(saved.previous))
	for clock: Dictionary in row.clocks:
		_agent._set_field(clock.due, NAN)
	var unmatched: Array = range(len(row.clocks))
	var unused: Array = Array(saved.clocks).duplicate()
	for by: String in ["key", "position"]:
		for position: int in unmatched.duplicate():
			var clock: Dictionary = row.clocks[position]
			var at: int = unused.rfind_custom(func(each: Dictionary) -> bool: return each.get(by) == clock[by])
			if at >= 0:
				_state_clock(clock, unused.pop_at(at), row.id)
				unmatched.erase(position)
	for clock: Dictionary in unused:
		if clock.has("event"):
			_leave_out(clock.event.name, saved.id)
	return unmatched.filter(func(position: int) -> bool: return row.clocks[position].hook not in ["for", "delay"])


func _state_clock(row: Dictionary, saved: Dictionary, state_id: String) -> void:
	if not row.has("armedBy"):
		_put_clock(row, saved)
	elif saved.has("event") and _tables.matches(row.events, saved.event.name):
		_put_clock(row, saved)
		_agent._set_field(row.armedBy, _event(saved.event))
	elif saved.has("event"):
		_leave_out(saved.event.name, state_id)


func _tree_node(saved: Dictionary, node: int) -> void:
	var row: Dictionary = _tables.nodes[node]
	var position: int = 1 if row.kind == "wait" else maxi(1, saved.position)
	_agent._set_field(row.running, Capture.HEARD if row.kind == "wait" and saved.get("heard") else position)
	# A sibling may have been added before it, or taken away. A link may be new, and so not among the saved nodes.
	var inner: int = node
	while _tables.nodes[inner].parent >= 0 and (inner == node or _tables.nodes[inner].kind == "link"):
		var outer: Dictionary = _tables.nodes[_tables.nodes[inner].parent]
		if outer.kind != "parallel":
			_agent._set_field(outer.running, Array(outer.children).find(inner) + 1)
		inner = _tables.nodes[inner].parent
	var data: Array = Array(saved.get("data", []) + [0, 0]).map(Type.load_number)
	for at: int in len(row.get("data", [])):
		_agent._set_field(row.data[at], data[at])
	if row.has("each"):
		_agent._set_field(row.each.items, saved.items.value)
		_agent._write(_tables.rows.variables[row.each.item], saved.items.value[int(data[0])])
	var marks: Dictionary = {}
	for each: Dictionary in saved.get("marks", []):
		marks[renames.node(each.id)] = Type.load_number(each.value)
	for index: int in row.children:
		var child: Dictionary = _tables.nodes[index]
		var behind: String = _tables.nodes[child.children[0]].id if child.kind == "link" and child.children else child.id
		var mark: float = marks.get(child.id, marks.get(behind, 0.0))
		if child.has("mark"):
			_agent._set_field(child.mark, mark if row.kind != "parallel" or mark == 1.0 or mark == 2.0 else 0.0)


## Holds the node's claim as it was saved, whatever the limit says. Gives true if it has one that has to be taken anew.
func _lacks_claim(node: int) -> bool:
	var row: Dictionary = Dictionary(_tables.nodes[node]).get("claim", {})
	for saved: Dictionary in _saved.get("claims", []) if row else []:
		if renames.node(saved.node) != _tables.nodes[node].id or saved.name != row.name:
			continue
		if saved.has("key") != row.has("keyType"):
			break
		var key: Variant = saved.key.value if saved.has("key") else true
		if saved.has("key") and key != null and not _tables.carries_over(saved.key.type, row.keyType):
			break
		_agent._set_field(row.held, key)
		_agent._squad.hold(_agent.get_instance_id(), row.name, key)
		# A variable that an edit has named in `as` has yet to be given the key.
		var was: String = saved.get("as", "")
		if row.has("as"):
			var variable: Dictionary = _tables.context_variable(node, row["as"])
			var kept: String = renames.context(was, variable.node) if variable else renames.variable(was)
			variable = variable if variable else _tables.blackboard[row["as"]]
			if kept != variable.name and not Type.is_misfit(_tables.type(variable.type).fit(key)):
				_agent._write(variable, key)
		return false
	return not row.is_empty()
