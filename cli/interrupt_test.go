package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// silentPipe interrupts whoever reads it, and then gives them nothing.
type silentPipe struct {
	interrupt context.CancelFunc
	closed    <-chan struct{}
}

func (p silentPipe) Read([]byte) (int, error) {
	p.interrupt()
	<-p.closed
	return 0, io.EOF
}

func TestAnInterruptEndsACommandWhoseInputIsSilent(t *testing.T) {
	t.Setenv("ROOTNUM_STORE", t.TempDir())
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"predict -f - -o out", "traces -f - --max-prime 9", "features -f -", "score -f -", "plot -f -",
		"evaluate nagao-d2-rank --file -", "train nagao-d2-rank --data -", "search large-high-10 --data - --journal j",
		"dataset window --min 1 --max 99 --primes 9 --from - -o out",
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		root := new(app).rootCommand() // not through run, which would give up on it
		root.SetArgs(strings.Fields(line))
		root.SetIn(silentPipe{interrupt, t.Context().Done()})
		root.SetErr(io.Discard)
		if err := root.ExecuteContext(ctx); err == nil || ctx.Err() == nil {
			t.Errorf("%s: %v", line, err)
		}
		if left, _ := filepath.Glob("*"); left != nil {
			t.Errorf("%s left %v", line, left)
		}
	}
}

func TestAnInterruptEndsACommandThatCannotHearIt(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "settings")
	check(t, syscall.Mkfifo(pipe, 0o666))
	ctx, interrupt := context.WithCancel(t.Context())
	status := make(chan int)
	go func() { status <- new(app).run(ctx, []string{"models", "--config", pipe}, nil, io.Discard, io.Discard) }()
	writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // once the command has opened it
	check(t, err)
	defer writer.Close()
	if interrupt(); <-status != statusInterrupted {
		t.Error("it did not end as interrupted")
	}
	_, err = writer.WriteString("not: [settings") // so that what was left behind does no more
	check(t, err)
}
