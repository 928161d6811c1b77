class_name StatewoodGroup
extends RefCounted
## Agents of one graph that are ticked together, without a node for each. They are a squad, unless one is given its own.

const Agent = preload("agent.gd")
const Graph = preload("graph.gd")
const Problems = preload("problems.gd")
const Spread = preload("spread.gd")
const Squad = preload("squad.gd")

var squad: Squad = Squad.new()
## In the order of joining. Do not change the list.
var agents: Array[Agent]:
	get:
		_tidy()
		return _members

var _graph: Graph
var _members: Array[Agent] = []
var _removed: int = 0
var _spread: Spread
var _is_ticking: bool = false
## Some members may still be marked as passed over.
var _passes_over: bool = false


func _init(graph: Graph) -> void:
	_graph = graph
	var _cells: Array = squad.cells_for(graph.tables)


## As [method StatewoodGraph.spawn].
func spawn(options: Dictionary = {}) -> Agent:
	return _graph._spawn(options, squad, _seat)


## As [method StatewoodGraph.restore].
func restore(snapshot: Variant, options: Dictionary = {}) -> Agent:
	var is_in_use: bool = agents.any(func(agent: Agent) -> bool: return agent._squad == squad)
	return _graph._restore(snapshot, options, squad, squad.cells.values() if is_in_use else [], _seat)


## Stops the agent, and takes it out.
func remove(agent: Agent) -> void:
	if agent._save_spread != _spread_of:
		Problems.report("the agent is not a member of this group.")
	elif not agent._mode & Agent.REMOVED:
		agent._mode |= Agent.REMOVED
		_removed += 1
		if _spread:
			_spread.release(agent)
		if 2 * _removed > _members.size():
			_tidy()
		agent.stop()


## Ticks the members in order. With a [param spread] of 4, each is ticked in every fourth call, for all the time since its
## last. Those for which [param only] gives false sit this call out.
func tick(delta: float, spread: int = 1, only: Callable = Callable()) -> void:
	if _is_ticking or spread < 1 or not (delta >= 0.0 and delta < INF):
		Problems.report("a group's tick needs 0 seconds or more and a spread of 1 or more, and cannot be inside another.")
		return
	_tidy()
	_is_ticking = true
	if spread > 1 and _spread == null:
		_spread = Spread.new()
	if _spread or _passes_over or only.is_valid():
		_tick_each(delta, spread, only)
	else:
		# A copy, since a member that is spawned meanwhile waits for the next tick.
		for agent: Agent in _members.duplicate():
			agent.tick(delta)
	_is_ticking = false


func frame(delta: float) -> void:
	for agent: Agent in agents.duplicate():
		if not agent._mode & (Agent.PASSED_OVER | Agent.REMOVED):
			agent.frame(delta)


func send(event: String, payload: Dictionary = {}) -> void:
	for agent: Agent in agents.duplicate():
		var checked: Agent.Event = agent._to_event(event, payload)
		if checked == null:
			return
		agent._post(checked)


func _tick_each(delta: float, period: int, only: Callable) -> void:
	_passes_over = only.is_valid()
	if _spread:
		_spread.begin_call(period, _members.size())
	for agent: Agent in _members.duplicate():
		agent._mode &= ~Agent.PASSED_OVER
		if agent._mode & Agent.ENDED and _spread:
			_spread.release(agent)
		if agent._mode & (Agent.STILL | Agent.REMOVED):
			continue
		if _passes_over and not only.call(agent):
			agent._mode |= Agent.PASSED_OVER
			continue
		var seconds: float = _spread.take(agent, delta) if _spread else delta
		if seconds >= 0.0:
			agent.tick(seconds)
	if _spread:
		_spread.end_call()
		if period == 1 and _spread.owes_nothing():
			_spread = null


func _tidy() -> void:
	if _removed > 0:
		_members = _members.filter(func(agent: Agent) -> bool: return not agent._mode & Agent.REMOVED)
		_removed = 0


func _seat(agent: Agent, saved: Dictionary) -> void:
	_members.append(agent)
	agent._save_spread = _spread_of
	if saved.is_empty():
		return
	if _spread == null:
		_spread = Spread.new()
	_spread.owed[agent] = saved.owed
	if saved.has("wait"):
		var wait: int = saved.wait
		_spread.waits[agent] = wait
	if agents.size() == 1:
		_spread.turn = saved.turn


func _spread_of(agent: Agent) -> Dictionary:
	if _spread == null or agent._mode & Agent.REMOVED:
		return {}
	var saved: Dictionary = {"owed": _spread.owed.get(agent, 0.0), "turn": _spread.turn}
	if _spread.waits.has(agent):
		saved.wait = _spread.waits[agent]
	return {"spread": saved}
