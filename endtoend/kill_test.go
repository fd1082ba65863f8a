package endtoend

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/rootnum/rootnum/internal/testenv"
)

// Only a kill that finds its process alive counts. After every few, the same
// command must finish with the result of one that was left alone.
func TestKills(t *testing.T) {
	each := testenv.Size(2, 34)
	for name, round := range map[string]func(*killer, int){"train": (*killer).train, "publish": (*killer).publish, "search": (*killer).search} {
		t.Run(name, func(t *testing.T) {
			k := &killer{workplace: newWorkplace(t), left: each}
			for seed := 1; k.left > 0; seed++ {
				round(k, seed)
				if litter := k.litter(); len(litter) > 0 {
					t.Fatalf("a finished run left %v", litter)
				}
				if seed > 50*each {
					t.Fatal("the runs end before they can be killed")
				}
			}
			t.Logf("%d kills, after %d of which a write was half done", each, k.midWrite)
		})
	}
}

const killsInARound = 3

type killer struct {
	*workplace
	left, midWrite int
	store          contents
}

// kill stops p at a random moment within a time, unless it ends first.
func (k *killer) kill(p *process, within time.Duration) {
	select {
	case <-time.After(rand.N(within)):
		_ = p.command.Process.Kill() // it may just have ended
	case <-p.ended:
	}
	if p.status() != -1 {
		p.succeed()
		return
	}
	if k.left--; len(k.litter()) > 0 {
		k.midWrite++
	}
}

func (k *killer) timed(args ...string) (string, time.Duration) {
	start := time.Now()
	return k.run(args...), time.Since(start)
}

// train kills at any moment, from the first features to the report.
func (k *killer) train(seed int) {
	want, took := k.timed(train("undisturbed", "", seed, "--force", "--report", "-")...)
	args := train("store", fmt.Sprint("cache-", seed), seed, "--force", "--report", "report.json")
	for range min(k.left, killsInARound) {
		p := k.start(args...)
		k.kill(p, took)
		k.checkStore(p)
	}
	k.finishTraining(args, resultOf(k.t, want).Candidate.Version)
}

// publish kills in the milliseconds when the store is being written, which a kill
// at any moment would seldom meet.
func (k *killer) publish(seed int) {
	undisturbed, start := k.awaitStaging("undisturbed", seed), time.Now()
	undisturbed.succeed()
	took := time.Since(start)
	want := resultOf(k.t, read(k.t, k.path("report.json"))).Candidate.Version

	p := k.awaitStaging("store", seed)
	k.kill(p, took/2+1) // the rest is the report and the exit
	k.checkStore(p)
	k.finishTraining(p.command.Args[1:], want)
}

// awaitStaging starts to train, and returns when the job first writes to the store.
func (k *killer) awaitStaging(store string, seed int) *process {
	watcher, err := fsnotify.NewWatcher()
	check(k.t, err)
	defer func() { go watcher.Close() }() // closing takes longer than publishing
	check(k.t, os.MkdirAll(k.path(store), 0o777))
	check(k.t, watcher.Add(k.path(store)))
	p := k.start(train(store, "cache", seed, "--force", "--report", "report.json")...)
	select {
	case <-watcher.Events:
	case <-p.ended:
	}
	return p
}

func (k *killer) checkStore(killed *process) {
	k.store = k.inspect("store", k.store)
	if said := regexp.MustCompile(`msg=promoted .*version=(\w+)`).FindStringSubmatch(killed.stderr.String()); said != nil && said[1] != k.store.serving() {
		k.t.Fatalf("the job said that it promoted %s, and the store holds %+v", said[1], k.store)
	}
	if report, err := os.ReadFile(k.path("report.json")); err == nil {
		resultOf(k.t, string(report))
	}
}

func (k *killer) finishTraining(args []string, want string) {
	k.run(args...)
	if k.store = k.inspect("store", k.store); k.store.serving() != want {
		k.t.Fatalf("an undisturbed run gives version %s, and the store holds %+v", want, k.store)
	}
}

func (k *killer) search(seed int) {
	undisturbed, journal := fmt.Sprint("undisturbed-", seed), fmt.Sprint("journal-", seed)
	want, took := k.timed(search(undisturbed, seed)...)
	var logs string
	for range min(k.left, killsInARound) {
		p := k.start(search(journal, seed)...)
		k.kill(p, took/2)
		logs += p.stderr.String()
	}
	k.finishSearch(journal, seed, undisturbed, want, logs)
}

// finishSearch runs a search to its end. It must agree with an undisturbed one, and
// not run again a trial that the logs of earlier attempts say was finished.
func (w *workplace) finishSearch(journal string, seed int, undisturbed, want, logs string) {
	p := w.start(search(journal, seed)...)
	if got := p.succeed(); got != want {
		w.t.Fatalf("the search found\n%s\nand an undisturbed one\n%s", got, want)
	}
	trials, err := filepath.Glob(w.path(undisturbed, "trial-*.json"))
	if err != nil || len(trials) == 0 {
		w.t.Fatalf("no trials: %v", err)
	}
	logs += p.stderr.String()
	for i, path := range trials {
		if got, want := read(w.t, w.path(journal, filepath.Base(path))), read(w.t, path); got != want {
			w.t.Errorf("trial %d is %s, and undisturbed %s", i, got, want)
		}
		if strings.Count(logs, fmt.Sprintf(" trial=%d of=", i)) > 1 {
			w.t.Errorf("trial %d was finished twice:\n%s", i, logs)
		}
	}
}
