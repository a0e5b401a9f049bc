-- A tool: all that `mino check` has to say about one stack. The host plays the games.

local faults = require "engine.faults"
local flatten = require "engine.flatten"
local layers = require "engine.layers"
local merge = require "engine.merge"
local native = require "engine.native"
local validate = require "engine.validate"
local warnings = require "engine.warnings"

---As in src/lab/check/shakedown.h.
---@class engine.Finding
---@field type "fault"|"remembers"|"varies"|"drifts"|"fragile"|"warning"
---@field hook string
---@field when string
---@field message string|false
---@field file string|false
---@field line integer

local IMPURE = {
  remembers = "not pure: it changes a variable or table of the script, but the search asks it "
    .. "about moves that never happen; keep what it must remember in piece.vars",
  varies = "not pure: its answer depends on math.random, so the search cannot foresee it",
}

local HOLES = "the likely cause is a table with holes, such as { 1, nil, 3 }, given to #, "
  .. "table.insert, table.remove, table.concat or table.unpack; keep lists free of nil"

local UNSTEADY = {
  drifts = "the same game, played twice, first differs here (%s), so its replays will not verify: ",
  fragile = "the same game first differs here (%s) when Lua lays its tables out otherwise, as "
    .. "another system's may: ",
}

local STALLED = "every game ended before a piece was fixed; `mino run` shows the reason"

local AIMLESS = "no game had a number in game.stats.%s, so a bot has nothing to play for; check "
  .. "the spelling, or set it to 0 in on.start"

---For Lua's own errors, which say what happened but not what to do. The first that matches counts.
local REMEDIES = {
  { "nil value %(%a+ 'piece'%)", "game.piece is nil between pieces: test it, or use event.piece" },
  { "nil value %(local 'event'%)", "this hook gets only the game" },
  { "nil value %(field '([%w_]+)'%)", 'check the spelling of "%s", or give it a value first' },
  { "attempt to call", "check the function's name, and define it above its use" },
  { "attempt to index", "test that the value is there before using its fields" },
  { "attempt to concatenate", "use tostring, or test for nil first" },
  { "attempt to perform 'n", "test for a divisor of 0 first" },
  { "attempt to.* nil", "give it a value first, or test for nil" },
  { "attempt to", "test the value's type first, or convert it with tonumber or tostring" },
  { "bad argument.*got nil", "check the spelling of what is passed, or give it a value first" },
  { "must be a whole number .*, not %-?%d+%.%d", "round it with math.floor, or divide with //" },
  { "must be pure", "do that in a listener such as on.turn or on.lock" },
}

---@param problem string
---@return string
local function remedy(problem)
  for _, entry in ipairs(REMEDIES) do
    local found = problem:match(entry[1])
    if found then return "; " .. entry[2]:format(found) end
  end
  return ""
end

---Of the functions under the hook's key, the one that starts closest above the fault.
---@param entries engine.Entry[]
---@param finding engine.Finding
---@return engine.Entry?
local function culprit(entries, finding)
  local prefix, best, closest = finding.hook .. ".", nil, 0
  for _, entry in ipairs(entries) do
    local path = entry.path .. "."
    if type(entry.value) == "function" and path:sub(1, #prefix) == prefix then
      local file, line = native.where(entry.value)
      if line and file == finding.file and line <= finding.line and line > closest then
        best, closest = entry, line
      elseif closest == 0 and (not best or not finding.file) then
        best = entry
      end
    end
  end
  return best
end

---@param entry engine.Entry?
---@param finding engine.Finding
---@return table
local function hook_fault(entry, finding)
  local file, problem = finding.file or nil, finding.message --[[@as string]]
  local place = file and ("%s:%d: "):format(file, finding.line) or ""
  if problem:sub(1, #place) == place then problem = problem:sub(#place + 1) end
  problem = problem:gsub(" %(in seat %d%)$", "") -- `when` says so
  if finding.hook == "alarm" then problem = "game:after: " .. problem end
  local setter = entry and faults.at(entry.origin, entry.path, "")
  local path, notes = setter and setter.path, finding.when
  if path and problem:sub(1, #path + 1) ~= path .. ":" then problem = path .. ": " .. problem end
  if setter and setter.file and setter.file ~= file then
    notes = ("set in %s:%d; %s"):format(setter.file, setter.line or 1, notes)
  end
  local message = ("%s%s%s (%s)"):format(place, problem, remedy(problem), notes)
  return { message = message, path = path, file = file, line = file and finding.line }
end

---@param report { faults: table[], warnings: table[] }
---@param loaded engine.Loaded
---@param played { findings: engine.Finding[], stalled: boolean, aimless: boolean }
local function add_findings(report, loaded, played)
  local findings = played.findings
  local entries = findings[1] and flatten(loaded) or {}
  local said, drifts = {}, false
  for _, finding in ipairs(findings) do drifts = drifts or finding.type == "drifts" end
  for _, finding in ipairs(findings) do
    local entry, message = culprit(entries, finding), finding.message
    if message and finding.type == "warning" then
      local file, line = message:match("^(.-):(%d+): ")
      local warning = { message = message, file = file, line = line and tonumber(line) }
      if not said[message] then table.insert(report.warnings, warning) end
      said[message] = true
    elseif finding.type == "fault" then
      table.insert(report.faults, hook_fault(entry, finding))
    elseif finding.type == (drifts and "drifts" or "fragile") then
      local problem = UNSTEADY[finding.type]:format(finding.when) .. HOLES
      local list = finding.type == "drifts" and report.faults or report.warnings
      table.insert(list, entry and faults.at(entry.origin, entry.path, problem)
        or faults.at(loaded.stack[#loaded.stack].file, nil, "game:after: " .. problem))
    elseif entry and IMPURE[finding.type] then
      table.insert(report.warnings, faults.at(entry.origin, entry.path, IMPURE[finding.type]))
    end
  end
  if played.aimless and not report.faults[1] then
    local problem = AIMLESS:format(loaded.rules.goal)
    table.insert(report.warnings, faults.at(merge.origin(loaded, "goal"), "goal", problem))
  end
  if played.stalled and loaded.rules.deal and not report.faults[1] and not report.warnings[1] then
    report.warnings[1] = faults.at(loaded.stack[#loaded.stack].file, nil, STALLED)
  end
end

---@param shipped string|false the folder of the shipped scripts
---@param play fun(): table?, string?
---@return { faults: table[], warnings: table[] }
return function(shipped, play)
  local ran, loaded = attempt(layers.load)
  if not ran then
    local fault = loaded --[[@as engine.Fault]]
    error { message = fault.message .. remedy(fault.message), file = fault.file, line = fault.line }
  end
  local report = { faults = validate(loaded), warnings = {} }
  if not report.faults[1] then
    local played, message = play()
    if not played then error { message = message } end
    report.warnings = warnings(loaded, shipped or nil)
    add_findings(report, loaded, played)
  end
  for _, list in pairs(report) do
    for _, item in ipairs(list) do item.problem = nil end
  end
  return report
end
