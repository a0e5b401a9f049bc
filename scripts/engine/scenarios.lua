-- A tool: runs the tests of one scenario file. src/lab/scenario.c plays the games for it.

local expect = require "engine.scenario_expect"
local files = require "engine.files"
local native = require "engine.native"
local scenario_file = require "engine.scenario_file"
local suggest = require "engine.suggest"
local values = require "engine.values"

---@alias engine.Host fun(request: table): any, string?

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
}

local STEP = { [1] = TEXT }
for key, form in pairs(expect.forms) do STEP[key] = form end

---@param format string
local function fail(format, ...)
  error { failure = format:format(...) }
end

---@param given table
---@param forms table<any, engine.Form>
---@param place string
---@return boolean named whether it has a key that is a name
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
    named = named or key ~= 1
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

---@param body any
local function check_body(body)
  if type(body) ~= "table" then fail('a test has a table after its name: test "name" { ... }') end
  check_keys(body, KEYS, "")
  if body.scripts and (body.rules or body.layer) then
    fail("`scripts` are all of the rules, so they go with neither `rules` nor `layer`")
  end
  if body.scripts then check_scripts(body.scripts) end
  local expects = check_keys(body.expect or {}, expect.forms, "expect: ")
  for number, step in ipairs(body.steps or {}) do
    expects = check_keys(step, STEP, ("step %d: "):format(number)) or expects
  end
  if body.fault and body.expect and not body.expect.draw then
    fail("a fault leaves no state for `expect`")
  end
  if not expects and (body.fault or "") == "" then
    fail("the test expects nothing; add something like expect = { score = 100 }")
  end
end

---@param body table
---@param number integer
---@param host engine.Host
---@return string? fault what stopped the rules or the game
local function play(body, number, host)
  local rules, layer = scenario_file.rules(body)
  local state, fault = host {
    ask = "start",
    rules = rules,
    scripts = body.scripts,
    test = layer and number,
    set = type(body.set) == "string" and { body.set } or body.set,
    seed = tostring(math.tointeger(body.seed or 0) or body.seed),
    queue = body.queue,
    board = type(body.board) == "table" and table.concat(body.board, "\n") or body.board,
  }
  local function step(inputs, wanted, place)
    if state and inputs then state, fault = host { ask = "play", inputs = inputs } end
    if state and wanted.draw then
      state.draw, fault = host { ask = "draw" }
      state = state.draw and state
    end
    local lines = state and expect.compare(wanted, state) or {}
    if lines[1] then fail("%stick %d: %s", place, state.tick, table.concat(lines, "\n")) end
  end
  step(body.inputs, {}, "")
  for i, wanted in ipairs(body.steps or {}) do step(wanted[1], wanted, ("step %d, "):format(i)) end
  step(nil, body.expect or {}, "")
  return fault
end

---@param body any
---@param number integer
---@param host engine.Host
local function run(body, number, host)
  check_body(body)
  local fault = play(body, number, host)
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
      local passed, problem = pcall(run, test.body, number, host)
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
