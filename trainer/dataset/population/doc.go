// Package population draws elliptic curves of many kinds and of any size, and labels them.
//
// A draw depends only on its seed and index. Root numbers are exact. Ranks are
// analytic while that is cheap, and beyond that come from descent and points.
package population
