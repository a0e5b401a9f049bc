-- Outlines where the first seven pieces of `options.opening` go, and deals bags that can build it.
-- A miss starts it again. The game is won by building it `options.builds` times.

local openings = require "mino.openings"

local RED, GREEN = "#ec4f55", "#5ccb52"

local plan ---@type mino.openings.Plan
local placed, count = {}, 0 -- the pieces that are in their places
local verdict = nil -- how the round has ended, until the next begins
local bags, dealt = {}, 0 -- this round's bag and those after it; pieces dealt from them
local given = {} -- the pieces that a given position has brought to the first round

local function need(met, what)
  if not met then error("this trainer needs " .. what, 0) end
end

local function check(rules)
  local opening = openings.known[rules.options.opening]
  need(opening, 'options.opening to be "TKI", "DT cannon" or "Perfect clear"')
  for name in opening.order:gmatch(".") do need(rules.pieces[name], "a piece named " .. name) end
  need(rules.board.width == 10 and rules.board.height >= 10, "a board 10 wide and at least 10 high")
  need(rules.scale == 1 and rules.step == 1, "pieces of the usual size")
  need(rules.actions.hold, "hold")
  need(rules.gravity ~= "20G", "pieces that fall slowly")
  return opening
end

local function deal(game)
  if not bags[1] then
    if game.hold then table.insert(given, 1, game.hold) end
    table.move(game.next, 1, #game.next, #given + 1, given)
    bags[1] = openings.bag(plan, given)
  end
  dealt = dealt + 1
  local place, bag = dealt, 1
  while place > #bags[bag] do
    place, bag = place - #bags[bag], bag + 1
    bags[bag] = bags[bag] or openings.bag(plan, {})
  end
  return bags[bag][place]
end

local function sweep(game)
  while game.top > 0 do game:remove_row(0) end
  placed, count, verdict = {}, 0, nil
end

-- A given board is kept if it is a part of the opening.
local function take_over(game)
  local cells = 0
  for y = 0, game.top - 1 do
    for x = 0, game.width - 1 do cells = cells + (game:filled(x, y) and 1 or 0) end
  end
  for name in plan.order:gmatch(".") do
    local there = true
    for _, cell in ipairs(plan.cells[name]) do there = there and game:filled(cell.x, cell.y) end
    if there then placed[name], count, given[count + 1] = true, count + 1, name end
  end
  if cells ~= 4 * count or count == #plan.order then
    sweep(game)
    given = {}
    if game.tick > 0 then game:after(0, sweep) end -- a reload puts the old stack back
  end
end

local function start(game)
  local found = openings.plan(check(game.rules), game) -- again, for later layers have had their say
  need(found, "the seven tetrominoes in their usual shapes")
  plan = found --[[@as mino.openings.Plan]]
  local piece = game:new_piece("T")
  piece.y = 4
  local turned = piece:turned(game.rules.actions.cw and "cw" or "ccw")
  need(turned and turned.name == "T", "pieces that keep their shape when they turn")
  game.stats.built, game.stats.missed = game.kept.built or 0, game.kept.missed or 0
  take_over(game)
end

local function spawn(game, event)
  if verdict then sweep(game) end
  if not bags[1] then table.insert(given, event.piece.name) end
end

-- What is left of this bag goes, from the hold and the preview too.
local function end_round(game, tally, how)
  game.stats[tally], verdict = game.stats[tally] + 1, how
  game.kept[tally] = game.stats[tally]
  game:sound(how.miss and "lose" or "level")
  if game.stats.built >= game.options.builds then return game:win("built") end
  bags, dealt, game.hold = { bags[2] or openings.bag(plan, {}), table.unpack(bags, 3) }, 0, nil
  for i = 1, #game.next do game.next[i] = deal(game) end
end

local function judge(game, event)
  local piece = event.piece
  if not openings.in_place(plan, piece) then
    return end_round(game, "missed", { text = "Missed", miss = piece:copy() })
  elseif piece.name == plan.spin and count < #plan.order - 1 then
    return end_round(game, "missed", { text = piece.name .. " goes last", miss = piece:copy() })
  end
  placed[piece.name], count = true, count + 1
  if count == #plan.order then end_round(game, "built", { text = "Built!" }) end
end

local function draw(game, pen)
  local live, middle = game.piece and game.piece.name, (game.width - 1) / 2
  local ready = live and openings.ready(plan, placed, live)
  for name, cells in pairs(plan.cells) do
    if not placed[name] then
      pen:piece(cells, name, ready and name == live and 0.5 or 0.1)
      pen:outline(cells, name, name == live and 1 or 0.6)
    end
  end
  pen:text(middle, game.height * 0.7, game.options.opening)
  if verdict then
    pen:piece(verdict.miss, game.rules.theme.garbage)
    pen:outline(verdict.miss, RED)
    pen:text(middle, game.height * 0.55, verdict.text, verdict.miss and RED or GREEN, 1.2)
  elseif live and not ready and game.can_hold then
    pen:text(middle, game.height * 0.55, "Hold this one")
  end
  for _, part in ipairs { "score", "level", "lines", "built" } do pen:hide(part) end
  local built, builds = game.stats.built, game.options.builds
  pen:meter("Built", built / math.max(builds, 1), GREEN, built .. " / " .. builds)
end

---@type mino.Rules
return {
  kind = "mode",
  name = "Openers",
  description = "Learn a well-known opening: put each piece in its outline.",
  options = { opening = "TKI", builds = 5 },
  menu = {
    opening = { label = "Opening", choices = { "TKI", "DT cannon", "Perfect clear" } },
    builds = { label = "Builds", min = 1, max = 20 },
  },
  actions = { hold = true },
  gravity = "1s",
  preview = modify(function(preview) return math.max(preview, 5) end),
  deal = modify(function(_, rules) return check(rules) and deal end),
  delays = {
    entry = modify(function(entry) -- with time to see the verdict
      return function(game, event)
        if verdict then return "750ms" end
        return type(entry) == "function" and entry(game, event) or entry
      end
    end),
  },
  record = "time",
  figure = "built",
  on = {
    start = { openers = start }, spawn = { openers = spawn }, lock = { openers = judge },
    draw = { openers = draw },
  },
}
