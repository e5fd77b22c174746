package dice

// A Plan has the nodes that were listed beforehand, and nil for those found too large, which are thrown part by part.
// Once made, it is shared and never changed.
type Plan map[*Node]*Listing

// Add plans a tree from its leaves up. try lists a node whose parts are all listed, or gives nil.
func (p Plan) Add(n *Node, try func(*Node) (*Listing, error)) (err error) {
	if _, tried := p[n]; tried {
		return nil
	}
	p[n] = nil
	ready := true
	for _, part := range n.Parts {
		if err := p.Add(part, try); err != nil {
			return err
		}
		ready = ready && p[part] != nil
	}
	if ready {
		p[n], err = try(n)
	}
	return err
}
