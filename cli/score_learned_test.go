package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestShardsOfALearnedSearchMergeToTheWhole(t *testing.T) {
	search := strings.Fields("score --family [1,-t,-t,0,0] --height 80 --max-prime 300 --top 7 --learned")
	pattern := filepath.Join(t.TempDir(), "best-%d.csv")
	for i := range 3 {
		rootnum(t, "", append(search, "--shard", fmt.Sprint(i, "/3"), "--out", fmt.Sprintf(pattern, i))...).want(t, 0)
	}
	whole := rootnum(t, "", append(search, "--format", "csv")...).want(t, 0, "merit,sum,t")
	if merged := rootnum(t, "", "merge", pattern, "--shards", "3").want(t, 0); merged.stdout != whole.stdout {
		t.Errorf("merged\n%s\nwhole\n%s", merged.stdout, whole.stdout)
	}
	if plain := rootnum(t, "", append(search, "--learned=false", "--format", "csv")...).want(t, 0); plain.stdout == whole.stdout {
		t.Error("--learned changed nothing")
	}
}

func TestReproduceFamiliesCountsRanksInEveryOrder(t *testing.T) {
	rootnum(t, "", "reproduce", "families", "[1,-t,-t,0,0]", "--height", "10", "--top", "10", "--cache", "").want(t, 0, "the best 10 of", "Learned", "s5", "alone", "Mean rank")
	rootnum(t, "", "reproduce", "families", "[t,1]").want(t, statusUsage)
}
