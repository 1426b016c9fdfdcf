package graphql

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"healthlex/config"
	"healthlex/graphql/engine"
)

const (
	needsReader  = "this server needs a token: make one with `healthlex token add NAME`, and send it as Authorization: Bearer"
	needsCurator = "a mutation needs a curator's token: make one with `healthlex token add NAME --curator`, and send it as Authorization: Bearer"
	needsWriter  = needsCurator + ". For addPosts, make it with --feed SOURCE"
)

// guard decides who may ask. A page on another site can make a browser call a
// server on loopback, from its own origin or under its own name made to resolve
// there, so Origin and Host are both checked.
type guard struct {
	origins, hosts []string
	public         bool
	// openReads lets anyone query without a token, and localReads those on this machine.
	openReads, localReads bool
}

func newGuard(settings config.Serve) guard {
	listening := hostname(settings.Listen)
	g := guard{origins: settings.AllowOrigins, hosts: []string{listening}, public: !isLoopback(listening)}
	for _, host := range settings.AllowHosts {
		g.hosts = append(g.hosts, hostname(host))
	}
	g.openReads, g.localReads = settings.OpenReads, !g.public && len(settings.AllowHosts) == 0
	return g
}

func hostname(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		address = host
	}
	return strings.ToLower(strings.Trim(address, "[]."))
}

func isLoopback(host string) bool {
	if host == "localhost" {
		return true
	}
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback()
}

// allowsHost lets any address through to a public server, since only a name can be made to resolve elsewhere.
func (g guard) allowsHost(host string) bool {
	if isLoopback(host) || host != "" && slices.Contains(g.hosts, host) {
		return true
	}
	_, err := netip.ParseAddr(host)
	return g.public && err == nil
}

// proxyHeaders show that a request reached loopback from elsewhere. Many proxies rewrite Host, so that alone does not tell.
var proxyHeaders = []string{"Forwarded", "X-Forwarded-For", "X-Real-Ip"}

func (g guard) needsToken(r *http.Request) bool {
	proxied := slices.ContainsFunc(proxyHeaders, func(name string) bool { return r.Header[name] != nil })
	return !g.openReads && (!g.localReads || proxied)
}

func (g guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header["X-Content-Type-Options"] = []string{"nosniff"}
		if !g.allowsHost(hostname(r.Host)) {
			refuse(w, r, http.StatusMisdirectedRequest, engine.Forbidden, "this server does not answer to that host name: start it with --allow-host NAME")
			return
		}
		if len(g.origins) > 0 {
			header["Vary"] = []string{"Origin"}
		}
		origin := r.Header.Get("Origin")
		switch {
		case origin == "" || sameOrigin(origin, r.Host):
		case !slices.Contains(g.origins, strings.ToLower(origin)) && !slices.Contains(g.origins, "*"):
			refuse(w, r, http.StatusForbidden, engine.Forbidden, "pages from that origin may not call this server: start it with --allow-origin ORIGIN")
			return
		case r.Method == http.MethodOptions:
			header.Set("Access-Control-Allow-Origin", origin)
			header.Set("Access-Control-Allow-Methods", "GET, POST")
			header.Set("Access-Control-Allow-Headers", "Authorization, *") // the wildcard leaves that one out
			header.Set("Access-Control-Max-Age", "600")
			w.WriteHeader(http.StatusNoContent)
			return
		default:
			header.Set("Access-Control-Allow-Origin", origin)
		}
		next.ServeHTTP(w, r)
	})
}

func sameOrigin(origin, host string) bool {
	u, err := url.Parse(origin)
	return err == nil && strings.EqualFold(u.Host, host)
}

// authenticate returns who asks, or refuses the request and returns false.
func (s *server) authenticate(w http.ResponseWriter, r *http.Request) (Viewer, bool) {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		if s.guard.needsToken(r) {
			refuse(w, r, http.StatusUnauthorized, engine.Unauthenticated, needsReader)
			return Viewer{}, false
		}
		return Viewer{}, true
	}
	token, found := s.graph.Token(r.Context(), strings.TrimSpace(secret))
	if !found {
		refuse(w, r, http.StatusUnauthorized, engine.Unauthenticated, "the token is unknown, or has been removed")
	}
	return Viewer{token.Name, token.Curator, token.Feed}, found
}
