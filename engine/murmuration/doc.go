// Package murmuration averages the coefficients of many L-functions, and embeds
// those averages for the paper's low-conductor data, by root number.
package murmuration
