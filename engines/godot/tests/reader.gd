extends SceneTree
## Does what a reader of the manual's page does, with the page's own scripts. `pasted.gd` holds the stubs from the log.

var _facts: Dictionary = {}


func _initialize() -> void:
	await process_frame
	# Add Node offers a class only if the editor knows what it extends.
	for each: Dictionary in ProjectSettings.get_global_class_list():
		if each["class"] in [&"GuardAI", &"StatewoodNode"]:
			_facts[each["class"]] = each.base
	for file: String in ["enemy", "patient_enemy", "pasted"]:
		await _play(file)
	var script: GDScript = load("res://crowd.gd")
	var crowd: Node = script.new()
	root.add_child(crowd)
	var agent: StatewoodAgent = crowd.call(&"add", _enemy("enemy"))
	await create_timer(0.5).timeout
	_facts.crowd = [agent.path, agent.get_value("hp"), agent.ticks]
	print("facts ", JSON.stringify(_facts))
	quit()


func _enemy(file: String) -> Node2D:
	var script: GDScript = load("res://%s.gd" % file)
	var enemy: Node2D = script.new()
	var player: Node2D = Node2D.new()
	var ai: GuardAI = GuardAI.new()
	player.position = Vector2(120.0, 0.0)
	ai.name = "AI"
	enemy.set(&"player", player)
	enemy.add_child(ai)
	root.add_child(player)
	root.add_child(enemy)
	return enemy


func _play(file: String) -> void:
	var enemy: Node2D = _enemy(file)
	var ai: GuardAI = enemy.get_node("AI")
	var entered: Array[String] = []
	var _error: int = ai.state_entered.connect(func(id: String) -> void: entered.append(id))
	await create_timer(1.3).timeout
	if enemy.has_method(&"take_hit"):
		enemy.call(&"take_hit", 10)
	await create_timer(0.1).timeout
	_facts[file] = entered.duplicate()
	enemy.free()
