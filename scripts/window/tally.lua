-- What the window counts of a game. It plays a second game with the same keys and this layer on
-- top, so the real one, its replay and its records know nothing of it.
-- The figures are shown during play and in the results, and the meters only in the results.

local PLAIN = { "Single", "Double", "Triple", "Quad" }
local SPUN = { [0] = "Spin, no lines", "Spin single", "Spin double", "Spin triple" }
local KINDS = {
  "Single", "Double", "Triple", "Quad", "5 lines or more", "Cells", "Mini spin", "Spin, no lines",
  "Spin single", "Spin double", "Spin triple", "Spin, 4 or more", "Perfect clear",
}

local presses, over, counts = 0, false, {}
local combo, back_to_back, longest_combo, longest_back_to_back = -1, 0, 0, 0

local function count(kind) counts[kind] = (counts[kind] or 0) + 1 end

local function kind_of(event)
  local rows = #event.rows
  if event.spin == "mini" then return "Mini spin" end
  if event.spin and event.chain == 1 then return SPUN[rows] or "Spin, 4 or more" end
  return PLAIN[rows] or rows == 0 and "Cells" or "5 lines or more"
end

local function lock(_, event)
  combo = event.cells > 0 and combo + 1 or -1
  longest_combo = math.max(longest_combo, combo)
  if event.spin and event.cells == 0 then count(kind_of(event)) end
end

-- Rules that reward back-to-back say so in the event. Under the others it is quads in a row.
local function clear(_, event)
  local goes_on = event.back_to_back
  if goes_on == nil then
    back_to_back = #event.rows >= 4 and back_to_back + 1 or 0
  else
    back_to_back = goes_on and math.max(back_to_back, 1) + 1 or 0
  end
  longest_back_to_back = math.max(longest_back_to_back, back_to_back - 1)
  count(kind_of(event))
  if event.empty then count("Perfect clear") end
end

local function draw(game, pen)
  local pieces, faults = math.max(game.locked, 1), game.kept.finesse.faults
  pen:figure("Keys/piece", ("%.2f"):format(game.locked > 0 and presses / pieces or 0))
  pen:figure("Finesse", ("%d%%"):format(100 * math.max(pieces - faults, 0) // pieces))
  if not over then return end
  pen:figure("Finesse faults", faults)
  pen:figure("Longest combo", longest_combo)
  pen:figure("Longest B2B", longest_back_to_back)
  local most = 0
  for _, times in pairs(counts) do most = math.max(most, times) end
  for _, kind in ipairs(KINDS) do
    if counts[kind] then pen:meter(kind, counts[kind] / most, nil, counts[kind]) end
  end
end

---@type mino.Rules
return {
  extends = "finesse",
  on = {
    press = { window_tally = function() presses = presses + 1 end },
    lock = { window_tally = lock },
    clear = { window_tally = clear },
    over = { window_tally = function() over = true end },
    draw = replace { window_tally = draw },
  },
}
