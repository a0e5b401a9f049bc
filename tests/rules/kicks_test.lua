-- Every SRS and SRS+ kick, on a board that is solid but for the piece and where the kick puts it.
-- With room for two kicks the earlier must win, which pins their order too.

local facts = require "support.facts"
local kit = require "support.kit"

local X, Y = 3, 3
local KEYS = { "cw", "flip", "ccw" }

local function carve(open, cells, kick)
  for _, cell in ipairs(kit.moved(cells, X + kick[1], Y + kick[2])) do
    open[cell[2] * 10 + cell[1]] = true
  end
  return open
end

local function fits(open, cells, kick)
  for place in pairs(carve({}, cells, kick)) do
    if not open[place] then return false end
  end
  return true
end

local function picture(open)
  local rows = {}
  for y = 0, 9 do
    local row = {}
    for x = 0, 9 do row[x + 1] = open[y * 10 + x] and "." or "#" end
    rows[10 - y] = table.concat(row)
  end
  return rows
end

-- No board can force a kick if an earlier one fits wherever it does.
local function test_turn(rules, name, turn, kicks)
  local from, to = turn:sub(1, 1), turn:sub(2)
  local before, after = facts.srs[name][from], facts.srs[name][to]
  local function add(title, open, orientation, cells)
    test(("%s: %s %s %s"):format(rules, name, turn, title)) {
      rules = rules .. "+support/placed", set = kit.at(X, Y, from), queue = name,
      board = picture(open), inputs = KEYS[(("0R2L"):find(to) - ("0R2L"):find(from)) % 4],
      expect = { orientation = orientation, cells = cells },
    }
  end
  local function winner(open)
    for i, kick in ipairs(kicks) do
      if fits(open, after, kick) then return i end
    end
  end

  for i, kick in ipairs(kicks) do
    for j = i, math.min(i + 1, #kicks) do
      local open = carve(carve(carve({}, before, { 0, 0 }), after, kick), after, kicks[j])
      if winner(open) == i then
        local title = i == j and "takes kick " .. i or ("tries kick %d before %d"):format(i, j)
        add(title, open, to, kit.moved(after, X + kick[1], Y + kick[2]))
      end
    end
  end
  local closed = carve({}, before, { 0, 0 })
  if not winner(closed) then add("fails if no kick fits", closed, from, kit.moved(before, X, Y)) end
end

local function test_table(rules, names, turns)
  for turn, kicks in pairs(turns) do
    for name in names:gmatch(".") do test_turn(rules, name, turn, kicks) end
  end
end

test_table("guideline", "JLSTZ", facts.srs_kicks)
test_table("guideline", "I", facts.srs_i_kicks)
test_table("srs-plus", "JLSTZ", facts.srs_kicks)
test_table("srs-plus", "JLSTZ", facts.half_turn_kicks)
test_table("srs-plus", "I", facts.srs_plus_i_kicks)

for _, rules in ipairs { "guideline", "srs-plus" } do
  test(rules .. ": an O never moves") {
    rules = rules, queue = "O", inputs = "+left wait 30 -left +down wait 40 -down cw flip ccw ccw",
    expect = { board = { "@@........", "@@........" } },
  }
end

test "guideline: there is no half turn" {
  rules = "guideline", queue = "T", inputs = "flip", expect = { orientation = "0" },
}
