extends "scene.gd"

const Agent = preload("res://ai/statewood/agent.gd")
const Graphs = preload("res://ai/statewood/graphs.gd")

@warning_ignore_start("return_value_discarded")


func run() -> void:
	var body: Body = add_body()
	var foe: Node = Node.new()
	body.ai.foe = foe
	body.distance = "far"
	await ticks(20)
	foe.free()
	await ticks(20)
	facts.foe = body.ai.foe

	var owner: Body = Body.new()
	owner.ai.autostart = false
	var agent: Agent = Sentry.load_graph().spawn({"owner": owner, "start": "Rest"})
	owner.free()
	for _tick: int in 20:
		agent.tick(0.1)
		body.ai.agent.tick(-1.0)
		body.ai.set_value("hpp", 1.0)
		body.ai.set_value("hp", "full")
	facts.withoutOwner = agent.status

	var saved: String = body.ai.snapshot()
	facts.restored = [body.ai.restore(saved.left(100)), body.ai.restore(saved.replace('"ticks":', '"ticks":-'))]

	var other: GDScript = GDScript.new()
	other.source_code = "const OUTPUT_VERSION: int = 99"
	other.reload()
	facts.otherVersion = [Graphs.variant({"": other}, "", ""), Graphs.variant({"": other}, "", "")]
	await ticks(1)
	facts.runsOn = [body.ai.path, body.ai.agent.ticks]
