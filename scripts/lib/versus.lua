-- The listeners of a fight with garbage. A clear is counted, priced by `options.attack`, spent on
-- the rows that wait, and what is left is sent. docs/versus.md lists the options.

local garbage = require "mino.garbage"
local rivals = require "mino.rivals"
local streaks = require "mino.streaks"

local versus = {}

---@class versus.Tally
---@field combo integer clears in a row so far
---@field streak integer difficult clears in a row so far
---@field attack integer rows, before cancelling
---@field sent integer and after
---@field forced integer rows that sudden death has lifted

---@param game mino.Game
---@return versus.Tally
local function tally_of(game) return game.kept.versus end

---@param value any
local function is_amount(value)
  return type(value) == "number" and value >= 0 and value < math.huge
end

---@param value any
local function is_table(value)
  for _, rows in pairs(type(value) == "table" and value or { false }) do
    if type(rows) ~= "number" then return false end
  end
  return true
end

---A wrong option is better found now than at the first clear, or after five minutes.
---@param game mino.Game
local function check_options(game)
  local function need(names, wanted, fits)
    for name in names:gmatch("%S+") do
      local value = game.options[name]
      if not fits(value) then
        error(("options.%s: expected %s; got %s"):format(name, wanted, value), 0)
      end
    end
  end
  local function is_function(value) return type(value) == "function" end
  local function is_time(value) return (pcall(game.ticks, game, value)) end
  local function or_off(fits) return function(value) return not value or fits(value) end end
  need("back_to_back_rows perfect_rows multiplier margin_growth opener_pieces garbage_cap "
    .. "messiness attack_messiness", "a number from 0", is_amount)
  need("attack difficult merit", "a function", is_function)
  need("clear_rows", "a list of numbers", is_table)
  need("spin_rows mini_rows combo_rows", "a list of numbers, or false", or_off(is_table))
  need("garbage_delay", 'a time such as "500ms"', is_time)
  need("margin_time sudden_death", 'a time such as "2min", or false', or_off(is_time))
end

---For `on.start`.
---@param game mino.Game
function versus.start(game)
  check_options(game)
  game.kept.versus = game.kept.versus or { combo = 0, streak = 0, attack = 0, sent = 0, forced = 0 }
  game.stats.attack = tally_of(game).attack
  garbage.start(game)
  rivals.start(game)
end

---The seconds since a time in the match. There are none if it is false, or for one who is alone.
---@param game mino.Game
---@param time mino.Delay|false
---@return number
local function seconds_past(game, time)
  if not time or game.seats == 1 then return 0 end
  return math.max(game.tick - game:ticks(time), 0) / game.rules.rate
end

---What attacks are multiplied by just now. It grows from `options.margin_time` on.
---@param game mino.Game
---@return number
function versus.multiplier(game)
  local options = game.options
  return options.multiplier + options.margin_growth * seconds_past(game, options.margin_time)
end

---Counts a clear towards the combo and back-to-back, whatever the rules' scorer makes of it.
---@param game mino.Game
---@param event mino.LockEvent
---@return attack.Clear
local function count(game, event)
  local tally = tally_of(game)
  local clear = {
    lines = event.lines, spin = event.spin, piece = event.piece, rows = event.rows,
    chain = event.chain, perfect = event.empty, combo = tally.combo,
    multiplier = versus.multiplier(game), difficult = false, back_to_back = 0, broken = 0,
  }
  if game.options.difficult(game, clear) then
    clear.difficult, clear.back_to_back = true, tally.streak
  else
    clear.broken = math.max(tally.streak - 1, 0)
  end
  tally.combo, tally.streak = tally.combo + 1, clear.difficult and tally.streak + 1 or 0
  if event.combo == nil then -- or the scorer has been heard
    streaks.sound(game, clear.combo, clear.back_to_back, clear.broken)
  end
  return clear
end

---@param game mino.Game
---@param clear attack.Clear
---@return number
local function price(game, clear)
  local rows = game.options.attack(game, clear) or 0
  if type(rows) ~= "number" or rows ~= rows then
    error(("options.attack: expected it to answer with a number; got %s"):format(rows), 0)
  end
  return rows * clear.multiplier
end

---One attack against the rows that wait. In the opener it cancels as many again.
---@param game mino.Game
---@param rows integer
---@return integer left
local function defend(game, rows)
  local tally = tally_of(game)
  local opening = math.max(game.locked, 1) <= game.options.opener_pieces
  local doubled = opening and garbage.waiting(game) >= tally.sent
  local left = garbage.cancel(game, rows)
  if doubled then garbage.cancel(game, rows) end
  tally.sent = tally.sent + left
  return left
end

---`versus.attack(game, rows, parts)` counts an attack, cancels with it and sends the rest. With a
---list of `parts` it goes as several, each of which may have a hole of its own.
---@param game mino.Game
---@param rows number
---@param parts? number[]
function versus.attack(game, rows, parts)
  rows = garbage.rows(rows, "versus.attack")
  if rows == 0 then return end
  if parts and type(parts) ~= "table" then error("parts: expected a list such as { 2, 2 }", 0) end
  local tally, attacks = tally_of(game), {}
  tally.attack = tally.attack + rows
  game.stats.attack = tally.attack
  game:sound("attack", math.min(rows, 12))

  local unspent = rows
  for i = 1, (parts and #parts or 0) + 1 do
    local part = math.min(garbage.rows(parts and parts[i] or unspent, "parts"), unspent)
    local left = part > 0 and defend(game, part) or 0
    if left > 0 then table.insert(attacks, left) end
    unspent = unspent - part
  end
  game:announce((attacks[1] and "Attack " or "Block ") .. rows, 1)
  if attacks[1] then rivals.strike(game, attacks) end
end

---@param game mino.Game
---@param event mino.LockEvent
local function attack_with(game, event)
  local clear = count(game, event)
  local rows = price(game, clear)
  versus.attack(game, rows, clear.parts)
end

---Rows that nothing cancels, ever faster, so that even a match of perfect equals ends.
---@param game mino.Game
local function sudden_death(game)
  local tally = tally_of(game)
  local due = math.ceil((seconds_past(game, game.options.sudden_death) / 10) ^ 2)
  if due > 0 and tally.forced == 0 then game:announce("Sudden death") end
  for _ = 1, math.min(due - tally.forced, game.height) do
    garbage.lift(game, 1)
    tally.forced = tally.forced + 1
  end
end

---For `on.lock`: attacks, and then lets the garbage rise.
---@param game mino.Game
---@param event mino.LockEvent
function versus.lock(game, event)
  if game.reason then return end
  local cleared = event.lines > 0
  if cleared then attack_with(game, event) else tally_of(game).combo = 0 end
  if not (cleared and game.options.clears_block) then garbage.rise(game) end
  if game.seats == 1 then return end
  sudden_death(game)
  rivals.confide(game, (game.top + garbage.waiting(game) * game.rules.scale) / game.height)
end

---For `on.clear`: each further round of a chain is one more clear of the combo.
---@param game mino.Game
---@param event mino.LockEvent
function versus.chain(game, event)
  if event.chain > 1 and event.lines > 0 then attack_with(game, event) end
end

---For `on.receive`.
---@param game mino.Game
---@param event mino.ReceiveEvent
function versus.receive(game, event)
  local before = garbage.waiting(game)
  for _, rows in ipairs(rivals.hear(game, event)) do garbage.add(game, rows) end
  if garbage.waiting(game) > before then game:sound("alert") end
end

---For `on.draw`: the meter, attack per minute, the multiplier once it grows, and the target.
---@param game mino.Game
---@param pen mino.Pen
function versus.draw(game, pen)
  garbage.draw(game, pen)
  local minutes = math.max(game.tick / game.rules.rate, 1) / 60
  pen:figure("APM", ("%.1f"):format(tally_of(game).attack / minutes))
  if seconds_past(game, game.options.margin_time) > 0 then
    pen:figure("Margin", ("×%.2f"):format(versus.multiplier(game)), "#ec4f55")
  end
  local target = game.seats > 2 and not game.reason and rivals.target(game)
  if target then
    pen:figure("Target", "Seat " .. target)
    pen:text(game.width - 1.5, game.height - 1, "» " .. target, "#9aa3b2")
  end
end

---For `on.draw`: the combo and back-to-back that attacks are priced by.
---@param game mino.Game
---@param pen mino.Pen
function versus.draw_streaks(game, pen)
  local tally = tally_of(game)
  streaks.draw(game, pen, tally.combo - 1, tally.streak - 1)
end

return versus
