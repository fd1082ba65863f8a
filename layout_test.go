package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/rootnum/rootnum/"

// layers is the order of docs/architecture.md. A package belongs to the longest
// entry that holds it, and imports only from that entry and those before.
var layers = []string{
	"internal/testenv", "internal/simd", "internal/parallel", "internal/durable", "internal/cputime",
	"arith/integer", "arith/internal", "arith/dirichlet", "arith/elliptic", "arith/genus2", "arith",
	"arith/internal/resonance",
	"arith/analytic", "arith/feature", "arith/cremona", "arith/notation",
	"onnx", "onnx/ort", "configs", "internal/parquetfile", "internal/table", "internal/input",
	"internal/store", "internal/murmuration", "internal/predict", "internal/figure",
	"trainer", "api", "internal/cli", "internal/endtoend", "bench",
}

func layerOf(pkg string) int {
	for ; !slices.Contains(layers, pkg); pkg = pkg[:strings.LastIndex(pkg, "/")] {
		if !strings.Contains(pkg, "/") {
			return -1
		}
	}
	return slices.Index(layers, pkg)
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	list := exec.Command("go", append([]string{"list"}, args...)...)
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestImportsRunOneWay(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		fields := strings.Fields(line)
		pkg, ours := strings.CutPrefix(fields[0], module)
		if ours && layerOf(pkg) < 0 {
			t.Errorf("%s is in no layer", pkg)
		}
		for _, imported := range fields[1:] {
			if imported, ok := strings.CutPrefix(imported, module); ok && ours && layerOf(imported) > layerOf(pkg) {
				t.Errorf("%s imports %s, which comes after it", pkg, imported)
			}
		}
	}
}

func TestServingNeverReachesTheTrainer(t *testing.T) {
	for _, pkg := range goList(t, "-deps", "./api/...") {
		if strings.HasPrefix(pkg, module+"trainer") || strings.HasPrefix(pkg, "gorgonia.org/") {
			t.Errorf("api depends on %s", pkg)
		}
	}
}

func TestArithmeticNeedsNoCgo(t *testing.T) {
	for _, pkg := range goList(t, "-deps", "-f", "{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}", "./arith/...") {
		if pkg != "" {
			t.Errorf("arith depends on %s, which uses cgo", pkg)
		}
	}
}
