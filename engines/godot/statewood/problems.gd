extends RefCounted
## Tells the developer what is wrong: once, and not in each frame.

const MOST_REMEMBERED: int = 1000

## If it is set, it is given every message, and the log is given none.
static var handler: Callable
static var _told: Dictionary[String, bool] = {}


## Messages with the same [param subject] count as one.
static func report(message: String, subject: String = message) -> void:
	if handler.is_valid():
		handler.call(message)
	elif is_new(subject):
		push_error("statewood: " + message)


## Its message may hold a value that changes in each frame, so an agent's error is known by where it comes from.
static func report_error(graph: String, error: Dictionary) -> void:
	report(str(error.message), str([graph, error.node, error.hook, error.code, error.source]))


static func is_new(subject: String) -> bool:
	if _told.has(subject) or _told.size() >= MOST_REMEMBERED:
		return false
	_told[subject] = true
	return true


static func unknown(sort: String, name: String, known: Array) -> void:
	var nearest: String = ""
	for each: String in known:
		if each.to_lower().similarity(name.to_lower()) > maxf(0.5, nearest.to_lower().similarity(name.to_lower())):
			nearest = each
	report('there is no %s "%s".%s' % [sort, name, ' Did you mean "%s"?' % nearest if nearest else ""])


## A value, for a message.
static func show(value: Variant) -> String:
	if value == null:
		return "null"
	if value is Object:
		var object: Object = value
		return "before its await was over" if object.is_class("GDScriptFunctionState") else "a " + object.get_class()
	return "%s (%s)" % [str(value).left(40), type_string(typeof(value))]
