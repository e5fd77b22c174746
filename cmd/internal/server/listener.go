package server

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Port is the usual port.
const Port = "7878"

// A Listener is where the server listens, and the names that it answers to there.
type Listener struct {
	net.Listener
	at    netip.AddrPort
	names []string
}

// Listen opens a listener at HOST:PORT, at :PORT for every network, or at a PORT of this computer alone.
// With no address it takes the usual port or, if that is in use, any.
func Listen(address string) (*Listener, error) {
	wanted := cmp.Or(address, Port)
	if _, err := strconv.Atoi(wanted); err == nil {
		wanted = "127.0.0.1:" + wanted
	}
	listener, err := net.Listen("tcp", wanted)
	if err != nil && address == "" {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, err
	}
	host, _, err := net.SplitHostPort(wanted)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	l := &Listener{listener, listener.Addr().(*net.TCPAddr).AddrPort(), []string{"localhost", strings.ToLower(host)}}
	if own, err := os.Hostname(); err == nil && !l.at.Addr().IsLoopback() {
		own = strings.TrimSuffix(strings.ToLower(own), ".local")
		l.names = append(l.names, own, own+".local")
	}
	return l, nil
}

// knows reports whether a Host header means this server. A stranger's site could point a name of its own here, and
// so read the answers; it cannot do that with a bare IP address.
func (l *Listener) knows(header string) bool {
	host := strings.ToLower((&url.URL{Host: header}).Hostname())
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || !l.at.Addr().IsLoopback()
	}
	return host != "" && slices.Contains(l.names, host)
}

// Address is where this computer finds the page.
func (l *Listener) Address() string {
	if l.at.Addr().IsUnspecified() {
		return l.url(netip.AddrFrom4([4]byte{127, 0, 0, 1}))
	}
	return l.url(l.at.Addr())
}

// Others lists where other devices find the page, if the listener is open to every network.
func (l *Listener) Others() []string {
	if !l.at.Addr().IsUnspecified() {
		return nil
	}
	var urls []string
	own, err := net.InterfaceAddrs()
	if err != nil { // there is then no address to suggest
		return nil
	}
	for _, address := range own {
		if network, err := netip.ParsePrefix(address.String()); err == nil && network.Addr().Is4() && network.Addr().IsGlobalUnicast() {
			urls = append(urls, l.url(network.Addr()))
		}
	}
	return urls
}

func (l *Listener) url(ip netip.Addr) string {
	return "http://" + netip.AddrPortFrom(ip.Unmap(), l.at.Port()).String()
}
