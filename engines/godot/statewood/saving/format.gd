extends RefCounted
## A snapshot as JSON: its shape, and its values. docs/snapshots.md of statewood specifies it.

const Json = preload("../json.gd")
const Problems = preload("../problems.gd")
const Type = preload("../type.gd")

const VERSION: int = 1
## A key that ends in "?" may be absent, and a list holds the shape of its items.
const VALUE: Dictionary = {"name": "text", "type": "text", "value": "anything", "node?": "text", "counts?": ["number"]}
const EVENT: Dictionary = {"name": "text", "payload": [VALUE], "until?": "saved number"}
const CLOCK: Dictionary = {
	"key": "text", "due": "saved number", "length": "saved number", "position?": "text", "event?": EVENT
}
const STATE: Dictionary = {
	"id": "text", "enteredAt": "duration", "ticks": "count", "clocks": [CLOCK], "result?": "result", "previous?": "text"
}
const TREE_NODE: Dictionary = {
	"id": "text",
	"sort": "text",
	"state": "text",
	"position": "count",
	"parent?": "text",
	"data?": ["saved number"],
	"marks?": [{"id": "text", "value": "saved number"}],
	"items?": VALUE,
	"task?": {"name": "text", "args": [VALUE], "startedAt": "duration", "result?": "result"},
}
const AGENT: Dictionary = {
	"status": "status",
	"paused": "boolean",
	"time": "duration",
	"ticks": "count",
	"seed": "number",
	"random": "number",
	"variables": [VALUE],
	"states": [STATE],
	"running": [TREE_NODE],
	"history": [{"id": "text", "child": "text"}],
	"cooldowns": [CLOCK],
	"caches": [{"clock": CLOCK, "result": VALUE, "totals?": ["saved number"]}],
	"events": [EVENT],
	"raised": [EVENT],
	"instances": [{"id": "text"}],
	"given": [VALUE],
	"start?": "text",
	"spread?": {"owed": "duration", "turn": "count", "wait?": "count"},
	"delayed?": [{"node": "text", "state": "text", "due": "duration", "event": EVENT}],
	"callbacks?": [{"node": "text", "name": "text"}],
	"claims?": [{"node": "text", "name": "text", "key?": VALUE, "as?": "text"}],
	"variants?": ["text"],
	"names?": "number",
	"reused?": [{"name": "text", "heir": "text"}],
}
const SQUAD: Dictionary = {"variables": [VALUE]}
const MISMATCHES: Dictionary[String, String] = {
	"no-longer-fits": '"%s" has no place in the graph as it is now, so it is left out.',
	"lost-ref": '"%s" held an object that was not saved, and is now null. Give save_ref and restore_ref.',
	"lost-callback": "a function that was given to %s is not kept in a snapshot.",
	"task-restarts": 'the task "%s" starts again.',
	"other-variant": "the snapshot is of another variant: %s.",
	"reused-name": '"%s" has been renamed, and is in use again.',
}

@warning_ignore_start("unsafe_call_argument")


static func mismatch(code: String, node: String, name: String) -> Dictionary:
	return {"code": code, "node": node, "message": (node + ": " if node else "") + MISMATCHES[code] % name}


static func values_in(saved: Dictionary) -> Array:
	var values: Array = saved.variables + saved.given
	var events: Array = saved.events + saved.raised
	for claim: Dictionary in saved.get("claims", []):
		values.append_array([claim.key] if claim.has("key") else [])
	for cache: Dictionary in saved.caches:
		values.append(cache.result)
	for node: Dictionary in saved.running:
		values.append_array(node.task.args if node.has("task") else [node.items] if node.has("items") else [])
	for state: Dictionary in saved.states:
		for clock: Dictionary in state.clocks:
			events.append_array([clock.event] if clock.has("event") else [])
	for delayed: Dictionary in saved.get("delayed", []):
		events.append(delayed.event)
	for event: Dictionary in events:
		values.append_array(event.payload)
	return values


## Turns the value of [param each] into JSON, and notes if an object could not be saved.
static func encode(each: Dictionary, save_ref: Callable) -> void:
	var on_ref: Callable = func(ref: Variant) -> Variant:
		if typeof(ref) <= TYPE_STRING:
			return ref
		var saved: Variant = save_ref.call(ref) if save_ref.is_valid() else null
		if saved != null:
			return {"ref": saved}
		each.lost = true
		return null
	each.value = Type.new(each.type).mapped(each.value, on_ref, Type.save_number)


## A checked copy of a snapshot or its text, with values as an agent holds them. It is empty if that is damaged.
static func read_agent(given: Variant, restore_ref: Callable) -> Dictionary:
	var saved: Dictionary = _checked_copy(given, "statewoodSnapshot", AGENT)
	if saved and (saved.status == "running") == (len(saved.states) == 0):
		return _damaged("its status does not agree with its states")
	return saved if saved and _decode(values_in(saved), restore_ref) else {}


static func read_squad(given: Variant, restore_ref: Callable) -> Dictionary:
	var saved: Dictionary = _checked_copy(given, "statewoodSquad", SQUAD)
	return saved if saved and _decode(saved.variables, restore_ref) else {}


static func _damaged(cause: String) -> Dictionary:
	Problems.report("the snapshot is damaged, so nothing was restored: %s." % cause)
	return {}


static func _checked_copy(given: Variant, mark: String, shape: Dictionary) -> Dictionary:
	var parsed: Variant = Json.read(given) if given is String else given
	if parsed is not Dictionary:
		return _damaged("it is not a JSON object")
	var saved: Dictionary = parsed
	if not _is_sort(saved.get(mark), "count"):
		return _damaged('it has no "%s"' % mark)
	if saved[mark] > VERSION:
		Problems.report("the snapshot is of version %d, and this add-on reads up to %d. Update it." % [saved[mark], VERSION])
		return {}
	var fault: String = _fault_in(saved, shape)
	return _damaged(fault.trim_prefix(" › ")) if fault else saved.duplicate(true)


## The way to the first part that does not have its shape, and what is wrong there; or "".
static func _fault_in(value: Variant, shape: Variant) -> String:
	if shape is String:
		return "" if _is_sort(value, shape) else " has to be a %s, but is %s" % [shape, Problems.show(value)]
	if typeof(value) != typeof(shape):
		return " has to be %s" % ("a list" if shape is Array else "an object")
	for part: Variant in range(len(value)) if shape is Array else shape:
		var key: Variant = part
		if shape is Dictionary:
			key = str(part).trim_suffix("?")
			if key not in value:
				if key == part:
					return " › %s is missing" % key
				continue
		var fault: String = _fault_in(value[key], shape[0] if shape is Array else shape[part])
		if fault:
			return " › %s%s" % [key, fault]
	return ""


static func _is_sort(value: Variant, sort: String) -> bool:
	var is_number: bool = (value is int or value is float) and is_finite(value)
	match sort:
		"text":
			return value is String
		"boolean":
			return value is bool
		"number":
			return is_number
		"duration":
			return is_number and value >= 0
		"count":
			return is_number and value >= 0 and value == floorf(value)
		"saved number":
			return not Type.is_misfit(Type.load_number(value))
		"result":
			return value in ["success", "failure"]
		"status":
			return value in ["running", "success", "failure", "stopped"]
	return true


static func _decode(values: Array, restore_ref: Callable) -> bool:
	for each: Dictionary in values:
		var on_ref: Callable = func(saved: Variant) -> Variant:
			if saved is not Dictionary:
				return saved
			if restore_ref.is_valid() and "ref" in saved:
				return restore_ref.call(saved.ref)
			each.lost = true
			return null
		each.value = Type.new(each.type).load_value(each.value, on_ref)
		if Type.is_misfit(each.value):
			return not _damaged('the value of "%s" is not a %s' % [each.name, each.type]).is_empty()
	return true
