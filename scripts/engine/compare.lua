-- A tool for `mino diff`. Given nothing, it lists the rules' values. Given such a list from other
-- rules, it answers with those that differ, each with a layer that makes just that change.

local flatten = require "engine.flatten"
local graft = require "engine.graft"
local kicks = require "engine.kicks"
local layers = require "engine.layers"
local native = require "engine.native"

---@class engine.Value
---@field key string
---@field text string for people
---@field same string equal for values that mean the same
---@field path? string as the rules have it, but for kicks
---@field look? boolean
---@field piece? string for kicks, with the turn
---@field turn? string

---A function's own lines, by their indentation, so that a copy of a file equals the file.
---@param run function
---@return string
local function source_of(run)
  local name, first = native.where(run)
  if not name then return "" end
  local file = 0
  while native.name(file) ~= name do file = file + 1 end
  local lines, number, margin = {}, 0, nil
  for line in (native.text(file) .. "\n"):gmatch("([^\n]*)\n") do
    number = number + 1
    local indent = line:find("%S")
    if number >= first and indent then
      local ends = margin and indent <= margin
      if not ends or line:find("^end", indent) then lines[#lines + 1] = line:sub(indent) end
      if ends then break end
      margin = margin or indent
    end
  end
  return table.concat(lines, "\n")
end

---Each piece's own list for each turn, whichever form the rules gave them in.
---@param rules table
---@param list engine.Value[]
local function add_kicks(rules, list)
  local texts = {} ---@type table<table, string>
  for turn in ("0R R0 R2 2R 2L L2 L0 0L 02 20 RL LR"):gmatch("%w+") do
    for piece in pairs(rules.pieces) do
      local offsets = kicks.tried(rules, piece, turn)
      if not texts[offsets] then
        local parts = {}
        for i, offset in ipairs(offsets) do parts[i] = ("(%d,%d)"):format(offset[1], offset[2]) end
        texts[offsets] = parts[1] and table.concat(parts, " ") or "never"
      end
      local key, text = ("kicks.%s.%s"):format(piece, turn), texts[offsets]
      list[#list + 1] = { key = key, text = text, same = text, piece = piece, turn = turn }
    end
  end
end

---Whether a value is only for the eye, and so beyond what a scenario can expect.
---@param entry engine.Entry
---@return boolean
local function is_look(entry)
  return entry.look or entry.node.type == "color" or entry.path:find("^menu%.") ~= nil
    or entry.path:find("^buttons%.[^.]+%.") ~= nil
end

---@param loaded engine.Loaded
---@return engine.Value[]
---@return table<string, engine.Entry> by key
local function values_of(loaded)
  local list, entries, unnamed, has_kicks = {}, {}, {}, false
  for _, entry in ipairs(flatten(loaded)) do
    local key, same = entry.path:gsub("^(pieces%..*%.shape)s$", "%1"), entry.plain
    local event = key:match("^(on%.%a+)%.#[%d.]+$")
    if event then
      unnamed[event] = (unnamed[event] or 0) + 1
      key = ("%s[%d]"):format(event, unnamed[event])
    end
    if type(entry.value) == "function" then same = source_of(entry.value) end
    if not key:find("^kicks") then
      list[#list + 1] =
        { key = key, text = entry.plain, same = same, path = entry.path, look = is_look(entry) }
      entries[key] = entry
    elseif not has_kicks then
      has_kicks = true
      add_kicks(loaded.rules, list)
    end
  end
  return list, entries
end

---@class engine.Change
---@field key string
---@field a string|false
---@field b string|false
---@field look? boolean
---@field path? string
---@field kicks? table<string, string> the new lists, by key
---@field layer? engine.Graft

---Pieces whose kicks for a turn changed alike share an entry. One that only one side has gets none.
---@param changes engine.Change[]
---@param alike table<string, engine.Change>
---@param a engine.Value?
---@param b engine.Value?
local function add_change(changes, alike, a, b)
  local value = a or b --[[@as engine.Value]]
  if a and b and a.same == b.same or value.piece and not (a and b) then return end
  local change = { key = value.key, a = a and a.text or false, b = b and b.text or false }
  change.path, change.look = value.path, value.look
  if value.piece then
    change.kicks = { [value.key] = change.b }
    local likeness = table.concat({ value.turn, change.a, change.b }, "/")
    local first = alike[likeness]
    if first then
      first.kicks[value.key] = change.b
      first.key = first.key:sub(1, -4) .. "," .. value.piece .. "." .. value.turn
      return
    end
    alike[likeness] = change
  end
  changes[#changes + 1] = change
end

---@param path string
---@return string? collection
---@return string name
local function member_at(path)
  local collection, name = path:match("^(%a+)%.([^.]+)")
  return (collection == "pieces" or collection == "buttons") and collection or nil, name
end

---@param changes engine.Change[]
---@param others engine.Value[]
---@param rules table
---@param entries table<string, engine.Entry>
local function add_layers(changes, others, rules, entries)
  local theirs = {}
  for _, value in ipairs(others) do
    local collection, name = member_at(value.key)
    if collection then theirs[collection .. name] = true end
  end
  for _, change in ipairs(changes) do
    local collection, name = member_at(change.key)
    if change.kicks then
      change.layer = graft.kicks(others, change.kicks)
    elseif collection and not (theirs[collection .. name] and (rules[collection] or {})[name]) then
      change.layer = graft.member(rules, collection, name)
    else
      change.layer = graft.value(change.path, entries[change.key])
    end
  end
end

---@param others engine.Value[]|false
---@return engine.Value[]|engine.Change[]
return function(others)
  local loaded = layers.load()
  local own, entries = values_of(loaded)
  if not others then return own end
  local changes, alike, unmatched = {}, {}, {}
  for _, value in ipairs(own) do unmatched[value.key] = value end
  for _, value in ipairs(others) do
    add_change(changes, alike, value, unmatched[value.key])
    unmatched[value.key] = nil
  end
  for _, value in ipairs(own) do
    if unmatched[value.key] then add_change(changes, alike, nil, value) end
  end
  add_layers(changes, others, loaded.rules, entries)
  return changes
end
