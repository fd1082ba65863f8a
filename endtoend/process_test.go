package endtoend

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rootnum/rootnum/cli"
)

// TestMain is rootnum when it is called by that name, which saves linking it.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "rootnum" {
		os.Exit(cli.Main(nil))
	}
	os.Exit(m.Run())
}

// Recipes that train in some tens of milliseconds.
const (
	tiny       = "tiny"
	tinySearch = "large-high-10"
	recipes    = `
- {name: tiny, like: cnn-d2-root-full-f3, small: {max_conductor: 600, band_rows: 50}, training: {epochs: 30, restarts: 2}}
- {name: large-high-10, feature: {primes: 64}, training: {epochs: 3}, large: {curves: 300, search: {trials: 6, random: 3}}}
`
)

// workplace is a directory in which rootnum runs.
type workplace struct {
	t           *testing.T
	dir, binary string
	environment []string
}

func newWorkplace(t *testing.T) *workplace {
	if testing.Short() {
		t.Skip("it starts many processes")
	}
	dir := t.TempDir()
	w := &workplace{t, dir, filepath.Join(dir, "bin", "rootnum"), os.Environ()}
	self, err := os.Executable()
	check(t, err)
	check(t, errors.Join(os.Mkdir(w.path("bin"), 0o777), os.Symlink(self, w.binary)))
	w.write("recipes.yaml", recipes)
	return w
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func (w *workplace) path(names ...string) string {
	return filepath.Join(w.dir, filepath.Join(names...))
}

func (w *workplace) write(name, text string) {
	w.t.Helper()
	check(w.t, errors.Join(os.MkdirAll(filepath.Dir(w.path(name)), 0o777), os.WriteFile(w.path(name), []byte(text), 0o666)))
}

// litter lists the files that only an unfinished write leaves.
func (w *workplace) litter() (paths []string) {
	check(w.t, filepath.WalkDir(w.dir, func(path string, _ fs.DirEntry, err error) error {
		if name := filepath.Base(path); name == ".staging" || strings.Contains(name, ".partial-") {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func train(store, cache string, seed int, more ...string) []string {
	return append([]string{"train", tiny, "--recipe", "recipes.yaml", "--store", store, "--cache", cache, "--seed", fmt.Sprint(seed)}, more...)
}

func search(journal string, seed int) []string {
	return []string{"search", tinySearch, "--recipe", "recipes.yaml", "--journal", journal, "--cache", "search-cache", "--seed", fmt.Sprint(seed)}
}

// output can be read while a process writes it.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

type process struct {
	t              *testing.T
	command        *exec.Cmd
	stdout, stderr output
	ended          chan struct{}
}

// launch starts a program, which does not outlive the test.
func (w *workplace) launch(program string, args ...string) *process {
	w.t.Helper()
	p := &process{t: w.t, command: exec.CommandContext(w.t.Context(), program, args...), ended: make(chan struct{})}
	p.command.Dir, p.command.Env, p.command.Stdout, p.command.Stderr = w.dir, w.environment, &p.stdout, &p.stderr
	p.command.WaitDelay = time.Minute
	check(w.t, p.command.Start())
	go func() {
		defer close(p.ended)
		_ = p.command.Wait() // status reports it
	}()
	w.t.Cleanup(func() { <-p.ended })
	return p
}

func (w *workplace) start(args ...string) *process { return w.launch(w.binary, args...) }

// run returns the standard output of a rootnum command that must succeed.
func (w *workplace) run(args ...string) string {
	w.t.Helper()
	return w.start(args...).succeed()
}

// status waits for the exit status, which is -1 after a kill.
func (p *process) status() int {
	<-p.ended
	return p.command.ProcessState.ExitCode()
}

func (p *process) succeed() string {
	p.t.Helper()
	if status := p.status(); status != 0 {
		p.t.Fatalf("%v ended with status %d:\n%s%s", p.command.Args, status, &p.stdout, &p.stderr)
	}
	return p.stdout.String()
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

const anyPort = "127.0.0.1:0"

type server struct {
	*process
	url string
}

func (w *workplace) serve(store string) *server {
	return w.start("serve", "--addr", anyPort, "--store", store).listening()
}

func (p *process) listening() *server {
	s, url := &server{process: p}, regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	eventually(p.t, "the server listens", func() bool {
		select {
		case <-p.ended:
			p.t.Fatalf("the server ended:\n%s", &p.stderr)
		default:
		}
		s.url = url.FindString(p.stderr.String())
		return s.url != ""
	})
	return s
}

// get returns the body of a reply that must be 200.
func (s *server) get(path string) string {
	s.t.Helper()
	response, err := http.Get(s.url + path)
	check(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		s.t.Fatalf("%s: %s %s %v", path, response.Status, body, err)
	}
	return string(body)
}

// awaitVersion waits until a version of the tiny model answers.
func (s *server) awaitVersion(version string) {
	s.t.Helper()
	eventually(s.t, "version "+version+" is listed", func() bool { return strings.Contains(s.get("/v1/models"), version) })
	if answer := s.get("/v1/predict?curve=37a1&models=" + tiny); !strings.Contains(answer, version) {
		s.t.Errorf("version %s did not give %s", version, answer)
	}
}

func (s *server) stop() {
	s.t.Helper()
	http.DefaultClient.CloseIdleConnections()
	check(s.t, s.command.Process.Signal(syscall.SIGTERM))
	s.succeed()
}
