-- A tool: the merged rules as `mino show` gives them.

local faults = require "engine.faults"
local flatten = require "engine.flatten"
local kicks = require "engine.kicks"
local layers = require "engine.layers"
local native = require "engine.native"
local pieces = require "engine.pieces"
local validate = require "engine.validate"

local KEY_WIDTH, VALUE_WIDTH = 24, 32

---@param entry engine.Entry
---@return table
local function value_of(entry)
  local place = faults.at(entry.origin, entry.path, "")
  local value = {
    path = place.path, text = entry.text, file = place.file, line = place.line,
    origin = place.file and "file" or entry.origin and "set" or "default",
  }
  if type(entry.value) ~= "function" then value.value = entry.value end
  return value
end

---@param loaded engine.Loaded
---@return table
local function describe(loaded)
  local about, names = { layers = {}, values = {}, pieces = {} }, {}
  for i, layer in ipairs(loaded.stack) do names[i] = layers.name(layer) end
  about.name = table.concat(names, " + ")
  for i, layer in ipairs(loaded.layers) do
    about.layers[i] = { name = layers.name(layer), file = native.name(layer.file) }
  end
  for i, entry in ipairs(flatten(loaded)) do about.values[i] = value_of(entry) end
  for i, piece in ipairs(pieces.list(loaded.rules)) do
    local drawn = {}
    for k, name in ipairs(kicks.orientations) do drawn[k] = pieces.rows(piece.grids[name]) end
    about.pieces[i] = {
      name = piece.name, letter = piece.letter, color = piece.color, orientations = drawn,
      colors = next(piece.colors) and piece.colors or nil, scale = piece.scale, spare = piece.spare,
    }
  end
  return about
end

---@param text string
---@param width integer
---@return string
local function padded(text, width)
  return text .. (" "):rep(math.max(width - (utf8.len(text) or #text), 0) + 2)
end

---A piece's name over its four orientations, side by side.
---@param piece table
---@return string[]
local function picture(piece)
  local size = #piece.orientations[1]
  local lines = { pieces.title(piece) }
  for y = 0, size do
    local parts = {}
    for i, rows in ipairs(piece.orientations) do
      parts[i] = padded(y == 0 and kicks.orientations[i] or rows[y]:gsub(".", "%0 "), 2 * size)
    end
    lines[#lines + 1] = "  " .. table.concat(parts)
  end
  return lines
end

---@param about table
---@return string[]
local function lines_of(about)
  local out, short, uses = { about.name, "", "Layers, base first:" }, {}, {}
  for _, layer in ipairs(about.layers) do
    out[#out + 1] = "  " .. padded(layer.name, KEY_WIDTH - 2) .. layer.file
    short[layer.file] = layer.file:match("[^/]*$")
    uses[short[layer.file]] = (uses[short[layer.file]] or 0) + 1
  end
  out[#out + 1] = ""
  for _, value in ipairs(about.values) do
    local file = value.file and (uses[short[value.file]] == 1 and short[value.file] or value.file)
    local origin = file and file .. (value.line and ":" .. value.line or "")
      or value.origin == "set" and "--set" or "(default)"
    out[#out + 1] = padded(value.path, KEY_WIDTH) .. padded(value.text, VALUE_WIDTH) .. origin
  end
  for _, piece in ipairs(about.pieces) do
    out[#out + 1] = ""
    for _, line in ipairs(picture(piece)) do out[#out + 1] = line:match("^.*%S") end
  end
  return out
end

---@param format "json"|"text"|"svg"
---@return table # an object for JSON; otherwise lines
return function(format)
  local loaded = layers.load()
  faults.raise(validate(loaded))
  local about = describe(loaded)
  if format == "svg" then return require "engine.diagram" (about.name, loaded.rules) end
  return format == "json" and about or lines_of(about)
end
