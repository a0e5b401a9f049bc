-- Delays, speeds and colours as people write them. Each reader gives the plain value, or nil and
-- what was expected.

local native = require "engine.native"

local values = {}
local number_type = math.type

local SECONDS = { ms = 0.001, s = 1, sec = 1, second = 1, seconds = 1, min = 60, minutes = 60 }
local TICKS = { tick = true, ticks = true, f = true, frame = true, frames = true }
local LIMIT = 1000000000 -- on a delay, and on either half of a speed

---Splits "500 ms" or "4/256G" into a number and a lower-case unit.
---@param text string
---@return number?, string?
local function quantity(text)
  if #text > 64 then return nil end
  local figure, unit = text:match("^%s*([%d.eE+%-/ ]*[%d.])%s*(%a+)%s*$")
  if not figure then return nil end
  local above, below = figure:match("^([^/]+)/([^/]+)$")
  local number, divisor = tonumber(above or figure), tonumber(below or "1")
  if not number or not divisor or number < 0 or divisor <= 0 then return nil end
  return number / divisor, unit:lower()
end

---@param number number?
---@param unit string?
---@param rate number
---@return number?
local function in_ticks(number, unit, rate)
  if not number then return nil end
  return TICKS[unit] and number or SECONDS[unit] and number * SECONDS[unit] * rate or nil
end

---@param value any
---@param rate number
---@return number? ticks with their fraction
---@return string? expected
function values.exact_delay(value, rate)
  local ticks = value
  if type(value) == "string" then
    local number, unit = quantity(value)
    ticks = in_ticks(number, unit, rate)
  end
  if type(ticks) ~= "number" or not (ticks >= 0 and ticks <= LIMIT) then
    return nil, 'a delay: 0 to 1000000000 ticks, or a time such as "500ms" or "0.5s"'
  end
  return ticks
end

---@param value any
---@param rate number
---@return integer? ticks
---@return string? expected
function values.delay(value, rate)
  local ticks, expected = values.exact_delay(value, rate)
  if not ticks then return nil, expected end
  return math.floor(ticks + 0.5 + 1e-9) -- half up, though 0.025 * 60 falls just short of 1.5
end

---The simplest fraction that is as close as arithmetic allows, from its continued fraction.
---@param number number
---@return integer, integer
local function fraction(number)
  local above, below, last_above, last_below = 1, 0, 0, 1
  local rest = number
  while rest <= LIMIT do
    local whole = math.floor(rest)
    local next_above, next_below = whole * above + last_above, whole * below + last_below
    if next_above > LIMIT or next_below > LIMIT then break end
    above, below, last_above, last_below = next_above, next_below, above, below
    if math.abs(above / below - number) <= number * 1e-13 then break end
    rest = 1 / (rest - whole)
  end
  return above, below
end

---From 20G up a piece is on the ground at once, on a board of any height: that is 1 row in 0 ticks.
---@param value any
---@param rate number
---@return integer? rows
---@return integer|string ticks or what was expected
function values.speed(value, rate)
  local number, unit
  if type(value) == "string" then number, unit = quantity(value) end
  local ticks = in_ticks(number, unit, rate)
  local rows = unit == "g" and number or ticks and 1 / ticks
  if not rows or rows ~= rows then
    return nil, 'a speed with a unit: "500ms" or "48 ticks" a row, or "4/256G" or "20G" rows a tick'
  end
  if rows >= 20 - 1e-9 then return 1, 0 end
  return fraction(rows)
end

---@param value any
---@param min number
---@param max number
---@return integer?
function values.integer(value, min, max)
  local kind = number_type(value)
  if not (kind and value >= min and value <= max) then return nil end
  return kind == "integer" and value or math.tointeger(value)
end

---@param value any
---@return integer? rgb
---@return string? expected
function values.color(value)
  local rgb = values.integer(value, 0, 0xFFFFFF)
  if type(value) == "string" and #value < 16 then
    local digits = value:match("^%s*#(%x+)%s*$") or ""
    if #digits == 3 then digits = digits:gsub(".", "%0%0") end
    rgb = #digits == 6 and tonumber(digits, 16) or nil
  elseif type(value) == "table" and value[4] == nil then
    local r = values.integer(value[1], 0, 255)
    local g = values.integer(value[2], 0, 255)
    local b = values.integer(value[3], 0, 255)
    rgb = r and g and b and r << 16 | g << 8 | b
  end
  if rgb then return rgb end
  return nil, 'a colour such as "#ffaa00", "#FA0" or { 255, 170, 0 }'
end

---A value as a message quotes it.
---@param value any
---@param depth? integer
---@return string
function values.quote(value, depth)
  if type(value) == "string" then
    return '"' .. (#value > 40 and value:sub(1, 40) .. "..." or value):gsub("\n", "\\n") .. '"'
  elseif type(value) == "table" then
    if rawequal(next(value), nil) then return "an empty table" end
    local short = rawget(value, 1) ~= nil and rawget(value, 5) == nil
    if not short or (depth or 0) > 1 then return "a table" end
    local items = {}
    for i = 1, math.min(rawlen(value), 4) do
      items[i] = values.quote(rawget(value, i), (depth or 0) + 1)
    end
    return "{ " .. table.concat(items, ", ") .. " }"
  elseif type(value) == "function" or type(value) == "userdata" then
    return type(value) == "function" and "a function" or "an object"
  end
  return value ~= value and "NaN" or value == nil and "nothing" or tostring(value)
end

---Stops with a fault at the line on which a script's function begins.
---@param culprit function
---@param problem string
function values.blame(culprit, problem)
  local file, line = native.where(culprit)
  if not file then error(problem, 0) end
  error { message = ("%s:%d: %s"):format(file, line, problem), file = file, line = line }
end

---Catches game.f(x) written for game:f(x).
---@param self any
---@param name string
function values.check_self(self, name)
  if type(self) ~= "userdata" then error(("call this with a colon: %s(...)"):format(name), 0) end
end

return values
