class_name Player
extends Character
## The arrow keys move it. Space strikes whoever is near, and the guard hears that.

const SPEED: float = 110.0
const REACH: float = 30.0


func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * (SPEED if alive else 0.0)
	if velocity:
		rotation = velocity.angle()
	var _has_collided: bool = move_and_slide()
	if alive and Input.is_action_just_pressed("ui_accept"):
		get_tree().call_group("enemies", "hear", self)
		for enemy: Character in get_tree().get_nodes_in_group("enemies"):
			if global_position.distance_to(enemy.global_position) <= REACH:
				hit(enemy, 10.0)
