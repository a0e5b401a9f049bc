-- A tool: runs the tests of one scenario file. src/lab/scenario.c plays the matches for it.

local expect = require "engine.scenario_expect"
local files = require "engine.files"
local native = require "engine.native"
local scenario_file = require "engine.scenario_file"
local suggest = require "engine.suggest"
local values = require "engine.values"

---@alias engine.Host fun(request: table): any, string?

local ADDED_MAX, LAG_MAX = 7, 100000

---@type engine.Form
local TEXT = { wants = "text in quotes", fits = function(it) return type(it) == "string" end }
local TABLE = { wants = "a table", fits = function(it) return type(it) == "table" end }

---@type table<string, engine.Form>
local KEYS = {
  rules = TEXT, layer = TABLE, scripts = TABLE,
  queue = TEXT, inputs = TEXT, expect = TABLE, fault = TEXT,
  board = expect.forms.board,
  set = {
    wants = '"KEY=VALUE", or a list of them',
    fits = function(it) return type(it) == "string" or expect.is_list(it, "string") end,
  },
  seed = {
    wants = "a whole number from 0, in quotes from 2^63",
    fits = function(it) return type(it) == "string" or values.integer(it, 0, math.huge) ~= nil end,
  },
  steps = {
    wants = 'a list of steps such as { "left drop", locked = 1 }',
    fits = function(it) return expect.is_list(it, "table") end,
  },
  vs = {
    wants = ('a list of up to %d more seats, such as { { inputs = "drop" } }'):format(ADDED_MAX),
    fits = function(it) return expect.is_list(it, "table") and #it <= ADDED_MAX end,
  },
  lag = {
    wants = ('a number of ticks from 0 to %d, or a time such as "100ms"'):format(LAG_MAX),
    fits = function(it)
      return (type(it) == "string" and values.delay(it, 1) or values.integer(it, 0, LAG_MAX)) ~= nil
    end,
  },
}

---What an added seat may say of itself.
local SEAT = {
  rules = TEXT, layer = TABLE, set = KEYS.set,
  board = KEYS.board, queue = TEXT, inputs = TEXT, expect = TABLE,
}

local SEAT_STEP = { [1] = TEXT }
local STEP = {
  [1] = TEXT,
  vs = {
    wants = 'a step for each added seat, such as { { "drop", locked = 1 } }',
    fits = function(it) return expect.is_list(it, "table") end,
  },
}
for key, form in pairs(expect.forms) do STEP[key], SEAT_STEP[key] = form, form end

---@param format string
local function fail(format, ...)
  error { failure = format:format(...) }
end

---@param given table
---@param forms table<any, engine.Form>
---@param place string
---@return boolean named whether it has a key that is a name, other than `vs`
local function check_keys(given, forms, place)
  local named = false
  for key, value in pairs(given) do
    local form = forms[key]
    if not form and type(key) ~= "string" then
      fail("%s%s needs a key before it", place, values.quote(value))
    elseif not form then
      local names = {}
      for name in pairs(forms) do names[#names + 1] = name ~= 1 and name or nil end
      local hint = suggest(key, forms)
      hint = hint ~= "" and hint or "; there are " .. table.concat(names, ", ")
      fail("%sunknown key %s%s", place, values.quote(key), hint)
    elseif not form.fits(value) then
      local name = key == 1 and "inputs" or key
      fail("%s%s: expected %s; got %s", place, name, form.wants, values.quote(value))
    end
    named = named or key ~= 1 and key ~= "vs"
  end
  return named
end

---@param scripts table
local function check_scripts(scripts)
  local count = expect.is_list(scripts.files, "table") and #scripts.files or 0
  local function are_files(numbers)
    for _, number in pairs(numbers) do
      if not values.integer(number, 1, count) then return false end
    end
    return true
  end
  check_keys(scripts, { stack = TABLE, files = TABLE }, "scripts: ")
  if not (expect.is_list(scripts.stack, "number") and scripts.stack[1] and are_files(scripts.stack))
  then
    fail("scripts: expected a list of `files`, and a `stack` that lists some of them by number")
  end
  local loads = {
    wants = 'the numbers of files, as in { ["require util"] = 2 }',
    fits = function(it) return type(it) == "table" and not it[1] and are_files(it) end,
  }
  for number, file in ipairs(scripts.files) do
    local place = ("scripts: file %d: "):format(number)
    check_keys(file, { name = TEXT, text = TEXT, loads = loads }, place)
    if not (file.name and file.text) then fail("%sit needs a name and a text", place) end
  end
end

---@param step table
---@param added integer how many seats the test adds
---@param place string
---@return boolean expects
local function check_step(step, added, place)
  local expects = check_keys(step, STEP, place .. ": ")
  for i, own in ipairs(step.vs or {}) do
    if i > added then fail("%s: there is no seat %d; add it to the test's `vs`", place, i + 1) end
    expects = check_keys(own, SEAT_STEP, ("%s, seat %d: "):format(place, i + 1)) or expects
  end
  return expects
end

---@param seat table a test's body, or one of its `vs`
---@param fault string?
---@param place string
---@return boolean expects
local function check_expectations(seat, fault, place)
  local expects = check_keys(seat.expect or {}, expect.forms, place .. "expect: ")
  if fault and seat.expect and not seat.expect.draw then
    fail("%sa fault leaves no state for `expect`", place)
  end
  return expects
end

---@param body any
local function check_body(body)
  if type(body) ~= "table" then fail('a test has a table after its name: test "name" { ... }') end
  check_keys(body, KEYS, "")
  if body.scripts and (body.rules or body.layer) then
    fail("`scripts` are all of the rules, so they go with neither `rules` nor `layer`")
  end
  if body.scripts then check_scripts(body.scripts) end
  local expects = check_expectations(body, body.fault, "")
  for i, seat in ipairs(body.vs or {}) do
    local place = ("seat %d: "):format(i + 1)
    check_keys(seat, SEAT, place)
    expects = check_expectations(seat, body.fault, place) or expects
  end
  for number, step in ipairs(body.steps or {}) do
    expects = check_step(step, #(body.vs or {}), ("step %d"):format(number)) or expects
  end
  if not expects and (body.fault or "") == "" then
    fail("the test expects nothing; add something like expect = { score = 100 }")
  end
end

---What each seat starts from. One that has no rules or layer of its own has the first seat's.
---@param body table
---@param number integer the test's
---@param count integer of the file's tests
---@return table[]
local function seatings(body, number, count)
  local list = {}
  for seat, own in ipairs { body, table.unpack(body.vs or {}) } do
    local maker = (own.rules or own.layer) and own or body
    local rules, layer = scenario_file.rules(maker)
    local set, board = own.set or maker.set, own.board or body.board
    list[seat] = {
      rules = rules,
      scripts = maker.scripts,
      test = layer and number + (maker == body and 0 or (seat - 1) * count),
      set = type(set) == "string" and { set } or set,
      queue = own.queue or body.queue,
      board = type(board) == "table" and table.concat(board, "\n") or board,
    }
  end
  return list
end

---One field of a test or a step, for each seat.
---@param given table
---@param key any
---@param seats integer
---@param otherwise any
---@return any[]
local function by_seat(given, key, seats, otherwise)
  local list = { given[key] or otherwise }
  for seat = 2, seats do list[seat] = ((given.vs or {})[seat - 1] or {})[key] or otherwise end
  return list
end

---@param body table
---@param seats table[]
---@param host engine.Host
---@return string? fault what stopped the rules or the match
local function play(body, seats, host)
  local seed = tostring(math.tointeger(body.seed or 0) or body.seed)
  local lag = body.lag and tostring(body.lag)
  local states, fault = host { ask = "start", seats = seats, seed = seed, lag = lag }
  local function press(inputs)
    if states then states, fault = host { ask = "play", inputs = inputs } end
  end
  local function check(wanted, seat, place)
    local state = states and states[seat]
    if state and wanted.draw then
      state.draw, fault = host { ask = "draw", seat = seat }
      states = state.draw and states
    end
    local lines = states and expect.compare(wanted, state) or {}
    if seats[2] then place = ("%sseat %d, "):format(place, seat) end
    if lines[1] then fail("%stick %d: %s", place, state.tick, table.concat(lines, "\n")) end
  end

  press(by_seat(body, "inputs", #seats, ""))
  for i, step in ipairs(body.steps or {}) do
    press(by_seat(step, 1, #seats, ""))
    for seat, wanted in ipairs { step, table.unpack(step.vs or {}) } do
      check(wanted, seat, ("step %d, "):format(i))
    end
  end
  for seat, wanted in ipairs(by_seat(body, "expect", #seats, {})) do check(wanted, seat, "") end
  return fault
end

---@param body any
---@param number integer
---@param count integer
---@param host engine.Host
local function run(body, number, count, host)
  check_body(body)
  local fault = play(body, seatings(body, number, count), host)
  if body.fault and not (fault and fault:find(body.fault, 1, true)) then
    fail('fault: expected one that says "%s", got %s', body.fault, fault or "none")
  elseif fault and not body.fault then
    fail("%s", fault)
  end
end

---@param name string
---@param filters string[]
---@return boolean
local function is_chosen(name, filters)
  for _, filter in ipairs(filters) do
    if name:lower():find(filter:lower(), 1, true) then return true end
  end
  return not filters[1]
end

---@param filters string[]
---@param host engine.Host
---@return boolean
return function(filters, host)
  local file = assert(native.find(files.RECIPE, "scenario"))
  local tests = scenario_file.read(file, true)
  if not tests[1] then files.fail(file, nil, 'there is no test here; write test "name" { ... }') end
  for number, test in ipairs(tests) do
    if is_chosen(test.name, filters) then
      local passed, problem = pcall(run, test.body, number, #tests, host)
      local failure = not passed and (type(problem) == "table" and problem.failure or problem)
      host {
        ask = "report",
        name = test.name,
        file = test.file,
        line = test.line,
        failure = not passed and tostring(failure),
      }
    end
  end
  return true
end
