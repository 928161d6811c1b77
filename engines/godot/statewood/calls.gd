extends "memory.gd"
## One call into an agent, from its start to the reporting of its errors, and the events that it delivers.
## Calls never nest: what game code asks for in the middle of one is queued.

const MOST_QUEUED: int = 1000
const SETTLE_STEPS: int = 1000
const TICK_STEPS: int = 100_000
const FREE_STEPS: int = 10
const MOST_WAITING: int = 65_536
## With this many waiting, an agent takes only the events that its graph can handle.
const SHORT_INBOX: int = 256
## A deadline has passed once the time is this near to it.
const TOLERANCE: float = 1e-6
const FAULTS: Dictionary[String, String] = {
	"too-many-items": "a list or a map can hold at most 65,536 items.",
	"too-many-loops": "the loops of one tick can take at most 10,000,000 turns.",
}

@warning_ignore_start("unused_private_class_variable", "unsafe_call_argument", "return_value_discarded")
# What the built code shares with the library.
var _dt: float = 0.0
var _event: Event
var _ending: int = 0
var _refused_by: int = 0
var _refused_transition: int = 0
var _is_busy: bool = false
## The call has left something for `_drain` to do.
var _has_more: bool = false
var _has_given_up: bool = false
var _is_watching_loop: bool = false

var _is_draining: bool = false
var _queued: Array[Callable] = []
var _errors: Array[Dictionary] = []
var _steps: int = 0
var _looping: Array[int] = []
var _events: Array[Event] = []
var _raised: Array[Event] = []
# Of the events that waited as the tick began: how many there were, have been offered, and keep their place.
var _waiting: int = 0
var _offered: int = 0
var _buffered: int = 0
var _overflowed: Dictionary[String, bool] = {}


## What comes before any of the graph's code runs.
func _prepare() -> void:
	pass


func _operate(work: Callable) -> void:
	if _is_busy:
		_has_more = true
		if _queued.size() <= MOST_QUEUED:
			_queued.append(work)
		return
	_prepare()
	_is_busy = true
	_dt = 0.0
	work.call()
	_drain()


## Ends a call: reports its errors, then makes the calls that it has queued.
func _drain() -> void:
	if _is_draining:
		return
	_is_busy = true
	_is_draining = true
	var calls: int = 0
	_handle_errors()
	while _queued:
		if calls < MOST_QUEUED:
			var work: Callable = _queued.pop_front()
			_dt = 0.0
			work.call()
			_handle_errors()
		else:
			_report(0, "", "endless-calls", "game code has queued more than 1,000 calls in a row. The rest are dropped.")
			_handle_errors()
			_queued.clear()
		calls += 1
	_steps = 0
	_has_given_up = false
	_has_more = false
	_is_draining = false
	_is_busy = false


func _report(node: int, hook: String, code: String, cause: String, source: String = "") -> void:
	var id: String = _tables.nodes[node].id
	var place: String = " › ".join([_tables.name, id, hook] if hook else [_tables.name, id])
	_errors.append({"node": id, "hook": hook, "code": code, "source": source, "message": place + ": " + cause})
	_has_more = true


func _report_at(place: int, cause: String, code: String = "game-threw", source: String = "") -> void:
	_report(_tables.places[place].node, _tables.places[place].hook, code, cause, source)


func _fault(limit: String, place: int) -> void:
	_report_at(place, FAULTS[limit])


func _handle_errors() -> void:
	var handler: Callable = _options.get("on_error", Callable())
	for _count: int in _errors.size():
		var error: Dictionary = _errors.pop_front()
		if handler.is_valid():
			handler.call(error)
		else:
			Problems.report_error(_tables.name, error)


func _post(event: Event) -> void:
	if _mode & ENDED:
		return
	var waiting: int = _events.size() - (_offered - _buffered)
	if (_mode & (PAUSED | PASSED_OVER) or waiting >= SHORT_INBOX) and not _tables.can_handle(event.name):
		return
	if waiting < MOST_WAITING:
		if _watcher:
			_watcher.note(["send", event])
		_events.append(event)
		_mode |= HAS_EVENTS
	elif not _overflowed.has(event.name) and _overflowed.size() < MOST_QUEUED:
		_overflowed[event.name] = true
		var cause: String = '65,536 events wait, so "%s" is dropped. Is the agent still being ticked?' % event.name
		_operate(_report.bind(0, "", "too-many-events", cause))


func _next_waiting() -> Event:
	while _offered < mini(_waiting, _events.size()):
		var event: Event = _events[_offered]
		_offered += 1
		if not _time > event.until + TOLERANCE:
			return event
	if _buffered == 0 and _offered == _events.size():
		_events.clear()
	else:
		_events = _events.slice(0, _buffered) + _events.slice(_offered)
	_waiting = 0
	_offered = 0
	_buffered = 0
	if _overflowed and _events.size() < MOST_WAITING:
		_overflowed.clear()
	if _events.is_empty():
		_mode &= ~HAS_EVENTS
	return null


func _keep_waiting(until: float) -> void:
	var event: Event = _events[_offered - 1]
	_events[_buffered] = _tables.new_event(event.name, event.payload, until) if is_nan(event.until) else event
	_buffered += 1


func _next_raised() -> Event:
	if _raised.is_empty():
		_mode &= ~HAS_RAISED
	return _raised.pop_front()


func _raise(event: Event) -> void:
	if _raised.size() <= SETTLE_STEPS:
		_raised.append(event)
	_mode |= HAS_RAISED


func _begin_settle() -> int:
	return mini(SETTLE_STEPS, FREE_STEPS + maxi(0, TICK_STEPS - _steps))


func _note_looping(state: int) -> void:
	if not _looping.has(state):
		_looping.append(state)


func _give_up() -> void:
	_has_given_up = true
	_has_more = true
	if not _errors.any(func(error: Dictionary) -> bool: return error.code == "endless-loop"):
		var cause: String = "the transitions of %s go round without end. Add a condition or a wait to one of them."
		_report(_looping[0] if _looping else 0, "", "endless-loop", cause % [_tables.ids_of(_looping)])


func _end_settle(steps: int) -> void:
	if _has_given_up:
		_raised.clear()
	if steps > FREE_STEPS:
		_steps += steps - FREE_STEPS
		_has_more = true
	if _is_watching_loop:
		_is_watching_loop = false
		_looping.clear()
