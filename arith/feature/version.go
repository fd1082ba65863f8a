package feature

import "maps"

// versions counts the changes to each kind's values. Raise one with any change that a
// trained model could notice: stored models and cached rows of the old version are then
// refused, where they would silently mismatch. A new field of Spec that changes nothing
// while it is zero needs no new version.
var versions = map[Kind]int{Bins: 1, Nagao: 1, Prefix: 1, Window: 1, Resonance: 1, Interval: 1, Fibre: 1}

// Version is the version of a kind that this build computes, or 0 if it has no such kind.
func (k Kind) Version() int { return versions[k] }

// Versions returns the version of every kind.
func Versions() map[Kind]int { return maps.Clone(versions) }
