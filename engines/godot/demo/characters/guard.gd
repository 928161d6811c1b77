class_name Guard
extends Character
## The game's side of the dungeon guard. Its graph calls the functions from `player` on.

const CONE_RAYS: int = 24
const HEARING: float = 120.0

@export var route: PackedVector2Array

var _cone: PackedVector2Array

@onready var ai: DungeonGuardAI = $AI


func _ready() -> void:
	super()
	var _error: int = hurt.connect(func() -> void: ai.hp = hp)
	_error = ai.state_exited.connect(_on_state_exited)


func _physics_process(_delta: float) -> void:
	_cone = [Vector2.ZERO]
	for ray: int in CONE_RAYS + 1:
		var angle: float = rotation + deg_to_rad(ai.sight_angle) * (float(ray) / CONE_RAYS - 0.5)
		var _failed: bool = _cone.append(
			to_local(ray_end(global_position, global_position + Vector2.from_angle(angle) * ai.sight_range))
		)


func _draw() -> void:
	var tint: Color = Color.GOLD if ai.is_active(DungeonGuardAI.States.PATROL) else Color.ORANGE_RED
	for ray: int in range(2, _cone.size() if alive else 0):
		draw_primitive([Vector2.ZERO, _cone[ray - 1], _cone[ray]], [Color(tint, 0.2), Color(tint, 0.1), Color(tint, 0.1)], [])
	super()


func hear(who: Character) -> void:
	if distance_to(who) <= HEARING:
		ai.send(DungeonGuardAI.Events.NOISE, {"at": who.global_position, "by": who})


func _on_state_exited(id: String) -> void:
	if id == DungeonGuardAI.States.DOWN:
		hp = max_hp


func player() -> Character:
	return get_tree().get_first_node_in_group("players")


func can_see(who: Character, sight_range: float, angle: float) -> bool:
	return (
		who.alive
		and distance_to(who) <= sight_range
		and absf(get_angle_to(who.global_position)) <= deg_to_rad(angle) / 2.0
		and ray_end(global_position, who.global_position) == who.global_position
	)


func distance_to(who: Character) -> float:
	return global_position.distance_to(who.global_position)


func position_of(who: Character) -> Vector2:
	return who.global_position


func waypoints() -> PackedVector2Array:
	return route


func move_to(point: Vector2, speed: float) -> StatewoodTask.Status:
	return StatewoodTask.Status.SUCCESS if walk(point, speed) else StatewoodTask.Status.RUNNING


func step_towards(point: Vector2, speed: float) -> void:
	if global_position.distance_to(point) > 2.0 * RADIUS:
		var _has_arrived: bool = walk(point, speed)


func face(point: Vector2) -> void:
	look_at(point)


func play(clip: String, seconds: float) -> void:
	ai.agent.send_after(seconds, DungeonGuardAI.Events.ANIMATION_FINISHED, {"clip": clip})


func strike(who: Character, damage: float, reach: float) -> void:
	if distance_to(who) <= reach:
		hit(who, damage)
