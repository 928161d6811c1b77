extends Node
## Answers the editors for a game, between its ticks. docs/live-protocol.md of statewood describes each message.

const Agent = preload("../agent.gd")
const Connection = preload("connection.gd")
const Edits = preload("edits.gd")
const Json = preload("../json.gd")
const Problems = preload("../problems.gd")
const Recorder = preload("recorder.gd")
const Stream = preload("stream.gd")
const Type = preload("../type.gd")

const WATCH: int = 1
const CONTROL: int = 2
const MOST_LISTED: int = 200
const SEND_MILLISECONDS: int = 40
## A step gives up after this, since the agent may have ended, or be one that the game is not ticking.
const LONGEST_STEP_MILLISECONDS: int = 2000
const REQUESTS: Dictionary[String, Dictionary] = {
	"list": {"query": TYPE_STRING, "limit": TYPE_FLOAT},
	"describe": {"graph": TYPE_FLOAT},
	"watch": {"watch": TYPE_FLOAT, "agent": TYPE_STRING},
	"unwatch": {},
	"left": {},
	"pause": {},
	"resume": {},
	"step": {},
	"set": {"name": TYPE_STRING},
	"send": {"name": TYPE_STRING, "payload": TYPE_DICTIONARY},
	"edit": {"graph": TYPE_FLOAT, "source": TYPE_DICTIONARY, "code": TYPE_DICTIONARY},
}
const ONLY_WATCHING: String = "The game only allows watching. Set the node's Editor Access to Control."

var _connection: Connection = Connection.new()
var _edits: Edits = Edits.new()
## What the editor may do, by the instance id of each agent that it sees.
var _access: Dictionary[int, int] = {}
var _streams: Dictionary[int, Stream] = {}
var _send_at: int = 0
## The editors that have paused the game, and whether the game had paused its tree by itself.
var _holders: Dictionary[int, bool] = {}
var _is_holding: bool = false
var _was_paused: bool = false
var _stepped: Recorder
var _step_to: int = 0
var _step_ends_at: int = 0

@warning_ignore_start("unsafe_call_argument", "return_value_discarded")


func _init() -> void:
	name = "Statewood"
	process_mode = PROCESS_MODE_ALWAYS
	# After every agent, so that all take the same step.
	process_physics_priority = 1 << 30
	_connection.requested.connect(_answer)
	_connection.lost.connect(_drop_editors)


func _process(_delta: float) -> void:
	if _access or _connection.has_room():
		_connection.poll()
	_end_step_if_over()
	if _streams and Time.get_ticks_msec() >= _send_at:
		_send_at = Time.get_ticks_msec() + SEND_MILLISECONDS
		for editor: int in _streams:
			_flush(editor)


func _physics_process(_delta: float) -> void:
	_end_step_if_over()


func add(agent: Agent, access: int, keeps_trace: bool) -> void:
	if access >= WATCH:
		_access[agent.get_instance_id()] = access
	if access == CONTROL:
		_connection.allows_control = true
		_edits.catch_up(agent)
	if keeps_trace:
		_recorder_of(agent).is_kept = true


func remove(agent: Agent) -> void:
	_access.erase(agent.get_instance_id())


func _agents(access: int = WATCH) -> Array[Agent]:
	var agents: Array[Agent] = []
	for id: int in _access.keys():
		if not is_instance_id_valid(id):
			_access.erase(id)
		elif _access[id] >= access:
			agents.append(instance_from_id(id))
	return agents


## Each agent by a name that no other has. A character that is one of a kind has its name again when its level restarts.
func _named() -> Dictionary[String, Agent]:
	var named: Dictionary[String, Agent] = {}
	var counts: Dictionary[String, int] = {}
	for agent: Agent in _agents():
		var own: Variant = agent._owner.name if is_instance_valid(agent._owner) and "name" in agent._owner else null
		var stem: String = str(own) if own else agent._tables.name
		counts[stem] = counts.get(stem, 0) + 1
		named[stem if counts[stem] == 1 else "%s #%d" % [stem, counts[stem]]] = agent
	return named


func _recorder_of(agent: Agent) -> Recorder:
	return agent._watcher if agent._watcher else Recorder.new(agent)


func _answer(request: Dictionary) -> void:
	if request.get("type") is not String or not REQUESTS.has(request.type) or request.get("editor") is not float:
		return
	for field: String in REQUESTS[request.type]:
		if typeof(request.get(field)) != REQUESTS[request.type][field]:
			return
	var refusal: String = _perform(request, request.editor)
	if refusal:
		var report: Dictionary = {"request": request.type, "message": refusal, "problems": []}
		_reply(request.editor, "refused", report.merged({"graph": request.graph} if request.type == "edit" else {}))


func _reply(editor: int, type: String, report: Dictionary) -> void:
	if _connection.has_room():
		_connection.send(editor, type, Json.write(report).substr(1).left(-1))


## Gives why it is refused, or "".
func _perform(request: Dictionary, editor: int) -> String:
	match request.type:
		"list":
			_reply(editor, "agents", _list(request.query, mini(request.limit, MOST_LISTED)))
		"describe":
			for agent: Agent in _agents():
				if _edits.number_of(agent) == request.graph and _connection.has_room():
					_connection.send(editor, "graph", '"graph":%d,"source":%s' % [request.graph, agent._tables.source])
					break
		"watch":
			_watch(editor, request.watch, request.agent)
		"unwatch", "left":
			_unwatch(editor)
		"resume":
			_release(editor)
		"edit":
			if not _connection.allows_control:
				return ONLY_WATCHING
			return _edits.take(request.graph, request.source, request.code, _agents(CONTROL))
		_:
			return _control(request, editor)
	return ""


func _control(request: Dictionary, editor: int) -> String:
	var agent: Agent = _watched_by(editor)
	if agent == null:
		return "No agent is being watched."
	if _access[agent.get_instance_id()] != CONTROL:
		return ONLY_WATCHING
	if request.type == "pause" or request.type == "step":
		_holders[editor] = true
		_step_to = (_step_to if _stepped else _streams[editor].recorder.tick) + 1
		_stepped = _streams[editor].recorder if request.type == "step" else null
		_step_ends_at = Time.get_ticks_msec() + LONGEST_STEP_MILLISECONDS
		_hold(_stepped == null)
		return ""
	var values: Dictionary = request.payload if request.type == "send" else {request.name: request.get("value")}
	for key: String in values:
		var row: Dictionary = agent._tables.blackboard.get(key, {"type": "number"})
		var type: Type = agent._tables.payload_types.get(key) if request.type == "send" else agent._tables.type(row.type)
		# The editor knows objects only by name, and a name must not take an object's place in the game.
		if type and type.holds_refs and values[key] != null and not (values[key] is Array and len(values[key]) == 0):
			return '"%s" holds game objects, so it can only be emptied.' % key
	var refusals: Array[String] = [""]
	var handler: Callable = Problems.handler
	Problems.handler = func(message: String) -> void: refusals.append(message)
	if request.type == "send":
		agent.send(request.name, values)
	else:
		agent.set_value(request.name, values[request.name])
	Problems.handler = handler
	return refusals[-1]


func _list(query: String, limit: int) -> Dictionary:
	var listed: Array[Dictionary] = []
	var graphs: Dictionary[int, bool] = {}
	var named: Dictionary[String, Agent] = {}
	if limit > 0:
		named = _named()
	for each: String in named:
		if listed.size() < limit and (query.is_empty() or each.containsn(query)):
			var agent: Agent = named[each]
			listed.append({"name": each, "path": agent.path, "status": agent.status, "graph": _edits.number_of(agent)})
	for agent: Agent in _agents():
		graphs[_edits.number_of(agent)] = true
	return {"total": _access.size(), "agents": listed, "graphs": graphs.keys()}


func _watched_by(editor: int) -> Agent:
	var recorder: Recorder = _streams[editor].recorder if _streams.has(editor) else null
	return instance_from_id(recorder._agent_id) if recorder and _access.has(recorder._agent_id) else null


func _watch(editor: int, watch: int, agent_name: String) -> void:
	_let_go(editor)
	_streams[editor] = Stream.new()
	_streams[editor].watch = watch
	_streams[editor].name = agent_name
	_flush(editor)
	if _streams[editor].recorder == null:
		_reply(editor, "missing", {"watch": watch})


func _flush(editor: int) -> void:
	var stream: Stream = _streams[editor]
	if stream.recorder == null:
		var found: Agent = _named().get(stream.name)
		if found == null:
			return
		stream.recorder = _recorder_of(found)
	var agent: Agent = instance_from_id(stream.recorder._agent_id)
	if agent:
		stream.flush(_connection, editor, _edits.number_of(agent))
	if _watched_by(editor) == null:
		_let_go(editor)
		_release(editor)
		_reply(editor, "missing", {"watch": stream.watch})


## Ends the recording, unless the game or another editor wants it.
func _let_go(editor: int) -> void:
	var recorder: Recorder = _streams[editor].recorder if _streams.has(editor) else null
	if recorder:
		_streams[editor].recorder = null
		if not recorder.is_kept and not _streams.values().any(func(each: Stream) -> bool: return each.recorder == recorder):
			recorder.stop()


func _unwatch(editor: int) -> void:
	_let_go(editor)
	_streams.erase(editor)
	_release(editor)


func _drop_editors() -> void:
	for editor: int in _streams.keys():
		_unwatch(editor)


func _release(editor: int) -> void:
	if _holders.erase(editor):
		_stepped = null
		_hold(not _holders.is_empty())


func _end_step_if_over() -> void:
	if _stepped and (_stepped.tick >= _step_to or Time.get_ticks_msec() > _step_ends_at):
		_stepped = null
		_hold(not _holders.is_empty())


## Pauses the tree, and also the agents that do not follow it.
func _hold(is_on: bool) -> void:
	if is_on == _is_holding:
		return
	_is_holding = is_on
	if is_on:
		_was_paused = get_tree().paused
	get_tree().paused = is_on or _was_paused
	for agent: Agent in _agents():
		agent._mode = agent._mode | Agent.SUSPENDED if is_on else agent._mode & ~Agent.SUSPENDED
