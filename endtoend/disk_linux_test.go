package endtoend

import (
	"io"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/rootnum/rootnum/internal/testenv"
)

// smallDisk mounts a tmpfs at "disk", and returns a function that fills all but
// so many of its pages.
func (w *workplace) smallDisk() (leave func(pages int)) {
	testenv.Slow(w.t)
	dir := w.path("disk")
	check(w.t, os.Mkdir(dir, 0o777))
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=2m"); err != nil {
		w.t.Skipf("a disk to fill needs the right to mount: %v", err)
	}
	w.t.Cleanup(func() { check(w.t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	return func(pages int) {
		w.write("disk/filler", "")
		var disk syscall.Statfs_t
		check(w.t, syscall.Statfs(dir, &disk))
		w.write("disk/filler", strings.Repeat("x", max(0, int(disk.Bavail)-pages)*os.Getpagesize()))
	}
}

// wantFullDisk fails unless p ended for want of room, and tidied up.
func (w *workplace) wantFullDisk(p *process) {
	w.t.Helper()
	if p.status() != 1 || !strings.Contains(p.stderr.String(), syscall.ENOSPC.Error()) || len(w.litter()) > 0 {
		w.t.Fatalf("status %d, litter %v:\n%s", p.status(), w.litter(), &p.stderr)
	}
}

// Each run has a page more than the last, so that every write is the one to fail.
func TestTrainingOnAFullDisk(t *testing.T) {
	w := newWorkplace(t)
	leave := w.smallDisk()
	want := resultOf(t, w.run(train("undisturbed", "", 2, "--report", "-")...)).Candidate.Version
	w.run(train("disk/store", "", 1)...)
	held := w.inspect("disk/store", contents{})
	s := w.serve("disk/store")
	for pages := 0; ; pages++ {
		leave(pages)
		p := w.start(train("disk/store", "disk/cache", 2, "--force", "--report", "disk/report.json")...)
		status := p.status()
		held = w.inspect("disk/store", held)
		s.awaitVersion(held.serving())
		if status == 0 && pages > 0 {
			t.Logf("it failed cleanly with 0 to %d pages free", pages-1)
			break
		}
		w.wantFullDisk(p)
	}
	if held.serving() != want {
		t.Errorf("an undisturbed run gives version %s, and the store holds %+v", want, held)
	}
	leave(0)
	w.wantFullDisk(w.start("models", "rollback", tiny, "--store", "disk/store"))
	w.inspect("disk/store", held)
	s.stop()
}

func TestSearchingOnAFullDisk(t *testing.T) {
	w := newWorkplace(t)
	leave := w.smallDisk()
	want, logs := w.run(search("undisturbed", 1)...), ""
	for _, pages := range []int{0, 1, 1, 2, 2} {
		leave(pages)
		p := w.start(search("disk/journal", 1)...)
		w.wantFullDisk(p)
		logs += p.stderr.String()
	}
	if !strings.Contains(logs, "trial finished") {
		t.Error("no trial finished before the disk filled")
	}
	leave(100)
	w.finishSearch("disk/journal", 1, "undisturbed", want, logs)
}

func TestAnsweringOnAFullDisk(t *testing.T) {
	w := newWorkplace(t)
	leave := w.smallDisk()
	w.write("disk/traces.csv", "old")
	leave(1)
	w.wantFullDisk(w.start("traces", "37a1", "--max-prime", "100000", "--out", "disk/traces.csv"))
	if got := read(t, w.path("disk/traces.csv")); got != "old" {
		t.Errorf("the old output became %.50q", got)
	}

	w.environment = append(w.environment, "TMPDIR="+w.path("disk"))
	s := w.serve("store")
	for pages, want := range []int{http.StatusServiceUnavailable, http.StatusOK} {
		leave(pages)
		response, err := http.Post(s.url+"/v1/predict/batch", "text/plain", strings.NewReader("37a1\n"))
		check(t, err)
		body, _ := io.ReadAll(response.Body)
		if response.Body.Close(); response.StatusCode != want {
			t.Errorf("with %d pages free, a stream got %s %s", pages, response.Status, body)
		}
	}
	s.stop()
}
