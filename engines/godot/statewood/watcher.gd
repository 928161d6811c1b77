extends RefCounted
## Is told of all that reaches an agent from outside. The recorder of a debug build is one.


func begin_tick(_delta: float) -> void:
	pass


## A row of a trace that the game brought about, with the graph's own values in it.
func note(_row: Array) -> void:
	pass


## The end of a call of game code. [param row] lacks `did`, `result` and `threw`.
func note_call(_row: Array, _result: Variant, _threw: String) -> void:
	pass
