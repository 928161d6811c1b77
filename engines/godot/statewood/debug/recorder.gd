extends "../watcher.gd"
## Keeps all that reaches an agent, as pieces that the editor replays. docs/traces.md of statewood specifies them.

const Capture = preload("../saving/capture.gd")
const Cell = preload("../cell.gd")
const Checksum = preload("checksum.gd")
const Core = preload("../core.gd")
const Event = preload("../event.gd")
const Format = preload("../saving/format.gd")
const Json = preload("../json.gd")
const Names = preload("names.gd")
const Type = preload("../type.gd")

const SECONDS_KEPT: float = 30.0
const PIECE_TICKS: int = 240
const CHECKSUM_TICKS: int = 16
## Ticks that take no time, or that ask very much, would otherwise fill the memory.
const MOST_ROWS: int = 200_000
## A game may write for hours to an agent that is paused. Past this, the next keyframe tells the outcome.
const MOST_BETWEEN_TICKS: int = 20_000
const EFFECTS: Array[String] = ["set", "send", "raise", "finish", "end", "random"]
## Besides a tick, what runs the graph's code, which may read shared variables.
const RUN_CODE: Array[String] = ["frame", "goTo", "stop", "reset"]


class Piece:
	var tick: int
	var time: float
	## As JSON.
	var edition: String
	var snapshot: Dictionary
	var standing: Array
	var inputs: Array = []


var pieces: Array[Piece] = []
## Where it has come to. Unlike the agent's own clock, this carries on through a reset.
var tick: int
var time: float
## The game wants it, whether or not an editor is watching.
var is_kept: bool = false

## The agent holds this, so this must not hold the agent.
var _agent_id: int
var _edition: String
var _inputs: Array
var _has_dropped: bool = false
var _needs_keyframe: bool = false
## How many things game code has done in the call that is under way.
var _did: int = 0
var _between_ticks: int = 0
## How often each shared variable had been written when it was last looked at.
var _seen: Dictionary[Cell, int] = {}

@warning_ignore_start("unsafe_call_argument")


func _init(agent: Core) -> void:
	_agent_id = agent.get_instance_id()
	tick = agent._ticks
	time = agent._time
	agent._prepare()
	for cell: Cell in agent._cells:
		_seen[cell] = cell.writes
	_begin_piece(agent)
	agent._watcher = self
	agent._is_unusual = true
	agent._mode |= Core.WATCHED


## What a recording calls an agent.
static func name_of(agent: Core) -> String:
	return str(Names.of(agent._owner)) if agent._owner != null else "%s #%d" % [agent._tables.name, agent._seed]


func stop() -> void:
	var agent: Core = instance_from_id(_agent_id)
	if agent:
		agent._watcher = null
		agent._mode &= ~Core.WATCHED


func begin_tick(delta: float) -> void:
	var agent: Core = instance_from_id(_agent_id)
	if agent._cells:
		_note_shared(agent, true)
	var ticks: int = tick - pieces[-1].tick
	# A keyframe is needed when the inputs do not lead to it, and then they would not lead to the checksum either.
	var is_checked: bool = not _needs_keyframe and ticks % CHECKSUM_TICKS == 0
	if _needs_keyframe or ticks >= PIECE_TICKS or _inputs.size() > MOST_ROWS:
		_begin_piece(agent)
	_inputs.append(["tick", delta, Checksum.of(agent)] if is_checked else ["tick", delta])
	tick += 1
	time += delta
	_between_ticks = 0
	_did = 0


func note(row: Array) -> void:
	var agent: Core = instance_from_id(_agent_id)
	var kind: String = row[0]
	if kind == "swap":
		_edition = ""
		_needs_keyframe = true
	if not agent._is_busy:
		_between_ticks += 1
		if _between_ticks > MOST_BETWEEN_TICKS:
			_needs_keyframe = true
			return
	if kind in RUN_CODE:
		_note_shared(agent, false)
	match kind:
		"set":
			var variable: Dictionary = agent._tables.blackboard.get(row[1], {})
			if row[3] == null and variable.has("shared"):
				_seen[agent._cells[variable.shared]] = agent._cells[variable.shared].writes
		"send", "raise":
			var event: Event = row[1]
			row = [kind, event.name, event.payload] if event.payload else [kind, event.name]
		"holders":
			var members: Array = Array(row[3]).slice(0, 8)
			row[3] = members.map(func(id: int) -> String: return name_of(instance_from_id(id)))
			row[4] = _key_id(agent, row[4])
		"reset":
			row.append(_flags_seen_by_others(agent))
		"destroyed":
			if Names.of(row[1]) == null or _inputs.slice(-1) == [[kind, Names.of(row[1])]]:
				return
			row[1] = Names.of(row[1])
	_inputs.append(_plain(row))
	_did = _did + 1 if agent._is_busy and kind in EFFECTS else 0


func note_call(row: Array, result: Variant, threw: String) -> void:
	if _seen:
		_note_shared(instance_from_id(_agent_id), false)
	# A callback returns nothing, so only what it does matters. A replay has to know of each cancel, though.
	if row[0] == "hook" and row[1] != "task" and _did == 0 and not threw:
		return
	if row[0] == "answer" and row[2]:
		row[2] = _plain(row[2])
	row.append(_did)
	row.append(result if typeof(result) <= TYPE_STRING else _plain(result))
	if threw:
		row.append(threw)
	_inputs.append(row)
	_did = 0


## The keys of a piece that a file and the socket have in common, as JSON without its braces.
func piece_text(piece: Piece) -> String:
	var head: Dictionary = {"tick": piece.tick, "time": piece.time, "snapshot": piece.snapshot, "standing": piece.standing}
	return Json.write(head).substr(1).left(-1) + ',"inputs":' + rows_text(piece.inputs)


func rows_text(rows: Array) -> String:
	return Json.write(rows.map(_spelled_row))


func write_trace() -> String:
	var editions: Array[String] = []
	var lines: Array[String] = []
	for piece: Piece in pieces:
		if not editions.has(piece.edition):
			editions.append(piece.edition)
		lines.append('{"graph":%d,%s}' % [editions.find(piece.edition), piece_text(piece)])
	var words: Array = [_has_dropped, ",\n".join(editions), ",\n".join(lines)]
	return '{"statewoodTrace":1,"dropped":%s,\n"graphs":[\n%s\n],\n"pieces":[\n%s\n]}\n' % words


func _begin_piece(agent: Core) -> void:
	var piece: Piece = Piece.new()
	if not _edition:
		_edition = _describe(agent)
	piece.tick = tick
	piece.time = time
	piece.edition = _edition
	piece.snapshot = Capture.new(agent).all()
	piece.snapshot.paused = false
	for each: Dictionary in Format.values_in(piece.snapshot):
		each.value = agent._tables.type(each.type).mapped(each.value, Names.of, Type.save_number)
	for node: Dictionary in piece.snapshot.running:
		var _had: bool = Dictionary(node.get("task", {})).erase("result")
	# The owner never changes, so it is a standing answer, and reading it costs nothing.
	if agent._tables.rows.hasOwner:
		piece.standing = [["standing", "self", Names.of(agent._owner)]]
	pieces.append(piece)
	_inputs = piece.inputs
	_needs_keyframe = false
	var rows: int = pieces.reduce(func(sum: int, each: Piece) -> int: return sum + each.inputs.size() + PIECE_TICKS, 0)
	while pieces.size() > 2 and (rows > MOST_ROWS or time - pieces[1].time >= SECONDS_KEPT):
		rows -= pieces[0].inputs.size() + PIECE_TICKS
		pieces.remove_at(0)
		_has_dropped = true


func _describe(agent: Core) -> String:
	var previewed: Array = ["self"]
	for at: int in agent._supplied.size():
		if agent._supplied[at] == 0:
			previewed.append(agent._tables.hosts[at].name)
	for row: Dictionary in agent._tables.rows.objectFields if agent._options.get("previews") else []:
		previewed.append(row.name)
	var words: Array = [agent._tables.source, Json.write(agent._tables.rows.variants), Json.write(previewed)]
	return '{"graph":%s,"variant":%s,"bound":[],"previewed":%s}' % words


## Notes the shared values that others have changed. Before a tick it notes them [param all], so that an edited graph
## which writes other values is still given the squad's.
func _note_shared(agent: Core, all: bool) -> void:
	for row: Dictionary in agent._tables.shared:
		var cell: Cell = agent._cells[row.shared]
		var is_news: bool = cell.writer != _agent_id and _seen.get(cell) != cell.writes
		_seen[cell] = cell.writes
		if is_news or (all and not row.isConst):
			var writer: Core = instance_from_id(cell.writer) if is_news else null
			_inputs.append(["shared", row.name, _plain(agent._read(row))] + ([name_of(writer)] if writer else []))
			_did += 1


func _flags_seen_by_others(agent: Core) -> Variant:
	var names: Array = []
	for row: Dictionary in agent._tables.shared:
		if row.type == "flag" and agent._read(row) and not agent._cells[row.shared].read():
			names.append(row.name)
	return agent._as_ref(names) if names else null


## As a scenario spells the key. Text that spells another kind of key is quoted.
func _key_id(agent: Core, key: Variant) -> Variant:
	if typeof(key) == TYPE_OBJECT or key == null:
		return key
	if is_same(key, true):
		return null
	var text: String = agent._printed(key)
	if key is Array:
		return "[%s]" % text
	var is_other: bool = text.left(1) in ['"', "["] or text in ["true", "false", "NaN", agent._printed(text.to_float())]
	return '"%s"' % text if key is String and is_other else text


## A copy with names in place of objects, and pairs in place of maps.
func _plain(value: Variant) -> Variant:
	if value is Array:
		var list: Array = []
		for each: Variant in value:
			list.append(each if typeof(each) <= TYPE_STRING else _plain(each))
		return list
	if value is Dictionary:
		return Dictionary(value).keys().map(func(key: Variant) -> Array: return [_plain(key), _plain(value[key])])
	return null if value == null else Names.of(value)


func _spelled_row(row: Array) -> Array:
	var spelled: Array = _spelled(row)
	# A ref's null is a value, and any other is an absent field.
	while spelled[-1] == null and not (spelled.size() == 3 and row[0] in ["set", "shared"]):
		spelled.remove_at(spelled.size() - 1)
	return spelled


func _spelled(value: Variant) -> Variant:
	if value is Array:
		return Array(value).map(_spelled)
	return {"number": Type.save_number(value)} if value is float and Type.save_number(value) is String else value
