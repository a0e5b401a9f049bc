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

falls(gameboy, "options.level=", 16, {
  [0] = 53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3,
})

gameboy "DAS is 23, and then 9" {
  queue = "O",
  steps = { { "+left wait 23", left = 3 }, { "wait 1", left = 2 }, { "wait 8", left = 2 },
            { "wait 1", left = 1 } },
}

gameboy "soft drop is a row in 3 frames" {
  queue = "O",
  steps = { { "+down wait 1", bottom = 15 }, { "wait 29", bottom = 6 }, { "wait 1", bottom = 5 } },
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

sega "three lines are no level"(clearing("sega", 3, { expect = { level = 0 } }))
sega "four are"(clearing("sega", 4, { expect = { level = 1 } }))
sega "and so is the timer's running out"(clearing("sega", 0, {
  set = "options.level_time=500ms", expect = { level = 1 },
}))

sega "the pieces repeat after 1000" {
  inputs = "wait 1100", expect = { stats = { verdict = 1001 } },
  layer = kit.dealt(1100, function(seen)
    return (table.concat(seen):find(table.concat(seen, "", 1, 100), 2))
  end),
}
