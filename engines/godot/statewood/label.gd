extends Node
## Displays an agent's active path over its character, in 2D or in 3D.

const PIXELS_ABOVE: float = 12.0
const METERS_ABOVE: float = 2.2

var _character: Node
var _label: Node


func _init(character: Node) -> void:
	_character = character
	if character is Node3D:
		var label: Label3D = Label3D.new()
		label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		label.no_depth_test = true
		_label = label
	else:
		var label: Label = Label.new()
		label.label_settings = LabelSettings.new()
		label.label_settings.font_size = 14
		label.label_settings.outline_size = 4
		label.label_settings.outline_color = Color.BLACK
		label.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
		_label = label
	# A state's id is not a key of the game's translations.
	_label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_child(_label)


## It is below a plain Node, so that it does not turn with the character.
func _process(_delta: float) -> void:
	var place: Variant = _character.get(&"global_position") if is_instance_valid(_character) else null
	if place is Vector3:
		_label.set(&"position", place + Vector3.UP * METERS_ABOVE)
	elif place is Vector2:
		# It keeps its size on the screen, however the camera zooms.
		var label: Label = _label
		label.scale = Vector2.ONE / label.get_canvas_transform().get_scale()
		var size: Vector2 = label.get_minimum_size() * label.scale
		label.position = place - Vector2(size.x / 2.0, size.y + PIXELS_ABOVE)


func show_path(path: String) -> void:
	_label.set(&"text", path)
