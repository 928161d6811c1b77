extends "scene.gd"

@warning_ignore_start("return_value_discarded")


func run() -> void:
	var body: Body = Body.new()
	var heard: Array[String] = []
	body.ai.state_entered.connect(func(id: String) -> void: heard.append("+" + id))
	body.ai.state_exited.connect(func(id: String) -> void: heard.append("-" + id))
	body.ai.ended.connect(func(status: String) -> void: heard.append(status))
	body.ai.variant = "keen"
	body.ai.shows_path = true
	body.ai.hp = 7.0
	body.ai.post = Vector2(3.0, 4.0)
	body.ai.foe = root
	facts.before = [body.ai.hp, body.ai.sight_range]
	facts.exported = []
	for property: Dictionary in body.ai.get_property_list():
		if property.usage & PROPERTY_USAGE_EDITOR and property.name in ["variant", "hp", "sight_range", "post", "foe"]:
			facts.exported += [[property.name, property.hint_string]]
	root.add_child(body)
	await ticks(3)
	facts.ran = [body.ai.agent.ticks, body.frames > 0, body.ai.is_active(Sentry.States.PATROL), body.ai.hp]

	paused = true
	await ticks(3)
	paused = false
	facts.ticksAfterPause = body.ai.agent.ticks

	body.distance = 15.5
	await ticks(1)
	var label: Label = body.ai.find_children("*", "Label", true, false)[0]
	facts.label = label.text
	body.arrived.emit(true)
	body.ai.send(Sentry.Events.CALM)
	body.distance = 50
	await ticks(2)
	body.arrived.emit(false)
	await ticks(1)
	facts.afterFailure = body.ai.path
	root.remove_child(body)
	facts.heard = heard.duplicate()
	facts.calls = body.calls.duplicate()
	body.ai.sight_range = 60.0
	root.add_child(body)
	await ticks(1)
	facts.backInTree = body.ai.path
	Sentry.Tools.is_timing = true
	await ticks(20)
	facts.isTimed = Performance.get_custom_monitor(Sentry.Tools.MONITOR) > 0.0
	facts.members = []
	var base: Script = preload("res://ai/statewood/node.gd")
	for list: Array in [base.get_script_property_list(), base.get_script_method_list(), base.get_script_signal_list()]:
		facts.members += list.map(func(each: Dictionary) -> String: return each.name)
	for list: Array in [ClassDB.class_get_property_list("Node"), ClassDB.class_get_signal_list("Node")]:
		var usable: Array = list.filter(func(each: Dictionary) -> bool: return not each.get("usage", 0) & PROPERTY_USAGE_GROUP)
		facts.members += usable.map(func(each: Dictionary) -> String: return each.name)

	var in_3d: Node3D = Node3D.new()
	var ai: Sentry = Sentry.new()
	ai.post = Vector3(1.0, 2.0, 3.0)
	ai.actor = in_3d
	ai.shows_path = true
	in_3d.add_child(ai)
	root.add_child(in_3d)
	await ticks(2)
	facts.in3d = [str(ai.post), ai.find_children("*", "Label3D", true, false).size()]

	var squad: Array[Body] = [Body.new(), Body.new(), Body.new()]
	for at: int in 3:
		squad[at].ai.squad_name = &"red" if at < 2 else &"blue"
		root.add_child(squad[at])
	squad[0].ai.alarms = 2.0
	var saved: Array[String] = [squad[1].ai.snapshot_squad(), squad[0].ai.snapshot()]
	squad[0].ai.alarms = 9.0
	facts.isSquadRestored = squad[1].ai.restore_squad(saved[0]) and squad[0].ai.restore(saved[1])
	facts.alarms = squad.map(func(each: Body) -> float: return each.ai.alarms)
