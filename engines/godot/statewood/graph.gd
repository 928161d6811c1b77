class_name StatewoodGraph
extends RefCounted
## One variant of a built graph, from which agents are spawned. Each built node gives its own with [code]load_graph[/code].

const Agent = preload("agent.gd")
const Format = preload("saving/format.gd")
const Hosts = preload("hosts.gd")
const Problems = preload("problems.gd")
const Refill = preload("saving/refill.gd")
const Squad = preload("squad.gd")
const Tables = preload("tables.gd")
const Type = preload("type.gd")

const OPTIONS: Array[String] = [
	"owner",
	"host",
	"squad",
	"seed",
	"blackboard",
	"start",
	"is_3d",
	"fields",
	"on_created",
	"on_error",
	"on_log",
	"previews",
	"offer",
	"restore_ref",
	"renamed",
]
## An agent keeps these. It has the others in fields of their own, or needs them no more.
const KEPT_OPTIONS: Array[String] = ["fields", "on_error", "on_log", "previews", "offer"]

var tables: Tables
## By the host's script or class: what it supplies.
var _supplied: Dictionary = {}

@warning_ignore_start("unsafe_call_argument")


func _init(built: Tables) -> void:
	tables = built


## Gives null, and says why, if an option is wrong. The manual lists the options.
func spawn(options: Dictionary = {}) -> Agent:
	return _spawn(options, null, Callable())


## An agent that carries on from a snapshot, or from its text. Gives null, and says why, if that is damaged.
func restore(snapshot: Variant, options: Dictionary = {}) -> Agent:
	return _restore(snapshot, options, null, [], Callable())


## [param squad] is that of a group, and [param seat] adds the agent to that group.
func _spawn(options: Dictionary, squad: Squad, seat: Callable) -> Agent:
	var agent: Agent = _create(options, squad)
	if agent == null or (options.has("start") and agent._find_state(options.start) < 0):
		return null
	for name: String in options.get("blackboard", {}):
		var variable: Dictionary = agent._find_variable(name, "")
		if variable.is_empty():
			return null
		agent._given[name] = agent._checked(tables.type(variable.type), options.blackboard[name], name)
		if Type.is_misfit(agent._given[name]):
			return null
	if not options.has("seed"):
		tables.spawned += 1
	var given: Variant = options.get("seed", tables.spawned)
	var whole: int = given if given is int else int(given) ^ int(fmod(given, 1.0) * 4294967296.0)
	agent._seed = ((whole & 0xFFFFFFFF) ^ 0x80000000) - 0x80000000
	agent._first_state = options.get("start", "")
	_place(agent, options, seat, {})
	agent._operate(agent._begin.bind(true))
	return agent


## [param in_use] are the cells of the group's squad, if other members have them.
func _restore(snapshot: Variant, options: Dictionary, squad: Squad, in_use: Array, seat: Callable) -> Agent:
	var saved: Dictionary = Format.read_agent(snapshot, options.get("restore_ref", Callable()))
	var agent: Agent = _create(options, squad) if saved else null
	if agent == null:
		return null
	var taken: Array = agent._squad.cells.values() if options.get("squad") else in_use
	# Newcomers must not repeat the seeds of those in a saved game.
	tables.spawned = maxi(tables.spawned, saved.seed)
	_place(agent, options, seat, saved.get("spread", {}))
	var work: Callable = func() -> void:
		var refill: Refill = Refill.new(agent, saved, options.get("renamed", {}), taken)
		refill.restore()
		agent.mismatches = refill.mismatches
		# A root that was active alone goes on trying in its checks, as it would have.
		if len(saved.states) > 1:
			refill.resume()
	agent._operate(work)
	return agent


func _create(options: Dictionary, group_squad: Squad) -> Agent:
	for key: String in options:
		if not OPTIONS.has(key):
			Problems.unknown("option", key, OPTIONS)
			return null
	var squad: Squad = options.squad if options.get("squad") else group_squad
	if squad and not squad.suits(tables):
		return null
	var agent: Agent = tables.code.new()
	var owner: Variant = options.get("owner")
	var host: Variant = options.get("host", owner)
	agent._tables = tables
	agent._squad = squad
	agent._owner = owner if owner != null else agent._as_ref("self") if options.get("previews") else null
	agent._host = host if is_instance_valid(host) else tables
	agent._is_3d = options.get("is_3d", is_instance_valid(owner) and owner is Node3D)
	agent._choose_reading(len(options.get("fields", {})) > 0)
	for key: String in KEPT_OPTIONS:
		if options.has(key):
			agent._options[key] = options[key]
	_bind(agent)
	return agent


func _bind(agent: Agent) -> void:
	var script: Variant = agent._host.get_script()
	var sort: Variant = script if script else agent._host.get_class()
	if not _supplied.has(sort):
		_supplied[sort] = Hosts.find(tables, agent._host, agent._is_3d, agent._options.get("previews", false))
	agent._supplied = _supplied[sort]
	if agent._squad == null and tables.rows.needsSquad:
		agent._squad = Squad.new()


func _place(agent: Agent, options: Dictionary, seat: Callable, spread: Dictionary) -> void:
	if agent._squad:
		agent._squad.is_3d = agent._is_3d
		agent._cells = agent._squad.cells_for(tables)
		agent._start_flags()
	if seat.is_valid():
		seat.call(agent, spread)
	if options.has("on_created"):
		Callable(options.on_created).call(agent)
