extends RefCounted
## JSON whose numbers are exact, and whose keys stay in order. Save a snapshot with this, and not with [JSON].

const Numbers = preload("numbers.gd")

## The key of an object that holds a long numeral as text, while Godot parses the rest.
const MARK: String = "$numeral"

static var _long_numeral: RegEx = RegEx.create_from_string(
	r'"(?:[^"\\]++|\\.)*+"(*SKIP)(*F)|-?\d[\d.]*+[eE][+-]?\d+|-?\d[\d.]{15,}'
)
static var _escaped: RegEx = RegEx.create_from_string(r'[\x01-\x1f"\\]')


## Gives null if the text is not JSON.
static func read(text: String) -> Variant:
	var parser: JSON = JSON.new()
	var marked: String = _long_numeral.sub(text.trim_prefix("\ufeff"), '{"$%s":"$0"}' % MARK, true)
	return _unmarked(parser.data) if parser.parse(marked) == OK else null


static func write(value: Variant) -> String:
	match typeof(value):
		TYPE_NIL:
			return "null"
		TYPE_BOOL, TYPE_INT:
			return str(value)
		TYPE_FLOAT:
			var number: float = value
			return Numbers.to_text(number) if is_finite(number) else "null"
		TYPE_DICTIONARY:
			var entries: Array[String] = []
			for key: Variant in value:
				entries.append(_quoted(str(key)) + ":" + write(value[key]))
			return "{" + ",".join(entries) + "}"
	if typeof(value) < TYPE_ARRAY:
		return _quoted(str(value))
	var items: Array[String] = []
	for item: Variant in value:
		items.append(write(item))
	return "[" + ",".join(items) + "]"


static func _quoted(text: String) -> String:
	if _escaped.search(text) == null:
		return '"' + text + '"'
	var escaped: String = text.replace("\\", "\\\\").replace('"', '\\"')
	for code: int in range(1, 32):
		escaped = escaped.replace(char(code), "\\u%04x" % code)
	return '"' + escaped + '"'


static func _unmarked(value: Variant) -> Variant:
	if value is Dictionary:
		var record: Dictionary = value
		if record.has(MARK):
			return Numbers.from_text(str(record[MARK]))
		for key: Variant in record:
			if typeof(record[key]) >= TYPE_DICTIONARY:
				record[key] = _unmarked(record[key])
	elif value is Array:
		var list: Array = value
		for at: int in list.size():
			if typeof(list[at]) >= TYPE_DICTIONARY:
				list[at] = _unmarked(list[at])
	return value
