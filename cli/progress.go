package cli

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	clearLine = "\r\x1b[K"
	// reportedItems is how many bad items are named on standard error.
	reportedItems = 100
)

// progress counts finished items on standard error once the work has run a while:
// in one changing line on a terminal, and otherwise in the log.
type progress struct {
	stderr   io.Writer
	terminal bool
	unit     string
	start    time.Time

	mu    sync.Mutex
	done  int
	bad   int
	shown bool
	// stage, if set, is shown with its share done, in place of the count.
	stage string
	share float64
	timer *time.Timer // nil once stopped
}

func startProgress(stderr io.Writer, unit string) *progress {
	file, ok := stderr.(*os.File)
	p := &progress{stderr: stderr, terminal: ok && term.IsTerminal(int(file.Fd())), unit: unit, start: time.Now()}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(2*time.Second, p.show)
	return p
}

func (p *progress) show() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	elapsed := time.Since(p.start)
	rate := int(float64(p.done) / elapsed.Seconds())
	facts := []any{p.unit, p.done, "per_second", rate}
	line := fmt.Sprintf("%d %s in %v, %d a second", p.done, p.unit, elapsed.Round(time.Second), rate)
	if p.stage != "" {
		done := fmt.Sprintf("%.1f%%", 100*p.share)
		facts, line = []any{"stage", p.stage, "done", done}, fmt.Sprintf("%s: %s, after %v", p.stage, done, elapsed.Round(time.Second))
	}
	if !p.terminal {
		slog.Info("working", append(facts, "elapsed", elapsed.Round(time.Second))...)
		p.timer.Reset(10 * time.Second)
		return
	}
	// The cursor returns to the margin, so results on the same terminal overwrite this.
	fmt.Fprint(p.stderr, clearLine, line, "\r")
	p.shown = true
	p.timer.Reset(time.Second / 4)
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(p.stderr, clearLine)
		p.shown = false
	}
}

func (p *progress) add(n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += n
}

func (p *progress) setStage(stage string, share float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stage, p.share = stage, share
	if stage == "" {
		p.clear()
	}
}

func (p *progress) count() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.done
}

// complain counts a bad item, and names the first few.
func (p *progress) complain(complaint string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bad++; p.bad <= reportedItems {
		p.clear()
		fmt.Fprintln(p.stderr, "rootnum:", complaint)
	}
}

// verdict is the error that says what became of the bad items, if there were any.
func (p *progress) verdict(fate string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bad == 0 {
		return nil
	}
	return exitError{statusBadRows, fmt.Errorf("%d of %d %s", p.bad, p.done, fate)}
}

func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer.Stop()
	p.timer = nil
	p.clear()
}
