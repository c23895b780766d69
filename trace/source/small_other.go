//go:build !unix

package source

func readSmall(string, int64) (string, bool) { return "", false }
