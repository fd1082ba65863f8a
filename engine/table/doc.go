// Package table writes tables of results, and reads the binary ones back.
//
// [NewWriter] streams records, a few named scalars and at most one vector each, as CSV,
// JSON Lines, NumPy's .npy, Parquet or a terminal table. [OpenRecords] reads .npy
// and Parquet, for merging shards. Files of curves are read by package input.
package table
