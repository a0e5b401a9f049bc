-- What the scenarios here share.

local kit = {}

-- Like `test`, for tests that are all about one stack. The tail call keeps each test's own line.
function kit.tests_of(test, rules)
  return function(name)
    return function(body)
      body.rules = body.rules or rules
      return test(rules .. ": " .. name)(body)
    end
  end
end

function kit.moved(cells, dx, dy)
  local result = {}
  for i, cell in ipairs(cells) do result[i] = { cell[1] + dx, cell[2] + dy } end
  return result
end

-- A board of `count` times the same row, and then the others given.
function kit.rows(count, row, ...)
  return (row .. "\n"):rep(count) .. table.concat({ ... }, "\n")
end

-- The `set` for support/placed.lua.
function kit.at(x, y, orientation)
  return ('options.at={{%d,%d,"%s"}}'):format(x, y, orientation)
end

function kit.wait(ticks)
  return (" wait %d "):format(ticks)
end

-- An inline layer that starts the game with these values of `game`.
function kit.starting(values)
  return {
    on = { start = function(game) for name, value in pairs(values) do game[name] = value end end },
  }
end

-- An inline layer that deals a piece a tick onto an empty board. What `check` says of the first
-- `count` names becomes the named value `verdict`.
function kit.dealt(count, check)
  local seen = {}
  return {
    gravity = "20G",
    lock = { policy = function(game) if game.piece.resting then game:lock() end end },
    delays = { entry = 1 },
    on = replace {
      spawn = function(game)
        seen[#seen + 1] = game.piece.name
        if #seen == count then game.stats.verdict = check(seen) end
      end,
      lock = function(game) while game.top > 0 do game:remove_row(0) end end,
    },
  }
end

return kit
