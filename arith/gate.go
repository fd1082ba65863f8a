package arith

// A Gate is called, perhaps often and from several goroutines, before any step that may
// take more than some milliseconds. It may wait, and an error from it ends the work. What
// a question costs is not known until its conductor is, so a server cannot sort requests
// at the door. The nil Gate is always open.
type Gate func() error

// PassIf calls the gate if the next step is long.
func (g Gate) PassIf(long bool) error {
	if g == nil || !long {
		return nil
	}
	return g()
}

// quickPrimes is as far as an elliptic curve's a_p go in a few milliseconds.
const quickPrimes = 1 << 17

// PassForPrimes calls the gate if the a_p of l up to maxPrime are long work.
func (g Gate) PassForPrimes(l *LFunction, maxPrime uint64) error {
	return g.PassIf(maxPrime > l.Cost().Reach(quickPrimes))
}
