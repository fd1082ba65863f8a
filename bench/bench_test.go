//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rootnum/rootnum/internal/testenv"
)

func TestARunReplacesOnlyItsOwnRows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.md")
	if err := os.WriteFile(path, []byte("before\n"+beginMarker+endMarker+"after\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	update := func(conditions, name, ours string) error {
		p := newPage(conditions)
		if err := p.open(path, true); err != nil {
			return err
		}
		p.set(name, []row{{Ours: ours}})
		return p.save()
	}
	for _, run := range [][2]string{{"request", "old"}, {"rank/1e4", "kept"}, {"request", "new"}} {
		if err := update("here\n", run[0], run[1]); err != nil {
			t.Fatal(err)
		}
	}
	if update("elsewhere\n", "rank/1e4", "foreign") == nil {
		t.Error("rows of two machines were mixed")
	}
	got, _ := os.ReadFile(path)
	want := "before\n" + beginMarker + "here\n\n" + heading +
		"| rank/1e4 |  | kept |  |  |  |  |  |\n| request |  | new |  |  |  |  |  |\n" + endMarker + "after\n"
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestRowsJudgeTheirTargets(t *testing.T) {
	var b bench
	peer := rival{name: "peer", time: 2500 * time.Microsecond}
	b.race("a", time.Millisecond, peer.by(2), peer.by(3), rival{}, peer.scaledUp(10, 1000))
	b.race("b", 1234*time.Nanosecond, rival{})
	limit(&b, megabytes, "c", 1_234_000_000, 1e9)
	growth(&b, seconds, "d", 10*time.Second, "fewer", time.Second, 11)
	want := []row{
		{"a", "1 ms", "peer", "2.5 ms", "2.5x", "≥ 2x", "yes"},
		{"a", "1 ms", "peer", "2.5 ms", "2.5x", "≥ 3x", "**no**"},
		{"a", "1 ms", "peer, scaled from a sample of 10", "2.5 s", "2,500x", "", ""},
		{"b", "1.23 µs", "", "", "", "", ""},
		{"c", "1,230 MB", "", "", "", "≤ 1,000 MB", "**no**"},
		{"d", "10 s", "fewer", "1 s", "10x", "≤ 11x", "yes"},
	}
	if diff := cmp.Diff(want, b.rows); diff != "" {
		t.Error(diff)
	}
}

func TestAWrongAnswerFailsItsCase(t *testing.T) {
	gp := testenv.Program(t, "gp")
	for answer, wrong := range map[string]bool{"[37, -1]": false, "[37, 1]": true} {
		_, err := benchCase{cores: 1, run: func(b *bench) {
			b.runPARI([]string{"[0,0,1,-1,0]"}, []string{answer}, "my(E = ellinit(x)); "+pariGlobal)
		}}.measure(options{gp: gp, quick: true})
		if (err != nil) != wrong {
			t.Errorf("%s: got the error %v", answer, err)
		}
	}
}

func TestOneCoreIsOneCore(t *testing.T) {
	done, err := execute(exec.Command("grep", "Cpus_allowed_list", "/proc/self/status"), 1)
	if err != nil || strings.ContainsAny(string(done.output), ",-") {
		t.Errorf("got %q and %v, want one processor", done.output, err)
	}
}
