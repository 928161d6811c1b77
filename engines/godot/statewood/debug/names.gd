extends RefCounted
## The names that stand in for the game's objects in a recording. Two objects never share one.

## A game may give each of its bullets a name of its own, and those must not all be remembered.
const MOST_STEMS: int = 1000

## By the object itself, since a freed one cannot be asked for its id; but by its id if holding it would keep it alive.
static var _names: Dictionary = {}
static var _counts: Dictionary[String, int] = {}
static var _uncounted: int = 0
static var _sweep_at: int = 10_000

@warning_ignore_start("unsafe_call_argument", "return_value_discarded")


## Anything that JSON can hold stands for itself.
static func of(ref: Variant) -> Variant:
	if typeof(ref) != TYPE_OBJECT:
		return ref if typeof(ref) <= TYPE_STRING else str(ref)
	if ref == null:
		return _names.get(ref)
	var object: Object = ref
	var key: Variant = ref
	if object is RefCounted:
		key = object.get_instance_id()
	if not _names.has(key):
		_sweep()
		_names[key] = _invent(object)
	return _names[key]


static func _invent(object: Object) -> String:
	var own: Variant = object.get(&"name")
	var stem: String = str(own) if own else object.get_class()
	if _counts.size() >= MOST_STEMS and not _counts.has(stem):
		_uncounted += 1
		return "%s ##%d" % [stem, _uncounted]
	_counts[stem] = _counts.get(stem, 0) + 1
	return stem if own and _counts[stem] == 1 else "%s #%d" % [stem, _counts[stem]]


static func _sweep() -> void:
	if _names.size() < _sweep_at:
		return
	for key: Variant in _names.keys():
		if key == null or (key is int and not is_instance_id_valid(key)):
			_names.erase(key)
	_sweep_at = maxi(_sweep_at, 2 * _names.size())
