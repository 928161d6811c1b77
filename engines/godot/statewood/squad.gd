class_name StatewoodSquad
extends RefCounted
## Agents that share variables, claim places and tell each other of events. They may run different graphs.

const Cell = preload("cell.gd")
const Format = preload("saving/format.gd")
const Lost = preload("lost.gd")
const Problems = preload("problems.gd")
const Tables = preload("tables.gd")
const Type = preload("type.gd")

## What [method restore] could not bring back.
var mismatches: Array[Dictionary] = []
## Whether [method get_value] gives a Vector3. It follows the latest member.
var is_3d: bool = false

var cells: Dictionary[String, Cell] = {}
## Instance ids, so that a squad keeps no agent alive.
var members: Dictionary[int, bool] = {}
## By claim and key: how many times each member holds it.
var _holders: Dictionary[Array, Dictionary] = {}

@warning_ignore_start("unsafe_call_argument", "return_value_discarded")


func get_value(name: String) -> Variant:
	if not _has(name):
		return null
	return cells[name].type.to_game(Lost.without(cells[name].read()), is_3d)


func set_value(name: String, value: Variant) -> void:
	if not _has(name):
		return
	var cell: Cell = cells[name]
	var fitted: Variant = cell.type.fit(value)
	if cell.is_const:
		Problems.report('"%s" is const. Give it in a variant, or before the agent starts.' % name)
	elif Type.is_misfit(fitted):
		Problems.report('"%s" has to be a %s, but is given %s.' % [name, cell.type.text, Problems.show(value)], name)
	else:
		cell.write(fitted, 0)


## The shared variables. [param save_ref] gives JSON that stands for an object.
func snapshot(save_ref: Callable = Callable()) -> Dictionary:
	var saved: Array = []
	for name: String in cells:
		var cell: Cell = cells[name]
		var each: Dictionary = {"name": name, "type": cell.type.text, "value": Lost.without(cell.read())}
		if cell.type.text == "flag":
			each.counts = [cell.value, cell.cleared]
		if cell.is_const:
			each["const"] = true
		if cell.is_given:
			each.given = true
		Format.encode(each, save_ref)
		saved.append(each)
	return {"statewoodSquad": 1, "variables": saved}


## Do this before its members are restored. Gives false, and changes nothing, if the snapshot is damaged.
func restore(saved: Variant, restore_ref: Callable = Callable()) -> bool:
	var checked: Dictionary = Format.read_squad(saved, restore_ref)
	mismatches.clear()
	for each: Dictionary in checked.get("variables", []):
		var cell: Cell = Cell.new(Type.new(each.type), each.value, each.get("const", false))
		cell.is_restored = true
		# Members hold the cell that it has already.
		if cells.has(each.name) and cells[each.name].type.text == each.type:
			cells[each.name].write(each.value, 0)
			cell = cells[each.name]
		cell.is_given = each.get("given", false)
		if each.type == "flag" and len(each.get("counts", [])) == 2:
			cell.value = float(each.counts[0])
			cell.cleared = each.counts[1]
		if each.get("lost"):
			mismatches.append(Format.mismatch("lost-ref", "", each.name))
		cells[each.name] = cell
	return not checked.is_empty()


## Reports a variable that the graph declares with another type than the squad has.
func suits(tables: Tables) -> bool:
	for row: Dictionary in tables.shared:
		var cell: Cell = cells.get(row.name)
		if cell and cell.type.text != row.type and not (cell.is_restored and tables.carries_over(cell.type.text, row.type)):
			var words: Array = [tables.name, row.name, row.type, cell.type.text]
			Problems.report('%s declares the shared "%s" as %s, but the squad has it as %s. Make them agree.' % words)
			return false
	return true


## Adds those that it lacks.
func cells_for(tables: Tables) -> Array[Cell]:
	var found: Array[Cell] = []
	for row: Dictionary in tables.shared:
		var type: Type = tables.type(row.type)
		var cell: Cell = cells.get(row.name)
		for old: String in row.get("formerly", []) if cell == null else []:
			if cells.has(old) and not tables.blackboard.has(old) and len(tables.rows.heirs.variables[old]) == 1:
				cell = cells[old]
		if cell == null or not tables.carries_over(cell.type.text, row.type):
			cell = Cell.new(type, type.load_value(row.initial), row.isConst)
		cell.type = type
		cell.is_restored = false
		cells[row.name] = cell
		found.append(cell)
	return found


func hold(member: int, claim: String, key: Variant) -> void:
	if key != null:
		var counts: Dictionary = _holders.get_or_add(_place_of(claim, key), {})
		counts[member] = counts.get(member, 0) + 1


func release(member: int, claim: String, key: Variant) -> void:
	var counts: Dictionary = _holders.get(_place_of(claim, key), {})
	if counts.get(member, 0) > 1:
		counts[member] -= 1
	elif counts.erase(member) and counts.is_empty():
		_holders.erase(_place_of(claim, key))


## The longest holder comes first.
func others_holding(member: int, claim: String, key: Variant) -> Array[int]:
	var others: Array[int] = []
	for holder: int in _holders.get(_place_of(claim, key), {}):
		if holder != member and is_instance_id_valid(holder):
			others.append(holder)
	return others


## NaN is one key, though it does not equal itself.
func _place_of(claim: String, key: Variant) -> Array:
	var has_nan: bool = (key is float and is_nan(key)) or (key is Array and is_nan(key[0] + key[1] + key[2]))
	return [claim, "NaN", str(key)] if has_nan else [claim, key]


func _has(name: String) -> bool:
	if not cells.has(name):
		Problems.unknown("shared variable", name, cells.keys())
	return cells.has(name)
