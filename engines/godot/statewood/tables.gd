extends RefCounted
## What the library knows of one variant of a graph. The compiler writes the rows, and this indexes them.

const Event = preload("event.gd")
const Type = preload("type.gd")

## That of the output which this library runs.
const VERSION: int = 1
const MOST_PLAIN_EVENTS: int = 1000

var code: GDScript
var rows: Dictionary
## The graph as JSON. A release has none.
var source: String
var name: String
var nodes: Array
var places: Array
var hosts: Array
## The names of the agent's fields, by their ids.
var fields: Array[StringName] = []
var lanes: Array[StringName] = []
## The fields that can hold the game's objects.
var ref_fields: Array[StringName] = []
var by_id: Dictionary[String, int] = {}
var blackboard: Dictionary[String, Dictionary] = {}
## By node and name. The blackboard's node is "".
var variables: Dictionary[Array, Dictionary] = {}
var shared: Array[Dictionary] = []
var payload_types: Dictionary[String, Type] = {}
var event_codes: Dictionary[String, int] = {}
## How many agents have been spawned, which gives the next its seed.
var spawned: int = 0
var _types: Dictionary[String, Type] = {}
var _plain_events: Dictionary[String, Event] = {}


@warning_ignore_start("unsafe_call_argument")
func _init(built: GDScript, graph_source: String) -> void:
	code = built
	source = graph_source
	rows = built.get_script_constant_map().TABLES
	name = rows.name
	nodes = rows.nodes
	places = rows.places
	hosts = rows.hosts
	fields.assign(rows.fields)
	for id: int in rows.lanes:
		lanes.append(fields[id])
	for id: int in rows.refFields:
		ref_fields.append(fields[id])
	# A state's task has the state's id, and comes after it.
	for index: int in range(nodes.size() - 1, -1, -1):
		by_id[nodes[index].id] = index
	for row: Dictionary in rows.variables:
		variables[[row.get("node", ""), row.name]] = row
		if not row.has("node"):
			blackboard[row.name] = row
		if row.has("shared"):
			shared.append(row)
	for row: Dictionary in rows.payloadFields:
		payload_types[row.name] = type(row.type)
	for pair: Array in rows.eventCodes:
		event_codes[pair[0]] = pair[1]


func type(text: String) -> Type:
	if not _types.has(text):
		_types[text] = Type.new(text)
	return _types[text]


## -1 if there is no such state.
func state_index(id: String) -> int:
	var index: int = by_id.get(id, -1)
	return index if index >= 0 and nodes[index].kind == "state" else -1


## The state itself, or the one whose tree the node is in.
func state_of(node: int) -> int:
	return Dictionary(nodes[node]).get("state", node)


func ids_of(indexes: Array[int]) -> Array[String]:
	var ids: Array[String] = []
	for index: int in indexes:
		ids.append(nodes[index].id)
	return ids


## The context variable that a node sees by that name, or an empty row.
func context_variable(node: int, variable: String) -> Dictionary:
	while node >= 0 and not variables.has([nodes[node].id, variable]):
		node = nodes[node].parent if nodes[node].parent >= 0 else Dictionary(nodes[node]).get("state", -1)
	return variables[[nodes[node].id, variable]] if node >= 0 else {}


func can_handle(event: String) -> bool:
	var patterns: Array = rows.eventPatterns
	return matches(patterns, event)


func matches(patterns: Array, event: String) -> bool:
	for pattern: String in patterns:
		if pattern == event or pattern == "*" or event.begins_with(pattern + "."):
			return true
	return false


## Those without a payload are all one object.
func new_event(event_name: String, payload: Dictionary = {}, until: float = NAN) -> Event:
	var is_plain: bool = payload.is_empty() and is_nan(until)
	if is_plain and _plain_events.has(event_name):
		return _plain_events[event_name]
	var made: Event = Event.new()
	made.name = event_name
	made.payload = payload
	made.until = until
	made.code = event_codes.get(event_name, 0)
	var above: String = event_name
	while made.code == 0 and above.rfind(".") > 0:
		above = above.left(above.rfind("."))
		made.code = event_codes.get(above, -1) + 1
	if is_plain and _plain_events.size() < MOST_PLAIN_EVENTS:
		_plain_events[event_name] = made
	return made


## Whether a value that was saved with one type belongs where another is declared. An object stays the same object when
## its type gains a name, loses it or is renamed.
func carries_over(saved: String, now: String) -> bool:
	if saved == now:
		return true
	var was: Type = Type.new(saved)
	var names: Array[String] = [was.ref_name(), type(now).ref_name()]
	return _outline(was) == _outline(type(now)) and (names.has("ref") or names[0] not in rows.types)


func _outline(of: Type) -> Variant:
	if of.kind == Type.Kind.REF:
		return "ref"
	return str([of.kind, _outline(of.key) if of.key else "", _outline(of.item)]) if of.item else of.text
