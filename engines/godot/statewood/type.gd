extends RefCounted
## A type of the graph's language, and the passing of its values between the graph and the game.
##
## Inside a graph a vector is an Array of three floats, since Godot's own have only 32 bits. A list is an Array and a map
## is a Dictionary. Those are read-only, unless one variable alone holds them.

const Type = preload("type.gd")
const Numbers = preload("numbers.gd")

enum Kind { NUMBER, BOOLEAN, STRING, VECTOR, REF, LIST, MAP, UNKNOWN }

## What stands for a value that does not have the type. No value of a graph is a StringName.
const MISFIT: StringName = &"misfit"
const PLAIN: Dictionary[String, Kind] = {
	"number": Kind.NUMBER,
	"boolean": Kind.BOOLEAN,
	"flag": Kind.BOOLEAN,
	"string": Kind.STRING,
	"vector": Kind.VECTOR,
	"unknown": Kind.UNKNOWN,
}
const SPELLED: Dictionary[String, float] = {"NaN": NAN, "Infinity": INF, "-Infinity": -INF}

## As a graph spells it.
var text: String
var kind: Kind
## Of a list's items, or of a map's values.
var item: Type
var key: Type
var holds_refs: bool


func _init(written: String) -> void:
	text = written
	if written.ends_with("[]"):
		kind = Kind.LIST
		item = Type.new(written.left(-2))
	elif written.begins_with("map<"):
		kind = Kind.MAP
		key = Type.new(written.substr(4).get_slice(",", 0))
		item = Type.new(written.left(-1).get_slice(" ", 1))
	else:
		kind = PLAIN.get(written, Kind.REF)
	holds_refs = kind == Kind.REF or (key != null and key.holds_refs) or (item != null and item.holds_refs)


static func is_misfit(value: Variant) -> bool:
	return typeof(value) == TYPE_STRING_NAME


static func save_number(number: float) -> Variant:
	if Numbers.is_negative_zero(number):
		return "-0"
	if is_finite(number):
		return number
	return Numbers.to_text(number)


static func load_number(saved: Variant) -> Variant:
	if is_same(saved, "-0"):
		return Numbers.negative_zero
	if typeof(saved) == TYPE_STRING:
		return SPELLED.get(saved, MISFIT)
	return _number(saved)


## A typed Array needs no look at its items. One that has been freed compares as null.
static func copy_objects(typed: Array) -> Array:
	var items: Array = []
	items.assign(typed)
	items.make_read_only()
	return items


static func _number(given: Variant) -> Variant:
	if given is float or given is int:
		var number: float = given
		return number
	return MISFIT


func blank() -> Variant:
	return [0.0, false, "", [0.0, 0.0, 0.0], null, [], {}, null][kind]


## What the game has given, as a value that shares nothing with it; or MISFIT.
func fit(given: Variant) -> Variant:
	if kind == Kind.NUMBER:
		return given if given is float else _number(given)
	if kind == Kind.BOOLEAN:
		return given if given is bool else MISFIT
	if kind == Kind.REF:
		return _ref(given)
	if kind == Kind.VECTOR:
		return _vector(given)
	if kind == Kind.LIST:
		return _list(given)
	if kind == Kind.MAP:
		return _map(given)
	if kind == Kind.STRING and (given is String or given is StringName):
		return str(given)
	return MISFIT


func to_game(value: Variant, is_3d: bool) -> Variant:
	if kind == Kind.VECTOR:
		var parts: PackedFloat64Array = value
		if is_3d:
			return Vector3(parts[0], parts[1], parts[2])
		return Vector2(parts[0], parts[1])
	if kind == Kind.REF and value == null:
		return null
	if kind == Kind.MAP:
		var entries: Dictionary = {}
		for each: Variant in value:
			entries[each] = item.to_game(value[each], is_3d)
		return entries
	if kind != Kind.LIST:
		return value
	var list: Array = value
	return list.map(item.to_game.bind(is_3d))


## The value with [param on_ref] done to each ref and [param on_number] to each number. A map becomes a list of pairs.
func mapped(value: Variant, on_ref: Callable, on_number: Callable) -> Variant:
	if kind == Kind.NUMBER:
		return on_number.call(value)
	if kind == Kind.REF:
		return on_ref.call(null if value == null else value)
	if kind == Kind.MAP and value is Dictionary:
		var map: Dictionary = value
		return mapped(map.keys().map(func(each: Variant) -> Array: return [each, map[each]]), on_ref, on_number)
	if value is not Array:
		return value
	var list: Array = value
	if kind == Kind.VECTOR:
		return list.map(on_number)
	if kind == Kind.LIST:
		return list.map(item.mapped.bind(on_ref, on_number))
	if kind != Kind.MAP or not list.all(_is_pair):
		return MISFIT
	var on_pair: Callable = func(pair: Array) -> Array:
		return [key.mapped(pair[0], on_ref, on_number), item.mapped(pair[1], on_ref, on_number)]
	return list.map(on_pair)


## A value as a snapshot has it; or MISFIT. [param on_ref] is given what stands for each ref.
func load_value(saved: Variant, on_ref: Callable = _ref) -> Variant:
	var value: Variant = mapped(saved, on_ref, load_number)
	return MISFIT if is_misfit(value) else fit(value)


## The name of the declared type that it is or holds, or "ref".
func ref_name() -> String:
	if kind == Kind.REF:
		return text
	return (key if key else item).ref_name() if holds_refs else "ref"


func to_gdscript(is_3d: bool) -> String:
	return ["float", "bool", "String", "Vector3" if is_3d else "Vector2", "Object", "Array", "Dictionary", "Variant"][kind]


static func _is_pair(entry: Variant) -> bool:
	return entry is Array and len(entry) == 2


## Equal refs have to be of one type: an entity's number may come back from JSON as a float.
static func _ref(given: Variant) -> Variant:
	if given == null:
		return null
	if given is StringName:
		return str(given)
	if given is float:
		var number: float = given
		if number == floorf(number) and absf(number) < 1e18:
			return int(number)
	return given


static func _vector(given: Variant) -> Variant:
	if given is Vector2 or given is Vector2i:
		return [given[0] * 1.0, given[1] * 1.0, 0.0]
	if given is Vector3 or given is Vector3i:
		return [given[0] * 1.0, given[1] * 1.0, given[2] * 1.0]
	if typeof(given) < TYPE_ARRAY or len(given) not in [2, 3]:
		return MISFIT
	var parts: Array = [given[0], given[1], given[2] if len(given) == 3 else 0.0]
	for at: int in 3:
		if parts[at] is not float:
			if parts[at] is not int:
				return MISFIT
			parts[at] = _number(parts[at])
	return parts


func _list(given: Variant) -> Variant:
	if typeof(given) < TYPE_ARRAY:
		return MISFIT
	if item.kind == Kind.REF and given is Array:
		var typed: Array = given
		if typed.get_typed_builtin() == TYPE_OBJECT:
			return copy_objects(typed)
	var items: Array = []
	for each: Variant in given:
		if item.kind == Kind.REF and typeof(each) == TYPE_OBJECT and each != null:
			items.append(each)
			continue
		items.append(item.fit(each))
		if is_misfit(items[-1]):
			return MISFIT
	items.make_read_only()
	return items


func _map(given: Variant) -> Variant:
	if given is not Dictionary and given is not Array:
		return MISFIT
	var map: Dictionary = {}
	for each: Variant in given:
		var pair: Variant = [each, given[each]] if given is Dictionary else each
		if not _is_pair(pair):
			return MISFIT
		var at: Variant = key.fit(pair[0])
		var value: Variant = item.fit(pair[1])
		if is_misfit(at) or is_misfit(value):
			return MISFIT
		if at != null:
			map[at] = value
	map.make_read_only()
	return map
