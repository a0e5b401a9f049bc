-- For each key of the schema, a game that goes one way without a change to it and another way with.
-- tests/unit/keys.c fails if a key has no test here, and tries the keys that only the window reads.

local kit = require "support.kit"

local ROW = "###...####" -- a B fills it
local TOWER = kit.rows(19, "#.........")

-- `change` is a --set value, or a layer. `field` is `before` without it and `after` with it.
local function key(path, change, field, before, after, body, set)
  assert(before ~= after)
  local function add(title, value, changed)
    local copy = { rules = "support/bare", queue = "AAA", expect = { [field] = value } }
    for name, item in pairs(body or {}) do copy[name] = item end
    if changed and type(change) == "table" then
      copy.layer = change
    elseif changed then
      copy.set = { (set or path) .. "=" .. change, copy.set }
    end
    test(path .. ": " .. title)(copy)
  end
  add("as it was", before, false)
  add("changed", after, true)
end

local function clearing(inputs)
  return { queue = "BA", board = ROW, inputs = "drop " .. (inputs or "") }
end

local function set_score(game) game.score = 7 end

test "api: 1 is this version" { layer = { api = 1 }, expect = { over = false } }
test "api: a later one is refused" { layer = { api = 2 }, fault = "api" }
test "kind: a layer goes on a rule set" { layer = { kind = "mod" }, expect = { over = false } }
test "kind: a second rule set does not" { layer = { kind = "rules" }, fault = "second rule set" }
key("extends", { extends = "20g" }, "bottom", 18, 0)
key("options", { options = { n = 3 },
  level = modify(function(_, rules) return rules.options.n end) },
  "level", 1, 3)

key("allow", { allow = function() return false end }, "left", 3, 4, { inputs = "left" })
test "buttons: one can be pressed" {
  layer = { buttons = { b = {} }, on = { press = set_score } }, inputs = "b",
  expect = { score = 7 },
}
key("on.release", { on = { release = set_score } }, "score", 0, 7, { inputs = "left" })
key("on.draw", { on = { draw = function(_, pen) pen:cell(0, 0) end } }, "draw", {}, { { x = 0 } })
key("pieces.*.like", "A", "orientation", "R", "0",
  { queue = "B", set = "kicks.A=never", inputs = "cw" }, "pieces.B.like")
key("pieces.*.scale", { pieces = { A = { scale = 2 } } }, "bottom", 18, 16)
key("pieces.*.spare", "true", "piece", "A", "B",
  { queue = "", layer = { deal = function(game) return game.pieces[1] end } }, "pieces.A.spare")
key("pieces.*.colors", { pieces = { A = { shape = { "a" }, colors = { a = 1 } } } }, "bottom",
  18, 19)
key("board.width", "6", "left", 4, 2)
key("board.height", "10", "bottom", 18, 8)
key("board.hidden", "0", "board", "AA........\nA.........\n" .. TOWER, "A.........\n" .. TOWER,
  { set = "spawn.offset={-4,1}", board = TOWER, inputs = "drop" })
key("board.ceiling", "true", "orientation", "R", "0",
  { set = "board.hidden=0", queue = "B", inputs = "cw" })
key("pieces", "{A=false}", "piece", "A", "B",
  { queue = "", layer = { deal = function(game) return game.pieces[1] end } })
key("pieces.*.shape", { pieces = { A = { shape = { "#" } } } }, "bottom", 18, 19)
key("pieces.*.shapes", { pieces = { A = { shapes = { { "##", "#." }, { "##", ".." } } } } },
  "bottom", 18, 19, { inputs = "cw" })
key("pieces.*.letter", { pieces = { B = { letter = "b" } } }, "board", "...BBB....", "...bbb....",
  { queue = "B", inputs = "drop" })
key("pieces.*.spawn", { pieces = { A = { spawn = { 2, 0 } } } }, "left", 4, 6)
key("scale", "2", "bottom", 18, 16)
key("step", "3", "left", 3, 1, { inputs = "left" })
key("spawn.place", "above", "bottom", 18, 20)
key("spawn.lean", "right", "left", 3, 4, { queue = "B" })
key("spawn.offset", "{-1,0}", "left", 4, 3)
key("spawn.gravity", "beat", "bottom", 18, 17, { inputs = "wait 30 drop wait 29" })
key("spawn.turn", "true", "orientation", "0", "R", { inputs = "+cw drop" })
key("spawn.hold", "true", "piece", "B", "A",
  { set = "actions.hold=true", queue = "AAB", inputs = "+hold drop" })
key("deal", { deal = function() end }, "over", false, true, { queue = "A", inputs = "drop" })
key("preview", "2", "next", "A", "AA")

key("actions.left", "false", "left", 3, 4, { inputs = "left" })
key("actions.right", "false", "left", 5, 4, { inputs = "right" })
key("actions.down", "false", "bottom", 17, 18, { inputs = "down" })
key("actions.drop", "false", "locked", 1, 0, { inputs = "drop" })
key("actions.sonic", "true", "bottom", 18, 0, { inputs = "sonic" })
key("actions.cw", "false", "orientation", "R", "0", { inputs = "cw" })
key("actions.ccw", "false", "orientation", "L", "0", { inputs = "ccw" })
key("actions.flip", "true", "orientation", "0", "2", { inputs = "flip" })
key("actions.hold", "true", "hold", false, "A", { inputs = "hold" })
key("kicks", "{{2,0}}", "left", 4, 6, { inputs = "cw" })
key("turn", { turn = function() end }, "orientation", "R", "0", { inputs = "cw" })
key("spin", { spin = function() return "twist" end }, "spin", false, "twist",
  { set = "gravity=20G", inputs = "cw drop" })
key("vars", "{n=5}", "score", 0, 5, {
  layer = { vars = { n = 0 }, on = { spawn = function(game) game.score = game.piece.vars.n end } },
})

key("rate", "30", "bottom", 17, 16, { inputs = "wait 60" })
key("order", "{'gravity','keys','repeat'}", "left", 5, 4,
  { set = "gravity=1G", board = kit.rows(18, ".....#...."), inputs = "right" })
key("gravity", "2G", "bottom", 18, 16, { inputs = "wait 1" })
key("lock.policy", { lock = { policy = function() end } }, "locked", 1, 0,
  { set = "gravity=20G", inputs = "wait 30" })
key("lock.delay", "31", "locked", 1, 0, { set = "gravity=20G", inputs = "wait 30" })
key("lock.resets", "2", "locked", 0, 1, { set = "gravity=20G", inputs = "left right" })
key("delays.entry", "1", "piece", "A", false, { inputs = "drop" })
key("delays.clear", "1", "piece", "A", false, clearing())

key("handling.das", "11", "left", 2, 3, { inputs = "+left wait 11" })
key("handling.arr", "0", "left", 2, 0, { inputs = "+left wait 11" })
key("handling.exact", "true", "left", 2, 3, { inputs = "+left wait 11" }) -- 167 ms is 10.02 ticks
key("handling.soft_drop", "1G", "bottom", 15, 13, { inputs = "+down wait 5" })
key("handling.cut", "5", "left", 2, 4, { inputs = "+left wait 20 drop wait 3" })
key("handling.guard", "5", "locked", 2, 1, { set = "gravity=20G", inputs = "wait 30 drop" })
key("handling.wall_charge", "true", "left", 4, 3,
  { board = kit.rows(1, "...#......", kit.rows(19, "..........")), inputs = "+left wait 1 down" })
key("handling.keep_charge", "true", "left", 3, 4,
  { set = "delays.entry=20", inputs = "drop +left wait 21" })
key("handling.mutes", "{down={'left'}}", "left", 3, 4, { inputs = "+down left" })
key("soft_drop.tap", "false", "bottom", 17, 18, { inputs = "down" })
key("soft_drop.wait", "9", "bottom", 13, 17, { inputs = "+down wait 9" })
key("soft_drop.carry", "false", "bottom", 16, 18, { inputs = "+down drop wait 4" })
key("soft_drop.adds", "false", "bottom", 16, 17, { set = "gravity=1G", inputs = "down" })

key("clear", "false", "lines", 1, 0, clearing())
key("settle", { settle = function() end }, "board", "#.........", "#.........\n..........",
  { queue = "B", board = "#.........\n" .. ROW, inputs = "drop" })
key("credit", { credit = function() return 5 end }, "lines", 1, 5, clearing())
key("score", { score = function() return 7 end }, "score", 0, 7, { inputs = "drop" })
key("level", "4", "level", 1, 4)
key("top_out", { top_out = function() return true end }, "over", false, true,
  { set = "spawn.place=above", board = TOWER, inputs = "left left left left drop" })

for event, inputs in pairs {
  start = "", spawn = "", press = "flip", shift = "left", turn = "cw", fall = "down", hold = "hold",
  lock = "drop", clear = "drop", tick = "wait 1",
} do
  local layer = { on = { [event] = set_score } }
  local set = "actions={flip=true,hold=true}"
  key("on." .. event, layer, "score", 0, 7,
    { set = set, queue = "BA", board = ROW, inputs = inputs })
end
key("on.level", { on = { level = set_score } }, "score", 0, 7,
  { rules = "tgm", queue = "O", inputs = "+down wait 49" })
for _, event in ipairs { "receive", "late" } do
  local on = { [event] = set_score }
  for score, layer in pairs { [0] = {}, [7] = { on = on } } do
    test(("on.%s: %s"):format(event, score > 0 and "changed" or "as it was")) {
      rules = "support/bare", layer = layer, inputs = "wait 2", expect = { score = score },
      board = event == "late" and kit.rows(20, "....#.....") or nil,
      vs = { { board = "", layer = { on = { start = function(game) game:send {} end } } } },
    }
  end
end
key("on.over", { on = { over = set_score } }, "score", 0, 7, { board = kit.rows(20, "....#.....") })
