extends "scene.gd"

const Edits = preload("res://ai/statewood/debug/edits.gd")

@warning_ignore_start("return_value_discarded", "unsafe_call_argument")


func run() -> void:
	var edit: Dictionary = Json.read(FileAccess.get_file_as_string("res://edit.json"))
	var patrolling: Body = add_body()
	var resting: Body = add_body()
	var changes: Array = []
	patrolling.ai.state_changed.connect(func(exited: Array, entered: Array) -> void: changes.append([exited, entered]))
	resting.ai.go_to(Sentry.States.REST)
	await ticks(2)
	var edits: Edits = Edits.new()
	var number: int = edits.number_of(resting.ai.agent)
	facts.refusal = edits.take(number, edit.source, {}, [patrolling.ai.agent])
	edits.take(number, edit.source, edit.code, [patrolling.ai.agent, resting.ai.agent])
	await ticks(1)
	facts.patrolling = [patrolling.ai.path, patrolling.ai.hp, patrolling.calls, changes]
	facts.resting = [resting.ai.path, resting.ai.agent.state_ticks()]
	var newcomer: Body = add_body()
	edits.catch_up(newcomer.ai.agent)
	facts.newcomer = newcomer.ai.path
