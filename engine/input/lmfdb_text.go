package input

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/rootnum/rootnum/internal/badinput"
)

var (
	lmfdbTitle = pattern(`(Euler Factors of|Dirichlet coefficients of|Zeros of|Trace form for|q-expansion of newform) (\S+?),? downloaded from the LMFDB`)
	// embeddingsHeader opens the LMFDB's dataset of complex Hecke eigenvalues.
	embeddingsHeader = pattern(`^label\W+dual_label\W.*an_normalized`)
	// embedding finds the label and the one list of pairs in a line of that dataset.
	embedding = pattern(`^([\da-z.]+)\W.*?(\[\s*\[.*\]\s*\])`)
)

// A download is what the title or header of a file from the LMFDB says of what follows.
type download struct {
	// label is that of the next object or line.
	label string
	// traces and embeddings say that plain lines hold those.
	traces, embeddings bool
}

// noteTitle reads a comment that may be the title of a download.
func (r *reader) noteTitle(l line) {
	if len(l.text) > headSize || !strings.Contains(l.text, "from the LMFDB") {
		return
	}
	switch m := lmfdbTitle().FindStringSubmatch(l.text); {
	case m == nil:
	case m[1] == "Zeros of":
		r.failAt(l.number, badinput.Malformedf("the file holds an L-function's zeros; download its Euler factors"))
	case m[1] == "q-expansion of newform":
		r.failAt(l.number, badinput.Malformedf("the file is a program for a q-expansion; download the trace form if the dimension is 1, or else the complex embeddings"))
	default:
		r.download = download{label: m[2], traces: m[1] == "Trace form for"}
	}
}

// readDownloadLine reads a plain line, if it belongs to the download of a newform.
func (r *reader) readDownloadLine(l line, text string) bool {
	var record lmfdbRecord
	switch {
	case r.download.traces:
		record, r.download = lmfdbRecord{"label": r.download.label, "traces": text}, download{}
	case strings.HasPrefix(text, "label") && embeddingsHeader().MatchString(text):
		r.endPreamble(hasNoCurve)
		r.download.embeddings = true
		return true
	case r.download.embeddings:
		if m := embedding().FindStringSubmatch(text); m != nil {
			record = lmfdbRecord{"label": m[1], "an_normalized": m[2]}
		}
	default:
		return false
	}
	r.endPreamble(hasNoCurve)
	r.emit(newformRow(l, record))
	return true
}

func newformRow(l line, record lmfdbRecord) (row Row) {
	if newformLabel().MatchString(record["label"]) {
		row = record.row()
	} else {
		row.Err = badinput.Malformedf("expected the label of one newform, such as 5.4.a.a, with its coefficients")
	}
	row.Line, row.Err = l.number, cmp.Or(l.err, row.Err)
	return row
}

// readTraces reads the traces of many newforms, whose labels came in a list before them.
func (r *reader) readTraces(p *program) {
	r.readList(false, func(l line) {
		label, rest, ok := bytes.Cut(p.labels, []byte("\n"))
		if p.labels = rest; !ok {
			r.failAt(l.number, badinput.Malformedf("there are more lists of traces than labels, so they may not match"))
		}
		r.emit(newformRow(l, lmfdbRecord{"label": string(label), "traces": strings.TrimSuffix(trim(l.text), "*")}))
	})
	if len(p.labels) > 0 {
		r.failAt(r.src.line, badinput.Malformedf("there are more labels than lists of traces, so they may not match"))
	}
}
