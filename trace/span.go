package trace

import "sync"

// Span refers to a text of one trace. The zero Span is the empty text.
type Span struct {
	// A trace may hold millions of spans, so the kind, the offset and the length share one word.
	word uint64
}

type spanKind uint8

const (
	logged spanKind = iota // bytes of the log, as they are
	quoted                 // the inside of a JSON string in the log
	held                   // an entry of texts.held
	joined                 // an entry of texts.joined
)

const (
	lengthBits, offsetBits = 21, 41
	kindShift              = lengthBits + offsetBits
	// isOutsize stands for the length of a span whose offset is its number among the outsize ones.
	isOutsize = 1<<lengthBits - 1
)

type extent struct {
	offset int64
	length uint32
}

// outsize holds the extents that do not fit in a span: texts of 2 MB and more, and those past a log's first 2 TB.
// It only grows, by a few words for each.
var outsize struct {
	sync.Mutex
	extents []extent
	numbers map[extent]int64
}

func newSpan(kind spanKind, offset int64, length int) Span {
	if uint(length) >= isOutsize || offset>>offsetBits != 0 {
		offset, length = numberOutsize(extent{offset, uint32(length)}), isOutsize
	}
	return Span{uint64(kind)<<kindShift | uint64(offset)<<lengthBits | uint64(length)}
}

// numberOutsize gives equal extents one number, so that spans can be compared.
func numberOutsize(e extent) int64 {
	outsize.Lock()
	defer outsize.Unlock()
	number, known := outsize.numbers[e]
	if !known {
		number = int64(len(outsize.extents))
		outsize.extents = append(outsize.extents, e)
		put(&outsize.numbers, e, number)
	}
	return number
}

func (s Span) outsizeExtent() extent {
	outsize.Lock()
	defer outsize.Unlock()
	return outsize.extents[s.shortOffset()]
}

// RawSpan refers to bytes of the log.
func RawSpan(offset int64, length int) Span { return newSpan(logged, offset, length) }

// StringSpan refers to the content of the JSON string whose quotes the given bytes include.
func StringSpan(offset int64, length int) Span { return newSpan(quoted, offset+1, length-2) }

func (s Span) kind() spanKind     { return spanKind(s.word >> kindShift) }
func (s Span) shortOffset() int64 { return int64(s.word >> lengthBits & (1<<offsetBits - 1)) }

func (s Span) offset() int64 {
	if s.word&isOutsize == isOutsize {
		return s.outsizeExtent().offset
	}
	return s.shortOffset()
}

// Escaped refers to the text as the log spells it, with the escapes of a JSON string left in. That is quicker to read.
func (s Span) Escaped() Span {
	if s.kind() == quoted {
		return newSpan(logged, s.offset(), s.Size())
	}
	return s
}

// Bounds is where a Place's Record stands in the log, once that is decompressed and in UTF-8.
func (s Span) Bounds() (offset int64, length int) { return s.offset(), s.Size() }

// IsEmpty reports whether the text is empty.
func (s Span) IsEmpty() bool { return s.Size() == 0 }

// Size is the text's length in bytes before escapes are decoded.
func (s Span) Size() int {
	if s.word&isOutsize == isOutsize {
		return int(s.outsizeExtent().length)
	}
	return int(s.word & isOutsize)
}
