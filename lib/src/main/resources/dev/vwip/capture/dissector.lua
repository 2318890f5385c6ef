-- A Wireshark dissector for MXP 0.5 and vwip's extension, written by `vwip capture dissector`.
-- Put it in Wireshark's personal Lua plugins folder, or run: tshark -X lua_script:mxp.lua -r FILE
-- Fields are named after the keys of vwip's JSON form, as in mxp.type, mxp.object.name and mxp.location.x.

-- @layouts

local HEADER_BYTES, FRAME_HEADER_BYTES, MAX_BYTES = 18, 10, 1500
local AXES = { "x", "y", "z", "w" }

local mxp = Proto("mxp", "Metaverse eXchange Protocol")
local malformed = ProtoExpert.new("mxp.malformed", "Malformed MXP", expert.group.MALFORMED, expert.severity.ERROR)
mxp.experts = { malformed }

-- Fields. Messages that have the same key share one.

local fields, registered = {}, {}

local function field(path, kind, ...)
  if not fields[path] then
    fields[path] = ProtoField[kind]("mxp." .. path, path:match("[^.]*$"), ...)
    registered[#registered + 1] = fields[path]
  end
  return fields[path]
end

local FIELD_KINDS = {
  U8 = "uint8", U32 = "uint32", F32 = "float", TIME = "uint64", UUID = "guid",
  STR = "string", TEXT = "string", FIXED_BYTES = "bytes", BYTES = "bytes",
}

local function declare(parts, prefix)
  for _, part in ipairs(parts) do
    local path = prefix .. part.key
    if part.kind == "REPEATED" or part.kind == "PACKED_MOVEMENTS" then
      declare(part.parts, prefix)
    elseif part.kind == "VEC3" or part.kind == "QUAT" then
      part.field, part.axes = field(path, "none"), {}
      for i = 1, part.size / 4 do part.axes[i] = field(path .. "." .. AXES[i], "float") end
    else
      part.field = field(path, FIELD_KINDS[part.kind] or "none")
      declare(part.parts or {}, path .. ".")
    end
  end
end

local type_names = {}
for code, message in pairs(MESSAGES) do
  type_names[code] = message.name
  declare(message.parts, "")
end
for _, header in ipairs({ PACKET_HEADER, FRAME_HEADER }) do
  for _, part in ipairs(header) do
    part.field = field(part.key, "uint" .. part.size * 8, base.DEC, part.key == "type" and type_names or nil)
  end
end
local text_field = field("text", "string")
local unplaced_field = field("movements.unplaced_index", "uint32")
mxp.fields = registered

-- Bodies. Each reader adds a part to the tree and returns where it ends; a short body raises an error.

local readers = {}

local function read(part, tvb, at, tree)
  return readers[part.kind](part, tvb, at, tree)
end

local function read_parts(parts, tvb, at, tree, mask)
  for i, part in ipairs(parts) do
    if not mask or math.floor(mask / 2 ^ (i - 1)) % 2 == 1 then at = read(part, tvb, at, tree) end
  end
  return at
end

local function add_vector(part, range, values, tree)
  local item, shown = tree:add(part.field, range), {}
  for i, axis in ipairs(part.axes) do
    item:add(axis, range, values[i])
    shown[i] = string.format("%g", values[i])
  end
  item:append_text(": " .. table.concat(shown, ", "))
end

function readers.U32(part, tvb, at, tree)
  tree:add_le(part.field, tvb(at, part.size))
  return at + part.size
end
readers.U8, readers.F32, readers.TIME = readers.U32, readers.U32, readers.U32

function readers.UUID(part, tvb, at, tree)
  tree:add(part.field, tvb(at, part.size))
  return at + part.size
end
readers.FIXED_BYTES = readers.UUID

function readers.VEC3(part, tvb, at, tree)
  local values = {}
  for i = 1, #part.axes do values[i] = tvb(at + 4 * (i - 1), 4):le_float() end
  add_vector(part, tvb(at, part.size), values, tree)
  return at + part.size
end
readers.QUAT = readers.VEC3

function readers.STR(part, tvb, at, tree)
  tree:add(part.field, tvb(at, part.size), tvb(at, part.size):string(ENC_UTF_8):match("^[^\0]*"))
  return at + part.size
end

function readers.BYTES(part, tvb, at, tree)
  local length = tvb(at, 4):le_uint()
  if length > tvb:len() - at - 4 then error("a length is too large") end
  if length > 0 and part.kind == "TEXT" then
    tree:add(part.field, tvb(at + 4, length), tvb(at + 4, length):string(ENC_UTF_8))
  elseif length > 0 then
    tree:add(part.field, tvb(at + 4, length))
  end
  return at + 4 + length
end
readers.TEXT = readers.BYTES

function readers.GROUP(part, tvb, at, tree)
  local item = tree:add(part.field, tvb(at, 1))
  local mask = part.kind == "OPTIONALS" and tvb(at, 4):le_uint() or nil
  local stop = read_parts(part.parts, tvb, mask and at + 4 or at, item, mask)
  if part.key == "payload" and stop > at + 10 and tvb:raw(at, 4) == "TEXT" then
    local data = tvb(at + 10, stop - at - 10)
    item:add(text_field, data, data:string(ENC_UTF_8))
  end
  item:set_len(stop - at)
  return stop
end
readers.OPTIONALS = readers.GROUP

function readers.REPEATED(part, tvb, at, tree)
  for start = at, tvb:len() - 1, part.size do read(part.parts[1], tvb, start, tree) end
  return tvb:len()
end

-- @packed

-- Whole messages.

local function read_body(message, tvb, tree, frame)
  local body, at = message.packed and unpack_object(message.parts, tvb) or tvb, 0
  for _, part in ipairs(message.parts) do at = readers[part.kind](part, body, at, tree, frame) end
  assert(at == body:len())
end

local function add_body(message, tvb, tree, frame)
  if not pcall(read_body, message, tvb, tree, frame) then
    tree:add_proto_expert_info(malformed, "The body does not fit the layout of " .. message.name)
  end
end

-- Long messages.

local partial, completed = {}, {}

function mxp.init()
  partial, completed, known_poses, placed = {}, {}, {}, {}
end

local function reassemble(tvb, at, pinfo, place)
  if not pinfo.visited then
    local count, index, size = tvb(at + 5, 2):le_uint(), tvb(at + 7, 2):le_uint(), tvb(at + 9, 1):uint()
    local key = table.concat({
      tostring(pinfo.src), pinfo.src_port, tostring(pinfo.dst), pinfo.dst_port, tvb:raw(0, 4), tvb:raw(at, 7),
    }, " ")
    local frames = partial[key] or { held = 0 }
    frames.held = frames.held + (frames[index + 1] and 0 or 1)
    frames[index + 1] = size > 0 and tvb:raw(at + FRAME_HEADER_BYTES, size) or ""
    partial[key] = frames.held < count and frames or nil
    completed[place] = frames.held == count and table.concat(frames, "", 1, count) or nil
  end
  return completed[place] and ByteArray.new(completed[place], true):tvb("Reassembled MXP message")
end

-- Datagrams.

local function add_header(header, tvb, at, tree)
  for _, part in ipairs(header) do
    tree:add_le(part.field, tvb(at, part.size))
    at = at + part.size
  end
end

local function frame_end(tvb, at)
  return at + FRAME_HEADER_BYTES + tvb(at + 9, 1):uint()
end

local function frames_fill(bytes, start, stop)
  local at = start + HEADER_BYTES
  while at + FRAME_HEADER_BYTES <= stop do
    local count_low, count_high, index_low, index_high, size = bytes:byte(at + 6, at + 10)
    if index_high * 256 + index_low >= count_high * 256 + count_low then return false end
    at = at + FRAME_HEADER_BYTES + size
  end
  return at == stop and at > start + HEADER_BYTES and at <= start + MAX_BYTES
end

local function is_batch(bytes, size)
  for at = 0, #bytes - 1, size do
    local same_session = bytes:sub(at + 1, at + 4) == bytes:sub(1, 4)
    if not same_session or not frames_fill(bytes, at, math.min(at + size, #bytes)) then return false end
  end
  return true
end

-- The size of the datagrams in a UDP payload, or nil. A sender that uses segmentation offload is recorded before its
-- batch is cut up: then several of one size and one session follow each other, and the last may be shorter. Where the
-- whole could be one datagram too, it is a batch only if the packet ids follow each other.
local function datagram_bytes(tvb)
  local bytes = tvb:len() > 0 and tvb:raw(0, tvb:len()) or ""
  local single = frames_fill(bytes, 0, #bytes)
  local at, limit = HEADER_BYTES, math.min(MAX_BYTES, #bytes - HEADER_BYTES - FRAME_HEADER_BYTES)
  while at + FRAME_HEADER_BYTES <= limit do
    at = frame_end(tvb, at)
    if at <= limit and is_batch(bytes, at)
        and (not single or tvb(at + 4, 4):le_uint() == (tvb(4, 4):le_uint() + 1) % 2 ^ 32) then
      return at
    end
  end
  return single and #bytes or nil
end

-- Returns the frame's name for the Info column.
local function add_frame(tvb, at, pinfo, tree)
  local code, count, size = tvb(at, 1):uint(), tvb(at + 5, 2):le_uint(), tvb(at + 9, 1):uint()
  local message = MESSAGES[code]
  local name = message and message.name or "type " .. code
  if count > 1 then name = string.format("%s (%d of %d)", name, tvb(at + 7, 2):le_uint() + 1, count) end
  local item = tree:add(tvb(at, FRAME_HEADER_BYTES + size), name)
  add_header(FRAME_HEADER, tvb, at, item)
  -- A session keeps its poses when its receiver's address changes.
  local frame = {
    place = pinfo.number .. ":" .. tvb:raw(4, 4) .. at, visited = pinfo.visited, sent = tvb(8, 8):le_uint64():tonumber(),
    session = tostring(pinfo.src) .. " " .. pinfo.src_port .. " " .. tvb:raw(0, 4),
  }
  if not message then
    item:add_proto_expert_info(malformed, "This type is not known")
  elseif count > 1 then
    local body = reassemble(tvb, at, pinfo, frame.place)
    if body then add_body(message, body, item, frame) end
  elseif size > 0 then
    add_body(message, tvb(at + FRAME_HEADER_BYTES, size):tvb(), item, frame)
  elseif message.parts[1] and message.parts[1].kind ~= "REPEATED" then
    item:add_proto_expert_info(malformed, "The body is empty")
  end
  return name
end

local function add_datagram(tvb, pinfo, root, names)
  local tree, at = root:add(mxp, tvb()), HEADER_BYTES
  add_header(PACKET_HEADER, tvb, 0, tree)
  while at < tvb:len() do
    local name = add_frame(tvb, at, pinfo, tree)
    names[#names + 1] = name ~= names[#names] and name or nil
    at = frame_end(tvb, at)
  end
end

function mxp.dissector(tvb, pinfo, root)
  local size, names = datagram_bytes(tvb), {}
  pinfo.cols.protocol = "MXP"
  if not size then
    root:add(mxp, tvb()):add_proto_expert_info(malformed, "Not a header followed by whole frames")
    return tvb:len()
  end
  for at = 0, tvb:len() - 1, size do
    add_datagram(tvb(at, math.min(size, tvb:len() - at)):tvb(), pinfo, root, names)
  end
  local batch = size < tvb:len() and math.ceil(tvb:len() / size) .. " datagrams: " or ""
  pinfo.cols.info = batch .. table.concat(names, ", ")
  return tvb:len()
end

DissectorTable.get("udp.port"):add(1253, mxp)

mxp:register_heuristic("udp", function(tvb, pinfo, root)
  if not datagram_bytes(tvb) or tvb(16, 1):uint() > 1 or not MESSAGES[tvb(HEADER_BYTES, 1):uint()] then return false end
  mxp.dissector(tvb, pinfo, root)
  return true
end)
