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
	if !p.terminal {
		slog.Info("working", p.unit, p.done, "per_second", rate, "elapsed", elapsed.Round(time.Second))
		p.timer.Reset(10 * time.Second)
		return
	}
	// The cursor returns to the margin, so results on the same terminal overwrite this.
	fmt.Fprintf(p.stderr, "%s%d %s in %v, %d a second\r", clearLine, p.done, p.unit, elapsed.Round(time.Second), rate)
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
