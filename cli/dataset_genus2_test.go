package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rootnum/rootnum/internal/durable"
	"github.com/rootnum/rootnum/trainer/dataset/genus2table"
)

func TestGenus2SearchShardsResumesAndIsReadBack(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name+".parquet") }
	search := func(args ...string) outcome {
		return rootnum(t, "", slices.Concat([]string{"dataset", "genus2", "--blocks", "1"}, args)...)
	}
	rows, err := genus2table.Rows(0, 277)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"start", "resumed"} {
		if err := durable.Write(in(name), genus2table.Table{Rows: rows, Generations: 1, Blocks: 1}.Write); err != nil {
			t.Fatal(err)
		}
	}
	search("--generations", "2", "--out", in("resumed")).want(t, 0)
	search("--from", in("start"), "--shard", "0/2", "--out", in("a")).want(t, 0)
	search("--from", in("start"), "--shard", "1/2", "--out", in("b")).want(t, 0)
	rootnum(t, "", "dataset", "genus2", "merge", in("b"), in("a"), "--out", in("merged")).want(t, 0)
	resumed, _ := os.ReadFile(in("resumed"))
	if merged, err := os.ReadFile(in("merged")); err != nil || !bytes.Equal(merged, resumed) {
		t.Errorf("the merged shards differ from a single run (%v)", err)
	}
	rootnum(t, "", "traces", "--file", in("merged"), "--max-prime", "7", "--format", "jsonl").want(t, 0, "[-2,")

	rootnum(t, "", "dataset", "genus2", "merge", in("a"), "--out", in("short")).want(t, statusFailed)
	search("--from", in("start"), "--shard", "0/2", "--out", in("start")).want(t, statusUsage)
	search("--from", in("resumed"), "--shard", "0/2", "--out", in("start")).want(t, statusFailed)
	if start, err := genus2table.ReadFile(in("start")); err != nil || start.Generations != 1 {
		t.Errorf("a shard replaced the table that the others start from (%v)", err)
	}
	search("--generations", "2", "--out", in("a")).want(t, statusFailed)
	search("--out", writeTemp(t, "notes.txt", "not a table")).want(t, statusFailed)
	search("--blocks", "2", "--generations", "2", "--out", in("start")).want(t, statusFailed)
	search().want(t, statusUsage)
}
