-- Guideline's bag, hold, locking, gravity, levels and end. Its scoring has a file of its own.

local kit = require "support.kit"

local guideline = kit.tests_of(test, "guideline")

local function on_floor(body)
  body.rules, body.set, body.queue = "guideline+support/placed", body.set or kit.at(4, 0, "0"), "O"
  return body
end

guideline "a piece appears in rows 20 and 21, and stays if it cannot fall" {
  queue = "T", board = kit.rows(20, "...#......"), expect = { left = 3, bottom = 20 },
}

guideline "there are five previews" { queue = "TIOSZJL", expect = { piece = "T", next = "IOSZJ" } }

for seed = 1, 3 do
  guideline("each seven pieces are one of each, seed " .. seed) {
    seed = seed, inputs = "wait 700", expect = { stats = { verdict = "100 bags, shuffled" } },
    layer = kit.dealt(700, function(seen)
      local bags, orders, distinct = 0, {}, 0
      for first = 1, #seen, 7 do
        local bag = table.move(seen, first, first + 6, 1, {})
        distinct = distinct + (orders[table.concat(bag)] and 0 or 1)
        orders[table.concat(bag)] = true
        table.sort(bag)
        bags = bags + (table.concat(bag) == "IJLOSTZ" and 1 or 0)
      end
      return bags .. (distinct > 90 and " bags, shuffled" or " bags, much alike")
    end),
  }
end

guideline "hold takes the next piece, once until a lock, and gives one back as new" {
  queue = "TIOSZJL",
  steps = {
    { "cw left hold", piece = "I", hold = "T", left = 3, bottom = 19 },
    { "hold", piece = "I", hold = "T" },
    { "drop hold", piece = "T", hold = "O", orientation = "0", left = 3, bottom = 19 },
  },
}

guideline "a piece locks 30 ticks after it lands, and soft drop does not hurry it" {
  queue = "O", set = "handling.soft_drop=20G",
  steps = { { "+down wait 1", bottom = 0 }, { "wait 29", locked = 0 }, { "wait 1", locked = 1 } },
}

for _, move in ipairs { "left", "cw" } do
  guideline(move .. " restarts the lock timer")(on_floor {
    steps = { { "wait 28 " .. move .. " wait 29", locked = 0 }, { "wait 1", locked = 1 } },
  })
end

guideline "a blocked shift restarts nothing"(on_floor {
  set = kit.at(0, 0, "0"),
  steps = { { "wait 20 left wait 8", locked = 0 }, { "wait 1", locked = 1 } },
})

guideline "shifts and turns share 15 resets; with all spent a resting piece locks"(on_floor {
  steps = { { ("left wait 20 cw wait 20 right wait 20 "):rep(4) .. "cw cw", locked = 0 },
            { "cw", locked = 1 } },
})

guideline "a new lowest row gives the resets back"(on_floor {
  set = kit.at(4, 1, "0"), board = "#####.....",
  steps = { { ("cw "):rep(12) .. "right down", bottom = 0 }, { ("cw "):rep(14), locked = 0 },
            { "cw", locked = 1 } },
})

guideline "falling back to a row already reached does not" {
  rules = "guideline+20g", queue = "I", -- each quarter turn on the floor kicks it up
  steps = { { ("cw "):rep(14), locked = 0 }, { "cw", locked = 1 } },
}

guideline "moves before the first landing cost no reset" {
  queue = "O", set = "handling.soft_drop=20G",
  steps = { { ("cw "):rep(20) .. "+down wait 1" .. (" cw"):rep(14), locked = 0, bottom = 0 } },
}

guideline "block out: the new piece overlaps the stack" {
  queue = "T", board = kit.rows(21, "....#....."), expect = { over = true, reason = "block out" },
}

guideline "lock out: all of a piece is fixed in row 20 or above" {
  queue = "OO", board = kit.rows(20, "######...."), inputs = "left left left drop",
  expect = { over = true, won = false, reason = "lock out" },
}

guideline "a piece with a cell in row 19 is no lock out" {
  queue = "OO", board = kit.rows(19, "######...."), inputs = "left left left drop",
  expect = { over = false, locked = 1 },
}

-- Rows a tick, to four figures. The ticks chosen leave no doubt about the whole rows fallen.
local GRAVITY = {
  0.01667, 0.02102, 0.02698, 0.03526, 0.04692, 0.06361, 0.08787, 0.1237, 0.1775, 0.2598,
  0.3878, 0.5906, 0.9181, 1.457, 2.361, 3.909, 6.614, 11.44,
}
for level, rows in ipairs(GRAVITY) do
  local ticks = math.floor(200 / rows)
  while math.abs(ticks * rows % 1 - 0.5) > 0.3 do ticks = ticks - 1 end
  guideline(("level %d falls at %gG"):format(level, rows)) {
    set = { "level=" .. level, "board.height=256" }, queue = "O", inputs = kit.wait(ticks),
    expect = { bottom = 255 - math.floor(ticks * rows) },
  }
end

guideline "level 19 is 20G" { set = "level=19", queue = "O", expect = { bottom = 0 } }

guideline "the level rises every 10 lines" {
  queue = "III", board = kit.rows(12, "#####.####"),
  steps = { { "cw drop cw drop", lines = 8, level = 1 }, { "cw drop", lines = 12, level = 2 } },
}

guideline "it does not end at 150 lines" {
  layer = kit.starting { lines = 149 }, queue = "I", board = "###....###", inputs = "drop",
  expect = { lines = 150, level = 16, over = false },
}
