extends "game.gd"
## The rest of what the built code calls: the squad, listeners, and what game code has registered for a state.

const Core = preload("core.gd")

@warning_ignore_start("unused_private_class_variable", "unsafe_call_argument", "return_value_discarded")
var _listeners: Array[Callable] = []
## The states below which a change is under way, and those that it exits.
var _domains: Array[int] = []
var _exiting: Array[int] = []
## By state: its `clean_ups`, and its `delayed` events, each `[due, node, event]`, the soonest first.
var _owned: Dictionary[int, Dictionary] = {}
## While a restored agent resumes: whether each state that stays was active already.
var _kept: Dictionary[int, bool] = {}
## Then too: the ids of the states that an edit has exited.
var _vanished: Array[String] = []
var _given: Dictionary = {}
var _first_state: String = ""


# The built code overrides these. docs/libraries.md of statewood says when each is called.
func _start(_first: int) -> void:
	pass


func _frame() -> void:
	pass


func _go_to(_state: int, _force: bool) -> int:
	return 0


func _finish(_state: int, _outcome: int) -> void:
	pass


func _stop() -> void:
	pass


func _abort_node(_node: int) -> void:
	pass


func _exit_state(_state: int) -> void:
	pass


func _start_clock(_state: int, _position: int) -> void:
	pass


func _take_claim(_node: int) -> void:
	pass


func _init_state(_state: int) -> void:
	pass


func _resume() -> void:
	pass


## Nothing runs on its owner's behalf once that has been freed.
func _prepare() -> void:
	if not _host:
		_host = _tables
		_supplied = _supplied.duplicate()
		_supplied.fill(0)
		if not _mode & ENDED:
			Problems.report("%s: its owner was freed, so the agent has stopped. Call stop() before that." % _tables.name)
			_operate(_stop_now)
	if _tables.ref_fields or _tables.rows.holdsRefs:
		_forget_lost()


func _stop_now() -> void:
	if not _mode & ENDED:
		_note(["stop", _is_draining])
		_stop()


func _note(row: Array) -> void:
	if _watcher:
		_watcher.note(row)


func _holds_lost(value: Variant) -> bool:
	return Lost.is_in(value)


## Wherever the agent holds a freed object it now has null, except that the object leaves maps, rankings and claims.
func _forget_lost() -> void:
	var found: Array = []
	for field: StringName in _tables.ref_fields:
		if Lost.is_in(get(field)):
			_leave_rankings_and_claims(found)
			set(field, Lost.without(get(field), found))
	for cell: Cell in _cells:
		if cell.type.holds_refs:
			cell.value = Lost.without(cell.value, found)
	if _mode & (HAS_EVENTS | HAS_RAISED | HAS_OWNED):
		Lost.without([_events, _raised, _owned], found)
	if _given:
		_given = Lost.without(_given, found)
	for object: Variant in found:
		_note(["destroyed", object])


func _leave_rankings_and_claims(found: Array) -> void:
	for cache: Dictionary in _tables.rows.caches:
		if cache.has("totals") and Lost.is_in(_read(cache.result)):
			var items: Array = _read(cache.result)
			var totals: Array = _field(cache.totals)
			var left: Array = range(items.size()).filter(func(at: int) -> bool: return not Lost.is_lost(items[at]))
			Lost.without(items, found)
			_write(cache.result, left.map(func(at: int) -> Variant: return items[at]))
			_set_field(cache.totals, left.map(func(at: int) -> float: return totals[at]))
	for node: int in _active_nodes():
		var claim: Dictionary = Dictionary(_tables.nodes[node]).get("claim", EMPTY_MAP)
		if claim and Lost.is_lost(_field(claim.held)):
			_squad.release(get_instance_id(), claim.name, _field(claim.held))
			_set_field(claim.held, Lost.without(_field(claim.held), found))


func _others_holding(claim: String, key: Variant, place: int) -> float:
	var others: Array[int] = _squad.others_holding(get_instance_id(), claim, key)
	var count: float = others.size()
	if _options.has("offer"):
		_place = place
		var offered: Array = _offered_answer("others:" + claim, EMPTY_LIST)
		count += offered[0] if offered and offered[0] is float else 0.0
	if _watcher:
		_watcher.note(["holders", claim, count, others, key])
	return count


func _tell(event: String, payload: Dictionary, place: int) -> void:
	var by_graph: Dictionary[Tables, Event] = {}
	for id: int in _squad.members.keys() if event and _squad else EMPTY_LIST:
		var member: Core = instance_from_id(id)
		if member == null:
			_squad.members.erase(id)
		elif member != self:
			if not by_graph.has(member._tables):
				by_graph[member._tables] = _told(member._tables, event, payload, place)
			member._post(by_graph[member._tables])


## The event with the fields that the listener's graph has.
func _told(listener: Tables, event: String, payload: Dictionary, place: int) -> Event:
	var known: Dictionary = {}
	for field: String in payload:
		var theirs: Type = listener.payload_types.get(field)
		var mine: Type = _tables.payload_types[field]
		if theirs == null:
			continue
		if theirs.text == mine.text or (theirs.ref_name() == "ref" and listener.carries_over(mine.text, theirs.text)):
			known[field] = payload[field]
			continue
		for row: Dictionary in listener.rows.events:
			if row.name == event and field in row.payload and listener.can_handle(event):
				var words: Array = [field, event, mine.text, listener.name, theirs.text]
				_report_at(place, '"%s" of "%s" is a %s here, but %s declares a %s.' % words, "told-wrong-type")
	return listener.new_event(event, known)


func _below_domains() -> Array[int]:
	var below: Array[int] = []
	for state: int in _active_states():
		for domain: int in _domains:
			if domain < 0 or (state > domain and state <= _tables.nodes[domain].last):
				below.append(state)
				break
	return below


func _changing(domain: int) -> void:
	_domains.append(domain)
	_exiting = _below_domains()
	_exiting.reverse()


func _changed() -> void:
	var exited: Array[String] = _vanished + _tables.ids_of(_exiting)
	var entered: Array[int] = _below_domains()
	if _kept:
		entered.assign(_active_states().filter(func(state: int) -> bool: return not _kept.get(state, false)))
	_domains.clear()
	_exiting.clear()
	_vanished.clear()
	_kept.clear()
	_place = -1
	# The tick of a graph that never calls the game does not mark the agent as busy.
	var was_busy: bool = _is_busy
	_is_busy = true
	if exited or entered:
		for listener: Callable in _listeners.duplicate():
			_call_back(listener.bind(exited, _tables.ids_of(entered)), 0, "onChange")
	_is_busy = was_busy


func _ended() -> void:
	_events.clear()
	_raised.clear()
	_overflowed.clear()
	if _domains:
		_changed()
	if _squad:
		_squad.members.erase(get_instance_id())


func _owned_by(state: int) -> Dictionary:
	_mode |= HAS_OWNED
	return _owned.get_or_add(state, {"clean_ups": [], "delayed": []})


func _delay(state: int, due: float, node: int, event: Event) -> void:
	var delayed: Array = _owned_by(state).delayed
	var entry: Array = [due, node, event]
	delayed.insert(delayed.bsearch_custom(entry, func(a: Array, b: Array) -> bool: return a[0] < b[0], false), entry)


func _make_delayed_calls(state: int) -> void:
	var delayed: Array = _owned[state].delayed if _owned.has(state) else EMPTY_LIST
	while delayed and _time >= delayed[0][0] - TOLERANCE:
		_call_back(_post.bind(delayed.pop_front()[2]), state, "after")


func _clean_up(state: int) -> void:
	var clean_ups: Array = _owned[state].clean_ups if _owned.has(state) else EMPTY_LIST
	while clean_ups:
		_call_back(clean_ups.pop_back(), state, "onExit")
	_owned.erase(state)
	if _owned.is_empty():
		_mode &= ~HAS_OWNED
