extends "values.gd"
## An agent's fields, as the tables name them. The built code declares most of them.

const Cell = preload("cell.gd")
const Event = preload("event.gd")
const Lost = preload("lost.gd")
const Problems = preload("problems.gd")
const Squad = preload("squad.gd")
const Tables = preload("tables.gd")
const Type = preload("type.gd")
const Watcher = preload("watcher.gd")

# The bits of the mode. The two lowest are how the agent has ended.
const ENDED: int = 3
const PAUSED: int = 4
const PASSED_OVER: int = 8
const REMOVED: int = 16
const WATCHED: int = 32
const HAS_LISTENERS: int = 64
const HAS_EVENTS: int = 128
const HAS_RAISED: int = 256
const HAS_OWNED: int = 512
const HAS_FINISHED: int = 1024
## An attached editor has paused it.
const SUSPENDED: int = 4096
const STILL: int = ENDED | PAUSED | SUSPENDED
const STATUSES: Array[String] = ["running", "success", "failure", "stopped"]

@warning_ignore_start("unused_private_class_variable", "unsafe_call_argument")
var _tables: Tables
var _time: float = 0.0
var _ticks: int = 0
var _seed: int = 0
var _mode: int = 0
var _random: int = 0
var _squad: Squad
var _cells: Array[Cell]
## As it was spawned.
var _options: Dictionary
var _watcher: Watcher


func _field(id: int) -> Variant:
	return get(_tables.fields[id])


func _set_field(id: int, value: Variant) -> void:
	set(_tables.fields[id], value)


## A list or a map may still be changed in place.
func _read(variable: Dictionary) -> Variant:
	var fields: Array = variable.fields
	if variable.has("shared"):
		var value: Variant = _cells[variable.shared].value
		return value > _field(fields[0]) if variable.type == "flag" else value
	if fields.size() == 3:
		return fields.map(_field)
	return _field(fields[0]) != 0.0 if variable.type == "flag" else _field(fields[0])


func _write(variable: Dictionary, value: Variant) -> void:
	var fields: Array = variable.fields
	if variable.has("shared"):
		_cells[variable.shared].write(value, get_instance_id())
	elif fields.size() == 3:
		for axis: int in 3:
			_set_field(fields[axis], value[axis])
	else:
		_set_field(fields[0], float(value) if variable.type == "flag" else value)
	if variable.has("given"):
		_set_field(variable.given, true)


## In document order.
func _active_states() -> Array[int]:
	var states: Array[int] = []
	for lane: StringName in _tables.lanes:
		var tag: int = get(lane)
		if tag != 0:
			states.append((tag >> 2) - 1)
	return states


## The active states, each followed by the running nodes of its tree.
func _active_nodes() -> Array[int]:
	var nodes: Array[int] = []
	for state: int in _active_states():
		nodes.append(state)
		for node: int in _tables.nodes[state].treeNodes:
			if _field(_tables.nodes[node].running) != 0:
				nodes.append(node)
	return nodes


func _is_node_active(node: int) -> bool:
	var row: Dictionary = _tables.nodes[node]
	if row.kind == "state":
		return _field(row.lane) >> 2 == node + 1
	return _is_node_active(row.state) and _field(row.running) != 0


func _is_id_active(id: String) -> bool:
	return _tables.by_id.has(id) and _is_node_active(_tables.by_id[id])


## Makes the fields those of an agent that has not started. It keeps its mode and its seed.
func _wipe() -> void:
	var blank: Object = _tables.code.new()
	for field: StringName in _tables.fields:
		if field != &"_mode" and field != &"_seed":
			set(field, blank.get(field))
	_start_flags()


## A newcomer does not see a shared flag that a member has seen already.
func _start_flags() -> void:
	for row: Dictionary in _tables.shared:
		if row.type == "flag":
			_set_field(row.fields[0], _cells[row.shared].cleared)


## Mulberry32.
func _next_random() -> float:
	_random = ((_random + 0x6D2B79F5 + 0x80000000) & 0xFFFFFFFF) - 0x80000000
	var state: int = _random & 0xFFFFFFFF
	var mixed: int = ((state ^ (state >> 15)) * (_random | 1)) & 0xFFFFFFFF
	mixed ^= (mixed + (mixed ^ (mixed >> 7)) * (((mixed | 61) ^ 0x80000000) - 0x80000000)) & 0xFFFFFFFF
	return (mixed ^ (mixed >> 14)) / 4294967296.0


## A recording keeps the result, whose last digit differs between platforms.
func _inexact(function: String, arguments: Array, result: float) -> float:
	_watcher.note(["math", function, arguments, result])
	return result
