package source

import (
	"path/filepath"
	"slices"
	"strings"
)

// packings are the archives and compressions that are not opened, each with the mark that it bears.
var packings = []struct {
	at                 int
	mark, what, unpack string
}{
	{0, "PK\x03\x04", "a zip archive", "unzip"},
	{257, "ustar\x00", "a tar archive", "tar -xf"},
	{257, "ustar  \x00", "a tar archive", "tar -xf"},
	{0, "7z\xbc\xaf\x27\x1c", "a 7z archive", "7z x"},
	{0, "Rar!\x1a\x07", "a RAR archive", "unrar x"},
	{0, "\xfd7zXZ\x00", "compressed with xz", "xz -dk"},
	{0, "\x5d\x00\x00", "compressed with lzma", "xz -dk"},
	{0, "LZIP\x01", "compressed with lzip", "lzip -dk"},
	{0, "\x04\x22\x4d\x18", "compressed with lz4", "lz4 -d"},
	{0, "\x89LZO\x00", "compressed with lzop", "lzop -d"},
	{0, "\xff\x06\x00\x00sNaPpY", "compressed with Snappy", "snzip -dk"},
	{0, "\x1f\x9d", "compressed with compress", "gzip -dk"},
	{0, "\x1f\x8b", "compressed twice", "gzip -dk"},
}

// zippedDocuments are zip archives that nobody keeps logs in.
var zippedDocuments = strings.Fields(".docx .xlsx .pptx .odt .ods .odp .epub .jar .whl .npz .pt .pth")

// checkIsText refuses a file by its first bytes. What may have logs packed in it is never merely "not a log".
func checkIsText(name, head string) error {
	extension := filepath.Ext(name)
	refuse := func(what, unpack string) error {
		return Problem{Source: name, Cause: "this is " + what + ": unpack it first, with " + unpack + " FILE"}
	}
	for _, p := range packings {
		if strings.HasPrefix(head[min(p.at, len(head)):], p.mark) && !slices.Contains(zippedDocuments, extension) {
			return refuse(p.what, p.unpack)
		}
	}
	isBinary := strings.Contains(head, "\x00") && !strings.HasPrefix(strings.TrimLeft(head, "\x00"), `{"`)
	switch {
	case extension == ".br": // Brotli bears no mark.
		return refuse("compressed with Brotli", "brotli -d")
	case !isBinary:
		return nil
	case strings.HasPrefix(head, "SQLite format"):
		return refuseDatabase(name)
	}
	return Problem{Source: name, Cause: "this is binary data, not a log", NotALog: true}
}
