package endtoend

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/internal/testenv"
)

// servesAndTrains uses an installed binary as a new user would: with an empty home,
// and with no checkout in reach. Unless it came with ONNX Runtime, it must fetch that.
func servesAndTrains(t *testing.T, binary string, hasRuntime bool) {
	w := newWorkplace(t)
	w.binary = binary
	// npm keeps its own settings and cache, which say how this machine reaches the registry.
	for _, key := range []string{"userconfig", "cache"} {
		w.environment = append(w.environment, "npm_config_"+key+"="+strings.TrimSpace(w.launch("npm", "config", "get", key).succeed()))
	}
	check(t, os.Mkdir(w.path("home"), 0o777))
	w.environment = append(w.environment, "HOME="+w.path("home"), "XDG_CACHE_HOME=", "XDG_CONFIG_HOME=", "ROOTNUM_ONNXRUNTIME=", "ROOTNUM_STORE=")
	if hasRuntime {
		w.environment = append(w.environment, "PATH=")
	}

	s := w.start("serve", "--addr", anyPort).listening()
	if fetched := strings.Contains(s.stderr.String(), "fetching ONNX Runtime"); fetched == hasRuntime {
		t.Errorf("fetched ONNX Runtime: %v\n%s", fetched, &s.stderr)
	}
	for path, want := range map[string]string{"/v1/predict?curve=5077a1": `"rank":{"value":3,`, "/openapi.yaml": "openapi:", "/docs": "<html", "/": "<html"} {
		if got := s.get(path); !strings.Contains(got, want) {
			t.Errorf("%s gave %.200s", path, got)
		}
	}
	s.awaitVersion(resultOf(t, w.run("train", tiny, "--recipe", "recipes.yaml", "--report", "-")).Candidate.Version)
	s.stop()
}

func TestInstallingARelease(t *testing.T) {
	testenv.Slow(t)
	testenv.Program(t, "micromamba")
	w := newWorkplace(t)
	archive := strings.TrimSpace(w.launch(filepath.Join(testenv.Root(t), "deploy", "release"), "v0.0.0-test", ".").succeed())
	w.launch("shasum", "--check", archive+".sha256").succeed()
	w.launch("tar", "-xzf", archive).succeed()
	dir := strings.TrimSuffix(archive, ".tar.gz")
	for _, name := range []string{"LICENSE", "THIRD_PARTY_LICENSES", "ONNXRUNTIME_LICENSES", "openapi.yaml", "docs/operations.md", "deploy/slurm/submit"} {
		read(t, filepath.Join(dir, name))
	}
	if w.binary = filepath.Join(dir, "rootnum"); !strings.Contains(w.run("--version"), "v0.0.0-test") {
		t.Errorf("it calls itself %s", w.run("--version"))
	}
	servesAndTrains(t, w.binary, true)
}

func TestInstallingFromGit(t *testing.T) {
	testenv.Slow(t)
	w := newWorkplace(t)
	w.launch("git", "clone", "--depth", "1", "file://"+testenv.Root(t), "clone").succeed()
	w.environment = append(w.environment, "GOBIN="+w.path("installed"))
	w.launch("go", "install", "-C", "clone", ".").succeed()
	check(t, os.RemoveAll(w.path("clone")))
	servesAndTrains(t, w.path("installed", "rootnum"), false)
}
