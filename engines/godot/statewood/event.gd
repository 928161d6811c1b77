extends RefCounted
## An event, as one graph knows it.

var name: String
## See `eventCode` in the tables.
var code: int
var payload: Dictionary
## The last time at which a buffered event is offered.
var until: float = NAN
