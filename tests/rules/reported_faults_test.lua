-- Faults that players have reported in other games, and others of their kinds.

local deal = require "mino.deal"
local facts = require "support.facts"
local kit = require "support.kit"

local guideline = kit.tests_of(test, "guideline")

-- A piece must never lock in mid-air.

local LEDGE = kit.rows(5, "#####.....")

local function on_ledge(rules, body)
  body.rules, body.set = rules .. "+support/placed", { kit.at(4, 5, "0"), body.set }
  body.queue, body.board = "O", LEDGE
  return body
end

guideline "the last reset, spent sliding off a ledge, lets it fall"(on_ledge("guideline", {
  inputs = ("cw "):rep(14) .. "right",
  steps = { { "wait 40", locked = 0, bottom = 5 }, { "wait 274", locked = 0, bottom = 0 },
            { "wait 1", locked = 1 } },
}))

guideline "at 20G it lands below with its resets back"(on_ledge("guideline+20g", {
  inputs = ("cw "):rep(14) .. "right wait 29", expect = { locked = 0, bottom = 0 },
}))

guideline "with none left, sliding back on locks it there"(on_ledge("guideline", {
  inputs = ("cw "):rep(14) .. "right left", expect = { board = kit.rows(2, "....OO....", LEDGE) },
}))

guideline "the last reset, spent on a kick into the air, leaves it to fall" {
  rules = "guideline+support/placed",
  set = { kit.at(3, -1, "0"), "lock.resets=1", "kicks.all={{0,3}}" },
  queue = "T", steps = { { "cw wait 100", locked = 0, bottom = 1 }, { "wait 19", locked = 1 } },
}

for _, rules in ipairs { "guideline", "tgm", "sega", "default" } do
  local at = rules == "default" and kit.at(3, 4, "0") or kit.at(4, 5, "0") -- its O has a margin
  test(rules .. ": a timer that is about to fire waits while the piece is off the ground") {
    rules = rules .. "+support/placed", queue = "O", board = LEDGE,
    set = { at, "gravity=0G", "lock.delay=30" },
    inputs = "wait 29 right wait 200", expect = { locked = 0, bottom = 5 },
  }
end

guideline "a piece whose floor a script takes away does not lock"(on_ledge("guideline", {
  layer = { on = { start = function(game) game:after(29,
    function() game:set(4, 4, nil) end) end } },
  inputs = "wait 59", expect = { locked = 0, bottom = 5 },
}))

-- Inputs in one tick act in the order that they arrived.

for _, rules in ipairs { "guideline", "srs-plus", "default" } do
  local function order(inputs, expect)
    return test(("%s: %s in one tick"):format(rules, inputs)) {
      rules = rules, queue = "IO", inputs = inputs, expect = expect,
    }
  end
  order("drop,left", { board = "...IIII...", piece = "O", left = 3 })
  order("left,drop", { board = "..IIII....", piece = "O", left = 4 })
  order("drop,cw", { board = "...IIII...", orientation = "R" })
  order("cw,drop", { board = kit.rows(4, ".....I...."), orientation = "0" })
  order("drop,+right wait 1", { board = "...IIII...", left = 5 })
end

guideline "drop,hold holds the next piece" {
  queue = "IOT", inputs = "drop,hold", expect = { board = "...IIII...", hold = "O", piece = "T" },
}

guideline "a drop in the tick of an auto-repeat lands on the ghost that was shown" {
  queue = "O", steps = { { "+left wait 10", left = 3 },
    { "drop", board = kit.rows(2, "...OO.....") } },
}

guideline "a shift after a drop does not wait through the entry delay" {
  set = "delays.entry=5", queue = "IO", inputs = "drop,left wait 5",
  expect = { board = "...IIII...", left = 4 },
}

-- A held direction goes on repeating. Here DAS is 10 and ARR 2, on a board that is 40 wide.

local function held(name, inputs, left)
  return guideline("a held Right repeats " .. name) {
    set = "board.width=40", queue = "OOO", inputs = "+right wait 11",
    steps = { { left = 21 }, { inputs, left = left }, { "wait 10", left = left + 5 } },
  }
end

held("with nothing in its way", "wait 2", 22)
held("after a tap of Left", "left wait 1", 21)
held("after Left is held and let go", "+left wait 4 -left wait 1", 21)
held("after a turn", "cw wait 1", 22)
held("after a soft drop", "down wait 1", 22)
held("after a hold", "hold wait 1", 20)
held("for the next piece", "drop wait 1", 20)

guideline "the latest direction held wins" {
  set = "board.width=40", queue = "O", inputs = "+right wait 11 +left wait 15",
  expect = { left = 17 },
}

guideline "letting go of the earlier direction leaves the later one charged" {
  set = "board.width=40", queue = "O", inputs = "+right wait 1 +left wait 9 -right wait 2",
  expect = { left = 18 },
}

test "tgm: a tap of the opposite direction during ARE keeps the charge" {
  rules = "tgm+support/placed", set = kit.at(0, 0, "0"), queue = "OO",
  inputs = "down +right wait 25 left wait 6", expect = { left = 6 },
}

-- A spin is judged by where the kick went, not by its place in a table.

local function with_kicks(turn, order)
  local kicks = {}
  for i, place in ipairs(order) do kicks[i] = facts.srs_kicks[turn][place] end
  return { kicks = { T = { [turn] = kicks } } }
end

for _, order in ipairs { { 1, 2, 3, 4, 5 }, { 1, 3, 4, 5, 2 }, { 5, 4, 1, 2, 3 }, { 2, 5 } } do
  local name = table.concat(order, " ")
  guideline("a mini stays a mini with kicks in the order " .. name) {
    rules = "guideline+support/placed", set = kit.at(0, 0, "0"), layer = with_kicks("0R", order),
    queue = "T", board = { "#.........", "..........", "..........", ".#########" },
    inputs = "cw drop", expect = { spin = "mini", lines = 1 },
  }
  guideline("the deep kick stays a full T-spin with kicks in the order " .. name) {
    rules = "guideline+support/placed", set = kit.at(1, 2, "0"), layer = with_kicks("0R", order),
    queue = "T", board = { "##........", "#.........", "#.########", "#..#######", "#..#######" },
    inputs = "cw drop", expect = { spin = "full", lines = 2 },
  }
end

-- Down, held across a spawn, does what the rule set says. An O starts on the floor and locks.

local function across(rules, name, inputs, steps, set)
  return test(("%s: Down held across a spawn %s"):format(rules, name)) {
    rules = rules .. "+support/placed", set = { kit.at(0, 0, "0"), set }, queue = "OOO",
    inputs = "+down " .. inputs, steps = steps,
  }
end

across("nes", "does nothing until it is pressed again", "wait 13",
  { { "wait 40", bottom = 18 }, { "-down wait 1 +down wait 3", bottom = 17 } })
across("nes", "does nothing if it was pressed between the pieces",
  "wait 5 -down wait 1 +down wait 7",
  { { "wait 40", bottom = 18 } })
across("gameboy", "does nothing until it is pressed again", "wait 3",
  { { "wait 40", bottom = 15 }, { "-down wait 1 +down wait 1", bottom = 14 } })
across("tgm", "goes on at 1G", "wait 31", { { bottom = 18 }, { "wait 5", bottom = 13 } })
across("sega", "goes on at 1G", "wait 60", { { bottom = 18 }, { "wait 5", bottom = 13 } })
across("guideline", "goes on", "wait 30", { { bottom = 19 }, { "wait 10", bottom = 14 } })
across("guideline", "stops if the rules say so", "wait 30", { { "wait 10", bottom = 19 } },
  "soft_drop.carry=false")
across("guideline", "stops after a hard drop too", "drop",
  { { "wait 10", bottom = 19, score = 0 } },
  "soft_drop.carry=false")

for carry, bottom in pairs { [true] = 14, [false] = 19 } do
  guideline(("Down held across a hold, with soft_drop.carry = %s"):format(carry)) {
    set = ("soft_drop.carry=%s"):format(carry), queue = "OO", inputs = "+down wait 4 hold wait 10",
    expect = { bottom = bottom },
  }
end

test "a script that changes dealers gets 64 pieces from each call of deal.uniform" {
  layer = { deal = function(game)
    local pieces = deal.uniform(game)
    game.stats.dealt = #pieces
    return pieces
  end },
  inputs = "drop", expect = { stats = { dealt = 64 } },
}
