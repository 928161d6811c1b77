extends SceneTree
## The demo's dungeon for live.spec.ts. It prints the guard's state, and puts the player where player.json says, as the
## guard sees it.

var _guard: Guard
var _patrols: int = 0


func _initialize() -> void:
	Engine.max_fps = 30
	var scene: PackedScene = load("res://rooms/dungeon.tscn")
	root.add_child(scene.instantiate())
	await process_frame
	_guard = get_first_node_in_group("enemies")
	_guard.player().max_hp = 1e9
	_guard.player().hp = 1e9
	var _error: int = _guard.ai.state_entered.connect(func(id: String) -> void: _patrols += int(id == "Patrol"))


func _process(_delta: float) -> bool:
	if _guard == null:
		return false
	if FileAccess.file_exists("res://player.json") and FileAccess.get_file_as_string("res://player.json"):
		var offset: Array = JSON.parse_string(FileAccess.get_file_as_string("res://player.json"))
		var x: float = offset[0]
		var y: float = offset[1]
		_guard.position = Vector2(170.0, 50.0)
		_guard.rotation = 0.0
		_guard.player().position = _guard.position + Vector2(x, y)
		var _error: int = DirAccess.remove_absolute("res://player.json")
		_patrols = 0
	var ai: DungeonGuardAI = _guard.ai
	var facts: Dictionary = {"path": ai.path, "ticks": ai.agent.ticks, "time": ai.agent.time, "hp": ai.hp}
	print("facts ", JSON.stringify(facts.merged({"damage": ai.damage, "isPaused": paused, "patrols": _patrols})))
	return false
