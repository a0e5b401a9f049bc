-- A fixed board, a fixed queue and a goal: leave no cell behind.
-- `options.number` picks one of ours. For your own, extend this file and set the other two options.

local puzzles = require("mino.puzzles").list

local function differs(a, b) return table.concat(a, " ") ~= table.concat(b, " ") end

---The two options hold the first puzzle, unless someone has put another there.
local function chosen(options)
  if differs(options.board, puzzles[1].board) or differs(options.queue, puzzles[1].queue) then
    return { board = options.board, queue = options.queue }
  end
  return puzzles[options.number]
    or error("this puzzle needs options.number to be from 1 to " .. #puzzles, 0)
end

---Whether the S has the shape of a Z. A true one is low on its left only when it lies flat.
local function mirrored(game)
  if not game.rules.pieces.S then return false end
  local piece = game:new_piece("S")
  local cells = piece:cells()
  local flat = cells[#cells].x - cells[1].x >= 2 * game.rules.scale
  return (cells[1].y == piece.bottom) ~= flat
end

---Bigger pieces need a bigger picture, which gives up columns of wall at its sides to fit.
local function fitted(game)
  local puzzle = chosen(game.options)
  local scale, picture = game.rules.scale, { table.unpack(puzzle.board) }
  if puzzle.name and mirrored(game) then
    for y, row in ipairs(picture) do picture[y] = row:reverse() end
  end
  while utf8.len(picture[1]) * scale > game.width do
    local left, right = true, true
    for _, row in ipairs(picture) do
      left, right = left and not row:find("^[._]"), right and not row:find("[._]$")
    end
    if not (left or right) then error("this puzzle needs more room for pieces of this size", 0) end
    for y, row in ipairs(picture) do
      picture[y] = right and row:sub(1, utf8.offset(row, -1) - 1) or row:sub(utf8.offset(row, 2))
    end
  end
  return picture
end

local function set_up(game)
  if game.given then return end
  while game.top > 0 do game:remove_row(0) end
  for _, row in ipairs(fitted(game)) do
    local wide = row:gsub(utf8.charpattern, ("%0"):rep(game.rules.scale))
    wide = wide .. ("#"):rep(game.width - utf8.len(wide))
    for _ = 1, game.rules.scale do game:insert_row(0, wide) end
  end
end

---How many of the pieces have been had. Those of a given queue count up to the place where its
---end fits best, and if it fits nowhere they are all that there are.
local function pieces_had(given, queue)
  local had, longest = given[1] and #queue or 0, 0
  for last = 1, #queue do
    local run = 0
    while run < last and queue[last - run] == given[#given - run] do run = run + 1 end
    if run > 0 and run >= longest then had, longest = last, run end
  end
  return had
end

local had, given = nil, {}
local reloaded = false

local function note_reload(game) reloaded = game.tick > 0 end

local function note_piece(_, event)
  if not had then table.insert(given, event.piece.name) end
end

local function count_had(game, queue)
  if had then return had end
  local in_hand = (game.hold and 1 or 0) + (game.piece and 1 or 0)
  local seen = table.move(game.next, 1, #game.next, #given + 1, { table.unpack(given) })
  return math.max(pieces_had(seen, queue), reloaded and game.locked + in_hand + #game.next or 0)
end

local function deal(game)
  local queue = chosen(game.options).queue
  had = count_had(game, queue) + 1
  return queue[had]
end

local function check(rules)
  local puzzle, kicks = chosen(rules.options), rules.kicks.all
  for _, name in ipairs(puzzle.queue) do
    assert(rules.pieces[name], "this puzzle needs rules with a piece named " .. name)
  end
  local like_srs = kicks and kicks["0R"] and #kicks["0R"] >= 5
  assert(like_srs or not puzzle.spin, "this puzzle needs the turns of SRS, as in guideline")
end

local function draw(game, pen)
  local puzzle = chosen(game.options)
  local left = math.max(#puzzle.queue - count_had(game, puzzle.queue), 0) + #game.next
  if puzzle.name then
    pen:figure("Puzzle", ("%d / %d"):format(game.options.number, #puzzles))
    pen:text((game.width - 1) / 2, game.height * 0.7, puzzle.name)
  end
  pen:figure("Pieces left", left + (game.hold and 1 or 0) + (game.piece and 1 or 0))
  for _, part in ipairs { "score", "level", "pace" } do pen:hide(part) end
end

---@type mino.Rules
return {
  kind = "mode",
  name = "Puzzle",
  description = "Empty the board with the pieces that you are given.",
  options = { number = 1, queue = puzzles[1].queue, board = puzzles[1].board },
  menu = { number = { label = "Puzzle", min = 1, max = #puzzles } },
  board = modify(function(board, rules)
    board.width = utf8.len(chosen(rules.options).board[1])
    return board
  end),
  deal = modify(function(_, rules)
    check(rules)
    return deal
  end),
  actions = {
    hold = modify(function(hold, rules) return chosen(rules.options).hold or hold end),
  },
  preview = modify(function(preview, rules) -- the later puzzles cannot be solved blind
    local puzzle = chosen(rules.options)
    return puzzle.name and puzzle ~= puzzles[1] and math.max(preview, #puzzle.queue - 1) or preview
  end),
  clear = modify(function(_, rules) return rules.clear or true end), -- even where rows would stay
  gravity = "0G",
  record = "time",
  figure = "time",
  on = {
    start = { puzzle = set_up, puzzle_reload = note_reload },
    spawn = { puzzle = note_piece },
    draw = { puzzle = draw },
    clear = { puzzle = function(game, event) if event.empty then game:win("solved") end end },
  },
}
