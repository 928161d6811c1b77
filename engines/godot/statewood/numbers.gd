extends RefCounted
## Numbers as text, exactly as JavaScript writes and reads them. Godot's own routines are often a digit off.

const LIMB: int = 1_000_000_000
const HIDDEN_BIT: int = 1 << 52
const INFINITE_BITS: int = 0x7FF << 52
## A game repeats a few numbers, such as the length of a tick, very often.
const MOST_REMEMBERED: int = 4096

## A literal would not do: Godot takes it and 0.0 for one constant.
static var negative_zero: float = from_bits(1 << 63)
static var _texts: Dictionary[float, String] = {}
static var _values: Dictionary[String, float] = {}


static func bits_of(value: float) -> int:
	return PackedFloat64Array([value]).to_byte_array().decode_s64(0)


static func from_bits(bits: int) -> float:
	return PackedInt64Array([bits]).to_byte_array().decode_double(0)


static func is_negative_zero(value: float) -> bool:
	return value == 0.0 and 1.0 / value < 0.0


## The shortest text that reads back as the number.
static func to_text(value: float) -> String:
	if is_nan(value):
		return "NaN"
	if value < 0.0:
		return "-" + to_text(-value)
	if value == INF:
		return "Infinity"
	if value < 1e15 and value == floorf(value):
		return str(int(value))
	if not _texts.has(value):
		if _texts.size() >= MOST_REMEMBERED:
			_texts.clear()
		_texts[value] = _shortest(bits_of(value))
	return _texts[value]


## The nearest number to a numeral of JSON.
static func from_text(text: String) -> float:
	if text.begins_with("-"):
		return from_text(text.substr(1)) * -1.0
	if not _values.has(text):
		if _values.size() >= MOST_REMEMBERED:
			_values.clear()
		_values[text] = _nearest(text.to_lower())
	return _values[text]


static func _whole_of(bits: int) -> int:
	return (bits & (HIDDEN_BIT - 1)) | (HIDDEN_BIT if bits >= HIDDEN_BIT else 0)


static func _power_of(bits: int) -> int:
	return maxi(bits >> 52, 1) - 1075


## All the digits of `whole * 2 ** power`. The last `-power` of them come after the point.
@warning_ignore_start("integer_division")
static func _digits(whole: int, power: int) -> String:
	var limbs: Array[int] = [whole % LIMB, whole / LIMB]
	var left: int = absi(power)
	while left > 0:
		var factor: int = (2 if power > 0 else 5) ** mini(left, 12)
		var carry: int = 0
		for at: int in limbs.size():
			carry += limbs[at] * factor
			limbs[at] = carry % LIMB
			carry /= LIMB
		limbs.append(carry)
		left -= 12
	var text: String = ""
	for limb: int in limbs:
		text = str(limb).lpad(9, "0") + text
	return text.lstrip("0")


## Tries ever more digits, until some lie between the midpoints to the number's two neighbours.
static func _shortest(bits: int) -> String:
	var whole: int = _whole_of(bits)
	var power: int = _power_of(bits) - 2
	var above: String = _digits(4 * whole + 2, power)
	var length: int = above.length()
	var heads: Array[int] = []
	var has_rest: Array[bool] = []
	var gap_below: int = 1 if whole == HIDDEN_BIT and bits > HIDDEN_BIT else 2
	for digits: String in [_digits(4 * whole - gap_below, power), _digits(4 * whole, power), above]:
		var padded: String = digits.lpad(length, "0").rpad(18, "0")
		heads.append(padded.left(18).to_int())
		has_rest.append(padded.rstrip("0").length() > 18)
	var is_even: bool = whole % 2 == 0
	var unit: int = 10 * LIMB * 10_000_000
	var chosen: int = 0
	while chosen == 0:
		var down: int = heads[1] / unit * unit
		var up: int = down + unit
		var down_fits: bool = down > heads[0] or (down == heads[0] and is_even and not has_rest[0])
		var up_fits: bool = up < heads[2] or (up == heads[2] and (is_even or has_rest[2]))
		var lean: int = 2 * (heads[1] - down) - unit
		var is_up_nearer: bool = lean > 0 or (lean == 0 and (has_rest[1] or down / unit % 2 == 1))
		if up_fits and (is_up_nearer or not down_fits):
			chosen = up
		elif down_fits or unit == 1:
			chosen = down
		unit /= 10
	return _laid_out(str(chosen).rstrip("0"), length + mini(power, 0) + str(chosen).length() - 18)


static func _laid_out(digits: String, point: int) -> String:
	if point > 21 or point <= -6:
		return (digits.insert(1, ".") if digits.length() > 1 else digits) + "e%+d" % (point - 1)
	if point <= 0:
		return "0." + "0".repeat(-point) + digits
	return digits.insert(point, ".") if point < digits.length() else digits.rpad(point, "0")


static func _nearest(text: String) -> float:
	var numeral: String = text.get_slice("e", 0)
	var all: String = numeral.replace(".", "")
	var digits: String = all.lstrip("0")
	var exponent: int = int(clampf(text.get_slice("e", 1).to_float(), -1e9, 1e9)) if "e" in text else 0
	var point: int = numeral.get_slice(".", 0).length() - (all.length() - digits.length()) + exponent
	digits = digits.rstrip("0")
	if digits == "" or point < -330:
		return 0.0
	if point > 310:
		return INF
	var scale: int = point - mini(digits.length(), 18)
	var bits: int = bits_of(digits.left(18).to_int() * pow(10.0, scale >> 1) * pow(10.0, scale - (scale >> 1)))
	while bits < INFINITE_BITS and _rounds_past(digits, point, bits):
		bits += 1
	while bits > 0 and not _rounds_past(digits, point, bits - 1):
		bits -= 1
	return from_bits(bits)


## Whether the numeral is nearer to the next number than to the one with these bits. A tie goes to the even one.
static func _rounds_past(digits: String, point: int, bits: int) -> bool:
	var power: int = _power_of(bits) - 1
	var middle: String = _digits(2 * _whole_of(bits) + 1, power)
	var middle_point: int = middle.length() + mini(power, 0)
	if point != middle_point:
		return point > middle_point
	middle = middle.rstrip("0")
	return bits % 2 == 1 if digits == middle else digits > middle
