package report

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// Markdown returns a titled table whose columns also line up in a terminal, or
// nothing if it has no rows.
func Markdown(title string, heading []string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
	for _, row := range slices.Concat([][]string{heading, slices.Repeat([]string{"---"}, len(heading))}, rows) {
		fmt.Fprintf(table, "| %s\t|\n", strings.Join(row, "\t| "))
	}
	_ = table.Flush() // a Builder does not fail
	return fmt.Sprintf("### %s\n\n%s\n", title, &text)
}
