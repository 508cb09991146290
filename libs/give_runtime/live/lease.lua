-- Give one world replica its fair share of the shards. A shard is free unless its owner has a live lease.
local members, leases, ran = KEYS[1], KEYS[2], KEYS[3]
local me, ran_at, afresh, seconds, shards = ARGV[1], ARGV[2], ARGV[3] == '1', ARGV[4], tonumber(ARGV[5])

-- This server has every `stride`th shard, from `first`.
local first, stride = tonumber(ARGV[6]), tonumber(ARGV[7])
local count = math.ceil((shards - first) / stride)

local time = redis.call('TIME')
local now = time[1] + time[2] / 1e6
redis.call('ZADD', members, now + seconds, me)
redis.call('ZREMRANGEBYSCORE', members, '-inf', now)
redis.call('PEXPIRE', members, math.ceil(seconds * 1000))

-- The shards that do not divide evenly go to the first replicas by name.
local everyone, rank = redis.call('ZRANGE', members, 0, -1), 0
for _, member in ipairs(everyone) do
  if member < me then rank = rank + 1 end
end
local share = math.floor(count / #everyone) + (rank < count % #everyone and 1 or 0)

-- A lease reads "OWNER TAKEN_AT STOPPED_AT", and all of it is the fence.
local mine, free = {}, {}
local function take(shard, owner)
  local stopped_at = redis.call('HGET', ran, owner) or '0'
  local lease = me .. ' ' .. time[1] .. '.' .. time[2] .. ' ' .. stopped_at
  redis.call('HSET', leases, shard, lease)
  return lease
end

if tonumber(ran_at) > 0 then redis.call('HSET', ran, me, ran_at) end
local owners = { [me] = true }
for shard = first, shards - 1, stride do
  local lease = redis.call('HGET', leases, shard) or ''
  local owner = string.match(lease, '^%S+') or ''
  owners[owner] = true
  if owner == me and #mine < 2 * share then
    table.insert(mine, shard)
    table.insert(mine, afresh and take(shard, me) or lease)
  elseif owner == me then
    redis.call('HSET', leases, shard, 'released ' .. shard)
    redis.call('HSET', ran, 'released', ran_at)
    owners['released'] = true
  elseif not redis.call('ZSCORE', members, owner) then
    table.insert(free, { shard, owner })
  end
end
for _, entry in ipairs(free) do
  if #mine < 2 * share then
    table.insert(mine, entry[1])
    table.insert(mine, take(entry[1], entry[2]))
  end
end
for _, owner in ipairs(redis.call('HKEYS', ran)) do
  if not owners[owner] then redis.call('HDEL', ran, owner) end
end
return mine
