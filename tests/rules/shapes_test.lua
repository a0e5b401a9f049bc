-- Every piece's spawn place and four orientations, turned both ways in open space.

local facts = require "support.facts"
local kit = require "support.kit"

local gameboy = {} -- as the NES's, but an upright I, S or Z sits one column further left
for name, shape in pairs(facts.nes) do
  local upright = name:find("[ISZ]") and kit.moved(shape.R, -1, 0)
  gameboy[name] = { ["0"] = shape["0"], R = upright or shape.R, ["2"] = shape["2"],
                    L = upright or shape.L }
end

-- `spawn` is the bottom-left cell of the box. A guideline piece has fallen a row as it appeared.
local SYSTEMS = {
  guideline = { shapes = facts.srs, spawn = { all = { 3, 18 }, I = { 3, 17 }, O = { 4, 19 } } },
  tgm = { shapes = facts.ars, spawn = { all = { 3, 18 }, I = { 3, 17 }, O = { 4, 18 } } },
  nes = { shapes = facts.nes, spawn = { all = { 4, 18 }, I = { 3, 18 }, O = { 4, 18 } } },
  gameboy = { shapes = gameboy, spawn = { all = { 3, 15 }, I = { 3, 15 }, O = { 4, 15 } } },
}

for rules, system in pairs(SYSTEMS) do
  for name, shape in pairs(system.shapes) do
    local x, y = table.unpack(system.spawn[name] or system.spawn.all)
    local steps = { { cells = kit.moved(shape["0"], x, y) } }
    for key, round in pairs { cw = "R2L0", ccw = "L2R0" } do
      for to in round:gmatch(".") do
        table.insert(steps, { key, orientation = to, cells = kit.moved(shape[to], x, y) })
      end
    end
    test(("%s: the shapes of %s"):format(rules, name)) {
      rules = rules, queue = name, steps = steps,
    }
  end
end

for name, shape in pairs(facts.ars) do
  local steps = {}
  for to in ("L2R0"):gmatch(".") do
    table.insert(steps, { "cw ccw", cells = kit.moved(shape[to], 3, 5) })
  end
  test("sega: " .. name .. " has the shapes of ARS, and turns only counter-clockwise") {
    rules = "sega+support/placed", set = kit.at(3, 5, "0"), queue = name, steps = steps,
  }
end
