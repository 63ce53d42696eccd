-- Each writer sends running totals, and its row with the most calls wins, so sending twice is harmless.
CREATE TABLE IF NOT EXISTS {table} (
    site      String,
    dimension UInt8, -- 0 tool, 1 page, 2 client
    grain     UInt8, -- 0 quarter hour, 1 day, 2 month
    period    Int64, -- how many of them since 1970
    name      String,
    writer    Int64,
    calls     UInt64,
    ok        UInt64,
    errors    UInt64,
    canceled  UInt64,
    unknown   UInt64,
    kinds     UInt8, -- bits: 1 imperative, 2 declarative, 4 mcp
    latency   String -- a histogram, encoded as in the usage file
)
ENGINE = {replicated}ReplacingMergeTree({replica}calls)
PARTITION BY grain
ORDER BY (site, dimension, grain, period, name, writer)
SETTINGS index_granularity = 256
