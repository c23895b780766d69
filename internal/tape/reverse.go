package tape

import "slices"

// Reversed is an array with its elements in the opposite order. Each keeps its place in the log.
// The array's own Raw is still as it was written, and Locate does not work in it.
func (v Value) Reversed() Value {
	var items []uint32
	for _, item := range v.Items() {
		items = append(items, item.index)
	}
	old := v.doc.nodes
	nodes := append(make([]node, 0, old[v.index].next-v.index), old[v.index])
	// A key's next is no index, so only values are renumbered.
	var renumber func(value Value, from, to uint32)
	renumber = func(value Value, from, to uint32) {
		nodes[value.index-from+to].next += to - from
		for _, item := range value.Items() {
			renumber(item, from, to)
		}
		for _, member := range value.Members() {
			renumber(member, from, to)
		}
	}
	for _, first := range slices.Backward(items) {
		start := uint32(len(nodes))
		nodes = append(nodes, old[first:old[first].next]...)
		renumber(Value{v.doc, first}, first, start)
	}
	nodes[0].next = uint32(len(nodes))
	return Value{doc: &Doc{text: v.doc.text, nodes: nodes, Origin: v.doc.Origin, Lenient: v.doc.Lenient}}
}
