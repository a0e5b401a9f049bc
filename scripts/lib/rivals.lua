-- The other seats, as one seat knows them: whom to attack, and what becomes of attacks that cross.

local rivals = {}

local SIGNS = { attack = "heard", danger = "tenths" } -- what a message of each kind must have

---The rows between two seats are numbered in each direction, so three counts are a full account.
---@class rivals.Rival
---@field seat integer
---@field sent integer rows sent to it
---@field settled integer the first so many of those have arrived, or been cancelled on the way
---@field heard integer rows that it has sent here, cancelled or not
---@field struck integer the tick in which the last of those came, or -1
---@field danger integer how full it last said its board was, in tenths

---@class rivals.Ring
---@field [integer] rivals.Rival those still in play
---@field target? integer a seat
---@field danger integer what they were last told

---@param game mino.Game
---@return rivals.Ring
local function ring_of(game) return game.kept.rivals end

---@param game mino.Game
---@param seat integer?
---@return rivals.Rival?
---@return integer? place
local function find(game, seat)
  for place, rival in ipairs(ring_of(game)) do
    if rival.seat == seat then return rival, place end
  end
end

---A strategy that picks the rival with the most of something, and the first of them in a tie.
---@param measure fun(rival: rivals.Rival): number
local function most(measure)
  return function(_, ring)
    local best = ring[1]
    for _, rival in ipairs(ring) do
      if measure(rival) > measure(best) then best = rival end
    end
    return best
  end
end

---What `options.targeting` may name: "even" is the rival that has been sent least, "payback" the
---last to attack, "weakest" the one nearest the top, and "random" a new one after each attack. A
---mod may add a `function(game, ring, current)` that answers with one of the ring.
rivals.strategies = {
  even = most(function(rival) return -rival.sent end),
  payback = most(function(rival) return rival.struck end),
  weakest = most(function(rival) return rival.danger end),
  random = function(_, ring, current) return current or ring[math.random(#ring)] end,
}

---@param game mino.Game
local function aim(game)
  local ring, targeting = ring_of(game), game.options.targeting
  local strategy = rivals.strategies[targeting]
  if not strategy then
    local names = {}
    for name in pairs(rivals.strategies) do names[#names + 1] = ("%q"):format(name) end
    local known = table.concat(names, ", ")
    error(("options.targeting: expected %s; got %q"):format(known, tostring(targeting)), 0)
  end
  local rival = ring[2] and strategy(game, ring, (find(game, ring.target))) or ring[1]
  ring.target = rival and rival.seat
end

---Call this from `on.start`, before any of the others. Each seat lists its rivals round the table
---from its own place, so no strategy can favour a seat by its number.
---@param game mino.Game
function rivals.start(game)
  if not game.kept.rivals then
    local ring = { danger = 0 }
    for place = 1, game.seats - 1 do
      local seat = (game.seat + place - 1) % game.seats + 1
      ring[place] = { seat = seat, sent = 0, settled = 0, heard = 0, struck = -1, danger = 0 }
    end
    game.kept.rivals = ring
  end
  aim(game)
end

---The seat that the next attack will go to; nil if none is left.
---@param game mino.Game
---@return integer?
function rivals.target(game) return ring_of(game).target end

---`rivals.strike(game, attacks)` sends a list of attacks, each a number of rows, to the target.
---@param game mino.Game
---@param attacks integer[]
function rivals.strike(game, attacks)
  local rival = find(game, rivals.target(game))
  if not rival then return end
  game:send({ kind = "attack", heard = rival.heard, table.unpack(attacks) }, rival.seat)
  for _, rows in ipairs(attacks) do rival.sent = rival.sent + rows end
  ring_of(game).target = nil
  aim(game)
end

---`rivals.confide(game, danger)` tells the others how full this board is, from 0 to 1, if that
---has changed by a tenth.
---@param game mino.Game
---@param danger number
function rivals.confide(game, danger)
  local ring, tenths = ring_of(game), math.floor(danger * 10)
  if not ring[2] or tenths == ring.danger then return end
  ring.danger = tenths
  game:send { kind = "danger", tenths = tenths }
end

---Our rows that the rival had not heard of when it attacked have crossed its own on the way. Both
---seats strike out the oldest of them one for one, and so agree without a word more.
---@param rival rivals.Rival
---@param message table
---@return integer[] attacks what is left of them
local function cross(rival, message)
  rival.settled = math.max(rival.settled, message.heard)
  local attacks = {}
  for i, rows in ipairs(message) do
    local crossed = math.min(rows, rival.sent - rival.settled)
    rival.settled, rival.heard = rival.settled + crossed, rival.heard + rows
    attacks[i] = rows - crossed
  end
  return attacks
end

---`rivals.hear(game, event)` takes in a message, and gives the attacks in it that have got through.
---@param game mino.Game
---@param event mino.ReceiveEvent
---@return integer[]
function rivals.hear(game, event)
  local message, attacks = event.message, {}
  local sign = SIGNS[message.kind]
  if sign and type(message[sign]) ~= "number" then
    error(("seat %d sent a message of kind %q, which is the libraries' own; give yours another "
      .. "kind, or send rows with versus.attack(game, rows)"):format(event.from, message.kind), 0)
  end
  local rival, place = find(game, event.from)
  if not rival then return attacks end
  if message.kind == "attack" then
    attacks, rival.struck = cross(rival, message), game.tick
  elseif message.kind == "danger" then
    rival.danger = message.tenths
  elseif message.kind == "result" then
    table.remove(ring_of(game), place)
  end
  aim(game)
  return attacks
end

return rivals
