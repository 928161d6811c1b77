extends RefCounted
## Objects that the game has freed. They become null in a value, and leave its maps.

const Event = preload("event.gd")


static func is_lost(value: Variant) -> bool:
	return typeof(value) == TYPE_OBJECT and value == null


static func is_in(value: Variant) -> bool:
	if typeof(value) == TYPE_OBJECT:
		return value == null or (value is Event and is_in(value.payload))
	if value is Array or value is Dictionary:
		for each: Variant in value:
			if typeof(each) == TYPE_OBJECT and each == null:
				return true
			if value is Dictionary and is_in(value[each]):
				return true
			if (each is Array or (typeof(each) == TYPE_OBJECT and each is Event)) and is_in(each):
				return true
	return false


## Adds each to [param found]. An event is changed in place.
static func without(value: Variant, found: Array = []) -> Variant:
	if not is_in(value):
		return value
	if is_lost(value):
		found.append(value)
		return null
	if value is Event:
		var event: Event = value
		event.payload = without(event.payload, found)
		return event
	if value is Array:
		var list: Array = []
		for each: Variant in value:
			list.append(without(each, found))
		list.make_read_only()
		return list
	var map: Dictionary = {}
	for key: Variant in value:
		if without(key, found) != null:
			map[key] = without(value[key], found)
	map.make_read_only()
	return map
