-- Runs a scenario file, to collect what it says with `test "name" { ... }`.

local files = require "engine.files"

local scenario_file = {}

---@class engine.Test
---@field name string
---@field file string
---@field line integer
---@field body? table

---@param file integer
---@param locate boolean whether to find each test's place
---@return engine.Test[]
function scenario_file.read(file, locate)
  local tests = {}
  local function test(name, body)
    if type(name) ~= "string" then error('a test starts with its name: test "name" { ... }', 0) end
    local entry = { name = name }
    local function describe(given)
      local place = locate and select(2, attempt(error, name)) or {}
      entry.body, entry.file, entry.line = given, place.file, place.line
    end
    describe(body)
    tests[#tests + 1] = entry
    return describe
  end
  files.run(file, { test = test })
  return tests
end

---The stack that a test names, and the layer that goes on it. Without `rules`, what the layer
---extends is the stack.
---@param body table
---@return string?, table?
function scenario_file.rules(body)
  local layer = body.layer
  if body.rules or not layer or not layer.extends then return body.rules, layer end
  local rest = {}
  for key, value in pairs(layer) do rest[key] = value end
  rest.extends = nil
  local bases = type(layer.extends) == "table" and layer.extends or { layer.extends }
  return table.concat(bases, "+"), rest
end

---A game has a Lua state of its own, so it runs the file again to get at an inline layer. The
---numbers go through the tests' first seats, then through their second seats, and so on.
---@param file integer
---@param number integer
---@return table
function scenario_file.layer(file, number)
  local tests = scenario_file.read(file, false)
  local count = math.max(#tests, 1)
  local test, added = tests[(number - 1) % count + 1], (number - 1) // count
  local body = test and test.body
  if added > 0 and type(body) == "table" then
    body = type(body.vs) == "table" and body.vs[added] or nil
  end
  local layer = type(body) == "table" and select(2, scenario_file.rules(body))
  if not layer then files.fail(file, nil, "the file must give the same tests each time it runs") end
  return layer --[[@as table]]
end

return scenario_file
