-- Slips that no run can find, because nothing fails: a misspelt field reads as nil, and a
-- comparison with the wrong word is just false. So this looks in the text.

local api = require "engine.api"
local faults = require "engine.faults"
local native = require "engine.native"
local suggest = require "engine.suggest"

local MAX_SLIPS = 200

---@class engine.Proof
---@field [integer] engine.Fault
---@field texts table<integer, string> by file, without comments

---@param proof engine.Proof
---@param file integer
---@param at any a place in its text
---@param problem string
local function mark(proof, file, at, problem)
  if #proof == MAX_SLIPS then return end
  local fault = faults.at(file, nil, problem)
  fault.line = select(2, proof.texts[file]:sub(1, at):gsub("\n", "")) + 1
  fault.message = ("%s:%d: %s"):format(fault.file, fault.line, fault.problem)
  table.insert(proof, fault)
end

---A name after the dot that nothing sets, and that is close to a known one.
---@param proof engine.Proof
---@param owner string what stands before the dot
---@param known table<string, any>
local function check_fields(proof, owner, known)
  local field, set = "%f[%w_]" .. owner .. "%.([%a_][%w_]*)", {}
  for _, text in pairs(proof.texts) do
    for name in text:gmatch(field .. "%s*=[^=]") do set[name] = true end
  end
  for file, text in pairs(proof.texts) do
    for at, name in text:gmatch("()" .. field) do
      local hint = known[name] == nil and not set[name] and suggest(name, known) or ""
      local problem = ("%s.%s is always nil%s"):format(owner, name, hint)
      if hint ~= "" then mark(proof, file, at, problem) end
    end
  end
end

---The words that a field of this name can hold, in any object or event.
---@return table<string, table<string, true>> words
---@return table<string, true> fields of the events
local function vocabulary()
  local named = { ["mino.Action"] = native.actions, ["mino.Orientation"] = native.orientations }
  for _, class in ipairs(api.choices) do
    named["mino." .. class.name] = {}
    for i, choice in ipairs(class) do named["mino." .. class.name][i] = choice.key end
  end
  local words, fields = {}, {}
  local function add(key, kind)
    local list = named[kind] or {}
    for word in (named[kind] and "" or kind):gmatch('"(%w+)"') do list[#list + 1] = word end
    for _, word in ipairs(list) do
      words[key] = words[key] or {}
      words[key][word] = true
    end
  end
  for _, classes in ipairs { api.objects, api.tables } do
    for _, class in ipairs(classes) do
      for _, member in ipairs(class) do
        add(member.key, member.type or "")
        fields[member.key] = fields[member.key] or classes == api.tables or nil
      end
    end
  end
  add("motion", "mino.Motion")
  return words, fields
end

local INSTEAD = {
  ["role empty"] = "; `style` is not asked about empty cells, whose colour is theme.board",
}

---A comparison with a word that the field never holds, and that the scripts have for nothing else.
---@param proof engine.Proof
---@param words table<string, table<string, true>>
local function check_words(proof, words)
  local comparison, others = "()([%a_][%w_]*)%s*[=~]=%s*[\"']([%w_]*)[\"']", {}
  for _, text in pairs(proof.texts) do
    for word in text:gsub("[=~]=%s*[\"'][%w_]*[\"']", ""):gmatch("[\"']([%w_]*)[\"']") do
      others[word] = true
    end
  end
  for file, text in pairs(proof.texts) do
    for at, field, word in text:gmatch(comparison) do
      local known = words[field]
      local is_ours = text:sub(at - 1, at - 1) == "." or field == "motion" or field == "cause"
      if known and is_ours and not known[word] and not others[word] then
        local list = {}
        for each in pairs(known) do list[#list + 1] = each end
        mark(proof, file, at, ('%s is never "%s", but one of %s%s'):format(field, word,
          table.concat(list, ", "), INSTEAD[field .. " " .. word] or suggest(word, known)))
      end
    end
  end
end

---@param loaded engine.Loaded
---@return engine.Fault[]
return function(loaded)
  local proof = { texts = {} }
  for _, layer in ipairs(loaded.layers) do
    proof.texts[layer.file] = native.text(layer.file):gsub("%-%-[^\n]*", "")
  end
  local words, fields = vocabulary()
  for name in pairs(loaded.rules.buttons or {}) do words.action[name] = true end
  check_fields(proof, "event", fields)
  check_fields(proof, "options", loaded.rules.options)
  check_words(proof, words)
  return proof
end
