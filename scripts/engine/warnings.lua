-- What valid rules say that their author cannot have meant.

local faults = require "engine.faults"
local inexact = require "engine.inexact"
local kicks = require "engine.kicks"
local merge = require "engine.merge"
local native = require "engine.native"
local normalise = require "engine.normalise"
local pieces = require "engine.pieces"
local schema = require "engine.schema"
local spelling = require "engine.spelling"

local MAX_WARNINGS = 200
local HALF_TURNS = { ["02"] = true, ["20"] = true, RL = true, LR = true }
local IN_PLACE = schema.fields.kicks.default

---@class engine.Review
---@field [integer] engine.Fault
---@field loaded engine.Loaded
---@field shipped? string
---@field resizes boolean the board may get another size, so nothing is too large for it

---Reports at whichever of these keys was set last, since that layer made them clash.
---@param review engine.Review
---@param problem string
---@param ... string key paths
local function warn(review, problem, ...)
  local order = {}
  for i, layer in ipairs(review.loaded.layers) do order[layer.file] = i end
  local path, latest = ..., -1
  for _, other in ipairs { ... } do
    local origin = merge.origin(review.loaded, other)
    local place = order[origin] or origin and math.huge or 0
    if place > latest then path, latest = other, place end
  end
  if #review < MAX_WARNINGS then
    table.insert(review, faults.at(merge.origin(review.loaded, path), path, problem))
  end
end

---@param review engine.Review
---@param kind table as engine.normalise gives it
local function check_spawn(review, kind)
  local board, all, top = review.loaded.rules.board, 0, 0
  for y, bits in ipairs(kind.shapes[1]) do
    all, top = all | bits, bits ~= 0 and kind.spawn[2] + y or top
  end
  local width, path = 0, "pieces." .. kind.name
  while all & 1 == 0 do all = all >> 1 end
  while all >> width ~= 0 do width = width + 1 end
  local shape = path .. (review.loaded.rules.pieces[kind.name].shape and ".shape" or ".shapes")
  local limit = board.height + board.hidden + (board.ceiling and 0 or 32)
  if width > board.width then
    local problem = "%s cannot spawn: it is %d cells wide and the board %d; widen the board, or "
      .. "remove the piece with pieces = { %s = false }"
    problem = problem:format(kind.name, width, board.width, kind.name)
    warn(review, problem, shape, "board.width", "scale", path .. ".scale")
  elseif top > limit then
    local problem = "%s cannot spawn: it reaches row %d, and row %d is solid; spawn it lower, or "
      .. "add to board.hidden"
    warn(review, problem:format(kind.name, top - 1, limit), shape, path .. ".spawn", "spawn.offset",
      "spawn.place", "board.ceiling", "board.hidden", "board.height", "scale", path .. ".scale")
  end
end

---The key paths of the list that serves a piece's turn, and of the table that it is in.
---@param all table
---@param name string
---@param turn string
---@return string list
---@return string table
---@return boolean by_turn
local function paths_of(all, name, turn)
  local path, own = "kicks", all
  if kicks.form(all) == "pieces" then
    local key = all[name] and (kicks.find(all[name], name, turn) or not all.all) and name or "all"
    path, own = "kicks." .. key, all[key]
  end
  local by_turn = kicks.form(own) == "turns"
  return by_turn and path .. "." .. turn or path, path, by_turn
end

---@alias engine.Use { from: engine.Grid, to: engine.Grid, scale: integer }

---@param grid engine.Grid
---@param offset integer[]
---@param x integer
---@param y integer counted downward, as in the grid
---@return boolean
local function covers(grid, offset, x, y)
  local row = grid[y + offset[2]]
  return row and row[x - offset[1]] and true or false
end

---Whether room at the later offset, and where the piece was, means room at the earlier one.
---@param use engine.Use
---@param earlier integer[]
---@param later integer[]
---@return boolean
local function shadows(use, earlier, later)
  for row, cells in ipairs(use.to) do
    for column, filled in ipairs(cells) do
      local x, y = column + earlier[1], row - earlier[2]
      if filled and not covers(use.to, later, x, y) and not covers(use.from, IN_PLACE[1], x, y) then
        return false
      end
    end
  end
  return true
end

---Why no piece that uses the list ever takes its kick at `place`, if none does.
---@param review engine.Review
---@param list { [integer]: engine.Use, offsets: integer[][] }
---@param place integer
---@return string?
local function why_never(review, list, place)
  local rules, offsets, kick = review.loaded.rules, list.offsets, list.offsets[place]
  for i = 1, place - 1 do
    if offsets[i][1] == kick[1] and offsets[i][2] == kick[2] then return "it repeats kick " .. i end
  end
  if rules.turn then return nil end -- it may try the list anywhere, or on another piece
  local reason = "it leaves the board from anywhere"
  for _, use in ipairs(list) do
    local never = not review.resizes
      and math.abs(kick[1]) - #use.to >= rules.board.width // use.scale
    for i = 1, never and 0 or place - 1 do
      never = shadows(use, offsets[i], kick)
      if never then
        reason = "wherever it fits, an earlier kick fits too"
        break
      end
    end
    if not never then return nil end
  end
  return reason
end

---Whether the kicks at a path were written for other games too, so that some may be spare here: by
---a shipped file under the stack's last, or by a `modify` that takes whatever it finds.
---@param review engine.Review
---@param path string
---@return boolean
local function is_general(review, path)
  local file, stack = merge.origin(review.loaded, path), review.loaded.stack
  if type(file) ~= "number" then return file == nil end
  local shipped = review.shipped and native.name(file):find(review.shipped .. "/", 1, true) == 1
  if shipped and file ~= stack[#stack].file then return true end
  return native.text(file):find("kicks%s*=%s*modify") ~= nil
end

---Sorts every offered turn of every piece by the list that serves it, or the table that lacks one.
---@param rules table
---@return table<string, { [integer]: engine.Use, offsets: integer[][] }> lists by key path
---@return table<string, table<string, true>> lacking turns, by the key path of their table
local function gather(rules)
  local lists, lacking = {}, {}
  for _, piece in ipairs(pieces.list(rules)) do
    local name, grids = kicks.owner(rules, piece.name), piece.grids
    for _, turn in ipairs(pieces.turns(rules)) do
      local offsets = kicks.find(rules.kicks, name, turn)
      local path, outer, by_turn = paths_of(rules.kicks, name, turn)
      if type(offsets) == "table" and offsets ~= IN_PLACE then
        lists[path] = lists[path] or { offsets = offsets }
        local from, to = grids[turn:sub(1, 1)], grids[turn:sub(2)]
        table.insert(lists[path], { from = from, to = to, scale = piece.scale })
      elseif by_turn and offsets ~= "never" then
        lacking[outer] = lacking[outer] or {}
        lacking[outer][turn] = true
      end
    end
  end
  return lists, lacking
end

---@param review engine.Review
---@param path string of a kick table
---@param missing table<string, true>
local function warn_of_lack(review, path, missing)
  local names, paths = {}, { path }
  for turn in pairs(missing) do names[#names + 1] = ('["%s"]'):format(turn) end
  for turn in pairs(kicks.turns) do paths[#paths + 1] = path .. "." .. turn end
  if missing["02"] or missing["RL"] then paths[#paths + 1] = "actions.flip" end
  local problem = "%s lacks %s: such a turn is only tried in place; give each a list of offsets, "
    .. "if only { { 0, 0 } }"
  warn(review, problem:format(path, table.concat(names, ", ")), table.unpack(paths))
end

---@param review engine.Review
local function check_kicks(review)
  local rules = review.loaded.rules
  local lists, lacking = gather(rules)
  for path, missing in pairs(lacking) do warn_of_lack(review, path, missing) end
  for path, list in pairs(lists) do
    if not list.offsets[1] and path ~= "kicks" then
      warn(review, 'with an empty list the turn is still tried in place; write "never" to forbid '
        .. "it, or { { 0, 0 } }", path)
    end
    for place = 1, is_general(review, path) and 0 or #list.offsets do
      local reason, kick = why_never(review, list, place), list.offsets[place]
      local problem = "the kick { %d, %d } can never be taken: %s; remove it, or change the order"
      if reason then
        warn(review, problem:format(kick[1], kick[2], reason), merge.path(path, place))
      end
    end
  end
  for path in pairs(rules.actions.flip and {} or review.loaded.origins) do
    if HALF_TURNS[path:match("^kicks.*%.(..)$")] and not is_general(review, path) then
      warn(review, "half-turn kicks can never be taken; add actions = { flip = true }", path)
      return
    end
  end
end

---@param review engine.Review
local function check_texts(review)
  for _, layer in ipairs(review.loaded.stack) do
    for key, limit in pairs { name = 255, description = 511 } do
      local problem = ("it is cut short: it holds at most %d bytes"):format(limit)
      if #(layer.value[key] or "") > limit then
        table.insert(review, faults.at(layer.file, key, problem))
      end
    end
  end
end

---@param loaded engine.Loaded
---@return boolean
local function resizes(loaded)
  for _, layer in ipairs(loaded.layers) do
    if native.text(layer.file):find(":resize%s*%(") then return true end
  end
  return false
end

---@param loaded engine.Loaded valid rules
---@param shipped? string the folder of the shipped scripts
---@return engine.Fault[]
return function(loaded, shipped)
  local review = { loaded = loaded, shipped = shipped, resizes = resizes(loaded) }
  for _, kind in ipairs(review.resizes and {} or normalise(loaded).kinds) do
    check_spawn(review, kind)
  end
  check_kicks(review)
  check_texts(review)
  for _, found in ipairs { spelling(loaded), inexact() } do
    table.move(found, 1, #found, #review + 1, review)
  end
  return table.move(review, 1, math.min(#review, MAX_WARNINGS), 1, {})
end
