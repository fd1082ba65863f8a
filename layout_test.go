package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/rootnum/rootnum/"

// floors are the top-level folders in the order of docs/architecture.md. A package
// imports only from its own floor and those before it.
var floors = []string{"internal", "arith", "onnx", "configs", "engine", "trainer", "api", "cli", "endtoend", "bench"}

func floorOf(pkg string) int {
	top, _, _ := strings.Cut(pkg, "/")
	return slices.Index(floors, top)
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
		if ours && floorOf(pkg) < 0 {
			t.Errorf("%s is on no floor", pkg)
		}
		for _, imported := range fields[1:] {
			if imported, ok := strings.CutPrefix(imported, module); ok && ours && floorOf(imported) > floorOf(pkg) {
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
