-- Writes the tables of docs/reference.md from the schema, the hook API and the libraries' comments.

local answers = require "engine.answers"
local api = require "engine.api"
local literal = require "engine.literal"
local merge = require "engine.merge"
local native = require "engine.native"
local schema = require "engine.schema"

local WORDS = {
  boolean = "true or false", string = "text", option = "any value", color = "colour",
  shape = "picture", shapes = "pictures", kicks = "kick table", extends = "name, path or list",
  record = "table",
}

---@param out string[]
---@param ... string the cells
local function row(out, ...)
  local cells = { ... }
  for i, cell in ipairs(cells) do cells[i] = cell:gsub("|", "\\|") end
  out[#out + 1] = "| " .. table.concat(cells, " | ") .. " |"
end

---@param out string[]
---@param ... string the columns' names
local function heading(out, ...)
  row(out, ...)
  out[#out + 1] = ("|---"):rep(select("#", ...)) .. "|"
end

---A type without the annotations' prefix.
---@param written string
---@return string
local function bare(written)
  return (written:gsub("mino%.", ""))
end

---@param written string
---@return string
local function code(written)
  return "`" .. bare(written) .. "`"
end

---@param node engine.Node
---@return string
local function in_words(node)
  local kind = node.type
  if node.choices == native.actions then return "actions" end
  if node.choices then return '`"' .. table.concat(node.choices, '"`, `"') .. '"`' end
  if node.of then
    return (kind == "names" and "by name: " or "list of ") .. in_words(node.of)
  elseif node.min then
    return node.min == node.max and tostring(node.min) or node.min .. " to " .. node.max
  end
  return WORDS[kind] or kind
end

---@param node engine.Node
---@return string
local function default_of(node)
  if node.default_from then return code(table.concat(node.default_from, ".")) end
  return node.default == nil and "" or "`" .. literal(node.default) .. "`"
end

---Calls `visit` for every key, each record's own keys straight after it.
---@param record engine.Node
---@param path string
---@param visit fun(node: engine.Node, path: string)
local function each_key(record, path, visit)
  for _, node in ipairs(record) do
    local inner = merge.path(path, node.key)
    visit(node, inner)
    each_key(node, inner, visit)
    if node.of then each_key(node.of, inner .. ".NAME", visit) end
  end
end

---@param out string[]
---@param class engine.Class
local function members(out, class)
  out[#out + 1] = ("### %s\n\n%s\n"):format(class.name, class.doc)
  heading(out, "Member", "Type", "Meaning")
  for _, member in ipairs(class) do
    local name = member.takes and (":%s(%s)"):format(member.key, member.takes) or member.key
    local written = member.type or member.gives
    local kind = (written and code(written) or "") .. (member.set and ", can be set" or "")
    row(out, code(name), kind, member.doc)
  end
  out[#out + 1] = ""
end

---@type table<string, fun(out: string[], libraries: table<string, string>)>
local parts = {}

function parts.keys(out)
  heading(out, "Key", "Value", "Default", "Meaning")
  each_key(schema, "", function(node, path)
    if node.type == "listeners" then return end
    local value = in_words(node)
      .. (node.decider and ", or a function" or "")
      .. (node.optional and ", or false" or "")
    row(out, "`" .. path .. "`", value, default_of(node), node.doc)
  end)
end

---@param hook engine.Hook
---@return string
local function arguments(hook)
  local event = hook.event
  if not event then return "`game`" end
  local takes = api.arguments[event]
  return "`game`, " .. (takes and code(takes) or ("[%s](#%s)"):format(event, event:lower()))
end

function parts.deciders(out)
  heading(out, "Key", "Arguments", "Answer", "Meaning")
  each_key(schema, "", function(node, path)
    local hook = node.type ~= "listeners" and node.hook
    if not hook then return end
    local gives = hook.answer and code(answers[hook.answer].type) or ""
    row(out, code(path), arguments(hook), gives, node.doc)
  end)
end

function parts.listeners(out)
  heading(out, "Key", "Arguments", "When")
  each_key(schema.fields.on, "on", function(node, path)
    row(out, code(path), arguments(node.hook), node.doc)
  end)
end

function parts.choices(out)
  for _, choice in ipairs(api.choices) do
    heading(out, choice.name, choice.doc)
    for _, member in ipairs(choice) do row(out, ('`"%s"`'):format(member.key), member.doc) end
    out[#out + 1] = ""
  end
end

function parts.objects(out)
  for _, class in ipairs(api.objects) do members(out, class) end
  members(out, api.pen)
end

function parts.events(out)
  for _, class in ipairs(api.tables) do members(out, class) end
end

---A sentence from what follows "@param", if that says more than a signature does.
---@param annotation string
---@return string?
local function parameter(annotation)
  local name, rest = annotation:match("^([%w_]+)%?? (.*)")
  local written = rest:match("^%b{}") or rest:match("^fun%b():? ?%S*") or rest:match("^%S-%b<>")
    or rest:match("^%S+")
  local note = rest:sub(#written + 2)
  if note == "" and written:find("^[%w.]+$") then return nil end
  return ("`%s` is %s%s."):format(name, code(written), note ~= "" and ": " .. note or "")
end

---A library's opening comment, and what it puts in its table with the comment above each.
---@param out string[]
---@param name string
---@param text string
local function library(out, name, text)
  local opening = text:match("^(.-)\n\n"):gsub("^%-%- ", ""):gsub("\n%-%- ", " ")
  out[#out + 1] = ("### mino.%s\n\n%s\n"):format(name, opening)
  local count, comment = #out, {}
  for line in text:gmatch("([^\n]*)\n") do
    local member, takes = line:match("^function (" .. name .. "%.[%w_]+)(%b())")
    member = member or line:match("^(" .. name .. "%.[%w_]+) =")
    if line:find("^%-%-%-@param ") then
      comment[#comment + 1] = parameter(line:match(" (.*)"))
    elseif line:find("^%-%-%-[^@]") then
      comment[#comment + 1] = line:sub(4)
    elseif member then
      if #out == count then heading(out, "Name", "Meaning") end
      local is_hook = not takes or takes:find("^%(game[,)]") or takes:find("^%(_")
      row(out, code(is_hook and member or member .. takes), table.concat(comment, " "))
    end
    if not line:find("^%-%-%-") then comment = {} end
  end
  if #out > count then out[#out + 1] = "" end
end

function parts.libraries(out, libraries)
  for name, text in pairs(libraries) do library(out, name, text) end
end

---The page with all between `<!-- generated: PART -->` and `<!-- end -->` written afresh.
---@param page string
---@param libraries table<string, string> their texts, by name
---@return string
return function(page, libraries)
  local written = {}
  local region = "(<!%-%- generated: (%a+) %-%->).-(<!%-%- end %-%->)"
  page = page:gsub(region, function(first, name, last)
    local out = {}
    parts[name](out, libraries)
    written[name] = true
    return ("%s\n\n%s\n\n%s"):format(first, table.concat(out, "\n"):match("^.*%S"), last)
  end)
  for name in pairs(parts) do assert(written[name], "the page has no place for the " .. name) end
  return page
end
