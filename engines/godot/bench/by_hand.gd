extends RefCounted
## The benchmark's AIs as typed GDScript, each with the graph's variables as its own. They use `if`, since `match` is slower.

const Task = preload("res://ai/statewood/task.gd")


## The game's side of a character, which both ways use.
class Body:
	var hp: float = 0.0
	var position: Vector3
	var progress: float = 0.0
	var work: float = 0.0
	var foes: Array[Body] = []

	func walk(far: float) -> Task.Status:
		work += 1.0
		progress += 1.0
		if progress < far:
			return Task.Status.RUNNING
		progress = 0.0
		return Task.Status.SUCCESS

	func enemies() -> Array[Body]:
		return foes


class Brain:
	var body: Body
	var work: float = 0.0

	func tick(_delta: float) -> void:
		pass


class Soldier:
	extends Brain
	enum State { PATROL, BATTLE, ESCAPE }
	var state: State = State.PATROL
	var sight: float
	var hp: float
	var orc_hp: float
	var orc_dist: float

	func tick(_delta: float) -> void:
		if state == State.PATROL:
			orc_dist -= 1.0
			hp += 1.0
			work += 1.0
			if orc_dist < sight and orc_hp > 0.0:
				state = State.BATTLE
		elif state == State.BATTLE:
			hp -= 1.0
			orc_hp -= 1.0
			work += 3.0
			if orc_hp <= 0.0:
				orc_hp = 37.0
				orc_dist = 18.0
				state = State.PATROL
			elif hp < 5.0:
				state = State.ESCAPE
		else:
			orc_dist += 1.0
			work += 7.0
			if orc_dist > 5.0 * sight:
				state = State.PATROL


class Fighter:
	extends Brain
	enum State { PATROL, APPROACH, WINDUP, HIT, RECOVER, DOWN }
	var state: State = State.PATROL
	var elapsed: float = 0.0
	var dist: float
	var hp: float
	var foe: float

	func tick(delta: float) -> void:
		var next: State = state
		elapsed += delta
		if state == State.PATROL:
			dist -= 1.0
			work += 1.0
			if dist < 10.0:
				next = State.APPROACH
		elif state == State.DOWN:
			if elapsed >= 0.5:
				hp = 200.0
				next = State.PATROL
		else:
			hp -= 1.0
			if state == State.APPROACH:
				dist -= 0.5
				work += 2.0
				if dist < 2.0:
					next = State.WINDUP
			elif state == State.HIT:
				work += 5.0
				if elapsed >= 0.125:
					next = State.RECOVER
			elif elapsed >= 0.25:
				next = State.HIT if state == State.WINDUP else State.WINDUP
			if hp <= 0.0:
				next = State.DOWN
			elif next == state and foe <= 0.0:
				foe = 3.0
				dist = 40.0
				next = State.PATROL
		if next != state:
			if next == State.RECOVER:
				foe -= 1.0
			state = next
			elapsed = 0.0


class Courier:
	extends Brain
	var is_returning: bool = false
	var route: float

	func tick(_delta: float) -> void:
		if not is_returning and body.walk(route) == Task.Status.SUCCESS:
			work += 11.0
			is_returning = true
		if is_returning and body.walk(route + 9.0) == Task.Status.SUCCESS:
			is_returning = false


class Hunter:
	extends Brain
	var target: Body

	func tick(_delta: float) -> void:
		var best: Body = null
		var highest: float = -INF
		for foe: Body in body.enemies():
			if foe.hp <= 10.0:
				continue
			var score: float = 2.0 * clampf(1.0 - body.position.distance_to(foe.position) / 200.0, 0.0, 1.0)
			score += clampf(1.0 - foe.hp / 100.0, 0.0, 1.0)
			if foe == target:
				score += 0.1
			if score > highest:
				highest = score
				best = foe
		target = best
		work += target.hp
