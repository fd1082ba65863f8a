package cli

import (
	"strings"
	"testing"
)

func TestColumnFlags(t *testing.T) {
	rootnum(t, "p,q\n16,-16\n", "predict", "-f", "-", "--curve-column", "q,p", "--format", "jsonl").want(t, 0, `"conductor":"37"`)
	rootnum(t, "0 0 1 -1 0 1\n", "evaluate", "nagao-d2-rank", "--file", "-", "--columns", "a1,a2,a3,a4,a6,rank", "--format", "jsonl").want(t, 0, `"rows":1`)
	rootnum(t, "", "predict", "{0,0,1,-1,0}", "--format", "jsonl").want(t, 0, `"conductor":"37"`)
}

func TestANextPageIsMentioned(t *testing.T) {
	got := rootnum(t, `{"data":[{"ainvs":[-16,16]}],"next":"/more"}`, "predict", "-f", "-").want(t, 0, "37")
	if !strings.Contains(got.stderr, "next page") {
		t.Errorf("the log is %q", got.stderr)
	}
}
