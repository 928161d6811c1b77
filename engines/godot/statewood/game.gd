extends "calls.gd"
## An agent's calls of the game: host functions, fields and tasks. The built code makes the usual call by itself, and
## comes here with any answer that needs a second look.

const Task = preload("task.gd")

const SUCCESS: int = Task.Status.SUCCESS
const FAILURE: int = Task.Status.FAILURE
const RUNNING: int = Task.Status.RUNNING
# A task's handle, which is 0 while it is not running. The built code itself polls one that is POLLED.
const POLLED: int = 1
const NEW: int = 2
const RESTORED: int = 3
const HAS_NEWS: int = 4
const STATUS_NAMES: Dictionary[String, int] = {"success": SUCCESS, "failure": FAILURE, "running": RUNNING}

## Text that says how something went would pass for true.
static var _outcome_word: RegEx = RegEx.create_from_string(
	r"(?i)^(\w+\.)?(run+ing|suc+e(s+(ful)?|ed|eded)|fail(ed|ure)?|err(or)?|blocked|pending|waiting|busy|cancel+ed|aborted"
	+ r"|interrupted|time(d.?)?out|invalid|ok|done|complete(d)?|finished|true|false|yes|no|成功|失败|错误|运行中)$"
)

@warning_ignore_start("unused_private_class_variable", "unsafe_call_argument", "return_value_discarded")
var _host: Object
var _owner: Variant
var _is_3d: bool = false
## The type of the refs whose properties the built code reads by itself, and the owner if it is one of those.
var _direct_type: int = TYPE_OBJECT
var _direct_owner: Object
## For each host function: 0 if the game lacks it, NEW for a task with a start, and otherwise POLLED.
var _supplied: Array[int]
## That of the code which is calling the game.
var _place: int = -1
## The next answer needs a second look, whatever it is.
var _is_unusual: bool = false
## The answer that has just had one was no good. The built code clears this.
var _has_failed: bool = false
var _thrown: String = ""
## By node: the tasks that game code has asked for, or that await.
var _tasks: Dictionary[int, Task] = {}


## If the game has functions that read some fields, the built code reads no property by itself.
func _choose_reading(has_readers: bool) -> void:
	_direct_type = TYPE_MAX if has_readers else TYPE_OBJECT
	_direct_owner = _owner if _owner and typeof(_owner) == _direct_type else null


## Ends a call of game code. Gives what it threw, or "".
func _take_thrown() -> String:
	var thrown: String = _thrown
	_thrown = ""
	_is_unusual = _watcher != null
	return thrown


func _conclude(question: Dictionary, arguments: Array, result: Variant, thrown: String) -> void:
	_has_failed = thrown != ""
	if _has_failed:
		_report_at(_place, thrown, "game-threw", question.name)
	if _watcher:
		var node: String = _tables.nodes[_tables.places[_place].node].id
		_watcher.note_call(["answer", question.name, arguments, node], null if _has_failed else result, thrown)


func _take_answer(host: int, arguments: Array, answer: Variant) -> Variant:
	return _fitted(_tables.hosts[host], arguments, answer)


## As that, for a list of refs. A typed Array needs no look at its items, and so none of the calls that lead there.
func _take_refs(host: int, arguments: Array, answer: Variant) -> Variant:
	if answer is Array and not _is_unusual:
		var given: Array = answer
		if given.get_typed_builtin() == TYPE_OBJECT:
			return Type.copy_objects(given)
	return _take_answer(host, arguments, answer)


func _fitted(question: Dictionary, arguments: Array, answer: Variant) -> Variant:
	var thrown: String = _take_thrown()
	var value: Variant = null
	if question.has("returns"):
		var type: Type = _tables.type(question.returns)
		value = Type.MISFIT
		if not _is_coroutine(answer):
			value = type.fit(_truth_of(answer) if type.kind == Type.Kind.BOOLEAN else answer)
		if Type.is_misfit(value):
			value = type.blank()
			var words: Array = [question.label, Problems.show(answer), type.to_gdscript(_is_3d), type.text]
			thrown = thrown if thrown else "%s gave %s. It has to give a %s, since the graph declares %s." % words
	_conclude(question, arguments, value, thrown)
	return value


func _is_coroutine(answer: Variant) -> bool:
	if typeof(answer) != TYPE_OBJECT or answer == null:
		return false
	var object: Object = answer
	return object.is_class("GDScriptFunctionState")


func _truth_of(answer: Variant) -> Variant:
	if (answer is String or answer is StringName) and _outcome_word.search(answer):
		return Type.MISFIT
	if answer is Array or answer is Dictionary:
		return true
	return true if answer and answer == answer else false


## [param answer] is what the object's property holds, or null if the built code has not read that.
func _take_field(index: int, holder: Variant, answer: Variant) -> Variant:
	var field: Dictionary = _tables.rows.objectFields[index]
	if typeof(answer) != TYPE_NIL or _thrown:
		return _fitted(field, [holder], answer)
	var readers: Dictionary = _options.get("fields", EMPTY_MAP)
	if readers.has(field.name):
		var reader: Callable = readers[field.name]
		answer = reader.call(holder)
	elif holder is String and _options.get("previews"):
		var offered: Array = _offered_answer(field.name, [holder])
		var type: Type = _tables.type(field.returns)
		var previews: Dictionary = field.previews
		if offered.is_empty():
			return type.load_value(previews[holder]) if previews.has(holder) else type.blank()
		answer = offered[0]
	elif (holder is Object or holder is Dictionary) and field.property in holder:
		answer = holder[field.property]
	else:
		var words: Array = [Problems.show(holder), field.property, field.name]
		_thrown = '%s has no property "%s" for %s. Add one, or a reader to the option "fields".' % words
	return _fitted(field, [holder], answer)


## What stands in for the game in a scenario gives its answer in a list, or an empty list to leave it to the preview.
func _offered_answer(question: String, arguments: Array) -> Array:
	var offer: Callable = _options.get("offer", Callable())
	return offer.call(question, arguments) if offer.is_valid() else EMPTY_LIST


func _offer(host: int, arguments: Array, place: int) -> bool:
	_place = place
	return not _offered_answer(_tables.hosts[host].name, arguments).is_empty()


func _to_game(type: String, value: Variant) -> Variant:
	return _tables.type(type).to_game(value, _is_3d)


func _log(values: Array, place: int) -> void:
	var text: String = " ".join(values.map(_printed))
	var listener: Callable = _options.get("on_log", print)
	_place = place
	_has_failed = not _call_back(listener.bind(text), _tables.places[place].node, "onLog", _tables.places[place].hook)


## Runs a function that game code has registered. Gives whether all went well.
func _call_back(callback: Callable, node: int, hook: String, reported_hook: String = hook) -> bool:
	if callback.is_valid():
		callback.call()
	var thrown: String = _take_thrown()
	if thrown:
		_report(node, reported_hook, "game-threw", thrown)
	if _watcher:
		_watcher.note_call(["hook", hook, _tables.nodes[node].id], null, thrown)
	return thrown.is_empty()


func _task_of(node: int) -> Task:
	if not _tasks.has(node):
		_tasks[node] = Task.new()
		_tasks[node].on_news = _note_news.bind(node)
	return _tasks[node]


func _note_news(node: int) -> void:
	_set_field(_tables.nodes[node].task.handle, HAS_NEWS)
	_is_unusual = true


## Calls the function of the node's task that [param phase] names in the tables, if the game has it.
func _call_task(node: int, phase: String) -> Variant:
	var task: Dictionary = _tables.nodes[node].task
	var host: Dictionary = _tables.hosts[task.host]
	if not _host.has_method(host[phase]):
		return null
	var arguments: Array = []
	for at: int in len(task.args):
		arguments.append(_to_game(host.params[at].type, _field(task.args[at])))
	var answer: Variant = _host.callv(host[phase], arguments)
	if not _is_coroutine(answer):
		return answer
	# Godot lets no function hand a coroutine on to its caller.
	return _wait_for(node, answer) if phase == "method" else null


func _wait_for(node: int, pending: Variant) -> Variant:
	_task_of(node).wait_for(pending)
	_note_news(node)
	return RUNNING


## A poll that is more than one call. Gives what `_take_status` takes.
func _poll_slowly(node: int) -> Variant:
	var row: Dictionary = _tables.nodes[node].task
	var handle: int = _field(row.handle)
	if handle == HAS_NEWS:
		var task: Task = _tasks[node]
		if task.outcome != 0 or task.late_answer.is_empty():
			return RUNNING
		if _status_of(task.late_answer[0]) == RUNNING:
			_thrown = "%s gave RUNNING after an await. It has to give SUCCESS or FAILURE." % _tables.hosts[row.host].label
		return task.late_answer[0]
	_set_field(row.handle, POLLED)
	var resumes: bool = handle == RESTORED and _host.has_method(_tables.hosts[row.host].resume)
	var answer: Variant = _call_task(node, "resume" if resumes else "start")
	if _thrown or _field(row.handle) == HAS_NEWS:
		return RUNNING
	var is_status: bool = answer is int or answer is String
	if is_status and _status_of(answer) in [SUCCESS, FAILURE]:
		return answer
	if answer is String and _status_of(answer) == 0 and _outcome_word.search(answer):
		return answer
	return _call_task(node, "method")


## 0 if it has no meaning.
func _status_of(answer: Variant) -> int:
	if answer is int:
		return answer if answer >= SUCCESS and answer <= RUNNING else 0
	if answer is String or answer is StringName:
		return STATUS_NAMES.get(answer, 0)
	return FAILURE if is_same(answer, false) else SUCCESS


func _take_status(node: int, answer: Variant) -> int:
	if not _is_unusual and answer is int and (answer == SUCCESS or answer == FAILURE):
		return answer
	var row: Dictionary = _tables.nodes[node].task
	var status: int = _status_of(answer)
	if answer is Signal or _is_coroutine(answer):
		status = _wait_for(node, answer)
	if _tasks.has(node) and _tasks[node].outcome != 0:
		status = _tasks[node].outcome
	var thrown: String = _take_thrown()
	var host: Dictionary = _tables.hosts[row.host]
	if status == 0 and not thrown:
		thrown = "%s gave %s. It has to give RUNNING, SUCCESS or FAILURE." % [host.label, Problems.show(answer)]
	var fields: Array = row.args
	_conclude(host, fields.map(_field) if _watcher else EMPTY_LIST, STATUSES[status % RUNNING], thrown)
	return status


func _drop_task(node: int) -> void:
	if _tasks.has(node):
		_tasks[node].on_news = Callable()
		_tasks.erase(node)


## The built code clears the task's fields afterwards.
func _cancel_task(node: int, place: int) -> void:
	_place = place
	_call_back(_tell_cancelled.bind(node), node, "task")
	_drop_task(node)


func _tell_cancelled(node: int) -> void:
	if _tasks.has(node):
		_tasks[node].cancel()
	if _supplied[_tables.nodes[node].task.host] != 0:
		_call_task(node, "cancel")
