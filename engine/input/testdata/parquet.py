"""Writes the Parquet files beside it, as pandas and pyarrow do. Run it in this directory."""

import decimal, io, json, uuid, pandas as pd, pyarrow as pa, pyarrow.parquet as pq
base = {"id": ["a", "b"], "conductor": [37, 389], "rank": [1.0, 2.0]}
ainvs = [[0, 0, 1, -1, 0], [0, 1, 1, -2, 0]]
for codec in ["snappy", "zstd", "gzip", "none", "lz4"]:
    pd.DataFrame(base | {"ainvs": ainvs, "other": [{"x": 1}, None]}).to_parquet(codec + ".parquet", compression=codec)
pq.write_table(pa.table(base | dict(zip(["a1", "a2", "a3", "a4", "a6"], zip(*ainvs)))), "v2.parquet", data_page_version="2.0", row_group_size=1)
pq.write_table(pa.table({"eqn": [[[0, 1, 1], [1, 0, 0, 1]], [[1, 0, 0, 0, 0, 1], []], None]}), "nested.parquet")
pq.write_table(pa.table({"A": pa.array([decimal.Decimal(-10**30 - 1)], pa.decimal128(38, 2)), "B": pa.array([2**64 - 1], pa.uint64())}), "wide.parquet")
pq.write_table(pa.table({"A": [1, 1], "B": [float(2**53 + 1), 3.0]}), "floats.parquet")
pq.write_table(pa.table({"id": pa.array([uuid.UUID("123e4567-e89b-12d3-a456-426614174000").bytes], pa.uuid()), "ainvs": ainvs[:1]}), "uuid.parquet")
replies = """{"id":"a","curve":"37a1","degree":2,"conductor":"37","minimal_model":["0","0","1","-1","0"],"bad_primes":[{"prime":"37","root_number":1}],"root_number":{"value":-1,"basis":"exact"},"rank":{"value":1,"basis":"numerical"},"mestre_nagao":{"rank":0},"predictions":[{"value":-1,"classes":[1,-1]}]}
{"id":"b","curve":"[x^2+x,x^3+1]","degree":4,"conductor":"249","root_number":{"value":1,"basis":"exact"},"rank":{"value":1,"basis":"predicted"}}
{"id":"c","error":{"code":"singular_curve"}}"""
pd.read_json(io.StringIO(replies), lines=True).to_parquet("replies.parquet")
pd.json_normalize([json.loads(line) for line in replies.splitlines()]).to_parquet("flattened.parquet")
pq.write_table(pa.table({"a": [1], "b": [4], "poly": ["x^6+4*x^4+4*x^2+1"]}), "parameters.parquet")
