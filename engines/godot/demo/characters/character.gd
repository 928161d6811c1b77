class_name Character
extends CharacterBody2D
## What the player and the enemies have in common: a body, health, eyes, and a way round the walls.

signal hurt

const RADIUS: float = 6.0
const WALLS: int = 1

@export var color: Color = Color.WHITE
@export var max_hp: float = 100.0

var hp: float
var alive: bool:
	get:
		return hp > 0.0

var _navigation: NavigationAgent2D = NavigationAgent2D.new()
var _beam_end: Vector2
var _beam_seconds: float = 0.0


func _ready() -> void:
	hp = max_hp
	collision_layer = 2
	collision_mask = WALLS
	motion_mode = MOTION_MODE_FLOATING
	var circle: CircleShape2D = CircleShape2D.new()
	circle.radius = RADIUS
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = circle
	add_child(shape)
	_navigation.path_desired_distance = 3.0
	_navigation.target_desired_distance = 2.0
	add_child(_navigation)


func _process(delta: float) -> void:
	_beam_seconds -= delta
	queue_redraw()


func _draw() -> void:
	draw_circle(Vector2.ZERO, RADIUS, color if alive else color.darkened(0.7))
	draw_line(Vector2.ZERO, Vector2.RIGHT * RADIUS, Color.BLACK, 1.5)
	draw_arc(Vector2.ZERO, RADIUS + 2.0, -rotation, TAU * hp / max_hp - rotation, 24, Color.LIME_GREEN, 1.0)
	if _beam_seconds > 0.0:
		draw_line(Vector2.ZERO, to_local(_beam_end), color.lightened(0.5), 1.5)


## A negative amount heals.
func hit(other: Character, amount: float) -> void:
	_beam_end = other.global_position
	_beam_seconds = 0.15
	other.hp = clampf(other.hp - amount, 0.0, other.max_hp)
	other.hurt.emit()


## Where a ray stops: at its end, or at the first wall.
func ray_end(from: Vector2, to: Vector2) -> Vector2:
	var ray: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.create(from, to, WALLS)
	return get_world_2d().direct_space_state.intersect_ray(ray).get("position", to)


## One physics frame of the way. Gives whether it has arrived.
func walk(point: Vector2, speed: float) -> bool:
	if global_position.distance_to(point) <= 4.0:
		return true
	if _navigation.target_position != point:
		_navigation.target_position = point
	velocity = global_position.direction_to(_navigation.get_next_path_position()) * speed
	if velocity:
		rotation = velocity.angle()
	var _has_collided: bool = move_and_slide()
	return false
