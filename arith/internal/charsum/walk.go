package charsum

func sum16Plain(values []uint16, entries []byte, steps int) int {
	return sumPlain(values, entries, steps)
}
func sum32Plain(values []uint32, entries []byte, steps int) int {
	return sumPlain(values, entries, steps)
}

func sumPlain[T residue](values []T, entries []byte, steps int) int {
	lanes := len(values) / 8
	var first [7]uint32
	for i := range first {
		first[i] = uint32(values[i])
	}
	d := newModulus(uint32(len(entries))).fromValues(first)
	sum := walk(&d, entries, steps*lanes)
	fill(values[:lanes], &d)
	return sum
}
