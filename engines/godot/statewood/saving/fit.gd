extends RefCounted
## Works out which of a snapshot's active states and running nodes survive in a graph that may have changed.

const Renames = preload("renames.gd")
const Tables = preload("../tables.gd")
const Type = preload("../type.gd")

## The index of each that survives, by its id in the snapshot.
var states: Dictionary[String, int] = {}
var running: Dictionary[String, int] = {}
## Those states with all their ancestors, and whether each was among them.
var path: Dictionary[int, bool] = {}
## The ids of the running links that have gone, while what ran behind them carries on.
var dissolved: Array[String] = []
var _tables: Tables

@warning_ignore_start("unsafe_call_argument")


func _init(saved: Dictionary, tables: Tables, renames: Renames) -> void:
	_tables = tables
	if saved.states:
		states[saved.states[0].id] = 0
		path[0] = true
	# Backwards, so that where an edit has parted a state from its parent, the innermost one is kept.
	for at: int in range(len(saved.states) - 1, 0, -1):
		var state: int = tables.state_index(renames.node(saved.states[at].id))
		if state >= 0 and not path.get(state, false) and _add_to_path(state):
			path[state] = true
			states[saved.states[at].id] = state
	var links: Dictionary = {}
	for each: Dictionary in saved.running:
		if each.sort == "link":
			links[each.id] = each.get("parent", "")
	for each: Dictionary in saved.running:
		_add_running(each, links, renames)


func takes_same_arguments(node: int, task: Dictionary) -> bool:
	var params: Array = _tables.hosts[_tables.nodes[node].task.host].params
	var fits: Callable = func(at: int) -> bool: return _tables.carries_over(task.args[at].type, params[at].type)
	return params.size() == len(task.args) and range(params.size()).all(fits)


## Adds the state and its ancestors, unless one of them would be active beside a sibling.
func _add_to_path(state: int) -> bool:
	if path.has(state):
		return true
	var parent: int = _tables.nodes[state].parent
	var siblings: Array = _tables.nodes[parent].children
	if not _tables.nodes[parent].parallel and siblings.any(func(each: int) -> bool: return path.has(each)):
		return false
	if not _add_to_path(parent):
		return false
	path[state] = false
	return true


func _add_running(saved: Dictionary, links: Dictionary, renames: Renames) -> void:
	var state: int = states.get(saved.state, -1)
	var passed: Array[String] = []
	var above: String = saved.get("parent", "")
	while above and not running.has(above) and links.has(above) and not passed.has(above):
		passed.append(above)
		above = links[above]
	var parent: int = running.get(above, -1)
	var node: int = _tables.by_id.get(renames.node(saved.id), -1)
	# The action that stands for a state's `task` goes by the state's id.
	if saved.id == saved.state and state >= 0:
		node = _tables.nodes[state].treeNodes[0] if _tables.nodes[state].treeNodes else -1
	var row: Dictionary = _tables.nodes[node]
	if node < 0 or state < 0 or row.get("state") != state or row.sort != saved.sort:
		return
	var outer: int = row.parent
	while outer != parent and outer >= 0 and _tables.nodes[outer].kind == "link":
		outer = _tables.nodes[outer].parent
	if outer != parent or (above and parent < 0) or running.has(saved.id):
		return
	if not row.has("each") or _is_on_an_item(row, saved):
		running[saved.id] = node
		dissolved.append_array(passed)


func _is_on_an_item(row: Dictionary, saved: Dictionary) -> bool:
	if not saved.has("items") or not saved.get("data") or not _tables.carries_over(saved.items.type, row.each.type):
		return false
	var at: float = Type.load_number(saved.data[0])
	return at >= 0.0 and at == floorf(at) and at < len(saved.items.value)
