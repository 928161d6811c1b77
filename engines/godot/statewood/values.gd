extends RefCounted
## The operations of the graph's language that GDScript lacks, or does differently. An agent inherits them, since a call
## of its own method is the quickest.

const Numbers = preload("numbers.gd")

const EMPTY_LIST: Array = []
const EMPTY_MAP: Dictionary = {}
## The list of an `each` that is not running.
const NO_LIST: Array = [&"none"]


func _min(a: float, b: float) -> float:
	if a == b:
		return a if 1.0 / a < 0.0 else b
	return a if a < b or is_nan(a) else b


func _max(a: float, b: float) -> float:
	if a == b:
		return b if 1.0 / a < 0.0 else a
	return a if a > b or is_nan(a) else b


## A half goes up, and not away from zero.
func _round(value: float) -> float:
	var above: float = ceilf(value)
	return above - 1.0 if above - 0.5 > value else above


func _sign(value: float) -> float:
	return 1.0 if value > 0.0 else -1.0 if value < 0.0 else value


func _pow(base: float, exponent: float) -> float:
	return NAN if absf(base) == 1.0 and not is_finite(exponent) else pow(base, exponent)


func _angle(from: Array, to: Array) -> float:
	var a: PackedFloat64Array = from
	var b: PackedFloat64Array = to
	var x: float = a[1] * b[2] - a[2] * b[1]
	var y: float = a[2] * b[0] - a[0] * b[2]
	var z: float = a[0] * b[1] - a[1] * b[0]
	return atan2(sqrt(x * x + y * y + z * z), a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + 0.0) / PI * 180.0


## Below 0 if [param a] comes first, by UTF-16 unit.
func _compare(a: String, b: String) -> int:
	for at: int in mini(a.length(), b.length()):
		if a[at] != b[at]:
			return _rank(a.unicode_at(at)) - _rank(b.unicode_at(at))
	return a.length() - b.length()


## UTF-16 has the characters past U+FFFF before U+E000.
func _rank(code: int) -> int:
	return code + 0x110000 if code >= 0xE000 and code <= 0xFFFF else code


## So that the analyser lets text stand beside an object.
func _as_ref(value: Variant) -> Variant:
	return value


func _equal(a: Variant, b: Variant, is_nan_same: bool = false) -> bool:
	if a is float and b is float:
		return a == b or (is_nan_same and a != a and b != b)
	if typeof(a) != typeof(b) or typeof(a) not in [TYPE_ARRAY, TYPE_DICTIONARY]:
		return is_same(a, b)
	if len(a) != len(b):
		return false
	for at: Variant in range(len(a)) if a is Array else a:
		if (a is Dictionary and at not in b) or not _equal(a[at], b[at], is_nan_same):
			return false
	return true


func _contains(list: Array, item: Variant) -> bool:
	if typeof(item) == TYPE_OBJECT or typeof(item) == TYPE_STRING:
		return list.has(item)
	return list.any(_equal.bind(item))


func _share_list(list: Array) -> Array:
	list.make_read_only()
	return list


func _share_map(map: Dictionary) -> Dictionary:
	map.make_read_only()
	return map


func _append(list: Array, item: Variant) -> Array:
	var own: Array = list.duplicate() if list.is_read_only() else list
	own.append(item)
	return own


func _remove_item(list: Array, item: Variant) -> Array:
	return list.filter(func(each: Variant) -> bool: return not _equal(each, item))


func _put(map: Dictionary, key: Variant, value: Variant) -> Dictionary:
	var own: Dictionary = map.duplicate() if map.is_read_only() else map
	own[key] = value
	return own


func _remove_key(map: Dictionary, key: Variant) -> Dictionary:
	var own: Dictionary = map.duplicate() if map.is_read_only() else map
	var _had: bool = own.erase(key)
	return own


func _reverse(list: Array) -> Array:
	var reversed: Array = list.duplicate()
	reversed.reverse()
	return _share_list(reversed)


## Godot's sort is not stable, so the position settles a tie.
func _best_first(items: Array, totals: Array) -> Array:
	var order: Array = []
	for at: int in items.size():
		order.append([0.0 - totals[at], at])
	order.sort()
	for at: int in order.size():
		order[at] = items[order[at][1]]
	return _share_list(order)


## As `log` prints it.
func _printed(value: Variant) -> String:
	if value == null:
		return "null"
	if value is float:
		var number: float = value
		return Numbers.to_text(number)
	if value is not Array and value is not Dictionary:
		return str(value)
	var parts: Array[String] = []
	for each: Variant in value:
		parts.append("" if each == null else _printed([each, value[each]] if value is Dictionary else each))
	return ",".join(parts)
