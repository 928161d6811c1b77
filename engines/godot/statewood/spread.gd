extends RefCounted
## Whose turn it is, in a group that spreads its ticks. Each member counts down to its own turn, so that no joining or
## leaving of others can put that off.

## By member: the seconds that it has yet to be ticked for, and the calls to sit out. A newcomer has no wait.
var owed: Dictionary[Object, float] = {}
var waits: Dictionary[Object, int] = {}
## Goes up with each call and down with each newcomer, so that newcomers get the turns in rotation.
var turn: int = 0
var _period: int = 1
## How many ticks a call has when the turns are even, how many this one has had, and who had those beyond its share.
var _share: int = 0
var _ticked: int = 0
var _surplus: Array[Object] = []

@warning_ignore_start("return_value_discarded")


func owes_nothing() -> bool:
	return owed.values().all(func(seconds: float) -> bool: return seconds == 0.0)


func release(member: Object) -> void:
	owed.erase(member)
	waits.erase(member)


func begin_call(period: int, members: int) -> void:
	_period = period
	_share = ceili(float(members) / period)
	_ticked = 0


## The seconds to tick a member for in this call, or -1 if it is not its turn.
func take(member: Object, delta: float) -> float:
	var seconds: float = owed.get(member, 0.0) + delta
	var wait: int = mini(waits[member], _period - 1) if waits.has(member) else _next_turn()
	owed[member] = seconds if wait > 0 else 0.0
	waits[member] = (wait if wait > 0 else _period) - 1
	if wait > 0:
		return -1.0
	_ticked += 1
	if _ticked > _share:
		_surplus.append(member)
	return seconds


## Gives the surplus the latest turns that have room. A turn only ever moves earlier, so nobody waits for longer.
func end_call() -> void:
	turn = (turn + 1) % _period
	if _surplus.is_empty():
		return
	var counts: Dictionary[int, int] = {}
	for each: int in waits.values():
		counts[each] = counts.get(each, 0) + 1
	var wait: int = _period - 2
	for member: Object in _surplus:
		while wait >= 0 and counts.get(wait, 0) >= _share:
			wait -= 1
		if wait >= 0 and waits.has(member):
			counts[wait] = counts.get(wait, 0) + 1
			waits[member] = wait
	_surplus.clear()


func _next_turn() -> int:
	var wait: int = (_period - turn % _period) % _period
	turn = (turn + _period - 1) % _period
	return wait
