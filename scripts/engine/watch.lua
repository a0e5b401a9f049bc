-- For `mino check`: stands around a script's hooks, and warns of what they do in vain. It is too
-- slow for play.

local advice = require "engine.advice"
local api = require "engine.api"
local merge = require "engine.merge"
local native = require "engine.native"

local AUDIT_EVERY, NAME_BYTES = 500, 47

---@type table<string, string[]> by event: what it has, besides the piece that `turn` may change
local FIELDS = {}
for _, class in ipairs(api.tables) do
  FIELDS[class.name] = {}
  for _, member in ipairs(class) do
    if member.key ~= "piece" then table.insert(FIELDS[class.name], member.key) end
  end
end

local INSTEAD = {
  lines = "`credit` decides it", points = "`score` decides it", spin = "`spin` decides it",
  color = "answer with the colour", action = "use `allow` and game:act",
}

---@param run function
---@return string?
local function place_of(run)
  local file, line = native.where(run)
  return file and file .. ":" .. line
end

---The first line at or after a function's start that matches, in its file or else in any other.
---@param loaded engine.Loaded
---@param run function
---@param pattern string
---@return string? place
local function find_line(loaded, run, pattern)
  local own, start = native.where(run)
  local elsewhere
  for _, layer in ipairs(loaded.layers) do
    local name, number = native.name(layer.file), 0
    for line in native.text(layer.file):gmatch("([^\n]*)\n?") do
      number = number + 1
      if line:gsub("%-%-.*", ""):find(pattern) then
        if name == own and number >= start then return name .. ":" .. number end
        elsewhere = name .. ":" .. number
      end
    end
  end
  return elsewhere
end

-- ---- What is only to be read.

local originals ---@type { path: string, live: table, copy: table, told: boolean? }[]?

---@param live table
---@param path string
---@param seen table<table, true>
local function remember(live, path, seen)
  if seen[live] or getmetatable(live) ~= nil then return end
  local copy = {}
  seen[live] = true
  table.insert(originals --[[@as table]], { path = path, live = live, copy = copy })
  for key, value in pairs(live) do
    copy[key] = value
    if type(value) == "table" then remember(value, merge.path(path, key), seen) end
  end
end

---@param a table
---@param b table
---@return any key one at which `b` differs from `a`
local function changed(a, b)
  for key, value in pairs(a) do
    if not rawequal(b[key], value) then return key end
  end
end

---@param loaded engine.Loaded
---@param run function the hook that ran last
local function audit(loaded, run)
  for _, original in ipairs(originals or {}) do
    local key = changed(original.copy, original.live) or changed(original.live, original.copy)
    if key and not original.told then
      local path, name = merge.path(original.path, key), tostring(key):gsub("%p", "%%%0")
      original.told = true
      advice.warn(path .. " was changed in play, but is only to be read: the engine does not see "
        .. "the change; keep the value in a local, and give the rule a function",
        find_line(loaded, run, "%." .. name .. "%s*=[^=]") or place_of(run))
    end
  end
end

-- ---- Answers that nobody hears.

---@param key engine.HookKey
---@param answer any
---@return string? problem
local function unheard(key, answer)
  if key.path == "on.press" and answer == false then
    return "a listener cannot cancel a press; to refuse one, answer false from `allow`"
  elseif key.outer == "on" and answer == false then
    return "a listener cannot cancel what it hears; use a decider such as `allow`, `turn`, `clear` "
      .. "or `top_out`"
  elseif key.path == "lock.policy" and answer == true then
    return "its answer is ignored; to fix the piece, call game:lock()"
  elseif (key.path == "on.lock" or key.path == "on.clear") and type(answer) == "number" then
    return "a listener's answer is ignored; points come from `score`, and lines from `credit`"
  end
end

---@param loaded engine.Loaded
---@param key engine.HookKey
---@param run function
---@param answer any
local function review_answer(loaded, key, run, answer)
  local problem = unheard(key, answer)
  local written = type(answer) == "number" and "return%s" or "return%s+" .. tostring(answer)
  local place = problem and find_line(loaded, run, written) -- `return game:move()` is fine
  if place and place:match("^(.*):") == native.where(run) then
    advice.warn(key.path .. ": " .. problem, place)
  elseif key.path == "spin" and type(answer) == "string" and #answer > NAME_BYTES then
    advice.warn("a spin's name is cut short: it holds at most 47 bytes", place_of(run))
  end
end

-- ---- Ids.

---A script that makes an id up must not hit on a piece's.
local function watch_ids()
  local members, known = native.game, { [0] = true }
  local cell_at, set = members.cell, members.set
  function members.cell(game, x, y)
    local cell = cell_at(game, x, y)
    if cell then known[cell.id] = true end
    return cell
  end
  function members.set(game, x, y, cell)
    set(game, x, y, cell)
    local id = type(cell) == "table" and cell.id
    if id and not known[id] and id < game.locked then
      advice.warn("game:set: this id may be a fixed piece's, which the cell then joins; number "
        .. "things of your own from 1000000000")
    end
    known[id or 0] = true
  end
end

---@param run function
---@param key engine.HookKey
---@param loaded engine.Loaded
---@return function
local function watched(run, key, loaded)
  local fields, calls, answers = FIELDS[key.node.hook.event] or {}, 0, {}
  return function(game, event, ...)
    if not originals then
      originals = {}
      local seen = {}
      remember(game.options, "game.options", seen)
      remember(game.rules, "game.rules", seen)
      remember(game.pieces, "game.pieces", seen)
      watch_ids()
    end
    local before = {}
    for i, field in ipairs(fields) do before[i] = event[field] end
    local answer, more = run(game, event, ...)
    for i, field in ipairs(fields) do
      if event[field] ~= before[i] and answer ~= event[field] then
        advice.warn(("%s: event.%s is only to be read: the engine does not see the change%s")
          :format(key.path, field, INSTEAD[field] and "; " .. INSTEAD[field] or ""),
          find_line(loaded, run, "%." .. field .. "%s*=[^=]") or place_of(run))
      end
    end
    local kind = type(answer) == "number" and 0 or answer
    if kind ~= nil and type(kind) ~= "table" and type(kind) ~= "userdata" and not answers[kind] then
      answers[kind] = true
      review_answer(loaded, key, run, answer)
    end
    calls = calls + 1
    local due = calls <= 2 or calls % AUDIT_EVERY == 0 or game.reason and key.path ~= "on.late"
    if due and key.path ~= "on.draw" then audit(loaded, run) end -- what that changes is undone
    return answer, more
  end
end

---@param list function[]
---@param key engine.HookKey
---@param loaded engine.Loaded
---@return function[]
return function(list, key, loaded)
  local wrapped = {}
  for i, run in ipairs(list) do wrapped[i] = watched(run, key, loaded) end
  return wrapped
end
