extends "scene.gd"

const Problems = preload("res://ai/statewood/problems.gd")


func run() -> void:
	var body: Body = add_body()
	# The game's time runs far ahead of the clock here.
	while body.ai.agent._watcher == null:
		OS.delay_msec(10)
		await ticks(1)
	while Problems._told.is_empty():
		body.ai.send(Sentry.Events.SHOUT, {"words": "a".repeat(200_000)})
		OS.delay_msec(10)
		await ticks(1)
	var before: int = body.ai.agent.ticks
	for _frame: int in 20:
		OS.delay_msec(10)
		await ticks(1)
	facts = {"hp": body.ai.hp, "isRunning": body.ai.agent.ticks == before + 20}
