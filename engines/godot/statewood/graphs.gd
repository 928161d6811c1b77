extends RefCounted
## The graphs that the game has loaded.

const Graph = preload("graph.gd")
const Problems = preload("problems.gd")
const Tables = preload("tables.gd")

## By the script that was built for each.
static var loaded: Dictionary[GDScript, Graph] = {}


## Gives null, and says why, if there is no such variant or it was built by another version.
static func variant(built: Dictionary, name: String, source: String) -> Graph:
	if not built.has(name):
		Problems.unknown("variant", name, built.keys())
		return null
	var code: GDScript = built[name]
	if not loaded.has(code):
		if not can_run(code):
			return null
		loaded[code] = Graph.new(Tables.new(code, source))
	return loaded[code]


static func can_run(code: GDScript) -> bool:
	var version: Variant = code.get_script_constant_map().get("OUTPUT_VERSION")
	if version != Tables.VERSION:
		var words: Array = [code.resource_path, version, Tables.VERSION]
		Problems.report("%s has output version %s, but the add-on runs version %d. Build it again." % words)
	return version == Tables.VERSION
