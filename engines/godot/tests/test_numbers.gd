extends SceneTree

const Json = preload("res://ai/statewood/json.gd")
const Numbers = preload("res://ai/statewood/numbers.gd")


func _initialize() -> void:
	var numbers: Array = Json.read(FileAccess.get_file_as_string("res://numbers.json"))
	var bits: Array = numbers.map(func(each: float) -> String: return str(Numbers.bits_of(each)))
	print("facts ", Json.write({"bits": bits, "texts": numbers.map(Numbers.to_text)}))
	quit()
