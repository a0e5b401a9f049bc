-- Lays one layer over the rules so far. The schema says what merges and what replaces. Nothing is
-- checked here: whatever is wrong is carried along, for validation to find.

local kicks = require "engine.kicks"
local marks = require("engine.marks").meanings
local schema = require "engine.schema"
local values = require "engine.values"

local merge = {}

---Where a value came from: a file, or the text of a --set.
---@alias engine.Origin integer|string

---@class engine.Merged
---@field rules table
---@field origins table<string, engine.Origin> by key path; the longest prefix that is here counts
---@field ranks table<string, integer> the order in which names were first seen, by key path
---@field rank_count integer
---@field require fun(name: string): any loads the module of a default
---@field origin? engine.Origin of the layer being laid
---@field waiting? function[] its `modify`s, which run after its plain values
---@field layer_count integer

---@param value any
---@return boolean
function merge.is_mark(value)
  return marks[value] ~= nil
end

---A copy that `modify` may change without touching a library's tables. Rules nest less deeply than
---this goes, and what contains itself stays as it is.
---@param value any
---@param depth integer
---@return any
local function copy(value, depth)
  if type(value) ~= "table" or depth == 0 then return value end
  local result = {}
  for key, item in pairs(value) do result[key] = item == value and item or copy(item, depth - 1) end
  return result
end

---@param path string
---@param key any
---@return string
function merge.path(path, key)
  if type(key) ~= "string" then return ("%s[%s]"):format(path, tostring(key)) end
  return path == "" and key or path .. "." .. key
end

local OPAQUE = { type = "option" }
local BY_TURN = { type = "names", of = OPAQUE }
local KICK_TABLE = { type = "kick_table" }
local BY_PIECE = { type = "names", of = KICK_TABLE }

local lay

---@param merged engine.Merged
---@param path string
local function forget(merged, path)
  local prefix = path .. "."
  for key in pairs(merged.origins) do
    if key:sub(1, #prefix) == prefix then merged.origins[key] = nil end
  end
end

---Gives a record's missing keys their defaults, all the way down.
---@param merged engine.Merged
---@param node engine.Node
---@param value any
---@param functions? boolean also those that come from a module
---@return any
local function filled(merged, node, value, functions)
  local kind = node.type
  if value == nil then
    if node.default_from and functions then
      return merged.require(node.default_from[1])[node.default_from[2]]
    end
    if kind ~= "record" and kind ~= "names" and kind ~= "listeners" then return node.default end
    value = {}
  end
  if type(value) ~= "table" then return value end
  if kind == "record" then
    for _, field in ipairs(node) do
      local item = value[field.key]
      if item == nil and not field.sparse or item ~= nil and (field.of or field.fields) then
        value[field.key] = filled(merged, field, item, functions)
      end
    end
  elseif kind == "names" and node.of.type == "record" then
    for _, item in pairs(value) do filled(merged, node.of, item, functions) end
  end
  return value
end

---The value in effect at a key, in the form that is easiest to change whoever wrote it.
---@param merged engine.Merged
---@param node engine.Node
---@param value any
---@param path string
---@return any
local function inherited(merged, node, value, path)
  local rules = merged.rules
  local turn = path:match("^kicks%.[^.]+%.?(.*)$")
  if value == nil and turn and kicks.form(rules.kicks) == "pieces" then
    value = kicks.turns[turn] and kicks.find(rules.kicks, "all", turn) or rules.kicks.all
  end
  value = copy(filled(merged, node, value, true), 6)
  if node.type == "delay" and type(rules.rate) == "number" then
    return values.delay(value, rules.rate) or value
  end
  if node.wrapped then return node.wrapped(value) end
  return value or node.plain or value
end

---@param merged engine.Merged
---@param node engine.Node
---@param parent table
---@param key any
---@param change function
---@param path string
---@param removable? boolean
local function run_modify(merged, node, parent, key, change, path, removable)
  local old = inherited(merged, node, parent[key], path)
  local new = change(old, merged.rules)
  if new == nil then
    local why = old == nil and "; nothing is inherited at this key" or ""
    values.blame(change, path .. ": the function given to modify returns nothing" .. why)
  end
  parent[key] = nil
  forget(merged, path)
  lay(merged, node, parent, key, new, path, removable)
end

---@param merged engine.Merged
---@param node engine.Node a record, or a collection of names
---@param into table
---@param new table
---@param path string
local function lay_entries(merged, node, into, new, path)
  for key, value in pairs(new) do
    local field = node.of or node.fields[key] or OPAQUE
    local name = key
    if node.type == "listeners" and type(key) ~= "string" then
      name = ("#%d.%s"):format(merged.layer_count, tostring(key))
    end
    local inner = merge.path(path, name)
    if node.of and not merged.ranks[inner] then
      merged.rank_count = merged.rank_count + 1
      merged.ranks[inner] = merged.rank_count
    end
    if field.displaces and new[field.displaces] == nil then into[field.displaces] = nil end
    local removable = node.of and node ~= schema.fields.options or field.type == "listeners"
    if not field.own then lay(merged, field, into, name, value, inner, removable) end
  end
end

---Reshapes inherited kicks so that new ones of this form can go over them key by key.
---@param old any
---@param form string
---@return table
local function spread_kicks(old, form)
  local have = kicks.form(old)
  if have == form then return old end
  if form == "pieces" then return { all = have and old or nil } end
  local spread = {}
  for turn in pairs(have == "list" and kicks.turns or {}) do spread[turn] = old end
  return spread
end

---@param merged engine.Merged
---@param node engine.Node
---@param parent table
---@param key any
---@param new table
---@param path string
local function lay_kicks(merged, node, parent, key, new, path)
  local form, old = kicks.form(new), parent[key]
  if form == "list" or (form == "pieces" and node == KICK_TABLE) then
    if kicks.form(old) ~= "list" then forget(merged, path) end
    parent[key], merged.origins[path] = new, merged.origin
  elseif form == "turns" and node ~= KICK_TABLE and kicks.form(old) == "pieces" then
    old.all = old.all or {}
    for piece in pairs(old) do lay(merged, KICK_TABLE, old, piece, new, merge.path(path, piece)) end
  else
    if not old then merged.origins[path] = merged.origin end
    parent[key] = spread_kicks(old, form --[[@as string]])
    lay_entries(merged, form == "turns" and BY_TURN or BY_PIECE, parent[key], new, path)
  end
end

---Lays `new` over parent[key]. Every map in the result is the merge's own, never a script's.
---@param merged engine.Merged
---@param node engine.Node
---@param parent table
---@param key any
---@param new any
---@param path string
---@param removable? boolean false removes the entry
function lay(merged, node, parent, key, new, path, removable)
  local meaning, kind = marks[new], node.type
  if new == false and removable then
    parent[key] = nil
    return
  elseif meaning and meaning.modify then
    table.insert(merged.waiting, function()
      run_modify(merged, node, parent, key, meaning.modify, path, removable)
    end)
    return
  elseif meaning then
    parent[key], new = nil, meaning.replace
    forget(merged, path)
  end
  if kind == "listeners" and type(new) ~= "table" then new = { new } end

  if type(new) == "table" and (kind == "kicks" or kind == "kick_table") then
    lay_kicks(merged, node, parent, key, new, path)
  elseif type(new) == "table" and (kind == "record" or kind == "names" or kind == "listeners") then
    if type(parent[key]) ~= "table" then parent[key], merged.origins[path] = {}, merged.origin end
    lay_entries(merged, node, parent[key], new, path)
  else
    parent[key], merged.origins[path] = new, merged.origin
  end
end

---Rules with nothing but the defaults.
---@param load fun(name: string): any
---@return engine.Merged
function merge.new(load)
  local merged = { origins = {}, ranks = {}, rank_count = 0, layer_count = 0, require = load }
  merged.rules = filled(merged, schema, nil)
  return merged
end

---@param merged engine.Merged
---@param layer table
---@param origin engine.Origin
function merge.add(merged, layer, origin)
  merged.origin, merged.waiting, merged.layer_count = origin, {}, merged.layer_count + 1
  lay_entries(merged, schema, merged.rules, layer, "")
  for _, run in ipairs(merged.waiting) do run() end
end

---Puts back the defaults that `replace` dropped, and loads those that are functions.
---@param merged engine.Merged
function merge.finish(merged)
  filled(merged, schema, merged.rules, true)
end

---@param merged engine.Merged
---@param path string
---@return engine.Origin? origin nil for a default
function merge.origin(merged, path)
  while not merged.origins[path] and path:find("[.[]", 2) do path = path:match("^(.+)[.[]") end
  return merged.origins[path]
end

return merge
