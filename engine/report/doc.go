// Package report lays out answers as the records of a table, so that the command
// line and the server write the same columns with the same code.
package report
