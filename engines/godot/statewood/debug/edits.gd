extends RefCounted
## Numbers the graphs that the game runs, and keeps the editor's edits of them.

const Agent = preload("../agent.gd")
const Graph = preload("../graph.gd")
const Graphs = preload("../graphs.gd")
const Json = preload("../json.gd")
const Swap = preload("swap.gd")
const Tables = preload("../tables.gd")

## The variants of a graph share its number, and so do its edits.
var _numbers: Dictionary[Tables, int] = {}
var _by_source: Dictionary[String, int] = {}
## By a graph's number: the `source` of its latest edit, the `code` of each variant, and the `graphs` made of those.
var _edits: Dictionary[int, Dictionary] = {}

@warning_ignore_start("unsafe_call_argument", "return_value_discarded")


func number_of(agent: Agent) -> int:
	if not _numbers.has(agent._tables):
		_numbers[agent._tables] = _by_source.get_or_add(agent._tables.source, _by_source.size() + 1)
	return _numbers[agent._tables]


## Gives why the game cannot run it, and then changes nothing; or "".
func take(number: int, source: Dictionary, code: Dictionary, agents: Array[Agent]) -> String:
	var edit: Dictionary = {"source": Json.write(source), "code": code, "graphs": {}}
	var running: Array[Agent] = agents.filter(func(agent: Agent) -> bool: return number_of(agent) == number)
	for agent: Agent in running:
		if _graph_for(agent, edit, number) == null:
			return "The edit lacks a variant that is running, or is for another version of the add-on. Build the game again."
	_edits[number] = edit
	for agent: Agent in running:
		Swap.move(agent, _graph_for(agent, edit, number))
	return ""


## For an agent that the game has spawned since, from the code on disk.
func catch_up(agent: Agent) -> void:
	var number: int = number_of(agent)
	var graph: Graph = _graph_for(agent, _edits[number], number) if _edits.has(number) else null
	if graph and graph.tables != agent._tables:
		Swap.move(agent, graph)


func _graph_for(agent: Agent, edit: Dictionary, number: int) -> Graph:
	var variant: String = Array([""] + agent._tables.rows.variants).back()
	if variant not in edit.graphs and Dictionary(edit.code).get(variant) is String:
		var base: Script = Agent
		var script: GDScript = GDScript.new()
		script.source_code = "extends %s\n%s" % [Json.write(base.resource_path), edit.code[variant]]
		if script.reload() == OK and Graphs.can_run(script):
			edit.graphs[variant] = Graph.new(Tables.new(script, edit.source))
			_numbers[edit.graphs[variant].tables] = number
	return Dictionary(edit.graphs).get(variant)
