extends RefCounted
## The names that stand in for the game's objects in a recording. Two objects never share one.

## A game may give each of its bullets a name of its own, and those must not all be remembered.
const MOST_STEMS: int = 1000

## By instance id.
static var _names: Dictionary[int, String] = {}
## A freed object cannot be asked for its id, and equals every other, so each is kept with its name under its hash.
static var _freeable: Dictionary[int, Array] = {}
static var _counts: Dictionary[String, int] = {}
static var _uncounted: int = 0
static var _sweep_at: int = 10_000

@warning_ignore_start("unsafe_call_argument", "return_value_discarded")


## Anything that JSON can hold stands for itself.
static func of(ref: Variant) -> Variant:
	if typeof(ref) != TYPE_OBJECT:
		return ref if typeof(ref) <= TYPE_STRING else str(ref)
	if ref == null:
		for pair: Array in _freeable.get(hash(ref), []):
			if is_same(pair[0], ref):
				return pair[1]
		return null
	var object: Object = ref
	var id: int = object.get_instance_id()
	if not _names.has(id):
		_sweep()
		_names[id] = _invent(object)
		if object is not RefCounted:
			var pairs: Array = _freeable.get_or_add(hash(ref), [])
			pairs.append([ref, _names[id]])
	return _names[id]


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
	for id: int in _names.keys():
		if not is_instance_id_valid(id):
			_names.erase(id)
	for key: int in _freeable.keys():
		_freeable[key] = _freeable[key].filter(func(pair: Array) -> bool: return pair[0] != null)
		if _freeable[key].is_empty():
			_freeable.erase(key)
	_sweep_at = maxi(_sweep_at, 2 * _names.size())
