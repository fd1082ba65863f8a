// Package squaresieve finds the coprime (x, y) at which a binary quartic form may be
// a square, because it is one modulo each of many small numbers.
//
// Modulo m, that depends only on the class of (x : y) in the projective line over
// Z/m. For each residue of y, the admissible x make a pattern of bits that repeats
// every m bytes. A row of the search is cut into blocks, and a block is the AND of
// one window on the pattern of each modulus, held in vector registers. About one
// site in ten thousand survives. Those are looked up under further moduli, one by one.
//
// The moduli are chosen for each run by what they remove against what they cost, and
// a pattern is built when first needed, so a small search has a small set-up. Rows
// that some prime empties, and ranges where the form is negative, are skipped. A long row
// is first split into the classes of x modulo a small stride, of which most are empty.
//
// Sieving rows of bits is the idea of Elkies, Stahlke and Stoll's ratpoints.
package squaresieve
