extends RefCounted
## A shared variable of a squad.

const Type = preload("type.gd")

var type: Type
## For a flag: how often it has been set, negated while it is unset.
var value: Variant = 0.0
## For a flag: the highest count that a member has seen.
var cleared: float = 0.0
var is_const: bool = false
## It has been given a value, so an edit of its default does not change it.
var is_given: bool = false
var is_restored: bool = false
## How often it has been written, and the instance id of the member that did so last. Recordings use these.
var writes: int = 0
var writer: int = 0


func _init(of: Type, initial: Variant, stays: bool) -> void:
	type = of
	is_const = stays
	store(initial)


func store(given: Variant) -> void:
	if type.text == "flag":
		var count: float = value
		value = absf(count) + 1.0 if given else 0.0 - absf(count)
	else:
		value = given


func write(given: Variant, by: int) -> void:
	store(given)
	is_given = true
	writes += 1
	writer = by


func read() -> Variant:
	return value > cleared if type.text == "flag" else value
