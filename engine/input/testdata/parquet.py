"""Writes the Parquet files beside it, as pandas and pyarrow do. Run it in this directory."""

import decimal, pandas as pd, pyarrow as pa, pyarrow.parquet as pq
base = {"id": ["a", "b"], "conductor": [37, 389], "rank": [1.0, 2.0]}
ainvs = [[0, 0, 1, -1, 0], [0, 1, 1, -2, 0]]
for codec in ["snappy", "zstd", "gzip", "none", "lz4"]:
    pd.DataFrame(base | {"ainvs": ainvs, "other": [{"x": 1}, None]}).to_parquet(codec + ".parquet", compression=codec)
pq.write_table(pa.table(base | dict(zip(["a1", "a2", "a3", "a4", "a6"], zip(*ainvs)))), "v2.parquet", data_page_version="2.0", row_group_size=1)
pq.write_table(pa.table({"eqn": [[[0, 1, 1], [1, 0, 0, 1]], [[1, 0, 0, 0, 0, 1], []], None]}), "nested.parquet")
pq.write_table(pa.table({"A": pa.array([decimal.Decimal(-10**30 - 1)], pa.decimal128(38, 2)), "B": pa.array([2**64 - 1], pa.uint64())}), "wide.parquet")
pq.write_table(pa.table({"A": [1, 1], "B": [float(2**53 + 1), 3.0]}), "floats.parquet")
