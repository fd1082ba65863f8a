package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// outcome is what one run of the command line did.
type outcome struct {
	status         int
	stdout, stderr string
}

// rootnum runs the command line in this process, away from the user's own store.
func rootnum(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	t.Setenv("ROOTNUM_STORE", t.TempDir())
	var stdout, stderr bytes.Buffer
	status := new(app).run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// want checks the status, and that standard output has each of the parts in order.
func (o outcome) want(t *testing.T, status int, parts ...string) outcome {
	t.Helper()
	rest, found := o.stdout, o.status == status
	for _, part := range parts {
		if found {
			_, rest, found = strings.Cut(rest, part)
		}
	}
	if !found {
		t.Fatalf("want status %d and %q; got status %d\n%.2000s\n%.2000s", status, parts, o.status, o.stdout, o.stderr)
	}
	return o
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeTemp(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestMisuseIsNamedWithStatusTwo(t *testing.T) {
	input := writeTemp(t, "curves.csv", "11a1\n")
	for cause, args := range map[string][]string{
		"unknown command":   {"prodict"},
		"unknown flag":      {"predict", "11a1", "--fast"},
		"either curves":     {"predict"},
		"--format":          {"predict", "11a1", "--format", "xml"},
		"no model is named": {"predict", "11a1", "--model", "oracle"},
		"max_prime":         {"traces", "11a1", "--format", "csv"},
		"bins":              {"features", "11a1", "--bins", "-1"},
		"replace the input": {"predict", "--file", input, "--out", input},
		"adr":               {"serve", "--config", writeTemp(t, "rootnum.yaml", "adr: x")},
	} {
		if got := rootnum(t, "", args...).want(t, statusUsage); got.stdout != "" || !strings.Contains(got.stderr, cause) {
			t.Errorf("%v: got %+v, want %q", args, got, cause)
		}
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		if command.Example == "" && command.Parent().Name() != "models" {
			t.Errorf("%s has no example", command.CommandPath())
		}
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit(new(app).rootCommand())
}

func TestCompletionOffersModels(t *testing.T) {
	rootnum(t, "", "__complete", "predict", "--model", "").want(t, 0, "cnn-d2-root-full-f3\n")
	rootnum(t, "", "completion", "bash").want(t, 0, "complete ")
}

func TestModelsPromoteAndRollBack(t *testing.T) {
	const name = "cnn-d2-root-full-f3"
	dir := t.TempDir()
	listed := rootnum(t, "", "models", "list", name).want(t, 0, name, "embedded, in service")
	version := strings.Fields(strings.Split(listed.stdout, "\n")[1])[1]
	rootnum(t, "", "models", "show", name, version).want(t, 0, `"version": "`+version, `"metrics"`)
	rootnum(t, "", "models", "promote", name, "000000000000", "--store", dir).want(t, statusFailed)
	rootnum(t, "", "models", "promote", name, version, "--store", dir).want(t, 0, "published, in service")
	rootnum(t, "", "models", "rollback", name, "--store", dir).want(t, 0, "embedded, in service")
	rootnum(t, "", "models", "list", "oracle").want(t, statusFailed)
}
