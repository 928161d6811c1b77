class_name StatewoodNode
extends Node
## Runs a graph for a character. `statewood build` writes a class of this for each graph: add that one to the character.

signal state_entered(id: String)
signal state_exited(id: String)
## After those two, once for each change.
signal state_changed(exited: Array[String], entered: Array[String])
## [param status] is "success", "failure" or "stopped". A restore ends nothing.
signal ended(status: String)
## Game code or the graph went wrong. The error has a "node", a "hook", a "code", a "message" and a "source",
## which is the graph's name for the function or field, if one is at fault. While nothing is connected, each is logged once.
signal failed(error: Dictionary)

enum Access {
	## `statewood edit` does not see it.
	NONE,
	## The editor may watch it.
	WATCH,
	## The editor may also pause it, set its values, send it events and replace its code with a saved edit.
	CONTROL,
}

const Agent = preload("agent.gd")
const Graph = preload("graph.gd")
const Graphs = preload("graphs.gd")
const PathLabel = preload("label.gd")
const Problems = preload("problems.gd")
const Squad = preload("squad.gd")
const Task = preload("task.gd")
const Tools = preload("tools.gd")
const Type = preload("type.gd")

## The character: its methods are the graph's host functions, and it is `self`. By default it is the parent.
@export var actor: Node
## Nodes with the same name here are one squad.
@export var squad_name: StringName
## With 0, each agent gets its own.
@export var random_seed: int = 0
## It starts once its character is ready. Otherwise call [method start] or [method restore].
@export var autostart: bool = true
## It ticks in each physics frame. Otherwise call [code]agent.tick()[/code].
@export var ticks_itself: bool = true
## What `statewood edit` may do. An exported release never connects to it.
@export var editor_access: Access = Access.WATCH
## Keeps its last 30 seconds for [method save_trace], in a debug build.
@export var keeps_trace: bool = false
## Displays its active path over the character, in a debug build.
@export var shows_path: bool = false

## It is null until the node has started.
var agent: Agent
## Set it before the start, in place of [member squad_name].
var squad: Squad
## Functions that read a field in place of the object's property, by names such as "Actor.hp". Set them before the start.
var fields: Dictionary = {}
## The run of the task whose function is being called.
var task: Task:
	get:
		return agent.task
## The active states as text.
var path: String:
	get:
		return agent.path if agent else ""

## A squad lasts while a node has it.
static var _squads: Dictionary[StringName, WeakRef] = {}
## The values that it starts with, and of those, the ones that were set since it last ran.
var _given: Dictionary = {}
var _newly_given: Dictionary[String, bool] = {}
## The events that were sent before its first start, each with its payload.
var _early: Array[Array] = []
var _label: PathLabel
var _is_restoring: bool = false

@warning_ignore_start("return_value_discarded", "unsafe_call_argument")


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_start_when_ready()
	elif what == NOTIFICATION_EXIT_TREE:
		stop()
	elif what == NOTIFICATION_READY:
		_set_running(agent != null)


func _physics_process(delta: float) -> void:
	if not Tools.is_timing:
		agent.tick(delta)
		return
	var began: int = Time.get_ticks_usec()
	agent.tick(delta)
	Tools.microseconds += Time.get_ticks_usec() - began


func _process(delta: float) -> void:
	if agent._tables.rows.hasFrame:
		agent.frame(delta)


## Starts afresh, in [param first_state] if that is given.
func start(first_state: String = "") -> void:
	var graph: Graph = _graph()
	if graph == null:
		return
	stop()
	var options: Dictionary = _options()
	options.blackboard = _given
	if random_seed != 0:
		options.seed = random_seed
	if first_state:
		options.start = first_state
	if graph.spawn(options):
		_follow()
		agent._operate(_announce_start)


## Carries on from a snapshot or its text. Gives false, and runs on as it was, if that is damaged. Without
## [param restore_ref], a node is found by its path.
func restore(saved: Variant, restore_ref: Callable = _node_at) -> bool:
	var graph: Graph = _graph()
	if graph == null or Graph.Format.read_agent(saved, Callable()).is_empty():
		return false
	_is_restoring = true
	stop()
	_is_restoring = false
	if graph.restore(saved, _options().merged({"restore_ref": restore_ref})) == null:
		return false
	for mismatch: Dictionary in agent.mismatches:
		push_warning("statewood: %s: %s" % [agent._tables.name, mismatch.message])
	_follow()
	if agent.status == "running":
		agent._operate(_announce_start)
	return true


## The agent as JSON text, which every engine reads. Without [param save_ref], a node is saved as its path.
func snapshot(save_ref: Callable = _path_of) -> String:
	var saved: Dictionary = agent.snapshot(save_ref) if _has_started("snapshot") else {}
	return Graph.Format.Json.write(saved) if saved else ""


## Its squad's shared variables as JSON text. Save that once for each squad.
func snapshot_squad(save_ref: Callable = _path_of) -> String:
	return Graph.Format.Json.write(_squad().snapshot(save_ref)) if _has_squad() else ""


## Call it before you restore the members. Gives false if the snapshot is damaged.
func restore_squad(saved: Variant, restore_ref: Callable = _node_at) -> bool:
	return _has_squad() and _squad().restore(saved, restore_ref)


func stop() -> void:
	_set_running(false)
	if agent:
		agent.stop()
		Tools.forget(agent)


## The event is delivered in the next tick.
func send(event: String, payload: Dictionary = {}) -> void:
	if agent:
		agent.send(event, payload)
	elif _early.size() < Agent.SHORT_INBOX:
		_early.append([event, payload.duplicate()])


func is_active(id: String) -> bool:
	return agent != null and agent.is_active(id)


## As [method StatewoodAgent.go_to].
func go_to(id: String, force: bool = false) -> String:
	return agent.go_to(id, force) if _has_started("go_to") else "ended"


## A variable by its name in the graph. Each is also a property.
func get_value(variable: String) -> Variant:
	if agent and not _newly_given.has(variable):
		return agent.get_value(variable)
	var graph: Graph = _graph()
	if _given.has(variable) or graph == null or not graph.tables.blackboard.has(variable):
		return _given.get(variable)
	var row: Dictionary = graph.tables.blackboard[variable]
	var type: Type = graph.tables.type(row.type)
	return type.to_game(type.load_value(row.initial), _actor() is Node3D)


## While the node is not running, this sets the value that it will start with.
func set_value(variable: String, value: Variant) -> void:
	if agent and agent.status == "running":
		agent.set_value(variable, value)
	else:
		_given[variable] = value
		_newly_given[variable] = true


## Writes its last 30 seconds to a file that the editor opens. It needs [member keeps_trace].
func save_trace(file: String) -> Error:
	return Tools.save_trace(agent, file)


## The built class gives that of its variant.
func _graph() -> Graph:
	Problems.report("%s has no graph. Add the node that `statewood build` wrote for one, such as GuardAI." % name)
	return null


func _actor() -> Node:
	return actor if actor else get_parent()


## A child is ready before its parent, whose `@onready` variables the host functions need.
func _start_when_ready() -> void:
	if _actor() and not _actor().is_node_ready():
		if not _actor().ready.is_connected(_start_if_due):
			_actor().ready.connect(_start_if_due, CONNECT_ONE_SHOT)
	else:
		_start_if_due.call_deferred()


func _start_if_due() -> void:
	if autostart and is_inside_tree() and (agent == null or agent.status != "running"):
		start()


func _has_started(method: String) -> bool:
	if agent == null:
		Problems.report("%s: %s() is called before the node has started. That is after its character's _ready()." % [name, method])
	return agent != null


func _has_squad() -> bool:
	if _squad() == null:
		Problems.report("%s has no squad. Give it a Squad Name." % name)
	return squad != null


func _squad() -> Squad:
	if squad == null and squad_name:
		squad = _squads[squad_name].get_ref() if _squads.has(squad_name) else null
		squad = squad if squad else Squad.new()
		_squads[squad_name] = weakref(squad)
	return squad


func _options() -> Dictionary:
	return {"owner": _actor(), "squad": _squad(), "fields": fields, "on_created": _adopt, "on_error": _on_error}


func _adopt(created: Agent) -> void:
	agent = created
	_newly_given.clear()


func _follow() -> void:
	agent.on_change(_announce)
	_set_running(true)
	Tools.watch(agent, editor_access, keeps_trace)
	for each: Array in _early:
		agent.send(each[0], each[1])
	_early.clear()
	if shows_path and _label == null and OS.is_debug_build():
		_label = PathLabel.new(_actor())
		add_child(_label, false, INTERNAL_MODE_BACK)
	if _label:
		_label.show_path(path)


## As in any change, what a listener asks for waits until all have been told.
func _announce_start() -> void:
	agent._call_back(_announce.bind(agent._tables.ids_of([]), agent._tables.ids_of(agent._active_states())), 0, "onChange")


func _set_running(is_running: bool) -> void:
	set_physics_process(is_running and ticks_itself)
	# An edit may bring a graph its first `frame`.
	set_process(is_running and ticks_itself and (agent._tables.rows.hasFrame or editor_access == Access.CONTROL))


func _announce(exited: Array[String], entered: Array[String]) -> void:
	if _label:
		_label.show_path(path)
	for id: String in exited:
		state_exited.emit(id)
	for id: String in entered:
		state_entered.emit(id)
	state_changed.emit(exited, entered)
	if agent.status != "running" and not _is_restoring:
		ended.emit(agent.status)


func _on_error(error: Dictionary) -> void:
	if failed.has_connections():
		failed.emit(error)
	else:
		Problems.report_error(agent._tables.name, error)


func _path_of(object: Variant) -> Variant:
	if object is not Node:
		return null
	var node: Node = object
	if not node.is_inside_tree():
		return null
	return str(node.get_path())


func _node_at(saved: Variant) -> Variant:
	return get_node_or_null(str(saved))
