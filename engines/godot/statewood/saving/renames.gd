extends RefCounted
## Which node or variable of the graph is which of a snapshot: by the game's `renamed`, and then by `formerly`.

const Format = preload("format.gd")
const Tables = preload("../tables.gd")

## The renames whose old id is in use again, so that the snapshot may be from before or after.
var doubts: Array[Dictionary] = []
var _tables: Tables
var _heirs: Dictionary = {"nodes": {}, "variables": {}, "contexts": {}}
var _reused: Array
var _had_nodes: Dictionary = {}
var _had_variables: Dictionary = {}
var _had_blackboard: Dictionary = {}
var _nodes: Dictionary = {}
var _variables: Dictionary = {}

@warning_ignore_start("unsafe_call_argument")


func _init(saved: Dictionary, tables: Tables, renamed: Dictionary) -> void:
	_tables = tables
	if saved.get("names") == tables.rows.names:
		return
	_heirs = tables.rows.heirs
	_reused = saved.get("reused", [])
	for each: Dictionary in saved.states + saved.running + saved.history + saved.instances + saved.cooldowns:
		for key: String in ["id", "child", "previous", "key"]:
			if each.get(key):
				_had_nodes[each[key]] = true
	for each: Dictionary in saved.variables + saved.given:
		_had_variables[each.name] = true
		if not each.has("node"):
			_had_blackboard[each.name] = true
	var names: Dictionary = {}
	for row: Dictionary in tables.rows.variables:
		names[row.name] = true
	_nodes = _resolved(renamed, _had_nodes, tables.by_id, _heirs.nodes)
	_variables = _resolved(renamed, _had_variables, names, _heirs.variables)
	for id: String in _nodes:
		if _had_nodes.has(id) and tables.by_id.has(id) and not _nodes.values().has(id):
			doubts.append(Format.mismatch("reused-name", "", id))


func node(id: String) -> String:
	if _nodes.has(id):
		return _nodes[id]
	# What lies inside a link follows the link.
	var cut: int = id.rfind("/")
	var followed: String = id if cut < 0 else node(id.left(cut)) + id.substr(cut)
	var heir: String = _heir_of_node(id, followed) if _heirs.nodes else ""
	return heir if heir and not _is_filled(heir, _nodes, _had_nodes) else followed


func variable(name: String) -> String:
	var listed: Array = _since(name, _heirs.variables, Dictionary(_heirs.variables).get(name, []))
	var heir: String = _only(
		listed.filter(func(each: Dictionary) -> bool: return each.name not in _had_blackboard or each.name in _heirs.variables)
	)
	return _variables.get(name, heir if heir and not _is_filled(heir, _variables, _had_variables) else name)


## [param holder] is the id that the variable's node has now.
func context(name: String, holder: String) -> String:
	var contexts: Dictionary = _heirs.contexts
	var listed: Array = Array(contexts.get(holder + "/" + name, [])).duplicate()
	for each: Dictionary in _reused:
		if each.name == "context." + name:
			var later: Array = contexts.get(holder + "/" + each.heir, [])
			listed = listed.filter(func(heir: Dictionary) -> bool: return heir.name != each.heir and not later.has(heir))
	return _variables.get(name, _only(listed) if _only(listed) else name)


## The renames that lead to a name of the graph, through those of later releases if need be.
func _resolved(renamed: Dictionary, had: Dictionary, has: Dictionary, heirs: Dictionary) -> Dictionary:
	var resolved: Dictionary = {}
	for from: String in renamed:
		var to: String = renamed[from]
		for _step: int in renamed.size():
			if not has.has(to):
				to = renamed.get(to, heirs[to][0].name if len(heirs.get(to, [])) == 1 else to)
		if has.has(to) and not (had.has(to) and has.has(from) and not renamed.has(to)):
			resolved[from] = to
	return resolved


func _is_filled(name: String, table: Dictionary, had: Dictionary) -> bool:
	return table.keys().any(func(from: String) -> bool: return table[from] == name and from != name and had.has(from))


## If two have an equal claim, neither is chosen.
func _only(heirs: Array) -> String:
	return heirs[0].name if heirs and heirs.all(func(each: Dictionary) -> bool: return each.name == heirs[0].name) else ""


## Every name that one of the graph's nodes or variables has had.
func _names_of(name: String, heirs: Dictionary) -> Array:
	var is_heir: Callable = func(each: Dictionary) -> bool: return each.name == name
	return [name] + heirs.keys().filter(func(old: String) -> bool: return Array(heirs[old]).any(is_heir))


## Without the heirs that had given up the name already, while something else bore it.
func _since(name: String, heirs: Dictionary, listed: Array) -> Array:
	var was_reused: Callable = func(heir: String) -> bool: return _reused.has({"name": name, "heir": heir})
	return listed.filter(func(each: Dictionary) -> bool: return not _names_of(each.name, heirs).any(was_reused))


## Whether the snapshot has that node, as one that was not yet a link.
func _was_plain(id: String) -> bool:
	return _had_nodes.has(id) and not _had_nodes.keys().any(func(each: String) -> bool: return each.get_base_dir() == id)


func _heir_of_node(id: String, followed: String) -> String:
	var all: Dictionary = _heirs.nodes
	var is_in_use: bool = _tables.by_id.has(followed)
	var listed: Array = all.get(followed, [])
	if followed != id:
		listed = listed + Array(all.get(id, [])).filter(func(each: Dictionary) -> bool: return each.isFull)
	var own: Array = []
	var extracted: Array = []
	var new_there: Array = []
	for heir: Dictionary in _since(id, all, listed):
		var name: String = heir.name
		if is_in_use and _had_nodes.has(name) and not all.has(name):
			continue
		if not heir.has("link"):
			own.append(heir)
		elif (not is_in_use or name.ends_with("/" + id.get_file())) and _names_of(heir.link, all).any(_was_plain):
			extracted.append(heir)
		elif not _names_of(name, all).any(func(each: String) -> bool: return each != id and _had_nodes.has(each)):
			new_there.append(heir)
	return _only(own if own else extracted if extracted or is_in_use else new_there)
