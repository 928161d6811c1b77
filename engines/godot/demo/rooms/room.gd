extends NavigationRegion2D
## Builds a room's walls, and the navigation mesh round them. Tab goes to the other room, and R starts this one again.

const HELP: String = "Arrows: move    Space: strike    Tab: other room    R: again"
const HELP_IN_CHINESE: String = "方向键：移动    空格：攻击    Tab：换房间    R：重来"

@export var size: Vector2
@export var walls: Array[Rect2]
@export_file("*.tscn") var other_room: String


func _ready() -> void:
	var source: NavigationMeshSourceGeometryData2D = NavigationMeshSourceGeometryData2D.new()
	source.add_traversable_outline(_corners(Rect2(Vector2.ZERO, size)))
	var body: StaticBody2D = StaticBody2D.new()
	for wall: Rect2 in walls + _edges():
		var shape: CollisionPolygon2D = CollisionPolygon2D.new()
		shape.polygon = _corners(wall)
		body.add_child(shape)
		source.add_obstruction_outline(shape.polygon)
	add_child(body)
	var mesh: NavigationPolygon = NavigationPolygon.new()
	mesh.agent_radius = Character.RADIUS + 3.0
	NavigationServer2D.bake_from_source_geometry_data(mesh, source)
	navigation_polygon = mesh

	var camera: Camera2D = Camera2D.new()
	camera.position = size / 2.0
	camera.zoom = Vector2.ONE * get_viewport_rect().size.x / size.x
	add_child(camera)
	var help: Label = Label.new()
	help.text = HELP_IN_CHINESE if OS.get_locale_language() == "zh" else HELP
	help.position = Vector2(12.0, get_viewport_rect().size.y - 30.0)
	var layer: CanvasLayer = CanvasLayer.new()
	layer.add_child(help)
	add_child(layer)


func _draw() -> void:
	for wall: Rect2 in walls:
		draw_rect(wall, Color.SLATE_GRAY)


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event
	if key.pressed and key.keycode in [KEY_TAB, KEY_R]:
		var _error: int = get_tree().change_scene_to_file(other_room if key.keycode == KEY_TAB else scene_file_path)


func _edges() -> Array[Rect2]:
	return [Rect2(-9, 0, 9, size.y), Rect2(size.x, 0, 9, size.y), Rect2(0, -9, size.x, 9), Rect2(0, size.y, size.x, 9)]


func _corners(rect: Rect2) -> PackedVector2Array:
	return [rect.position, Vector2(rect.end.x, rect.position.y), rect.end, Vector2(rect.position.x, rect.end.y)]
