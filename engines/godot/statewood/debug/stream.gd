extends RefCounted
## One editor's watching of one agent. It sends what is new in the agent's recording.

const Connection = preload("connection.gd")
const Recorder = preload("recorder.gd")

var watch: int
var name: String
## It is null while the game has no agent of that name.
var recorder: Recorder:
	set(value):
		recorder = value
		_piece = null
		_edition = ""

var _piece: Recorder.Piece
var _rows_sent: int = 0
var _edition: String = ""


## Only between ticks, so that the editor is never given half of one. A piece that has been dropped meanwhile is a gap.
func flush(connection: Connection, editor: int, graph: int) -> void:
	for piece: Recorder.Piece in recorder.pieces.slice(maxi(0, recorder.pieces.find(_piece))):
		if not connection.has_room():
			return
		if piece.edition != _edition:
			connection.send(editor, "edition", '"watch":%d,"graph":%d,"edition":%s' % [watch, graph, piece.edition])
		if piece != _piece:
			connection.send(editor, "piece", '"watch":%d,%s' % [watch, recorder.piece_text(piece)])
		elif piece.inputs.size() > _rows_sent:
			var rows: String = recorder.rows_text(piece.inputs.slice(_rows_sent))
			connection.send(editor, "inputs", '"watch":%d,"inputs":%s' % [watch, rows])
		_edition = piece.edition
		_piece = piece
		_rows_sent = piece.inputs.size()
