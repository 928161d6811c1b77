extends RefCounted
## Finds a graph's host functions among an object's methods, and says which are missing.

const Game = preload("game.gd")
const Problems = preload("problems.gd")
const Tables = preload("tables.gd")
const Type = preload("type.gd")

const STUB_VALUES: Array[String] = ["0.0", "false", '""', "%s.ZERO", "null", "[]", "{}", "null"]

@warning_ignore_start("unsafe_call_argument")


## For each host function, what an agent's `_supplied` holds. Those that are missing are listed once, unless [param is_quiet].
static func find(tables: Tables, host: Object, is_3d: bool, is_quiet: bool) -> Array[int]:
	var supplied: Array[int] = []
	var stubs: Array[String] = []
	for row: Dictionary in tables.hosts:
		if not _has(host, row, row.method):
			supplied.append(0)
			if not row.isOptional:
				stubs.append(stub(tables, row, is_3d))
		else:
			supplied.append(Game.NEW if row.has("start") and host.has_method(row.start) else Game.POLLED)
	if stubs and not is_quiet:
		var script: Script = host.get_script() if host != tables else null
		var words: Array = [tables.name, script.resource_path if script else "its owner's script", "\n\n".join(stubs)]
		var message: String = "statewood: %s asks for functions that %s lacks. Their previews run until you add them:\n\n%s"
		if Problems.is_new(message % words):
			push_warning(message % words)
	return supplied


static func stub(tables: Tables, row: Dictionary, is_3d: bool) -> String:
	var parameters: Array[String] = []
	for each: Dictionary in row.params:
		parameters.append("%s: %s" % [each.identifier, tables.type(each.type).to_gdscript(is_3d)])
	var head: String = "func %s(%s) -> " % [row.method, ", ".join(parameters)]
	if not row.has("returns"):
		return head + "void:\n\tpass\n"
	if row.returns == "task":
		return head + "StatewoodTask.Status:\n\treturn StatewoodTask.Status.SUCCESS\n"
	var type: Type = tables.type(row.returns)
	var name: String = type.to_gdscript(is_3d)
	return head + "%s:\n\treturn %s\n" % [name, STUB_VALUES[type.kind].replace("%s", name)]


## A method that takes another number of arguments would fail at every call.
static func _has(host: Object, row: Dictionary, method: StringName) -> bool:
	if host is Tables or not host.has_method(method):
		return false
	var count: int = len(row.params)
	if host.get_method_argument_count(method) == count:
		return true
	for found: Dictionary in host.get_method_list():
		if found.name == method and count <= len(found.args) and count >= len(found.args) - len(found.default_args):
			return true
	var words: Array = [method, host.get_method_argument_count(method), count]
	Problems.report("%s() takes %d arguments, but the graph gives it %d. Its preview runs instead." % words)
	return false
