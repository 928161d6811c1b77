extends SceneTree
## What the tests of the node have in common. Each fills `facts`, which node.engine.test.ts judges.

const Json = preload("res://ai/statewood/json.gd")
const Sentry = preload("res://ai/sentry.gd")
const Task = preload("res://ai/statewood/task.gd")

var facts: Dictionary = {}


class Body:
	extends Node2D
	signal arrived(is_there: bool)
	var ai: Sentry = Sentry.new()
	var calls: Array[String] = []
	var distance: Variant = 100
	var frames: int = 0
	@onready var is_set_up: bool = true

	func _init() -> void:
		add_child(ai)

	# Godot never frees the variables of a coroutine that is left waiting.
	func _exit_tree() -> void:
		arrived.emit(false)

	func distance_to_foe(foe: Node) -> Variant:
		return distance if foe else 99

	func wake() -> void:
		calls.append("wake %s" % is_set_up)

	func blink() -> void:
		frames += 1

	func walk_to(point: Variant) -> bool:
		var task: Task = ai.task
		calls.append("walk to %s" % point)
		var is_there: bool = await arrived
		calls.append("late" if task.is_cancelled else "arrived")
		return is_there

	func walk_to_cancel(_point: Variant) -> void:
		calls.append("cancel")


func _initialize() -> void:
	await process_frame
	await run()
	print("facts ", Json.write(facts))
	quit()


func run() -> void:
	await ticks(0)


## Returns in a drawn frame, when that many more ticks have been made.
func ticks(count: int) -> void:
	for _tick: int in count:
		await physics_frame
	await process_frame


func add_body(name: String = "Body") -> Body:
	var body: Body = Body.new()
	body.name = name
	root.add_child(body)
	return body
