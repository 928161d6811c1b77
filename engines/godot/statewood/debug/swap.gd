extends RefCounted
## Moves a running agent into an edited graph. It stays the same object, since the game holds it.

const Agent = preload("../agent.gd")
const Capture = preload("../saving/capture.gd")
const Fit = preload("../saving/fit.gd")
const Graph = preload("../graph.gd")
const Refill = preload("../saving/refill.gd")
const Renames = preload("../saving/renames.gd")
const Tables = preload("../tables.gd")

@warning_ignore_start("unsafe_call_argument")


## Never in the middle of one of the agent's calls.
static func move(agent: Agent, graph: Graph) -> void:
	var old: Tables = agent._tables
	var exited: Array[String] = []
	agent._note(["swap"])
	agent._operate(_leave_vanished.bind(agent, graph.tables, exited))
	var saved: Dictionary = Capture.new(agent).all()
	var tasks: Dictionary[String, Array] = {}
	for node: int in agent._active_nodes():
		var row: Dictionary = old.nodes[node]
		if row.has("claim"):
			agent._squad.release(agent.get_instance_id(), row.claim.name, agent._field(row.claim.held))
		if row.has("task"):
			tasks[row.id] = [agent._field(row.task.handle), agent._tasks.get(node)]
	var clean_ups: Dictionary[String, Array] = {}
	for state: int in agent._owned:
		clean_ups[old.nodes[state].id] = agent._owned[state].clean_ups
	var in_use: Array = agent._squad.cells.values() if agent._squad else []
	_replace_code(agent, graph)
	var carry_on: Callable = func() -> void:
		var refill: Refill = Refill.new(agent, saved, {}, in_use)
		refill.fill()
		refill.delay_events()
		_hand_over(agent, refill, saved, tasks, clean_ups)
		agent.mismatches = refill.mismatches
		if agent.status == "running":
			var known: Array = old.by_id.keys().map(refill.renames.node)
			for state: int in graph.tables.rows.initialised:
				if state > 0 and not known.has(graph.tables.nodes[state].id):
					agent._init_state(state)
			agent._vanished = exited
			refill.resume()
	agent._operate(carry_on)


## Ends what the new graph has no place for, by the old graph's code.
static func _leave_vanished(agent: Agent, tables: Tables, exited: Array[String]) -> void:
	var saved: Dictionary = Capture.new(agent).all()
	var fit: Fit = Fit.new(saved, tables, Renames.new(saved, tables, {}))
	var changed: Array = []
	for each: Dictionary in saved.running:
		if each.has("task") and fit.running.has(each.id) and not fit.takes_same_arguments(fit.running[each.id], each.task):
			changed.append(each.id)
	var nodes: Array[int] = agent._active_nodes()
	nodes.reverse()
	for node: int in nodes:
		var row: Dictionary = agent._tables.nodes[node]
		if row.kind == "state":
			if not fit.states.has(row.id):
				agent._exit_state(node)
				exited.append(row.id)
		elif not fit.states.has(agent._tables.nodes[row.state].id):
			continue
		elif not fit.running.has(row.id) and not fit.dissolved.has(row.id):
			agent._abort_node(node)
		elif changed.has(row.id):
			agent._cancel_task(node, -1)
			agent._set_field(row.task.handle, 0)


## A new script starts with none of the old one's members, so the add-on's own are carried across.
static func _replace_code(agent: Agent, graph: Graph) -> void:
	var kept: Dictionary[StringName, Variant] = {}
	var base: Script = Agent
	for property: Dictionary in base.get_script_property_list():
		if str(property.name).begins_with("_"):
			kept[property.name] = agent.get(property.name)
	agent.set_script(graph.tables.code)
	for name: StringName in kept:
		agent.set(name, kept[name])
	agent._tables = graph.tables
	agent._place = -1
	agent._tasks = {}
	agent._owned = {}
	graph._bind(agent)
	if agent._squad:
		agent._cells = agent._squad.cells_for(graph.tables)
		agent._start_flags()
	for row: Dictionary in graph.tables.shared:
		if row.isConst and not agent._cells[row.shared].is_given:
			agent._cells[row.shared].store(graph.tables.type(row.type).load_value(row.initial))


## What game code holds for the old nodes now belongs to their counterparts.
static func _hand_over(agent: Agent, refill: Refill, saved: Dictionary, tasks: Dictionary, clean_ups: Dictionary) -> void:
	for each: Dictionary in saved.running:
		if each.has("task") and refill.fit.running.has(each.id) and refill.put_task(each, tasks[each.id][0]):
			var node: int = refill.fit.running[each.id]
			if tasks[each.id][1]:
				agent._tasks[node] = tasks[each.id][1]
				agent._tasks[node].on_news = agent._note_news.bind(node)
	for id: String in clean_ups:
		if refill.fit.states.has(id):
			agent._owned_by(refill.fit.states[id]).clean_ups = clean_ups[id]
