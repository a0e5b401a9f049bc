-- Writes scripts/types/: the schema and the hook API as lua-language-server reads them.

local answers = require "engine.answers"
local api = require "engine.api"
local hooks = require "engine.hooks"
local kicks = require "engine.kicks"
local literal = require "engine.literal"
local merge = require "engine.merge"
local native = require "engine.native"
local schema = require "engine.schema"

local annotations = {}

local NOTICE = "-- Generated from scripts/engine/ by `make test ONLY=generated UPDATE=1`."

local PRELUDE = [[
---Ticks, or a time such as "500ms" or "0.5s".
---@alias mino.Delay number|string

---"500ms" or "48 ticks" a row; "4/256G" or "20G" rows a tick.
---@alias mino.Speed string

---"#ffaa00", "#FA0", { 255, 170, 0 } or 0xffaa00.
---@alias mino.Color string|integer|integer[]

---{ x, y }, with x to the right and y up.
---@alias mino.Offset integer[]

---Rows from the top, "#" for a cell and "." for none: a list, or one long string.
---@alias mino.Picture string|string[]

---A piece as a dealer names it, perhaps with colours for all its cells or for its letters.
---@alias mino.Dealt string|{ name: string, color?: mino.Color, colors?: table<string, mino.Color> }

---The offsets that a turn tries.
---@alias mino.KickList mino.Offset[]|"never"

---One list of offsets, or a list for each turn such as ["0R"].
---@alias mino.KickTable mino.KickList|table<string, mino.KickList|false|mino.Change>

---One table for all pieces, or one by the name of each and `all` for the rest.
---@alias mino.Kicks mino.KickTable|table<string, mino.KickTable|false|mino.Change>

---What `replace` and `modify` return.
---@class (exact) mino.Change: userdata

---No value has this type, so a key that the rules lack is flagged.
---@class (exact) mino.NoSuchKey
---@field no_such_key true

---This table in place of what was inherited, rather than merged with it.
---@param value table
---@return mino.Change
function replace(value) end

---What the function makes of the inherited value.
---@param change fun(old: any, rules: table): any
---@return mino.Change
function modify(change) end

---A list of so many items, each drawn as by `list[math.random(#list)]`.
---@generic T
---@param list T[]
---@param count integer
---@return T[]
function math.sample(list, count) end

---A copy of a list, in a random order.
---@generic T
---@param list T[]
---@return T[]
function math.shuffled(list) end
]]

local TYPES = {
  boolean = "boolean", integer = "integer", number = "number", string = "string", option = "any",
  color = "mino.Color", delay = "mino.Delay", speed = "mino.Speed", offset = "mino.Offset",
  shape = "mino.Picture", shapes = "mino.Picture|mino.Picture[]", kicks = "mino.Kicks",
  extends = "string|string[]",
}

---@param choices string[]
---@return string
local function one_of(choices)
  return '"' .. table.concat(choices, '"|"') .. '"'
end

local HOOKS = {} ---@type table<string, engine.Hook> by key path
for _, key in ipairs(hooks.keys) do HOOKS[key.path] = key.node.hook end

---@param hook engine.Hook
---@return string
local function function_type(hook)
  local rest = hook.event and ", " .. (api.arguments[hook.event] or ("event: mino." .. hook.event))
  local gives = hook.answer and ": " .. answers[hook.answer].type
  return ("fun(game: mino.Game%s)%s"):format(rest or "", gives or "")
end

---@param path string
---@return string
local function hook_type(path)
  local hook = HOOKS[path]
  return hook.alias and "mino." .. hook.alias or "(" .. function_type(hook) .. ")"
end

local write_record

---@param out string[] gets the classes that the type refers to
---@param node engine.Node
---@param path string
---@return string
local function type_of(out, node, path)
  local kind = node.type
  if kind == "function" then return hook_type(path) end
  if kind == "record" then return write_record(out, node, path) end
  if node.choices == native.actions then return "mino.Action" end
  if node.choices then return one_of(node.choices) end
  if not node.of then return TYPES[kind] or error("no annotation for the type " .. kind) end
  local item = type_of(out, node.of, path)
  if kind == "list" or kind == "order" then return ("(%s)[]"):format(item) end
  local key = node.keys and type_of(out, node.keys, path) or "string"
  local map = ("table<%s, %s>"):format(key, item == "any" and item or item .. "|false|mino.Change")
  return kind == "listeners" and item .. "|" .. map or map
end

---@param out string[]
---@param record engine.Node
---@param path string
---@return string name
function write_record(out, record, path)
  local name = path == "" and "mino.Rules" or "mino.rules." .. path
  local lines = { "---@class (exact) " .. name }
  for _, node in ipairs(record) do
    local inner = merge.path(path, node.key)
    local types = type_of(out, node, inner)
      .. (node.decider and "|" .. hook_type(inner) or "")
      .. (node.optional and "|false" or "")
      .. (node.own and "" or "|mino.Change")
    local default = node.default ~= nil and (" Default: `%s`."):format(literal(node.default))
    lines[#lines + 1] = ("---@field %s? %s # %s%s"):format(node.key, types, node.doc, default or "")
  end
  lines[#lines + 1] = "---@field [string] mino.NoSuchKey\n"
  out[#out + 1] = table.concat(lines, "\n")
  return name
end

---@param class engine.Class
---@return string
local function class_text(class)
  local exact = class.open and "" or "(exact) "
  local lines = { "---" .. class.doc, ("---@class %smino.%s"):format(exact, class.name) }
  for _, member in ipairs(class) do
    local takes = member.takes and member.takes ~= "" and ", " .. member.takes or ""
    local gives = member.gives and ": " .. member.gives or ""
    local written = member.type or ("fun(self: mino.%s%s)%s"):format(class.name, takes, gives)
    lines[#lines + 1] = ("---@field %s %s # %s"):format(member.key, written, member.doc)
  end
  if class.open then lines[#lines + 1] = "---@field [string] any" end
  return table.concat(lines, "\n") .. "\n"
end

---@param choice engine.Class
---@return string
local function choice_text(choice)
  local lines = { "---" .. choice.doc, "---@alias mino." .. choice.name }
  for _, member in ipairs(choice) do
    lines[#lines + 1] = ('---| "%s" # %s'):format(member.key, member.doc)
  end
  return table.concat(lines, "\n") .. "\n"
end

---The text of mino.lua.
---@return string
function annotations.definitions()
  local out = { "---@meta _\n" .. NOTICE .. "\n-- luacheck: ignore\n", PRELUDE }
  out[#out + 1] = "---@alias mino.Action " .. one_of(native.actions) .. "|string"
  out[#out + 1] = "---@alias mino.Orientation " .. one_of(kicks.orientations)
  for _, hook in pairs(HOOKS) do
    if hook.alias then
      out[#out + 1] = ("---@alias mino.%s %s"):format(hook.alias, function_type(hook))
    end
  end
  out[#out + 1] = ""
  for _, choice in ipairs(api.choices) do out[#out + 1] = choice_text(choice) end
  for _, class in ipairs(api.objects) do out[#out + 1] = class_text(class) end
  out[#out + 1] = class_text(api.pen)
  for _, class in ipairs(api.tables) do out[#out + 1] = class_text(class) end
  write_record(out, schema, "")
  return table.concat(out, "\n")
end

---The text of a file that leads the server from `require "mino.NAME"` to lib/NAME.lua.
---@param name string
---@return string
function annotations.signpost(name)
  return ('---@meta mino.%s\n%s\n\nreturn require "lib.%s"\n'):format(name, NOTICE, name)
end

return annotations
