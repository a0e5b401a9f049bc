-- Turns valid rules into the one plain table that src/script/tables.c reads.

local kicks = require "engine.kicks"
local layers = require "engine.layers"
local native = require "engine.native"
local pictures = require "engine.pictures"
local schema = require "engine.schema"
local values = require "engine.values"

local NO_COLOR, TINTS = 0x1000000, 8

---@param value any
---@param choices string[]
---@return integer place from 0
local function place_of(value, choices)
  for i, choice in ipairs(choices) do
    if choice == value then return i - 1 end
  end
  error("the rules changed while they were being read", 0)
end

---A word of bits for each row, bottom first.
---@param grid engine.Grid
---@param scale integer
---@return integer[]
local function bit_rows(grid, scale)
  local rows = {}
  for y = #grid, 1, -1 do
    local bits = 0
    for x, filled in ipairs(grid[y]) do
      if filled then bits = bits | ((1 << scale) - 1) << (x - 1) * scale end
    end
    for _ = 1, scale do rows[#rows + 1] = bits end
  end
  return rows
end

---Where the cells lie in their box, in blocks from its bottom-left.
---@param grid engine.Grid
---@return integer left, integer bottom, integer width, integer height
local function bounds(grid)
  local left, right, bottom, top = #grid, 0, #grid, 0
  for y, row in ipairs(grid) do
    for x, filled in ipairs(row) do
      if filled then
        left, right = math.min(left, x - 1), math.max(right, x)
        bottom, top = math.min(bottom, #grid - y), math.max(top, #grid - y + 1)
      end
    end
  end
  return left, bottom, right - left, top - bottom
end

---The box's bottom-left cell. Whatever the offsets, the cells stay between the walls if they can.
---@param rules table
---@param piece table
---@param grid engine.Grid
---@return integer[]
local function spawn_place(rules, piece, grid)
  local scale, spawn, own = piece.scale or rules.scale, rules.spawn, piece.spawn or { 0, 0 }
  local left, bottom, width, height = bounds(grid)
  local spare = rules.board.width // scale - width
  local x = (spare + (spawn.lean == "right" and 1 or 0)) // 2 + spawn.offset[1] + own[1]
  local rise = spawn.offset[2] + own[2] - (spawn.place == "inside" and height or 0)
  local y = rules.board.height + rise * scale
  return { (math.max(math.min(x, spare), 0) - left) * scale, math.max(y, 0) - bottom * scale }
end

---Sixteen lists, by the orientation turned from and then to. A turn with no kicks is made in place.
---@param rules table
---@param name string
---@param scale integer
---@param scaled table<table, integer[][]> the lists made so far at this scale
---@return integer[][][]
local function kick_lists(rules, name, scale, scaled)
  local lists = {}
  for _, from in ipairs(kicks.orientations) do
    for _, to in ipairs(kicks.orientations) do
      local offsets = kicks.tried(rules, name, from .. to)
      if not scaled[offsets] then
        scaled[offsets] = {}
        for i, offset in ipairs(offsets) do
          scaled[offsets][i] = { offset[1] * scale, offset[2] * scale }
        end
      end
      lists[#lists + 1] = scaled[offsets]
    end
  end
  return lists
end

---@param piece table
---@param grids engine.Grid[]
---@return integer[] colors
---@return string tints a digit for each block of four boxes of 8 x 8, bottom first; or none
local function tints_of(piece, grids)
  local colors, digits, blocks = {}, {}, {}
  for i = 1, TINTS do colors[i] = values.color(piece.color) end
  for i, letter in ipairs(pictures.letters(piece)) do
    colors[i + 1], digits[letter] = values.color(piece.colors[letter]), i
  end
  for _, grid in ipairs(next(digits) and grids or {}) do
    for y = #grid, #grid - 7, -1 do
      for x = 1, 8 do blocks[#blocks + 1] = grid[y] and digits[grid[y][x]] or 0 end
    end
  end
  return colors, table.concat(blocks)
end

---@param rules table
---@return table[]
local function kinds_of(rules)
  local kinds, scaled = {}, { {}, {}, {}, {} }
  for name, piece in pairs(rules.pieces) do
    local grids, shapes, scale = pictures.of(piece), {}, piece.scale or rules.scale
    for i, grid in ipairs(grids) do shapes[i] = bit_rows(grid, scale) end
    local colors, tints = tints_of(piece, grids)
    kinds[#kinds + 1] = {
      name = name,
      letter = piece.letter or name:match(utf8.charpattern),
      colors = colors,
      tints = tints,
      scale = scale,
      spare = piece.spare and 1 or 0,
      size = #shapes[1],
      spawn = spawn_place(rules, piece, grids[1]),
      shapes = shapes,
      kicks = kick_lists(rules, name, scale, scaled[scale]),
    }
  end
  return kinds
end

---For each action, those that it silences, as bits.
---@param rules table
---@return integer[]
local function mutes_of(rules)
  local mutes = {}
  for i, action in ipairs(native.actions) do
    mutes[i] = 0
    for _, muted in ipairs(rules.handling.mutes[action] or {}) do
      mutes[i] = mutes[i] | 1 << place_of(muted, native.actions)
    end
  end
  return mutes
end

---Moves the values of `record` into `flat` under dotted names, with switches as 1 and 0.
---@param flat table
---@param record table
---@param prefix string
---@return table flat
local function flatten(flat, record, prefix)
  for name, value in pairs(record) do
    if type(value) == "table" then
      flatten(flat, value, prefix .. name .. ".")
    else
      flat[prefix .. name] = value == true and 1 or value or 0
    end
  end
  return flat
end

---@param loaded engine.Loaded
---@return table
return function(loaded)
  local rules = loaded.rules
  local function ticks(delay) return values.delay(delay, rules.rate) or 0 end
  local function speed(value)
    local rows, every = values.speed(type(value) == "function" and "0G" or value, rules.rate)
    return { rows = rows, ticks = every }
  end

  local names, actions, order, vars, theme = {}, 0, {}, {}, {}
  for i, layer in ipairs(loaded.stack) do names[i] = layers.name(layer) end
  for i, action in ipairs(native.actions) do
    if rules.actions[action] then actions = actions | 1 << i - 1 end
  end
  local buttons = {}
  for name, button in pairs(rules.buttons or {}) do
    actions = actions | 1 << #native.actions + #buttons
    buttons[#buttons + 1] = { name = name, label = button.label or name, key = button.key or "" }
  end
  for i, stage in ipairs(rules.order) do
    order[i] = place_of(stage, schema.fields.order.of.choices)
  end
  for name, value in pairs(rules.vars) do vars[#vars + 1] = { name = name, value = value } end
  for name, color in pairs(rules.theme) do theme[name] = values.color(color) or NO_COLOR end

  local handling, soft_drop, spawn = rules.handling, rules.soft_drop, rules.spawn
  local read_repeat = handling.exact and values.exact_delay or values.delay
  local lists = {
    kinds = kinds_of(rules), vars = vars, order = order, mutes = mutes_of(rules), buttons = buttons,
  }
  return flatten(lists, {
    name = table.concat(names, " + "),
    description = loaded.stack[#loaded.stack].value.description or "",
    width = rules.board.width,
    height = rules.board.height,
    hidden = rules.board.hidden,
    solid_top = rules.board.ceiling,
    scale = rules.scale,
    step = rules.step,
    rate = rules.rate,
    actions = actions,
    handling = {
      das = read_repeat(handling.das, rules.rate) or 0,
      arr = read_repeat(handling.arr, rules.rate) or 0,
      exact = handling.exact == true, soft_drop = speed(handling.soft_drop),
      cut = ticks(handling.cut), guard = ticks(handling.guard), fixed = handling.fixed,
      wall_charge = handling.wall_charge, keep_charge = handling.keep_charge,
    },
    soft_drop = {
      tap = soft_drop.tap, carry = soft_drop.carry, adds = soft_drop.adds,
      wait = ticks(soft_drop.wait),
    },
    spawn = {
      turn = spawn.turn, hold = spawn.hold, leans_right = spawn.lean == "right",
      gravity = place_of(spawn.gravity, schema.fields.spawn.fields.gravity.choices),
    },
    gravity = speed(rules.gravity),
    lock_delay = ticks(rules.lock.delay),
    entry_delay = ticks(rules.delays.entry),
    clear_delay = ticks(rules.delays.clear),
    clears = rules.clear == true,
    preview = rules.preview,
    level = rules.level,
    goal = rules.goal or "score",
    ghost = rules.ghost,
    countdown = ticks(rules.countdown),
    race = rules.record == "time",
    figure = rules.figure or "",
    theme = theme,
  }, "")
end
