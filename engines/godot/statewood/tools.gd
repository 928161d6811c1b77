class_name StatewoodTools
extends RefCounted
## The way to what only a debug build has: traces, the editor and the monitor. `statewood build --release` leaves out the
## folder `debug`, and a game that is exported as a release never loads it.

const Agent = preload("agent.gd")
const Problems = preload("problems.gd")

const MONITOR: StringName = &"statewood/Milliseconds per physics frame"

## Whether the nodes add up the time that they take, for the monitor.
static var is_timing: bool = false
static var microseconds: int = 0
static var _session: Node
static var _timed_since_frame: int = 0

@warning_ignore_start("return_value_discarded")


## A node does this by itself. Call it for an agent that you have spawned. [param access] is one of [enum StatewoodNode.Access].
static func watch(agent: Agent, access: int, keeps_trace: bool) -> void:
	if not is_instance_valid(_session) and OS.is_debug_build() and agent._tables.source:
		var own: Script = Problems
		var session: GDScript = load(own.resource_path.get_base_dir().path_join("debug/session.gd"))
		_session = session.new()
		var tree: SceneTree = Engine.get_main_loop()
		tree.root.add_child.call_deferred(_session, false, Node.INTERNAL_MODE_BACK)
		is_timing = EngineDebugger.is_active()
		if not Performance.has_custom_monitor(MONITOR):
			Performance.add_custom_monitor(MONITOR, _take_milliseconds)
	if is_instance_valid(_session):
		_session.call(&"add", agent, access, keeps_trace)


static func forget(agent: Agent) -> void:
	if is_instance_valid(_session):
		_session.call(&"remove", agent)


static func save_trace(agent: Agent, path: String) -> Error:
	if agent == null or agent._watcher == null:
		Problems.report("there is no trace to save. Turn on keeps_trace before the node starts, and use a debug build.")
		return ERR_UNAVAILABLE
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		Problems.report("the trace cannot be written to %s: %s." % [path, error_string(FileAccess.get_open_error())])
		return FileAccess.get_open_error()
	file.store_string(str(agent._watcher.call(&"write_trace")))
	return file.get_error()


## The mean since the debugger last asked.
static func _take_milliseconds() -> float:
	var mean: float = microseconds / 1000.0 / maxi(1, Engine.get_physics_frames() - _timed_since_frame)
	microseconds = 0
	_timed_since_frame = Engine.get_physics_frames()
	return mean
