extends SceneTree
## Plays both rooms without a window, and prints what happened as JSON. demo.engine.test.ts judges it.

var _facts: Dictionary = {}


func _initialize() -> void:
	await _play_dungeon()
	await _play_ambush()
	print("facts ", JSON.stringify(_facts))
	quit()


func _open(path: String) -> Node:
	var scene: PackedScene = load(path)
	var room: Node = scene.instantiate()
	root.add_child(room)
	return room


func _wait(seconds: float, until: Callable = func() -> bool: return false) -> void:
	for _frame: int in int(seconds * Engine.physics_ticks_per_second):
		await physics_frame
		if until.call():
			return


func _play_dungeon() -> void:
	var room: Node = _open("res://rooms/dungeon.tscn")
	var guard: Guard = room.get_node("Guard")
	var player: Player = room.get_node("Player")
	var entered: Array[String] = []
	await _wait(0.1)
	var _error: int = guard.ai.state_entered.connect(func(id: String) -> void: entered.append(id))
	await _wait(30.0, func() -> bool: return guard.ai.waypoint == 3.0)
	_facts.patrolledTo = [roundi(guard.position.x / 10.0) * 10, roundi(guard.position.y / 20.0) * 20]

	# It stands still, and looks straight at the player: first through a wall, and then as far away along a corridor.
	guard.set_process(false)
	guard.ai.agent.paused = true
	for place: Array in [["behindWall", 50.0], ["inTheOpen", 150.0]]:
		var y: float = place[1]
		player.position = Vector2(70.0, y)
		entered.clear()
		guard.ai.agent.paused = false
		for _frame: int in 30:
			guard.position = Vector2(150.0, y)
			guard.rotation = PI
			await physics_frame
		_facts[place[0]] = entered.duplicate()

	await _wait(5.0, func() -> bool: return player.hp < player.max_hp)
	_facts.playerHp = player.hp
	player.position = Vector2(380.0, 280.0)
	await _wait(5.0, guard.ai.is_active.bind(DungeonGuardAI.States.PATROL))
	_facts.entered = entered.duplicate()
	_facts.traceError = guard.ai.save_trace("res://guard.trace.json")
	room.free()


func _play_ambush() -> void:
	var room: Node = _open("res://rooms/ambush.tscn")
	var player: Player = room.get_node("Player")
	var bandits: Array[Node] = get_nodes_in_group("enemies")
	var count: Callable = func(id: String) -> int:
		return bandits.filter(func(bandit: Bandit) -> bool: return bandit.ai.is_active(id)).size()
	await _wait(1.0)
	_facts.waiting = count.call(AmbushAI.States.LIE_IN_WAIT)
	player.position = Vector2(240.0, 180.0)
	var sage: Bandit = room.get_node("Sage")
	var ash: Bandit = room.get_node("Ash")
	sage.hit(ash, 25.0)
	_facts.mostAttackers = 0
	for _frame: int in 480:
		await physics_frame
		_facts.mostAttackers = max(_facts.mostAttackers, count.call(AmbushAI.States.ATTACK))
	var yew: Bandit = room.get_node("Yew")
	_facts.fighting = count.call(AmbushAI.States.FIGHT)
	_facts.archersApart = ash.ai.spot != null and yew.ai.spot != null and ash.ai.spot != yew.ai.spot
	_facts.healedHp = ash.hp
	_facts.isPlayerHurt = player.hp < player.max_hp
	room.free()
