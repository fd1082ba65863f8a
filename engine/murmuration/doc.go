// Package murmuration averages the coefficients of many L-functions in bins of p/N, and
// embeds those averages for the paper's low-conductor data, by root number.
package murmuration
