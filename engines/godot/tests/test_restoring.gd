extends "scene.gd"

@warning_ignore_start("return_value_discarded")


class Starter:
	extends Body

	func walk_to_start(_point: Variant) -> void:
		calls.append("start")
		await arrived


func run() -> void:
	var body: Body = add_body()
	await ticks(2)
	var heard: Array[String] = []
	body.ai.state_entered.connect(func(id: String) -> void: heard.append("+" + id))
	body.ai.state_exited.connect(func(id: String) -> void: heard.append("-" + id))
	body.ai.ended.connect(func(status: String) -> void: heard.append(status))
	body.ai.restore(body.ai.snapshot())
	await ticks(3)
	facts.heard = heard.duplicate()
	facts.waiting = body.ai.path
	body.arrived.emit(false)
	await ticks(2)
	facts.afterFailure = body.ai.path

	var starter: Starter = Starter.new()
	root.add_child(starter)
	await ticks(3)
	facts.withStart = [starter.ai.path, starter.calls.duplicate()]
