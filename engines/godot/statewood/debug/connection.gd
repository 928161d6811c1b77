extends RefCounted
## The game's socket, which keeps trying to reach `statewood edit` on this computer.

signal requested(request: Dictionary)
signal lost

const Json = preload("../json.gd")
const Problems = preload("../problems.gd")

const PROTOCOL: int = 1
const USUAL_PORT: int = 4170
const BAD_HELLO: int = 4000
const RETRY_MILLISECONDS: int = 1000
## Godot drops what overflows its buffers, and theirs hold only 64 kB by default.
const BUFFER_BYTES: int = 1 << 24
## With more than this still to go out, nothing is added.
const MOST_BUFFERED: int = 1_000_000

var allows_control: bool = false:
	set(value):
		# The editor learns it only from the greeting.
		if value != allows_control and _is_open:
			_socket.close()
		allows_control = value

var _port: int = USUAL_PORT
var _socket: WebSocketPeer
var _is_open: bool = false
var _retry_at: int = 0

@warning_ignore_start("return_value_discarded")


func _init() -> void:
	_port = ProjectSettings.get_setting("statewood/port", USUAL_PORT)
	if OS.has_environment("STATEWOOD_PORT"):
		_port = OS.get_environment("STATEWOOD_PORT").to_int()


func has_room() -> bool:
	if not _is_open or _socket.get_ready_state() != WebSocketPeer.STATE_OPEN:
		return false
	if _socket.get_current_outbound_buffered_amount() < MOST_BUFFERED:
		return true
	_say("the editor is not keeping up, so it may miss some ticks. The game runs on.")
	return false


## [param keys] are those of a JSON object, without its braces.
func send(editor: int, type: String, keys: String) -> void:
	_socket.send_text('{"type":"%s","editor":%d,%s}' % [type, editor, keys])


func poll() -> void:
	if _socket == null:
		if _port > 0 and Time.get_ticks_msec() >= _retry_at:
			_socket = WebSocketPeer.new()
			_socket.inbound_buffer_size = BUFFER_BYTES
			_socket.outbound_buffer_size = BUFFER_BYTES
			_socket.connect_to_url("ws://127.0.0.1:%d/live" % _port)
		return
	_socket.poll()
	if _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		_drop()
	elif _socket.get_ready_state() == WebSocketPeer.STATE_OPEN:
		if not _is_open:
			_is_open = true
			var name: String = ProjectSettings.get_setting("application/config/name", "")
			var hello: Dictionary = {"type": "hello", "protocol": PROTOCOL, "name": name if name else "Godot"}
			_socket.send_text(Json.write(hello.merged({"control": allows_control, "builds": "godot"})))
		while _socket.get_available_packet_count() > 0:
			var request: Variant = Json.read(_socket.get_packet().get_string_from_utf8())
			if request is Dictionary:
				requested.emit(request)


func _drop() -> void:
	if _socket.get_close_code() == BAD_HELLO:
		Problems.report(_socket.get_close_reason())
	elif _is_open and _socket.get_close_code() != 1000:
		_say("the editor has gone. The game runs on, and connects again when it is back.")
	_socket = null
	_retry_at = Time.get_ticks_msec() + RETRY_MILLISECONDS
	if _is_open:
		_is_open = false
		lost.emit()


func _say(message: String) -> void:
	if Problems.is_new(message):
		print("statewood: ", message)
