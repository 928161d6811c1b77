extends RefCounted
## A number that stands for an agent's snapshot, by which a replay knows that it is still on course.

const Core = preload("../core.gd")
const Numbers = preload("../numbers.gd")
const Type = preload("../type.gd")

const START: int = 0x811C9DC5

@warning_ignore_start("unsafe_call_argument")


static func of(agent: Core) -> int:
	var sum: int = _mix(_number(START, agent._time), agent._random)
	var running: Array[String] = []
	for node: int in agent._active_nodes():
		var row: Dictionary = agent._tables.nodes[node]
		if row.kind == "state":
			sum = _mix(_text(sum, row.id), agent._field(row.ticks))
		else:
			running.append(row.id)
	for id: String in running:
		sum = _text(sum, id)
	for row: Dictionary in agent._tables.blackboard.values():
		if not row.isConst and not row.has("shared"):
			sum = _value(sum, agent._tables.type(row.type), agent._read(row))
	return sum


static func _mix(sum: int, word: int) -> int:
	var mixed: int = (((sum ^ word) & 0xFFFFFFFF) * 0x01000193) & 0xFFFFFFFF
	return mixed ^ (mixed >> 15)


## Processors do not agree on the bits of NaN.
static func _number(sum: int, number: float) -> int:
	var bits: int = 0x7FF8 << 48 if is_nan(number) else Numbers.bits_of(number)
	return _mix(_mix(sum, bits), (bits & ~(1 << 63)) >> 32 | (0x80000000 if bits < 0 else 0))


static func _text(sum: int, text: String) -> int:
	var own: int = START
	var units: PackedByteArray = text.to_utf16_buffer()
	for at: int in range(0, units.size(), 2):
		own = _mix(own, units.decode_u16(at))
	return _mix(sum, own)


static func _value(sum: int, type: Type, value: Variant) -> int:
	match type.kind:
		Type.Kind.NUMBER:
			return _number(sum, value)
		Type.Kind.STRING:
			return _text(sum, value)
		Type.Kind.VECTOR:
			return _number(_number(_number(sum, value[0]), value[1]), value[2])
		Type.Kind.REF:
			return _mix(sum, int(value != null))
		Type.Kind.BOOLEAN:
			return _mix(sum, int(value))
	for each: Variant in value:
		sum = _value(_value(sum, type.key, each), type.item, value[each]) if type.key else _value(sum, type.item, each)
	return _mix(sum, len(value))
