package input

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/notation"
)

// documented returns the rows of the table of docs/inputs.md that has the given first heading.
func documented(t *testing.T, heading string) (rows [][]string) {
	t.Helper()
	page, err := os.ReadFile("../../docs/inputs.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, found := strings.Cut(string(page), "\n| "+heading+" |")
	if !found {
		t.Fatalf("no table of %q", heading)
	}
	table, _, _ := strings.Cut(rest, "\n\n")
	for _, line := range strings.Split(table, "\n")[2:] {
		line = strings.NewReplacer("`", "", "<br>", "\n").Replace(line)
		rows = append(rows, strings.Split(strings.Trim(line, "| "), " | "))
	}
	return rows
}

func TestDocumentedCurves(t *testing.T) {
	for _, row := range documented(t, "Form") {
		if got := describe(Row{Request: Request{Curve: row[1]}}); got != row[2] {
			t.Errorf("%s: got %s", row[0], got)
		}
		if got := describeAll(strings.NewReader(row[1])); !cmp.Equal(got, row[2:]) {
			t.Errorf("%s, as a file: got %s", row[0], got)
		}
	}
}

func TestDocumentedRefusals(t *testing.T) {
	for _, row := range documented(t, "Cause") {
		if _, err := notation.Parse(row[1]); err == nil || !strings.HasPrefix(err.Error(), row[2]) {
			t.Errorf("%s: got %v", row[0], err)
		}
	}
}

func TestDocumentedFiles(t *testing.T) {
	claim := regexp.MustCompile(` claim=\d+`)
	for _, row := range documented(t, "Shape") {
		if got := claim.ReplaceAllString(strings.Join(describeAll(strings.NewReader(row[1])), "\n"), ""); got != row[2] {
			t.Errorf("%s: got %s", row[0], got)
		}
	}
}

func TestDocumentedLimits(t *testing.T) {
	var got []int
	for _, row := range documented(t, "Limit") {
		n, _ := strconv.Atoi(strings.ReplaceAll(row[1], ",", ""))
		got = append(got, n)
	}
	if diff := cmp.Diff([]int{notation.MaxDigits, notation.MaxLength, maxLine, maxID, maxListed, maxTitles, cremona.MaxConductor}, got); diff != "" {
		t.Error(diff)
	}
}
