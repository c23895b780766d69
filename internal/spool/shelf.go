package spool

import "slices"

// Shelf keeps values in a temporary file until they are taken back. Its file does not grow with those that have left.
// If the disk refuses, they stay in memory. The zero Shelf is empty.
type Shelf struct {
	file    *File
	written int64
	pending []byte // follows what is written
	refused bool
	tickets []*Ticket
	kept    int64  // the bytes of the values that are here
	window  []byte // the part of the file that was read last
	from    int64  // where it starts
}

// Ticket is where a value is. The shelf may change it, so it must not be copied.
type Ticket struct {
	offset        int64
	length, index int32
}

const (
	writeSize = 256 << 10
	// leastWaste is how much of the file may be out of use before it is worth writing anew.
	leastWaste = 64 * writeSize
)

// Put copies a value in, and fills in its ticket.
func (s *Shelf) Put(ticket *Ticket, value []byte) {
	if s.written > 4*s.kept+leastWaste && !s.refused {
		s.compact()
	}
	*ticket = Ticket{s.written + int64(len(s.pending)), int32(len(value)), int32(len(s.tickets))}
	s.tickets = append(s.tickets, ticket)
	s.kept += int64(len(value))
	s.pending = append(s.pending, value...)
	if len(s.pending) < writeSize || s.refused {
		return
	}
	if s.file == nil {
		s.file = new(File)
	}
	_, err := s.file.Write(s.pending)
	s.refused = err != nil
	if !s.refused {
		s.written += int64(len(s.pending))
		s.pending = s.pending[:0]
	}
}

// Take removes a value. The bytes are valid until the shelf is next used.
func (s *Shelf) Take(ticket *Ticket) ([]byte, error) {
	last := len(s.tickets) - 1
	s.tickets[last].index = ticket.index
	s.tickets[ticket.index] = s.tickets[last]
	s.tickets[last], s.tickets = nil, s.tickets[:last]
	s.kept -= int64(ticket.length)
	return s.read(*ticket)
}

func (s *Shelf) read(at Ticket) ([]byte, error) {
	if at.offset >= s.written {
		return s.pending[at.offset-s.written:][:at.length], nil
	}
	if at.offset < s.from || at.offset+int64(at.length) > s.from+int64(len(s.window)) {
		// Values often leave in the order in which they came, so a few more are read.
		const least = 4 << 10
		length := int(min(max(int64(at.length), least), s.written-at.offset))
		s.window, s.from = slices.Grow(s.window[:0], length)[:length], at.offset
		if _, err := s.file.ReadAt(s.window, s.from); err != nil {
			s.window = nil
			return nil, err
		}
	}
	return s.window[at.offset-s.from:][:at.length], nil
}

// compact moves the values to a new file. If one cannot be read, all stay where they are, and Take will tell.
func (s *Shelf) compact() {
	var fresh Shelf
	moved := make([]Ticket, len(s.tickets))
	for i, ticket := range s.tickets {
		value, err := s.read(*ticket)
		if err != nil {
			fresh.Close()
			s.refused = true
			return
		}
		fresh.Put(&moved[i], value)
	}
	for i, ticket := range s.tickets {
		*ticket = moved[i]
	}
	fresh.tickets = s.tickets
	s.Close()
	*s = fresh
}

// Close removes the file.
func (s *Shelf) Close() {
	if s.file != nil {
		s.file.Close()
	}
}
