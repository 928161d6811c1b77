class_name Bandit
extends Character
## The game's side of the Ambush. That graph counts in meters, so these functions convert.

const METER: float = 24.0

@onready var ai: AmbushAI = $AI
@onready var _post: Vector2 = global_position


func _ready() -> void:
	super()
	ai.fields = {"Actor.position": _meters_of, "Cover.position": _meters_of}
	var _error: int = hurt.connect(func() -> void: ai.hp = hp)


func _meters_of(node: Node2D) -> Vector2:
	return node.global_position / METER


func _near(group: StringName, meters: float) -> Array[Node]:
	var is_near: Callable = func(node: Node2D) -> bool:
		return node != self and distance_to(node) <= meters and node.get(&"alive") != false
	return get_tree().get_nodes_in_group(group).filter(is_near)


func _status(has_arrived: bool) -> StatewoodTask.Status:
	return StatewoodTask.Status.SUCCESS if has_arrived else StatewoodTask.Status.RUNNING


func player() -> Character:
	return get_tree().get_first_node_in_group("players")


func enemies(meters: float) -> Array[Node]:
	return _near("players", meters)


func allies(meters: float) -> Array[Node]:
	return _near("enemies", meters)


func cover_points(meters: float) -> Array[Node]:
	return _near("cover", meters)


func line_of_sight(from: Vector2, to: Vector2) -> bool:
	return ray_end(from * METER, to * METER) == to * METER


func distance_to(who: Node2D) -> float:
	return global_position.distance_to(who.global_position) / METER


func waypoints() -> Array[Vector2]:
	return [_post / METER]


func move_to(point: Vector2, speed: float) -> StatewoodTask.Status:
	return _status(walk(point * METER, speed * METER))


func chase(who: Character, speed: float, within: float) -> StatewoodTask.Status:
	return _status(distance_to(who) <= within or walk(who.global_position, speed * METER))


func flee(who: Character, speed: float, until: float) -> StatewoodTask.Status:
	var away: Vector2 = global_position + who.global_position.direction_to(global_position) * METER
	return _status(distance_to(who) >= until or walk(away, speed * METER))


func step_towards(point: Vector2, speed: float) -> void:
	var _has_arrived: bool = walk(point * METER, speed * METER)


func face(point: Vector2) -> void:
	look_at(point * METER)


func play(clip: String, seconds: float) -> void:
	ai.agent.send_after(seconds, AmbushAI.Events.ANIMATION_FINISHED, {"clip": clip})


func strike(who: Character, damage: float, reach: float) -> void:
	if distance_to(who) <= reach:
		hit(who, damage)


func shoot(who: Character, damage: float, _speed: float) -> void:
	hit(who, damage)


func heal(who: Character, amount: float, reach: float) -> void:
	strike(who, -amount, reach)


func revive() -> void:
	hit(self, -max_hp)
