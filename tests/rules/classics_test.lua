-- Game Boy and Sega.

local kit = require "support.kit"

local gameboy = kit.tests_of(test, "gameboy")
local sega = kit.tests_of(test, "sega")

local function falls(of, option, top, frames_by_level)
  for level, frames in pairs(frames_by_level) do
    of(("level %d falls a row in %d frames"):format(level, frames)) {
      queue = "O", set = option .. level,
      steps = { { kit.wait(10 * frames - 1), bottom = top - 9 }, { "wait 1", bottom = top - 10 } },
    }
  end
end

-- An upright I beside so many rows that lack only it. Down locks it on a Game Boy.
local function clearing(rules, lines, body)
  body.rules, body.queue = rules .. "+support/placed", "IT"
  body.set = { kit.at(rules == "sega" and 7 or 8, 0, "R"), body.set }
  body.board = body.board or kit.rows(5 - lines, "#.........") .. kit.rows(lines, "#########.")
  body.inputs = rules == "sega" and "wait 30" or "down"
  return body
end

falls(gameboy, "options.level=", 15, {
  [0] = 53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3,
})

gameboy "DAS is 23, and then 9" {
  queue = "O",
  steps = { { "+left wait 23", left = 3 }, { "wait 1", left = 2 }, { "wait 8", left = 2 },
            { "wait 1", left = 1 } },
}

gameboy "soft drop is a row in 3 frames" {
  queue = "O",
  steps = { { "+down wait 1", bottom = 14 }, { "wait 29", bottom = 5 }, { "wait 1", bottom = 4 } },
}

gameboy "a new press of Down waits for the third frame too" {
  queue = "O",
  steps = { { "+down wait 1 -down wait 1 +down wait 1", bottom = 14 }, { "wait 1", bottom = 13 } },
}

gameboy "handling.soft_drop sets another pace" {
  queue = "O", set = "handling.soft_drop=1G", inputs = "+down wait 10", expect = { bottom = 5 },
}

gameboy "gravity's count stands still under Down" {
  queue = "O",
  steps = { { "wait 50 +down wait 6 -down wait 2", bottom = 13 }, { "wait 1", bottom = 12 } },
}

gameboy "Left holds a soft drop up" {
  queue = "O",
  steps = { { "+down wait 1 +left wait 10", left = 3, bottom = 14 },
            { "-left wait 1", bottom = 13 } },
}

gameboy "a soft drop scores its rows" {
  queue = "O", inputs = "+down wait 46", expect = { locked = 1, score = 15 },
}

gameboy "but only since its last break" {
  queue = "O", inputs = "+down wait 30 -down wait 2 +down wait 16",
  expect = { locked = 1, score = 5 },
}

gameboy "Down pressed between pieces counts"(clearing("gameboy", 0, {
  steps = { { "+down wait 3", bottom = 14 } },
}))

gameboy "but not after a clear"(clearing("gameboy", 1, {
  steps = { { "wait 91 +down wait 10", bottom = 15 } },
}))

gameboy "Right beats Left" {
  queue = "O", inputs = "+left +right wait 1", expect = { left = 5 },
}

gameboy "both turn buttons turn once, counter-clockwise" {
  queue = "T", inputs = "cw,ccw", expect = { orientation = "L" },
}

gameboy "a turn comes before a shift" {
  queue = "I", inputs = "left left left left,cw", expect = { orientation = "R", left = 0 },
}

gameboy "a blocked shift is tried again in the next frame" {
  queue = "I", inputs = "left left left +left wait 1 cw", expect = { left = 0 },
}

gameboy "DAS stands still between pieces"(clearing("gameboy", 1, {
  steps = { { "+left wait 93 wait 22", left = 3 }, { "wait 1", left = 2 } },
}))

gameboy "the top two rows do not clear" {
  board = "###....###\n" .. kit.rows(16, "...#......"), queue = "IT", inputs = "down",
  expect = { locked = 1, lines = 0, over = false },
}

gameboy "each line but the last leaves a copy of the top row" {
  board = "##........\n" .. kit.rows(14, "#.........", kit.rows(3, "####.#####")), queue = "IT",
  inputs = "cw +down wait 60",
  expect = { board = kit.rows(3, "##........", kit.rows(13, "#.........", "#...I.....")) },
}

gameboy "a cell above the board stays there through a clear" {
  board = kit.rows(14, "#.........", "######...."), queue = "II",
  inputs = "cw left left left left down wait 2 right right right +down wait 50",
  expect = { board = "I.........\n..........\n" .. kit.rows(3, "I.........")
    .. kit.rows(14, "#.........") },
}

gameboy "the second piece to lock where it appeared ends the game, even if it fits" {
  board = "....##....\n" .. kit.rows(14, "....#....."), queue = "OO",
  layer = { on = { lock = function(game) game:remove_row(16) game:remove_row(15) end } },
  steps = { { "down wait 2", locked = 1, over = false }, { "down", over = true } },
}

local TOWER = "####..####\n" .. kit.rows(15, "....##....")

gameboy "the first does not, even if it overlaps" {
  board = TOWER, queue = "OO",
  steps = { { "down wait 93", lines = 1, over = false }, { "down", over = true } },
}

gameboy "zen goes on from there" {
  rules = "gameboy+zen", board = TOWER, queue = "OO", inputs = "down wait 93 down",
  expect = { locked = 2, over = false, board = "" },
}

gameboy "there are no kicks" {
  queue = "T", inputs = "ccw left left left left cw", expect = { orientation = "L", left = 0 },
}

gameboy "there is no lock delay, and ARE is 2"(clearing("gameboy", 0, {
  steps = { { locked = 1 }, { "wait 1", piece = false }, { "wait 1", piece = "T" } },
}))

gameboy "a clear takes 93 with ARE"(clearing("gameboy", 1, {
  steps = { { "wait 92", piece = false }, { "wait 1", piece = "T" } },
}))

for lines, points in ipairs { 40, 100, 300, 1200 } do
  gameboy(("%d lines score %d x 4 at level 3"):format(lines, points))(clearing("gameboy", lines, {
    set = "options.level=3", expect = { score = points * 4 },
  }))
end

for lines, level in pairs { [59] = 5, [60] = 6, [69] = 6, [70] = 7, [200] = 20, [300] = 20 } do
  gameboy(("from level 5, %d lines make level %d"):format(lines, level))(clearing("gameboy", 1, {
    set = "options.level=5", layer = kit.starting { lines = lines - 1 }, expect = { level = level },
  }))
end

gameboy "lines score by the level before them"(clearing("gameboy", 1, {
  layer = kit.starting { lines = 9 }, expect = { level = 1, score = 40 },
}))

for _, rules in ipairs { "gameboy", "sega" } do
  test(rules .. ": the score stops at 999999")(clearing(rules, 4, {
    layer = kit.starting { score = 999000 }, expect = { score = 999999 },
  }))
end

-- L is number 0, so a draw of it is refused whenever the newer piece adds no bit to the older.
gameboy "the dealer gives fewer Ls than any other piece" {
  inputs = "wait 5000", expect = { stats = { verdict = "L" } },
  layer = kit.dealt(5000, function(seen)
    local counts, rarest = {}, seen[1]
    for _, name in ipairs(seen) do counts[name] = (counts[name] or 0) + 1 end
    for name, count in pairs(counts) do rarest = count < counts[rarest] and name or rarest end
    return rarest
  end),
}

falls(sega, "level=", 18, { [0] = 48, 24, 18, 15, 12, 10, 8, 6, 4, 2, 10, 8, 6, 4, 2, 1 })

sega "the ceiling blocks a turn" {
  queue = "T", steps = { { "ccw", orientation = "0" }, { "down ccw", orientation = "L" } },
}

sega "there are no kicks" {
  queue = "T", inputs = "down ccw left left left left ccw",
  expect = { orientation = "L", left = 0 },
}

sega "DAS is 20, and then every frame" {
  queue = "O",
  steps = { { "+left wait 20", left = 3 }, { "wait 1", left = 2 }, { "wait 1", left = 1 } },
}

sega "soft drop is 1G; lock delay is 30 whatever the piece does; ARE is 30" {
  queue = "OT",
  steps = { { "+down wait 18", bottom = 0 }, { "wait 20 left wait 8", locked = 0 },
            { "wait 1", locked = 1 }, { "wait 29", piece = false }, { "wait 1", piece = "T" } },
}

sega "a step down restarts the lock delay" {
  rules = "sega+support/placed", set = kit.at(4, 1, "0"), queue = "O", board = "#####.....",
  steps = { { "wait 20 right down wait 29", locked = 0 }, { "wait 1", locked = 1 } },
}

sega "a clear adds 42"(clearing("sega", 1, {
  steps = { { "wait 71", piece = false }, { "wait 1", piece = "T" } },
}))

for lines, points in ipairs { 100, 400, 900, 2000 } do
  for level, times in pairs { [1] = 1, [2] = 2, [7] = 4, [8] = 5, [15] = 5 } do
    sega(("%d lines score %d x %d at level %d"):format(lines, points, times, level))(
      clearing("sega", lines, { set = "level=" .. level, expect = { score = points * times } }))
  end
end

sega "an emptied field scores ten times"(clearing("sega", 4, {
  board = kit.rows(4, "#########."), expect = { score = 20000 },
}))

for level, times in pairs { [0] = 1, [3] = 2, [4] = 3, [7] = 4, [12] = 5 } do
  sega(("a soft drop scores %d a row at level %d"):format(times, level)) {
    queue = "O", set = "level=" .. level, inputs = "+down wait 48",
    expect = { locked = 1, score = 18 * times },
  }
end

sega "three lines are no level"(clearing("sega", 3, { expect = { level = 0 } }))
sega "four are"(clearing("sega", 4, { expect = { level = 1 } }))
sega "and so is the timer's running out"(clearing("sega", 0, {
  set = "options.level_time=500ms", expect = { level = 1 },
}))

sega "unless the lock clears"(clearing("sega", 1, {
  set = "options.level_time=500ms", expect = { lines = 1, level = 0 },
}))

sega "lines past the fourth do not count toward the next level" {
  rules = "sega+support/placed", set = 'options.at={{7,0,"R"},{7,0,"R"}}', queue = "II",
  board = "#.........\n" .. kit.rows(7, "#########."), layer = kit.starting { lines = 3 },
  steps = { { "wait 30", lines = 7, level = 1 }, { "wait 102", lines = 10, level = 1 } },
}

local LONG_LEVELS = { [0] = true, [9] = true, [10] = true, [15] = true, [16] = true }
for level = 0, 16 do
  local frames = LONG_LEVELS[level] and 3584 or 2304
  for late = 0, 1 do
    sega(("a lock after %d frames of level %d"):format(frames - 1 + late, level)) {
      set = { "level=" .. level, "gravity=0G", "actions.drop=true" },
      inputs = kit.wait(frames - 2 + late) .. "drop", expect = { level = level + late },
    }
  end
end

sega "the power-on pattern starts and ends as NullpoMino lists it" {
  set = "options.power_on=true", seed = 7, inputs = "wait 1000",
  expect = { stats = { verdict = "TITIIJILSJOZZJLSJISL JOIISTTJJTTTJITTITSI" } },
  layer = kit.dealt(1000, function(seen)
    return table.concat(seen, "", 1, 20) .. " " .. table.concat(seen, "", 981)
  end),
}

sega "the pieces repeat after 1000" {
  inputs = "wait 1100", expect = { stats = { verdict = 1001 } },
  layer = kit.dealt(1100, function(seen)
    return (table.concat(seen):find(table.concat(seen, "", 1, 100), 2))
  end),
}
