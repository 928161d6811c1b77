extends "scene.gd"


func run() -> void:
	var body: Body = add_body()
	body.ai.foe = root
	for tick: int in 3:
		body.distance = "far %d" % tick
		await ticks(1)
	body.distance = 1.0
	await ticks(3)
