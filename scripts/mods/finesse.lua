-- Counts the shifts and turns that a piece did not need, and shows the shortest keys to its place.
-- With `options.retry`, dropping such a piece sends it back to the top instead.

local finesse = require "mino.finesse"

local RETRIES = 3 -- then the piece is let through, so that no player or bot is stuck on it
local RED, GREEN = "#ec4f55", "#5ccb52"
local SIGNS = {
  left = "‹", right = "›", ["far left"] = "«", ["far right"] = "»",
  cw = "CW", ccw = "CCW", flip = "180",
}

local home, search, presses, retries = nil, nil, 0, 0 -- of the live piece
local fault, turned, sent_back = nil, false, nil

local function count(game, faults, wasted)
  local total = game.kept.finesse or { faults = 0, wasted = 0 }
  game.kept.finesse = total
  total.faults, total.wasted = total.faults + faults, total.wasted + wasted
  game.stats.faults, game.stats.wasted = total.faults, total.wasted
end

local function start(game) count(game, 0, 0) end

local function spawn(_, event)
  home, search, presses, retries = event.piece:copy(), nil, 0, 0
  sent_back = nil
end

-- Tucks and spins end where no straight drop does, so the search has nothing to hold against them.
local function blame(game, piece)
  local keys = search and search.shortest[finesse.place(piece)]
  if not keys or #keys >= presses then return false end
  fault = { piece = piece:copy(), keys = keys, presses = presses }
  count(game, 1, presses - #keys)
  game:sound("hold", -12)
  return true
end

local function lock(game, event)
  if not event.spin then blame(game, event.piece) end
end

-- A piece that has just turned on the ground may be a spin, which only the lock can tell.
local function send_back(game)
  local piece = game.piece
  if not (game.options.retry and piece and home and home:fits()) then return false end
  if retries == RETRIES or piece.resting and turned then return false end
  if not blame(game, finesse.landed(piece)) then return false end
  search, presses, retries = nil, 0, retries + 1
  return game:put(home)
end

-- The search keeps pace with the player: it knows each place that fewer presses would have reached.
local function press(game, event)
  if not game.piece then return end
  search = search or finesse.search(game.piece)
  if SIGNS[event.action] then
    if presses > 0 then finesse.deepen(search, game.rules) end
    presses, turned = presses + 1, event.action ~= "left" and event.action ~= "right"
  elseif event.action == "down" and not game.rules.actions.drop then
    local from = game.piece:copy() -- Down stands for the drop
    sent_back = send_back(game) and { from = from, tick = game.tick } or nil
  end
end

-- After a retry Down must be pressed anew. To keep it down for a second is to insist on the place.
local function may_act(game, event)
  if event.action == "drop" then return not send_back(game) end
  if event.action ~= "down" or not sent_back then return true end
  if event.repeated then
    if presses > 0 or game.tick - sent_back.tick < game:ticks("1s") then return false end
    game:put(sent_back.from)
  end
  sent_back = nil
  return true
end

local function draw(game, pen)
  if not fault then return end
  local signs = {}
  for i, key in ipairs(fault.keys) do signs[i] = SIGNS[key] end
  local keys = signs[1] and table.concat(signs, " ") or "Drop"
  pen:figure(fault.piece, ("%d, not %d"):format(#fault.keys, fault.presses), RED)
  pen:figure("Shortest", keys, GREEN)
  if retries > 0 and game.piece then
    pen:outline(fault.piece)
    pen:text((game.width - 1) / 2, game.height * 0.7, "Again: " .. keys, GREEN)
  end
end

---@type mino.Rules
return {
  name = "Finesse",
  description = "Counts wasted presses, and shows the shortest keys. « and » are held to the wall.",
  options = { retry = false },
  menu = { retry = { label = "Retry faults" } },
  allow = modify(function(allow)
    return function(game, event) return allow(game, event) ~= false and may_act(game, event) end
  end),
  on = {
    start = { finesse = start }, spawn = { finesse = spawn }, press = { finesse = press },
    lock = { finesse = lock }, draw = { finesse = draw },
  },
}
