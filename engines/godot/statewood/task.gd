class_name StatewoodTask
extends RefCounted
## One run of a task. The task's function gets it from [code]ai.task[/code], before its first [code]await[/code].

## The graph has moved on. Nothing can stop a coroutine, so look at [member is_cancelled] after each [code]await[/code].
signal cancelled

## What a task's function returns.
enum Status { SUCCESS = 1, FAILURE = 2, RUNNING = 3 }

var is_cancelled: bool = false
## The game's own notes for this run. A snapshot does not keep them.
var data: Dictionary = {}

## A Status once it has ended, and until then 0.
var outcome: int = 0
## What its coroutine has returned, in a list, until the next poll.
var late_answer: Array = []
var is_awaited: bool = false
## Tells the agent that there is more to the next poll than a call.
var on_news: Callable


## Ends it with success, when it is next polled.
func finish() -> void:
	_end(Status.SUCCESS)


func fail() -> void:
	_end(Status.FAILURE)


func cancel() -> void:
	is_cancelled = true
	cancelled.emit()


## [param pending] is a signal, or a coroutine that has begun to wait.
func wait_for(pending: Variant) -> void:
	is_awaited = true
	if pending is Signal:
		_take_late_answer(await pending)
		return
	# An await would hold the coroutine, which holds its waiter: if it never ended, neither would be freed.
	var coroutine: Object = pending
	var _error: int = coroutine.connect(&"completed", _take_late_answer)


func _take_late_answer(answer: Variant) -> void:
	late_answer = [answer]


func _end(result: int) -> void:
	if outcome == 0:
		outcome = result
	if on_news.is_valid():
		on_news.call()
