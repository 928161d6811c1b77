extends Node2D
## A place from which an archer shoots.

@export_range(0.0, 1.0) var protection: float = 0.5


func _draw() -> void:
	draw_rect(Rect2(-9.0, -9.0, 18.0, 18.0), Color.BURLYWOOD.darkened(1.0 - protection), false, 2.0)
