extends "scene.gd"


func run() -> void:
	var foe: Body = add_body("Foe")
	var body: Body = add_body()
	facts.isRestored = body.ai.restore(FileAccess.get_file_as_string("res://from-javascript.json"))
	facts.restored = [body.ai.path, body.ai.hp, body.ai.foe == foe]
	await ticks(7)
	facts.saved = body.ai.snapshot()
	facts.traceError = body.ai.save_trace("res://sentry.trace.json")
